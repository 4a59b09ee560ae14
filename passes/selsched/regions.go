package selsched

import (
	"iter"
	"slices"

	"github.com/batchc/batchc/kernels"
)

// maxRegionBlocks bounds a region, and with it the number of fences.
const maxRegionBlocks = 64

// region is a set of blocks that is scheduled as one. Nothing moves into it or
// out of it, but for bookkeeping copies, which may land in a block before it.
type region struct {
	blocks []blockID // ascending
	// header is noBlock unless the region is a whole loop, less the loops inside it.
	header  blockID
	isOuter bool
}

// loopForest finds loops as runs of blocks, from the target of a back edge to its
// source. Layout keeps each real loop in one piece, and motion is right in any region.
type loopForest struct {
	loops   []loop // row 0 is the function; a loop comes before those inside it
	of      []uint32
	end     []blockID
	group   []uint32 // of each block: its loop, or one more group for those that are frozen
	first   []uint32
	members []blockID
}

type loop struct {
	header, end blockID
	parent      uint32
	isOuter     bool
}

func (l *loopForest) find(s *stream) {
	l.end = kernels.Zeroed(l.end, len(s.blocks))
	for from := range blockID(len(s.blocks)) {
		for _, to := range s.succ.Of(from) {
			if to <= from && !s.blocks[s.sourceOf(from)].isFrozen {
				l.end[to] = from + 1
			}
		}
	}
	l.loops, l.of = append(l.loops[:0], loop{header: noBlock, end: noBlock}), kernels.Resize(l.of, len(s.blocks))
	open := uint32(0)
	for b := range blockID(len(s.blocks)) {
		for l.loops[open].end <= b {
			open = l.loops[open].parent
		}
		if l.end[b] != 0 {
			l.loops[open].isOuter = true
			l.loops = append(l.loops, loop{header: b, end: l.end[b], parent: open})
			open = uint32(len(l.loops) - 1)
		}
		l.of[b] = open
	}
	// An edge belongs with its target, unless it enters a loop there.
	for b := range blockID(len(s.blocks)) {
		if s.blocks[b].isEdge {
			to := s.succ.Of(b)[0]
			l.of[b] = l.of[to]
			if to > b && l.end[to] != 0 {
				l.of[b] = l.loops[l.of[to]].parent
			}
		}
	}
	l.group = append(l.group[:0], l.of...)
	for b := range s.blocks {
		if s.blocks[b].isFrozen {
			l.group[b] = uint32(len(l.loops))
		}
	}
	l.first, l.members = kernels.GroupBy(l.first, l.members, l.group, len(l.loops)+1)
}

// regions yields the loops, inner ones first, and then the rest of the function if the scope is All.
func (l *loopForest) regions(scope Scope) iter.Seq[region] {
	return func(yield func(region) bool) {
		for i, loop := range slices.Backward(l.loops) {
			if i == 0 && scope != All {
				return
			}
			blocks := l.members[l.first[i]:l.first[i+1]]
			if len(blocks) > maxRegionBlocks || !slices.Contains(blocks, loop.header) {
				loop.header = noBlock
			}
			for part := range slices.Chunk(blocks, maxRegionBlocks) {
				if !yield(region{part, loop.header, loop.isOuter}) {
					return
				}
			}
		}
	}
}

// certain is the usefulness of what runs on every path.
const certain = 1 << 10

// leavesLoop is the share of a loop's exit, against certain for an edge that stays.
const leavesLoop = certain / 8

// shareOf estimates how often a block is left for one of its successors, out of certain.
func (l *loopForest) shareOf(s *stream, from, to blockID) int32 {
	successors := s.succ.Of(from)
	if len(successors) != 2 {
		return certain / int32(len(successors))
	}
	weight := func(b blockID) int32 {
		switch around := &l.loops[l.of[from]]; {
		case s.blocks[b].isFrozen && !s.blocks[from].isSealed:
			return 1
		case l.of[b] < l.of[from] || b >= around.end:
			return leavesLoop
		}
		return certain
	}
	return certain * weight(to) / (weight(successors[0]) + weight(successors[1]))
}
