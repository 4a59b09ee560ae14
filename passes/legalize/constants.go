package legalize

import (
	"encoding/binary"

	ir "github.com/batchc/batchc/columnar"
)

// isPlain reports whether a selector takes an operand as it is.
func (l *Legalizer) isPlain(v ir.Value) bool {
	if v.IsRow() {
		return l.split.IsLegal(l.b.Type[v])
	}
	if !v.IsConst() {
		return true
	}
	c := l.b.Const(v)
	if t := c.Type(); !l.split.IsLegal(t) {
		return t == ir.Metadata
	}
	switch c.Kind() {
	case ir.ConstAggregate, ir.ConstSplat:
		return false
	case ir.ConstExpr:
		_, _, folds := l.b.Address(v)
		return folds && !l.types.IsVector(c.Type()) && l.types.Kind[c.Type()] != ir.TypeFloat
	}
	return true
}

// constant returns the value of a constant or a global. Undef becomes zero,
// because an expansion may read an operand twice.
func (l *Legalizer) constant(v ir.Value, t ir.TypeID) value {
	f := l.formOf(t)
	if !v.IsConst() || l.isPlain(v) && !l.b.IsConstKind(v, ir.ConstUndef) {
		return l.single(f, v)
	}
	c := l.b.Const(v)
	switch c.Kind() {
	case ir.ConstInt:
		return l.integer(f, int64(c.Bits()))
	case ir.ConstPoison:
		return l.undefined(t)
	case ir.ConstData:
		data := c.Data()
		return l.fromLeaves(t, func(leaf ir.TypeID, offset int) value { return l.fromBytes(l.formOf(leaf), data[offset:]) })
	case ir.ConstSplat:
		return l.splat(l.operand(c.Operands()[0]), f.lanes)
	case ir.ConstAggregate:
		elements := c.Operands()
		if !f.isAggregate() {
			return l.build(f, func(i int) value { return l.operand(elements[i]) })
		}
		result, filled := l.blank(f), 0
		for i := 0; filled < f.count; i++ {
			filled += copy(result.parts[filled:], l.canonical(l.operand(elements[i])).parts)
		}
		return result
	case ir.ConstExpr:
		return l.expression(v, c)
	}
	return l.fromLeaves(t, func(leaf ir.TypeID, _ int) value { return l.zero(l.formOf(leaf)) })
}

// expression expands a constant expression, once for each row however often it is shared.
func (l *Legalizer) expression(v ir.Value, c ir.Const) value {
	result, known := l.exprs[v]
	if !known {
		op, flags, aux := c.Expr()
		result = l.compute(op, c.Type(), flags, aux, c.Operands())
		if l.exprs == nil {
			l.exprs = map[ir.Value]value{}
		}
		l.exprs[v] = result
	}
	return result
}

// undefined returns poison of a type.
func (l *Legalizer) undefined(t ir.TypeID) value {
	return l.fromLeaves(t, func(leaf ir.TypeID, _ int) value { return l.poison(l.formOf(leaf)) })
}

func (l *Legalizer) poison(f form) value { return l.repeat(f, l.e.Poison(f.part)) }

func (l *Legalizer) zero(f form) value {
	if l.types.Kind[f.part] == ir.TypeInt {
		return l.repeat(f, l.e.Int(f.part, 0))
	}
	return l.repeat(f, l.e.Zero(f.part))
}

func (l *Legalizer) repeat(f form, part ir.Value) value {
	return l.partwise(f, func(int) ir.Value { return part })
}

// fromBytes returns the scalar or vector that starts a little-endian encoding.
func (l *Legalizer) fromBytes(f form, data []byte) value {
	data = data[:ceilDiv(f.totalBits(), 8)]
	word := func(i int) uint64 {
		var padded [8]byte
		copy(padded[:], data[8*i:])
		return binary.LittleEndian.Uint64(padded[:])
	}
	switch {
	case f.isPacked():
		return l.partwise(f, func(i int) ir.Value {
			var padded [vectorBytes]byte
			copy(padded[:], data[vectorBytes*i:])
			return l.b.Local.AddData(ir.ConstData, f.part, padded[:])
		})
	case f.lanes > 0:
		return l.build(f, func(i int) value { return l.fromBytes(f.scalar, data[i*f.bits/8:]) })
	case f.kind == ir.TypeInt:
		return l.fromWords(f, word)
	case f.bits > 64:
		return l.single(f, l.b.Local.AddData(ir.ConstData, f.part, data))
	}
	return l.single(f, l.e.FloatBits(f.part, word(0)))
}

// fromWords returns the integer with these 64-bit words, in every lane.
func (l *Legalizer) fromWords(f form, word func(i int) uint64) value {
	scalar := f.scalar
	return l.splat(l.partwise(scalar, func(i int) ir.Value {
		bit := i * l.partBits()
		return l.e.Int(scalar.part, int64(word(bit/64)>>(bit%64)))
	}), f.lanes)
}

// integer returns n in every lane.
func (l *Legalizer) integer(f form, n int64) value {
	if f.lanes == 0 && f.count == 1 {
		return l.single(f, l.e.Int(f.part, n))
	}
	return l.fromWords(f, func(i int) uint64 { return uint64(n >> (64 * i)) })
}

func (l *Legalizer) i32(n int) value { return l.wrap(l.e.Int(ir.I32, int64(n))) }

func (l *Legalizer) truth(f form, holds bool) value {
	if holds {
		return l.integer(l.intsLike(f, 1), -1)
	}
	return l.zero(l.intsLike(f, 1))
}

// ones returns the integer whose bits from first up to end are set, in every lane.
func (l *Legalizer) ones(f form, first, end int) value {
	below := func(n int) uint64 { return 1<<max(n, 0) - 1 }
	return l.fromWords(f, func(i int) uint64 { return below(end-64*i) &^ below(first-64*i) })
}

// limits returns the least and the greatest integer of a width, extended to f.
func (l *Legalizer) limits(f form, bits int, signed bool) (least, greatest value) {
	if signed {
		return l.ones(f, bits-1, f.bits), l.ones(f, 0, bits-1)
	}
	return l.zero(f), l.ones(f, 0, bits)
}

// known returns a part that is an integer constant, sign-extended.
func (l *Legalizer) known(part ir.Value) (int64, bool) { return l.b.Int(part) }

// smallConstant returns a scalar integer that is constant, as an unsigned number
// of at most limit.
func (l *Legalizer) smallConstant(v value, limit int) (int, bool) {
	var n uint64
	for i, part := range v.parts {
		word, constant := l.known(part)
		if !constant {
			return 0, false
		}
		unsigned := ir.ZeroExtend(uint64(word), uint64(min(v.bits-i*l.partBits(), l.partBits())))
		if i == 0 {
			n = unsigned
		} else if unsigned != 0 {
			n = uint64(limit)
		}
	}
	return int(min(n, uint64(limit))), true
}

// isZero reports whether a scalar integer is the constant zero.
func (l *Legalizer) isZero(v value) bool {
	n, constant := l.smallConstant(v, 1)
	return constant && n == 0
}
