package scev

import "github.com/batchc/batchc/columnar"

func (a *Analysis) bitsOf(t columnar.TypeID) uint64 { return a.Batch.Module.Types.Bits[t] }

// ToInt returns a pointer's address, and an integer itself.
func (a *Analysis) ToInt(e Expr) Expr {
	switch {
	case !a.IsPointer(e):
		return e
	case a.kind[e] != Unknown:
		return a.rebuild(e, a.ToInt)
	case a.Batch.IsConstKind(a.Value(e), columnar.ConstZero):
		return a.constLike(e, 0)
	}
	return a.intern(PtrToInt, a.IntType(e), 0, e)
}

// Resize truncates an integer or extends it.
func (a *Analysis) Resize(order Order, e Expr, to columnar.TypeID) Expr {
	if a.bitsOf(to) < a.Width(e) {
		return a.Trunc(e, to)
	}
	return a.Extend(order, e, to)
}

// Trunc returns the low bits of an integer.
func (a *Analysis) Trunc(e Expr, to columnar.TypeID) Expr {
	if a.typ[e] == to {
		return e
	}
	switch a.kind[e] {
	case Constant:
		return a.Const(to, int64(a.payload[e]))
	case Trunc, ZExt:
		return a.Resize(Unsigned, a.operand(e, 0), to)
	case SExt:
		return a.Resize(Signed, a.operand(e, 0), to)
	case Add, Mul, Recurrence:
		return a.rebuild(e, func(operand Expr) Expr { return a.Trunc(operand, to) })
	}
	return a.intern(Trunc, to, 0, e)
}

// Extend widens an integer, with zeros or with its sign.
func (a *Analysis) Extend(order Order, e Expr, to columnar.TypeID) Expr {
	switch kind := a.kind[e]; {
	case a.typ[e] == to:
		return e
	case kind == Constant && order == Unsigned:
		return a.Const(to, int64(a.payload[e]&a.mask(e)))
	case kind == Constant:
		return a.Const(to, int64(a.payload[e]))
	case kind == ZExt:
		return a.Extend(Unsigned, a.operand(e, 0), to)
	case kind == SExt && order == Signed:
		return a.Extend(Signed, a.operand(e, 0), to)
	}
	if wide := a.extendInside(order, e, to); wide != NoExpr {
		return wide
	}
	if a.isNonNegative(e) { // both extensions are the same
		if wide := a.extendInside(order^1, e, to); wide != NoExpr {
			return wide
		}
		order = Unsigned
	}
	return a.intern(ZExt+Kind(order), to, 0, e)
}

// extendInside moves an extension to the operands, if no wrapping stands in the way.
func (a *Analysis) extendInside(order Order, e Expr, to columnar.TypeID) Expr {
	kind := a.kind[e]
	if kind == Trunc {
		if whole := a.operand(e, 0); a.fits(whole, order, a.Width(e)) {
			return a.Resize(order, whole, to)
		}
	}
	if kind != Add && kind != Mul && kind != Recurrence || !a.NoWrap(e).Has(order) {
		return NoExpr
	}
	if kind == Recurrence {
		return a.ExtendRecurrence(order, e, to)
	}
	operands := a.Operands(e)
	wide := a.Extend(order, operands[len(operands)-1], to)
	if kind == Add {
		order = Signed
	}
	for _, operand := range operands[:len(operands)-1] {
		wide = a.Combine(kind, wide, a.Extend(order, operand, to))
	}
	return wide
}

// ExtendRecurrence returns what the extension of an affine recurrence is as long as that does not wrap.
func (a *Analysis) ExtendRecurrence(order Order, e Expr, to columnar.TypeID) Expr {
	return a.Recurrence(a.Loop(e), a.Extend(order, a.Start(e), to), a.Extend(Signed, a.Step(e), to))
}

// fits reports whether the value of e is unchanged by truncating it to fewer bits and extending it again.
func (a *Analysis) fits(e Expr, order Order, width uint64) bool {
	r := a.Range(e)
	if order == Unsigned {
		return r[Unsigned].Hi>>width == 0
	}
	least, most := r.signed(a.mask(e))
	return least >= -1<<(width-1) && most < 1<<(width-1)
}
