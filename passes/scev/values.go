package scev

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// values holds what is known about rows. Rows past the end of a column are new.
type values struct {
	originals columnar.Row // how many rows the batch had at Reset
	editor    *columnar.Editor

	facts []rowFacts
	// extended holds, for each order, the 64-bit extension of a narrower row.
	extended [2][]Expr
}

type rowFacts struct {
	expr  Expr
	older columnar.Row // the next row with the same expression, plus one
	// steady is, for a recurrence's phi, the orders in which it is poison from when it wraps.
	steady NoWrap
	// isTested marks a phi whose increment is not poison when the back edge is taken.
	isTested bool
	// leans marks a row that differs from its expression if flags are dropped.
	leans bool
}

func (v *values) reset(rows int) {
	v.originals, v.facts = columnar.Row(rows), kernels.Zeroed(v.facts, rows)
	v.extended = [2][]Expr{v.extended[0][:0], v.extended[1][:0]}
}

// IsOriginal reports whether a row was there when the analysis began.
func (a *Analysis) IsOriginal(r columnar.Row) bool { return r < a.originals }

// BlockOf returns the block of any row of a function with loops.
func (a *Analysis) BlockOf(r columnar.Row) columnar.BlockID {
	if a.IsOriginal(r) {
		return a.Nest.BlockOf[r]
	}
	return a.editor.BlockOf(r)
}

// CanDescribe reports whether values of a type have expressions: integers of at
// most 64 bits, and pointers that are such integers.
func (a *Analysis) CanDescribe(t columnar.TypeID) bool {
	m := a.Batch.Module
	kind := m.Types.Kind[t]
	return m.Types.Bits[t] <= maxWidth && (kind == columnar.TypeInt || kind == columnar.TypePointer && m.Layout.IsIntegral(m.Types.Len[t]))
}

// Unknown returns a value as an expression that says nothing more about it.
func (a *Analysis) Unknown(v columnar.Value) Expr {
	return a.intern(Unknown, a.Batch.TypeOf(v), uint64(v))
}

// Of returns the expression of a value for whose type CanDescribe holds. A row
// must be reachable, in a function with loops.
func (a *Analysis) Of(v columnar.Value) Expr {
	if !v.IsRow() {
		return a.ofConstant(v)
	}
	if int(v) < len(a.facts) && a.facts[v].expr != NoExpr {
		return a.facts[v].expr
	}
	e := NoExpr
	if a.IsOriginal(v.Row()) && a.depth < maxDepth {
		a.depth++
		e = a.ofRow(v.Row())
		a.depth--
	}
	if e == NoExpr || a.size[e] > maxValueSize || a.traits[e]&hasUndef != 0 {
		e = a.Unknown(v)
	}
	a.remember(v.Row(), e)
	return e
}

// remember records the expression of a row, and lists the row under it once.
func (a *Analysis) remember(r columnar.Row, e Expr) {
	for len(a.facts) <= int(r) {
		a.facts = append(a.facts, rowFacts{})
	}
	facts := &a.facts[r]
	if isListed := facts.expr != NoExpr && a.kind[facts.expr] != Unknown; !isListed {
		facts.expr = e
		if a.kind[e] != Unknown {
			facts.older, a.newestValue[e] = a.newestValue[e], r+1
		}
	}
}

func (a *Analysis) ofConstant(v columnar.Value) Expr {
	b := a.Batch
	if n, isConstant := b.Int(v); isConstant {
		return a.intern(Constant, b.ConstType(v), uint64(n))
	}
	if b.IsConstKind(v, columnar.ConstExpr) {
		if base, offset, ok := b.Address(v); ok && base.Kind() == columnar.KindGlobal && b.ConstType(base) == b.ConstType(v) {
			return a.Offset(a.Unknown(base), offset)
		}
	}
	return a.Unknown(v)
}

