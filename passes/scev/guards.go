package scev

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

type relation uint8

const (
	equal relation = iota
	unequal
	below
	atMost
)

// comparison states a relation between two integers of one type.
type comparison struct {
	relation   relation
	order      Order
	less, more Expr
	isSwapped  bool // less is the second operand of the icmp
}

// comparisonOf returns what holds when an icmp of describable values gives this result.
func (a *Analysis) comparisonOf(test columnar.Row, result bool) comparison {
	b := a.Batch
	p := b.Flags[test].Predicate()
	if !result {
		p = p.Inverse()
	}
	c := comparison{less: a.ToInt(a.Of(b.Operand(test, 0))), more: a.ToInt(a.Of(b.Operand(test, 1)))}
	if p.IsSigned() {
		c.order, p = Signed, p-(columnar.IntSGT-columnar.IntUGT)
	}
	if p == columnar.IntUGT || p == columnar.IntUGE {
		c.less, c.more, c.isSwapped, p = c.more, c.less, true, p.Swapped()
	}
	switch p {
	case columnar.IntNE:
		c.relation = unequal
	case columnar.IntULT:
		c.relation = below
	case columnar.IntULE:
		c.relation = atMost
	}
	return c
}

func (a *Analysis) isComparison(v columnar.Value) bool {
	b := a.Batch
	return v.IsRow() && b.Op[v] == columnar.OpICmp && a.CanDescribe(b.TypeOf(b.Operand(v.Row(), 0)))
}

// conjuncts returns two conditions that both have this result when v has it. If
// isLazy, the second may be poison when the first has the other result.
func (a *Analysis) conjuncts(v columnar.Value, result bool) (first, second columnar.Value, isLazy, ok bool) {
	b, r := a.Batch, v.Row()
	op, kept, fixed, other := columnar.OpAnd, uint32(1), uint32(2), int64(0)
	if !result {
		op, kept, fixed, other = columnar.OpOr, 2, 1, -1
	}
	if v.IsRow() && b.Op[r] == op {
		return b.Operand(r, 0), b.Operand(r, 1), false, true
	}
	if v.IsRow() && b.Op[r] == columnar.OpSelect {
		if n, isConstant := b.Int(b.Operand(r, fixed)); isConstant && n == other {
			return b.Operand(r, 0), b.Operand(r, kept), true, true
		}
	}
	return 0, 0, false, false
}

const (
	maxGuards     = 8
	maxGuardSteps = 12 // dominators that are searched
	maxLogicDepth = 4
)

// guards are comparisons that hold whenever a loop is entered.
type guards struct {
	len   int
	items [maxGuards]comparison
}

// findGuards gathers the branches that lead to a loop, the nearest first.
func (a *Analysis) findGuards(g *guards, loop cfg.LoopID) {
	b, flow := a.Batch, a.Nest.Flow
	block := a.Nest.Header[loop]
	for step := 0; step < maxGuardSteps && flow.Parent[block] != columnar.None; step, block = step+1, flow.Parent[block] {
		from, inner := flow.Parent[block], a.Nest.Of[block]
		isOnlyWay := len(flow.Pred.Of(block)) == 1 || inner != cfg.NoLoop && a.Nest.Header[inner] == block && a.Nest.Entering[inner] == from
		if branch := b.Terminator(from); isOnlyWay && b.Op[branch] == columnar.OpBr && len(b.OperandsOf(branch)) == 3 {
			a.addGuard(g, b.Operand(branch, 0), b.Operand(branch, 1) == block.Value(), 0)
		}
	}
}

func (a *Analysis) addGuard(g *guards, test columnar.Value, result bool, depth int) {
	if first, second, _, ok := a.conjuncts(test, result); ok && depth < maxLogicDepth {
		a.addGuard(g, first, result, depth+1)
		a.addGuard(g, second, result, depth+1)
	} else if g.len < maxGuards && a.isComparison(test) {
		g.items[g.len] = a.comparisonOf(test.Row(), result)
		g.len++
	}
}

// applyGuards narrows the range of e by the guards that compare it.
func (a *Analysis) applyGuards(e Expr, r Range, g *guards) Range {
	mask := a.mask(e)
	for _, c := range g.items[:g.len] {
		if c.less != e && c.more != e {
			continue
		}
		other, gap := a.Range(c.less^c.more^e), uint64(0)
		if c.relation == below {
			gap = 1
		}
		switch bounds := other[c.order]; {
		case c.relation == equal:
			r = r.narrowed(Unsigned, bounds, mask)
		case c.relation == unequal:
			for _, order := range orders {
				r = r.narrowed(order, r[order].except(other[order]), mask)
			}
		case c.less == e:
			r = r.narrowed(c.order, Interval{0, bounds.Hi - gap}, mask)
		default:
			r = r.narrowed(c.order, Interval{bounds.Lo + gap, mask}, mask)
		}
	}
	return r
}

// except removes a single number from an end of the interval.
func (i Interval) except(single Interval) Interval {
	switch single {
	case Interval{i.Lo, i.Lo}:
		i.Lo++
	case Interval{i.Hi, i.Hi}:
		i.Hi--
	}
	return i
}

// provesAtMost reports whether x <= y under the guards.
func (a *Analysis) provesAtMost(g *guards, order Order, x, y Expr) bool {
	if x == y || a.rangeUnder(x, g)[order].Hi <= a.rangeUnder(y, g)[order].Lo {
		return true
	}
	for _, c := range g.items[:g.len] {
		if c.relation < below || c.order != order || a.Width(c.less) > a.Width(x) {
			continue
		}
		up, sameLess := a.Distance(a.Extend(order, c.less, a.typ[x]), x)
		down, sameMore := a.Distance(y, a.Extend(order, c.more, a.typ[x]))
		if sameLess && sameMore && (up == 0 && down == 0 || c.relation == below && min(up, down) == 0 && up+down == 1) {
			return true
		}
	}
	return false
}
