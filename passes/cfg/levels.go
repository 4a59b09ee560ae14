package cfg

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Node is a node of [Levels]. A block's node has the block's number.
type Node uint32

// NodeKind says what a [Node] stands for.
type NodeKind uint8

// The kinds of node. Each cycle has one node of every kind but BlockNode.
const (
	WholeNode NodeKind = iota // the cycle as one node of the level around it
	StartNode                 // the root of the cycle's level, with edges to its entries
	AgainNode                 // where its back edges lead
	LeaveNode                 // where its exits lead, and also its AgainNode
	BlockNode

	nodesPerCycle = Node(BlockNode)
)

// Levels is control flow without cycles: one acyclic graph for each function,
// and one for a single iteration of each cycle. In a level each inner cycle is
// one node, and the size of all levels is linear in that of the flow.
//
// A block has one edge for each of its successors, in their order.
// A StartNode also has edges to its AgainNode and LeaveNode, so that no other
// node dominates them. Preorder is a topological order of each level, in which
// the nodes that a node dominates follow it. The functions' roots come first.
type Levels struct {
	Succ, Pred kernels.Graph[Node]
	kernels.Dominators[Node]

	blocks       Node
	from, to     []Node
	sorted       []uint32
	roots        []Node
	enter, leave []uint32 // of each cycle: the least depth of a cycle that an edge into it, or out of it, also crosses
}

// NodeOf returns one of a cycle's nodes.
func (l *Levels) NodeOf(cycle CycleID, kind NodeKind) Node {
	return l.blocks + Node(cycle)*nodesPerCycle + Node(kind)
}

// Kind returns the kind of a node, and its cycle unless it is a BlockNode.
func (l *Levels) Kind(n Node) (NodeKind, CycleID) {
	if n < l.blocks {
		return BlockNode, NoCycle
	}
	return NodeKind((n - l.blocks) % nodesPerCycle), CycleID((n - l.blocks) / nodesPerCycle)
}

// Build derives the levels of the reachable blocks.
func (l *Levels) Build(flow *columnar.Flow, cycles *Cycles) {
	l.blocks, l.from, l.to, l.roots = Node(flow.Succ.Len()), l.from[:0], l.to[:0], l.roots[:0]
	l.enter, l.leave = kernels.Filled(l.enter, cycles.Len(), kernels.None), kernels.Filled(l.leave, cycles.Len(), kernels.None)
	for _, first := range flow.OrderFirst[:len(flow.OrderFirst)-1] {
		l.roots = append(l.roots, Node(flow.Order[first]))
	}
	for _, from := range flow.Order {
		for _, to := range flow.Succ.Of(from) {
			l.addFlowEdge(cycles, from, to)
		}
	}
	for i := cycles.Len() - 1; i >= 0; i-- {
		l.addCycle(cycles, CycleID(i))
	}
	l.Succ.First, l.sorted = kernels.GroupBy(l.Succ.First, l.sorted, l.from, int(l.NodeOf(CycleID(cycles.Len()), 0)))
	l.Succ.To = kernels.Gather(l.Succ.To, l.to, l.sorted)
	l.Pred.Transpose(&l.Succ)
	l.Dominators.Build(&l.Succ, &l.Pred, l.roots)
}

func (l *Levels) addEdge(from, to Node) { l.from, l.to = append(l.from, from), append(l.to, to) }

// addFlowEdge adds an edge to the level that holds both its ends, and to the levels of the ends themselves.
func (l *Levels) addFlowEdge(cycles *Cycles, from, to columnar.BlockID) {
	source, target := Node(from), Node(to)
	if cycles.Of[from] == cycles.Of[to] && !cycles.IsHeader(to) {
		l.addEdge(source, target)
		return
	}
	if left := cycles.Left(from, to); left != NoCycle {
		own := cycles.Of[from]
		l.addEdge(source, l.NodeOf(own, LeaveNode))
		source, l.leave[own] = l.NodeOf(left, WholeNode), min(l.leave[own], cycles.Depth[left])
	}
	own := cycles.Of[to]
	if entered := cycles.Left(to, from); entered != NoCycle {
		l.addEdge(l.NodeOf(own, StartNode), target)
		target, l.enter[own] = l.NodeOf(entered, WholeNode), min(l.enter[own], cycles.Depth[entered])
	} else if cycles.IsHeader(to) {
		target = l.NodeOf(own, AgainNode)
	}
	l.addEdge(source, target)
}

// addCycle completes a cycle's level, and adds the edges that cross both it and its parent.
func (l *Levels) addCycle(cycles *Cycles, cycle CycleID) {
	start, again, leave := l.NodeOf(cycle, StartNode), l.NodeOf(cycle, AgainNode), l.NodeOf(cycle, LeaveNode)
	l.roots = append(l.roots, start)
	l.addEdge(start, again)
	l.addEdge(start, leave)
	l.addEdge(again, leave)
	parent, whole := cycles.Parent[cycle], l.NodeOf(cycle, WholeNode)
	if l.enter[cycle] < cycles.Depth[cycle] {
		l.addEdge(l.NodeOf(parent, StartNode), whole)
		l.enter[parent] = min(l.enter[parent], l.enter[cycle])
	}
	if l.leave[cycle] < cycles.Depth[cycle] {
		l.addEdge(whole, l.NodeOf(parent, LeaveNode))
		l.leave[parent] = min(l.leave[parent], l.leave[cycle])
	}
}
