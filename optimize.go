package batchc

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/hoist"
	"github.com/batchc/batchc/passes/promote"
)

// optimizer is a worker's state for the scalar optimizations.
type optimizer struct {
	editor   columnar.Editor
	promoter promote.Promoter
	hoister  hoist.Hoister
}

var promotePass = &pass{
	name: "promote", summary: "turn allocas into SSA values", optimizes: true,
	run: func(w *worker) error {
		w.promoter.Run(&w.batch, &w.optimizer.editor, w.batch.MayOptimize)
		return nil
	},
}

var hoistPass = &pass{
	name: "hoist", summary: "move invariant computations out of loops", optimizes: true,
	run: func(w *worker) error {
		w.hoister.Run(&w.batch, &w.optimizer.editor, &w.expander.Nest, w.batch.MayOptimize)
		return nil
	},
}

// needs returns what compiling reads beyond the code: branch weights, for block layout.
func (c *Code) needs() columnar.ReadOptions { return columnar.ReadOptions{Attachments: !c.NoOptimize} }