// ofRow returns NoExpr for a row that it cannot describe.
func (a *Analysis) ofRow(r columnar.Row) Expr {
	b := a.Batch
	switch op := b.Op[r]; {
	case op.Is(columnar.IsIntBinary):
		return a.ofBinary(r, op, b.Operand(r, 0), b.Operand(r, 1))
	case op.Is(columnar.IsCast) && a.CanDescribe(b.TypeOf(b.Operand(r, 0))):
		return a.ofCast(r, op, b.Operand(r, 0))
	case op == columnar.OpGetElementPtr:
		if offset := a.offsetOf(r); offset != NoExpr {
			return a.Add(a.Of(b.Operand(r, 0)), offset)
		}
	case op == columnar.OpPhi:
		return a.ofPhi(r)
	case op == columnar.OpSelect:
		return a.ofSelect(r)
	case op == columnar.OpIntrinsic:
		for kind := UMin; kind <= SMax; kind++ {
			if b.IntrinsicOf(r) == extremeIntrinsics[kind] {
				return a.extreme(kind, a.Of(b.Args(r)[0]), a.Of(b.Args(r)[1]))
			}
		}
	}
	return NoExpr
}

var extremeIntrinsics = [...]columnar.Intrinsic{UMin: columnar.IntrinsicUMin, SMin: columnar.IntrinsicSMin,
	UMax: columnar.IntrinsicUMax, SMax: columnar.IntrinsicSMax, UMinSeq: columnar.IntrinsicUMin}

func (a *Analysis) ofBinary(r columnar.Row, op columnar.Opcode, left, right columnar.Value) Expr {
	n, isConstant := a.Batch.Int(right)
	width := a.bitsOf(a.Batch.Type[r])
	unsigned := columnar.ZeroExtend(uint64(n), width)
	isShift := isConstant && unsigned < width
	switch {
	case op == columnar.OpAdd:
		return a.Add(a.Of(left), a.Of(right))
	case op == columnar.OpSub:
		return a.Sub(a.Of(left), a.Of(right))
	case op == columnar.OpMul:
		return a.Mul(a.Of(left), a.Of(right))
	case op == columnar.OpShl && isShift:
		return a.Scale(a.Of(left), 1<<unsigned)
	case op == columnar.OpLShr && isShift:
		return a.shiftRight(a.Of(left), unsigned)
	case op == columnar.OpAShr && isShift:
		return a.shiftRightSigned(a.Of(left), unsigned)
	case op == columnar.OpUDiv && !a.is(a.Of(right), 0):
		return a.UDiv(a.Of(left), a.Of(right))
	case op == columnar.OpXor && isConstant && n == -1:
		return a.Offset(a.Scale(a.Of(left), -1), -1)
	case op == columnar.OpAnd && isConstant && n != 0:
		return a.masked(left, unsigned)
	case op == columnar.OpOr && isConstant && uint64(bits.Len64(unsigned)) <= a.trailingZeros(a.Of(left)):
		return a.Offset(a.Of(left), n)
	case op == columnar.OpOr && a.Batch.Flags[r]&columnar.FlagDisjoint != 0:
		a.facts[r].leans = true
		return a.Add(a.Of(left), a.Of(right))
	}
	return NoExpr
}

func (a *Analysis) shiftRight(x Expr, by uint64) Expr { return a.UDiv(x, a.constLike(x, 1<<by)) }

// shiftRightSigned knows the idiom that extends the low bits of a number with two shifts.
func (a *Analysis) shiftRightSigned(x Expr, by uint64) Expr {
	if quotient := a.divideExactly(x, by); quotient != NoExpr {
		return a.Extend(Signed, a.Trunc(quotient, columnar.IntType(a.Width(x)-by)), a.typ[x])
	}
	if a.isNonNegative(x) {
		return a.shiftRight(x, by)
	}
	return NoExpr
}

// divideExactly returns some q with q << by == x, if the coefficients of x show one.
func (a *Analysis) divideExactly(x Expr, by uint64) Expr {
	if n, isConstant := a.Int(x); isConstant && n>>by<<by == n {
		return a.constLike(x, n>>by)
	}
	if t := a.asTerm(x); t.times>>by<<by == t.times {
		return a.Scale(t.of, t.times>>by)
	}
	if a.kind[x] != Add && a.kind[x] != Recurrence {
		return NoExpr
	}
	divides := true
	quotient := a.rebuild(x, func(operand Expr) Expr {
		if part := a.divideExactly(operand, by); part != NoExpr {
			return part
		}
		divides = false
		return operand
	})
	if !divides {
		return NoExpr
	}
	return quotient
}

