package unifyexits

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// DropDeadEnds removes the edges from a br or a switch to a block that holds
// nothing but unreachable, which no valid run takes. Merged into the function's
// exit, such an edge would keep its lanes apart from the rest until then, and an
// exhaustive switch would no longer be a region with one way out.
func (u *Unifier) DropDeadEnds(b *columnar.Batch) {
	u.b = b
	u.editor.Begin(b)
	flow := b.Flow()
	u.seen = kernels.Zeroed(u.seen, b.NumBlocks())
	for _, block := range flow.Order {
		if !u.isDeadEnd(block.Value()) {
			continue
		}
		for _, from := range flow.Pred.Of(block) {
			if !u.seen[from] {
				u.seen[from] = true
				u.dropEdges(b.Terminator(from))
			}
		}
	}
	u.editor.Commit()
}

func (u *Unifier) isDeadEnd(block columnar.Value) bool {
	return u.b.Op[u.b.Blocks.FirstRow[block.Block()]] == columnar.OpUnreachable
}

func (u *Unifier) dropEdges(branch columnar.Row) {
	b := u.b
	successors := b.Successors(branch)
	live := slices.IndexFunc(successors, func(to columnar.Value) bool { return !u.isDeadEnd(to) })
	switch {
	case live < 0:
	case b.Op[branch] == columnar.OpBr:
		u.editor.SetOperands(branch, successors[live])
	case b.Op[branch] == columnar.OpSwitch:
		u.dropCases(branch)
	}
}

// dropCases hands a dead default to the case whose block has the most
// predecessors, which is likely the join and so needs no comparison.
func (u *Unifier) dropCases(branch columnar.Row) {
	b, predecessors := u.b, &u.b.Flow().Pred
	values, targets, otherwise := b.Cases(branch)
	heir := -1
	if u.isDeadEnd(otherwise) {
		for i, to := range targets {
			if !u.isDeadEnd(to) && (heir < 0 || len(predecessors.Of(to.Block())) > len(predecessors.Of(otherwise.Block()))) {
				heir, otherwise = i, to
			}
		}
	}
	u.values = append(u.values[:0], b.Operand(branch, 0))
	keep := func(column []columnar.Value) {
		for i, to := range targets {
			if i != heir && !u.isDeadEnd(to) {
				u.values = append(u.values, column[i])
			}
		}
	}
	keep(values)
	u.values = append(u.values, otherwise)
	keep(targets)
	u.editor.SetOperands(branch, u.values...)
}
