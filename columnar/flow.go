package columnar

import (
	"slices"

	"github.com/batchc/batchc/kernels"
)

// Flow is the control flow of a batch's functions. Succ has one edge for each
// successor operand, in order. The roots of the dominator forest are the entry
// blocks, in the order of the functions.
type Flow struct {
	Succ, Pred kernels.Graph[BlockID]
	kernels.Dominators[BlockID]
	// Version changes whenever the flow is built anew, so that what is derived from it can be kept.
	Version uint64

	entries  []BlockID
	previous kernels.Graph[BlockID]
}

// FuncOrder returns the reachable blocks of a function in reverse postorder.
func (f *Flow) FuncOrder(id FuncID) []BlockID { return f.Order[f.OrderFirst[id]:f.OrderFirst[id+1]] }

// Flow returns the batch's control flow. It is built on first use, and stands
// until the batch is reset or ForgetFlow is called.
func (b *Batch) Flow() *Flow {
	if !b.flowKnown {
		b.findFlow()
	}
	return &b.flow
}

func (b *Batch) findFlow() {
	f, entries := &b.flow, b.Funcs.FirstBlock[:b.NumFuncs()]
	f.Succ, f.previous = f.previous, f.Succ
	first, to := kernels.Resize(f.Succ.First, b.NumBlocks()+1), f.Succ.To[:0]
	first[0] = 0
	for block, end := range b.Blocks.FirstRow[1:] {
		for _, successor := range b.Successors(end - 1) {
			to = append(to, successor.Block())
		}
		first[block+1] = uint32(len(to))
	}
	f.Succ.First, f.Succ.To = first, to
	// A pass often replaces terminators and leaves the edges as they were.
	if !slices.Equal(to, f.previous.To) || !slices.Equal(first, f.previous.First) || !slices.Equal(entries, f.entries) {
		f.entries = append(f.entries[:0], entries...)
		f.Pred.Transpose(&f.Succ)
		f.Build(&f.Succ, &f.Pred, entries)
	}
	f.Version++
	b.flowKnown = true
}

// ForgetFlow must be called after a change to blocks or successors.
func (b *Batch) ForgetFlow() { b.flowKnown = false }
