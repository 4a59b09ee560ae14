package amdgpu

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// Bits of the mask that llvm.is.fpclass and the hardware share.
const (
	classNegativeZero     = 1 << 5
	classPositiveZero     = 1 << 6
	classPositiveInfinity = 1 << 9
	classFinite           = 0b01_1111_1000
)

var roundings = map[columnar.Intrinsic]floatOps{
	columnar.IntrinsicFloor: {isa.VFloorF16, isa.VFloorF32, isa.VFloorF64},
	columnar.IntrinsicCeil:  {isa.VCeilF16, isa.VCeilF32, isa.VCeilF64},
	columnar.IntrinsicRint:  {isa.VRndneF16, isa.VRndneF32, isa.VRndneF64},
	columnar.IntrinsicTrunc: truncations,
}

// floatIntrinsic computes an intrinsic whose first argument is of a floating-point type.
func (s *selector) floatIntrinsic(id columnar.Intrinsic, args []columnar.Value) value {
	t, x := s.b.TypeOf(args[0]), s.float(args[0])
	switch id {
	case columnar.IntrinsicFAbs:
		return s.magnitude(t, s.value(args[0]))
	case columnar.IntrinsicCopySign:
		return s.copySign(t, s.value(args[0]), s.value(args[1]))
	case columnar.IntrinsicFMA:
		return s.computeFloat(fusedMultiplyAdds.of(t), x, s.float(args[1]), s.float(args[2]))
	case columnar.IntrinsicMinNum, columnar.IntrinsicMinimumNum:
		return s.floatExtreme(minimums, t, x, s.float(args[1]))
	case columnar.IntrinsicMaxNum, columnar.IntrinsicMaximumNum:
		return s.floatExtreme(maximums, t, x, s.float(args[1]))
	case columnar.IntrinsicIsFPClass:
		return s.compute(classTests.of(t), x, s.value(args[1]))
	case columnar.IntrinsicLdExp:
		return s.computeFloat(scalings.of(t), x, s.nearestWord(args[1]))
	case columnar.IntrinsicFrExp:
		exponent := s.compute(exponents.of(t), x)
		width := s.bitsOf(s.b.Module.Types.ElementType(s.b.Type[s.current], 1))
		return s.list(s.computeFloat(significands.of(t), x), s.resize(exponent, 32, width, true))
	case columnar.IntrinsicSqrt:
		return s.squareRoot(t, s.value(args[0])) | isQuiet
	case columnar.IntrinsicSin:
		return s.computeFloat(isa.VSinF32, s.compute(isa.VMulF32, x, single(0.5/math.Pi)))
	case columnar.IntrinsicCos:
		return s.computeFloat(isa.VCosF32, s.compute(isa.VMulF32, x, single(0.5/math.Pi)))
	case columnar.IntrinsicExp2:
		return s.exp2(x)
	case columnar.IntrinsicExp:
		return s.exp(x, math.Log2E)
	case columnar.IntrinsicExp10:
		return s.exp(x, math.Ln10/math.Ln2)
	case columnar.IntrinsicLog2:
		return s.log2(x)
	case columnar.IntrinsicLog:
		return s.log(x, math.Ln2)
	case columnar.IntrinsicLog10:
		return s.log(x, math.Ln2/math.Ln10)
	}
	ops, rounds := roundings[id]
	if !rounds {
		s.refuseRow()
	}
	return s.computeFloat(ops.of(t), x)
}

// nearestWord returns the signed word that is nearest to an integer.
func (s *selector) nearestWord(operand columnar.Value) value {
	v := s.extend(s.value(operand), s.bitsOf(s.b.TypeOf(operand)), true)
	if v.kind() != inList {
		return v
	}
	fits := s.compare(columnar.IntEQ, s.item(v, 1), s.signs(s.low(v)))
	return s.choose(fits, s.low(v), s.xor(s.signs(v), constant(math.MaxInt32)))
}

func (s *selector) isApproximate() bool { return s.b.Flags[s.current]&columnar.FlagApproxFunc != 0 }

// squareRoot rounds correctly. A small operand is scaled up first, so that no residue is subnormal.
func (s *selector) squareRoot(t columnar.TypeID, x value) value {
	if t == columnar.Float && s.isApproximate() {
		return s.compute(isa.VSqrtF32, x)
	}
	limit, power := 0x1p-64, int32(64)
	if t == columnar.Double {
		limit, power = 0x1p-700, 256
	}
	isSmall := s.compareFloats(columnar.FloatOLT, t, x, s.floatConstant(t, limit))
	scale := func(v value, power int32) value {
		return s.compute(scalings.of(t), v, s.choose(isSmall, signedConstant(power), zero))
	}
	x = scale(x, power)
	var root value
	switch {
	case t == columnar.Double:
		root = s.doubleRoot(x)
	case s.mayBeOffBy(1):
		return scale(s.compute(isa.VSqrtF32, x), -power/2)
	default:
		root = s.singleRoot(x)
	}
	isOwnRoot := s.compute(classTests.of(t), x, constant(classNegativeZero|classPositiveZero|classPositiveInfinity))
	return s.choose(isOwnRoot, x, scale(root, -power/2))
}

