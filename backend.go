package batchc

import (
	"errors"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/passes/liveness"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/selsched"
	"github.com/batchc/batchc/passes/statepoint"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/amdgpu"
	"github.com/batchc/batchc/targets/object"
	"github.com/batchc/batchc/targets/x86"
)

var knownTargets = [...]targets.Target{x86.Target{}, amdgpu.Target{}}

// target is a row of knownTargets, with the settings for one module.
type target struct {
	targets.Target
	row     int
	options targets.Options
}

// findTarget returns the target that a module's triple names.
func findTarget(m *columnar.Module, code *Code) (_ *target, err error) {
	for row, known := range knownTargets {
		if known.Accepts(m.Triple) {
			t := &target{known, row, targets.Options{Optimize: !code.NoOptimize, CPU: code.CPU,
				MaxSGPRs: code.MaxSGPRs, MaxVGPRs: code.MaxVGPRs}}
			t.options.Program, err = known.Begin(m, &t.options)
			return t, err
		}
	}
	return nil, m.Unsupported(columnar.None, "the target %q", m.Triple)
}

// backEnd is a worker's state for the passes that lead from IR to a fragment.
type backEnd struct {
	legalizer  legalize.Legalizer
	backends   [len(knownTargets)]targets.Backend
	code       machine.Code
	live       liveness.Liveness
	allocator  regalloc.Allocator
	allocation regalloc.Allocation
	scheduler  selsched.Scheduler
	fragment   object.Fragment
}

func (w *worker) backend() targets.Backend {
	t := w.task.target
	if w.backends[t.row] == nil {
		w.backends[t.row] = t.NewBackend(&w.structurizer)
	}
	return w.backends[t.row]
}

var legalizePass = &pass{
	name: "legalize", summary: "rewrite the types and operations that the target lacks", needsTarget: true,
	run: func(w *worker) error { return w.legalizer.Run(&w.batch, w.task.target.Rules()) },
}

// backEndPasses end by leaving the batch's code in the worker's fragment.
var backEndPasses = []*pass{
	{name: "select", summary: "choose machine instructions", run: (*worker).selectCode, print: (*worker).printSelected,
		verify: (*worker).checkSelection},
	{name: "liveness", summary: "find where virtual registers are live", run: (*worker).findLiveness,
		print: (*worker).printLiveness, verify: func(w *worker) error { return statepoint.Check(&w.code, &w.live) }},
	{name: "regalloc", summary: "assign registers and stack slots", run: (*worker).allocate,
		print: (*worker).printAllocated, verify: func(w *worker) error { return regalloc.Check(&w.code, &w.allocation) }},
	schedulePass,
	{name: "emit", summary: "lay out frames and encode", run: (*worker).emit, print: (*worker).printAllocated},
}

func (w *worker) selectCode() error {
	w.fragment.Reset(w.task.object)
	return w.backend().Select(&w.batch, &w.task.target.options, &w.code, &w.fragment)
}

func (w *worker) checkSelection() error {
	if checker, isAble := w.backend().(targets.SelectionChecker); isAble {
		return checker.CheckSelection(&w.batch, &w.code)
	}
	return nil
}

func (w *worker) findLiveness() error {
	w.live.Build(&w.code)
	return nil
}

func (w *worker) allocate() error {
	err := w.allocator.Run(&w.code, &w.live, &w.allocation)
	if failure, isRow := errors.AsType[*regalloc.RowError](err); isRow {
		b := &w.batch
		return b.Module.Unsupported(b.Funcs.Global[b.FindFunc(b.FindBlock(w.code.Source[failure.Row]))], "%v", failure)
	}
	return err
}

func (w *worker) emit() error { return w.backend().Emit(&w.batch, &w.code, &w.allocation, &w.fragment) }
