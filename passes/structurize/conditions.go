package structurize

import "github.com/batchc/batchc/columnar"

// condition says which lanes take an edge. A negation costs nothing until a phi
// needs it, since a branch can exchange its successors.
type condition struct {
	value   columnar.Value // NoValue is true
	negated bool
}

var (
	always = condition{columnar.NoValue, false}
	never  = condition{columnar.NoValue, true}
)

func (c condition) isConstant() bool { return c.value == columnar.NoValue }

func (c condition) not() condition { return condition{c.value, !c.negated} }

// atEndOf makes new rows go last in a block, but before any terminator.
func (r *rebuilder) atEndOf(block columnar.BlockID) {
	if last := r.LastRow(block); last != columnar.None && r.Batch.Op[last].Is(columnar.IsTerminator) {
		r.Before(last)
	} else {
		r.AtEnd(block)
	}
}

// valueOf returns a condition as an i1 that is available at the end of a block of that scope.
func (r *rebuilder) valueOf(c condition, block columnar.BlockID, home scopeID) columnar.Value {
	switch {
	case c.isConstant():
		return r.Bool(c == always)
	case c.negated:
		r.atEndOf(block)
		return r.own(r.Not(c.value), home)
	}
	return c.value
}

func (r *rebuilder) either(x, y condition, block columnar.BlockID, home scopeID) condition {
	switch {
	case x == never:
		return y
	case x == y.not():
		return always
	case x.negated && y.negated && !y.isConstant():
		r.atEndOf(block)
		return condition{r.own(r.Binary(columnar.OpAnd, x.value, y.value), home), true}
	}
	left, right := r.valueOf(x, block, home), r.valueOf(y, block, home)
	r.atEndOf(block)
	return condition{value: r.own(r.Binary(columnar.OpOr, left, right), home)}
}

// mergeConditions returns which lanes of the current scope have taken one of the deferred edges.
func (r *rebuilder) mergeConditions(list []arrivalID) condition {
	// Comparing at the guard keeps the many conditions of a switch from being live at once.
	if only := &r.arrival[list[0]]; len(list) == 1 && only.scope == r.current {
		return r.conditionOf(only, r.tail)
	}
	return r.merge(list, func(a *arrival, before condition) condition {
		if a.speculated {
			return r.either(before, a.condition, a.from, a.scope)
		}
		return r.conditionOf(a, a.from)
	}, r.joinConditions)
}

func (r *rebuilder) joinConditions(id scopeID, skipped, inner condition) condition {
	s := &r.scope[id]
	switch {
	case s.isLoop:
		return condition{r.carry(inner.value, id), inner.negated}
	case inner == always:
		return r.either(skipped, s.guard, s.branch, s.parent)
	}
	if skipped == s.guard.not() { // as it is for every lane that skips
		skipped = always
	}
	negated := inner.negated && (skipped.negated || skipped == always)
	if negated {
		inner, skipped = inner.not(), skipped.not()
	}
	return condition{r.addJoinPhi(id, columnar.I1, r.valueOf(skipped, s.branch, s.parent), r.valueOf(inner, s.tail, id)), negated}
}

// conditionOf returns the condition of a deferred edge. That of a switch is
// computed when first needed, in a block of the arrival's scope.
func (r *rebuilder) conditionOf(a *arrival, block columnar.BlockID) condition {
	b, row := r.Batch, a.slot.branch
	if !a.fromSwitch {
		return a.condition
	}
	a.fromSwitch, a.condition = false, never
	addCase := func(value columnar.Value) {
		r.atEndOf(block)
		matches := r.own(r.Compare(columnar.IntEQ, b.Operand(row, 0), value), a.scope)
		a.condition = r.either(a.condition, condition{value: matches}, block, a.scope)
	}
	values, targets, otherwise := b.Cases(row)
	if a.isDefault {
		for i, to := range targets {
			if to != otherwise {
				addCase(values[i])
			}
		}
		a.condition = a.condition.not()
		return a.condition
	}
	for at := a.lastCase; at != 0; at = r.cases[at].previous {
		addCase(r.cases[at].value)
	}
	return a.condition
}
