package legalize

import (
	"slices"

	ir "github.com/batchc/batchc/columnar"
)

// maskForms holds the forms of one vector of i1, by the type of their parts.
type maskForms [ir.V2F64 - ir.V16I8 + 1]form

// maskForm returns the form of a mask in registers of another type.
func maskForm(f form, part ir.TypeID) form {
	mask := &f.masks[part-ir.V16I8]
	if mask.shape == nil {
		other := *f.shape
		other.part, other.count = part, ceilDiv(f.lanes, lanesOf(part))
		mask.shape = &other
	}
	return *mask
}

// maskLanes views a mask as integers that are all ones or zero.
func (l *Legalizer) maskLanes(mask value) value {
	return value{l.intsLike(mask.form, mask.laneBits()), mask.parts}
}

// asMask is the inverse of maskLanes.
func (l *Legalizer) asMask(lanes value) value {
	return value{maskForm(l.intsLike(lanes.form, 1), lanes.part), lanes.parts}
}

// remask returns a mask in registers of another type.
func (l *Legalizer) remask(mask value, part ir.TypeID) value {
	if mask.part == part {
		return mask
	}
	if l.isConstant(mask) {
		return l.build(maskForm(mask.form, part), func(i int) value { return l.lane(mask, i) })
	}
	return l.asMask(l.resize(mask, vectorBits/lanesOf(part), true))
}

// canonical returns a value in the form of its type, which only a mask may lack.
func (l *Legalizer) canonical(v value) value {
	if !v.isMask() {
		return v
	}
	return l.remask(v, l.intsLike(v.form, 1).part)
}

// resizeLanes truncates or extends the lanes of a vector.
func (l *Legalizer) resizeLanes(v value, bits int, signed bool) value {
	f, fromMask := l.intsLike(v.form, bits), v.isMask()
	switch {
	case !v.isPacked() || !f.isPacked():
		return l.build(f, func(i int) value { return l.resize(l.lane(v, i), bits, signed) })
	case f.isMask():
		return l.isNegative(l.shl(v, v.bits-1))
	case fromMask:
		v = l.maskLanes(v)
	}
	for v.bits > bits {
		v = l.halveLanes(v)
	}
	for v.bits < bits {
		upper := v
		if !fromMask && signed {
			upper = l.maskLanes(l.isNegative(v))
		} else if !fromMask {
			upper = l.zero(v.form)
		}
		v = l.doubleLanes(v, upper)
	}
	if fromMask && !signed {
		return l.and(v, l.integer(f, 1))
	}
	return v
}

// halveLanes keeps the lower half of each lane.
func (l *Legalizer) halveLanes(v value) value {
	f := l.intsLike(v.form, v.bits/2)
	return l.partwise(f, func(part int) ir.Value {
		x, y := l.viewAs(v.parts[2*part], f.part), l.viewAs(v.parts[min(2*part+1, v.count-1)], f.part)
		return l.shufflePart(x, y, func(i int) int { return either(part*f.lanesPerPart()+i < v.lanes, 2*i, -1) })
	})
}

// doubleLanes joins the lanes of two vectors as the lower and upper halves of wider ones.
func (l *Legalizer) doubleLanes(lower, upper value) value {
	f, width := l.intsLike(lower.form, 2*lower.bits), lower.lanesPerPart()
	return l.partwise(f, func(part int) ir.Value {
		return l.viewAs(l.shufflePart(lower.parts[part/2], upper.parts[part/2], func(i int) int {
			return i%2*width + part%2*width/2 + i/2
		}), f.part)
	})
}

