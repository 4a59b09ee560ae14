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
	"sort"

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
	// These are by virtual register. One that has no use counts its definition as the last.
	LastUse []Position
	Flags   []Flags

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
	code        *machine.Code
	blockOf     []machine.BlockID // of each operand
	nextCall    []Position        // of each operand: the first Clobber operand from it on
	upcoming    []Position        // of each virtual register: its next operand, as the walk goes backward
	lastUse     []Position        // LastUse, after the spare register
	blockEnd    []Position
	definitions []Position // last first
	leaving     []Position // beside crossing: the definitions

	sets  []groupSets                         // of each block, for the group being solved
	marks []struct{ pending, touched uint64 } // a bit for each block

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
	blocks := code.NumBlocks()
	l.chainUses()
	l.findDefinitionsAndCalls()
	l.numberBlocks()
	l.Flags, l.Count = kernels.Zeroed(l.Flags, len(code.Class)), kernels.Zeroed(l.Count, blocks)
	l.sets, l.marks = kernels.Zeroed(l.sets, blocks), kernels.Zeroed(l.marks, blocks/64+1)
	l.crossing, l.leaving = l.crossing[:0], kernels.Resize(l.leaving, len(code.Class)+1)[:0]
	l.foundBlock, l.foundGroup, l.foundBits = l.foundBlock[:0], l.foundGroup[:0], l.foundBits[:0]

	definitions := l.definitions
	for _, f := range code.Funcs {
		start, end := code.BlockStart(f.FirstBlock), code.BlockStart(f.EndBlock)
		later := sort.Search(len(definitions), func(i int) bool { return definitions[i] < end })
		group := len(l.crossing)
		l.numberLeaving(definitions[later:])
		definitions = definitions[:later]

		budget := baseBudget + budgetPerOperand*int(end-start)
		for ; group < len(l.crossing) && budget > 0 && len(l.foundBits) < maxWords; group += groupSize {
			budget -= l.solveGroup(group)
		}
		for ; group < len(l.crossing); group++ {
			l.Flags[l.crossing[group]] |= InMemory
		}
	}
	l.loadBitmap()
}

// solveGroup finds the live-out sets of up to 64 values from crossing[group],
// and returns the work that it took.
func (l *Liveness) solveGroup(group int) (work int) {
	definitions := l.leaving[group:min(group+groupSize, len(l.leaving))]
	sets, marks, edges := l.sets, l.marks, &l.code.Edges

	var acrossCalls uint64
	top, bottom := machine.BlockID(0), l.blockOf[definitions[len(definitions)-1]]
	for i, definition := range definitions {
		bit, home := uint64(1)<<(i&63), l.blockOf[definition]
		for at := l.NextUse[definition]; at != Never; at = l.NextUse[at] {
			block := l.blockOf[at]
			isElsewhere := uint64(kernels.Bit(block != home))
			sets[block].in |= bit & -isElsewhere
			marks[block/64].pending |= isElsewhere << (block % 64)
			acrossCalls |= bit & -(isElsewhere & uint64(kernels.Bit(at > l.FirstCall[block])))
			top = max(top, block)
		}
		sets[home].defined |= bit
	}

	// Taking the last pending block first visits most blocks once.
	lastWord := int(top / 64)
	for word := lastWord; word >= int(bottom/64); work++ {
		mark := &marks[word]
		if mark.pending == 0 {
			word--
			continue
		}
		bit := bits.Len64(mark.pending) - 1
		mark.pending, mark.touched = mark.pending&^(1<<(bit&63)), mark.touched|1<<(bit&63)
		block := machine.BlockID(word*64 + bit)
		incoming, in := edges.In(block), sets[block].in
		work += len(incoming)
		for _, edge := range incoming {
			from := edges.From[edge]
			set, mark := &sets[from], &marks[from/64]
			added := in &^ (set.in | set.defined)
			set.out, set.in = set.out|in, set.in|added
			mark.touched |= 1 << (from % 64)
			mark.pending |= uint64(kernels.Bit(added != 0)) << (from % 64)
			word = max(word, int(from/64))
		}
		lastWord = max(lastWord, word)
	}

	// Each home block has been reached from a use, and so touched.
	for word := int(bottom / 64); word <= lastWord; word++ {
		for touched := marks[word].touched; touched != 0; touched &= touched - 1 {
			block := machine.BlockID(word*64 + bits.TrailingZeros64(touched))
			set, n := sets[block], len(l.foundBlock)
			sets[block] = groupSets{}
			acrossCalls |= set.in & set.out & -uint64(kernels.Bit(l.FirstCall[block] != Never))
			count := bits.OnesCount64(set.out)
			l.Count[block] += uint32(count)
			work += count
			n += int(kernels.Bit(count != 0))
			l.foundBlock, l.foundGroup = append(l.foundBlock, block)[:n], append(l.foundGroup, uint32(group))[:n]
			l.foundBits = append(l.foundBits, set.out)[:n]
		}
		marks[word].touched = 0
	}
	for ; acrossCalls != 0; acrossCalls &= acrossCalls - 1 {
		l.Flags[l.crossing[group+bits.TrailingZeros64(acrossCalls)]] |= CrossesCall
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
