package legalize

import ir "github.com/batchc/batchc/columnar"

// maxInlineProduct is the most parts that are multiplied without a loop, in
// code that grows with their square.
const maxInlineProduct = 8

// words returns some parts of a scalar integer as an integer of their full width.
func (l *Legalizer) words(v value, first, end int) value {
	return value{l.intForm((end - first) * int(l.types.Len[v.part])), v.parts[first:end:end]}
}

func (l *Legalizer) word(v value, i int) value { return l.words(v, i, i+1) }

// wordwise makes a scalar integer from each of its parts.
func (l *Legalizer) wordwise(f form, word func(i int) value) value {
	return l.partwise(f, func(i int) ir.Value { return word(i).parts[0] })
}

func (l *Legalizer) wideBinary(op ir.Opcode, a, b value) value {
	switch op {
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return l.wordwise(a.form, func(i int) value { return l.binary(op, l.word(a, i), l.word(b, i)) })
	case ir.OpAdd, ir.OpSub:
		return l.addWithCarries(op, a, b)
	case ir.OpMul:
		return l.wideMultiply(a, b)
	case ir.OpShl, ir.OpLShr, ir.OpAShr:
		return l.wideShift(op, a, l.word(b, 0))
	}
	return l.divide(op, a, b)
}

// addWithCarries adds or subtracts wide integers.
func (l *Legalizer) addWithCarries(op ir.Opcode, a, b value) value {
	carry := l.zero(l.intForm(l.partBits()))
	return l.wordwise(a.form, func(i int) value {
		x, y := l.word(a, i), l.word(b, i)
		partial := l.binary(op, x, y)
		sum := l.binary(op, partial, carry)
		switch {
		case i == a.count-1:
		case op == ir.OpAdd:
			carry = l.or(l.compare(ir.IntULT, partial, y), l.compare(ir.IntULT, sum, carry))
		default:
			carry = l.or(l.compare(ir.IntULT, x, y), l.compare(ir.IntULT, partial, carry))
		}
		carry = l.resize(carry, x.bits, false)
		return sum
	})
}

func (l *Legalizer) wideMultiply(a, b value) value {
	if a.count <= maxInlineProduct {
		product := l.zero(a.form)
		for i := range b.count {
			upper := l.words(product, i, a.count)
			copy(upper.parts, l.addProduct(upper, l.words(a, 0, a.count-i), l.word(b, i)).parts)
		}
		return product
	}
	product := l.zero(a.form)
	l.loopTimes(l.i32(a.count), func() {
		product = l.addProduct(product, a, l.word(b, 0))
		a, b = l.shl(a, l.partBits()), l.lshr(b, l.partBits())
	}, &product, &a, &b)
	return product
}

// addProduct returns sum + a*word.
func (l *Legalizer) addProduct(sum, a, word value) value {
	low := l.wordwise(sum.form, func(i int) value { return l.mul(l.word(a, i), word) })
	high := l.wordwise(sum.form, func(i int) value {
		if i == 0 {
			return l.zero(word.form)
		}
		return l.binary(ir.OpMulHighU, l.word(a, i-1), word)
	})
	return l.add(l.add(sum, low), high)
}

// multiplyHigh returns the upper half of an unsigned product, from products of halves.
func (l *Legalizer) multiplyHigh(a, b value) value {
	half := a.bits / 2
	mask := l.ones(a.form, 0, half)
	aLow, aHigh, bLow, bHigh := l.and(a, mask), l.lshr(a, half), l.and(b, mask), l.lshr(b, half)
	middle := l.add(l.mul(aHigh, bLow), l.lshr(l.mul(aLow, bLow), half))
	other := l.add(l.mul(aLow, bHigh), l.and(middle, mask))
	return l.add(l.add(l.mul(aHigh, bHigh), l.lshr(middle, half)), l.lshr(other, half))
}

