package amdgpu

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

func (s *selector) cast(op columnar.Opcode, to columnar.TypeID, operand columnar.Value) value {
	from := s.b.TypeOf(operand)
	switch op {
	case columnar.OpBitCast:
		return s.value(operand) &^ isQuiet
	case columnar.OpAddrSpaceCast:
		return s.castSpace(s.value(operand), s.spaceOf(from), s.spaceOf(to))
	case columnar.OpFPExt:
		return s.computeFloat(floatOps{1: isa.VCvtF32F16, 2: isa.VCvtF64F32}.of(to), s.float(operand))
	case columnar.OpFPTrunc:
		return s.computeFloat(floatOps{isa.VCvtF16F32, isa.VCvtF32F64}.of(to), s.float(operand))
	case columnar.OpFPToSI, columnar.OpFPToUI:
		return s.floatToInteger(s.float(operand), from, s.bitsOf(to), op == columnar.OpFPToSI)
	case columnar.OpSIToFP, columnar.OpUIToFP:
		isSigned := op == columnar.OpSIToFP
		return s.integerToFloat(s.extend(s.value(operand), s.bitsOf(from), isSigned), to, isSigned)
	}
	return s.resize(s.value(operand), s.bitsOf(from), s.bitsOf(to), op == columnar.OpSExt)
}

// resize truncates or extends an integer.
func (s *selector) resize(v value, from, to int, isSigned bool) value {
	switch {
	case to == from:
		return v
	case to == 1:
		return s.toMask(s.low(v))
	case to < from:
		return s.low(v)
	case to > 32:
		return s.widen(s.extend(v, from, isSigned), isSigned)
	}
	return s.extend(v, from, isSigned)
}

// conversions holds the instructions between floating point and words, unsigned and then signed.
var conversions = [2]struct{ toFloat, toInteger floatOps }{
	{floatOps{1: isa.VCvtF32U32, 2: isa.VCvtF64U32}, floatOps{1: isa.VCvtU32F32, 2: isa.VCvtU32F64}},
	{floatOps{1: isa.VCvtF32I32, 2: isa.VCvtF64I32}, floatOps{1: isa.VCvtI32F32, 2: isa.VCvtI32F64}},
}

func (s *selector) floatToInteger(v value, t columnar.TypeID, width int, isSigned bool) value {
	if width <= 32 {
		return s.compute(conversions[kernels.Bit(isSigned)].toInteger.of(t), v)
	}
	// The magnitude splits exactly into what is above 2^32 and the rest.
	whole := s.compute(truncations.of(t), v)
	upper := s.compute(truncations.of(t), s.compute(multiplications.of(t), whole|absolute, s.floatConstant(t, 0x1p-32)))
	lower := s.compute(fusedMultiplyAdds.of(t), upper, s.floatConstant(t, -0x1p32), whole|absolute)
	toWord := conversions[0].toInteger.of(t)
	magnitude := s.pair(s.compute(toWord, lower), s.compute(toWord, upper))
	if !isSigned {
		return magnitude
	}
	return s.negateWhere(magnitude, s.signs(whole)|isShared)
}

func (s *selector) integerToFloat(v value, t columnar.TypeID, isSigned bool) value {
	convert := func(word value, isSigned bool) value {
		return s.computeFloat(conversions[kernels.Bit(isSigned)].toFloat.of(t), word)
	}
	if v.kind() != inList {
		return convert(v, isSigned)
	}
	low, high := s.halves(v)
	switch {
	case high.is(zero):
		return convert(low, false)
	case t == columnar.Double:
		return s.computeFloat(isa.VFmaF64, convert(high, isSigned), s.floatConstant(t, 0x1p32), convert(low, false))
	case isSigned:
		signs := s.signs(v) | isShared
		return s.or(s.integerToFloat(s.negateWhere(v, signs), t, false), s.and(signs, constant(1<<31)))
	}
	// The highest 32 bits round as all would, if their lowest stands for the rest.
	zeros := s.minMax(columnar.IntrinsicUMin, s.unary(isa.SClzI32U32, isa.VClzI32U32, high), constant(32))
	low, high = s.halves(s.shift(columnar.OpShl, v, zeros))
	top := s.or(high, s.minMax(columnar.IntrinsicUMin, low, constant(1)))
	return s.computeFloat(isa.VLdexpF32, convert(top, false), s.sub(constant(32), zeros))
}

// castSpace converts a pointer. The null pointer of local and private memory is all ones.
func (s *selector) castSpace(v value, from, to space) value {
	switch {
	case from.isWide() && to.isWide():
		return v
	case from == flat:
		return s.choose(s.compare(columnar.IntNE, v, s.wideConstant(0)), s.low(v), allOnes)
	case to == flat:
		return s.choose(s.compare(columnar.IntNE, v, constant(math.MaxUint32)), s.pair(v, s.aperture(from)), s.wideConstant(0))
	}
	s.refuse("a cast from address space %d to %d", from, to)
	return 0
}

// aperture returns the high word of the flat addresses of local or private memory.
func (s *selector) aperture(in space) value {
	base := isa.SharedBase
	if in == private {
		base = isa.PrivateBase
	}
	return s.item(s.compute(isa.SMovB64, fixed(base)), 1)
}
