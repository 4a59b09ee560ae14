package scev

import (
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
)

var castOps = [...]columnar.Opcode{PtrToInt: columnar.OpPtrToInt, Trunc: columnar.OpTrunc, ZExt: columnar.OpZExt, SExt: columnar.OpSExt}

// emit adds the last row of e. It has no flags, so it is as good at any place that it dominates.
func (x *Expander) emit(e Expr, at columnar.Row) columnar.Value {
	switch kind := x.kind[e]; kind {
	case PtrToInt, Trunc, ZExt, SExt:
		from := x.operand(e, 0)
		if kind == ZExt && x.kind[from] == Trunc && x.typ[x.operand(from, 0)] == x.typ[e] {
			return x.binary(columnar.OpAnd, x.operand(from, 0), x.constLike(e, int64(x.mask(from))), at)
		}
		return x.cast(at, castOps[kind], x.typ[e], x.Expand(from, at))
	case Add:
		return x.emitSum(e, at)
	case Mul:
		return x.emitProduct(e, at)
	case UDiv:
		return x.emitQuotient(x.operand(e, 0), x.operand(e, 1), at)
	case UMinSeq:
		first := x.Expand(x.operand(e, 0), at)
		return x.emitExtreme(UMin, first, x.frozen(x.Expand(x.operand(e, 1), at), at), at)
	case Recurrence:
		return x.ExpandRecurrence(e, at)
	default:
		rest, last := x.peel(e)
		return x.emitExtreme(kind, x.Expand(rest, at), x.Expand(last, at), at)
	}
}

// peel takes out the operand that is known last, so that the rest can be hoisted.
func (x *Expander) peel(e Expr) (rest, last Expr) {
	i := x.latestOf(x.Operands(e))
	return x.without(e, i), x.Operands(e)[i]
}

func (x *Expander) binary(op columnar.Opcode, left, right Expr, at columnar.Row) columnar.Value {
	return x.row(at, op, x.typ[left], 0, x.Expand(left, at), x.Expand(right, at))
}

func (x *Expander) emitSum(e Expr, at columnar.Row) columnar.Value {
	left, right := x.peel(e)
	if x.IsPointer(right) || x.kind[left] == Constant && x.asTerm(right).times > 0 || !x.IsPointer(left) && x.asTerm(left).times < 0 {
		left, right = right, left
	}
	switch t := x.asTerm(right); {
	case x.IsPointer(left):
		element := x.ElementOfSize(t.times)
		if element != columnar.I8 {
			right = t.of
		}
		return x.row(at, columnar.OpGetElementPtr, x.typ[e], uint32(element), x.Expand(left, at), x.Expand(right, at))
	case t.times < 0:
		return x.binary(columnar.OpSub, left, x.Scale(right, -1), at)
	}
	return x.binary(columnar.OpAdd, left, right, at)
}

// ElementOfSize returns an integer type over which getelementptr scales its index by so many bytes, or else I8.
func (x *Expander) ElementOfSize(bytes int64) columnar.TypeID {
	elements := []columnar.TypeID{columnar.I16, columnar.I32, columnar.I64, columnar.I128}
	if i := slices.IndexFunc(elements, func(t columnar.TypeID) bool { return x.Batch.Module.Types.Size[t] == uint64(bytes) }); i >= 0 {
		return elements[i]
	}
	return columnar.I8
}

func (x *Expander) emitProduct(e Expr, at columnar.Row) columnar.Value {
	t := x.asTerm(e)
	times := uint64(t.times) & x.mask(e)
	switch {
	case t.of == e:
		rest, last := x.peel(e)
		return x.binary(columnar.OpMul, rest, last, at)
	case t.times == -1:
		return x.binary(columnar.OpSub, x.constLike(e, 0), t.of, at)
	case times&(times-1) != 0:
		return x.binary(columnar.OpMul, t.of, x.operand(e, 0), at)
	case x.kind[t.of] == UDiv && x.operand(t.of, 1) == x.operand(e, 0):
		return x.binary(columnar.OpAnd, x.operand(t.of, 0), x.constLike(e, -t.times), at)
	}
	return x.binary(columnar.OpShl, t.of, x.constLike(e, int64(bits.TrailingZeros64(times))), at)
}

// emitQuotient never divides by zero or by poison. The start of a recurrence and
// the second half of a sequential minimum are computed where no guard protects them.
func (x *Expander) emitQuotient(dividend, divisor Expr, at columnar.Row) columnar.Value {
	if n, isConstant := x.unsigned(divisor); isConstant && n != 0 {
		if n&(n-1) == 0 {
			return x.binary(columnar.OpLShr, dividend, x.constLike(divisor, int64(bits.TrailingZeros64(n))), at)
		}
		return x.binary(columnar.OpUDiv, dividend, divisor, at)
	}
	t := x.typ[divisor]
	positive := x.emitExtreme(UMax, x.frozen(x.Expand(divisor, at), at), x.Editor.Int(t, 1), at)
	return x.row(at, columnar.OpUDiv, t, 0, x.Expand(dividend, at), positive)
}

func (x *Expander) frozen(v columnar.Value, at columnar.Row) columnar.Value {
	if x.isNeverPoison(v) {
		return v
	}
	return x.row(at, columnar.OpFreeze, x.Batch.TypeOf(v), 0, v)
}

func (x *Expander) emitExtreme(kind Kind, left, right columnar.Value, at columnar.Row) columnar.Value {
	x.Editor.Before(at)
	return x.Editor.Intrinsic(extremeIntrinsics[kind], x.Batch.TypeOf(left), left, right)
}
