// Package liveness finds where the virtual registers of machine code are live.
//
// Within a block, liveness is a chain from each operand to the next use of its
// register. Across blocks it is one roaring bitmap for the batch, over the pairs
// (block, value live out of it). Only values that leave their block are
// numbered. They are solved 64 at a time by walking from their uses up to their
// definitions, so a group costs only the blocks in which one of its values is
// live, and each such block gives the bitmap one word.
//
// Many values across many blocks would still cost their product. Past a budget
// that grows with the function, its remaining values are marked InMemory
// instead: they count as live everywhere, and stay in their stack slots.
package liveness

import (
	"math/bits"

	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// Position is an index into Code.Operands. Positions ascend with the rows.
type Position = uint32

// Never is the position of a use that does not exist.
const Never Position = kernels.None

// Flags are facts about a virtual register.
type Flags uint8

// The flags.
const (
	CrossesCall Flags = 1 << iota // it is live across a row with a Clobber operand
	InMemory                      // it is past the budget, and in no live-out set
)

// Liveness is the result for one batch. Its zero value is ready for Build.
type Liveness struct {
	// NextUse gives, for each operand, the next use of its register in block order.
	NextUse []Position
	LastUse []Position // of each virtual register; 0 if it has none
	Flags   []Flags    // of each virtual register

	FirstCall []Position // of each block: its first Clobber operand, or Never
	Count     []uint32   // of each block: the values live out of it

	// out holds word*64+bit for each pair. Words are in block order, and bit i
	// of a word stands for crossing[wordGroup[word]+i].
	out       roaring.Bitmap
	wordGroup []uint32
	crossing  []machine.VReg

	solver
}

// solver is the scratch state of Build.
type solver struct {
	code     *machine.Code
	upcoming []Position        // of each virtual register, in the backward scan; in the end its first use
	blockOf  []machine.BlockID // of each operand
	defBlock []machine.BlockID // beside crossing

	sets    []groupSets // of each block, for the group being solved
	pending []uint64    // a bit for each block
	touched []machine.BlockID

	// The words found, in group order.
	foundBlock []machine.BlockID
	foundGroup []uint32
	foundBits  []uint64
	first      []uint32
	byBlock    []uint32
	dense      []uint64
}

type groupSets struct{ in, out, defined uint64 }

const (
	groupSize = 64
	// A function may spend baseBudget, and budgetPerOperand for each operand, on
	// pairs found and edges walked.
	baseBudget       = 1 << 19
	budgetPerOperand = 16
	// maxWords keeps the bitmap's keys within 32 bits, with room for one more group.
	maxWords = 1 << 25
)

// Build computes the liveness of every function of the batch.
func (l *Liveness) Build(code *machine.Code) {
	code.Edges.IndexIncoming()
	l.code = code
	operands, vregs, blocks := len(code.Operands), len(code.Class), code.NumBlocks()
	l.NextUse, l.blockOf = kernels.Resize(l.NextUse, operands), kernels.Resize(l.blockOf, operands)
	l.upcoming, l.LastUse = kernels.Filled(l.upcoming, vregs, Never), kernels.Zeroed(l.LastUse, vregs)
	l.Flags = kernels.Zeroed(l.Flags, vregs)
	l.FirstCall, l.Count = kernels.Resize(l.FirstCall, blocks), kernels.Zeroed(l.Count, blocks)
	l.sets, l.pending = kernels.Zeroed(l.sets, blocks), kernels.Zeroed(l.pending, blocks/64+1)
	l.crossing, l.defBlock = l.crossing[:0], l.defBlock[:0]
	l.foundBlock, l.foundGroup, l.foundBits = l.foundBlock[:0], l.foundGroup[:0], l.foundBits[:0]

	for _, f := range code.Funcs {
		group := len(l.crossing)
		for block := f.EndBlock; block > f.FirstBlock; block-- {
			l.scanBlock(block - 1)
		}
		budget := baseBudget + budgetPerOperand*int(code.BlockStart(f.EndBlock)-code.BlockStart(f.FirstBlock))
		for ; group < len(l.crossing) && budget > 0 && len(l.foundBits) < maxWords; group += groupSize {
			budget -= l.solveGroup(group, f.FirstBlock)
		}
		for ; group < len(l.crossing); group++ {
			l.Flags[l.crossing[group]] |= InMemory
		}
	}
	l.loadBitmap()
}

// scanBlock chains the uses in a block, and numbers the values that leave it.
// The blocks after it must have been scanned.
func (l *Liveness) scanBlock(block machine.BlockID) {
	start, end := l.code.BlockStart(block), l.code.BlockStart(block+1)
	operands := l.code.Operands[start:end]
	nextUse, blockOf := l.NextUse[start:end], l.blockOf[start:end]
	upcoming, lastUse := l.upcoming, l.LastUse
	nextCall := Never
	for i := len(operands) - 1; i >= 0; i-- {
		v, role, at := operands[i].VReg, operands[i].Role, start+Position(i)
		switch {
		case role.IsUse():
			if !v.IsConstant() {
				nextUse[i], blockOf[i] = upcoming[v], block
				upcoming[v], lastUse[v] = at, max(lastUse[v], at)
			}
		case role.IsDef():
			nextUse[i] = upcoming[v]
			if lastUse[v] > nextCall {
				l.Flags[v] = CrossesCall
			}
			if lastUse[v] >= end {
				l.crossing, l.defBlock = append(l.crossing, v), append(l.defBlock, block)
			}
		case role == machine.Clobber:
			nextCall = at
		}
	}
	l.FirstCall[block] = nextCall
}

// solveGroup finds the live-out sets of up to 64 values from crossing[group],
// and returns the work that it took.
func (l *Liveness) solveGroup(group int, entry machine.BlockID) (work int) {
	values := l.crossing[group:min(group+groupSize, len(l.crossing))]
	sets, edges := l.sets, &l.code.Edges
	l.touched = l.touched[:0]
	touch := func(block machine.BlockID) *groupSets {
		set := &sets[block]
		if set.in|set.out|set.defined == 0 {
			l.touched = append(l.touched, block)
		}
		return set
	}

	var acrossCalls uint64
	top, bottom := entry, machine.BlockID(kernels.None)
	for i, v := range values {
		bit, home := uint64(1)<<i, l.defBlock[group+i]
		touch(home).defined |= bit
		bottom = min(bottom, home)
		for at := l.upcoming[v]; at != Never; at = l.NextUse[at] {
			if block := l.blockOf[at]; block != home {
				touch(block).in |= bit
				l.pending[block/64] |= 1 << (block % 64)
				top = max(top, block)
				if at > l.FirstCall[block] {
					acrossCalls |= bit
				}
			}
		}
	}

	// Taking the last pending block first visits most blocks once.
	for word := int(top / 64); word >= int(bottom/64); work++ {
		if l.pending[word] == 0 {
			word--
			continue
		}
		bit := bits.Len64(l.pending[word]) - 1
		l.pending[word] &^= 1 << bit
		block := machine.BlockID(word*64 + bit)
		incoming := edges.In(block)
		work += len(incoming)
		for _, edge := range incoming {
			from := edges.From[edge]
			set := touch(from)
			set.out |= sets[block].in
			if added := set.out &^ (set.in | set.defined); added != 0 {
				set.in |= added
				l.pending[from/64] |= 1 << (from % 64)
				word = max(word, int(from/64))
			}
		}
	}

	for _, block := range l.touched {
		set := sets[block]
		sets[block] = groupSets{}
		if set.out == 0 {
			continue
		}
		if l.FirstCall[block] != Never {
			acrossCalls |= set.in & set.out
		}
		count := bits.OnesCount64(set.out)
		l.Count[block] += uint32(count)
		work += count
		l.foundBlock, l.foundGroup = append(l.foundBlock, block), append(l.foundGroup, uint32(group))
		l.foundBits = append(l.foundBits, set.out)
	}
	for ; acrossCalls != 0; acrossCalls &= acrossCalls - 1 {
		l.Flags[values[bits.TrailingZeros64(acrossCalls)]] |= CrossesCall
	}
	return work
}

func (l *Liveness) loadBitmap() {
	l.first, l.byBlock = kernels.GroupBy(l.first, l.byBlock, l.foundBlock, l.code.NumBlocks())
	l.dense = kernels.Gather(l.dense, l.foundBits, l.byBlock)
	l.wordGroup = kernels.Gather(l.wordGroup, l.foundGroup, l.byBlock)
	l.out.Clear()
	l.out.FromDense(l.dense, false)
}
