package selsched

import (
	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// maxBlocks keeps each pair of a block and a register within a bitmap's keys.
const maxBlocks = 1 << 32 / machine.MaxRegs

// flow is a stream with the liveness of its registers. A set may hold registers
// that motion has left dead, but never lacks one that is live.
type flow struct {
	stream
	// liveIn has a key for each register that is live at the head of each block.
	liveIn roaring.Bitmap
	// liveAfter spells the sets out for each insn of the open region, and for every head.
	liveAfter []machine.RegSet

	// Scratch.
	words     []uint64
	gen, kill []machine.RegSet
	pending   []blockID
	isPending []bool
}

func liveKey(b blockID, r machine.Reg) uint32 { return uint32(b)*uint32(machine.MaxRegs) + uint32(r) }

func (f *flow) findLiveness() {
	n := len(f.blocks)
	f.liveAfter = kernels.Resize(f.liveAfter, len(f.insns))
	f.gen, f.kill = kernels.Zeroed(f.gen, n), kernels.Zeroed(f.kill, n)
	f.pending, f.isPending = f.pending[:0], kernels.Filled(f.isPending, n, true)
	for b := range blockID(n) {
		head := f.blocks[b].head
		for i := f.insns[head].prev; i != head; i = f.insns[i].prev {
			f.stepBack(&f.gen[b], &f.gen[b], i)
			f.addWritten(&f.kill[b], &f.insns[i].statement)
		}
		f.pending = append(f.pending, b)
	}
	// A set grows at most once for each register, which bounds the work. Each
	// growth is pushed to the predecessors, so a wide fork is not summed again.
	live := f.gen
	for len(f.pending) > 0 {
		b := f.pending[len(f.pending)-1]
		f.pending, f.isPending[b] = f.pending[:len(f.pending)-1], false
		for _, from := range f.pred.Of(b) {
			if grown := live[from].Union(live[b].Without(f.kill[from])); grown != live[from] {
				live[from] = grown
				if !f.isPending[from] {
					f.pending, f.isPending[from] = append(f.pending, from), true
				}
			}
		}
	}
	f.words = kernels.Resize(f.words, n*len(machine.RegSet{}))[:0]
	for b := range live {
		// An emitter may clobber the flags in the edits of an edge.
		f.blocks[b].isWalled = f.blocks[b].isWalled || f.hasFlags(&live[b])
		f.liveAfter[f.blocks[b].head], f.words = live[b], append(f.words, live[b][:]...)
	}
	f.liveIn.Clear()
	f.liveIn.FromDense(f.words, false)
}

func (f *flow) isLiveIn(b blockID, r machine.Reg) bool { return f.liveIn.Contains(liveKey(b, r)) }

func (f *flow) setLiveIn(b blockID, live *machine.RegSet) {
	old := &f.liveAfter[f.blocks[b].head]
	if *old == *live {
		return
	}
	born, dead := live.Without(*old), old.Without(*live)
	for r := range born.All() {
		f.liveIn.Add(liveKey(b, r))
	}
	for r := range dead.All() {
		f.liveIn.Remove(liveKey(b, r))
	}
	*old = *live
}

// refresh recomputes the sets from that after last, which is given, up to that after first.
func (f *flow) refresh(b blockID, first, last insnID, live machine.RegSet) {
	for len(f.liveAfter) < len(f.insns) {
		f.liveAfter = append(f.liveAfter, machine.RegSet{})
	}
	if last != first {
		f.liveAfter[last] = live
		i := last
		for prev := f.insns[i].prev; prev != first; i, prev = prev, f.insns[prev].prev {
			f.stepBack(&f.liveAfter[prev], &f.liveAfter[i], i)
		}
		f.stepBack(&live, &f.liveAfter[i], i)
	}
	if first == f.blocks[b].head {
		f.setLiveIn(b, &live)
	} else {
		f.liveAfter[first] = live
	}
}

// refreshFromEnd recomputes the sets from the end of a block up to that after first.
func (f *flow) refreshFromEnd(b blockID, first insnID) {
	var live machine.RegSet
	for _, to := range f.succ.Of(b) {
		addAll(&live, &f.liveAfter[f.blocks[to].head])
	}
	f.refresh(b, first, f.insns[f.blocks[b].head].prev, live)
}