// singleRoot picks among the hardware's root, which is within one unit, and its two neighbours.
func (s *selector) singleRoot(x value) value {
	root := s.compute(isa.VSqrtF32, x) | isShared
	below, above := s.add(root, allOnes), s.add(root, constant(1))
	residueBelow, residueAbove := s.compute(isa.VFmaF32, below|negated, root, x), s.compute(isa.VFmaF32, above|negated, root, x)
	isTooGreat := s.compareFloats(columnar.FloatOLE, columnar.Float, residueBelow, zero)
	isTooSmall := s.compareFloats(columnar.FloatOGT, columnar.Float, residueAbove, zero)
	return s.choose(isTooSmall, above, s.choose(isTooGreat, below, root))
}

// doubleRoot refines the root and half its inverse together, after Goldschmidt, and then the root twice more.
func (s *selector) doubleRoot(x value) value {
	fma := func(a, b, c value) value { return s.compute(isa.VFmaF64, a, b, c) }
	half, inverse := s.floatConstant(columnar.Double, 0.5), s.compute(isa.VRsqF64, x)
	root, halfInverse := s.compute(isa.VMulF64, x, inverse), s.compute(isa.VMulF64, inverse, half)
	residue := fma(halfInverse|negated, root, half)
	root, halfInverse = fma(root, residue, root), fma(halfInverse, residue, halfInverse)
	for range 2 {
		root = fma(fma(root|negated, root, x), halfInverse, root)
	}
	return root
}

// The hardware's exponential and logarithm flush subnormal numbers, so these are scaled past it.
const subnormalShift = 64

func (s *selector) needsSubnormals() bool { return s.fn.denormals[0] != 0 && !s.isApproximate() }

func (s *selector) exp2(x value) value {
	if !s.needsSubnormals() {
		return s.computeFloat(isa.VExpF32, x)
	}
	isSmall := s.compareFloats(columnar.FloatOLT, columnar.Float, x, single(-126))
	power := s.compute(isa.VExpF32, s.compute(isa.VAddF32, x, s.choose(isSmall, single(subnormalShift), zero)))
	return s.computeFloat(isa.VLdexpF32, power, s.choose(isSmall, signedConstant(-subnormalShift), zero))
}

func (s *selector) log2(x value) value {
	if !s.needsSubnormals() {
		return s.computeFloat(isa.VLogF32, x)
	}
	isSmall := s.compareFloats(columnar.FloatOLT, columnar.Float, x, single(0x1p-126))
	logarithm := s.compute(isa.VLogF32, s.compute(isa.VLdexpF32, x, s.choose(isSmall, constant(subnormalShift), zero)))
	return s.computeFloat(isa.VSubF32, logarithm, s.choose(isSmall, single(subnormalShift), zero))
}

// longProduct returns x*factor as a rounded product and what that lacks.
func (s *selector) longProduct(x value, factor float64) (product, rest value) {
	head := float32(factor)
	product = s.compute(isa.VMulF32, x, single(head))
	return product, s.compute(isa.VFmaF32, x, single(float32(factor-float64(head))), s.compute(isa.VFmaF32, x, single(head), product|negated))
}

// exp returns 2^(x*factor).
func (s *selector) exp(x value, factor float64) value {
	const beyondRange = 200
	product, rest := s.longProduct(x, factor)
	whole := s.compute(isa.VRndneF32, product)
	fraction := s.compute(isa.VAddF32, s.compute(isa.VSubF32, product, whole), rest)
	power := s.compute(isa.VLdexpF32, s.compute(isa.VExpF32, fraction), s.compute(isa.VCvtI32F32, whole))
	isExtreme := s.compareFloats(columnar.FloatOGT, columnar.Float, product|absolute, single(beyondRange))
	return s.choose(isExtreme, s.compute(isa.VExpF32, product), power) | isQuiet
}

// log returns log2(x)*factor.
func (s *selector) log(x value, factor float64) value {
	logarithm := s.log2(x)
	product, rest := s.longProduct(logarithm, factor)
	isFinite := s.compute(isa.VCmpClassF32, logarithm, constant(classFinite))
	return s.choose(isFinite, s.compute(isa.VAddF32, product, rest), logarithm) | isQuiet
}
