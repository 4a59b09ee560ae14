package scev

import (
	"iter"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// This file expands recurrences, which takes induction variables.

// maxSearchedPhis bounds the phis of a header that are tried for one recurrence. The newest come first.
const maxSearchedPhis = 48

// ExpandRecurrence is Expand for a recurrence, but passes over the rows that have it already.
func (x *Expander) ExpandRecurrence(e Expr, at columnar.Row) columnar.Value {
	loop := x.Loop(e)
	if x.Mode == Canonical {
		if value := x.onCounter(e); value != NoExpr {
			return x.Expand(value, at)
		}
	}
	if x.Mode != Canonical && slices.Contains(x.postIncrement, loop) {
		if previous := x.Previous(e); x.advancesSafely(previous) {
			return x.postIncremented(previous, at)
		}
	}
	if x.Mode == Literal {
		if v := x.fromOtherPhi(e, at); v != columnar.NoValue {
			return v
		}
	}
	if x.Mode == Reduced && x.incrementLoop != cfg.NoLoop && x.incrementLoop != loop {
		if v := x.fromUnitPhi(e, at); v != columnar.NoValue {
			return v
		}
	}
	return x.Phi(e).Value()
}

// fromUnitPhi derives e from a phi that counts in ones. It is for the loops around the one
// being reduced, where a further phi would hold a register even while the inner loop is skipped.
func (x *Expander) fromUnitPhi(e Expr, at columnar.Row) columnar.Value {
	if !x.IsAffine(e, x.Loop(e)) || !x.CanEvaluate(e) {
		return columnar.NoValue
	}
	t := x.IntType(e)
	for phi, other := range x.headerPhis(x.Loop(e)) {
		if !x.IsPointer(other) && x.Width(other) >= x.Width(e) && x.is(x.Step(other), 1) && x.PoisonImplies(other, e) && x.claim(phi.Value(), other) {
			iteration := x.Trunc(x.Sub(x.Unknown(phi.Value()), x.Start(other)), t)
			return x.Expand(x.AtIteration(e, iteration), at)
		}
	}
	return columnar.NoValue
}

// onCounter returns a recurrence in terms of its loop's counter, or NoExpr if a phi must do.
func (x *Expander) onCounter(e Expr) Expr {
	loop, width := x.Loop(e), x.Width(e)
	switch {
	case x.IsAffine(e, loop) && !x.CanEvaluate(e):
		before := x.BeforeLoop(loop)
		e = x.Recurrence(loop, x.Start(e), x.Unknown(x.frozen(x.Expand(x.Step(e), before), before)))
	case !x.CanEvaluate(e) || x.size[e] > maxValueSize:
		return NoExpr
	case !x.IsAffine(e, loop): // a binomial needs more bits of the count than it has itself
		width = maxWidth
	}
	return x.AtIteration(e, x.Unknown(x.counter(loop, width)))
}

// headerPhis yields phis of a loop that are recurrences of it, with their expressions.
func (x *Expander) headerPhis(loop cfg.LoopID) iter.Seq2[columnar.Row, Expr] {
	return func(yield func(columnar.Row, Expr) bool) {
		tries := 0
		for phi := range x.Editor.Phis(x.Nest.Header[loop]) {
			if tries++; tries > maxSearchedPhis {
				return
			}
			if x.CanDescribe(x.Batch.Type[phi]) && x.IsRecurrenceOf(x.Of(phi.Value()), loop) && !yield(phi, x.Of(phi.Value())) {
				return
			}
		}
	}
}

// Counter returns the narrowest phi of a loop that is {0,+,1} in at least so many bits, or None.
func (x *Expander) Counter(loop cfg.LoopID, width uint64) columnar.Row {
	found := columnar.Row(columnar.None)
	for phi, e := range x.headerPhis(loop) {
		if x.is(x.Start(e), 0) && x.Step(e) == x.constLike(e, 1) && x.Width(e) >= width &&
			(found == columnar.None || x.Width(e) < x.bitsOf(x.Batch.Type[found])) {
			found = phi
		}
	}
	return found
}

func (x *Expander) counter(loop cfg.LoopID, width uint64) columnar.Value {
	t := columnar.IntType(width)
	if phi := x.Counter(loop, width); phi != columnar.None {
		t = x.Batch.Type[phi]
	}
	return x.Phi(x.Recurrence(loop, x.Const(t, 0), x.Const(t, 1))).Value()
}

// fromOtherPhi derives e from a phi that is wider or runs the other way, unless one is exactly e.
func (x *Expander) fromOtherPhi(e Expr, at columnar.Row) columnar.Value {
	if x.IsPointer(e) || x.findPhi(e) != columnar.None {
		return columnar.NoValue
	}
	for phi, other := range x.headerPhis(x.Loop(e)) {
		if x.IsPointer(other) || x.Width(other) < x.Width(e) {
			continue
		}
		narrow := x.Trunc(other, x.typ[e])
		isReversed := narrow == x.Sub(x.Start(e), e)
		if (narrow == e || isReversed) && x.PoisonImplies(other, e) && x.claim(phi.Value(), other) {
			value := x.Trunc(x.Unknown(phi.Value()), x.typ[e])
			if isReversed {
				value = x.Sub(x.Start(e), value)
			}
			return x.Expand(value, at)
		}
	}
	return columnar.NoValue
}

// findPhi returns a phi that can stand for e, as canStandFor leaves it, or None.
func (x *Expander) findPhi(e Expr) columnar.Row {
	for phi, other := range x.headerPhis(x.Loop(e)) {
		if other == e && (x.Mode != Reduced || x.isExpanded(phi) || slices.Contains(x.chained, phi)) && x.canStandFor(phi, e) {
			return phi
		}
	}
	return columnar.None
}

// Increment returns what a phi of a simple loop's header takes along the back edge.
func (x *Expander) Increment(phi columnar.Row) columnar.Value {
	_, next := x.PhiInputs(phi, x.Nest.Of[x.BlockOf(phi)])
	return next
}

// isExpanded reports whether a phi's increment is one row that reads the phi and does not scale a variable.
func (x *Expander) isExpanded(phi columnar.Row) bool {
	b, next := x.Batch, x.Increment(phi)
	if !next.IsRow() || !slices.Contains(b.OperandsOf(next.Row()), phi.Value()) {
		return false
	}
	if r := next.Row(); b.Op[r] == columnar.OpGetElementPtr {
		_, isConstant := b.ConstantOffset(columnar.TypeID(b.Aux[r]), b.OperandsOf(r)[1:])
		return isConstant || b.Aux[r] == uint32(columnar.I8)
	}
	return b.Op[next] == columnar.OpAdd || b.Op[next] == columnar.OpSub
}

// Phi returns a phi that has the recurrence e of a simple loop, a new one if none can serve.
func (x *Expander) Phi(e Expr) columnar.Row {
	if phi := x.findPhi(e); phi != columnar.None {
		x.dropFlagsOfVisited()
		return phi
	}
	return x.NewPhi(e)
}

// NewPhi adds a phi that has the recurrence e of a simple loop. Later expansions prefer it to older ones.
func (x *Expander) NewPhi(e Expr) columnar.Row {
	loop, editor := x.Loop(e), &x.Editor
	at := x.Batch.Terminator(x.Nest.Latch[loop])
	if loop == x.incrementLoop {
		at = x.incrementAt
	}
	start := x.Expand(x.Start(e), x.BeforeLoop(loop))
	op, step := x.stepOf(e)
	editor.AtStart(x.Nest.Header[loop])
	phi := editor.Phi(x.typ[e], []columnar.Value{start, start}, []columnar.BlockID{x.Nest.Preheader[loop], x.Nest.Latch[loop]})
	x.remember(phi.Row(), e)
	editor.SetOperand(phi.Row(), 1, x.advance(e, op, phi, step, at))
	return phi.Row()
}

// stepOf returns how a phi for e is increased, and by what value.
func (x *Expander) stepOf(e Expr) (columnar.Opcode, columnar.Value) {
	op, step := columnar.OpAdd, x.Step(e)
	if x.IsPointer(e) {
		op = columnar.OpGetElementPtr
	} else if x.asTerm(step).times < 0 {
		op, step = columnar.OpSub, x.Scale(step, -1)
	}
	if x.IsRecurrenceOf(step, x.Loop(e)) {
		return op, x.Phi(step).Value()
	}
	return op, x.Expand(step, x.BeforeLoop(x.Loop(e)))
}

// advance adds the row that takes a phi with the recurrence e one step on.
func (x *Expander) advance(e Expr, op columnar.Opcode, phi, step columnar.Value, at columnar.Row) columnar.Value {
	var flags columnar.Flags
	var aux uint32
	if op == columnar.OpGetElementPtr {
		aux = uint32(columnar.I8)
	} else if op == columnar.OpAdd && x.Mode != Reduced {
		flags = x.provenFlags(e)
	}
	phi, step = x.closed(phi, at), x.closed(step, at)
	x.Editor.Before(at)
	next := x.Editor.Add(op, x.typ[e], flags, aux, phi, step)
	if x.advancesSafely(e) {
		x.remember(next.Row(), x.Next(e))
	}
	return next
}

// provenFlags returns the flags that the sum of a recurrence and its step deserves at any place.
func (x *Expander) provenFlags(e Expr) (flags columnar.Flags) {
	_, noWrap := x.Range(e).plus(x.Range(x.Step(e)), x.mask(e))
	if noWrap.Has(Signed) {
		flags |= columnar.FlagNSW
	}
	if noWrap.Has(Unsigned) && x.isNonNegative(x.Step(e)) {
		flags |= columnar.FlagNUW
	}
	return flags
}

// postIncremented returns the next value of the recurrence e.
func (x *Expander) postIncremented(e Expr, at columnar.Row) columnar.Value {
	phi := x.Phi(e)
	next := x.Increment(phi)
	if x.Loop(e) == x.incrementLoop && !x.IsAvailable(next, x.incrementAt) {
		next = x.HoistIncrement(phi, x.incrementAt)
	}
	if x.IsAvailable(next, at) && x.claim(next, x.Next(e)) {
		return next
	}
	op, step := x.stepOf(e)
	return x.advance(e, op, phi.Value(), step, at)
}

// HoistIncrement computes a phi's increment at an earlier place, if that dominates
// the old one and what is added exists there. It returns the increment, which may
// take several rows. The old flags may rest on the branches in between, so the new rows have none.
func (x *Expander) HoistIncrement(phi, at columnar.Row) columnar.Value {
	b, n, old := x.Batch, &x.Nest, x.Increment(phi)
	if x.IsAvailable(old, at) || !n.Flow.Dominates(n.BlockOf[at], x.BlockOf(old.Row())) || n.Of[n.BlockOf[at]] != n.Of[x.BlockOf(phi)] {
		return old
	}
	var room [maxChain]columnar.Row
	links, next := room[:0], old
	for ; !x.IsAvailable(next, at); next = x.increased(next.Row(), at) {
		links = append(links, next.Row())
		if len(links) == maxChain || x.increased(next.Row(), at) == columnar.NoValue {
			return old
		}
	}
	e := x.Of(old)
	if x.kind[e] != Recurrence || !x.claim(old, e) {
		return old
	}
	x.Editor.Before(at)
	from := next
	for _, link := range slices.Backward(links) {
		operands := slices.Clone(b.OperandsOf(link))
		operands[slices.Index(operands, from)] = next
		from, next = link.Value(), x.Editor.Add(b.Op[link], b.Type[link], 0, b.Aux[link], operands...)
	}
	x.remember(next.Row(), e)
	x.Redirect(old.Row(), next)
	return next
}

// increased returns the operand to which a row adds others that all exist at a place, or NoValue.
func (x *Expander) increased(r, at columnar.Row) columnar.Value {
	op, operands := x.Batch.Op[r], x.Batch.OperandsOf(r)
	isLate := func(v columnar.Value) bool { return !x.IsAvailable(v, at) }
	switch {
	case op != columnar.OpAdd && op != columnar.OpSub && op != columnar.OpGetElementPtr:
	case !slices.ContainsFunc(operands[1:], isLate):
		return operands[0]
	case op == columnar.OpAdd && !isLate(operands[0]):
		return operands[1]
	}
	return columnar.NoValue
}
