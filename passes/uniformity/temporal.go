package uniformity

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// escapes lists the uses of values outside a cycle that defines them. It is
// built when the first cycle turns out to have a divergent exit.
type escapes struct {
	known bool
	uses  []escape
	owner []cfg.CycleID // beside uses: the innermost cycle of the definition

	first   []uint32
	byOwner []uint32
	// farthest is, for each cycle, the least depth of any use of a value in it.
	farthest []uint32
	blockOf  []columnar.BlockID // of each row
}

type escape struct {
	user     columnar.Row
	position uint32 // in the batch's Operands
	depth    uint32 // of the outermost cycle that the value leaves
}

func (a *Analysis) findEscapes() {
	b, e, cycles := a.batch, &a.escapes, &a.Cycles
	if e.known {
		return
	}
	e.known, e.uses, e.owner = true, e.uses[:0], e.owner[:0]
	e.blockOf, e.farthest = kernels.Resize(e.blockOf, b.Len()), kernels.Filled(e.farthest, cycles.Len(), kernels.None)
	for block := range columnar.BlockID(b.NumBlocks()) {
		first, end := b.BlockRows(block)
		kernels.Filled(e.blockOf[first:end], int(end-first), block)
	}
	blockOf, of := e.blockOf, cycles.Of
	for _, block := range b.Flow().Order {
		first, end := b.BlockRows(block)
		start, user, own := b.First[first], first, of[block]
		for i, v := range b.Operands[start:b.First[end]] {
			if int(v) >= len(blockOf) || of[blockOf[v]] == own {
				continue
			}
			left := cycles.Left(e.blockOf[v], block)
			if left == cfg.NoCycle {
				continue
			}
			position, owner := start+uint32(i), cycles.Of[e.blockOf[v]]
			for b.First[user+1] <= position {
				user++
			}
			e.uses, e.owner = append(e.uses, escape{user, position, cycles.Depth[left]}), append(e.owner, owner)
			e.farthest[owner] = min(e.farthest[owner], cycles.Depth[left])
		}
	}
	for cycle := cycles.Len() - 1; cycle >= 0; cycle-- {
		if parent := cycles.Parent[cycle]; parent != cfg.NoCycle {
			e.farthest[parent] = min(e.farthest[parent], e.farthest[cycle])
		}
	}
	e.first, e.byOwner = kernels.GroupBy(e.first, e.byOwner, e.owner, cycles.Len())
}

// markTemporalUses handles the uses outside a cycle of the values in it.
func (a *Analysis) markTemporalUses(cycle cfg.CycleID, branch columnar.Row) {
	a.findEscapes()
	e, cycles := &a.escapes, &a.Cycles
	for inner := cycle; inner < cycles.End[cycle]; inner++ {
		a.budget--
		if e.farthest[inner] > cycles.Depth[cycle] {
			inner = cycles.End[inner] - 1
			continue
		}
		for _, i := range e.byOwner[e.first[inner]:e.first[inner+1]] {
			a.budget--
			if use := &e.uses[i]; use.depth <= cycles.Depth[cycle] {
				a.markTemporalUse(use, cycle, Temporal, branch)
			}
		}
	}
}

func (a *Analysis) markTemporalUse(use *escape, cycle cfg.CycleID, reason Reason, branch columnar.Row) {
	a.TemporalUses = append(a.TemporalUses, TemporalUse{a.batch.Operands[use.position].Row(), use.user, cycle})
	a.temporalOperands.Add(use.position)
	if a.yields(use.user) {
		a.mark(use.user, reason, branch)
	}
}
