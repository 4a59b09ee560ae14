package amdgpu

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
	"github.com/batchc/batchc/targets/object"
)

// space is an address space.
type space uint8

const (
	flat     space = 0
	global   space = 1
	region   space = 2 // which is not supported
	local    space = 3
	readOnly space = 4
	private  space = 5
)

func isSupportedSpace(number uint64) bool {
	return number <= uint64(private) && space(number) != region
}

func (in space) isWide() bool { return in != local && in != private }

func (s *selector) spaceOf(pointer columnar.TypeID) space {
	number := s.b.Module.Types.Len[pointer]
	if !isSupportedSpace(number) {
		s.refuse("address space %d", number)
	}
	return space(number)
}

// place is an address in the parts that instructions add up by themselves.
//
// For a flat address the hardware picks the memory by the base alone, and it takes
// a private base as unsigned. So there the base must point into the same object.
type place struct {
	base   value
	index  value // a vector word that is added to a scalar base in global memory, or none
	offset int64
	space  space
	// isInvariant says that nothing writes the memory while the kernel runs.
	isInvariant bool
}

func (p place) plus(bytes int) place {
	p.offset += int64(bytes)
	return p
}

func (s *selector) placeOf(pointer columnar.Value) place {
	if !pointer.IsRow() {
		return s.constantPlace(pointer)
	}
	if at := s.rows[pointer].place; at != 0 {
		return s.places[at-1]
	}
	return place{base: s.rows[pointer].home | isShared, space: s.spaceOf(s.b.Type[pointer])}
}

// setPlace gives a row a pointer as its result.
func (s *selector) setPlace(row columnar.Row, p place) {
	s.places = append(s.places, p)
	s.rows[row].place = uint32(len(s.places))
	s.set(row, s.pointerTo(p))
}

// pointerTo adds up a place.
func (s *selector) pointerTo(p place) value {
	if p.offset != 0 {
		p.base = s.add(p.base, s.like(p.base, uint64(p.offset)))
	}
	if p.index != 0 {
		return s.add(p.base, s.widen(p.index, false))
	}
	return p.base
}

// settle moves all of a place into its base.
func (s *selector) settle(p place) place {
	p.base, p.index, p.offset = s.pointerTo(p)|isShared, 0, 0
	return p
}

// constantPlace takes apart the address of a global, or a constant of a pointer's size that is made from one.
func (s *selector) constantPlace(v columnar.Value) place {
	b, t := s.b, s.b.ConstType(v)
	base, offset, folds := b.Address(v)
	if folds && base == columnar.NoValue {
		p := place{base: constant(uint32(offset)), space: private}
		if s.bitsOf(t) > 32 {
			p.base = s.wideConstant(uint64(offset))
		}
		if b.Module.Types.Kind[t] == columnar.TypePointer {
			p.space = s.spaceOf(t)
		}
		return p
	}
	if !folds || base.Kind() != columnar.KindGlobal {
		s.refuse("a block address, or a like constant, on a GPU")
	}
	id, globals := base.Global(), &b.Module.Globals
	p := place{offset: offset, space: s.spaceOf(globals.Type[id]), isInvariant: globals.Flags[id]&columnar.GlobalConstant != 0}
	switch {
	case p.space == local:
		p.base = constant(s.program.local.addressOf(s.fn.global, id))
	case p.space == private || globals.TLS[id] != columnar.NotThreadLocal:
		s.refuse("the variable %s, of which each lane would need its own", b.Module.GlobalString(id))
	default:
		p.base = s.addressOf(object.GlobalSymbol(id))
	}
	return p
}

func (s *selector) addressOf(symbol object.Symbol) value {
	entry := &s.cache.addresses[int(symbol)%len(s.cache.addresses)]
	if entry.in != 0 && entry.of == symbol {
		return entry.in
	}
	address := s.defineTuple(classScalar, machine.Def, 2)
	if s.out.IsDSOLocal(symbol) {
		s.endRow(opAddress, 0, 0, uint32(symbol))
	} else {
		s.endRow(opAddress, throughGOT, 0, uint32(symbol))
		address = s.compute(isa.SLoadB64, address, null)
	}
	entry.of, entry.in = symbol, address
	return address
}

func (s *selector) selectGEP(row columnar.Row) {
	b := s.b
	operands, flags := b.OperandsOf(row), b.Flags[row]
	p, walk := s.placeOf(operands[0]), b.WalkIndexes(columnar.TypeID(b.Aux[row]))
	// An object of the frame is known to be one.
	baseIsInside := flags&columnar.FlagInBounds != 0 || p.space == private && (p.base.isConstant() || p.base.kind() == inFixed)
	for _, index := range operands[1:] {
		bytes, stride := walk.Step(index)
		p.offset += bytes
		if stride == 0 {
			continue
		}
		term := s.scaled(scaling{index, stride, wordsIn(p.base)})
		baseIsInside = baseIsInside && (flags&columnar.FlagNUW != 0 || p.space == private && term.width() < 31)
		p = s.advance(p, term)
	}
	if !p.space.isWide() {
		p.offset = int64(int32(p.offset))
	}
	if !baseIsInside && (p.space == flat || p.space == private) {
		p = s.settle(p)
	}
	s.setPlace(row, p)
}

// scaling is the product of an index and a stride, in so many words.
type scaling struct {
	index  columnar.Value
	stride uint64
	words  int
}

// scaled remembers its latest result in the block, since arrays are often indexed alike.
func (s *selector) scaled(want scaling) value {
	if latest := &s.cache.scaling; latest.of != want {
		index := s.resize(s.value(want.index), s.bitsOf(s.b.TypeOf(want.index)), 32*want.words, true)
		latest.of, latest.in = want, s.mul(index, s.like(index, want.stride))
	}
	return s.cache.scaling.in
}

// advance adds a value with as many words as the base.
func (s *selector) advance(p place, term value) place {
	if (p.space == global || p.space == readOnly) && s.isPerLane(term) {
		if p.index != 0 {
			term, p.index = s.add(term, s.widen(p.index, false)), 0
		}
		if !s.isPerLane(p.base) && s.item(term, 1).is(zero) {
			p.index = s.low(term) | isShared
			return p
		}
	}
	p.base = s.add(p.base, term) | isShared
	return p
}

// reach returns how an instruction of the place's kind of memory names it: a vector
// address, a scalar base, and an offset.
func (s *selector) reach(op isa.Op, p place) (address, base value, offset int32) {
	if !p.space.isWide() && p.base.isConstant() {
		p.base, p.offset = zero, int64(int32(p.base.bits()+uint32(p.offset)))
	}
	least, greatest := op.ImmRange()
	if p.space == private {
		least = 0
	}
	isScalar := !s.isPerLane(p.base) && op.Info().Format != isa.Flat && p.space != local
	if p.offset < int64(least) || p.offset > int64(greatest) {
		if isScalar && p.space.isWide() && p.index == 0 && 0 < p.offset && p.offset <= math.MaxInt32 {
			p.index, p.offset = constant(uint32(p.offset)&^uint32(greatest)), p.offset&int64(greatest)
		} else {
			p.base, p.offset = s.add(p.base, s.like(p.base, uint64(p.offset))), 0
		}
	}
	switch {
	case !isScalar:
		return p.base, null, int32(p.offset)
	case p.space == private && p.base.is(zero):
		return null, null, int32(p.offset)
	case p.space == private:
		return null, p.base, int32(p.offset)
	case p.index == 0:
		p.index = zero
	}
	return p.index, p.base, int32(p.offset)
}
