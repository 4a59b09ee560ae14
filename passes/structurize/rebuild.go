package structurize

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// rebuilder walks the regions of a function in topological order and rewires it.
//
// The edges out of a kept head's node stay. Those out of a linear head's node
// are deferred: the branch is deleted, and each edge becomes an arrival that
// waits for the walk to come to its target. While edges are deferred the walk
// has a loose end, to which it ties whatever comes next.
type rebuilder struct {
	columnar.Editor
	*shapes
	flow   *columnar.Flow
	inputs cfg.PhiInputs
	phis   []uint32 // of each block: how many it had

	speculates bool // cheap blocks lose their guards

	steps []step
	work  int // left before the function is refused

	// The loose end is a block without a terminator, a branch without one successor, or both.
	tail   columnar.BlockID
	loose  edgeSlot
	joins  scopeID          // the scope that the next block joins, or outermost
	latest columnar.BlockID // new blocks go after it

	scopes
	arrivals
	entryLists
}

// edgeSlot is a successor operand.
type edgeSlot struct {
	branch  columnar.Row
	operand uint32
}

var noSlot = edgeSlot{branch: columnar.None}

// step is work for later in the walk.
type step struct {
	kind stepKind
	node cfg.Node
	mark arrivalID // the step concerns arrivals from this one on
}

type stepKind uint8

const (
	visitHead      stepKind = iota // the edges that leave its region stay
	visitDeferring                 // the edges that leave its region are deferred
	visitGuarded                   // as visitDeferring, behind a guard
	closeGuard
	closeLoop
	connectDeferred // the deferred edges to the node become one jump
	deferConnected  // the edges to the node become one deferred edge
)

// maxNesting bounds the ifs that a deferred edge leaves, each of which costs it a
// phi. Deeper regions follow the guard of their parent and do not lie within it.
// Tests lower it.
var maxNesting = 16

// Values that leave nested loops cost a phi a loop. A function may grow by
// baseWork, and by growthLimit for each row and operand.
const (
	baseWork    = 1 << 20
	growthLimit = 64
)

func (r *rebuilder) begin(b *columnar.Batch, shapes *shapes) {
	r.shapes, r.flow = shapes, b.Flow()
	r.inputs.Build(b)
	r.phis = kernels.Zeroed(r.phis, b.NumBlocks())
	for block := range r.phis {
		for row := b.Blocks.FirstRow[block]; b.Op[row] == columnar.OpPhi; row++ {
			r.phis[block]++
		}
	}
	r.scopes.reset(b.Len())
	r.arrivals.reset(b.NumBlocks())
	r.firstEntry, r.nextEntry = kernels.Filled(r.firstEntry, r.cycles.Len(), columnar.None), kernels.Resize(r.nextEntry, b.NumBlocks())
	r.Begin(b)
}

// rebuildFunction reports false if the function would grow past the limit.
func (r *rebuilder) rebuildFunction(f columnar.FuncID, speculates bool) bool {
	b := r.Batch
	r.speculates = speculates
	first, end := b.FuncRows(f)
	r.work = baseWork + growthLimit*(int(end-first)+int(b.First[end]-b.First[first]))
	r.tail, r.loose, r.joins, r.leaks = columnar.None, noSlot, outermost, false
	r.steps = append(r.steps[:0], step{kind: visitHead, node: cfg.Node(b.Funcs.FirstBlock[f])})
	for len(r.steps) > 0 && r.work > 0 {
		next := r.steps[len(r.steps)-1]
		r.steps = r.steps[:len(r.steps)-1]
		switch next.kind {
		case visitHead, visitDeferring:
			r.visitHead(next.node, next.kind)
		case visitGuarded:
			if r.isCheap(next.node) {
				r.speculate(columnar.BlockID(next.node))
				continue
			}
			r.openGuard(next.node)
			r.push(closeGuard, next.node)
			r.deferRegion(next.node)
		case closeGuard:
			r.closeGuard()
		case closeLoop:
			r.closeLoop(next.node, next.mark)
		case connectDeferred:
			r.connect(r.entryOf(next.node), next.mark)
		case deferConnected:
			r.funnel(r.entryOf(next.node), next.mark)
		}
	}
	if r.work <= 0 {
		return false
	}
	r.finishFunction(f)
	return true
}

func (r *rebuilder) push(kind stepKind, node cfg.Node) {
	r.steps = append(r.steps, step{kind, node, r.mark()})
}

// deferRegion visits a region that is entered and left by deferred edges.
func (r *rebuilder) deferRegion(node cfg.Node) {
	if last := r.of[node].last; r.of[last].target == manyTargets {
		r.linearize(last)
	}
	if r.isIrreducible(node) {
		r.linearize(node)
	}
	r.push(visitDeferring, node)
}

