package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// maxFrame bounds the private memory of one function, as the hardware does that of a lane.
const maxFrame = 256 << 10

// stackAlign is the alignment of the stack pointer.
const stackAlign = 16

func (s *selector) isStaticAlloca(row columnar.Row) bool {
	_, isConstant := s.b.Int(s.b.Operand(row, 0))
	return isConstant && row < s.b.Blocks.FirstRow[s.fn.firstBlock+1]
}

func (s *selector) selectAlloca(row columnar.Row) {
	b := s.b
	if s.spaceOf(b.Type[row]) != private {
		s.refuse("an alloca outside address space %d", private)
	}
	count, size, align := b.Operand(row, 0), b.Module.Types.Size[b.Aux[row]], b.Flags[row].Align().Bytes()
	if size > maxFrame || align > maxFrame {
		s.refuseFrame()
	}
	roundUp := func(v value, unit uint64) value {
		return s.and(s.add(v, constant(uint32(unit-1))), constant(-uint32(unit)))
	}
	elements := s.resize(s.value(count), s.bitsOf(b.TypeOf(count)), 32, false)
	if !s.isStaticAlloca(row) {
		if s.isDivergent(count) {
			s.refuse("an alloca whose size differs between lanes")
		}
		start := roundUp(fixed(stackPointer), max(align, stackAlign))
		bytes := roundUp(s.mul(s.toScalar(elements), constant(uint32(size))), stackAlign)
		s.emit(form{op: opSetStack, discard: true}, s.add(start, bytes))
		s.set(row, start)
		return
	}
	size *= uint64(elements.bits())
	// Only a kernel knows where its frame is, so another function aligns a large object within some spare bytes.
	if align > stackAlign && !s.fn.isKernel {
		s.set(row, roundUp(s.pointerTo(s.reserve(size+align-stackAlign, stackAlign)), align))
		return
	}
	s.setPlace(row, s.reserve(size, max(align, wordBytes)))
}

func frameTooLarge(m *columnar.Module, function columnar.GlobalID) error {
	return m.Unsupported(function, "more than %d KiB of private memory", maxFrame>>10)
}

func (s *selector) refuseFrame() { panic(frameTooLarge(s.b.Module, s.fn.global)) }

// reserve returns the place of a new object in the frame.
func (s *selector) reserve(size, align uint64) place {
	frame := &s.fn.frame
	offset := columnar.AlignOf(align).Up(uint64(frame.objectBytes))
	if offset+size > maxFrame {
		s.refuseFrame()
	}
	frame.objectBytes = uint32(offset + size)
	return s.framePlace(uint32(offset))
}

func (s *selector) framePlace(offset uint32) place {
	p := place{base: zero, offset: int64(offset), space: private}
	if base := s.fn.frame.base(); base != isa.Null {
		p.base = fixed(base)
	}
	return p
}
