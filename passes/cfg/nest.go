package cfg

import (
	"iter"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Nest is [Loops] with what passes over loops ask of them. It describes the
// batch as it was at Build, and is linear in size however deep loops nest.
type Nest struct {
	Loops
	kernels.Ancestors[LoopID]
	Flow *columnar.Flow

	// Entering is the source of a loop's only edge from outside, and Latch that of
	// its only back edge. They are None if there are several.
	Entering, Latch []columnar.BlockID
	// Preheader is Entering if that ends in a plain jump, and otherwise None.
	Preheader []columnar.BlockID
	Func      []columnar.FuncID
	// IsInnermost marks the loops that contain no other.
	IsInnermost []bool
	// HasDeepExit marks the loops that an edge leaves from one of their inner loops.
	HasDeepExit []bool
	// BlockOf is the block of each row of the functions that have loops.
	BlockOf []columnar.BlockID

	version   uint64
	order     []columnar.BlockID
	place     []uint32 // of each block in order; None if it is unreachable
	reach     []span   // of each loop: the places that its edges lead to
	exiting   []columnar.BlockID
	exitLoop  []LoopID
	byLoop    []uint32
	firstExit []uint32
	exits     []columnar.BlockID // exiting, loop by loop
}

type span struct{ least, most uint32 }

// Build finds the loops of a batch. If there are none, only Len may be used.
// It does little if the flow is the one that it has seen last.
func (n *Nest) Build(b *columnar.Batch) {
	if flow := b.Flow(); flow != n.Flow || flow.Version != n.version {
		n.Flow, n.version = flow, flow.Version
		if n.Loops.Build(flow); n.Len() > 0 {
			n.describe(b)
		}
	}
	if n.Len() == 0 {
		return
	}
	n.BlockOf = kernels.Resize(n.BlockOf, b.Len())
	for f := range n.Funcs() {
		for block, end := b.FuncBlocks(f); block < end; block++ {
			rows := n.BlockOf[b.Blocks.FirstRow[block]:b.Blocks.FirstRow[block+1]]
			for i := range rows {
				rows[i] = block
			}
		}
	}
}

func (n *Nest) describe(b *columnar.Batch) {
	n.order = n.gather(n.order, n.Flow)
	n.place = kernels.Filled(n.place, b.NumBlocks(), kernels.None)
	for i, block := range n.order {
		n.place[block] = uint32(i)
	}
	n.Ancestors.Reset(n.Len())
	n.Entering, n.Latch = kernels.Resize(n.Entering, n.Len()), kernels.Resize(n.Latch, n.Len())
	n.Preheader, n.Func = kernels.Resize(n.Preheader, n.Len()), kernels.Resize(n.Func, n.Len())
	n.IsInnermost = kernels.Filled(n.IsInnermost, n.Len(), true)
	f := columnar.FuncID(0)
	for loop := range n.OuterFirst() {
		for b.Funcs.FirstBlock[f+1] <= n.Header[loop] {
			f++
		}
		n.Func[loop] = f
		if n.Attach(loop, n.Parent[loop]); n.Parent[loop] != NoLoop {
			n.IsInnermost[n.Parent[loop]] = false
		}
		n.findEntries(b, loop)
	}
	n.findExits()
}

func (n *Nest) findEntries(b *columnar.Batch, loop LoopID) {
	var entries, latches int
	for _, from := range n.Flow.Pred.Of(n.Header[loop]) {
		if n.Contains(loop, from) {
			n.Latch[loop], latches = from, latches+1
		} else {
			n.Entering[loop], entries = from, entries+1
		}
	}
	if latches > 1 {
		n.Latch[loop] = kernels.None
	}
	n.Preheader[loop] = kernels.None
	if from := n.Entering[loop]; entries > 1 {
		n.Entering[loop] = kernels.None
	} else if b.Op[b.Terminator(from)] == columnar.OpBr && len(n.Flow.Succ.Of(from)) == 1 {
		n.Preheader[loop] = from
	}
}

func (n *Nest) findExits() {
	n.reach = kernels.Filled(n.reach, n.Len(), span{kernels.None, 0})
	n.exiting, n.exitLoop = n.exiting[:0], n.exitLoop[:0]
	for _, block := range n.order {
		loop := n.Of[block]
		if loop == NoLoop {
			continue
		}
		targets := span{kernels.None, 0}
		for _, to := range n.Flow.Succ.Of(block) {
			targets = targets.join(span{n.place[to], n.place[to]})
		}
		if !n.covers(loop, targets) {
			n.exiting, n.exitLoop = append(n.exiting, block), append(n.exitLoop, loop)
			n.reach[loop] = n.reach[loop].join(targets)
		}
	}
	n.firstExit, n.byLoop = kernels.GroupBy(n.firstExit, n.byLoop, n.exitLoop, n.Len())
	n.exits = kernels.Gather(n.exits, n.exiting, n.byLoop)
	n.HasDeepExit = kernels.Zeroed(n.HasDeepExit, n.Len())
	for loop, parent := range n.Parent {
		if reach := n.reach[loop]; parent != NoLoop && !n.covers(parent, reach) {
			n.HasDeepExit[parent], n.reach[parent] = true, n.reach[parent].join(reach)
		}
	}
}

func (s span) join(t span) span { return span{min(s.least, t.least), max(s.most, t.most)} }

func (n *Nest) covers(loop LoopID, s span) bool {
	start := n.place[n.Header[loop]]
	return s.least >= start && s.most < start+n.Size[loop]
}

// OuterFirst yields the loops in the reverse postorder of their headers.
func (n *Nest) OuterFirst() iter.Seq[LoopID] {
	return func(yield func(LoopID) bool) {
		for i := n.Len() - 1; i >= 0 && yield(LoopID(i)); i-- {
		}
	}
}

// Funcs yields the functions that have loops, in order.
func (n *Nest) Funcs() iter.Seq[columnar.FuncID] {
	return func(yield func(columnar.FuncID) bool) {
		for loop := range n.OuterFirst() {
			if f := n.Func[loop]; (int(loop) == n.Len()-1 || f != n.Func[loop+1]) && !yield(f) {
				return
			}
		}
	}
}

// Contains reports whether a block lies in a loop or in one of its inner loops.
func (n *Nest) Contains(loop LoopID, block columnar.BlockID) bool {
	return n.place[block]-n.place[n.Header[loop]] < n.Size[loop]
}

// Blocks returns the blocks of a loop and its inner loops, each after its dominators.
func (n *Nest) Blocks(loop LoopID) []columnar.BlockID {
	return n.order[n.place[n.Header[loop]]:][:n.Size[loop]]
}

// Exiting returns the blocks with an edge out of a loop, each after its
// dominators. Those of inner loops are left out: see HasDeepExit.
func (n *Nest) Exiting(loop LoopID) []columnar.BlockID {
	return n.exits[n.firstExit[loop]:n.firstExit[loop+1]]
}