func (r *rebuilder) visitHead(node cfg.Node, mode stepKind) {
	head := r.of[node]
	flatten := head.next == kernels.None && head.target == manyTargets && mode == visitDeferring &&
		r.nesting > maxNesting && r.steps[len(r.steps)-1].kind == closeGuard
	switch {
	case flatten:
		r.steps, r.leaks = r.steps[:len(r.steps)-1], true
	case head.next != kernels.None:
		r.push(mode, head.next)
	case head.linear && mode == visitHead:
		r.push(connectDeferred, head.target)
	case !head.linear && mode == visitDeferring && head.target != noTarget:
		r.push(deferConnected, head.target)
	}

	childMode, first := visitHead, len(r.steps)
	if head.linear {
		childMode = visitGuarded
	}
	for child := range r.children(node) {
		if child != head.next {
			r.push(childMode, child)
		}
	}
	slices.Reverse(r.steps[first:])
	if flatten {
		r.push(closeGuard, node)
	}

	switch kind, cycle := r.levels.Kind(node); {
	case kind == cfg.BlockNode:
		r.visitBlock(columnar.BlockID(node), head.linear)
	case kind == cfg.WholeNode && head.linear:
		r.openLoop(node, cycle)
	case kind == cfg.WholeNode:
		if r.hasLooseEnd() {
			r.connect(r.cycles.Header[cycle], 0)
		}
		r.push(visitHead, r.levels.NodeOf(cycle, cfg.StartNode))
	}
}

func (r *rebuilder) visitBlock(block columnar.BlockID, linear bool) {
	if r.hasLooseEnd() {
		r.place(block)
		r.replacePhis(block)
	}
	r.latest = block
	r.adoptRows(block)
	r.tail = columnar.None
	if linear {
		r.deferEdges(block)
		r.tail = block
	} else {
		r.keepEdges(block)
	}
}

func (r *rebuilder) hasLooseEnd() bool { return r.tail != columnar.None || r.loose != noSlot }

// place ties the loose end to a block, which becomes the tail.
func (r *rebuilder) place(block columnar.BlockID) {
	if r.tail != columnar.None {
		r.AtEnd(r.tail)
		r.Jump(block)
	}
	if r.loose != noSlot {
		r.SetOperand(r.loose.branch, r.loose.operand, block.Value())
	}
	if r.joins != outermost {
		r.scope[r.joins].join = block
	}
	r.tail, r.loose, r.joins = block, noSlot, outermost
}

func (r *rebuilder) addBlock() columnar.BlockID {
	r.latest = r.AddBlock(r.latest)
	r.NameBlock(r.latest, "flow")
	return r.latest
}

// settle makes the loose end a tail alone, which it returns. The values of
// closed scopes can be read only once it is.
func (r *rebuilder) settle() columnar.BlockID {
	if r.loose != noSlot {
		r.place(r.addBlock())
	}
	return r.tail
}

// branch ends the tail with a branch that goes to taken if c holds. It returns
// the slots of both successors, and leaves no loose end.
func (r *rebuilder) branch(c condition, taken columnar.BlockID) (ifHolds, otherwise edgeSlot) {
	if c.isConstant() {
		c = condition{value: r.Bool(c == always)}
	}
	r.AtEnd(r.tail)
	row := r.Branch(c.value, taken, taken)
	r.tail = columnar.None
	if c.negated {
		return edgeSlot{row, 2}, edgeSlot{row, 1}
	}
	return edgeSlot{row, 1}, edgeSlot{row, 2}
}

// openGuard starts an if that only the lanes bound for a node enter.
func (r *rebuilder) openGuard(node cfg.Node) {
	block, guard := r.settle(), never
	if r.isIrreducible(node) {
		for _, entry := range r.gatherEntries(node) {
			guard = r.either(guard, r.arrival[r.newest[entry]].condition, block, r.current)
		}
	} else {
		guard = r.mergeConditions(r.since(r.entryOf(node), 0))
	}
	var skip edgeSlot
	r.loose, skip = r.branch(guard, block)
	r.open(scope{branch: block, guard: guard, skip: skip})
	r.nesting++
}

func (r *rebuilder) closeGuard() {
	s := &r.scope[r.current]
	s.tail = r.settle()
	r.loose, r.joins = s.skip, r.close()
	r.nesting--
}

// finishFunction cuts off the unreachable blocks, and brings the phis that remain up to date.
func (r *rebuilder) finishFunction(f columnar.FuncID) {
	b := r.Batch
	first, end := b.FuncBlocks(f)
	for block := first; block < end; block++ {
		if r.flow.Reachable(block) {
			continue
		}
		for _, to := range r.flow.Succ.Of(block) {
			r.disturbed[to] = true
		}
		for row, end := b.BlockRows(block); row < end; row++ {
			if b.Type[row] == columnar.Void {
				r.Delete(row)
			} else {
				r.Replace(row, r.Poison(b.Type[row]))
			}
		}
		r.AtEnd(block)
		r.Add(columnar.OpUnreachable, columnar.Void, 0, 0)
	}
	for block := first; block < end; block++ {
		if r.disturbed[block] && r.newest[block] != 0 {
			r.rewritePhis(block)
		}
	}
}
