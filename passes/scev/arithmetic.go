package scev

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// term is a multiple of an expression that is neither a sum nor a multiple.
type term struct {
	of    Expr
	times int64
}

// maxProductSize bounds the product of the sizes of two factors that are multiplied out.
const maxProductSize = 256

// Add returns the sum of two expressions of one width, at most one of them a pointer.
func (a *Analysis) Add(x, y Expr) Expr {
	m, xIsConstant := a.Int(x)
	n, yIsConstant := a.Int(y)
	switch {
	case xIsConstant && m == 0:
		return y
	case yIsConstant && n == 0:
		return x
	case xIsConstant && yIsConstant:
		return a.Const(a.typ[x], m+n)
	case a.kind[x] == Recurrence && a.IsInvariant(y, a.Loop(x)):
		return a.Recurrence(a.Loop(x), a.Add(a.Start(x), y), a.Step(x))
	case a.kind[y] == Recurrence && a.IsInvariant(x, a.Loop(y)):
		return a.Add(y, x)
	}
	base := len(a.terms)
	constant := a.pushTerms(x) + a.pushTerms(y)
	return a.sumTerms(a.IntType(x), base, constant)
}

// Offset returns x plus a constant.
func (a *Analysis) Offset(x Expr, n int64) Expr {
	if n == 0 {
		return x
	}
	return a.Add(x, a.constLike(x, n))
}

// Sub returns x less the integer y.
func (a *Analysis) Sub(x, y Expr) Expr { return a.Add(x, a.Scale(y, -1)) }

// SplitOffset divides an expression into a constant and the rest.
func (a *Analysis) SplitOffset(e Expr) (rest Expr, offset int64) {
	switch a.kind[e] {
	case Constant:
		return a.constLike(e, 0), int64(a.payload[e])
	case Add:
		if n, isConstant := a.Int(a.operand(e, 0)); isConstant {
			return a.without(e, 0), n
		}
	case Recurrence:
		if rest, offset = a.SplitOffset(a.Start(e)); offset != 0 {
			return a.Recurrence(a.Loop(e), rest, a.Step(e)), offset
		}
	}
	return e, 0
}

func (a *Analysis) asTerm(e Expr) term {
	if a.kind[e] == Mul {
		if n, isConstant := a.Int(a.operand(e, 0)); isConstant {
			return term{a.operand(e, 1), n}
		}
	}
	return term{e, 1}
}

// pushTerms pushes the terms of e, and returns its constant.
func (a *Analysis) pushTerms(e Expr) (constant int64) {
	switch a.kind[e] {
	case Constant:
		return int64(a.payload[e])
	case Add:
		for _, operand := range a.Operands(e) {
			constant += a.pushTerms(operand)
		}
	default:
		a.terms = append(a.terms, a.asTerm(e))
	}
	return constant
}

// sumTerms pops the terms from base on, and returns their sum with a constant.
func (a *Analysis) sumTerms(t columnar.TypeID, base int, constant int64) Expr {
	loop := cfg.NoLoop // the last loop with a recurrence among the terms
	for _, each := range a.terms[base:] {
		if a.kind[each.of] == Recurrence && (loop == cfg.NoLoop || !a.IsInvariant(each.of, loop)) {
			loop = a.Loop(each.of)
		}
	}
	if loop != cfg.NoLoop {
		merged := a.mergeRecurrences(t, loop, base, constant)
		constant = a.pushTerms(merged)
		if !a.IsRecurrenceOf(merged, loop) { // the steps cancelled
			return a.sumTerms(t, base, constant)
		}
	}
	terms, first := a.terms[base:], len(a.pending)
	slices.SortFunc(terms, func(x, y term) int { return cmp.Compare(x.of, y.of) })
	width := a.Batch.Module.Types.Bits[t]
	if columnar.SignExtend(uint64(constant), width) != 0 {
		a.pending = append(a.pending, a.Const(t, constant))
	}
	for i, each := range terms {
		if i+1 < len(terms) && terms[i+1].of == each.of {
			terms[i+1].times += each.times
		} else if columnar.SignExtend(uint64(each.times), width) != 0 {
			a.pending = append(a.pending, a.multiple(each))
		}
	}
	a.terms = a.terms[:base]
	if len(a.pending) == first {
		return a.Const(t, 0)
	}
	return a.internPending(Add, first)
}

// mergeRecurrences takes out the terms that are recurrences of a loop or
// invariant in it, and returns their sum with a constant.
func (a *Analysis) mergeRecurrences(t columnar.TypeID, loop cfg.LoopID, base int, constant int64) Expr {
	start, step, kept := a.Const(t, constant), a.Const(t, 0), base
	for i := base; i < len(a.terms); i++ {
		switch each := a.terms[i]; {
		case a.IsRecurrenceOf(each.of, loop):
			start, step = a.Add(start, a.Start(each.of)), a.Add(step, a.Step(each.of))
		case a.IsInvariant(each.of, loop):
			start = a.Add(start, a.multiple(each))
		default:
			a.terms[kept] = each
			kept++
		}
	}
	a.terms = a.terms[:kept]
	return a.Recurrence(loop, start, step)
}

func (a *Analysis) multiple(t term) Expr {
	switch columnar.ZeroExtend(uint64(t.times), a.Width(t.of)) {
	case 0:
		return a.constLike(t.of, 0)
	case 1:
		return t.of
	}
	return a.intern(Mul, a.typ[t.of], 0, a.constLike(t.of, t.times), t.of)
}

