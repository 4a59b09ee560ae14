package selsched

import (
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// A load cannot move up across a loop's exit, since it may trap. So to overlap it
// with the iteration before, the exit moves up instead: the end of the latch is
// delayed to both of its edges. On the back edge it then meets the next iteration
// with no branch in between, and on the exit it is the pipeline's epilogue.

// delay records one such change, for the checker.
type delay struct {
	latch blockID
	// stays and moved are the latch's statements that stay, and those that now start its successors.
	stays, moved []statement
}

const (
	maxDelayed = 48
	// maxCuts is how many of a latch's longest stalls are tried as the start of what is delayed.
	maxCuts = 3
)

// findLatch returns the block whose branch both closes the open loop and leaves it, or noBlock.
func (s *Scheduler) findLatch() blockID {
	from := s.pred.Of(s.region.header)
	back := from[len(from)-1]
	if s.region.isOuter || !s.blocks[back].isEdge || s.blocks[back].region != s.regionStamp {
		return noBlock
	}
	latch := s.sourceOf(back)
	successors := s.succ.Of(latch)
	if s.blocks[latch].region != s.regionStamp || s.blocks[latch].isSealed || len(successors) != 2 ||
		!s.vinsnOf(s.insns[s.beforeEdges(latch)].next).isEdge {
		return noBlock
	}
	// The exit must be in a region that is yet to be scheduled.
	exit := successors[0] + successors[1] - back
	if s.blocks[back].isWalled || s.blocks[exit].isWalled || s.blocks[exit].isFrozen || s.loops.of[exit] >= s.loops.of[latch] {
		return noBlock
	}
	return latch
}

// findCuts returns the positions in a block, which has just been timed, of the insns that wait longest.
func (s *Scheduler) findCuts(b blockID) []int {
	type stall struct {
		position int
		cycles   int32
	}
	var stalls []stall
	position, previous := 0, int32(0)
	for i := range s.in(b) {
		if in := &s.insns[i]; position > 0 && in.cycle > previous+1 && !s.rows[in.vinsn].closesBlock {
			stalls = append(stalls, stall{position, in.cycle - previous})
		}
		position, previous = position+1, s.insns[i].cycle
	}
	slices.Reverse(stalls) // so that the later of two equals, which delays less, comes first
	slices.SortStableFunc(stalls, func(a, b stall) int { return int(b.cycles - a.cycles) })
	var cuts []int
	for _, stall := range stalls[:min(len(stalls), maxCuts)] {
		cuts = append(cuts, stall.position)
	}
	return cuts
}

// delayFrom delays the insn at a position of the latch, with all that depends on it,
// and reports whether it could. If not, the region is left for a snapshot to restore.
func (s *Scheduler) delayFrom(latch blockID, position int) bool {
	head := s.blocks[latch].head
	s.refreshFromEnd(latch, head)
	i := s.insns[head].next
	for range position {
		i = s.insns[i].next
	}
	var moved []insnID
	for ; i != head; i = s.insns[i].next {
		if len(moved) > 0 && (s.canPassAll(i, moved) || s.renameToPass(latch, i, moved)) {
			continue
		}
		v := s.vinsnOf(i)
		if len(moved) == maxDelayed || v.closesBlock || v.Traits&Barrier != 0 || v.Reads&s.model.Flags != 0 || hasAny(&s.liveAfter[i], s.flags(v)) {
			return false
		}
		moved = append(moved, i)
	}

	s.delay = delay{latch: latch}
	for _, i := range moved {
		s.unlink(latch, i)
		s.delay.moved = append(s.delay.moved, s.insns[i].statement)
	}
	for i := range s.in(latch) {
		s.delay.stays = append(s.delay.stays, s.insns[i].statement)
	}
	for _, to := range s.succ.Of(latch) {
		last := s.blocks[to].head
		live := s.liveAfter[last]
		for _, what := range s.delay.moved {
			last = s.insertAfter(last, what)
		}
		s.refresh(to, s.blocks[to].head, last, live)
	}
	s.stats[Delayed] += uint64(len(moved))
	return true
}

// canPassAll reports whether an insn can move up across others as it is.
func (s *Scheduler) canPassAll(i insnID, others []insnID) bool {
	var results, touched machine.RegSet
	s.addResults(&results, &s.insns[i].statement)
	for _, other := range others {
		s.addTouched(&touched, other)
	}
	return s.hasNoFlowFrom(i, others) && results.Intersect(touched) == machine.RegSet{}
}

// hasNoFlowFrom is canPassAll but for the registers of the insn's results.
func (s *Scheduler) hasNoFlowFrom(i insnID, others []insnID) bool {
	id := s.insns[i].vinsn
	return s.rows[id].Traits&Barrier == 0 && !slices.ContainsFunc(others, func(other insnID) bool { return s.moveUp(id, other) != passage{form: id} })
}

// renameToPass gives an insn, such as the step of a counter, a result that the delayed insns leave alone.
func (s *Scheduler) renameToPass(latch blockID, i insnID, moved []insnID) bool {
	v, z := s.vinsnOf(i), &s.renamer
	if v.results[0].width == 0 || v.Kind == Copy || !s.hasNoFlowFrom(i, moved) {
		return false
	}
	w := &z.webs[0]
	w.block, w.stop, z.old = latch, noInsn, append(z.old[:0], s.insns[i].regs[0])
	if !w.trace(s, i, int(v.results[0].operand)) || w.first.insn != i || slices.ContainsFunc(w.joints, func(j joint) bool { return !j.leaves }) {
		return false
	}
	free := z.spare
	for _, other := range moved {
		var touched machine.RegSet
		s.addTouched(&touched, other)
		free = free.Without(touched)
	}
	f := s.fenceOf(latch)
	return s.renameWebs(f, &free) && s.canPassAll(i, moved)
}
