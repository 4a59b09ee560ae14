package cfg

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// PostDominators is the post-dominator forest of a batch's reachable blocks. A
// path ends at a block without successors, or at the header of an endless cycle.
type PostDominators struct {
	tree kernels.Dominators[columnar.BlockID]
	// end is a node after the blocks, at which all paths end.
	end               columnar.BlockID
	backward, forward kernels.Graph[columnar.BlockID]
	endless           []CycleID
}

// Build computes the forest.
func (p *PostDominators) Build(flow *columnar.Flow, cycles *Cycles) {
	g := &p.backward
	p.end = columnar.BlockID(flow.Succ.Len())
	g.Reset()
	for block := range p.end {
		for _, from := range flow.Pred.Of(block) {
			if flow.Reachable(from) {
				g.To = append(g.To, from)
			}
		}
		g.EndNode()
	}
	for _, block := range flow.Order {
		if len(flow.Succ.Of(block)) == 0 {
			g.To = append(g.To, block)
		}
	}
	p.endless = cycles.Endless(p.endless[:0], flow)
	for _, cycle := range p.endless {
		g.To = append(g.To, cycles.Header[cycle])
	}
	g.EndNode()
	p.forward.Transpose(g)
	p.tree.Build(g, &p.forward, []columnar.BlockID{p.end})
}

// Parent returns the first block that every path from a block must reach, or None.
func (p *PostDominators) Parent(block columnar.BlockID) columnar.BlockID {
	if parent := p.tree.Parent[block]; parent != p.end {
		return parent
	}
	return kernels.None
}