// wideShift shifts within parts, and then moves whole parts by each bit of the amount in turn.
func (l *Legalizer) wideShift(op ir.Opcode, v, amount value) value {
	f, width := v.form, l.partBits()
	outside := l.zero(amount.form)
	if op != ir.OpShl {
		v = l.fill(v, op == ir.OpAShr)
	}
	if op == ir.OpAShr {
		outside = l.signs(l.word(v, v.count-1))
	}
	// from returns the word that a move by so many parts brings to position i.
	from := func(i, parts int) value {
		if i += either(op == ir.OpShl, -parts, parts); i < 0 || i >= v.count {
			return outside
		}
		return l.word(v, i)
	}
	within := l.and(amount, l.integer(amount.form, int64(width-1)))
	shifted := func(i, parts int) value {
		switch word, source := from(i, parts), i+either(op == ir.OpShl, -parts, parts); {
		case source < 0 || source >= v.count:
			return outside
		case source == either(op == ir.OpShl, 0, v.count-1):
			return l.binary(op, word, within)
		case op == ir.OpShl:
			return l.intrinsic(ir.IntrinsicFShl, word.form, word, from(i, parts+1), amount)
		default:
			return l.intrinsic(ir.IntrinsicFShr, word.form, from(i, parts+1), word, amount)
		}
	}
	if n, constant := l.smallConstant(amount, f.count*width); constant {
		return l.wordwise(f, func(i int) value { return shifted(i, n/width) })
	}
	v = l.wordwise(f, func(i int) value { return shifted(i, 0) })
	for parts := 1; parts < v.count; parts *= 2 {
		moves := l.isNonZero(l.and(amount, l.integer(amount.form, int64(parts*width))))
		v = l.wordwise(f, func(i int) value { return l.choose(moves, from(i, parts), from(i, 0)) })
	}
	return v
}

// wideCompare compares wide integers that fill their parts.
func (l *Legalizer) wideCompare(p ir.Predicate, a, b value) value {
	top := a.count - 1
	if p == ir.IntEQ || p == ir.IntNE {
		differences := l.zero(l.word(a, 0).form)
		for i := range a.count {
			differences = l.or(differences, l.xor(l.word(a, i), l.word(b, i)))
		}
		return l.compare(p, differences, l.zero(differences.form))
	}
	// Lower words cannot change the order where those of b are the least or the greatest.
	first, extreme := 0, either[int64](p == ir.IntULT || p == ir.IntSLT || p == ir.IntUGE || p == ir.IntSGE, 0, -1)
	for n, constant := l.known(b.parts[0]); first < top && constant && n == extreme; n, constant = l.known(b.parts[first]) {
		first++
	}
	var result value
	for i := first; i <= top; i++ {
		x, y, order := l.word(a, i), l.word(b, i), p
		if i < top && p.IsSigned() {
			order -= ir.IntSGT - ir.IntUGT
		}
		if here := l.compare(order, x, y); i == first {
			result = here
		} else {
			result = l.choose(l.compare(ir.IntEQ, x, y), result, here)
		}
	}
	return result
}

// divide computes a quotient or a remainder that the target does not select.
func (l *Legalizer) divide(op ir.Opcode, a, b value) value {
	if !op.Is(ir.MayTrap) {
		l.refuse("%s of i%d", op, a.bits)
	}
	bits, signed, wantsQuotient := a.bits, op == ir.OpSDiv || op == ir.OpSRem, op == ir.OpUDiv || op == ir.OpSDiv
	a, b = l.fill(a, signed), l.fill(b, signed)
	if a.bits == 128 && l.rules.hasRuntime() {
		name := either(signed, "__", "__u") + either(wantsQuotient, "div", "mod") + "ti3"
		return l.resize(l.runtimeCall(name, a.form, a, b), bits, false)
	}
	signs := l.zero(a.form)
	if signed {
		aSigns, bSigns := l.signs(a), l.signs(b)
		a, b, signs = l.negateWhere(a, aSigns), l.negateWhere(b, bSigns), aSigns
		if wantsQuotient {
			signs = l.xor(aSigns, bSigns)
		}
	}
	remainder := l.zero(a.form)
	l.loopTimes(l.i32(a.bits), func() { a, remainder = l.divisionStep(a, remainder, b, wantsQuotient) }, &a, &remainder)
	return l.resize(l.negateWhere(either(wantsQuotient, a, remainder), signs), bits, false)
}

// divisionStep moves the top bit of the dividend into the remainder. The next
// bit of the quotient, or else a zero, comes in at the bottom.
func (l *Legalizer) divisionStep(dividend, remainder, divisor value, keepsQuotient bool) (nextDividend, nextRemainder value) {
	remainder = l.or(l.shl(remainder, 1), l.lshr(dividend, dividend.bits-1))
	fits := l.compare(ir.IntUGE, remainder, divisor)
	if dividend = l.shl(dividend, 1); keepsQuotient {
		dividend = l.or(dividend, l.resize(fits, dividend.bits, false))
	}
	return dividend, l.choose(fits, l.sub(remainder, divisor), remainder)
}
