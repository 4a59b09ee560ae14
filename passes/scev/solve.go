package scev

import (
	"math"
	"math/bits"

	"github.com/batchc/batchc/columnar"
)

// ofComparison counts a loop that goes on as long as a comparison of two values holds.
func (c *counter) ofComparison(test comparison, less, more columnar.Value) limit {
	header, assumed := c.Nest.Header[c.loop], len(c.assumptions)
	test.less, test.more = c.affineForm(c.SeenFrom(header, test.less)), c.affineForm(c.SeenFrom(header, test.more))
	var l limit
	switch lessMoves, moreMoves := c.IsAffine(test.less, c.loop), c.IsAffine(test.more, c.loop); {
	case !lessMoves && !c.IsInvariant(test.less, c.loop), !moreMoves && !c.IsInvariant(test.more, c.loop):
	case !lessMoves && !moreMoves:
	case test.relation == equal:
		l = c.whileZero(c.Sub(test.less, test.more))
	case test.relation == unequal && lessMoves && moreMoves:
		l = c.untilZero(c.Sub(test.less, test.more), columnar.NoValue)
	case test.relation == unequal && lessMoves:
		l = c.untilZero(c.Sub(test.less, test.more), less)
	case test.relation == unequal:
		l = c.untilZero(c.Sub(test.more, test.less), more)
	case !moreMoves:
		l = c.untilPast(approach{test, less, test.less, test.more, 1})
	case !lessMoves:
		l = c.untilPast(approach{test, more, test.more, test.less, -1})
	}
	if l.bound == NoExpr {
		c.assumptions = c.assumptions[:assumed]
	}
	return l
}

// affineForm assumes, if it may, that the narrow recurrence in an extension does not wrap.
func (c *counter) affineForm(e Expr) Expr {
	if kind := c.kind[e]; c.mayAssume && (kind == ZExt || kind == SExt) && c.IsAffine(c.operand(e, 0), c.loop) {
		order := Order(kind - ZExt)
		c.assumptions = append(c.assumptions, AssumeNoWrap(c.operand(e, 0), order))
		return c.ExtendRecurrence(order, c.operand(e, 0), c.typ[e])
	}
	return e
}

// mustEndHere reports whether the comparison at hand is the only way to get out of the loop.
func (c *counter) mustEndHere() bool { return c.isSoleTest && c.MustReachExit(c.loop) }

// steadiness returns the orders in which the compared value cannot wrap while it is compared.
func (c *counter) steadiness(v columnar.Value) NoWrap {
	if v == columnar.NoValue || !c.IsAffine(c.Of(v), c.loop) {
		return 0
	}
	e := c.Of(v)
	steady := c.noWrap[e] | c.steadyIn(c.loop, v)
	if steady == Signed.bit() && c.isNonNegative(c.Start(e)) && c.isNonNegative(c.Step(e)) {
		return noWrapAtAll
	}
	return steady
}

func (c *counter) whileZero(e Expr) limit {
	if !c.IsAffine(e, c.loop) || c.Range(c.Step(e))[Unsigned].Lo == 0 {
		return limit{}
	}
	one := c.constLike(e, 1)
	return c.exactly(c.Sub(one, c.Min(Unsigned, c.Start(e), one)), 1)
}

// untilZero solves start + count*step = 0 for the least count. The recurrence
// differs by an invariant from the compared value v, unless that is NoValue.
func (c *counter) untilZero(e Expr, v columnar.Value) limit {
	if !c.IsAffine(e, c.loop) {
		return limit{}
	}
	step, isConstant := c.Int(c.Step(e))
	distance, stride := c.Start(e), c.Scale(c.Step(e), -1)
	if least, _ := c.signedBounds(c.Step(e)); least > 0 {
		distance, stride = c.Scale(distance, -1), c.Step(e)
	} else if _, most := c.signedBounds(c.Step(e)); most >= 0 {
		return limit{}
	}
	zeros := uint64(bits.TrailingZeros64(uint64(step)))
	odd, divides := int64(magnitude(step)>>zeros), isConstant && c.trailingZeros(distance) >= zeros
	switch {
	case divides && (odd == 1 || c.kind[distance] == Constant):
	case isConstant && c.kind[distance] == Constant:
		return limit{never: true}
	case c.steadiness(v) != 0 && c.mustEndHere(): // to miss zero would be to wrap
		return c.exactly(c.UDiv(distance, stride), math.MaxUint64)
	case divides, isConstant && c.mustEndHere() && c.isFinite(c.loop):
	case isConstant && c.mayAssume:
		low := c.Trunc(distance, columnar.IntType(zeros))
		c.assumptions = append(c.assumptions, AssumeThat(columnar.IntEQ, low, c.constLike(low, 0)))
	default:
		return limit{}
	}
	return c.exactly(c.shiftRight(c.Scale(distance, inverse(odd)), zeros), math.MaxUint64)
}

