package x86

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets"
)

const (
	lowBytes = 0x00ff_00ff_00ff_00ff
	lowWords = 0x0000_ffff_0000_ffff
)

// multiplyLanes builds the products that SSE2 lacks from wider ones.
func (s *selector) multiplyLanes(size mode, left, right columnar.Value) machine.VReg {
	x, y := s.reg(left), s.reg(right)
	switch size {
	case size8:
		even := s.withPattern(opPAND, s.packed(opPMULLW, x, y), lowBytes)
		odd := s.packed(opPMULLW, s.shifted(opPSRLWI, x, 8), s.withPattern(opPAND, y, lowBytes<<8))
		return s.packed(opPOR, even, odd)
	case size32:
		if leftFits, leftPositive := s.fitsWords(left); leftFits {
			if rightFits, rightPositive := s.fitsWords(right); rightFits {
				// With the upper words of one side zero, the sum of two products is the one.
				if !leftPositive && !rightPositive {
					y = s.withPattern(opPAND, y, lowWords)
				}
				return s.packed(opPMADDWD, x, y)
			}
		}
		return s.multiplyDoublewords(x, y, 0)
	}
	crossed := machine.NoVReg
	for _, pair := range [...][2]columnar.Value{{left, right}, {right, left}} {
		if s.fitsLowHalves(pair[0]) {
			continue
		}
		term := s.packed(opPMULUDQ, s.shifted(opPSRLQI, s.reg(pair[0]), 32), s.reg(pair[1]))
		if crossed != machine.NoVReg {
			term = s.packed(opPADDQ, crossed, term)
		}
		crossed = term
	}
	product := s.packed(opPMULUDQ, x, y)
	if crossed == machine.NoVReg {
		return product
	}
	return s.packed(opPADDQ, product, s.shifted(opPSLLQI, crossed, 32))
}

// fitsLowHalves reports whether the upper halves of 64-bit lanes are known to be zero.
func (s *selector) fitsLowHalves(v columnar.Value) bool {
	b := s.b
	if _, upper, joined := s.halvesOf(v, columnar.V4I32); joined {
		return b.IsConstKind(upper, columnar.ConstZero)
	}
	if v = s.behindBitCast(v); v.IsRow() {
		switch operands := b.OperandsOf(v.Row()); b.Op[v] {
		case columnar.OpAnd:
			v = operands[1]
		case columnar.OpLaneShift:
			n, _ := b.Int(operands[1])
			return b.Type[v] == columnar.V2I64 && columnar.Opcode(b.Aux[v]) == columnar.OpLShr && n >= 32
		}
	}
	low, high, isConstant := s.constantWords(v)
	return isConstant && (low|high)>>32 == 0
}

// fitsWords reports whether 32-bit lanes are known to be signed 16-bit numbers, and none negative.
func (s *selector) fitsWords(v columnar.Value) (fits, positive bool) {
	b := s.b
	if low, high, isConstant := s.constantWords(v); isConstant {
		for _, lane := range [...]uint64{low, low >> 32, high, high >> 32} {
			if int32(lane) != int32(int16(lane)) {
				return false, false
			}
		}
		return true, (low|high)&^lowWords == 0
	}
	lower, upper, joined := s.halvesOf(v, columnar.V8I16)
	switch {
	case !joined:
		return false, false
	case b.IsConstKind(upper, columnar.ConstZero):
		_, above, isByte := s.halvesOf(lower, columnar.V16I8)
		return isByte && b.IsConstKind(above, columnar.ConstZero), true
	}
	return upper.IsRow() && b.Op[upper] == columnar.OpLaneCompare && b.Flags[upper].Predicate() == columnar.IntSLT &&
		b.Operand(upper.Row(), 0) == lower && b.IsConstKind(b.Operand(upper.Row(), 1), columnar.ConstZero), false
}

// halvesOf recognizes lanes whose halves come from the same lane of two vectors of type t, as extension makes them.
func (s *selector) halvesOf(v columnar.Value, t columnar.TypeID) (lower, upper columnar.Value, joined bool) {
	if v = s.behindBitCast(v); !v.IsRow() || s.b.Op[v] != columnar.OpLaneShuffle || s.b.Type[v] != t {
		return 0, 0, false
	}
	operands := s.b.OperandsOf(v.Row())
	lanes := uint32(len(operands) - 2)
	for i := 2; i < len(operands); i += 2 {
		if from := operands[i].Index(); from >= lanes || operands[i+1].Index() != from+lanes {
			return 0, 0, false
		}
	}
	return operands[0], operands[1], true
}

