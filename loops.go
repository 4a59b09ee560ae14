package batchc

import (
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/indvars"
	"github.com/batchc/batchc/passes/loopform"
	"github.com/batchc/batchc/passes/loopversion"
	"github.com/batchc/batchc/passes/lsr"
	"github.com/batchc/batchc/passes/scev"
)

// loopState is a worker's state for the passes over loops.
type loopState struct {
	expander  scev.Expander
	loopForm  loopform.Simplifier
	indvars   indvars.Simplifier
	versioner loopversion.Versioner
	reducer   lsr.Reducer
}

// onlyOnRequest is for passes that compiling leaves out. The others put a loop in the form that they need themselves.
func onlyOnRequest(*task) bool { return false }

var loopPasses = []*pass{
	{name: "loop-simplify", summary: "give loops a preheader, one latch and exits of their own", applies: onlyOnRequest,
		run: (*worker).simplifyLoops},
	{name: "lcssa", summary: "pass every value that leaves a loop through a phi", applies: onlyOnRequest,
		run: (*worker).closeLoops},
	{name: "indvars", summary: "widen and merge induction variables, and compute exit values", optimizes: true, needsTarget: true,
		run: func(w *worker) error {
			w.indvars.Run(&w.batch, &w.expander, w.task.target.Loops().RegisterBits)
			return nil
		}},
	{name: "loop-version", summary: "check before a loop that its narrow indexes do not wrap", optimizes: true,
		run: func(w *worker) error {
			w.versioner.Run(&w.batch, &w.expander)
			return nil
		}},
	{name: "lsr", summary: "choose the induction variables that suit the target's addresses", optimizes: true, needsTarget: true,
		run: func(w *worker) error {
			w.reducer.Run(&w.batch, &w.expander, w.task.target.Loops())
			return nil
		}},
}

func (w *worker) mayOptimizeLoop(loop cfg.LoopID) bool {
	return w.batch.MayOptimize(w.expander.Nest.Func[loop])
}

func (w *worker) simplifyLoops() error {
	w.loopForm.Simplify(&w.batch, &w.expander.Editor, &w.expander.Nest, w.mayOptimizeLoop)
	return nil
}

func (w *worker) closeLoops() error {
	x := &w.expander
	x.Closer.Run(&w.batch, &x.Editor, &x.Nest, w.mayOptimizeLoop)
	return nil
}