func (l *Legalizer) vectorBinary(op ir.Opcode, a, b value) value {
	if a.isMask() {
		switch op {
		case ir.OpAdd, ir.OpSub:
			op = ir.OpXor
		case ir.OpMul:
			op = ir.OpAnd
		}
		if op == ir.OpAnd || op == ir.OpOr || op == ir.OpXor {
			// A constant changes its width for nothing.
			if !a.parts[0].IsRow() {
				a, b = b, a
			}
			return l.asMask(l.vectorBinary(op, l.maskLanes(a), l.maskLanes(l.remask(b, a.part))))
		}
	}
	switch {
	case !a.isPacked() || a.isMask():
	case l.selects(op, a.part):
		flags := either(a.isFloat(), l.fastMath, 0)
		return l.partwise(a.form, func(i int) ir.Value { return l.e.Add(op, a.part, flags, 0, a.parts[i], b.parts[i]) })
	case op.Is(ir.MayTrap) && l.isConstant(b):
		if result, divided := l.divideByConstant(op, a, b); divided {
			return result
		}
	case isShift(op):
		if amount, uniform := l.uniform(b); uniform {
			return l.shift(op, a, amount)
		}
		if op == ir.OpShl && l.isConstant(b) && l.selects(ir.OpMul, a.part) {
			one := l.integer(a.scalar, 1)
			return l.mul(a, l.build(a.form, func(i int) value { return l.shift(op, one, l.lane(b, i)) }))
		}
	}
	return l.build(a.form, func(i int) value { return l.binary(op, l.lane(a, i), l.lane(b, i)) })
}

// divideByConstant divides a packed vector as Rules.LaneDivisions allows, bytes in wider lanes.
func (l *Legalizer) divideByConstant(op ir.Opcode, a, b value) (value, bool) {
	divisor, uniform := l.uniform(b)
	if !uniform {
		return value{}, false
	}
	signed, bits := op == ir.OpSDiv || op == ir.OpSRem, max(a.bits, 16)
	n, _ := l.known(l.resize(divisor, 64, signed).parts[0])
	if n < 2 || !l.rules.LaneDivisions.Has(l.intsLike(a.form, bits).part) {
		return value{}, false
	}
	wider := l.resize(a, bits, signed)
	divisors := l.integer(wider.form, n).parts[0]
	return l.resize(l.partwise(wider.form, func(i int) ir.Value { return l.e.Binary(op, wider.parts[i], divisors) }), a.bits, false), true
}

func (l *Legalizer) isConstant(v value) bool {
	return !slices.ContainsFunc(v.parts, ir.Value.IsRow)
}

// shift shifts integers. The amount for a vector may be one scalar.
func (l *Legalizer) shift(op ir.Opcode, v, amount value) value {
	if v.lanes == amount.lanes {
		return l.binary(op, v, amount)
	}
	n, constant := l.smallConstant(amount, v.bits)
	switch {
	case !v.isPacked() || v.isMask():
	case l.rules.LaneShifts[op-ir.OpShl].Has(v.part):
		count := l.resize(amount, 32, false).parts[0]
		return l.partwise(v.form, func(i int) ir.Value { return l.e.Add(ir.OpLaneShift, v.part, 0, uint32(op), v.parts[i], count) })
	case op == ir.OpAShr && constant && n == v.bits-1 && l.selects(ir.OpLaneCompare, v.part):
		return l.maskLanes(l.isNegative(v))
	case op == ir.OpAShr:
		sign := l.splat(l.shift(ir.OpLShr, l.signBit(amount.form), amount), v.lanes)
		return l.sub(l.xor(l.shift(ir.OpLShr, v, amount), sign), sign)
	case v.bits == 8:
		// Shift pairs of bytes, and clear the bits that crossed between them.
		pairs := l.shift(op, l.registerOf(v, l.intForm(16)), l.resize(amount, 16, false))
		kept := l.splat(l.shift(op, l.integer(amount.form, -1), amount), v.lanes)
		return l.and(value{v.form, l.registerOf(pairs, amount.form).parts}, kept)
	}
	return l.build(v.form, func(i int) value { return l.binary(op, l.lane(v, i), amount) })
}

func (l *Legalizer) vectorCompare(p ir.Predicate, a, b value) value {
	if a.isMask() {
		// As signed or unsigned numbers, lanes of all ones order as true does.
		a, b = l.maskLanes(a), l.maskLanes(l.remask(b, a.part))
	}
	if !a.isPacked() || !l.selects(ir.OpLaneCompare, a.part) {
		return l.build(l.intsLike(a.form, 1), func(i int) value { return l.compare(p, l.lane(a, i), l.lane(b, i)) })
	}
	f := l.intsLike(a.form, a.bits)
	return l.asMask(l.partwise(f, func(i int) ir.Value {
		return l.e.Add(ir.OpLaneCompare, f.part, p.Flags(), 0, a.parts[i], b.parts[i])
	}))
}

