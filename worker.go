package batchc

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/pool"
	"github.com/batchc/batchc/internal/report"
	"github.com/batchc/batchc/passes/structhash"
)

// worker is what one goroutine reuses from batch to batch. Every field's zero
// value is ready for use.
type worker struct {
	task  *task
	index int // of the batch in its module
	batch columnar.Batch
	// mostRows is the size of the largest batch that the storage has held.
	mostRows int

	watch    stopwatch
	verifier columnar.Verifier
	hasher   structhash.Hasher
	text     []byte
	middleEnd
	backEnd
}

// shed drops the storage that an enormous function of an earlier module made the worker take.
// Otherwise every worker of a long run would come to hold that of the corpus's largest function.
func (w *worker) shed(next *task) {
	const mostRowsKept = 12 * columnar.BatchRows
	if w.mostRows = max(w.mostRows, w.batch.Len()); w.mostRows > mostRowsKept && w.task != next {
		*w = worker{}
	}
}

// runPasses runs passes on the worker's batch.
func (w *worker) runPasses(passes []*pass) error {
	t, watch := w.task, &w.watch
	for _, p := range passes {
		if t.control.Abandoned() {
			return pool.ErrTimeout
		}
		if err := p.run(w); err != nil {
			return err
		}
		watch.lap(p.name)
		if t.options.printsAfter(p.name) {
			t.dumps.add(w, p)
			watch.lap(stagePrint)
		}
		if t.options.Verify {
			if err := w.verifyAfter(p); err != nil {
				return &internalError{p.name, err}
			}
			watch.lap(stageVerify)
		}
	}
	if t.dumps != nil {
		t.dumps.complete[w.index] = true
	}
	return nil
}

func (w *worker) verifyAfter(p *pass) error {
	switch {
	case p.isIR():
		w.verifier.AfterPass = true
		w.batch.ForgetFlow() // so that the check does not rest on what the pass left there
		return w.verifier.Verify(&w.batch)
	case p.verify != nil:
		return p.verify(w)
	}
	return nil
}

// view shows the worker's batch to the code that reports on it.
func (w *worker) view(printer func() *llvmtext.Printer) *report.View {
	return &report.View{
		Module: w.task.entry.Name, IR: &w.batch, Printer: printer,
		Divergence: divergenceOf(w.task.module), Uniformity: &w.structurizer.Uniformity, Loops: &w.expander.Analysis,
		Code: &w.code, Live: &w.live, Allocation: &w.allocation, Scheduler: &w.scheduler, Fragment: &w.fragment,
	}
}
