package amdgpu

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// floatOps holds an instruction for half, float and double.
type floatOps [3]isa.Op

func (ops floatOps) of(t columnar.TypeID) isa.Op {
	switch t {
	case columnar.Half:
		return ops[0]
	case columnar.Double:
		return ops[2]
	}
	return ops[1]
}

var (
	additions         = floatOps{isa.VAddF16, isa.VAddF32, isa.VAddF64}
	multiplications   = floatOps{isa.VMulF16, isa.VMulF32, isa.VMulF64}
	fusedMultiplyAdds = floatOps{isa.VFmaF16, isa.VFmaF32, isa.VFmaF64}
	truncations       = floatOps{isa.VTruncF16, isa.VTruncF32, isa.VTruncF64}
	maximums          = floatOps{isa.VMaxF16, isa.VMaxF32, isa.VMaxF64}
	minimums          = floatOps{isa.VMinF16, isa.VMinF32, isa.VMinF64}
	reciprocals       = floatOps{isa.VRcpF16, isa.VRcpF32, isa.VRcpF64}
	classTests        = floatOps{isa.VCmpClassF16, isa.VCmpClassF32, isa.VCmpClassF64}
	scalings          = floatOps{1: isa.VLdexpF32, 2: isa.VLdexpF64}
	significands      = floatOps{isa.VFrexpMantF16, isa.VFrexpMantF32, isa.VFrexpMantF64}
	exponents         = floatOps{isa.VFrexpExpI16F16, isa.VFrexpExpI32F32, isa.VFrexpExpI32F64}
	quotientFixups    = floatOps{isa.VDivFixupF16, isa.VDivFixupF32, isa.VDivFixupF64}
)

func single(x float32) value { return constant(math.Float32bits(x)) }

// floatConstant returns a float or a double.
func (s *selector) floatConstant(t columnar.TypeID, x float64) value {
	if t == columnar.Double {
		return s.wideConstant(math.Float64bits(x))
	}
	return single(float32(x))
}

// computeFloat is compute for an instruction that quiets NaNs.
func (s *selector) computeFloat(op isa.Op, sources ...value) value {
	return s.compute(op, sources...) | isQuiet
}

// float returns an operand as the source of a floating-point instruction, which absorbs fneg and fabs.
func (s *selector) float(v columnar.Value) value {
	b := s.b
	var modifiers value
	if v.IsRow() && b.Op[v] == columnar.OpFNeg {
		v, modifiers = b.Operand(v.Row(), 0), negated
	}
	if v.IsRow() && b.IntrinsicOf(v.Row()) == columnar.IntrinsicFAbs {
		v, modifiers = b.Args(v.Row())[0], modifiers|absolute
	}
	return s.value(v) | modifiers
}

// changeSign maps the word of a floating-point value that has the sign, given that bit.
func (s *selector) changeSign(t columnar.TypeID, v value, change func(word, sign value) value) value {
	sign := constant(1 << ((s.bitsOf(t) - 1) % 32))
	if v.kind() == inList {
		return s.pair(s.item(v, 0), change(s.item(v, 1), sign)) | v&isQuiet
	}
	return change(v, sign) | v&isQuiet
}

func (s *selector) copySign(t columnar.TypeID, magnitude, sign value) value {
	if sign.kind() == inList {
		sign = s.item(sign, 1)
	}
	return s.changeSign(t, magnitude, func(word, bit value) value {
		if word.isVector() || sign.isVector() {
			return s.compute(isa.VBfiB32, bit, sign, word)
		}
		return s.or(s.and(word, constant(^bit.bits())), s.and(sign, bit))
	})
}

func (s *selector) floatBinary(op columnar.Opcode, t columnar.TypeID, left, right columnar.Value) value {
	a, b := s.float(left), s.float(right)
	switch op {
	case columnar.OpFMul:
		return s.computeFloat(multiplications.of(t), a, b)
	case columnar.OpFDiv:
		return s.divideFloats(t, a, b)
	}
	var sign value
	if op == columnar.OpFSub {
		sign = negated
	}
	if x, y, contracts := s.factorsOf(left); contracts {
		return s.computeFloat(fusedMultiplyAdds.of(t), x, y, b^sign)
	} else if x, y, contracts := s.factorsOf(right); contracts {
		return s.computeFloat(fusedMultiplyAdds.of(t), x^sign, y, a)
	} else if op == columnar.OpFSub && t != columnar.Double {
		return s.computeFloat(floatOps{isa.VSubF16, isa.VSubF32}.of(t), a, b)
	}
	return s.computeFloat(additions.of(t), a, b^sign)
}

// factorsOf returns the factors of a product that the current row may add without rounding it.
func (s *selector) factorsOf(v columnar.Value) (x, y value, contracts bool) {
	b := s.b
	if !v.IsRow() || b.Op[v] != columnar.OpFMul || s.rows[v].uses > 1 || s.low(s.rows[v].home).reg() < s.blockFirstReg ||
		b.Flags[v]&b.Flags[s.current]&columnar.FlagContract == 0 {
		return 0, 0, false
	}
	return s.float(b.Operand(v.Row(), 0)), s.float(b.Operand(v.Row(), 1)), true
}

