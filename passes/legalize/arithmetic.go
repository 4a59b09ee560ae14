package legalize

import ir "github.com/batchc/batchc/columnar"

// overflowOps gives the operation of each overflow intrinsic, signed and unsigned in turn.
var overflowOps = [...]ir.Opcode{ir.OpAdd, ir.OpAdd, ir.OpSub, ir.OpSub, ir.OpMul, ir.OpMul}

// withOverflow computes an overflow intrinsic.
func (l *Legalizer) withOverflow(id ir.Intrinsic, a, b value) (result, overflows value) {
	op, signed := overflowOps[id-ir.IntrinsicSAddOverflow], (id-ir.IntrinsicSAddOverflow)%2 == 0
	if a.lanes == 0 && l.selectsIntrinsic(id, a.form) {
		whole := l.e.Intrinsic(id, ir.Flagged(a.part), a.parts[0], b.parts[0])
		return l.wrap(l.e.Add(ir.OpPart, a.part, 0, 0, whole)), l.wrap(l.e.Add(ir.OpPart, ir.I1, 0, 1, whole))
	}
	if op == ir.OpMul {
		product := l.mul(l.resize(a, 2*a.bits, signed), l.resize(b, 2*a.bits, signed))
		result = l.resize(product, a.bits, false)
		return result, l.compare(ir.IntNE, l.resize(result, product.bits, signed), product)
	}
	result = l.binary(op, a, b)
	switch {
	case signed && op == ir.OpAdd:
		return result, l.isNegative(l.and(l.xor(result, a), l.xor(result, b)))
	case signed:
		return result, l.isNegative(l.and(l.xor(result, a), l.xor(a, b)))
	case op == ir.OpAdd:
		return result, l.compare(ir.IntULT, result, a)
	}
	return result, l.compare(ir.IntULT, a, b)
}

// saturate expands the saturating additions, subtractions and shifts.
func (l *Legalizer) saturate(id ir.Intrinsic, a, b value) value {
	signed := (id-ir.IntrinsicSAddSat)%2 == 0
	var result, overflows value
	if id >= ir.IntrinsicSShlSat {
		result = l.shift(ir.OpShl, a, b)
		overflows = l.compare(ir.IntNE, l.shift(either(signed, ir.OpAShr, ir.OpLShr), result, b), a)
	} else {
		result, overflows = l.withOverflow(ir.IntrinsicSAddOverflow+id-ir.IntrinsicSAddSat, a, b)
	}
	least, limit := l.limits(a.form, a.bits, signed)
	if signed {
		// An overflow goes the way of the first operand's sign.
		limit = l.xor(limit, l.signs(a))
	} else if id == ir.IntrinsicUSubSat {
		limit = least
	}
	return l.choose(overflows, limit, result)
}

// fixedPoint expands the fixed-point products and quotients, which round down.
func (l *Legalizer) fixedPoint(id ir.Intrinsic, a, b, scaleArg value) value {
	variant := id - ir.IntrinsicSMulFix
	saturates, signed, divides := variant&1 != 0, variant&2 == 0, variant&4 != 0
	scale, _ := l.smallConstant(scaleArg, a.bits)
	bits, width := a.bits, 2*a.bits
	if divides {
		width = bits + scale + 1
	}
	a, b = l.resize(a, width, signed), l.resize(b, width, signed)
	var exact value
	if divides {
		a = l.shl(a, scale)
		exact = l.binary(either(signed, ir.OpSDiv, ir.OpUDiv), a, b)
		if signed {
			roundedUp := l.and(l.compare(ir.IntNE, l.mul(exact, b), a), l.isNegative(l.xor(a, b)))
			exact = l.add(exact, l.resize(roundedUp, width, true))
		}
	} else {
		exact = l.shiftBy(either(signed, ir.OpAShr, ir.OpLShr), l.mul(a, b), scale)
	}
	if saturates {
		exact = l.clamp(exact, bits, signed)
	}
	return l.resize(exact, bits, false)
}

// clamp limits v to the range of a narrower integer.
func (l *Legalizer) clamp(v value, bits int, signed bool) value {
	least, greatest := l.limits(v.form, bits, signed)
	if !signed {
		return l.intrinsic(ir.IntrinsicUMin, v.form, v, greatest)
	}
	return l.intrinsic(ir.IntrinsicSMax, v.form, l.intrinsic(ir.IntrinsicSMin, v.form, v, greatest), least)
}

// extreme expands smax, smin, umax and umin.
func (l *Legalizer) extreme(id ir.Intrinsic, a, b value) value {
	p := [...]ir.Predicate{ir.IntSGT, ir.IntSLT, ir.IntUGT, ir.IntULT}[id-ir.IntrinsicSMax]
	if width, selected := l.widthIn(l.rules.Intrinsics[id], a.bits); selected && a.lanes == 0 {
		wider := l.intrinsic(id, l.intForm(width), l.resize(a, width, p.IsSigned()), l.resize(b, width, p.IsSigned()))
		return l.resize(wider, a.bits, false)
	}
	return l.choose(l.compare(p, a, b), a, b)
}

// threeWay expands scmp and ucmp.
func (l *Legalizer) threeWay(greater ir.Predicate, f form, a, b value) value {
	return l.sub(l.resize(l.compare(greater, a, b), f.bits, false), l.resize(l.compare(greater, b, a), f.bits, false))
}

// combiner is a binary operation or an intrinsic of two arguments.
type combiner struct {
	op ir.Opcode
	id ir.Intrinsic
}

func (l *Legalizer) combine(c combiner, a, b value) value {
	if c.op != ir.OpInvalid {
		return l.binary(c.op, a, b)
	}
	return l.intrinsic(c.id, a.form, a, b)
}
