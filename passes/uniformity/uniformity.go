// Package uniformity finds the values and branches that may differ between the
// lanes of a wave, which run one program in step.
//
// Divergence starts at the rows that the target names, and spreads in four ways:
//
//   - from an operand to its user;
//   - from a branch to the phis of each join, a block that two disjoint paths
//     from the branch reach;
//   - to the uses of a cycle's values outside it, if lanes may leave the cycle in
//     different iterations, which is temporal divergence;
//   - to all of an irreducible cycle that lanes may enter by different entries.
//
// Lanes are taken to meet again as early as they can, and at the header of a
// cycle in each iteration. One solver serves IR, in [Analysis], and machine
// code, in [MachineAnalysis].
package uniformity

import (
	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// Rule says how a row's uniformity is decided.
type Rule uint8

// The rules.
const (
	FollowsOperands Rule = iota // divergent if any operand is
	AlwaysDivergent
	AlwaysUniform
	Custom // the target decides from which operands are divergent
)

// Target says where divergence comes from. A nil Target has none.
type Target interface {
	// Classify sets the rule of each row for which it is not FollowsOperands.
	Classify(b *columnar.Batch, rules []Rule)
	// IsUniform decides a Custom row. It must not call a row uniform that it
	// calls divergent when fewer operands are.
	IsUniform(b *columnar.Batch, r columnar.Row, divergent func(operand uint32) bool) bool
}

// Reason is the way in which divergence reached a row.
type Reason uint8

// The reasons. Each comment says what the row of the cause is.
const (
	Uniform          Reason = iota
	Source                  // none: the target says so
	Operand                 // an operand
	Join                    // a branch whose paths meet at this phi
	Temporal                // a branch that lets lanes leave an operand's cycle at different times
	IrreducibleCycle        // a branch that lets lanes enter the row's cycle at different entries
	Assumed                 // a branch; see Analysis.Approximate
)

var divergentReasons = kernels.SetOf(Source, Operand, Join, Temporal, IrreducibleCycle, Assumed)

// TemporalUse is a use of a value outside a cycle that defines it and that lanes
// may leave in different iterations.
type TemporalUse struct {
	Value, User columnar.Row
	Cycle       cfg.CycleID
}

// Analysis is the result for one batch, and stands until the batch is edited.
// Its zero value is ready for Build.
type Analysis struct {
	// Values holds the divergent rows. A row without a result is there if its operands make it so.
	Values roaring.Bitmap
	// Terminators holds the blocks whose last row is divergent. That includes a
	// return of a divergent value.
	Terminators roaring.Bitmap
	// TemporalUses lists a use once for each such cycle that it leaves, whether or
	// not the value is uniform inside.
	TemporalUses []TemporalUse
	// Approximate reports that the control flow was too tangled to follow within
	// a budget that grows with the batch. Then every block with several
	// predecessors counts as a join, every cycle as left divergently, and
	// TemporalUses names only the innermost cycle of each use.
	Approximate bool

	// HasDivergentBranch reports whether a reachable block with several successors has a
	// divergent terminator. The fields below it are valid only if so.
	HasDivergentBranch bool
	Cycles             cfg.Cycles
	Levels             cfg.Levels
	// DivergentExits holds the cycles that lanes may leave in different iterations.
	DivergentExits roaring.Bitmap
	// DivergentEntries holds the irreducible cycles in which nothing counts as uniform.
	DivergentEntries roaring.Bitmap

	temporalOperands roaring.Bitmap // positions in the batch's Operands

	batch  *columnar.Batch
	target Target
	dataFlow
	controlFlow
	escapes
}

// Build analyses every function of a batch. Without a target it takes no time.
func (a *Analysis) Build(b *columnar.Batch, target Target) {
	a.batch, a.target = b, target
	a.TemporalUses, a.Approximate, a.HasDivergentBranch = a.TemporalUses[:0], false, false
	for _, set := range [...]*roaring.Bitmap{&a.Values, &a.Terminators, &a.DivergentExits, &a.DivergentEntries, &a.temporalOperands} {
		set.Clear()
	}
	a.reason = a.reason[:0]
	if target == nil {
		return
	}
	a.rules = kernels.Zeroed(a.rules, b.Len())
	target.Classify(b, a.rules)
	a.sweep()
	a.followBranches()

	a.dense = kernels.MaskIn(a.dense, a.reason, &divergentReasons)
	a.Values.FromDense(a.dense, false)
	a.found = a.found[:0]
	for block, end := range b.Blocks.FirstRow[1:] {
		if a.reason[end-1] != Uniform {
			a.found = append(a.found, uint32(block))
		}
	}
	a.Terminators.AddMany(a.found)
}

// IsDivergent reports whether a value may differ between the lanes that compute it together.
func (a *Analysis) IsDivergent(v columnar.Value) bool {
	return int(v) < len(a.reason) && a.reason[v] != Uniform
}

// IsDivergentUse reports whether operand i of a row may differ between the lanes
// that read it together, as it may for a uniform value after a cycle.
func (a *Analysis) IsDivergentUse(r columnar.Row, i uint32) bool {
	position := a.batch.First[r] + i
	return a.IsDivergent(a.batch.Operands[position]) || a.temporalOperands.Contains(position)
}

// HasDivergentTerminator reports whether a block is in Terminators.
func (a *Analysis) HasDivergentTerminator(block columnar.BlockID) bool {
	return a.IsDivergent(a.batch.Terminator(block).Value())
}

// Why returns how divergence reached a row, and from which row. Following the
// causes always ends at a Source.
func (a *Analysis) Why(r columnar.Row) (reason Reason, cause columnar.Row) {
	if !a.IsDivergent(r.Value()) {
		return Uniform, columnar.None
	}
	return a.reason[r], a.cause[r]
}
