package regalloc

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/liveness"
)

// loops guides the allocator's choices; its correctness does not depend on them.
// A loop is the run of blocks from the target of a backward edge to its source.
type loops struct {
	innermost []uint32 // of each block: a row of table, where row 0 is outside every loop
	table     []loop
	open      []uint32
	endBlock  []machine.BlockID // of the loop that each block heads, or 0
}

type loop struct {
	header, endBlock machine.BlockID
	start, end       liveness.Position
	pressure         uint32 // the most values live out of one of its blocks
	hasCall          bool
}

func (l *loops) find(code *machine.Code, live *liveness.Liveness) {
	l.endBlock = kernels.Zeroed(l.endBlock, code.NumBlocks())
	for edge, to := range code.Edges.To {
		// The return of a cold block to hot code does not count.
		if from := code.Edges.From[edge]; to <= from && code.BlockFlags[from]&^code.BlockFlags[to]&machine.Cold == 0 {
			l.endBlock[to] = from + 1
		}
	}
	l.innermost = kernels.Zeroed(l.innermost, code.NumBlocks())
	l.table = append(l.table[:0], loop{header: kernels.None, endBlock: kernels.None, end: liveness.Never})
	l.open = append(l.open[:0], 0)
	for i, end := range l.endBlock {
		if end == 0 && len(l.open) == 1 {
			continue
		}
		block := machine.BlockID(i)
		if end != 0 {
			l.open = append(l.open, uint32(len(l.table)))
			l.table = append(l.table, loop{header: block, endBlock: end, start: code.BlockStart(block), end: code.BlockStart(end)})
		}
		l.innermost[block] = l.open[len(l.open)-1]
		l.of(block).absorb(live.Count[block], live.FirstCall[block] != liveness.Never)
		l.closeUpTo(block + 1)
	}
}

func (l *loop) absorb(pressure uint32, hasCall bool) {
	l.pressure, l.hasCall = max(l.pressure, pressure), l.hasCall || hasCall
}

func (l *loops) closeUpTo(block machine.BlockID) {
	for n := len(l.open); l.table[l.open[n-1]].endBlock <= block; n-- {
		inner := &l.table[l.open[n-1]]
		l.table[l.open[n-2]].absorb(inner.pressure, inner.hasCall)
		l.open = l.open[:n-1]
	}
}

func (l *loops) of(block machine.BlockID) *loop { return &l.table[l.innermost[block]] }

// temporaries is how many registers a loop is assumed to need for values that stay within a block.
const temporaries = 3

// clearForLoop runs at a loop's header. If registers are short, it evicts the
// values that the loop does not use: evicted inside, they would be reloaded for
// nothing on every iteration. It also moves values out of the way of calls.
func (a *Allocator) clearForLoop(l *loop) {
	f := &a.file
	for v, state := range a.valuesIn(&f.usable) {
		if state.next < l.end {
			continue
		}
		room := a.classOf(state).starts.Intersect(f.usable)
		reserve := temporaries
		if l.hasCall {
			room, reserve = room.Intersect(f.target.Preserved), 0
		}
		if !room.Has(state.reg) || int(l.pressure)+reserve > room.Count() {
			a.evict(v)
		}
	}
	if !l.hasCall {
		return
	}
	exposed := f.usable.Without(f.target.Preserved)
	for v, state := range a.valuesIn(&exposed) {
		if r := f.findPreserved(a.classOf(state)); r.IsReg() {
			a.release(state)
			a.assign(v, state, r)
		} else if state.next > a.live.FirstCall[a.block] {
			a.evict(v)
		}
	}
}

// loadForLoop brings values that the loop uses into free registers before it starts.
func (a *Allocator) loadForLoop(l *loop, liveOut []machine.VReg) {
	f := &a.file
	for _, v := range liveOut {
		state := &a.values[v]
		if state.flags&spilled == 0 || state.reg != machine.NoReg || state.next >= l.end || state.defined >= l.start {
			continue
		}
		c, r := a.classOf(state), machine.NoReg
		if l.hasCall {
			r = f.findPreserved(c)
		} else if spare := c.starts.Intersect(f.free); spare.Count() > temporaries {
			r = f.findFree(c, true)
		}
		if r.IsReg() {
			a.assign(v, state, r)
		}
	}
}
