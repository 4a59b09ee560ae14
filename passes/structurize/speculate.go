package structurize

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

const (
	// maxSpeculated is how many rows and selects cost no more than masking lanes off and on again.
	maxSpeculated = 6
	// maxSpeculatedWays bounds the values that wait together for their selects.
	maxSpeculatedWays = 8
)

// isCheap reports whether a node is a block that all lanes had better run than be guarded from.
func (r *rebuilder) isCheap(node cfg.Node) bool {
	b, block := r.Batch, columnar.BlockID(node)
	if kind, _ := r.levels.Kind(node); !r.speculates || kind != cfg.BlockNode || r.levels.Dominated(node) > 1 ||
		len(r.levels.Succ.Of(r.levels.Parent[node])) > maxSpeculatedWays {
		return false
	}
	first, last := b.Blocks.FirstRow[block]+columnar.Row(r.phis[block]), b.Terminator(block)
	if b.Op[last] != columnar.OpBr || len(b.OperandsOf(last)) > 1 ||
		uint32(last-first)+r.phis[b.Operand(last, 0).Block()] > maxSpeculated {
		return false
	}
	for row := first; row < last; row++ {
		if !isCheapAndHarmless(b, row) {
			return false
		}
	}
	return true
}

func isCheapAndHarmless(b *columnar.Batch, row columnar.Row) bool {
	switch op := b.Op[row]; op {
	case columnar.OpIntrinsic:
		switch b.IntrinsicOf(row) {
		case columnar.IntrinsicFShl, columnar.IntrinsicFShr, columnar.IntrinsicBSwap, columnar.IntrinsicAbs,
			columnar.IntrinsicSMin, columnar.IntrinsicSMax, columnar.IntrinsicUMin, columnar.IntrinsicUMax,
			columnar.IntrinsicFAbs, columnar.IntrinsicFMA, columnar.IntrinsicFMulAdd:
			return true
		}
		return false
	case columnar.OpFDiv, columnar.OpFRem:
		return false
	default:
		return !op.Is(columnar.HasEffects | columnar.MayTrap | columnar.ReadsMemory)
	}
}

// speculate moves a block's rows into the tail. What its edge carries is then
// chosen by selects, in place of the phis of a join.
func (r *rebuilder) speculate(block columnar.BlockID) {
	b, tail := r.Batch, r.settle()
	guard := r.mergeConditions(r.since(block, 0))
	r.replacePhis(block)
	r.adoptRows(block)
	for row, end := b.BlockRows(block); row < end; row++ {
		if b.Op[row] == columnar.OpIntrinsic { // attributes such as noundef held only for the lanes that came here
			b.Calls.Attrs[b.Aux[row]] = 0
		}
	}
	r.deferEdge(block, r.flow.Succ.Of(block)[0], arrival{from: tail, condition: guard, speculated: true})
	r.Delete(b.Terminator(block))
	r.AtStart(block)
	r.MoveRest(block, tail)
	r.DeleteBlock(block)
}

// choose returns what a speculated edge carries for the lanes that take it, and otherwise for the rest.
func (r *rebuilder) choose(a *arrival, taken, otherwise columnar.Value) columnar.Value {
	switch c := a.condition; {
	case taken == columnar.NoValue || c == never:
		return otherwise
	case otherwise == columnar.NoValue || otherwise == taken || c == always:
		return taken
	case c.negated:
		taken, otherwise = otherwise, taken
	}
	r.atEndOf(a.from)
	return r.own(r.Select(a.condition.value, taken, otherwise), a.scope)
}
