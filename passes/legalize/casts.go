package legalize

import ir "github.com/batchc/batchc/columnar"

// cast computes any cast.
func (l *Legalizer) cast(op ir.Opcode, v value, to form) value {
	switch op {
	case ir.OpBitCast:
		return l.bitcast(v, to)
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return l.resize(v, to.bits, op == ir.OpSExt)
	case ir.OpPtrToInt, ir.OpPtrToAddr:
		return l.resize(l.recast(ir.OpPtrToInt, v, l.intsLike(v.form, v.bits)), to.bits, false)
	case ir.OpIntToPtr:
		return l.recast(op, l.resize(v, to.bits, false), to)
	}
	switch {
	case v.lanes > 0:
		return l.convertLanes(op, v, to)
	case op == ir.OpAddrSpaceCast:
		return l.recast(op, v, to)
	case op == ir.OpFPExt || op == ir.OpFPTrunc:
		return l.convertFloat(v, to)
	case to.isFloat():
		return l.intToFloat(v, to, op == ir.OpSIToFP)
	}
	return l.floatToInt(v, to.bits, op == ir.OpFPToSI)
}

// recast applies a selected cast to each part. Packed pointers are integers already.
func (l *Legalizer) recast(op ir.Opcode, v value, to form) value {
	return l.partwise(to, func(i int) ir.Value { return l.e.Cast(op, v.parts[i], to.part) })
}

func (l *Legalizer) bitcast(v value, to form) value {
	switch {
	case v.kind == to.kind && v.element == to.element && v.bits == to.bits && v.lanes == to.lanes:
		return v
	case v.isMask() || to.isMask():
	case v.isPacked() && to.isPacked():
		return l.partwise(to, func(i int) ir.Value { return l.viewAs(v.parts[i], to.part) })
	case v.isPacked() && to.count == 1 && (to.part == ir.Float || to.part == ir.Double):
		return value{to, l.lane(l.registerOf(v, to), 0).parts}
	case to.isPacked() && v.count == 1 && (v.part == ir.Float || v.part == ir.Double):
		return l.single(to, l.viewAs(l.intoRegister(l.wrap(v.parts[0])), to.part))
	case v.lanes == to.lanes && v.lanes > 0:
		return l.build(to, func(i int) value { return l.bitcast(l.lane(v, i), to.scalar) })
	}
	return l.fromInteger(l.toInteger(v), to)
}

// viewAs bitcasts a vector part.
func (l *Legalizer) viewAs(part ir.Value, t ir.TypeID) ir.Value {
	b := l.b
	if l.isNew(part) && b.Op[part] == ir.OpBitCast && l.types.IsVector(b.TypeOf(b.Operand(part.Row(), 0))) {
		part = b.Operand(part.Row(), 0)
	}
	switch {
	case b.TypeOf(part) == t:
		return part
	case b.IsUndefined(part):
		return l.e.Poison(t)
	case b.IsConstKind(part, ir.ConstZero):
		return l.e.Zero(t)
	case b.IsConstKind(part, ir.ConstData):
		return b.Local.AddData(ir.ConstData, t, b.Const(part).Data())
	}
	return l.e.Cast(ir.OpBitCast, part, t)
}

// registerOf views the parts of a packed vector as full registers of other lanes.
func (l *Legalizer) registerOf(v value, lane form) value {
	f := l.vectorForm(lane.scalar, v.count*vectorBits/lane.bits)
	return l.partwise(f, func(i int) ir.Value { return l.viewAs(v.parts[i], f.part) })
}

// intoRegister returns a vector part that has a scalar in its first lane.
func (l *Legalizer) intoRegister(scalar value) ir.Value {
	f := l.vectorForm(scalar.form, vectorBits/scalar.bits)
	return l.build(f, func(i int) value { return either(i == 0, scalar, l.poison(scalar.form)) }).parts[0]
}

// toInteger returns all the bits of a scalar or a vector as one integer.
func (l *Legalizer) toInteger(v value) value {
	f := l.intForm(v.totalBits())
	switch {
	case v.isMask():
		result := l.zero(f)
		for i, part := range v.parts {
			first, signs := i*v.lanesPerPart(), l.wrap(l.e.Add(ir.OpLaneSigns, ir.I32, 0, 0, part))
			if v.count == 1 {
				return l.resize(signs, f.bits, false)
			}
			l.deposit(result, first, l.resize(signs, min(v.lanesPerPart(), v.lanes-first), false))
		}
		return result
	case v.isPacked():
		words := l.registerOf(v, l.intForm(either(f.bits <= 32, 32, l.partBits())))
		return l.wordwise(f, func(i int) value { return l.resize(l.lane(words, i), min(f.bits, words.bits), false) })
	case v.lanes > 0:
		result := l.zero(f)
		for i := range v.lanes {
			l.deposit(result, i*v.bits, l.toInteger(l.lane(v, i)))
		}
		return result
	case v.kind == ir.TypeInt:
		return v
	case v.kind == ir.TypePointer:
		return l.recast(ir.OpPtrToInt, v, f)
	case l.b.IsConstKind(v.parts[0], ir.ConstFloat):
		return l.integer(f, int64(l.b.Const(v.parts[0]).Bits()))
	case f.count == 1:
		return l.recast(ir.OpBitCast, v, f)
	case v.bits == vectorBits && l.rules.Registers.Has(ir.V2I64):
		return l.toInteger(l.wrap(l.e.Cast(ir.OpBitCast, v.parts[0], ir.V2I64)))
	}
	return l.throughMemory(v, f)
}

