package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// divide divides values of one or two words. What the caller does not use is swept away.
func (s *selector) divide(a, b value, isSigned bool) (quotient, remainder value) {
	a, b = a|isShared, b|isShared
	if isSigned {
		aSigns, bSigns := s.signs(a)|isShared, s.signs(b)|isShared
		quotient, remainder = s.divide(s.negateWhere(a, aSigns), s.negateWhere(b, bSigns), false)
		return s.negateWhere(quotient, s.xor(aSigns, bSigns)|isShared), s.negateWhere(remainder, aSigns)
	}
	if a.kind() == inList && s.item(a, 1).is(zero) && s.item(b, 1).is(zero) {
		quotient, remainder = s.divide(s.low(a), s.low(b), false)
		return s.widen(quotient, false), s.widen(remainder, false)
	}
	switch n, isKnown := s.known(b); {
	case isKnown && bits.OnesCount64(n) <= 1:
		return s.shiftBy(columnar.OpLShr, a, bits.TrailingZeros64(n)), s.wordwise(a, s.like(a, n-1), (*selector).and)
	case isKnown:
		quotient = s.divideByConstant(a, n) | isShared
		return quotient, s.sub(a, s.mul(quotient, b))
	}
	// The reciprocal is never too great, and leaves the quotient short by at most two.
	quotient = s.mulHigh(a, s.reciprocal(b), false) | isShared
	remainder = s.sub(a, s.mul(quotient, b)) | isShared
	for range 2 {
		isShort := s.compare(columnar.IntUGE, remainder, b)
		quotient = s.choose(isShort, s.add(quotient, s.like(a, 1)), quotient)
		remainder = s.choose(isShort, s.sub(remainder, b), remainder)
	}
	return quotient, remainder
}

func (s *selector) divideByConstant(a value, divisor uint64) value {
	r := targets.UnsignedReciprocal(divisor, uint(32*wordsIn(a)))
	high, shift := s.mulHigh(a, s.like(a, r.Multiplier), false)|isShared, int(r.Shift)
	if r.AddsDividend {
		high, shift = s.add(s.shiftBy(columnar.OpLShr, s.sub(a, high), 1), high), shift-1
	}
	return s.shiftBy(columnar.OpLShr, high, shift)
}

// reciprocal returns a little less than 2^32/b, or 2^64/b for two words. It scales
// the hardware's estimate down by several times its error, and each of Newton's steps
// then doubles the bits that are right.
func (s *selector) reciprocal(b value) value {
	toFloat := func(word value) value { return s.compute(isa.VCvtF32U32, word) }
	toWord := func(float value) value {
		word := s.compute(isa.VCvtU32F32, float)
		if s.isPerLane(b) {
			return word
		}
		return s.toScalar(word)
	}
	var estimate value
	if b.kind() == inList {
		low, high := s.halves(b)
		divisor := s.compute(isa.VFmaF32, toFloat(high), single(0x1p32), toFloat(low))
		scaled := s.compute(isa.VMulF32, s.compute(isa.VRcpF32, divisor), single(0x1p64-0x1p44))
		upper := s.compute(isa.VTruncF32, s.compute(isa.VMulF32, scaled, single(0x1p-32)))
		estimate = s.pair(toWord(s.compute(isa.VFmaF32, upper, single(-0x1p32), scaled)), toWord(upper))
	} else {
		estimate = toWord(s.compute(isa.VMulF32, s.compute(isa.VRcpIflagF32, toFloat(b)), single(0x1p32-0x1p11)))
	}
	negative := s.sub(s.like(b, 0), b) | isShared
	for range wordsIn(b) {
		estimate = s.add(estimate, s.mulHigh(estimate, s.mul(negative, estimate)|isShared, false)) | isShared
	}
	return estimate
}
