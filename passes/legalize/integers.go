package legalize

import ir "github.com/batchc/batchc/columnar"

func (l *Legalizer) add(a, b value) value { return l.binary(ir.OpAdd, a, b) }
func (l *Legalizer) sub(a, b value) value { return l.binary(ir.OpSub, a, b) }
func (l *Legalizer) mul(a, b value) value { return l.binary(ir.OpMul, a, b) }
func (l *Legalizer) and(a, b value) value { return l.binary(ir.OpAnd, a, b) }
func (l *Legalizer) or(a, b value) value  { return l.binary(ir.OpOr, a, b) }
func (l *Legalizer) xor(a, b value) value { return l.binary(ir.OpXor, a, b) }
func (l *Legalizer) not(v value) value    { return l.xor(v, l.integer(v.form, -1)) }

func (l *Legalizer) shl(v value, n int) value  { return l.shiftBy(ir.OpShl, v, n) }
func (l *Legalizer) lshr(v value, n int) value { return l.shiftBy(ir.OpLShr, v, n) }

// shiftBy shifts by a constant that is less than the width.
func (l *Legalizer) shiftBy(op ir.Opcode, v value, n int) value {
	if n == 0 {
		return v
	}
	return l.shift(op, v, l.integer(v.scalar, int64(n)))
}

// signs returns all ones where v is negative, and zero elsewhere.
func (l *Legalizer) signs(v value) value { return l.shiftBy(ir.OpAShr, v, v.bits-1) }

// negateWhere negates v where signs is all ones.
func (l *Legalizer) negateWhere(v, signs value) value { return l.sub(l.xor(v, signs), signs) }

func (l *Legalizer) isNonZero(v value) value  { return l.compare(ir.IntNE, v, l.zero(v.form)) }
func (l *Legalizer) isNegative(v value) value { return l.compare(ir.IntSLT, v, l.zero(v.form)) }

func isShift(op ir.Opcode) bool { return op == ir.OpShl || op == ir.OpLShr || op == ir.OpAShr }

// binary computes any binary operation.
func (l *Legalizer) binary(op ir.Opcode, a, b value) value {
	switch {
	case a.lanes > 0:
		return l.vectorBinary(op, a, b)
	case a.isFloat():
		return l.floatBinary(op, a, b)
	case a.count > 1:
		return l.wideBinary(op, a, b)
	}
	width, selected := l.widthIn(l.rules.Ops[op], a.bits)
	signed, bits := op == ir.OpSDiv || op == ir.OpSRem || op == ir.OpAShr, a.bits
	switch {
	case !selected && op == ir.OpMulHighU:
		return l.multiplyHigh(a, b)
	case !selected:
		return l.divide(op, a, b)
	case op == ir.OpShl:
		a, b = l.widen(a, width), l.resize(b, width, false)
	case isShift(op):
		a, b = l.resize(a, width, signed), l.resize(b, width, false)
	case op.Is(ir.MayTrap):
		a, b = l.resize(a, width, signed), l.resize(b, width, signed)
	default:
		a, b = l.widen(a, width), l.widen(b, width)
	}
	return l.resize(l.single(a.form, l.emit(op, a.parts[0], b.parts[0])), bits, false)
}

// widthIn returns the width of the narrowest integer of a set that holds so many bits.
func (l *Legalizer) widthIn(set TypeSet, bits int) (int, bool) {
	for t := ir.I1; t <= ir.I64; t++ {
		if width := int(l.types.Len[t]); width >= bits && set.Has(t) {
			return width, true
		}
	}
	return 0, false
}

// fill gives the unspecified upper bits of a scalar integer a value, and counts them in.
func (l *Legalizer) fill(v value, signed bool) value {
	spare := l.heldBits(v.form) - v.bits
	if spare == 0 {
		return v
	}
	result := l.copyOf(value{l.intForm(v.bits + spare), v.parts})
	top := l.word(result, result.count-1)
	if signed {
		top = l.shiftBy(ir.OpAShr, l.shl(top, spare), spare)
	} else {
		top = l.and(top, l.ones(top.form, 0, top.bits-spare))
	}
	result.parts[result.count-1] = top.parts[0]
	return result
}

