package emulator

import (
	"math"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// Floating-point operations work on float64, which has enough bits that rounding a sum, product,
// quotient or root of two narrower numbers a second time still gives the correctly rounded result.

// eachFloat is each for a function of float64. With asFloat and asBits it would be too big to inline.
func (v *operands) eachFloat(f func(a, b, c float64) float64) {
	for i := range v.count {
		v.result[i] = int64(math.Float64bits(f(
			math.Float64frombits(uint64(v.sources[0][i])),
			math.Float64frombits(uint64(v.sources[1][i])),
			math.Float64frombits(uint64(v.sources[2][i])))))
	}
}

// floatOperation returns the operation with this stem, or nil. Integer sources arrive as float64
// too, and an integer result is truncated and saturated, so a conversion has nothing left to do.
func floatOperation(stem string, in *instruction) operation {
	for _, find := range [...]func(string, *instruction) operation{
		basicFloatOperation, floatOrderOperation, roundingOperation, transcendentalOperation, divisionOperation,
	} {
		if operation := find(stem, in); operation != nil {
			return operation
		}
	}
	return nil
}

func basicFloatOperation(stem string, in *instruction) operation {
	switch stem {
	case "cvt":
		return func(v *operands) { v.eachFloat(func(a, _, _ float64) float64 { return a }) }
	case "cvt_ubyte0", "cvt_ubyte1", "cvt_ubyte2", "cvt_ubyte3":
		shift := 8 * (stem[len(stem)-1] - '0')
		return func(v *operands) {
			v.eachFloat(func(a, _, _ float64) float64 { return float64(uint32(a) >> shift & 0xff) })
		}
	case "cvt_pk_rtz":
		return func(v *operands) {
			v.eachFloat(func(a, b, _ float64) float64 { return float64(halfTowardZero(a) | halfTowardZero(b)<<16) })
		}
	case "add":
		return func(v *operands) { v.eachFloat(func(a, b, _ float64) float64 { return a + b }) }
	case "sub":
		return func(v *operands) { v.eachFloat(func(a, b, _ float64) float64 { return a - b }) }
	case "subrev":
		return func(v *operands) { v.eachFloat(func(a, b, _ float64) float64 { return b - a }) }
	case "mul":
		return func(v *operands) { v.eachFloat(func(a, b, _ float64) float64 { return a * b }) }
	case "fma", "fmac", "fmaak", "fmamk", "fma_mix":
		if in.resultType == isa.F64 {
			return func(v *operands) { v.eachFloat(math.FMA) }
		}
		return func(v *operands) { v.eachFloat(narrowFMA) }
	case "fma_mixlo", "fma_mixhi":
		return func(v *operands) {
			v.eachFloat(func(a, b, c float64) float64 { return float64(float32(narrowFMA(a, b, c))) })
		}
	case "ldexp":
		return func(v *operands) { v.eachFloat(func(a, b, _ float64) float64 { return math.Ldexp(a, int(b)) }) }
	case "frexp_mant":
		return func(v *operands) {
			v.eachFloat(func(a, _, _ float64) float64 { mantissa, _ := math.Frexp(a); return mantissa })
		}
	case "frexp_exp":
		return func(v *operands) {
			v.eachFloat(func(a, _, _ float64) float64 { _, exponent := math.Frexp(a); return float64(exponent) })
		}
	}
	return nil
}

// narrowFMA returns a×b+c for numbers of up to 32 bits, rounded to odd so that it may be rounded again.
func narrowFMA(a, b, c float64) float64 {
	product := float64(a * b) // exact
	sum := product + c
	fromC := sum - product
	lost := (product - (sum - fromC)) + (c - fromC)
	switch {
	case asBits(sum)&1 != 0:
	case lost > 0:
		return math.Nextafter(sum, math.Inf(1))
	case lost < 0:
		return math.Nextafter(sum, math.Inf(-1))
	}
	return sum
}

func floatOrderOperation(stem string, in *instruction) operation {
	if r, ok := relationOf(stem); ok {
		return func(v *operands) {
			v.eachFloat(func(a, b, _ float64) float64 { return float64(r & compareFloats(a, b)) })
		}
	}
	switch stem {
	case "cmp_class", "cmpx_class":
		t := in.info.Src[0].Type
		return func(v *operands) {
			v.eachFloat(func(a, b, _ float64) float64 { return float64(uint32(b) >> classify(a, t) & 1) })
		}
	case "min":
		return func(v *operands) { v.eachFloat(func(a, b, _ float64) float64 { return minNumber(a, b) }) }
	case "max":
		return func(v *operands) { v.eachFloat(func(a, b, _ float64) float64 { return maxNumber(a, b) }) }
	case "min3":
		return func(v *operands) { v.eachFloat(func(a, b, c float64) float64 { return minNumber(minNumber(a, b), c) }) }
	case "max3":
		return func(v *operands) { v.eachFloat(func(a, b, c float64) float64 { return maxNumber(maxNumber(a, b), c) }) }
	case "maxmin":
		return func(v *operands) { v.eachFloat(func(a, b, c float64) float64 { return minNumber(maxNumber(a, b), c) }) }
	case "minmax":
		return func(v *operands) { v.eachFloat(func(a, b, c float64) float64 { return maxNumber(minNumber(a, b), c) }) }
	case "med3":
		return func(v *operands) {
			v.eachFloat(func(a, b, c float64) float64 {
				if math.IsNaN(a) || math.IsNaN(b) || math.IsNaN(c) {
					return minNumber(minNumber(a, b), c)
				}
				return max(min(a, b), min(max(a, b), c))
			})
		}
	}
	return nil
}

func compareFloats(a, b float64) relation {
	switch {
	case a < b:
		return less
	case a == b:
		return equal
	case a > b:
		return greater
	}
	return unordered
}

// minNumber passes over a quiet NaN, gives NaN for a signalling one, and puts -0 below +0.
func minNumber(a, b float64) float64 {
	switch {
	case isSignalling(a):
		return quieted(a)
	case isSignalling(b):
		return quieted(b)
	case math.IsNaN(a):
		return b
	case math.IsNaN(b):
		return a
	}
	return min(a, b)
}

func maxNumber(a, b float64) float64 { return -minNumber(-a, -b) }

// classify returns the bit that v_cmp_class tests: signalling NaN, quiet NaN, then from -∞ up to +∞.
func classify(x float64, t isa.Type) int {
	var rank int
	switch magnitude := math.Abs(x); {
	case isSignalling(x):
		return 0
	case math.IsNaN(x):
		return 1
	case math.IsInf(x, 0):
		rank = 3
	case magnitude >= smallestNormal(t):
		rank = 2
	case magnitude > 0:
		rank = 1
	}
	if math.Signbit(x) {
		return 5 - rank
	}
	return 6 + rank
}

func roundingOperation(stem string, in *instruction) operation {
	switch stem {
	case "trunc":
		return func(v *operands) { v.eachFloat(func(a, _, _ float64) float64 { return math.Trunc(a) }) }
	case "ceil":
		return func(v *operands) { v.eachFloat(func(a, _, _ float64) float64 { return math.Ceil(a) }) }
	case "floor", "cvt_floor":
		return func(v *operands) { v.eachFloat(func(a, _, _ float64) float64 { return math.Floor(a) }) }
	case "rndne":
		return func(v *operands) { v.eachFloat(func(a, _, _ float64) float64 { return math.RoundToEven(a) }) }
	case "cvt_nearest":
		return func(v *operands) { v.eachFloat(func(a, _, _ float64) float64 { return math.Floor(a + 0.5) }) }
	case "fract":
		belowOne := widenFloat(narrowFloat(1, in.resultType)-1, in.resultType)
		return func(v *operands) {
			v.eachFloat(func(a, _, _ float64) float64 { return min(a-math.Floor(a), belowOne) })
		}
	}
	return nil
}

// transcendentalOperation returns the approximations. The narrow ones are as good as can be, where
// the hardware may be off by one in the last place. The 64-bit ones are as rough as the hardware's,
// so that code which fails to refine them gives wrong values here too.
func transcendentalOperation(stem string, in *instruction) operation {
	var f func(float64) float64
	switch stem {
	case "rcp", "rcp_iflag":
		f = func(x float64) float64 { return 1 / x }
	case "sqrt":
		f = math.Sqrt
	case "rsq":
		f = func(x float64) float64 { return 1 / math.Sqrt(x) }
	case "exp":
		f = math.Exp2
	case "log": // math.Log2 loses its precision near 1
		f = func(x float64) float64 { return math.Log(x) / math.Ln2 }
	case "sin":
		f = sinTurns
	case "cos":
		f = func(x float64) float64 { return sinTurns(0.25 - math.Abs(math.Remainder(x, 1))) }
	default:
		return nil
	}
	if in.resultType == isa.F64 {
		const roughBits = 29
		return func(v *operands) {
			v.eachFloat(func(a, _, _ float64) float64 {
				result := f(a)
				// No refinement reaches the reciprocal of a significand that is all ones, so that is exact.
				if math.IsNaN(result) || ^asBits(a)<<12 == 0 {
					return result
				}
				return asFloat((asBits(result) + 1<<(roughBits-1)) >> roughBits << roughBits)
			})
		}
	}
	return func(v *operands) { v.eachFloat(func(a, _, _ float64) float64 { return f(a) }) }
}

// sinTurns returns the sine of an angle in whole turns, exactly 0 or ±1 at each quarter.
func sinTurns(x float64) float64 {
	x = math.Remainder(x, 1)
	if math.Abs(x) > 0.25 {
		x = math.Copysign(0.5, x) - x
	}
	return math.Sin(2 * math.Pi * x)
}
