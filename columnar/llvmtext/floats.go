package llvmtext

import (
	"math"
	"math/bits"

	"github.com/batchc/batchc/columnar"
)

// floatFormat describes a floating-point type and how text spells its encoding.
type floatFormat struct {
	letter                     byte // after "0x"; zero if the digits are those of a double
	exponentBits, fractionBits int  // zero above 64 bits
}

var floatFormats = [...]floatFormat{
	columnar.Half: {'H', 5, 10}, columnar.BFloat: {'R', 8, 7}, columnar.Float: {0, 8, 23}, columnar.Double: {0, 11, 52},
	columnar.X86FP80: {letter: 'K'}, columnar.FP128: {letter: 'L'}, columnar.PPCFP128: {letter: 'M'},
}

const (
	doubleFractionBits = 52
	doubleMaxExponent  = 0x7ff
	doubleBias         = 1023
)

// narrow returns a double in the format, and whether that loses nothing. Unlike
// a conversion by the processor, it keeps a signalling NaN as it is.
func (f floatFormat) narrow(double uint64) (encoding uint64, exact bool) {
	if f.fractionBits == doubleFractionBits {
		return double, true
	}
	maxExponent, shift := 1<<f.exponentBits-1, doubleFractionBits-f.fractionBits
	sign := double >> 63 << (f.exponentBits + f.fractionBits)
	exponent, fraction := int(double>>doubleFractionBits&doubleMaxExponent), columnar.ZeroExtend(double, doubleFractionBits)
	switch rebased := exponent - doubleBias + maxExponent/2; {
	case double<<1 == 0:
		return sign, true
	case exponent == doubleMaxExponent:
		exponent = maxExponent
	case rebased >= maxExponent:
		return 0, false
	case rebased <= 0:
		exponent, fraction, shift = 0, fraction|1<<doubleFractionBits, shift+1-rebased
	default:
		exponent = rebased
	}
	return sign | uint64(exponent)<<f.fractionBits | fraction>>shift, fraction == 0 || bits.TrailingZeros64(fraction) >= shift
}

// widenFloat returns the double that equals a float, with a NaN's payload unchanged.
func widenFloat(encoding uint32) uint64 {
	value := math.Float32frombits(encoding)
	if !math.IsNaN(float64(value)) {
		return math.Float64bits(float64(value))
	}
	const fractionBits = 23
	return uint64(encoding>>31)<<63 | doubleMaxExponent<<doubleFractionBits |
		columnar.ZeroExtend(uint64(encoding), fractionBits)<<(doubleFractionBits-fractionBits)
}

// wideFloatByte returns which byte of a wide number's little-endian encoding is
// the i-th that text spells. A 128-bit number has its low half first.
func wideFloatByte(t columnar.TypeID, i int) int {
	if t == columnar.X86FP80 {
		return 9 - i
	}
	return i ^ 7
}
