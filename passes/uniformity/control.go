package uniformity

import (
	"container/heap"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// controlFlow finds the joins of divergent branches.
//
// A branch is followed within its own level, where there are no cycles. Each
// path from it carries a label, and a node that two labels reach is a join and
// starts a label of its own. No node that another dominates can be a join of an
// earlier branch, so a label steps from a node straight to its dominance
// frontier. If the level's LeaveNode is a join, some lanes may leave the cycle
// while others go round: the whole cycle is then a divergent branch of the level
// around it, with each exit edge a way of its own.
type controlFlow struct {
	budget int

	frontier                kernels.Graph[cfg.Node]
	frontierOf, frontierHas []cfg.Node
	latest                  []cfg.Node // of each node: the last one added to its frontier
	sorted                  []uint32

	label   []uint32 // of each node in waiting; None for the rest
	met     []bool   // it is a join of the branch being followed
	waiting waitingNodes
	joined  []bool // of each block: its phis have been marked
}

// The work that following branches may take: baseBudget, and so much for each edge and each row.
const (
	baseBudget    = 1 << 20
	budgetPerItem = 32
)

// waitingNodes is a heap in topological order. An entry has the position above the node.
type waitingNodes []uint64

func (w *waitingNodes) Len() int           { return len(*w) }
func (w *waitingNodes) Less(i, j int) bool { return (*w)[i] < (*w)[j] }
func (w *waitingNodes) Swap(i, j int)      { (*w)[i], (*w)[j] = (*w)[j], (*w)[i] }

// Push and Pop only resize the heap, so that no entry is put in an interface.
func (w *waitingNodes) Push(any) { *w = append(*w, 0) }
func (w *waitingNodes) Pop() any {
	*w = (*w)[:len(*w)-1]
	return nil
}

func (a *Analysis) followBranches() {
	b := a.batch
	for len(a.terminators) > 0 && !a.Approximate {
		branch := a.terminators[len(a.terminators)-1]
		a.terminators = a.terminators[:len(a.terminators)-1]
		if len(b.Successors(branch)) < 2 {
			continue
		}
		block := b.FindBlock(branch)
		if !b.Flow().Reachable(block) {
			continue
		}
		if !a.HasDivergentBranch {
			a.HasDivergentBranch = true
			a.prepareControlFlow()
		}
		source, level := cfg.Node(block), a.Cycles.Of[block]
		for a.budget > 0 && a.findJoins(source, level, branch) && a.DivergentExits.CheckedAdd(uint32(level)) {
			a.markTemporalUses(level, branch)
			source, level = a.Levels.NodeOf(level, cfg.WholeNode), a.Cycles.Parent[level]
		}
		if a.budget <= 0 {
			a.assumeTheWorst(branch)
		}
	}
}

func (a *Analysis) prepareControlFlow() {
	flow := a.batch.Flow()
	a.Cycles.Build(flow)
	a.Levels.Build(flow, &a.Cycles)
	a.budget = baseBudget + budgetPerItem*(len(flow.Succ.To)+a.batch.Len())
	nodes := a.Levels.Succ.Len()
	a.label, a.met = kernels.Filled(a.label, nodes, kernels.None), kernels.Zeroed(a.met, nodes)
	a.joined, a.escapes.known = kernels.Zeroed(a.joined, flow.Succ.Len()), false
	a.findFrontiers()
}

func (a *Analysis) findFrontiers() {
	levels := &a.Levels
	a.latest = kernels.Filled(a.latest, levels.Succ.Len(), kernels.None)
	of, has := a.frontierOf[:0], a.frontierHas[:0]
	for _, node := range levels.Order {
		for _, at := range levels.Pred.Of(node) {
			for ; at != levels.Parent[node] && a.latest[at] != node; at = levels.Parent[at] {
				a.latest[at], of, has = node, append(of, at), append(has, node)
			}
		}
		if len(of) > a.budget {
			break
		}
	}
	a.frontierOf, a.frontierHas, a.budget = of, has, a.budget-len(of)
	a.frontier.First, a.sorted = kernels.GroupBy(a.frontier.First, a.sorted, of, levels.Succ.Len())
	a.frontier.To = kernels.Gather(a.frontier.To, has, a.sorted)
}

// findJoins marks the joins of a divergent node, and reports whether it lets
// lanes leave the cycle of its level in different iterations.
func (a *Analysis) findJoins(source cfg.Node, level cfg.CycleID, branch columnar.Row) (leaves bool) {
	levels := &a.Levels
	kind, _ := levels.Kind(source)
	successors := a.batch.Successors(branch)
	for i, to := range levels.Succ.Of(source) {
		way := i
		if kind == cfg.BlockNode { // edges to one block are one way, but edges to one cycle need not be
			way = int(successors[i].Block())
		}
		a.reach(to, uint32(levels.Succ.Len()+way))
	}
	for len(a.waiting) > 0 {
		node := cfg.Node(a.waiting[0])
		heap.Pop(&a.waiting)
		label, met := a.label[node], a.met[node]
		a.label[node], a.met[node] = kernels.None, false
		if met {
			leaves = a.markJoin(source, node, level, branch) || leaves
		}
		if len(a.waiting) > 0 { // else all paths have met
			for _, to := range a.frontier.Of(node) {
				a.reach(to, label)
			}
		}
	}
	return leaves
}

func (a *Analysis) reach(node cfg.Node, label uint32) {
	a.budget--
	switch a.label[node] {
	case label:
	case kernels.None:
		a.label[node] = label
		a.waiting = append(a.waiting, uint64(a.Levels.Preorder(node))<<32|uint64(node))
		heap.Fix(&a.waiting, len(a.waiting)-1)
	default:
		a.label[node], a.met[node] = uint32(node), true
	}
}

// markJoin handles a join of source, and reports whether it is the LeaveNode.
func (a *Analysis) markJoin(source, join cfg.Node, level cfg.CycleID, branch columnar.Row) (leaves bool) {
	cycles, block := &a.Cycles, columnar.BlockID(join)
	switch kind, cycle := a.Levels.Kind(join); {
	case kind == cfg.LeaveNode:
		// Lanes that leave may come back by another entry, and meet those that stayed.
		if parent := cycles.Parent[cycle]; cycles.Irreducible[cycle] && parent != cfg.NoCycle && cycles.Irreducible[parent] {
			a.markDivergentEntry(parent, branch)
		}
		return true
	case kind == cfg.WholeNode && cycles.Irreducible[cycle]:
		a.markDivergentEntry(cycle, branch)
		fallthrough
	case kind != cfg.BlockNode:
		block = cycles.Header[cycle]
	}
	a.markPhis(block, Join, branch)

	// With another choice of headers, an entry that lies between the branch and
	// the join would start a new iteration for only some of the lanes.
	if level != cfg.NoCycle && cycles.Irreducible[level] && !a.Levels.Dominates(source, join) {
		outermost, flow := cfg.NoCycle, a.batch.Flow()
		for at := level; at != cfg.NoCycle && cycles.Irreducible[at]; at = cycles.Parent[at] {
			if header := cycles.Header[at]; header != block && flow.Dominates(header, block) {
				break
			}
			outermost = at
			a.budget--
		}
		if outermost != cfg.NoCycle {
			a.markDivergentEntry(outermost, branch)
		}
	}
	return false
}

func (a *Analysis) markPhis(block columnar.BlockID, reason Reason, branch columnar.Row) {
	if a.joined[block] {
		return
	}
	a.joined[block] = true
	for phi := a.batch.Blocks.FirstRow[block]; a.batch.Op[phi] == columnar.OpPhi; phi++ {
		if a.reason[phi] != Uniform {
			continue
		}
		if _, same := SoleInput(a.batch, phi); !same {
			a.force(phi, reason, branch)
		}
	}
}

// markDivergentEntry makes every value and branch of a cycle divergent. Even
// uniform conditions can take lanes from different entries to different exits.
// As in LLVM, the blocks that it leads to count as joins.
func (a *Analysis) markDivergentEntry(cycle cfg.CycleID, branch columnar.Row) {
	b, cycles := a.batch, &a.Cycles
	for inner := cycle; inner < cycles.End[cycle]; inner++ {
		if !a.DivergentEntries.CheckedAdd(uint32(inner)) {
			inner = cycles.End[inner] - 1
			continue
		}
		for _, block := range cycles.OwnBlocks(inner) {
			r, end := b.BlockRows(block)
			if len(b.Successors(end-1)) < 2 {
				end--
			}
			for ; r < end; r++ {
				a.force(r, IrreducibleCycle, branch)
			}
			for _, to := range b.Flow().Succ.Of(block) {
				a.markPhis(to, IrreducibleCycle, branch)
			}
		}
	}
}

// assumeTheWorst marks all that any divergent branch could.
func (a *Analysis) assumeTheWorst(branch columnar.Row) {
	a.Approximate = true
	flow := a.batch.Flow()
	for _, block := range flow.Order {
		if len(flow.Pred.Of(block)) > 1 {
			a.markPhis(block, Assumed, branch)
		}
	}
	a.DivergentExits.AddRange(0, uint64(a.Cycles.Len()))
	for cycle, irreducible := range a.Cycles.Irreducible {
		if irreducible {
			a.markDivergentEntry(cfg.CycleID(cycle), branch)
		}
	}
	a.findEscapes()
	a.TemporalUses = a.TemporalUses[:0]
	for i := range a.escapes.uses {
		a.markTemporalUse(&a.escapes.uses[i], a.escapes.owner[i], Assumed, branch)
	}
}
