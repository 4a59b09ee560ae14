package legalize

import (
	"math/big"
	"slices"

	ir "github.com/batchc/batchc/columnar"
)

// format describes the encoding of a floating-point type: from the top, the
// sign, the exponent, in x86_fp80 the integer bit, and the fraction.
type format struct {
	exponentBits, fractionBits int
	mode                       string // in the names of GCC's runtime
}

var formats = [...]format{
	ir.Half: {5, 10, "hf"}, ir.BFloat: {8, 7, "bf"}, ir.Float: {8, 23, "sf"},
	ir.Double: {11, 52, "df"}, ir.X86FP80: {15, 63, "xf"}, ir.FP128: {15, 112, "tf"},
}

func (f form) format() format { return formats[f.element] }

func (f form) bias() int { return 1<<(f.format().exponentBits-1) - 1 }

// exponentAt returns the position of the lowest bit of the exponent.
func (f form) exponentAt() int { return f.bits - 1 - f.format().exponentBits }

func (l *Legalizer) floatsLike(f form, t ir.TypeID) form { return l.vectorForm(l.formOf(t), f.lanes) }

// power returns plus or minus 2 to a power that is not negative, or infinity, in every lane.
func (l *Legalizer) power(f form, exponent int, negative bool) value {
	encoding := big.NewInt(int64(min(exponent, f.bias()+1) + f.bias()))
	encoding.Lsh(encoding, uint(f.exponentAt()))
	if f.element == ir.X86FP80 {
		encoding.SetBit(encoding, f.format().fractionBits, 1)
	}
	if negative {
		encoding.SetBit(encoding, f.bits-1, 1)
	}
	data := encoding.FillBytes(make([]byte, f.bits/8))
	slices.Reverse(data)
	return l.splat(l.fromBytes(f.scalar, data), f.lanes)
}

// encoding returns the bits of each lane.
func (l *Legalizer) encoding(v value) value { return l.bitcast(v, l.intsLike(v.form, v.bits)) }

func (l *Legalizer) isNaN(v value) value { return l.compare(ir.FloatUNO, v, v) }

// toFloat widens half and bfloat, which most targets only move.
func (l *Legalizer) toFloat(v value) value { return l.convertFloat(v, l.formOf(ir.Float)) }

func (l *Legalizer) floatBinary(op ir.Opcode, a, b value) value {
	switch {
	case l.selects(op, a.part):
		return l.single(a.form, l.e.Add(op, a.part, l.fastMath, 0, a.parts[0], b.parts[0]))
	case a.bits == 16:
		return l.convertFloat(l.floatBinary(op, l.toFloat(a), l.toFloat(b)), a.form)
	case op == ir.OpFRem && a.bits <= 64 && !l.rules.hasRuntime():
		return l.floatRemainder(a, b)
	case op == ir.OpFRem:
		return l.mathCall("fmod", a.form, a, b)
	}
	return l.runtimeCall("__"+op.String()[1:]+a.format().mode+"3", a.form, a, b)
}

// softCompares gives the runtime function for a predicate, and how its result compares with zero.
var softCompares = [...]struct {
	name   string
	result ir.Predicate
}{
	ir.FloatOEQ: {"eq", ir.IntEQ}, ir.FloatOGT: {"gt", ir.IntSGT}, ir.FloatOGE: {"ge", ir.IntSGE},
	ir.FloatOLT: {"lt", ir.IntSLT}, ir.FloatOLE: {"le", ir.IntSLE}, ir.FloatORD: {"unord", ir.IntEQ},
}

func (l *Legalizer) floatCompare(p ir.Predicate, a, b value) value {
	switch {
	case l.selects(ir.OpFCmp, a.part):
		return l.wrap(l.e.Compare(p, a.parts[0], b.parts[0]))
	case a.bits == 16:
		return l.floatCompare(p, l.toFloat(a), l.toFloat(b))
	case p >= ir.FloatUNO:
		return l.not(l.floatCompare(p.Inverse(), a, b))
	case p == ir.FloatONE:
		return l.or(l.floatCompare(ir.FloatOLT, a, b), l.floatCompare(ir.FloatOGT, a, b))
	}
	order := l.runtimeCall("__"+softCompares[p].name+a.format().mode+"2", l.intForm(32), a, b)
	return l.compare(softCompares[p].result, order, l.i32(0))
}

