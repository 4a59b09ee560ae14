package selsched

import (
	"math"

	"github.com/batchc/batchc/columnar/machine"
)

// maxRenames is how often one insn is renamed for its own sake in a sweep.
const maxRenames = 2

// bring tries to move a candidate to its fence, to issue in the given cycle. It
// returns the insn that then stands right below the fence, or noInsn.
func (s *Scheduler) bring(f *fence, c *candidate, cycle, gain int32) insnID {
	// Flags that are set long before they are read would keep out all else that writes them.
	mayHoldFlags := c.isUrgent || gain < s.model.Long
	for {
		if !s.findRoute(f.block, &c.expr) || !s.isRouteOpen(&s.rows[c.vinsn], mayHoldFlags) || s.removeIfDead(s.route.legs[0]) {
			return noInsn
		}
		k := s.findConflict(f, cycle)
		if k < 0 {
			break
		}
		copies := gain / 2
		if c.isUrgent || c.hasLapped {
			copies = max(copies, int32(s.rows[c.vinsn].results[k].width))
		}
		if !s.rename(f, k, copies) {
			if len(s.route.legs) == 1 {
				s.insns[s.route.legs[0].origin].refusedAt = uint8(min(s.route.steps+1, math.MaxUint8))
			}
			return noInsn
		}
	}
	if !s.canStandOnRoute() || !s.planRechecks() {
		return noInsn
	}
	return s.move()
}

// removeIfDead removes the origin of a leg if it is an edit whose result nothing reads any more.
func (s *Scheduler) removeIfDead(l leg) bool {
	in := &s.insns[l.origin]
	v := &s.rows[in.vinsn]
	if v.Kind == Row || v.results[0].width == 0 || s.liveAfter[l.origin].Has(in.regs[0]) {
		return false
	}
	s.av.caches.release(in)
	s.unlink(l.block, l.origin)
	s.stats[DeadCopies]++
	return true
}

// findConflict returns a result whose register cannot be written at the fence, or -1.
func (s *Scheduler) findConflict(f *fence, cycle int32) int {
	first := &s.insns[s.route.legs[0].origin]
	v := &s.rows[first.vinsn]
	for k, r := range v.results {
		for _, l := range s.route.legs {
			if l.origin != noInsn && s.insns[l.origin].regs[k] != first.regs[k] {
				return k
			}
		}
		for i := range machine.Reg(r.width) {
			if !s.isKept(first.regs[k] + i) {
				return k
			}
		}
		if r.width > 0 && f.writableAt(first.regs[k], r.width, &v.Timing) > cycle {
			return k
		}
	}
	return -1
}

// canStandOnRoute asks the target about the forms that substitution has made, now that their results are known.
func (s *Scheduler) canStandOnRoute() bool {
	if !s.route.isSubstituted {
		return true
	}
	regs := s.insns[s.route.legs[0].origin].regs
	for _, l := range s.route.legs {
		s.expand(&s.scratch, l.form, regs)
		if same, _ := s.internVariant(&s.scratch, l.form); same != l.form {
			return false
		}
	}
	return true
}

// move takes the origins out, leaves copies where other paths join the route, and
// puts the expression right below the fence.
func (s *Scheduler) move() insnID {
	r := &s.route
	moved := r.legs[0].origin
	what := s.insns[moved].statement
	s.countMove()
	s.insertRechecks(what.source)
	for n, l := range r.legs {
		what.vinsn = l.form
		last := noInsn
		var live machine.RegSet
		if l.origin != noInsn {
			s.av.caches.release(&s.insns[l.origin])
			live, last = s.liveAfter[l.origin], s.unlink(l.block, l.origin)
		}
		isAtFence := n == len(r.legs)-1
		if isAtFence {
			s.insns[moved].statement, s.insns[moved].hasLapped = what, r.hasLapped
			// The fence's place is read anew, since an origin may have stood right above it.
			l.after = s.blocks[l.block].scheduled
			s.link(l.after, moved)
			if last == l.after {
				last = moved
			}
		}
		if last == noInsn {
			s.refreshFromEnd(l.block, l.after)
		} else {
			s.refresh(l.block, l.after, last, live)
		}
		if !isAtFence {
			s.leaveHead(l.block, what, moved)
		}
	}
	return moved
}

// leaveHead records that a statement has moved up out of a block, and gives the
// paths that it does not take a copy each.
func (s *Scheduler) leaveHead(b blockID, what statement, like insnID) {
	s.ahead = append(s.ahead, crossing{b, what})
	s.av.heads[s.blocks[b].index].window = 0
	for _, from := range s.pred.Of(b) {
		if s.needsBookkeeping(from) {
			prev := s.beforeEdges(from)
			i := s.insertAfter(prev, what)
			s.insns[i].priority, s.insns[i].isUrgent, s.insns[i].hasLapped = s.insns[like].priority, s.insns[like].isUrgent, s.route.hasLapped
			s.refreshFromEnd(from, prev)
			s.stats[BookkeepingCopies]++
		}
	}
}

func (s *Scheduler) countMove() {
	r, origins := &s.route, 0
	for _, l := range r.legs {
		if l.origin != noInsn {
			origins++
		}
	}
	s.stats.countIf(Moved, true)
	s.stats.countIf(MovedAcrossBlocks, len(r.legs) > 1)
	s.stats.countIf(Substituted, r.isSubstituted)
	s.stats.countIf(Unified, origins > 1)
	s.stats.countIf(ControlSpeculated, len(r.offRoute) > 0)
	s.stats.countIf(DataSpeculated, len(r.rechecks) > 0)
	s.stats.countIf(Pipelined, r.hasLapped)
}
