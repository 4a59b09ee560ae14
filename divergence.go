package batchc

import (
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/passes/unifyexits"
	"github.com/batchc/batchc/targets/amdgpu"
)

// divergenceOf returns where divergence comes from on a module's architecture,
// or nil if it has none. It asks for no processor that batchc can compile for.
func divergenceOf(m *columnar.Module) uniformity.Target {
	if strings.HasPrefix(m.Triple, "amdgcn") {
		return amdgpu.Divergence{}
	}
	return nil
}

// lanePasses is a worker's state for the passes about divergent control flow.
type lanePasses struct {
	unifier      unifyexits.Unifier
	structurizer structurize.Structurizer
}

// findUniformity analyses the worker's batch as it is now.
func (w *worker) findUniformity() *uniformity.Analysis {
	analysis := &w.structurizer.Uniformity
	analysis.Build(&w.batch, divergenceOf(w.batch.Module))
	return analysis
}

func hasDivergence(t *task) bool { return divergenceOf(t.module) != nil }

var divergencePasses = []*pass{
	{name: "drop-dead-ends", summary: "remove the edges to blocks that are only unreachable", applies: hasDivergence,
		run: func(w *worker) error {
			w.unifier.DropDeadEnds(&w.batch)
			return nil
		}},
	{name: "unify-divergent-exits", summary: "merge the exits that lanes may reach separately", applies: hasDivergence,
		run: func(w *worker) error {
			w.unifier.Run(&w.batch, divergenceOf(w.batch.Module), &w.structurizer.Uniformity)
			return nil
		}},
	{name: "structurize", summary: "turn divergent control flow into nested ifs and loops", applies: hasDivergence,
		run: func(w *worker) error { return w.structurizer.Run(&w.batch, divergenceOf(w.batch.Module)) }},
	{name: "structurize-all", summary: "structurize uniform control flow too", applies: func(*task) bool { return false },
		run: func(w *worker) error { return w.structurizer.RunOnEverything(&w.batch, divergenceOf(w.batch.Module)) }},
}