// approach is a recurrence that is compared with an invariant end.
type approach struct {
	comparison
	value       columnar.Value
	moving, end Expr
	direction   int64 // 1 if it must rise to leave the loop, and -1 if it must fall
}

// room returns how far the end is, at least, from where the order wraps.
func (c *counter) room(p *approach, known *guards) uint64 {
	bounds := c.rangeUnder(p.end, known)[p.order]
	if p.direction > 0 {
		return c.mask(p.end) - bounds.Hi
	}
	return bounds.Lo
}

// hasRoom reports whether the end is so far from where the order wraps.
func (c *counter) hasRoom(p *approach, room uint64) bool {
	return c.room(p, nil) >= room || c.room(p, c.entryGuards()) >= room
}

// assumeRoom assumes, if it may, that the end is so far from where the order wraps.
func (c *counter) assumeRoom(p *approach, room uint64) bool {
	if !c.mayAssume {
		return false
	}
	predicate, rank := columnar.IntUGE, room
	if p.direction > 0 {
		predicate, rank = columnar.IntULE, c.mask(p.end)-room
	}
	if p.order == Signed {
		predicate += columnar.IntSGT - columnar.IntUGT
	}
	c.assumptions = append(c.assumptions, AssumeThat(predicate, p.end, c.constLike(p.end, int64(rank-p.order.bias(c.mask(p.end))))))
	return true
}

// untilPast counts the steps that a recurrence needs to reach or pass its end.
func (c *counter) untilPast(p approach) limit {
	start, stride, one := c.Start(p.moving), c.Scale(c.Step(p.moving), p.direction), c.constLike(p.end, 1)
	isSteady := c.steadiness(p.value).Has(p.order)
	least, most := c.signedBounds(stride)
	if least <= 0 {
		least, most = c.rangeUnder(stride, c.entryGuards()).signed(c.mask(stride))
	}
	if least <= 0 {
		// With a stride that leads nowhere, the loop must end at its first test.
		if !isSteady || most <= 0 || p.direction < 0 || !c.mustEndHere() || !c.isFinite(c.loop) {
			return limit{}
		}
		stride, least = c.Max(Unsigned, stride, one), 1
	}
	if p.relation == atMost {
		if !c.hasRoom(&p, 1) && (!isSteady || !c.mustEndHere()) && !c.assumeRoom(&p, 1) {
			return limit{}
		}
		p.end = c.Offset(p.end, p.direction)
	}
	_, isConstant := c.Int(stride)
	switch overshoot := uint64(most - 1); {
	case isSteady:
	case c.hasRoom(&p, overshoot):
	case isConstant && most&(most-1) == 0 && c.mustEndHere() && c.isFinite(c.loop): // to wrap once would be to go round for ever
	case !isConstant || !c.assumeRoom(&p, overshoot):
		return limit{}
	}
	low, high := start, p.end
	if p.direction < 0 {
		low, high = high, low
	}
	from, to := c.Range(low)[p.order].Lo, c.Range(high)[p.order].Hi
	if from >= to {
		return c.exactly(c.constLike(start, 0), 0)
	}
	if !c.provesAtMost(&guards{}, p.order, low, high) && !c.provesAtMost(c.entryGuards(), p.order, low, high) {
		high = c.Max(p.order, low, high)
	}
	return c.exactly(c.divideUp(c.Sub(high, low), stride, to-from), (to-from-1)/uint64(least)+1)
}

// divideUp returns the quotient, rounded up, of a distance that is at most longest.
func (c *counter) divideUp(distance, stride Expr, longest uint64) Expr {
	if longest <= c.mask(distance)-(c.Range(stride)[Unsigned].Hi-1) {
		return c.UDiv(c.Offset(c.Add(distance, stride), -1), stride)
	}
	first := c.Min(Unsigned, distance, c.constLike(distance, 1))
	return c.Add(first, c.UDiv(c.Sub(distance, first), stride))
}