// widen makes an integer wider, with any bits above its own.
func (l *Legalizer) widen(v value, bits int) value {
	if v.lanes == 0 && v.bits != bits {
		v.form = l.intForm(l.heldBits(v.form))
	}
	return l.resize(v, bits, false)
}

// resize truncates or extends integers.
func (l *Legalizer) resize(v value, bits int, signed bool) value {
	switch {
	case v.bits == bits:
		return v
	case v.lanes > 0:
		return l.resizeLanes(v, bits, signed)
	case bits > v.bits:
		v = l.fill(v, signed)
	}
	f := l.intForm(bits)
	if v.part != f.part {
		v = l.wrap(l.emitResize(v.parts[0], f.part, signed))
	}
	if v.count >= f.count {
		return value{f, v.parts[:f.count]}
	}
	above := l.e.Int(f.part, 0)
	if signed {
		above = l.signs(l.word(v, v.count-1)).parts[0]
	}
	result := l.repeat(f, above)
	copy(result.parts, v.parts)
	return result
}

// compare computes any icmp or fcmp.
func (l *Legalizer) compare(p ir.Predicate, a, b value) value {
	switch {
	case p == ir.FloatFalse || p == ir.FloatTrue:
		return l.truth(a.form, p == ir.FloatTrue)
	case a.lanes > 0:
		return l.vectorCompare(p, a, b)
	case a.isFloat():
		return l.floatCompare(p, a, b)
	case a.count > 1:
		return l.wideCompare(p, l.fill(a, p.IsSigned()), l.fill(b, p.IsSigned()))
	case a.kind == ir.TypeInt:
		width, _ := l.widthIn(l.rules.Ops[ir.OpICmp], a.bits)
		a, b = l.resize(a, width, p.IsSigned()), l.resize(b, width, p.IsSigned())
	}
	if holds, decided := l.foldCompare(p, a.parts[0], b.parts[0]); decided {
		return l.truth(a.form, holds)
	}
	return l.wrap(l.e.Compare(p, a.parts[0], b.parts[0]))
}

// choose computes any select.
func (l *Legalizer) choose(condition, a, b value) value {
	if condition.lanes > 0 {
		return l.blend(condition, a, b)
	}
	if n, constant := l.known(condition.parts[0]); constant {
		return either(n != 0, a, b)
	}
	if a.isMask() {
		b = l.remask(b, a.part)
	}
	return l.partwise(a.form, func(i int) ir.Value {
		t := l.b.TypeOf(a.parts[i])
		switch {
		case a.parts[i] == b.parts[i]:
			return a.parts[i]
		case l.selects(ir.OpSelect, t):
			return l.e.Select(condition.parts[0], a.parts[i], b.parts[i])
		}
		x, y := l.wrap(a.parts[i]), l.wrap(b.parts[i])
		if x.lanes > 0 {
			everyLane := l.splat(l.resize(condition, 32, true), lanesOf(ir.V4I32))
			return l.mix(everyLane, x, y).parts[0]
		}
		width, found := l.widthIn(l.rules.Ops[ir.OpSelect], x.bits)
		if !found {
			return l.branch(condition, func() value { return x }, func() value { return y }).parts[0]
		}
		chosen := l.choose(condition, l.widen(l.toInteger(x), width), l.widen(l.toInteger(y), width))
		return l.fromInteger(l.resize(chosen, x.bits, false), x.form).parts[0]
	})
}

// field returns some bits of a scalar integer, and reads only the parts that hold them.
func (l *Legalizer) field(v value, offset, bits int) value {
	first, end := offset/l.partBits(), ceilDiv(offset+bits, l.partBits())
	return l.resize(l.lshr(l.words(v, first, end), offset%l.partBits()), bits, false)
}

// deposit ors a field into a scalar integer whose parts the caller may change.
func (l *Legalizer) deposit(into value, offset int, field value) {
	first, end := offset/l.partBits(), ceilDiv(offset+field.bits, l.partBits())
	span := l.words(into, first, end)
	copy(span.parts, l.or(span, l.shl(l.resize(field, span.bits, false), offset%l.partBits())).parts)
}