func (s *selector) behindBitCast(v columnar.Value) columnar.Value {
	if v.IsRow() && s.b.Op[v] == columnar.OpBitCast {
		return s.b.Operand(v.Row(), 0)
	}
	return v
}

// divideLanes divides 16 or 32-bit lanes by a constant that is the same in each, and at least two.
func (s *selector) divideLanes(op columnar.Opcode, t columnar.TypeID, x machine.VReg, right columnar.Value) machine.VReg {
	width := 8 << laneSize(t)
	lanes, _, _ := s.constantWords(right)
	divisor := columnar.ZeroExtend(lanes, uint64(width))
	shift := func(op columnar.Opcode, v machine.VReg, by int) machine.VReg {
		return s.shifted(packedShiftsBy[op-columnar.OpShl].of(t), v, by)
	}
	add, sub := packedArithmetic[columnar.OpAdd].of(t), packedArithmetic[columnar.OpSub].of(t)
	var quotient machine.VReg
	switch signed, log := op == columnar.OpSDiv || op == columnar.OpSRem, bits.TrailingZeros64(divisor); {
	case divisor == 1<<log && !signed:
		quotient = shift(columnar.OpLShr, x, log)
	case divisor == 1<<log:
		bias := shift(columnar.OpLShr, shift(columnar.OpAShr, x, width-1), width-log)
		quotient = shift(columnar.OpAShr, s.packed(add, bias, x), log)
	case signed:
		// The unsigned product of a negative dividend is too high by the multiplier.
		magic, signs := targets.SignedReciprocal(divisor, uint(width)), shift(columnar.OpAShr, x, width-1)
		multiplier := magic.Multiplier * (allOnes / (1<<width - 1))
		high := s.packed(sub, s.multiplyHighLanes(t, x, multiplier), s.withPattern(opPAND, signs, multiplier))
		quotient = s.packed(sub, shift(columnar.OpAShr, high, int(magic.Shift)), signs)
	default:
		magic := targets.UnsignedReciprocal(divisor, uint(width))
		quotient = s.multiplyHighLanes(t, x, magic.Multiplier*(allOnes/(1<<width-1)))
		if magic.AddsDividend {
			quotient = s.packed(add, shift(columnar.OpLShr, s.packed(sub, x, quotient), 1), quotient)
			magic.Shift--
		}
		quotient = shift(columnar.OpLShr, quotient, int(magic.Shift))
	}
	switch {
	case op == columnar.OpUDiv || op == columnar.OpSDiv:
		return quotient
	case t == columnar.V8I16:
		return s.packed(sub, x, s.withPattern(opPMULLW, quotient, lanes))
	}
	return s.packed(sub, x, s.multiplyDoublewords(quotient, s.reg(right), 0))
}

// multiplyHighLanes returns the upper halves of the unsigned products with the lanes of a repeated word.
func (s *selector) multiplyHighLanes(t columnar.TypeID, x machine.VReg, word uint64) machine.VReg {
	if t == columnar.V8I16 {
		return s.withPattern(opPMULHUW, x, word)
	}
	return s.multiplyDoublewords(x, s.recipe(opMOVAPS, classVector, 0, s.poolWords(word, word)), 1)
}

// multiplyDoublewords returns the lower (0) or the upper (1) halves of unsigned 32-bit products.
func (s *selector) multiplyDoublewords(x, y machine.VReg, half int) machine.VReg {
	odd := s.packed(opPMULUDQ, s.permuted(opPSHUFD, x, 1, 1, 3, 3), s.permuted(opPSHUFD, y, 1, 1, 3, 3))
	even := s.packed(opPMULUDQ, x, y)
	return s.packed(opPUNPCKLDQ, s.permuted(opPSHUFD, even, half, 2+half, 2, 3), s.permuted(opPSHUFD, odd, half, 2+half, 2, 3))
}
