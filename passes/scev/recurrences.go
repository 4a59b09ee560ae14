package scev

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// Recurrence returns {start,+,step}: start in a loop's first iteration, and in
// each later one its previous value plus the previous value of step. The start
// is invariant, and the step is too unless it is a recurrence of the same loop.
func (a *Analysis) Recurrence(loop cfg.LoopID, start, step Expr) Expr {
	if a.is(step, 0) {
		return start
	}
	return a.intern(Recurrence, a.typ[start], uint64(loop), start, step)
}

// Loop returns the loop of a recurrence.
func (a *Analysis) Loop(e Expr) cfg.LoopID { return cfg.LoopID(a.payload[e]) }

// Start returns the first value of a recurrence.
func (a *Analysis) Start(e Expr) Expr { return a.operand(e, 0) }

// Step returns what a recurrence gains in an iteration.
func (a *Analysis) Step(e Expr) Expr { return a.operand(e, 1) }

// IsRecurrenceOf reports whether e is a recurrence of this loop.
func (a *Analysis) IsRecurrenceOf(e Expr, loop cfg.LoopID) bool {
	return a.kind[e] == Recurrence && a.Loop(e) == loop
}

// IsAffine reports whether e is a recurrence of this loop with an invariant step.
func (a *Analysis) IsAffine(e Expr, loop cfg.LoopID) bool {
	return a.IsRecurrenceOf(e, loop) && !a.IsRecurrenceOf(a.Step(e), loop)
}

func (a *Analysis) isStep(e Expr, loop cfg.LoopID) bool {
	return a.IsInvariant(e, loop) || a.IsRecurrenceOf(e, loop)
}

// Next returns the value of a recurrence one iteration later.
func (a *Analysis) Next(e Expr) Expr { return a.Add(e, a.Step(e)) }

// Previous returns the recurrence whose Next is e.
func (a *Analysis) Previous(e Expr) Expr {
	step := a.Step(e)
	if a.IsRecurrenceOf(step, a.Loop(e)) {
		step = a.Previous(step)
	}
	return a.Sub(e, step)
}

// AtIteration returns the value of a recurrence after n back edges, where n is
// unsigned and of any width: the sum over k of its k-th difference times C(n, k).
func (a *Analysis) AtIteration(e, n Expr) Expr {
	loop, t, sum := a.Loop(e), a.IntType(e), a.Start(e)
	if a.Width(n) < a.Width(e) {
		n = a.Extend(Unsigned, n, t)
	}
	for k := int64(1); a.IsRecurrenceOf(e, loop); k++ {
		e = a.Step(e)
		difference := e
		if a.IsRecurrenceOf(e, loop) {
			difference = a.Start(e)
		}
		sum = a.Add(sum, a.Mul(difference, a.Trunc(a.binomial(n, k), t)))
	}
	return sum
}

// binomial returns C(n, k) in the width of n, without wider arithmetic. Of the
// first 2j factors of n(n-1)(n-2)..., the even ones are twice those of n/2, and
// the odd ones descend from o = n-1 + n%2. So
//
//	C(n, 2j) = C(n/2, j) * o(o-2)(o-4)... / (1*3*5...)
//
// where the divisor is odd, and has an inverse.
func (a *Analysis) binomial(n Expr, k int64) Expr {
	switch {
	case k == 1:
		return n
	case k%2 == 1:
		return a.Scale(a.Mul(a.binomial(n, k-1), a.Offset(n, 1-k)), inverse(k))
	case a.Width(n) == 1:
		return a.constLike(n, 0)
	}
	half := a.UDiv(n, a.constLike(n, 2))
	odd := a.Offset(a.Scale(a.Sub(n, half), 2), -1)
	product := a.binomial(half, k/2)
	for i := range k / 2 {
		product = a.Scale(a.Mul(product, a.Offset(odd, -2*i)), inverse(2*i+1))
	}
	return product
}

// inverse returns the inverse of an odd number modulo 2^64, by Newton's method.
func inverse(odd int64) int64 {
	result := odd
	for range 5 {
		result *= 2 - odd*result
	}
	return result
}

// CanEvaluate reports whether AtIteration is no more poisonous than a recurrence,
// which does not read its step in the first iteration.
func (a *Analysis) CanEvaluate(e Expr) bool { return a.PoisonImplies(a.Step(e), a.Start(e)) }

// SeenFrom replaces the recurrences of loops that have ended before a block by
// their exit values, where those are known.
func (a *Analysis) SeenFrom(block columnar.BlockID, e Expr) Expr {
	fuel := maxValueSize
	return a.seenFrom(block, e, &fuel)
}

func (a *Analysis) seenFrom(block columnar.BlockID, e Expr, fuel *int) Expr {
	if a.traits[e]&hasRecurrence == 0 || *fuel == 0 {
		return e
	}
	*fuel--
	if a.kind[e] == Recurrence && !a.Nest.Contains(a.Loop(e), block) {
		if count := a.Count(a.Loop(e)); count != NoExpr && a.CanEvaluate(e) {
			if last := a.AtIteration(e, count); a.size[last] <= maxCountSize {
				return a.seenFrom(block, last, fuel)
			}
		}
		return e
	}
	if !a.HasEnded(block, e) {
		return e
	}
	if seen := a.rebuild(e, func(operand Expr) Expr { return a.seenFrom(block, operand, fuel) }); a.size[seen] <= maxCountSize {
		return seen
	}
	return e
}

// HasEnded reports whether e has a recurrence of a loop that does not contain a block.
func (a *Analysis) HasEnded(block columnar.BlockID, e Expr) bool {
	if a.kind[e] == Recurrence && !a.Nest.Contains(a.Loop(e), block) {
		return true
	}
	for _, operand := range a.Operands(e) {
		if a.traits[operand]&hasRecurrence != 0 && a.HasEnded(block, operand) {
			return true
		}
	}
	return false
}
