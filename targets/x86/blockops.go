package x86

import (
	"iter"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// Up to these sizes, copying and filling are done by plain moves. A move holds
// all its bytes in registers at once, since its operands may overlap.
const (
	maxInlineCopy = 128
	maxInlineMove = 64
)

var chunkTypes = [...]columnar.TypeID{1: columnar.I8, 2: columnar.I16, 4: columnar.I32, 8: columnar.I64, 16: columnar.V2I64}

// chunks covers size bytes with accesses of one type, of which the last may
// overlap the one before. It yields their offsets and their type.
func (s *selector) chunks(size int32) iter.Seq2[int32, columnar.TypeID] {
	return func(yield func(int32, columnar.TypeID) bool) {
		width := int32(16)
		if s.fn.facts.avoidsSSE {
			width = 8
		}
		for width > max(size, 1) {
			width /= 2
		}
		for offset := int32(0); offset < size && yield(min(offset, size-width), chunkTypes[width]); {
			offset += width
		}
	}
}

// copyBytes copies between areas that are equal or apart, without a call.
func (s *selector) copyBytes(to, from place, size int64) {
	if size > maxInlineCopy {
		s.repeatCopy(to, from, s.intConstant(size, size64))
		return
	}
	for offset, t := range s.chunks(int32(size)) {
		s.store(t, s.load(t, from.offset(offset)), to.offset(offset))
	}
}

func (s *selector) repeatCopy(to, from place, size machine.VReg) {
	target, source := s.flatAddress(to), s.flatAddress(from)
	s.useFixed(target, rdi)
	s.useFixed(source, rsi)
	s.useFixed(size, rcx)
	s.clobber(s.code.AddRegSet(machine.SetOf(rdi, rsi, rcx)))
	s.row(opREPMOVS, 0, 0)
}

// flatAddress returns an address for a string instruction or a library function.
func (s *selector) flatAddress(p place) machine.VReg {
	if p.mode&(segmentFS|segmentGS) != 0 {
		s.refuse("a large memcpy, memmove or memset in a segment address space")
	}
	return s.addressValue(p)
}

// constantSize returns the length argument of a memory intrinsic if it is known and at most limit.
func (s *selector) constantSize(length columnar.Value, limit int64) (int32, bool) {
	size, known := s.b.Int(length)
	return int32(size), known && size >= 0 && size <= limit
}

// blockOperand returns a pointer argument of a memory intrinsic.
func (s *selector) blockOperand(args []columnar.Value, i int) place {
	p := s.memory(args[i])
	if isVolatile, _ := s.b.Int(args[3]); isVolatile != 0 {
		p.mode |= volatile
	}
	return p
}

func (s *selector) selectMemcpy(args []columnar.Value, mayCall bool) {
	if size, isSmall := s.constantSize(args[2], maxInlineCopy); isSmall {
		s.copyBytes(s.blockOperand(args, 0), s.blockOperand(args, 1), int64(size))
	} else if mayCall {
		s.callBlockFunction("memcpy", args, s.flatAddress(s.memory(args[1])))
	} else {
		s.repeatCopy(s.memory(args[0]), s.memory(args[1]), s.extend(args[2], false, size64))
	}
}

func (s *selector) selectMemmove(args []columnar.Value) {
	size, isSmall := s.constantSize(args[2], maxInlineMove)
	if !isSmall {
		s.callBlockFunction("memmove", args, s.flatAddress(s.memory(args[1])))
		return
	}
	to, from := s.blockOperand(args, 0), s.blockOperand(args, 1)
	loaded := make([]machine.VReg, 0, maxInlineMove/8)
	for offset, t := range s.chunks(size) {
		loaded = append(loaded, s.load(t, from.offset(offset)))
	}
	for offset, t := range s.chunks(size) {
		s.store(t, loaded[0], to.offset(offset))
		loaded = loaded[1:]
	}
}

func (s *selector) selectMemset(args []columnar.Value, mayCall bool) {
	size, isSmall := s.constantSize(args[2], maxInlineCopy)
	filler, isKnown := s.b.Int(args[1])
	switch {
	case isSmall && isKnown:
		s.fillBytes(s.blockOperand(args, 0), uint64(uint8(filler))*0x0101010101010101, size)
	case mayCall:
		s.callBlockFunction("memset", args, s.extend(args[1], false, size32))
	default:
		to, value, length := s.flatAddress(s.memory(args[0])), s.reg(args[1]), s.extend(args[2], false, size64)
		s.useFixed(to, rdi)
		s.useFixed(value, rax)
		s.useFixed(length, rcx)
		s.clobber(s.code.AddRegSet(machine.SetOf(rdi, rcx)))
		s.row(opREPSTOS, 0, 0)
	}
}

func (s *selector) fillBytes(to place, pattern uint64, size int32) {
	value := machine.NoVReg
	for offset, t := range s.chunks(size) {
		info := infoOf(t)
		switch {
		case info.class == classInt && (info.size < size64 || fitsInt32(int64(pattern))):
			s.inspect(opSTOREI, info.size, to.offset(offset), int32(columnar.SignExtend(pattern, uint64(info.bits))))
			continue
		case value != machine.NoVReg:
		case info.class == classInt:
			value = s.intConstant(int64(pattern), size64)
		case pattern == 0:
			value = s.def(classVector)
			s.row(opZERO, 0, 0)
		default:
			value = s.load(t, s.poolWords(pattern, pattern))
		}
		s.store(t, value, to.offset(offset))
	}
}

// callBlockFunction calls memcpy, memmove or memset, given its second argument.
func (s *selector) callBlockFunction(name string, args []columnar.Value, second machine.VReg) {
	s.callRuntime(name, s.flatAddress(s.memory(args[0])), second, s.extend(args[2], false, size64))
}
