package emulator

import (
	"math"
	"math/big"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// A correctly rounded division is a sequence. v_div_scale moves the operands away from the ends of
// the range, fused multiply-adds refine a reciprocal, v_div_fmas takes the last step and undoes the
// scaling, and v_div_fixup supplies the special cases.

// A divisionFormat holds the thresholds of that sequence for one type, as powers of two.
type divisionFormat struct {
	scale         int // by which an operand is moved
	hugeQuotient  int
	tinyNumerator int
}

func divisionFormatOf(t isa.Type) divisionFormat {
	if t == isa.F64 {
		return divisionFormat{scale: 128, hugeQuotient: 768, tinyNumerator: 53 - 1023}
	}
	return divisionFormat{scale: 64, hugeQuotient: 96, tinyNumerator: 23 - 127}
}

func divisionOperation(stem string, in *instruction) operation {
	t := in.resultType
	switch stem {
	case "div_scale":
		return func(v *operands) {
			v.eachFloat(func(chosen, denominator, numerator float64) float64 {
				if denominator == 0 || numerator == 0 {
					return quietNaN()
				}
				forDenominator, forNumerator, _ := divisionScales(denominator, numerator, t)
				if chosen == denominator {
					return math.Ldexp(chosen, forDenominator)
				}
				return math.Ldexp(chosen, forNumerator)
			})
		}
	case "div_fmas":
		return func(v *operands) {
			for lane := range v.count {
				a, b, c := asFloat(v.sources[0][lane]), asFloat(v.sources[1][lane]), asFloat(v.sources[2][lane])
				scale := divisionFormatOf(t).scale * int(toInt(v.flags.has(lane)))
				if math.Abs(c) < 1 { // the estimate so far tells which way the quotient was moved
					scale = -scale
				}
				v.result[lane] = asBits(scaledFMA(a, b, c, scale, t))
			}
		}
	case "div_fixup":
		return func(v *operands) {
			v.eachFloat(func(quotient, denominator, numerator float64) float64 {
				return fixQuotient(quotient, denominator, numerator, t)
			})
		}
	case "trig_preop":
		return func(v *operands) { v.eachFloat(twoOverPiSegment) }
	}
	return nil
}

// divisionScales returns the powers of two by which v_div_scale multiplies each operand, and whether
// that changes the quotient.
func divisionScales(denominator, numerator float64, t isa.Type) (forDenominator, forNumerator int, isRescaled bool) {
	f, normal := divisionFormatOf(t), smallestNormal(t)
	hasTinyReciprocal, hasTinyQuotient := math.Abs(1/denominator) < normal, math.Abs(numerator/denominator) < normal
	switch {
	case denominator == 0 || numerator == 0:
	case exponent(numerator, t)-exponent(denominator, t) >= f.hugeQuotient:
		return f.scale, 0, true
	case math.Abs(denominator) < normal:
		return f.scale, f.scale, false
	case hasTinyReciprocal && hasTinyQuotient:
		return -f.scale, 0, true
	case hasTinyReciprocal:
		return -f.scale, -f.scale, false
	case hasTinyQuotient:
		return 0, f.scale, true
	case exponent(numerator, t) <= f.tinyNumerator:
		return f.scale, f.scale, false
	}
	return 0, 0, false
}

// exponent returns what the exponent field of x would say in type t, less its bias.
func exponent(x float64, t isa.Type) int {
	return math.Ilogb(min(max(math.Abs(x), smallestNormal(t)/2), math.MaxFloat64))
}

// scaledFMA returns (a×b+c)×2^scale, which is rounded only once on its way to type t.
func scaledFMA(a, b, c float64, scale int, t isa.Type) float64 {
	if t != isa.F64 {
		return math.Ldexp(narrowFMA(a, b, c), scale)
	}
	sum := math.FMA(a, b, c)
	if result := math.Ldexp(sum, scale); scale >= 0 || sum == 0 || math.IsNaN(sum) || math.Abs(result) > smallestNormal(t) {
		return result
	}
	const exactBits = 4400 // spans any product and any addend
	exact := new(big.Float).SetPrec(exactBits).SetFloat64(a)
	exact.Mul(exact, big.NewFloat(b)).Add(exact, big.NewFloat(c))
	result, _ := exact.SetMantExp(exact, scale).Float64()
	return result
}

func fixQuotient(quotient, denominator, numerator float64, t isa.Type) float64 {
	exact := numerator / denominator
	switch {
	case math.IsNaN(numerator):
		return numerator
	case exact == 0 || math.IsNaN(exact) || math.IsInf(exact, 0) || narrowFloat(math.Abs(exact), t) == 0:
		return exact // a special operand, or a quotient far outside the range
	case math.IsNaN(quotient): // the refinement overflowed
		quotient = math.Inf(1)
	}
	return math.Copysign(quotient, exact)
}

// twoOverPi is the first 1201 bits after the point of 2/π, padded to a whole number of words.
const twoOverPi = "" +
	"a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424d" +
	"d2e006492eea09d1921cfe1deb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639" +
	"835339f49c845f8bbdf9283b1ff897ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f46" +
	"3f669e5fea2d7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b0000"

// twoOverPiSegment is v_trig_preop_f64: one run of 53 bits of 2/π, of those that matter for reducing x.
func twoOverPiSegment(x, segment, _ float64) float64 {
	const width = 53
	field := int(asBits(x) >> 52 & 0x7ff)
	skipped := int(uint32(int64(segment))&31)*width + max(field-1077, 0)
	scale := -width - skipped
	if field >= 1968 {
		scale += 128
	}
	digits, _ := new(big.Int).SetString(twoOverPi, 16)
	digits.Lsh(digits, uint(skipped+width)).Rsh(digits, uint(4*len(twoOverPi)))
	return math.Ldexp(float64(digits.And(digits, big.NewInt(1<<width-1)).Int64()), scale)
}
