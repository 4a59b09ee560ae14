package cfg

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Layout orders the reachable blocks of each function for emission: reverse
// postorder, with each loop in one piece and the cold blocks last. Every block
// but the entry has a predecessor before it.
type Layout struct {
	// UsesWeights, which the caller sets, makes the blocks cold that only unlikely edges lead to.
	UsesWeights bool

	Loops Loops
	// Cold marks the blocks that only exception handling reaches, and those that
	// can only end in unreachable.
	Cold []bool

	order    []columnar.BlockID
	first    []uint32
	hot      []bool
	weights  []uint64
	deferred []columnar.BlockID
}

// Of returns the blocks of a function in order.
func (l *Layout) Of(f columnar.FuncID) []columnar.BlockID { return l.order[l.first[f]:l.first[f+1]] }

// Build lays out every function of the batch.
func (l *Layout) Build(b *columnar.Batch) {
	flow := b.Flow()
	l.Loops.Build(flow)
	l.first = append(l.first[:0], flow.OrderFirst...)
	l.order = l.Loops.gather(l.order, flow)
	l.Cold, l.hot = kernels.Zeroed(l.Cold, b.NumBlocks()), kernels.Zeroed(l.hot, b.NumBlocks())
	for f := range columnar.FuncID(b.NumFuncs()) {
		if order := l.Of(f); len(order) > 1 {
			l.markDoomed(b, order)
			l.sinkCold(b, order)
		}
	}
}

// markDoomed marks as cold the blocks from which every path soon ends in
// unreachable, unless the whole function is like that.
func (l *Layout) markDoomed(b *columnar.Batch, order []columnar.BlockID) {
	flow := b.Flow()
	for i := len(order) - 1; i >= 0; i-- {
		block := order[i]
		successors := flow.Succ.Of(block)
		doomed := len(successors) > 0 || b.Op[b.Terminator(block)] == columnar.OpUnreachable
		for _, to := range successors {
			doomed = doomed && l.Cold[to]
		}
		l.Cold[block] = doomed
	}
	if l.Cold[order[0]] {
		for _, block := range order {
			l.Cold[block] = false
		}
	}
}

// sinkCold moves to the end the blocks that no hot block leads to by a normal edge.
func (l *Layout) sinkCold(b *columnar.Batch, order []columnar.BlockID) {
	flow, kept := b.Flow(), 0
	l.deferred, l.hot[order[0]] = l.deferred[:0], true
	for _, block := range order {
		if l.Cold[block] || !l.hot[block] {
			l.Cold[block], l.deferred = true, append(l.deferred, block)
			continue
		}
		order[kept] = block
		kept++
		successors := flow.Succ.Of(block)
		if b.Op[b.Terminator(block)] == columnar.OpInvoke {
			successors = successors[:1]
		}
		if l.UsesWeights && l.followWeights(b, block, successors) {
			continue
		}
		for _, to := range successors {
			l.hot[to] = true
		}
	}
	copy(order[kept:], l.deferred)
}

// unlikelyOdds is how rare an edge must be not to count as leading anywhere hot.
const unlikelyOdds = 100

// followWeights marks the likely successors of a block as hot, and reports whether it has weights.
func (l *Layout) followWeights(b *columnar.Batch, block columnar.BlockID, successors []columnar.BlockID) bool {
	weights := l.weightsOf(b, block)
	if len(weights) != len(successors) {
		return false
	}
	var total uint64
	for _, weight := range weights {
		total += weight
	}
	for i, to := range successors {
		// However rarely a loop ends, what follows it runs as often as what came before.
		l.hot[to] = l.hot[to] || weights[i]*unlikelyOdds >= total || l.leavesLoop(block, to)
	}
	return true
}

func (l *Layout) leavesLoop(from, to columnar.BlockID) bool {
	loop := l.Loops.Of[from]
	return loop != NoLoop && l.Loops.Of[to] > loop // outer loops have higher IDs
}

// weightsOf returns the branch weights of a block's successors, if it has any.
func (l *Layout) weightsOf(b *columnar.Batch, block columnar.BlockID) []uint64 {
	l.weights = l.weights[:0]
	node := b.Attached(b.Terminator(block), "prof")
	if !b.IsConstKind(node, columnar.ConstMetaTuple) {
		return nil
	}
	for i, field := range b.Const(node).Operands() {
		if n, isInt := b.Int(field); isInt {
			l.weights = append(l.weights, uint64(uint32(n)))
		} else if i == 0 && !(b.IsConstKind(field, columnar.ConstMetaString) && b.Const(field).Text() == "branch_weights") {
			break
		}
	}
	return l.weights
}