func (l *Legalizer) signBit(f form) value { return l.ones(l.intsLike(f, f.bits), f.bits-1, f.bits) }

func (l *Legalizer) magnitudeBits(v value) value {
	bits := l.encoding(v)
	return l.and(bits, l.ones(bits.form, 0, v.bits-1))
}

func (l *Legalizer) negateFloat(v value) value {
	if l.selects(ir.OpFNeg, v.part) {
		return l.partwise(v.form, func(i int) ir.Value { return l.e.Add(ir.OpFNeg, v.part, 0, 0, v.parts[i]) })
	}
	return l.bitcast(l.xor(l.encoding(v), l.signBit(v.form)), v.form)
}

func (l *Legalizer) copySign(magnitude, sign value) value {
	return l.bitcast(l.or(l.magnitudeBits(magnitude), l.and(l.encoding(sign), l.signBit(sign.form))), sign.form)
}

// floatExtreme expands the three kinds of minimum and maximum.
func (l *Legalizer) floatExtreme(id ir.Intrinsic, a, b value) value {
	isMin := (id-ir.IntrinsicMinNum)%2 == 0
	result := l.choose(l.compare(either(isMin, ir.FloatOLT, ir.FloatOGT), b, a), b, a)
	if id >= ir.IntrinsicMinimum && l.fastMath&ir.FlagNoSignedZeros == 0 {
		// Equal numbers differ at most in the sign of a zero.
		merged := l.binary(either(isMin, ir.OpOr, ir.OpAnd), l.encoding(a), l.encoding(b))
		result = l.choose(l.compare(ir.FloatOEQ, a, b), l.bitcast(merged, a.form), result)
	}
	// So far a NaN on either side has given a.
	switch {
	case l.fastMath&ir.FlagNoNaNs != 0:
		return result
	case id == ir.IntrinsicMinimum || id == ir.IntrinsicMaximum:
		return l.choose(l.isNaN(b), b, result)
	}
	return l.choose(l.isNaN(a), b, result)
}

// isInClass expands is.fpclass. In order of magnitude the classes are zero,
// subnormal, normal, infinite, signalling NaN and quiet NaN.
func (l *Legalizer) isInClass(v, classArg value) value {
	classes, _ := l.smallConstant(classArg, 1<<10-1)
	bits := l.encoding(v)
	magnitude := l.and(bits, l.ones(bits.form, 0, v.bits-1))
	fraction, exponentAt := v.format().fractionBits, v.exponentAt()
	infinity := l.ones(bits.form, fraction, v.bits-1)
	bounds := [...]value{l.zero(bits.form), l.integer(bits.form, 1), l.ones(bits.form, exponentAt, exponentAt+1),
		infinity, l.or(infinity, l.integer(bits.form, 1)), l.ones(bits.form, fraction-1, v.bits-1), l.signBit(v.form)}
	// inRuns tests for the classes whose flags are at these positions.
	inRuns := func(positions [6]int) value {
		result := l.truth(v.form, false)
		for first := 0; first < len(positions); first++ {
			end := first
			for end < len(positions) && classes>>positions[end]&1 != 0 {
				end++
			}
			if end > first {
				inside := l.compare(ir.IntULT, l.sub(magnitude, bounds[first]), l.sub(bounds[end], bounds[first]))
				result, first = l.or(result, inside), end
			}
		}
		return result
	}
	positive, negative := [6]int{6, 7, 8, 9, 0, 1}, [6]int{5, 4, 3, 2, 0, 1}
	for i := range positive {
		if classes>>positive[i]&1 != classes>>negative[i]&1 {
			return l.choose(l.isNegative(bits), inRuns(negative), inRuns(positive))
		}
	}
	return inRuns(positive)
}
