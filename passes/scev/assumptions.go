package scev

import "github.com/batchc/batchc/columnar"

// Assumption is a predicate that can be checked at run time. A list of them is
// their union, which holds if all do.
type Assumption struct {
	// A comparison has a predicate. Without one, left is an affine recurrence
	// that must not wrap in the order within right back edges.
	predicate   columnar.Predicate
	order       Order
	left, right Expr
}

// AssumeThat states a comparison of two integers of one type.
func AssumeThat(predicate columnar.Predicate, left, right Expr) Assumption {
	return Assumption{predicate: predicate, left: left, right: right}
}

// AssumeNoWrap states that an affine integer recurrence does not wrap, in the sense of [NoWrap].
func AssumeNoWrap(recurrence Expr, order Order) Assumption {
	return Assumption{order: order, left: recurrence}
}

// ExpandCheck returns an i1 that is true if any of the assumptions fails, where
// a recurrence is followed for count back edges. The result is never poison. The
// count, the comparisons and the recurrences' operands must be safe at the place.
func (x *Expander) ExpandCheck(union []Assumption, count Expr, at columnar.Row) columnar.Value {
	fails := columnar.NoValue
	for _, each := range union {
		var one columnar.Value
		if each.predicate == 0 {
			one = x.expandWraps(each.left, each.order, count, at)
		} else {
			one = x.expandCompare(each.predicate.Inverse(), each.left, each.right, at)
		}
		fails = x.either(fails, x.frozen(one, at), at)
	}
	if fails == columnar.NoValue {
		return x.Editor.Bool(false)
	}
	return fails
}

// CheckCost returns about how many instructions ExpandCheck adds, or more than the budget if it cannot work.
func (x *Expander) CheckCost(union []Assumption, count Expr, at columnar.Row, budget int) (cost int) {
	const costOfCompare, costOfOverflow = 2, 8
	x.priced = x.priced[:0]
	add := func(parts ...Expr) {
		for _, e := range parts {
			cost += x.price(e, at, budget-cost)
			if !x.IsSafeAt(e, at) {
				cost += budget + 1
			}
		}
	}
	for _, each := range union {
		cost += costOfCompare
		if each.predicate != 0 {
			add(each.left, each.right)
		} else if allowed := x.allowedSteps(each.left, each.order); allowed != NoExpr {
			add(x.Extend(Unsigned, count, columnar.I64), allowed)
		} else {
			add(count, x.Start(each.left), x.Step(each.left))
			cost += costOfOverflow
		}
	}
	return cost
}

func (x *Expander) either(first, second columnar.Value, at columnar.Row) columnar.Value {
	if first == columnar.NoValue {
		return second
	}
	return x.row(at, columnar.OpOr, columnar.I1, 0, first, second)
}

func (x *Expander) expandCompare(p columnar.Predicate, left, right Expr, at columnar.Row) columnar.Value {
	return x.compare(p, x.Expand(left, at), x.Expand(right, at), at)
}

func (x *Expander) compare(p columnar.Predicate, left, right columnar.Value, at columnar.Row) columnar.Value {
	x.Editor.Before(at)
	return x.Editor.Compare(p, left, right)
}

// headroom returns, in 64 bits, how far a recurrence can fall or rise from its start before it wraps.
func (x *Expander) headroom(e Expr, order Order) (down, up Expr) {
	rank := x.Offset(x.Extend(order, x.Start(e), columnar.I64), int64(order.bias(x.mask(e))))
	return rank, x.Sub(x.Const(columnar.I64, int64(x.mask(e))), rank)
}

// allowedSteps returns how many constant steps a recurrence can take without wrapping. It is NoExpr for other steps.
func (x *Expander) allowedSteps(e Expr, order Order) Expr {
	step, isConstant := x.Int(x.Step(e))
	if !isConstant {
		return NoExpr
	}
	down, room := x.headroom(e, order)
	if step < 0 {
		room = down
	}
	return x.UDiv(room, x.Const(columnar.I64, int64(magnitude(step))))
}

// expandWraps returns whether a recurrence wraps within count back edges: whether |step| * count exceeds its headroom.
func (x *Expander) expandWraps(e Expr, order Order, count Expr, at columnar.Row) columnar.Value {
	count = x.Extend(Unsigned, count, columnar.I64)
	if allowed := x.allowedSteps(e, order); allowed != NoExpr {
		return x.expandCompare(columnar.IntUGT, count, allowed, at)
	}
	editor, step := &x.Editor, x.Extend(Signed, x.Step(e), columnar.I64)
	down, up := x.headroom(e, order)
	falls := x.expandCompare(columnar.IntSLT, step, x.constLike(step, 0), at)
	room := x.row(at, columnar.OpSelect, columnar.I64, 0, falls, x.Expand(down, at), x.Expand(up, at))
	stride := x.Max(Signed, step, x.Scale(step, -1))
	if _, fits := product(x.Range(count)[Unsigned].Hi, x.mask(e)>>1+1); fits {
		return x.compare(columnar.IntUGT, x.Expand(x.Mul(stride, count), at), room, at)
	}
	left, right := x.Expand(stride, at), x.Expand(count, at)
	editor.Before(at)
	both := editor.Intrinsic(columnar.IntrinsicUMulOverflow, columnar.Flagged(columnar.I64), left, right)
	distance := editor.Add(columnar.OpExtractValue, columnar.I64, 0, 0, both, columnar.Literal(0))
	overflows := editor.Add(columnar.OpExtractValue, columnar.I1, 0, 0, both, columnar.Literal(1))
	return x.either(overflows, x.compare(columnar.IntUGT, distance, room, at), at)
}
