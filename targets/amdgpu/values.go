package amdgpu

import (
	"math"
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
	"github.com/batchc/batchc/targets/object"
)

// A value is a word of 32 bits with what is known about it, or a list of values.
// An integer of fewer bits has unspecified ones above it, 64 bits are a list of two
// words, and an i1 is a scalar word with a bit for each lane that is switched on.
// The zero value is none.
type value uint64

// The kinds of value. Each comment says what the low 32 bits hold.
const (
	inScalar   value = (iota + 1) << 32 // a virtual register
	inVector                            // a virtual register
	isConstant                          // the bits
	inFixed                             // an isa.Operand
	inList                              // an index into selector.lists

	kindMask value = 7 << 32
)

// Facts about a value.
const (
	isUndefined value = 1 << (35 + iota) // a constant for which any bits would do
	isShared                             // it has several uses, so no one of them should compute it again
	isWhole                              // a mask whose 32 bits are equal
	isQuiet                              // not a signalling NaN
	signedByte                           // sign-extended from 8 bits
	signedShort                          // sign-extended from 16 bits
	negated                              // these two stand only on the sources of a floating-point instruction
	absolute

	zerosShift = 56 // how many of the highest bits are known to be zero
)

const (
	zero      = isConstant | 32<<zerosShift | isWhole
	allOnes   = isConstant | math.MaxUint32 | isWhole
	undefined = zero | isUndefined
	null      = inFixed | value(isa.Null)
)

func constant(n uint32) value {
	if n == math.MaxUint32 {
		return allOnes
	} else if n == 0 {
		return zero
	}
	return isConstant | value(n) | value(bits.LeadingZeros32(n))<<zerosShift
}

func signedConstant(n int32) value { return constant(uint32(n)) }

func fixed(o isa.Operand) value { return inFixed | value(o) }

func (v value) kind() value         { return v & kindMask }
func (v value) bits() uint32        { return uint32(v) }
func (v value) reg() machine.VReg   { return machine.VReg(uint32(v)) }
func (v value) has(f value) bool    { return v&f != 0 }
func (v value) isVector() bool      { return v.kind() == inVector }
func (v value) isConstant() bool    { return v.kind() == isConstant }
func (v value) is(other value) bool { return (v^other)&(kindMask|math.MaxUint32) == 0 }

// width returns the number of low bits outside which a word is zero.
func (v value) width() int { return 32 - int(v>>zerosShift) }

// within notes that a word is zero outside so many low bits.
func (v value) within(width int) value {
	if width >= v.width() {
		return v
	}
	return v&(1<<zerosShift-1) | value(32-max(width, 0))<<zerosShift
}

func (s *selector) list(items ...value) value {
	s.lists = append(s.lists, items...)
	return inList | value(len(s.lists)-len(items))
}

func (s *selector) item(list value, i int) value { return s.lists[int(list.bits())+i] | list&isShared }

func (s *selector) pair(low, high value) value { return s.list(low, high) }

func (s *selector) halves(v value) (low, high value) { return s.item(v, 0), s.item(v, 1) }

// low returns the first word of a value of one or two.
func (s *selector) low(v value) value {
	if v.kind() == inList {
		return s.item(v, 0)
	}
	return v
}

func (s *selector) wideConstant(n uint64) value {
	return s.pair(constant(uint32(n)), constant(uint32(n>>32)))
}

// known returns the bits of a value of one or two words, if it is a constant.
func (s *selector) known(v value) (uint64, bool) {
	if v.kind() != inList {
		return uint64(v.bits()), v.isConstant()
	}
	low, high := s.halves(v)
	return uint64(high.bits())<<32 | uint64(low.bits()), low.isConstant() && high.isConstant()
}

// isPerLane reports whether any word of a value of one or two is in a vector register.
func (s *selector) isPerLane(v value) bool {
	return v.isVector() || v.kind() == inList && (s.item(v, 0).isVector() || s.item(v, 1).isVector())
}

// eachWord maps the words of a value of one or two.
func (s *selector) eachWord(v value, f func(value) value) value {
	if v.kind() != inList {
		return f(v)
	}
	return s.pair(f(s.item(v, 0)), f(s.item(v, 1)))
}

// wordwise combines two values of one or two words.
func (s *selector) wordwise(a, b value, f func(s *selector, a, b value) value) value {
	if a.kind() != inList {
		return f(s, a, b)
	}
	return s.pair(f(s, s.item(a, 0), s.item(b, 0)), f(s, s.item(a, 1), s.item(b, 1)))
}

func (s *selector) appendWords(words []value, v value) []value {
	if v.kind() == inList {
		return append(words, s.item(v, 0), s.item(v, 1))
	}
	return append(words, v)
}

