package structurize

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/uniformity"
)

// shapes describes the region of each node of the levels: the nodes that it
// dominates, which are its children and their regions.
//
// If all paths that go on from a node reach its last child, that child is its
// next, and the rest of the region is its head. A region is thus a chain of heads,
// and each but the last has one way out. A head is either kept, with its
// node's own branch, or linear, with a guard before each child.
type shapes struct {
	analysis *uniformity.Analysis
	levels   *cfg.Levels
	cycles   *cfg.Cycles

	of         []shape
	byPosition []cfg.Node
	// bottomUp has each node after those that it dominates, and a cycle's level before its WholeNode.
	bottomUp []cfg.Node
}

type shape struct {
	next, last cfg.Node // last ends the chain
	// target is the node that all edges out of the region lead to, or noTarget, or manyTargets.
	target cfg.Node

	leaving       int32  // edges out of the region
	farthest      uint32 // the last position that an edge from the region leads to
	farthestEdges int32

	ends   bool // some path ends in the region
	linear bool // of the head
}

const (
	noTarget cfg.Node = kernels.None - iota
	// manyTargets also stands for an irreducible cycle, which is one node but several blocks.
	manyTargets
)

func (s *shapes) measure(a *uniformity.Analysis, functions int) {
	levels := &a.Levels
	s.analysis, s.levels, s.cycles = a, levels, &a.Cycles
	s.of, s.byPosition = kernels.Resize(s.of, levels.Succ.Len()), kernels.Resize(s.byPosition, len(levels.Order))
	for _, node := range levels.Order {
		s.byPosition[levels.Preorder(node)] = node
	}
	s.bottomUp = s.bottomUp[:0]
	roots := len(levels.OrderFirst) - 1
	for i := range roots {
		root := (functions + i) % roots
		for _, node := range slices.Backward(s.byPosition[levels.OrderFirst[root]:levels.OrderFirst[root+1]]) {
			if !s.isBoundary(node) {
				s.bottomUp = append(s.bottomUp, node)
				s.measureRegion(node)
			}
		}
	}
}

// isBoundary reports whether a node stands for the end of an iteration, and so is in no region.
func (s *shapes) isBoundary(node cfg.Node) bool {
	kind, _ := s.levels.Kind(node)
	return kind == cfg.AgainNode || kind == cfg.LeaveNode
}

func (s *shapes) isIrreducible(node cfg.Node) bool {
	kind, cycle := s.levels.Kind(node)
	return kind == cfg.WholeNode && s.cycles.Irreducible[cycle]
}

// children yields the nodes that a node immediately dominates, in topological order.
func (s *shapes) children(node cfg.Node) func(yield func(cfg.Node) bool) {
	return func(yield func(cfg.Node) bool) {
		at := s.levels.Preorder(node)
		for at, end := at+1, at+s.levels.Dominated(node); at < end; {
			child := s.byPosition[at]
			if s.isBoundary(child) || !yield(child) {
				return
			}
			at += s.levels.Dominated(child)
		}
	}
}

func (r *shape) addEdges(position uint32, count int32) {
	if position > r.farthest {
		r.farthest, r.farthestEdges = position, 0
	}
	if position == r.farthest {
		r.farthestEdges += count
	}
}

func (s *shapes) measureRegion(node cfg.Node) {
	levels := s.levels
	kind, _ := levels.Kind(node)
	r := shape{next: kernels.None, last: node, target: noTarget, ends: len(levels.Succ.Of(node)) == 0}
	for _, to := range levels.Succ.Of(node) {
		if kind != cfg.StartNode || !s.isBoundary(to) {
			r.leaving++
			r.addEdges(levels.Preorder(to), 1)
		}
	}
	for child := range s.children(node) {
		inner := &s.of[child]
		r.next, r.last = kernels.None, node
		if r.farthest <= levels.Preorder(child) {
			r.next, r.last = child, inner.last
		}
		r.leaving += inner.leaving - int32(len(levels.Pred.Of(child)))
		r.ends = r.ends || inner.ends
		r.addEdges(inner.farthest, inner.farthestEdges)
	}
	if r.leaving > 0 {
		r.target = s.byPosition[r.farthest]
		if r.farthestEdges != r.leaving || s.isIrreducible(r.target) {
			r.target = manyTargets
		}
	}
	s.of[node] = r
}

// plan chooses the heads that must be linear: those whose lanes part, and do not
// meet again within one child.
func (s *shapes) plan(b *columnar.Batch, funcs []funcState) {
	for _, node := range s.bottomUp {
		linear := s.diverges(b, funcs, node)
		for child := range s.children(node) {
			// Only a linear head can say which entry of a rebuilt cycle each lane is bound for.
			linear = linear || child != s.of[node].next && s.scatters(child) || s.isIrreducible(child) && s.of[child].linear
		}
		if linear {
			s.linearizeOnward(node)
		}
	}
}

func (s *shapes) diverges(b *columnar.Batch, funcs []funcState, node cfg.Node) bool {
	a := s.analysis
	switch kind, cycle := s.levels.Kind(node); kind {
	case cfg.BlockNode:
		block := columnar.BlockID(node)
		return len(b.Flow().Succ.Of(block)) > 1 && (a.HasDivergentTerminator(block) || funcs[b.FindFunc(block)].everything)
	case cfg.WholeNode:
		start := s.levels.NodeOf(cycle, cfg.StartNode)
		return s.of[start].linear || s.scatters(start) ||
			a.DivergentExits.Contains(uint32(cycle)) || a.DivergentEntries.Contains(uint32(cycle))
	}
	return false
}

// scatters reports whether lanes that enter a region together may leave it for different targets.
func (s *shapes) scatters(node cfg.Node) bool {
	last := &s.of[s.of[node].last]
	return last.linear && last.target == manyTargets
}

// linearizeOnward makes a head linear, and with it the irreducible cycles that directly follow in its chain.
func (s *shapes) linearizeOnward(node cfg.Node) {
	for !s.of[node].linear {
		s.of[node].linear = true
		if node = s.of[node].next; node == kernels.None || !s.isIrreducible(node) {
			return
		}
	}
}

// linearize makes any head linear after plan has run.
func (s *shapes) linearize(node cfg.Node) {
	for !s.of[node].linear && s.isIrreducible(node) && s.of[s.levels.Parent[node]].next == node {
		node = s.levels.Parent[node]
	}
	s.linearizeOnward(node)
}

// entryOf returns the block at which control enters a node.
func (s *shapes) entryOf(node cfg.Node) columnar.BlockID {
	if kind, cycle := s.levels.Kind(node); kind != cfg.BlockNode {
		return s.cycles.Header[cycle]
	}
	return columnar.BlockID(node)
}
