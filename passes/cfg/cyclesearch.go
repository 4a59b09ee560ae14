package cfg

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// cycleSearch is Havlak's algorithm in one depth-first search. When the search
// leaves the target of a back edge, it walks backwards from the latches and
// merges what it meets into that header. As Ramalingam proposed, another edge
// joins the walks only once the search leaves the common ancestor of its ends,
// so each edge is walked once however many cycles it enters.
type cycleSearch struct {
	nodes   []searchNode
	headers []columnar.BlockID // inner ones first

	edges   []searchEdge // entry 0 ends a list
	path    []columnar.BlockID
	pending []uint32 // lists of edges
}

type searchNode struct {
	preorder, untried uint32 // preorder is 0 until the search comes
	// Lists of edges: back edges to the block, edges whose ends have it as their
	// common ancestor, and edges into the set that it represents.
	back, spanning, incoming uint32

	set    columnar.BlockID // union-find
	above  columnar.BlockID // its parent in the search, or a later ancestor
	owner  columnar.BlockID // the header that it was merged into, or None
	cycles uint32           // of a header: its own and those inside

	onPath, irreducible bool
}

type searchEdge struct {
	from, to columnar.BlockID
	next     uint32
}

func (s *cycleSearch) run(flow *columnar.Flow) {
	s.nodes = kernels.Filled(s.nodes, flow.Succ.Len(), searchNode{owner: kernels.None})
	s.headers, s.edges = s.headers[:0], append(s.edges[:0], searchEdge{})
	var visited uint32
	enter := func(block columnar.BlockID) {
		visited++
		node := &s.nodes[block]
		node.preorder, node.untried, node.set, node.onPath = visited, flow.Succ.First[block+1], block, true
		s.path = append(s.path, block)
	}
	for _, first := range flow.OrderFirst[:len(flow.OrderFirst)-1] {
		for enter(flow.Order[first]); len(s.path) > 0; {
			from := s.path[len(s.path)-1]
			node := &s.nodes[from]
			if node.untried == flow.Succ.First[from] {
				s.leave(from)
				continue
			}
			node.untried--
			to := flow.Succ.To[node.untried]
			switch target := &s.nodes[to]; {
			case target.preorder == 0:
				s.link(&target.incoming, from, to)
				target.above = from
				enter(to)
			case target.onPath:
				s.link(&target.back, from, to)
				target.irreducible = target.irreducible || !flow.Dominates(to, from)
			default:
				s.link(&s.nodes[s.onPathAbove(to)].spanning, from, to)
			}
		}
	}
}

// onPathAbove returns the last block on the path that is an ancestor of a visited block.
func (s *cycleSearch) onPathAbove(block columnar.BlockID) columnar.BlockID {
	for nodes := s.nodes; !nodes[block].onPath; block = nodes[block].above {
		if parent := &nodes[nodes[block].above]; !parent.onPath {
			nodes[block].above = parent.above
		}
	}
	return block
}

func (s *cycleSearch) link(list *uint32, from, to columnar.BlockID) {
	s.edges = append(s.edges, searchEdge{from, to, *list})
	*list = uint32(len(s.edges) - 1)
}

func (s *cycleSearch) leave(block columnar.BlockID) {
	node := &s.nodes[block]
	node.onPath, s.path = false, s.path[:len(s.path)-1]
	for at := node.spanning; at != 0; {
		edge := &s.edges[at]
		set := &s.nodes[s.find(edge.to)]
		at, edge.next, set.incoming = edge.next, set.incoming, at
	}
	if node.back == 0 {
		return
	}
	s.headers, node.cycles = append(s.headers, block), 1
	for s.pending = append(s.pending, node.back); len(s.pending) > 0; {
		at := s.pending[len(s.pending)-1]
		for s.pending = s.pending[:len(s.pending)-1]; at != 0; at = s.edges[at].next {
			if set := s.find(s.edges[at].from); set != block {
				member := &s.nodes[set]
				member.set, member.owner = block, block
				node.cycles += member.cycles
				s.pending = append(s.pending, member.incoming)
			}
		}
	}
}

func (s *cycleSearch) find(block columnar.BlockID) columnar.BlockID {
	for nodes := s.nodes; nodes[block].set != block; block = nodes[block].set {
		nodes[block].set = nodes[nodes[block].set].set
	}
	return block
}
