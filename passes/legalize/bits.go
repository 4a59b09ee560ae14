package legalize

import ir "github.com/batchc/batchc/columnar"

// roundWidth returns the width at which a bit intrinsic is done for integers
// that fit one part: one that the target selects, or else a whole power of two.
func (l *Legalizer) roundWidth(id ir.Intrinsic, f form) int {
	if width, selected := l.widthIn(l.rules.Intrinsics[id], f.bits); selected && f.lanes == 0 {
		return width
	}
	return max(int(ceilPow2(uint64(f.bits))), 8)
}

// alternating returns the constant whose runs of so many bits are ones and zeros in turn.
func (l *Legalizer) alternating(f form, run int) value {
	return l.fromWords(f, func(int) uint64 { return ^uint64(0) / (1<<run + 1) })
}

func (l *Legalizer) isWide(v value) bool { return v.bits > l.partBits() }

// reverse expands bswap and bitreverse.
func (l *Legalizer) reverse(id ir.Intrinsic, v value) value {
	width := l.roundWidth(id, v.form)
	var reversed value
	switch {
	case l.isWide(v):
		reversed = l.wordwise(l.intForm(l.heldBits(v.form)), func(i int) value {
			return l.unary(id, l.word(v, v.count-1-i))
		})
	case width != v.bits:
		reversed = l.unary(id, l.widen(v, width))
	default:
		least, run := 8, v.bits/2
		if id == ir.IntrinsicBitReverse {
			if least, run = 1, 4; v.bits > 8 {
				v = l.unary(ir.IntrinsicBSwap, v)
			}
		}
		for ; run >= least; run /= 2 {
			mask := l.alternating(v.form, run)
			v = l.or(l.shl(l.and(v, mask), run), l.and(l.lshr(v, run), mask))
		}
		return v
	}
	return l.resize(l.lshr(reversed, reversed.bits-v.bits), v.bits, false)
}

func (l *Legalizer) countOnes(v value) value {
	if l.isWide(v) {
		filled, total := l.fill(v, false), l.zero(l.word(v, 0).form)
		for i := range v.count {
			total = l.add(total, l.unary(ir.IntrinsicCtPop, l.word(filled, i)))
		}
		return l.resize(total, v.bits, false)
	}
	if width := l.roundWidth(ir.IntrinsicCtPop, v.form); width != v.bits {
		return l.resize(l.unary(ir.IntrinsicCtPop, l.resize(v, width, false)), v.bits, false)
	}
	pairs := l.alternating(v.form, 2)
	v = l.sub(v, l.and(l.lshr(v, 1), l.alternating(v.form, 1)))
	v = l.add(l.and(v, pairs), l.and(l.lshr(v, 2), pairs))
	v = l.and(l.add(v, l.lshr(v, 4)), l.alternating(v.form, 4))
	// Gather the counts of the bytes in the highest.
	if v.lanes == 0 {
		v = l.mul(v, l.integer(v.form, 0x0101010101010101))
	}
	for run := 8; run < v.bits && v.lanes > 0; run *= 2 {
		v = l.add(v, l.shl(v, run))
	}
	return l.lshr(v, v.bits-8)
}

// countZeros returns the leading or trailing zeros of v, which are its width if it is zero.
func (l *Legalizer) countZeros(id ir.Intrinsic, v value) value {
	return l.intrinsic(id, v.form, v, l.wrap(l.e.Bool(false)))
}

// expandCountZeros expands ctlz and cttz.
func (l *Legalizer) expandCountZeros(id ir.Intrinsic, v value) value {
	leading, width := id == ir.IntrinsicCtlz, l.roundWidth(id, v.form)
	if l.isWide(v) {
		width = l.heldBits(v.form)
	}
	switch {
	case width != v.bits && leading:
		wider := l.resize(v, width, false)
		return l.resize(l.sub(l.countZeros(id, wider), l.integer(wider.form, int64(width-v.bits))), v.bits, false)
	case width != v.bits:
		wider := l.widen(v, width)
		return l.resize(l.countZeros(id, l.or(wider, l.ones(wider.form, v.bits, v.bits+1))), v.bits, false)
	case l.isWide(v):
		count := l.integer(l.word(v, 0).form, int64(v.bits))
		for passed := v.count - 1; passed >= 0; passed-- {
			word := l.word(v, either(leading, v.count-1-passed, passed))
			here := l.intrinsic(id, word.form, word, l.wrap(l.e.Bool(true)))
			count = l.choose(l.isNonZero(word), l.add(here, l.integer(word.form, int64(passed*word.bits))), count)
		}
		return l.resize(count, v.bits, false)
	case leading:
		for run := 1; run < v.bits; run *= 2 {
			v = l.or(v, l.lshr(v, run))
		}
		return l.unary(ir.IntrinsicCtPop, l.not(v))
	}
	return l.unary(ir.IntrinsicCtPop, l.and(l.not(v), l.add(v, l.integer(v.form, -1))))
}

// funnelShift expands fshl and fshr.
func (l *Legalizer) funnelShift(left bool, high, low, amount value) value {
	if scalar, uniform := l.uniform(amount); uniform {
		amount = scalar
	}
	width := high.bits
	switch {
	case width == 1:
		return either(left, high, low)
	case width&(width-1) == 0:
		amount = l.and(amount, l.integer(amount.form, int64(width-1)))
	default:
		if n, constant := l.smallConstant(amount, 1<<31-1); constant && n < 1<<31-1 {
			amount = l.integer(amount.form, int64(n%width))
		} else {
			amount = l.binary(ir.OpURem, amount, l.integer(amount.form, int64(width)))
		}
	}
	if n, constant := l.smallConstant(amount, width); constant && amount.lanes == 0 {
		if n == 0 {
			return either(left, high, low)
		}
		n = either(left, n, width-n)
		return l.or(l.shl(high, n), l.lshr(low, width-n))
	}
	// The opposite shift takes two steps, as it may be by the whole width.
	rest := l.sub(l.integer(amount.form, int64(width-1)), amount)
	if left {
		return l.or(l.shift(ir.OpShl, high, amount), l.shift(ir.OpLShr, l.lshr(low, 1), rest))
	}
	return l.or(l.shift(ir.OpShl, l.shl(high, 1), rest), l.shift(ir.OpLShr, low, amount))
}

// carrylessMultiply expands clmul on scalars.
func (l *Legalizer) carrylessMultiply(a, b value) value {
	if a.bits == 1 {
		return l.and(a, b)
	}
	product := l.zero(a.form)
	l.loopTimes(l.i32(a.bits), func() {
		product = l.choose(l.resize(b, 1, false), l.xor(product, a), product)
		a, b = l.shl(a, 1), l.lshr(b, 1)
	}, &product, &a, &b)
	return product
}
