// Package structurize brings control flow into the form that a lane mask can run.
//
// Afterwards each divergent branch is a two-way br, of either polarity, and of
// one of two kinds:
//
//   - An if. One successor is the join. The other has no further predecessor, and
//     starts a region whose only way out is one jump to the join. The join has
//     just those two predecessors. An else is a second if.
//   - A latch. It has the only back edge and the only exit of its loop. The header
//     has one more predecessor, which ends in a jump. The exit block has no other
//     predecessor, and all that the loop defines reaches later code through its phis.
//
// A region with one way out whose own branches are uniform stays as it is, even
// with switches, several exits or irreducible cycles in it.
//
// The rest is linearized: its blocks are put in a topological order, each
// behind a guard that asks whether the lane is bound for it. No block is copied,
// and one that is cheaper than its guard runs for all lanes and feeds selects.
// Merging paths in this way can make a uniform value divergent, and with it a
// branch that was left alone. So the pass does not rely on what it meant to do:
// it analyses its result, checks the form, and goes round again if it must.
package structurize

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/passes/unifyexits"
)

// Structurizer holds the result for one batch, which stands until the batch is
// edited, and the pass's scratch state. Its zero value is ready for use.
type Structurizer struct {
	// Uniformity describes the batch as the pass left it. A uniform phi at a join
	// has its value on the edge from the region; the other input is the same or undefined.
	Uniformity uniformity.Analysis
	Regions

	b         *columnar.Batch
	funcs     []funcState
	unifier   unifyexits.Unifier
	shapes    shapes
	rebuilder rebuilder
}

// funcState is how far the pass has got with a function.
type funcState struct {
	malformed bool
	rebuilds  uint8
	// everything says that its uniform branches are to be structured too, and finished that they have been.
	everything, finished bool
}

// patience is how often a function is rebuilt before its uniform branches are given up.
const patience = 3

// Run structures the divergent control flow of every function, and unifies exits
// where that takes it. With a nil target it is RunOnEverything.
func (s *Structurizer) Run(b *columnar.Batch, target uniformity.Target) error {
	return s.run(b, target, target == nil)
}

// RunOnEverything treats every branch as divergent. It leaves alone a function
// with exception handling, computed jumps or tokens, if no branch of it diverges.
func (s *Structurizer) RunOnEverything(b *columnar.Batch, target uniformity.Target) error {
	return s.run(b, target, true)
}

func (s *Structurizer) run(b *columnar.Batch, target uniformity.Target, everything bool) error {
	s.b, s.funcs = b, kernels.Zeroed(s.funcs, b.NumFuncs())
	for f := range s.funcs {
		s.funcs[f].everything = everything && obstacle(b, columnar.FuncID(f)) == ""
	}
	for {
		a := &s.Uniformity
		a.Build(b, target)
		if everything && !a.HasDivergentBranch {
			a.Cycles.Build(b.Flow())
			a.Levels.Build(b.Flow(), &a.Cycles)
		}
		s.Regions.reset(b.NumBlocks())
		if !everything && !a.HasDivergentBranch {
			return nil
		}
		s.shapes.measure(a, b.NumFuncs())
		s.checkForm()
		if !slices.ContainsFunc(s.funcs, func(f funcState) bool { return f.malformed }) {
			s.completeUniformPhis()
			return nil
		}
		if err := s.chooseEffort(); err != nil {
			return err
		}
		if s.unifier.Unify(b, s.isDivergent) {
			continue
		}
		if err := s.rebuild(); err != nil {
			return err
		}
	}
}

func (s *Structurizer) isDivergent(block columnar.BlockID) bool {
	return s.Uniformity.HasDivergentTerminator(block) || s.funcs[s.b.FindFunc(block)].everything
}

// chooseEffort refuses the malformed functions that cannot be mended, and gives
// up the uniform branches of those that have resisted.
func (s *Structurizer) chooseEffort() error {
	b := s.b
	for f := range columnar.FuncID(b.NumFuncs()) {
		state := &s.funcs[f]
		if !state.malformed {
			continue
		}
		cause := obstacle(b, f)
		if state.finished { // only an exit that could not be unified does that
			cause = "a return that must follow its call"
		}
		if cause != "" {
			return b.Module.Unsupported(b.Funcs.Global[f], "divergent control flow together with %s", cause)
		}
		state.everything = state.everything || state.rebuilds >= patience || s.Uniformity.Approximate
	}
	return nil
}

// obstacle names what keeps a function from being rebuilt, if anything does.
func obstacle(b *columnar.Batch, f columnar.FuncID) string {
	for block, end := b.FuncBlocks(f); block < end; block++ {
		switch op := b.Op[b.Terminator(block)]; op {
		case columnar.OpRet, columnar.OpUnreachable, columnar.OpBr, columnar.OpSwitch:
		default:
			return op.String()
		}
	}
	if first, end := b.FuncRows(f); slices.Contains(b.Type[first:end], columnar.Token) {
		return "a token, which no phi can carry"
	}
	return ""
}

func (s *Structurizer) rebuild() error {
	b, r := s.b, &s.rebuilder
	s.shapes.plan(b, s.funcs)
	r.begin(b, &s.shapes)
	// Speculating a block deletes it.
	speculates := !slices.Contains(b.Local.Kind, columnar.ConstBlockAddress) &&
		!slices.Contains(b.Module.Constants.Kind, columnar.ConstBlockAddress)
	for f := range columnar.FuncID(b.NumFuncs()) {
		state := &s.funcs[f]
		if !state.malformed {
			continue
		}
		if !r.rebuildFunction(f, speculates && !state.everything) {
			return b.Module.Unsupported(b.Funcs.Global[f],
				"divergent cycles that nest so deeply that structuring them takes over %d times the code", growthLimit)
		}
		state.rebuilds, state.finished = state.rebuilds+1, state.everything
	}
	r.Commit()
	return nil
}