// blend computes a select on a vector of conditions.
func (l *Legalizer) blend(condition, a, b value) value {
	if !a.isPacked() || !condition.isPacked() {
		return l.build(a.form, func(i int) value { return l.choose(l.lane(condition, i), l.lane(a, i), l.lane(b, i)) })
	}
	if a.isMask() {
		a, b = l.remask(a, condition.part), l.remask(b, condition.part)
	}
	return l.mix(l.resize(condition, a.laneBits(), true), a, b)
}

// mix takes the bits of a where those of mask are set, and the others from b.
// An unchosen lane may be poison, so each side is read once and masked.
func (l *Legalizer) mix(mask, a, b value) value {
	return l.partwise(a.form, func(i int) ir.Value {
		chosen := l.wrap(mask.parts[i])
		x, y := l.registerOf(l.wrap(a.parts[i]), chosen.form), l.registerOf(l.wrap(b.parts[i]), chosen.form)
		switch {
		case l.isZeroPart(y.parts[0]):
			return l.viewAs(l.and(chosen, x).parts[0], a.part)
		case l.isZeroPart(x.parts[0]):
			return l.viewAs(l.and(l.not(chosen), y).parts[0], a.part)
		}
		return l.viewAs(l.or(l.and(chosen, x), l.and(l.not(chosen), y)).parts[0], a.part)
	})
}

func (l *Legalizer) isZeroPart(part ir.Value) bool { return l.b.IsConstKind(part, ir.ConstZero) }

// convertLanes computes a cast of a vector to or from floating point, or between address spaces.
func (l *Legalizer) convertLanes(op ir.Opcode, v value, to form) value {
	const step = 32 // the integers that vector units convert
	words := l.intsLike(v.form, step)
	switch {
	case !v.isPacked() || !to.isPacked():
	case !v.isMask() && !to.isMask() && l.rules.converts(op, v.part, to.part):
		return l.convertParts(op, v, to)
	case v.kind == ir.TypeInt && v.bits < step:
		return l.convertLanes(ir.OpSIToFP, l.resize(v, step, op == ir.OpSIToFP), to)
	case to.kind == ir.TypeInt && to.bits < step:
		return l.resize(l.convertLanes(ir.OpFPToSI, v, words), to.bits, false)
	case op == ir.OpUIToFP && v.bits == step && l.rules.converts(ir.OpSIToFP, v.part, to.part):
		// Each half converts exactly, so that only their sum rounds.
		high := l.convertParts(ir.OpSIToFP, l.lshr(v, step/2), to)
		low := l.convertParts(ir.OpSIToFP, l.and(v, l.ones(words, 0, step/2)), to)
		return l.binary(ir.OpFAdd, l.binary(ir.OpFMul, high, l.power(to, step/2, false)), low)
	}
	return l.build(to, func(i int) value { return l.cast(op, l.lane(v, i), to.scalar) })
}

// convertParts emits selected conversions, whose lanes differ in width by at most a factor of two.
func (l *Legalizer) convertParts(op ir.Opcode, v value, to form) value {
	convert := func(part ir.Value) ir.Value { return l.e.Add(ir.OpLaneConvert, to.part, 0, uint32(op), part) }
	shared := min(v.lanesPerPart(), to.lanesPerPart())
	return l.partwise(to, func(part int) ir.Value {
		switch {
		case to.bits == v.bits:
			return convert(v.parts[part])
		case to.bits > v.bits:
			source := v.parts[part/2]
			return convert(l.shufflePart(source, source, func(i int) int { return either(i < shared, part%2*shared+i, -1) }))
		case 2*part+1 == v.count:
			return convert(v.parts[2*part])
		}
		return l.shufflePart(convert(v.parts[2*part]), convert(v.parts[2*part+1]), func(i int) int { return i + i/shared*shared })
	})
}
