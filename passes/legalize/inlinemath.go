package legalize

import ir "github.com/batchc/batchc/columnar"

// inlineMath computes the library functions that are exact and short, for a target without the library.
func (l *Legalizer) inlineMath(id ir.Intrinsic, f form, args []value) (value, bool) {
	x := args[0]
	switch id {
	case ir.IntrinsicRound:
		whole, one := l.unary(ir.IntrinsicTrunc, x), l.power(f, 0, false)
		rest := l.unary(ir.IntrinsicFAbs, l.binary(ir.OpFSub, x, whole))
		step := l.choose(l.compare(ir.FloatOGE, l.binary(ir.OpFAdd, rest, rest), one), one, l.zero(f))
		return l.binary(ir.OpFAdd, whole, l.intrinsic(ir.IntrinsicCopySign, f, step, x)), true
	case ir.IntrinsicRoundEven, ir.IntrinsicNearbyInt:
		return l.unary(ir.IntrinsicRint, x), true
	case ir.IntrinsicLRound, ir.IntrinsicLLRound:
		return l.floatToInt(l.unary(ir.IntrinsicRound, x), f.bits, true), true
	case ir.IntrinsicLRint, ir.IntrinsicLLRint:
		return l.floatToInt(l.unary(ir.IntrinsicRint, x), f.bits, true), true
	case ir.IntrinsicPowI:
		return l.integerPower(x, l.toExponent(args[1])), true
	}
	return value{}, false
}

// integerPower multiplies by repeated squares.
func (l *Legalizer) integerPower(x, exponent value) value {
	one, left := l.power(x.form, 0, false), l.negateWhere(exponent, l.signs(exponent))
	product := one
	l.loop(func() value {
		product = l.choose(l.resize(left, 1, false), l.binary(ir.OpFMul, product, x), product)
		x, left = l.binary(ir.OpFMul, x, x), l.lshr(left, 1)
		return l.isNonZero(left)
	}, &product, &x, &left)
	return l.choose(l.isNegative(exponent), l.binary(ir.OpFDiv, one, product), product)
}

// floatRemainder computes frem of float or double by long division of the significands.
func (l *Legalizer) floatRemainder(a, b value) value {
	fraction := a.format().fractionBits
	x, y := l.magnitudeBits(a), l.magnitudeBits(b)
	one := l.integer(x.form, 1)
	// A subnormal number has the least exponent, and no leading one.
	split := func(bits value) (exponent, significand value) {
		exponent = l.intrinsic(ir.IntrinsicUMax, bits.form, l.lshr(bits, fraction), one)
		return exponent, l.sub(bits, l.shl(l.sub(exponent, one), fraction))
	}
	xExponent, dividend := split(x)
	yExponent, divisor := split(y)
	zeros := l.intrinsic(ir.IntrinsicUSubSat, x.form, xExponent, yExponent)
	remainder := l.zero(x.form)
	l.loopTimes(l.add(l.resize(zeros, 32, false), l.i32(x.bits)), func() {
		dividend, remainder = l.divisionStep(dividend, remainder, divisor, false)
	}, &dividend, &remainder)
	scale := l.shl(yExponent, fraction)
	unit := l.binary(ir.OpFSub, l.fromInteger(l.or(scale, one), a.form), l.fromInteger(scale, a.form))
	exact := l.binary(ir.OpFMul, l.intToFloat(remainder, a.form, true), unit)
	result := l.choose(l.compare(ir.IntULT, x, y), a, l.intrinsic(ir.IntrinsicCopySign, a.form, exact, a))
	infinity := l.ones(x.form, fraction, x.bits-1)
	// Zero wraps, so that one test finds it and NaN.
	undefined := l.or(l.compare(ir.IntUGE, x, infinity), l.compare(ir.IntUGE, l.sub(y, one), infinity))
	return l.choose(undefined, l.fromInteger(l.ones(x.form, fraction-1, x.bits-1), a.form), result)
}
