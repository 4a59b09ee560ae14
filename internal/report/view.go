package report

import (
	"strconv"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/scev"
	"github.com/batchc/batchc/passes/selsched"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/targets/object"
)

// View is a batch, with what the passes so far have made of it. It points into
// a worker's buffers, and so is good only until that worker's next batch.
type View struct {
	Module  string // the name of the input
	IR      *columnar.Batch
	Printer func() *llvmtext.Printer // see [LazyPrinter]

	// Divergence is nil for a target without lanes.
	Divergence uniformity.Target
	// Uniformity and Loops are buffers for the analyses of IR.
	Uniformity *uniformity.Analysis
	Loops      *scev.Analysis

	// The rest are the results of the passes over machine code, once those have run.
	Code       *machine.Code
	Live       *liveness.Liveness
	Allocation *regalloc.Allocation
	Scheduler  *selsched.Scheduler
	Fragment   *object.Fragment

	speller *llvmtext.Speller
}

// LazyPrinter returns a function that makes a module's printer, which is costly, on its first call.
func LazyPrinter(m *columnar.Module) func() *llvmtext.Printer {
	return sync.OnceValue(func() *llvmtext.Printer { return llvmtext.NewPrinter(m) })
}

// Spell names the batch's values as the printed module does.
func (v *View) Spell() *llvmtext.Speller {
	if v.speller == nil {
		v.speller = v.Printer().Speller(v.IR)
	}
	return v.speller
}

// FindUniformity analyses the batch as it is now.
func (v *View) FindUniformity() *uniformity.Analysis {
	v.Uniformity.Build(v.IR, v.Divergence)
	return v.Uniformity
}

// FindLoops analyses the batch as it is now.
func (v *View) FindLoops() *scev.Analysis {
	v.Loops.Reset(v.IR)
	return v.Loops
}

// SpellCount spells a count from [View.FindLoops], a constant as unsigned. It returns nil for an unknown one.
func (v *View) SpellCount(count scev.Expr) *string {
	if count == scev.NoExpr {
		return nil
	}
	if n, isConstant := v.Loops.Int(count); isConstant {
		return new(strconv.FormatUint(columnar.ZeroExtend(uint64(n), v.Loops.Width(count)), 10))
	}
	return new(v.Loops.String(count, v.Spell().Operand))
}
