package batchc

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/hoist"
	"github.com/batchc/batchc/passes/indvars"
	"github.com/batchc/batchc/passes/loopform"
	"github.com/batchc/batchc/passes/loopversion"
	"github.com/batchc/batchc/passes/lsr"
	"github.com/batchc/batchc/passes/promote"
	"github.com/batchc/batchc/passes/scev"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/passes/unifyexits"
	"github.com/batchc/batchc/targets/amdgpu"
)

// passes lists every pass, in the order in which compiling runs them.
var passes = slices.Concat(irPasses, backEndPasses)

// middleEnd is a worker's state for the passes over IR.
type middleEnd struct {
	editor       columnar.Editor
	promoter     promote.Promoter
	expander     scev.Expander
	loopForm     loopform.Simplifier
	indvars      indvars.Simplifier
	versioner    loopversion.Versioner
	reducer      lsr.Reducer
	hoister      hoist.Hoister
	unifier      unifyexits.Unifier
	structurizer structurize.Structurizer
}

var irPasses = []*pass{
	{name: "promote", summary: "turn allocas into SSA values", optimizes: true,
		run: infallible(func(w *worker) { w.promoter.Run(&w.batch, &w.editor, w.batch.MayOptimize) })},

	// The passes that follow these two put a loop in the form that they need themselves.
	{name: "loop-simplify", summary: "give loops a preheader, one latch and exits of their own", applies: onlyOnRequest,
		run: infallible(func(w *worker) {
			w.loopForm.Simplify(&w.batch, &w.expander.Editor, &w.expander.Nest, w.mayOptimizeLoop)
		})},
	{name: "lcssa", summary: "pass every value that leaves a loop through a phi", applies: onlyOnRequest,
		run: infallible(func(w *worker) {
			w.expander.Closer.Run(&w.batch, &w.expander.Editor, &w.expander.Nest, w.mayOptimizeLoop)
		})},
	{name: "indvars", summary: "widen and merge induction variables, and compute exit values", optimizes: true, needsTarget: true,
		run: infallible(func(w *worker) { w.indvars.Run(&w.batch, &w.expander, w.task.target.Loops().RegisterBits) })},
	{name: "loop-version", summary: "check before a loop that its narrow indexes do not wrap", optimizes: true, needsTarget: true,
		run: infallible(func(w *worker) { w.versioner.Run(&w.batch, &w.expander, w.task.target.Loops()) })},
	{name: "lsr", summary: "choose the induction variables that suit the target's addresses", optimizes: true, needsTarget: true,
		run: infallible(func(w *worker) { w.reducer.Run(&w.batch, &w.expander, w.task.target.Loops()) })},

	legalizePass,
	{name: "hoist", summary: "move invariant computations out of loops", optimizes: true,
		run: infallible(func(w *worker) { w.hoister.Run(&w.batch, &w.editor, &w.expander.Nest, w.batch.MayOptimize) })},

	{name: "drop-dead-ends", summary: "remove the edges to blocks that are only unreachable", applies: hasDivergence,
		run: infallible(func(w *worker) { w.unifier.DropDeadEnds(&w.batch) })},
	{name: "unify-divergent-exits", summary: "merge the exits that lanes may reach separately", applies: hasDivergence,
		run: infallible(func(w *worker) { w.unifier.Run(&w.batch, divergenceOf(w.batch.Module), &w.structurizer.Uniformity) })},
	{name: "structurize", summary: "turn divergent control flow into nested ifs and loops", applies: hasDivergence,
		run: func(w *worker) error { return w.structurizer.Run(&w.batch, divergenceOf(w.batch.Module)) }},
	{name: "structurize-all", summary: "structurize uniform control flow too", applies: onlyOnRequest,
		run: func(w *worker) error { return w.structurizer.RunOnEverything(&w.batch, divergenceOf(w.batch.Module)) }},
}

func infallible(run func(w *worker)) func(w *worker) error {
	return func(w *worker) error {
		run(w)
		return nil
	}
}

// onlyOnRequest is for a pass that [Opt] can run and that compiling leaves out.
func onlyOnRequest(*task) bool { return false }

func hasDivergence(t *task) bool { return divergenceOf(t.module) != nil }

// divergenceOf returns where divergence comes from on a module's architecture,
// or nil if it has none. The processor need not be one that batchc compiles for.
func divergenceOf(m *columnar.Module) uniformity.Target {
	if (amdgpu.Target{}).Accepts(m.Triple) {
		return amdgpu.Divergence{}
	}
	return nil
}

func (w *worker) mayOptimizeLoop(loop cfg.LoopID) bool {
	return w.batch.MayOptimize(w.expander.Nest.Func[loop])
}