// fromInteger is the inverse of toInteger.
func (l *Legalizer) fromInteger(v value, to form) value {
	switch {
	case to.isPacked() && !to.isMask():
		v = l.widen(v, either(v.bits <= 32, 32, v.count*l.partBits()))
		lane := l.word(v, 0).form
		words := l.build(l.vectorForm(lane, to.count*vectorBits/lane.bits), func(i int) value {
			if i < v.count {
				return l.word(v, i)
			}
			return l.poison(lane)
		})
		return l.partwise(to, func(i int) ir.Value { return l.viewAs(words.parts[i], to.part) })
	case to.lanes > 0:
		return l.build(to, func(i int) value { return l.fromInteger(l.field(v, i*to.bits, to.bits), to.scalar) })
	case to.kind == ir.TypeInt:
		return v
	case to.kind == ir.TypePointer:
		return l.recast(ir.OpIntToPtr, v, to)
	case v.count == 1:
		return l.recast(ir.OpBitCast, v, to)
	case v.bits == vectorBits && l.rules.Registers.Has(ir.V2I64):
		return l.recast(ir.OpBitCast, l.fromInteger(v, l.formOf(ir.V2I64)), to)
	}
	return l.throughMemory(v, to)
}

func (l *Legalizer) throughMemory(v value, to form) value {
	slot := l.temporary(vectorBytes)
	l.store(v, slot)
	return l.load(to, slot)
}

// convertFloat converts a scalar to another floating-point type.
func (l *Legalizer) convertFloat(v value, to form) value {
	float, op := l.formOf(ir.Float), either(to.bits > v.bits, ir.OpFPExt, ir.OpFPTrunc)
	switch {
	case v.element == to.element:
		return v
	case l.rules.converts(op, v.part, to.part):
		return l.recast(op, v, to)
	case v.element == ir.BFloat:
		return l.convertFloat(l.fromInteger(l.shl(l.widen(l.toInteger(v), 32), 16), float), to)
	case v.element == ir.Half && to.element != ir.Float:
		return l.convertFloat(l.toFloat(v), to)
	case v.element == ir.Float && to.element == ir.BFloat:
		bits := l.toInteger(v)
		toEven := l.add(l.and(l.lshr(bits, 16), l.i32(1)), l.i32(1<<15-1))
		rounded := l.choose(l.isNaN(v), l.or(bits, l.i32(1<<22)), l.add(bits, toEven))
		return l.fromInteger(l.field(rounded, 16, 16), to)
	case v.element != ir.Float && (to.element == ir.BFloat || to.element == ir.Half && !l.rules.hasRuntime()):
		return l.convertFloat(l.roundToOdd(v), to)
	}
	return l.runtimeCall(either(op == ir.OpFPExt, "__extend", "__trunc")+v.format().mode+to.format().mode+"2", to, v)
}

// roundToOdd narrows to float so that narrowing further does not round twice.
func (l *Legalizer) roundToOdd(v value) value {
	nearest := l.toFloat(v)
	back := l.convertFloat(nearest, v.form)
	tooFar := l.compare(ir.FloatOGT, l.unary(ir.IntrinsicFAbs, back), l.unary(ir.IntrinsicFAbs, v))
	truncated := l.add(l.toInteger(nearest), l.resize(tooFar, 32, true))
	return l.fromInteger(l.or(truncated, l.resize(l.compare(ir.FloatONE, back, v), 32, false)), nearest.form)
}

// conversionWidth returns the narrowest integer of at least so many bits that a selected cast has.
func (l *Legalizer) conversionWidth(op ir.Opcode, float ir.TypeID, bits int) (int, bool) {
	var integers TypeSet
	for _, c := range l.rules.Conversions {
		if c.Op == op && (c.From | c.To).Has(float) {
			integers |= c.From | c.To
		}
	}
	return l.widthIn(integers, bits)
}

