package columnar

import "github.com/batchc/batchc/kernels"

// Flow is the control flow of a batch's functions. Succ has one edge for each
// successor operand, in order. The roots of the dominator forest are the entry
// blocks, in the order of the functions.
type Flow struct {
	Succ, Pred kernels.Graph[BlockID]
	kernels.Dominators[BlockID]
	// Version changes whenever the flow is built anew, so that what is derived from it can be kept.
	Version uint64
}

// FuncOrder returns the reachable blocks of a function in reverse postorder.
func (f *Flow) FuncOrder(id FuncID) []BlockID { return f.Order[f.OrderFirst[id]:f.OrderFirst[id+1]] }

// Flow returns the batch's control flow. It is built on first use, and stands
// until the batch is reset or ForgetFlow is called.
func (b *Batch) Flow() *Flow {
	f := &b.flow
	if b.flowKnown {
		return f
	}
	f.Succ.Reset()
	for _, end := range b.Blocks.FirstRow[1:] {
		for _, to := range b.Successors(end - 1) {
			f.Succ.To = append(f.Succ.To, to.Block())
		}
		f.Succ.EndNode()
	}
	f.Pred.Transpose(&f.Succ)
	f.Build(&f.Succ, &f.Pred, b.Funcs.FirstBlock[:b.NumFuncs()])
	f.Version++
	b.flowKnown = true
	return f
}

// ForgetFlow must be called after a change to blocks or successors.
func (b *Batch) ForgetFlow() { b.flowKnown = false }