// plain returns a source without an absolute modifier, which instructions with two results lack.
func (s *selector) plain(t columnar.TypeID, v value) value {
	if !v.has(absolute) {
		return v
	}
	return s.magnitude(t, v&^(absolute|negated)) | v&negated
}

func (s *selector) magnitude(t columnar.TypeID, v value) value {
	return s.changeSign(t, v, func(word, sign value) value { return s.and(word, constant(sign.bits()-1)) })
}

// mayBeOffBy reports whether the current row's result may be so many units in the last place from the exact one.
func (s *selector) mayBeOffBy(units float32) bool {
	b := s.b
	accuracy := b.Tuple(b.Attached(s.current, "fpmath"))
	return s.fn.optimizes && len(accuracy) > 0 && b.IsConstKind(accuracy[0], columnar.ConstFloat) &&
		math.Float32frombits(uint32(b.Const(accuracy[0]).Bits())) >= units
}

// divideRoughly divides floats within 2.5 units. It takes the exponents out, so that no step leaves the normal range.
func (s *selector) divideRoughly(a, b value) value {
	inverse := s.compute(isa.VRcpF32, s.compute(isa.VFrexpMantF32, b))
	significand := s.compute(isa.VFrexpMantF32, a)
	exponent := s.sub(s.compute(isa.VFrexpExpI32F32, a), s.compute(isa.VFrexpExpI32F32, b))
	return s.computeFloat(isa.VLdexpF32, s.compute(isa.VMulF32, significand, inverse), exponent)
}

// divideFloats rounds correctly, unless the row allows less. The hardware scales the operands so that no step
// of Newton's overflows, undoes that in the last step, and mends the special cases.
func (s *selector) divideFloats(t columnar.TypeID, a, b value) value {
	if t == columnar.Float && s.isApproximate() {
		return s.computeFloat(isa.VMulF32, a, s.compute(isa.VRcpF32, b))
	} else if t == columnar.Float && s.mayBeOffBy(2.5) {
		return s.divideRoughly(a, b)
	}
	// The scaling instruction tells which operand it is given by comparing its sources.
	inRegisters := func(v value) value {
		v = s.plain(t, v)
		return s.eachWord(v&^negated, func(word value) value { return s.toVector(word) }) | v&negated
	}
	a, b = inRegisters(a), inRegisters(b)
	scale, one := floatOps{1: isa.VDivScaleF32, 2: isa.VDivScaleF64}.of(t), s.floatConstant(t, 1)
	fma := func(x, y, z value) value { return s.compute(fusedMultiplyAdds.of(t), x, y, z) }
	divisor := s.compute(scale, b, b, a)
	dividend := s.compute(scale, a, b, a)
	wasScaled, inverse := s.carry, s.compute(reciprocals.of(t), divisor)
	var quotient, residue value
	s.withDenormals(t, func() {
		for range wordsIn(a) {
			inverse = fma(fma(divisor|negated, inverse, one), inverse, inverse)
		}
		quotient = s.compute(multiplications.of(t), dividend, inverse)
		residue = fma(divisor|negated, quotient, dividend)
		if t == columnar.Float {
			quotient = fma(residue, inverse, quotient)
			residue = fma(divisor|negated, quotient, dividend)
		}
	})
	s.emit(form{op: opSetVCC, discard: true}, wasScaled)
	quotient = s.compute(floatOps{1: isa.VDivFmasF32, 2: isa.VDivFmasF64}.of(t), residue, inverse, quotient)
	return s.computeFloat(quotientFixups.of(t), quotient, b, a)
}

// withDenormals emits steps that need subnormal numbers of a type, whatever the function's mode.
func (s *selector) withDenormals(t columnar.TypeID, steps func()) {
	mode, shift := s.fn.denormals[0], int32(isa.DenormalShift32)
	if t == columnar.Double {
		mode, shift = s.fn.denormals[1], isa.DenormalShift16And64
	}
	if mode == keepsDenormals {
		steps()
		return
	}
	field := isa.HardwareField(isa.ModeRegister, shift, isa.DenormalBits)
	old := s.emit(form{op: opcodeOf(isa.SGetregB32), imm: field})
	s.emit(form{op: opcodeOf(isa.SSetregB32), imm: field}, constant(keepsDenormals))
	steps()
	s.emit(form{op: opcodeOf(isa.SSetregB32), imm: field}, old)
}

// floatExtreme computes a minimum or maximum that ignores a NaN, which the hardware does only for a quiet one.
func (s *selector) floatExtreme(ops floatOps, t columnar.TypeID, a, b value) value {
	quiet := func(v value) value {
		if n, isKnown := s.known(v); v.has(isQuiet) || s.b.Flags[s.current]&columnar.FlagNoNaNs != 0 || isKnown && !isNaN(t, n) {
			return v
		}
		return s.compute(maximums.of(t), v, v)
	}
	return s.computeFloat(ops.of(t), quiet(a), quiet(b))
}

func isNaN(t columnar.TypeID, bits uint64) bool {
	switch t {
	case columnar.Half:
		return bits&0x7fff > 0x7c00
	case columnar.Float:
		return math.IsNaN(float64(math.Float32frombits(uint32(bits))))
	}
	return math.IsNaN(math.Float64frombits(bits))
}