func (l *Legalizer) floatToInt(v value, bits int, signed bool) value {
	op := either(signed, ir.OpFPToSI, ir.OpFPToUI)
	switch width, selected := l.conversionWidth(op, v.part, bits); {
	case selected:
		return l.resize(l.recast(op, v, l.intForm(width)), bits, false)
	case v.bits == 16:
		return l.floatToInt(l.toFloat(v), bits, signed)
	case bits <= 128 && l.rules.hasRuntime():
		name := either(signed, "__fix", "__fixuns") + v.format().mode + either(bits <= 64, "di", "ti")
		return l.resize(l.runtimeCall(name, l.intForm(either(bits <= 64, 64, 128)), v), bits, false)
	}
	raw, fraction := l.toInteger(v), v.format().fractionBits
	exponent := l.sub(l.resize(l.field(raw, v.exponentAt(), v.format().exponentBits), 32, false), l.i32(v.bias()))
	wide := l.intForm(max(bits, fraction+1))
	significand := l.or(l.resize(l.field(raw, 0, fraction), wide.bits, false), l.ones(wide, fraction, fraction+1))
	excess := l.sub(exponent, l.i32(fraction))
	magnitude := l.choose(l.isNegative(excess),
		l.shift(ir.OpLShr, significand, l.resize(l.sub(l.i32(0), excess), wide.bits, false)),
		l.shift(ir.OpShl, significand, l.resize(excess, wide.bits, false)))
	magnitude = l.resize(l.choose(l.isNegative(exponent), l.zero(wide), magnitude), bits, false)
	return l.negateWhere(magnitude, l.resize(l.isNegative(raw), bits, true))
}

func (l *Legalizer) intToFloat(v value, to form, signed bool) value {
	op, float := either(signed, ir.OpSIToFP, ir.OpUIToFP), l.formOf(ir.Float)
	floatPrecision := float.format().fractionBits + 1
	switch width, selected := l.conversionWidth(op, to.part, v.bits); {
	case selected:
		return l.recast(op, l.resize(v, width, signed), to)
	case to.element == ir.BFloat && v.bits > floatPrecision:
		return l.convertFloat(l.scaleToFloat(v, float, signed, floatPrecision), to)
	case to.bits == 16:
		// What float would round is beyond the range of half.
		return l.convertFloat(l.intToFloat(v, float, signed), to)
	case v.bits <= 128 && l.rules.hasRuntime():
		name := either(signed, "__float", "__floatun") + either(v.bits <= 64, "di", "ti") + to.format().mode
		return l.runtimeCall(name, to, l.resize(v, either(v.bits <= 64, 64, 128), signed))
	}
	kept := either(l.rules.hasRuntime(), 128, either(to.bits > 32, 64, 32))
	if v.bits <= kept {
		l.refuse("%s from i%d to %s", op, v.bits, l.b.Module.TypeString(to.part))
	}
	return l.scaleToFloat(v, to, signed, kept)
}

// scaleToFloat converts the highest kept bits of a longer integer, with the
// lowest of them set if any below is, and multiplies by a power of two.
func (l *Legalizer) scaleToFloat(v value, to form, signed bool, kept int) value {
	negative := l.truth(v.form, false)
	if signed {
		negative, v = l.isNegative(v), l.negateWhere(v, l.signs(v))
	}
	zeros := l.resize(l.countZeros(ir.IntrinsicCtlz, v), 32, false)
	dropped := l.intrinsic(ir.IntrinsicSMax, zeros.form, l.sub(l.i32(v.bits-kept), zeros), l.i32(0))
	amount := l.resize(dropped, v.bits, false)
	top := l.shift(ir.OpLShr, v, amount)
	inexact := l.compare(ir.IntNE, l.shift(ir.OpShl, top, amount), v)
	converted := l.intToFloat(l.or(l.resize(top, kept, false), l.resize(inexact, kept, false)), to, false)
	exponent := l.add(l.intrinsic(ir.IntrinsicSMin, zeros.form, dropped, l.i32(to.bias())), l.i32(to.bias()))
	scale := l.shl(l.resize(exponent, to.bits, false), to.exponentAt())
	scale = l.or(scale, l.ones(scale.form, to.format().fractionBits, to.exponentAt()))
	result := l.binary(ir.OpFMul, converted, l.fromInteger(scale, to))
	return l.choose(negative, l.negateFloat(result), result)
}

// saturateToInt expands fptosi.sat and fptoui.sat.
func (l *Legalizer) saturateToInt(v value, f form, signed bool) value {
	if v.bits == 16 {
		v = l.cast(ir.OpFPExt, v, l.floatsLike(v.form, ir.Float))
	}
	least, greatest := l.limits(f, f.bits, signed)
	magnitudeBits := either(signed, f.bits-1, f.bits)
	result := l.cast(either(signed, ir.OpFPToSI, ir.OpFPToUI), v, f)
	result = l.choose(l.compare(ir.FloatOGE, v, l.power(v.form, magnitudeBits, false)), greatest, result)
	if !signed {
		return l.choose(l.compare(ir.FloatOGT, v, l.zero(v.form)), result, least)
	}
	result = l.choose(l.compare(ir.FloatOLE, v, l.power(v.form, magnitudeBits, true)), least, result)
	return l.choose(l.isNaN(v), l.zero(f), result)
}