// masked describes an and with one run of ones.
func (a *Analysis) masked(v columnar.Value, mask uint64) Expr {
	low := uint64(bits.TrailingZeros64(mask))
	run := mask >> low
	if run&(run+1) != 0 {
		return NoExpr
	}
	x := a.Of(v)
	field, length := a.shiftRight(x, low), uint64(bits.Len64(run))
	if low+length < a.Width(x) {
		field = a.Extend(Unsigned, a.Trunc(field, columnar.IntType(length)), a.typ[x])
	}
	return a.Scale(field, 1<<low)
}

func (a *Analysis) ofCast(r columnar.Row, op columnar.Opcode, from columnar.Value) Expr {
	b := a.Batch
	to := b.Type[r]
	switch op {
	case columnar.OpTrunc:
		return a.Trunc(a.Of(from), to)
	case columnar.OpPtrToInt, columnar.OpPtrToAddr:
		return a.Resize(Unsigned, a.ToInt(a.Of(from)), to)
	case columnar.OpBitCast:
		return a.Of(from)
	case columnar.OpSExt:
		return a.extendFor(r, Signed, from, to)
	case columnar.OpZExt:
		e := a.extendFor(r, Unsigned, from, to)
		if b.Flags[r]&columnar.FlagNonNeg != 0 && a.kind[e] != Recurrence && a.kind[a.Of(from)] == Recurrence {
			if signed := a.extendFor(r, Signed, from, to); a.kind[signed] == Recurrence {
				a.facts[r].leans = true
				return signed
			}
		}
		return e
	}
	return NoExpr
}

// offsetOf returns the bytes that a getelementptr adds to its base.
func (a *Analysis) offsetOf(r columnar.Row) Expr {
	b := a.Batch
	t, source := columnar.IntType(a.bitsOf(b.Type[r])), columnar.TypeID(b.Aux[r])
	if !b.Module.Types.IsSized(source) {
		return NoExpr
	}
	offset, constant, walk := NoExpr, int64(0), b.WalkIndexes(source)
	for _, index := range b.OperandsOf(r)[1:] {
		if !a.CanDescribe(b.TypeOf(index)) || a.size[offset] > maxValueSize {
			return NoExpr
		}
		bytes, stride := walk.Step(index)
		constant += bytes
		if stride == 0 {
			continue
		}
		if scaled := a.Scale(a.extendFor(r, Signed, index, t), int64(stride)); offset == NoExpr {
			offset = scaled
		} else {
			offset = a.Add(offset, scaled)
		}
	}
	if offset == NoExpr {
		return a.Const(t, constant)
	}
	return a.Offset(offset, constant)
}

// ofSelect knows the minima and maxima that older compilers write as selects.
func (a *Analysis) ofSelect(r columnar.Row) Expr {
	b := a.Batch
	test := b.Operand(r, 0)
	if !test.IsRow() || b.Op[test] != columnar.OpICmp || b.Module.Types.Kind[b.Type[r]] != columnar.TypeInt ||
		b.TypeOf(b.Operand(test.Row(), 0)) != b.Type[r] || b.Flags[test].Predicate() <= columnar.IntNE {
		return NoExpr
	}
	c := a.comparisonOf(test.Row(), true)
	ifTrue, ifFalse := a.Of(b.Operand(r, 1)), a.Of(b.Operand(r, 2))
	if offset, isConstant := a.Distance(c.less, ifTrue); isConstant && a.Offset(c.more, offset) == ifFalse {
		return a.Offset(a.Min(c.order, c.less, c.more), offset)
	}
	if offset, isConstant := a.Distance(c.more, ifTrue); isConstant && a.Offset(c.less, offset) == ifFalse {
		return a.Offset(a.Max(c.order, c.less, c.more), offset)
	}
	return NoExpr
}