// build makes a value of a type from its words.
func (s *selector) build(t columnar.TypeID, word func() value) value {
	if s.bitsOf(t) > 32 {
		return s.pair(word(), word())
	}
	return word()
}

func (s *selector) bitsOf(t columnar.TypeID) int { return int(s.b.Module.Types.Bits[t]) }

func (s *selector) wordsOf(t columnar.TypeID) int { return (s.bitsOf(t) + 31) / 32 }

// value returns the value of an operand. It may emit rows that change SCC.
func (s *selector) value(v columnar.Value) value {
	if v.IsRow() {
		return s.rows[v].home
	}
	t := s.b.ConstType(v)
	if !v.IsConst() {
		return s.pointerTo(s.constantPlace(v))
	}
	switch c := s.b.Const(v); c.Kind() {
	case columnar.ConstInt, columnar.ConstFloat, columnar.ConstZero:
		if s.bitsOf(t) > 32 {
			return s.wideConstant(c.Bits())
		}
		return constant(uint32(c.Bits()))
	case columnar.ConstUndef, columnar.ConstPoison:
		return s.build(t, func() value { return undefined })
	}
	return s.pointerTo(s.constantPlace(v))
}

// operand returns the value of an operand of the current row.
func (s *selector) operand(i uint32) value { return s.value(s.b.Operand(s.current, i)) }

// recipe returns a constant as a register that the allocator fills where it is used.
func (s *selector) recipe(v value, class machine.Class) machine.VReg {
	recipe := machine.Constant{Op: opUndefined, Class: class}
	if !v.has(isUndefined) {
		o, literal, _ := isa.Constant(uint64(v.bits()), isa.U32)
		recipe.Op, recipe.Imm = opcodeOf(moves[class]), fixSource(0, o)|int64(literal)
	}
	return s.code.NewConstant(recipe)
}

var moves = [...]isa.Op{classScalar: isa.SMovB32, classVector: isa.VMovB32}

// copyTo returns a new register of a class that holds a word. A word that goes
// from a vector to a scalar register must be the same in every lane.
func (s *selector) copyTo(v value, class machine.Class) value {
	op := moves[class]
	if class == classScalar && v.isVector() {
		op = isa.VReadfirstlaneB32
	}
	return s.compute(op, v).within(v.width()) | v&(isWhole|isQuiet|signedByte|signedShort)
}

// register returns a word as a virtual register of a class, or as a recipe.
func (s *selector) register(v value, class machine.Class) machine.VReg {
	switch v.kind() {
	case isConstant:
		return s.recipe(v, class)
	case kindOf(class):
		return v.reg()
	}
	return s.copyTo(v, class).reg()
}

func kindOf(class machine.Class) value { return inScalar + value(class)<<32 }

// blockCache remembers some of what the block has computed, so that it serves several uses.
type blockCache struct {
	vectorCopies [8]cached[value]
	addresses    [4]cached[object.Symbol]
	scaling      cached[scaling]
}

type cached[Key any] struct {
	of Key
	in value
}

// toVector returns a word in a vector register.
func (s *selector) toVector(v value) value {
	if v.isVector() {
		return v
	}
	const scatter = 0x9e3779b1
	entry := &s.cache.vectorCopies[v.bits()*scatter>>29]
	if !entry.of.is(v) {
		entry.of, entry.in = v, s.copyTo(v, classVector)
	}
	return entry.in
}

// toScalar returns a word that is the same in every lane as one that is not in a vector register.
func (s *selector) toScalar(v value) value {
	if v.isVector() {
		return s.copyTo(v, classScalar)
	}
	return v
}

func (s *selector) asList(v value) value {
	if v.kind() != inList {
		return s.list(v)
	}
	return v
}

// field returns some bits of a list of words, as a value of that width.
func (s *selector) field(words value, offset, width int) value {
	if width > 32 {
		return s.pair(s.field(words, offset, 32), s.field(words, offset+32, width-32))
	}
	word, shift := s.item(words, offset/32)|isShared, constant(uint32(offset%32))
	switch {
	case offset%32+width > 32:
		return s.funnel(s.item(words, offset/32+1), word, shift)
	case width == 1:
		return s.toMask(s.shift(columnar.OpLShr, word, shift))
	}
	return s.shift(columnar.OpLShr, word, shift)
}

func (s *selector) bytesOf(t columnar.TypeID) int { return (s.bitsOf(t) + 7) / 8 }

// like returns a constant with as many words as v.
func (s *selector) like(v value, n uint64) value {
	if v.kind() == inList {
		return s.wideConstant(n)
	}
	return constant(uint32(n))
}

func wordsIn(v value) int {
	if v.kind() == inList {
		return 2
	}
	return 1
}
