package structurize

import "github.com/batchc/batchc/columnar"

// mergedSoFar is what the arrivals within a scope amount to.
type mergedSoFar struct {
	scope scopeID
	condition
}

// merge folds what deferred edges carry into one value of the current scope. It
// treats the edges as assignments to a variable, and passes that out of each
// closed scope through join. Lanes that enter a scope have taken none of the
// earlier edges, so in each scope the variable starts as never.
func (r *rebuilder) merge(list []arrivalID, assign func(a *arrival, before condition) condition,
	join func(id scopeID, skipped, inner condition) condition,
) condition {
	stack := r.stack[:0]
	leaveScope := func() {
		inner, skipped := stack[len(stack)-1], never
		stack = stack[:len(stack)-1]
		parent := r.scope[inner.scope].parent
		if n := len(stack) - 1; n >= 0 && stack[n].scope == parent {
			skipped, stack = stack[n].condition, stack[:n]
		}
		stack = append(stack, mergedSoFar{parent, join(inner.scope, skipped, inner.condition)})
		r.work--
	}
	for _, id := range list {
		a := &r.arrival[id]
		for len(stack) > 0 && !r.encloses(stack[len(stack)-1].scope, a.scope) {
			leaveScope()
		}
		before := never
		if n := len(stack) - 1; n >= 0 && stack[n].scope == a.scope {
			before, stack = stack[n].condition, stack[:n]
		}
		stack = append(stack, mergedSoFar{a.scope, assign(a, before)})
		if r.work <= 0 {
			return never // the function is refused
		}
	}
	for r.isClosed(stack[len(stack)-1].scope) {
		leaveScope()
	}
	r.stack = stack
	return stack[len(stack)-1].condition
}

// mergeValues merges the inputs of a block's phis, and returns where the results start in values.
func (r *rebuilder) mergeValues(block columnar.BlockID, list []arrivalID) (start uint32) {
	start = uint32(len(r.values))
	for i, t := range r.phiTypes(block) {
		input := func(a *arrival, before condition) condition {
			v := r.values[a.values+uint32(i)]
			if a.speculated {
				v = r.choose(a, v, before.value)
			}
			return condition{value: v}
		}
		merged := r.merge(list, input, func(id scopeID, skipped, inner condition) condition {
			switch {
			case inner.value == columnar.NoValue || inner.value == skipped.value:
				return skipped
			case skipped.value == columnar.NoValue || r.scope[id].isLoop:
				return condition{value: r.carry(inner.value, id)}
			}
			return condition{value: r.addJoinPhi(id, t, skipped.value, inner.value)}
		})
		r.values = append(r.values, merged.value)
	}
	return start
}