// Scale returns an integer times a constant.
func (a *Analysis) Scale(x Expr, n int64) Expr {
	switch {
	case n == 1:
		return x
	case a.kind[x] == Constant:
		return a.Const(a.typ[x], int64(a.payload[x])*n)
	case a.kind[x] == Add || a.kind[x] == Recurrence:
		return a.rebuild(x, func(operand Expr) Expr { return a.Scale(operand, n) })
	}
	t := a.asTerm(x)
	return a.multiple(term{t.of, t.times * n})
}

// IsMultiple reports whether x is n times y.
func (a *Analysis) IsMultiple(x, y Expr, n int64) bool {
	if m, isConstant := a.Int(y); isConstant {
		return a.is(x, columnar.SignExtend(uint64(m*n), a.Width(y)))
	}
	return a.Scale(y, n) == x
}

// Mul returns the product of two integers of one type.
func (a *Analysis) Mul(x, y Expr) Expr {
	if n, isConstant := a.Int(x); isConstant {
		return a.Scale(y, n)
	}
	if n, isConstant := a.Int(y); isConstant {
		return a.Scale(x, n)
	}
	if int(a.size[x])*int(a.size[y]) <= maxProductSize {
		if product := a.mulRecurrence(x, y); product != NoExpr {
			return product
		}
		if product := a.mulRecurrence(y, x); product != NoExpr {
			return product
		}
	}
	left, right, base := a.asTerm(x), a.asTerm(y), len(a.pending)
	a.pushFlattened(Mul, left.of)
	a.pushFlattened(Mul, right.of)
	slices.Sort(a.pending[base:])
	return a.multiple(term{a.internPending(Mul, base), left.times * right.times})
}

// mulRecurrence returns the product as a recurrence of x's loop, if it is one.
func (a *Analysis) mulRecurrence(x, y Expr) Expr {
	if a.kind[x] != Recurrence {
		return NoExpr
	}
	var start, step Expr
	switch loop := a.Loop(x); {
	case a.IsInvariant(y, loop):
		start, step = a.Mul(a.Start(x), y), a.Mul(a.Step(x), y)
	case a.IsRecurrenceOf(y, loop): // Δ(xy) = Δx (y + Δy) + x Δy
		start, step = a.Mul(a.Start(x), a.Start(y)), a.Add(a.Mul(a.Step(x), a.Next(y)), a.Mul(x, a.Step(y)))
	default:
		return NoExpr
	}
	if !a.isStep(step, a.Loop(x)) {
		return NoExpr
	}
	return a.Recurrence(a.Loop(x), start, step)
}

// UDiv returns the unsigned quotient of two integers of one type. The divisor is not the constant zero.
func (a *Analysis) UDiv(x, y Expr) Expr {
	divisor, isConstant := a.unsigned(y)
	if isConstant && divisor != 0 {
		if quotient := a.divideBy(x, divisor); quotient != NoExpr {
			return quotient
		}
	}
	return a.intern(UDiv, a.typ[x], 0, x, y)
}

// divideBy returns a simpler form of a quotient, if there is one.
func (a *Analysis) divideBy(x Expr, divisor uint64) Expr {
	if n, isConstant := a.unsigned(x); isConstant {
		return a.constLike(x, int64(n/divisor))
	}
	switch t := a.asTerm(x); {
	case divisor == 1:
		return x
	case t.times > 1 && uint64(t.times)%divisor == 0 && a.NoWrap(x).Has(Unsigned):
		return a.Scale(t.of, int64(uint64(t.times)/divisor))
	case a.kind[x] == UDiv:
		if inner, isConstant := a.unsigned(a.operand(x, 1)); isConstant && inner != 0 && inner <= a.mask(x)/divisor {
			return a.UDiv(a.operand(x, 0), a.constLike(x, int64(inner*divisor)))
		}
	}
	return NoExpr
}

// Min returns the lesser of two integers of one type.
func (a *Analysis) Min(order Order, x, y Expr) Expr { return a.extreme(UMin+Kind(order), x, y) }

// Max returns the greater of two integers of one type.
func (a *Analysis) Max(order Order, x, y Expr) Expr { return a.extreme(UMax+Kind(order), x, y) }

func orderOfExtreme(kind Kind) (order Order, isMax bool) {
	if kind == UMinSeq {
		return Unsigned, false
	}
	return Order(kind-UMin) & 1, kind >= UMax
}

func (a *Analysis) extreme(kind Kind, x, y Expr) Expr {
	order, isMax := orderOfExtreme(kind)
	if a.Range(y)[order].Hi <= a.Range(x)[order].Lo {
		x, y = y, x
	}
	if a.Range(x)[order].Hi <= a.Range(y)[order].Lo {
		if isMax {
			return y
		}
		return x
	}
	base := len(a.pending)
	a.pushFlattened(kind, x)
	a.pushFlattened(kind, y)
	slices.Sort(a.pending[base:])
	a.pending = a.pending[:base+len(slices.Compact(a.pending[base:]))]
	return a.internPending(kind, base)
}

func (a *Analysis) minSequential(x, y Expr) Expr {
	if a.Range(x)[Unsigned].Lo > 0 || a.PoisonImplies(y, x) {
		return a.extreme(UMin, x, y)
	}
	if a.Range(x)[Unsigned].Hi <= a.Range(y)[Unsigned].Lo {
		return x
	}
	return a.intern(UMinSeq, a.typ[x], 0, x, y)
}

// Distance returns to - from, for expressions of one type, if it is a constant.
func (a *Analysis) Distance(from, to Expr) (int64, bool) {
	if from == to {
		return 0, true
	}
	fromRest, fromOffset := a.SplitOffset(from)
	toRest, toOffset := a.SplitOffset(to)
	return columnar.SignExtend(uint64(toOffset-fromOffset), a.Width(to)), fromRest == toRest
}
