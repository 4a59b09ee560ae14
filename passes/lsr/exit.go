package lsr

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/scev"
)

// findLimits works out which variables the exit could test for equality with their last value.
func (r *Reducer) findLimits() {
	x := r.x
	if r.test == columnar.None {
		return
	}
	r.count = x.ExitCount(r.loop, r.exiting)
	if r.count == scev.NoExpr {
		return
	}
	r.boundCount()
	// Branching on poison is undefined, so a variable must be known not to be poison.
	for i := range r.groups {
		if g := &r.groups[i]; g.isDefined && g.forms[own].variable != absent {
			r.findLimit(&r.variables[g.forms[own].variable])
		}
	}
	if x.Width(r.count) >= 8 {
		r.countdown = r.variableFor(x.Recurrence(r.loop, x.Offset(r.count, r.lead()), x.Const(x.Type(r.count), -1)))
	}
	for i := range r.variables {
		if v := &r.variables[i]; x.PoisonImplies(v.expr, r.count) {
			r.findLimit(v)
		}
	}
}

// lead is 1 if the exit tests the next value of a variable, and 0 if its present one.
func (r *Reducer) lead() int64 {
	if r.exiting == r.x.Nest.Latch[r.loop] {
		return 1
	}
	return 0
}

func (r *Reducer) boundCount() {
	x := r.x
	r.most = x.Range(r.count)[scev.Unsigned].Hi
	if r.count == x.Count(r.loop) {
		r.most, _ = x.MaxCount(r.loop)
	}
	// A loop that must run to its end, and walks through memory, cannot outrun the address space.
	const addressSpace, longestStep = 1 << 60, 1 << 32
	for i := range r.groups {
		g := &r.groups[i]
		if step, isConstant := x.Int(x.Step(g.expr)); isConstant && g.isDefined && x.Width(g.expr) == 64 && step > -longestStep && step < longestStep {
			if most := uint64(addressSpace / max(step, -step)); most < r.most && x.MustReachExit(r.loop) {
				r.most = most
			}
		}
	}
}

// findLimit lets the exit test a variable, unless that could meet its last value earlier by going all the way round.
func (r *Reducer) findLimit(v *variable) {
	x := r.x
	step, isConstant := x.Int(x.Step(v.expr))
	if isConstant && uint64(bits.Len64(r.most)+bits.TrailingZeros64(uint64(step))) <= x.Width(v.expr) {
		v.limitSetup = r.setupOf(r.limitOf(v))
	}
}

// tested returns the recurrence that the exit would compare.
func (r *Reducer) tested(v *variable) scev.Expr {
	if r.lead() != 0 {
		return r.x.Next(v.expr)
	}
	return v.expr
}

func (r *Reducer) limitOf(v *variable) scev.Expr { return r.x.AtIteration(r.tested(v), r.count) }
