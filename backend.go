package batchc

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/targets/object"
)

type target interface {
	Rules() *legalize.Rules
	Machine() *object.Machine
}

// findTarget returns the target that a module's triple names.
func findTarget(m *columnar.Module, _ string) (target, error) {
	return nil, m.Unsupported(columnar.None, "the target %q", m.Triple)
}

// backEnd is a worker's state for the passes that lead from IR to a fragment.
type backEnd struct {
	legalizer legalize.Legalizer
	fragment  object.Fragment
}

// backEndPasses end by leaving the batch's code in the worker's fragment.
var backEndPasses = []*pass{
	{name: "legalize", summary: "rewrite types and operations that the target lacks", needsTarget: true,
		run: func(w *worker) error { return w.legalizer.Run(&w.batch, w.task.target.Rules()) }},
}
