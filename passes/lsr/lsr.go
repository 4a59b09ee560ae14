// Package lsr is loop strength reduction: it chooses the induction variables
// from which an innermost loop computes its addresses, its other affine values
// and its exit test.
//
// The rows that compute affine values are the loop's members, and what the rest
// of the program takes from them are its uses. Uses that differ by a constant form
// a group. A plan says for each group whether it stays as it is, gets a variable
// of its own, or becomes an invariant base plus a scaled index that groups share.
// Plans are priced in instructions an iteration, registers beyond the target's,
// and work before the loop. The loop changes only if a plan beats what is there.
package lsr

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/scev"
)

// absent stands for no position among the members, the groups or the variables, as package slices has it.
const absent = -1

// Reducer holds the scratch state of the pass. Its zero value is ready to use.
type Reducer struct {
	x       *scev.Expander
	b       *columnar.Batch
	machine *Machine

	// escapes marks the rows that are used outside their loop, in the function escapesOf.
	escapes   []bool
	escapesOf columnar.FuncID
	slot      []uint8 // of each row: its position among members or invariants, if it is there

	loop cfg.LoopID
	body
	options
}

// Run reduces the innermost loops of a batch.
func (r *Reducer) Run(b *columnar.Batch, x *scev.Expander, machine *Machine) {
	r.x, r.b, r.machine, r.escapesOf = x, b, machine, columnar.None
	x.Begin(b, scev.Reduced)
	if x.Nest.Len() == 0 {
		return
	}
	x.KeepsLCSSA = true
	r.prepare()
	for r.loop = range x.Loops() {
		if !x.Nest.IsInnermost[r.loop] || !r.readBody() || !r.findOptions() {
			continue
		}
		if best, pays := r.choose(); pays {
			r.apply(&best)
			x.Changed(r.loop)
		}
	}
	x.Commit()
}
