package x86

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets"
)

func (s *selector) selectDivision(op columnar.Opcode, t *typeInfo, left, right columnar.Value) {
	signed := op == columnar.OpSDiv || op == columnar.OpSRem
	wantsRemainder := op == columnar.OpURem || op == columnar.OpSRem
	size := max(t.size, size32)
	divisor, isConstant := s.b.Int(right)
	if !signed {
		divisor = int64(columnar.ZeroExtend(uint64(divisor), uint64(t.bits)))
	}
	if !isConstant || divisor < 2 {
		quotient, remainder := s.divide(signed, size, s.extend(left, signed, size), s.extend(right, signed, size))
		if wantsRemainder {
			quotient = remainder
		}
		s.setSized(quotient, size)
		return
	}

	// A narrow dividend is extended to 64 bits, where one product holds the whole answer.
	dividend := s.extend(left, signed, size64)
	isPower := divisor&(divisor-1) == 0
	if isPower && op == columnar.OpURem {
		s.set(s.intOp(opAND, size, s.intConstant(divisor-1, size), dividend))
		return
	}
	var quotient machine.VReg
	switch {
	case isPower:
		quotient = s.divideByPower(signed, dividend, int32(bits.TrailingZeros64(uint64(divisor))))
	case signed:
		quotient = s.divideSignedBy(dividend, uint64(divisor), t.bits)
	default:
		quotient = s.divideUnsignedBy(dividend, uint64(divisor), t.bits)
	}
	if wantsRemainder {
		s.setSized(s.intOp(opSUB, size, dividend, s.multiplyByConstant(quotient, divisor, size64)), size)
	} else {
		s.set(quotient)
	}
}

func (s *selector) divide(signed bool, size mode, dividend, divisor machine.VReg) (quotient, remainder machine.VReg) {
	op, high := opDIV, s.zero(classInt)
	if signed {
		s.useFixed(dividend, rax)
		op, high = opIDIV, s.defFixed(rdx)
		if size == size64 {
			s.row(opCQO, 0, 0)
		} else {
			s.row(opCDQ, 0, 0)
		}
	}
	s.usePlace(op, inReg(divisor))
	s.useFixed(dividend, rax)
	s.useFixed(high, rdx)
	quotient, remainder = s.defFixed(rax), s.defFixed(rdx)
	s.row(op, size, 0)
	return quotient, remainder
}

func (s *selector) divideByPower(signed bool, dividend machine.VReg, shift int32) machine.VReg {
	if !signed {
		return s.modify(opSHRI, size64, dividend, shift)
	}
	if s.b.Flags[s.current]&columnar.FlagExact == 0 { // round a negative dividend toward zero
		bias := s.modify(opSHRI, size64, s.modify(opSARI, size64, dividend, 63), 64-shift)
		dividend = s.intOp(opADD, size64, bias, dividend)
	}
	return s.modify(opSARI, size64, dividend, shift)
}

func (s *selector) divideUnsignedBy(dividend machine.VReg, divisor uint64, width uint8) machine.VReg {
	if width <= 32 { // 2^64/divisor, rounded up, is exact for every 32-bit dividend
		_, high := s.multiplyWide(false, size64, s.intConstant(int64(^uint64(0)/divisor+1), size64), inReg(dividend))
		return high
	}
	magic := targets.UnsignedReciprocal(divisor, 64)
	_, high := s.multiplyWide(false, size64, s.intConstant(int64(magic.Multiplier), size64), inReg(dividend))
	if magic.AddsDividend {
		half := s.modify(opSHRI, size64, s.intOp(opSUB, size64, dividend, high), 1)
		return s.modify(opSHRI, size64, s.intOp(opADD, size64, half, high), int32(magic.Shift)-1)
	}
	return s.modify(opSHRI, size64, high, int32(magic.Shift))
}

func (s *selector) divideSignedBy(dividend machine.VReg, divisor uint64, width uint8) machine.VReg {
	var floor machine.VReg
	if width <= 32 {
		magic := targets.SignedReciprocal(divisor, 32)
		floor = s.modify(opSARI, size64, s.multiplyByConstant(dividend, int64(magic.Multiplier), size64), 32+int32(magic.Shift))
	} else {
		magic := targets.SignedReciprocal(divisor, 64)
		_, floor = s.multiplyWide(true, size64, s.intConstant(int64(magic.Multiplier), size64), inReg(dividend))
		if magic.AddsDividend {
			floor = s.intOp(opADD, size64, floor, dividend)
		}
		floor = s.modify(opSARI, size64, floor, int32(magic.Shift))
	}
	return s.intOp(opSUB, size64, floor, s.modify(opSARI, size64, dividend, 63))
}
