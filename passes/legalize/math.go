package legalize

import (
	"slices"

	ir "github.com/batchc/batchc/columnar"
)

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

// libraryMath computes an intrinsic on scalars by the C function of its name.
func (l *Legalizer) libraryMath(id ir.Intrinsic, f form, args []value) value {
	if x := args[0]; x.bits == 16 {
		// A fused product and sum of halves would round twice in float.
		wider := l.formOf(either(id == ir.IntrinsicFMA, ir.Double, ir.Float))
		widened := slices.Clone(args)
		for i, arg := range args {
			if arg.isFloat() {
				widened[i] = l.convertFloat(arg, wider)
			}
		}
		if !f.isFloat() {
			return l.intrinsic(id, f, widened...)
		}
		return l.convertFloat(l.intrinsic(id, wider, widened...), f)
	}
	if !l.rules.hasRuntime() {
		if result, inlined := l.inlineMath(id, f, args); inlined {
			return result
		}
	}
	name := id.Info().Name
	switch id {
	case ir.IntrinsicLRound, ir.IntrinsicLLRound, ir.IntrinsicLRint, ir.IntrinsicLLRint:
		return l.resize(l.mathCall(name, l.intForm(64), args[0]), f.bits, true)
	case ir.IntrinsicPowI:
		return l.runtimeCall("__powi"+f.format().mode+"2", f, args[0], l.toExponent(args[1]))
	case ir.IntrinsicLdExp:
		return l.mathCall(name, f, args[0], l.toExponent(args[1]))
	}
	return l.mathCall(name, f, args...)
}

// mathCall calls the C library's function for the type of the first argument.
func (l *Legalizer) mathCall(name string, result form, args ...value) value {
	return l.runtimeCall(name+l.rules.MathSuffixes[args[0].element], result, args...)
}

// toExponent returns the nearest i32.
func (l *Legalizer) toExponent(v value) value {
	if v.bits > 32 {
		v = l.clamp(v, 32, true)
	}
	return l.resize(v, 32, true)
}

// twoResults computes frexp, modf or sincos, whose second result has the given form.
func (l *Legalizer) twoResults(id ir.Intrinsic, x value, f form) (first, second value) {
	switch {
	case id == ir.IntrinsicSinCos:
		return l.unary(ir.IntrinsicSin, x), l.unary(ir.IntrinsicCos, x)
	case x.lanes > 0:
		seconds := make([]value, x.lanes)
		first = l.build(x.form, func(i int) (lane value) {
			lane, seconds[i] = l.twoResults(id, l.lane(x, i), f.scalar)
			return lane
		})
		return first, l.build(f, func(i int) value { return seconds[i] })
	case x.bits == 16:
		wider := l.toFloat(x)
		if first, second = l.twoResults(id, wider, either(f.isFloat(), wider.form, f)); f.isFloat() {
			second = l.convertFloat(second, f)
		}
		return l.convertFloat(first, x.form), second
	}
	slot := l.temporary(vectorBytes)
	first = l.mathCall(id.Info().Name, x.form, x, l.wrap(slot.address))
	if f.isFloat() {
		return first, l.load(f, slot)
	}
	return first, l.resize(l.load(l.intForm(32), slot), f.bits, true)
}
