package x86

import (
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/targets/object"
)

// maxFoldedOffset bounds the displacements that selection folds. It leaves room
// for a frame offset, and keeps a symbol plus its offset within reach of rip.
const maxFoldedOffset = 1 << 24

// The address spaces that are relative to a segment register.
const (
	spaceGS = 256
	spaceFS = 257
)

// address returns the value of a pointer as an address, less any segment.
func (s *selector) address(v columnar.Value) place {
	if !v.IsRow() {
		return s.constantAddress(v)
	}
	home := s.rows[v].home
	if home>>30 == deferred>>30 {
		return s.places[home-deferred]
	}
	return at(home, 0)
}

// memory returns the memory operand that a pointer points to.
func (s *selector) memory(v columnar.Value) place {
	p := s.address(v)
	if t := s.b.TypeOf(v); t != columnar.Ptr {
		p.mode |= segmentOf(s.b.Module.Types.Len[t])
	}
	return p
}

func segmentOf(space uint64) mode {
	switch space {
	case spaceGS:
		return segmentGS
	case spaceFS:
		return segmentFS
	}
	return 0
}

// addressValue returns an address as a value.
func (s *selector) addressValue(p place) machine.VReg {
	switch {
	case p.mode == baseReg && p.disp == 0:
		return p.base
	case p.mode == baseNone:
		return s.intConstant(int64(p.disp), size64)
	case !hasBaseOperand(p.mode) && p.mode&hasIndex == 0:
		return s.recipe(opLEA, classInt, size64, p)
	}
	return s.unary(opLEA, size64, classInt, p)
}

// setAddress gives the current row an address as its result. The address stays
// unevaluated if its users can absorb it, or if it needs no register.
func (s *selector) setAddress(p place) {
	if s.isFolded(s.current) || !hasBaseOperand(p.mode) && p.mode&hasIndex == 0 {
		s.set(deferred + machine.VReg(len(s.places)))
		s.places = append(s.places, p)
	} else {
		s.set(s.addressValue(p))
	}
}

// keepAddressesOutOfLoops stops a loop from absorbing an indexed address that is
// computed outside it, which would hold two registers and be worked out again in each iteration.
func (s *selector) keepAddressesOutOfLoops() {
	b, loops := s.b, &s.layout.Loops
	if !s.options.Optimize || loops.Len() == 0 {
		return
	}
	block := columnar.BlockID(0)
	for _, user := range s.folders {
		for b.Terminator(block) < user {
			block++
		}
		v := b.Operand(user, uint32(foldableOperand[b.Op[user]]))
		if loops.Of[block] == cfg.NoLoop || !v.IsRow() || !s.isIndexed(v) {
			continue
		}
		if first, _ := b.BlockRows(block); (v.Row() < first || v.Row() > user) && loops.Of[b.FindBlock(v.Row())] != loops.Of[block] {
			s.rows[v].foldable = 0
		}
	}
}

// isIndexed reports whether a value is a getelementptr with a variable index, or a constant away from one.
func (s *selector) isIndexed(v columnar.Value) bool {
	const maxLinks = 3
	b := s.b
	for links := 0; links < maxLinks && v.IsRow() && b.Op[v] == columnar.OpGetElementPtr; links++ {
		operands := b.OperandsOf(v.Row())
		if slices.ContainsFunc(operands[1:], columnar.Value.IsRow) {
			return true
		}
		v = operands[0]
	}
	return false
}

// displaced adds any number of bytes to an address.
func (s *selector) displaced(p place, bytes int64) place {
	if sum := int64(p.disp) + bytes; sum > -maxFoldedOffset && sum < maxFoldedOffset {
		p.disp = int32(sum)
		return p
	} else if bytes == 0 {
		return p
	}
	return s.withIndex(p, s.intConstant(bytes, size64), 0)
}

// withIndex adds index<<shift to any address.
func (s *selector) withIndex(p place, index machine.VReg, shift uint8) place {
	if p.mode&hasIndex != 0 || p.mode&baseMask >= baseSymbol {
		p = at(s.addressValue(p), 0)
	}
	return p.indexed(index, shift)
}

func (s *selector) selectGEP(source columnar.TypeID, operands []columnar.Value) {
	p, walk := s.address(operands[0]), s.b.WalkIndexes(source)
	var offset int64
	for _, index := range operands[1:] {
		bytes, stride := walk.Step(index)
		if offset += bytes; stride == 0 {
			continue
		}
		shift := uint8(min(bits.TrailingZeros64(stride), 3))
		scaled := s.multiplyByConstant(s.extend(index, true, size64), int64(stride>>shift), size64)
		p = s.withIndex(p, scaled, shift)
	}
	s.setAddress(s.displaced(p, offset))
}

func (s *selector) constantAddress(v columnar.Value) place {
	base, offset := v, int64(0)
	if v.Kind() != columnar.KindGlobal {
		var ok bool
		if base, offset, ok = s.b.Address(v); !ok {
			s.refuse("a constant of type %s that is not an address", s.b.Module.TypeString(s.b.TypeOf(v)))
		}
	}
	if base == columnar.NoValue {
		if fitsInt32(offset) {
			return place{mode: baseNone, disp: int32(offset)}
		}
		return at(s.intConstant(offset, size64), 0)
	}
	symbol := s.out.Base(&s.b.Scope, base)
	isNear := s.out.IsDSOLocal(symbol)
	if base.Kind() == columnar.KindGlobal {
		if s.b.Module.Globals.TLS[base.Global()] != columnar.NotThreadLocal {
			return s.displaced(s.threadLocalAddress(base.Global(), symbol), offset)
		}
		isNear = isNear && s.isNear(base.Global())
	}
	if isNear {
		return s.displaced(symbolPlace(symbol), offset)
	}
	return s.displaced(at(s.recipe(opMOV, classInt, size64, place{mode: baseGOT, symbol: uint32(symbol)}), 0), offset)
}

// isNear reports whether a global that is linked with the code lies a fixed,
// short distance from it, so that it needs no entry in the global offset table.
func (s *selector) isNear(id columnar.GlobalID) bool {
	g := &s.b.Module.Globals
	return g.Linkage[id] != columnar.ExternWeak && g.Kind[id] != columnar.GlobalIFunc && !s.out.MayBeFar(id)
}

// threadPointer is where the thread control block holds its own address.
var threadPointer = place{mode: baseNone | segmentFS}

// threadLocalAddress uses the cheapest model that the variable and the module
// allow. The general dynamic sequence also serves the local dynamic model.
func (s *selector) threadLocalAddress(id columnar.GlobalID, symbol object.Symbol) place {
	g := &s.b.Module.Globals
	model := g.TLS[id]
	if s.module.isExecutable {
		model = max(model, columnar.InitialExec)
		if g.Flags[id]&columnar.GlobalDSOLocal != 0 {
			model = columnar.LocalExec
		}
	}
	switch model {
	case columnar.LocalExec:
		return place{baseTPOff, addressRegs{base: s.recipe(opMOV, classInt, size64, threadPointer)}, uint32(symbol), 0}
	case columnar.InitialExec:
		offset := s.recipe(opMOV, classInt, size64, place{mode: baseGOTTPOff, symbol: uint32(symbol)})
		return at(s.binary(opADD, size64, classInt, offset, threadPointer), 0)
	}
	s.fn.frame.hasCalls = true
	s.clobber(s.regSets.callerSaved)
	address := s.defFixed(rax)
	s.rowAt(opTLSCALL, 0, place{mode: baseTLSGD, symbol: uint32(symbol)}, int32(s.out.External("__tls_get_addr")))
	return at(address, 0)
}
