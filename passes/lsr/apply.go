package lsr

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/scev"
)

// apply rewrites the uses and the exit test. The increments go last in the
// latch, so that a variable and its next value can share a register.
func (r *Reducer) apply(p *plan) {
	x := r.x
	x.SetIncrementPlace(r.loop, r.b.Terminator(x.Nest.Latch[r.loop]))
	for used := r.variablesOf(p); used != 0; used &= used - 1 {
		if v := &r.variables[bits.TrailingZeros64(used)]; v.member == absent {
			x.NewPhi(v.expr)
		} else { // its price is that of its whole chain
			x.SetChained(r.members[v.member].row)
		}
	}
	for i, at := range r.placements {
		if at.group != absent && p.choices[at.group] != keep {
			u, f := &r.uses[i], &r.groups[at.group].forms[p.choices[at.group]]
			x.Editor.SetOperand(u.User, u.Operand, r.compute(f, at.offset, u.Place(r.b)))
		}
	}
	if p.tested != absent {
		r.rewriteTest(&r.variables[p.tested])
	}
}

// next returns the increment of a variable.
func (r *Reducer) next(e scev.Expr, at columnar.Row) columnar.Value {
	r.x.SetPostIncrement(r.loop)
	defer r.x.SetPostIncrement()
	return r.x.Expand(r.x.Next(e), at)
}

// compute returns a use's value, in rows that a selector folds into an address.
func (r *Reducer) compute(f *form, offset int64, at columnar.Row) columnar.Value {
	x, e := r.x, r.variables[f.variable].expr
	v := x.Phi(e).Value()
	offset += f.shift
	if step, isConstant := x.Int(x.Step(e)); isConstant && x.IsAvailable(x.Increment(v.Row()), at) {
		v, offset = r.next(e, at), offset-step*max(f.scale, 1)
	}
	if f.base != scev.NoExpr {
		base := x.Expand(f.base, x.BeforeLoop(r.loop))
		x.Editor.Before(at)
		v = x.Editor.Add(columnar.OpGetElementPtr, x.Type(f.base), 0, uint32(x.ElementOfSize(f.scale)), base, v)
	}
	return x.Expand(x.Offset(x.Unknown(v), offset), at)
}

func (r *Reducer) rewriteTest(v *variable) {
	x, b := r.x, r.b
	branch := b.Terminator(r.exiting)
	value := x.Phi(v.expr).Value()
	if r.lead() != 0 {
		value = r.next(v.expr, branch)
	}
	limit, predicate := x.Expand(r.limitOf(v), x.BeforeLoop(r.loop)), columnar.IntEQ
	if x.Nest.Contains(r.loop, b.Operand(branch, 1).Block()) {
		predicate = columnar.IntNE
	}
	x.Editor.Before(branch)
	x.Editor.SetOperand(branch, 0, x.Editor.Compare(predicate, value, limit))
}
