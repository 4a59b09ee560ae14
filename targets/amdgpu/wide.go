package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// signs returns a word of copies of the sign of a value of one or two.
func (s *selector) signs(v value) value {
	if v.kind() == inList {
		v = s.item(v, 1)
	}
	return s.shiftBy(columnar.OpAShr, v, 31)
}

// widen extends a word to two.
func (s *selector) widen(v value, isSigned bool) value {
	if isSigned {
		return s.pair(v, s.signs(v))
	}
	return s.pair(v, zero)
}

// isWidened reports whether two words are the sign extension of the first.
func (s *selector) isWidened(v value) bool {
	low, high := s.halves(v)
	switch m := s.makingOf(high); {
	case m.op == isa.VAshrrevI32:
		return m.a.is(constant(31)) && m.b.is(low)
	case m.op == isa.SAshrI32:
		return m.b.is(constant(31)) && m.a.is(low)
	case low.isConstant():
		return high.is(signedConstant(int32(low.bits()) >> 31))
	}
	return high.is(zero) && low.width() < 32
}

func (s *selector) addWide(a, b value) value {
	aLow, aHigh := s.halves(a)
	bLow, bHigh := s.halves(b)
	switch {
	case aLow.is(zero) || bLow.is(zero) || max(aLow.width(), bLow.width()) < 32:
		return s.pair(s.add(aLow, bLow), s.add(aHigh, bHigh))
	case aLow.isConstant() && bLow.isConstant():
		low, carry := bits.Add32(aLow.bits(), bLow.bits(), 0)
		return s.pair(constant(low), s.add(s.add(aHigh, constant(carry)), bHigh))
	}
	sum := s.withCarry([...]isa.Op{isa.SAddU32, isa.SAddcU32, isa.VAddCoU32, isa.VAddCoCiU32}, a, b)
	low, high := s.halves(sum)
	return s.pair(low, high.within(max(aHigh.width(), bHigh.width())+1))
}

func (s *selector) subWide(a, b value) value {
	if n, isKnown := s.known(b); isKnown {
		return s.addWide(a, s.wideConstant(-n))
	}
	return s.withCarry([...]isa.Op{isa.SSubU32, isa.SSubbU32, isa.VSubCoU32, isa.VSubCoCiU32}, a, b)
}

// withCarry takes the scalar instructions for the low and the high word, and then the vector ones.
func (s *selector) withCarry(ops [4]isa.Op, a, b value) value {
	aLow, aHigh := s.halves(a)
	bLow, bHigh := s.halves(b)
	if !s.isPerLane(a) && !s.isPerLane(b) {
		return s.pair(s.compute(ops[0], aLow, bLow), s.compute(ops[1], aHigh, bHigh))
	}
	low := s.compute(ops[2], aLow, bLow)
	return s.pair(low, s.compute(ops[3], aHigh, bHigh, s.carry))
}

// product multiplies two words to two.
func (s *selector) product(a, b value, isSigned bool) value {
	if !a.isVector() && !b.isVector() || !isSigned && a.width()+b.width() <= 32 {
		return s.pair(s.mul(a, b), s.mulHigh(a, b, isSigned))
	}
	if isSigned {
		return s.compute(isa.VMadI64I32, a, b, s.wideConstant(0))
	}
	low, high := s.halves(s.compute(isa.VMadU64U32, a, b, s.wideConstant(0)))
	return s.pair(low, high.within(a.width()+b.width()-32))
}

func (s *selector) mulWide(a, b value) value {
	m, aIsKnown := s.known(a)
	n, bIsKnown := s.known(b)
	aLow, aHigh := s.halves(a)
	bLow, bHigh := s.halves(b)
	switch {
	case aIsKnown && bIsKnown:
		return s.wideConstant(m * n)
	case aIsKnown:
		return s.mulWide(b, a)
	case bIsKnown && bits.OnesCount64(n) == 1:
		return s.shiftBy(columnar.OpShl, a, bits.TrailingZeros64(n))
	case (!aHigh.is(zero) || !bHigh.is(zero)) && s.isWidened(a) && s.isWidened(b):
		return s.product(aLow, bLow, true)
	}
	low, high := s.halves(s.product(aLow, bLow, false))
	return s.pair(low, s.add(s.add(s.mul(aLow, bHigh), s.mul(aHigh, bLow)), high))
}

func (s *selector) mulHighWide(a, b value) value {
	aLow, aHigh := s.halves(a)
	bLow, bHigh := s.halves(b)
	plus := func(product, word value) value { return s.addWide(product, s.widen(word, false)) }
	middleLow, middleHigh := s.halves(plus(s.product(aHigh, bLow, false), s.mulHigh(aLow, bLow, false)))
	other := plus(s.product(aLow, bHigh, false), middleLow)
	return plus(plus(s.product(aHigh, bHigh, false), middleHigh), s.item(other, 1))
}

func (s *selector) shiftWide(op columnar.Opcode, v, amount value) value {
	low, high := s.halves(v)
	n := int(amount.bits() % 64)
	_, isKnown := s.known(v)
	switch {
	case !amount.isConstant():
	case n == 0:
		return v
	case op == columnar.OpShl && n >= 32:
		return s.pair(zero, s.shiftBy(op, low, n-32))
	case op == columnar.OpLShr && n >= 32:
		return s.pair(s.shiftBy(op, high, n-32), zero)
	case n >= 32:
		return s.pair(s.shiftBy(op, high, n-32), s.signs(high))
	case !s.isPerLane(v) && !isKnown && !high.is(zero):
	case op == columnar.OpShl:
		return s.pair(s.shiftBy(op, low, n), s.funnel(high, low, constant(uint32(32-n))))
	default:
		return s.pair(s.funnel(high, low, amount), s.shiftBy(op, high, n))
	}
	return s.shiftWith(shifts[1][op-columnar.OpShl], v, amount)
}

// funnelShift computes fshl or fshr on values of one or two words.
func (s *selector) funnelShift(isLeft bool, high, low, amount value) value {
	if isLeft && amount.isConstant() {
		if amount.bits()%uint32(32*wordsIn(high)) == 0 {
			return high
		}
		amount = constant(-amount.bits())
	} else if isLeft {
		one := constant(1)
		high, low, amount = s.shift(columnar.OpLShr, high, one), s.funnelShift(false, high, low, one), s.xor(amount, allOnes)
	}
	if high.kind() != inList {
		return s.funnel(high, low, amount)
	}
	words := [...]value{s.item(low, 0), s.item(low, 1), s.item(high, 0), s.item(high, 1)}
	isFar := s.compare(columnar.IntNE, s.and(amount, constant(32)), zero)
	for i := range 3 {
		words[i] = s.choose(isFar, words[i+1], words[i]) | isShared
	}
	return s.pair(s.funnel(words[1], words[0], amount), s.funnel(words[2], words[1], amount))
}

// negateWhere negates a value of one or two words if a word is all ones.
func (s *selector) negateWhere(v, signs value) value {
	if v.kind() == inList {
		signs = s.pair(signs, signs)
	}
	return s.sub(s.wordwise(v, signs, (*selector).xor), signs|isShared)
}
