package targets

import "math/bits"

// Reciprocal turns division by a constant into multiplication, after Granlund
// and Montgomery: the quotient is the upper half of dividend*Multiplier,
// shifted right by Shift.
type Reciprocal struct {
	Multiplier uint64
	Shift      uint8
	// AddsDividend says that the dividend must be added to the upper half first,
	// because the true multiplier does not fit the width. Unsigned, that sum has
	// one bit more than the width.
	AddsDividend bool
}

// divideWide returns 2^power/divisor, which must fit 64 bits, and its remainder.
func divideWide(power uint, divisor uint64) (quotient, remainder uint64) {
	if power < 64 {
		return bits.Div64(0, 1<<power, divisor)
	}
	return bits.Div64(1<<(power-64), 0, divisor)
}

// UnsignedReciprocal serves dividends of 16, 32 or 64 bits and a divisor that is not a power of two.
func UnsignedReciprocal(divisor uint64, width uint) Reciprocal {
	shift := uint(bits.Len64(divisor) - 1)
	multiplier, remainder := divideWide(width+shift, divisor)
	if divisor-remainder < 1<<shift {
		return Reciprocal{multiplier + 1, uint8(shift), false}
	}
	if multiplier *= 2; remainder >= divisor-remainder {
		multiplier++
	}
	return Reciprocal{(multiplier + 1) << (64 - width) >> (64 - width), uint8(shift + 1), true}
}

// SignedReciprocal serves dividends of 16, 32 or 64 bits and a positive divisor that
// is not a power of two. The product is signed, and the result is one too low
// for a negative dividend. Multiplier is not sign-extended.
func SignedReciprocal(divisor uint64, width uint) Reciprocal {
	shift := uint(bits.Len64(divisor) - 1)
	if multiplier, remainder := divideWide(width+shift-1, divisor); divisor-remainder < 1<<shift {
		return Reciprocal{multiplier + 1, uint8(shift - 1), false}
	}
	multiplier, _ := divideWide(width+shift, divisor)
	return Reciprocal{multiplier + 1, uint8(shift), true}
}
