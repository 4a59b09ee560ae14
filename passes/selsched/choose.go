package selsched

import "math"

// candidate is an expression at a fence.
type candidate struct {
	expr
	ready int32 // when its operands are
	rank  int32 // among those that can issue in the same cycle
}

// Effort is counted in insns looked at. A function starts with maxEffort, and earns
// Model.Effort for each insn that is issued, so time stays linear in its size.
// The last reservedEffort is spent only on long stalls.
const (
	maxEffort      = 1 << 15
	reservedEffort = maxEffort / 4
)

// minUsefulness is the least share of paths that must need an expression for it to be speculated.
const minUsefulness = certain * 2 / 5

// choose returns the insn to issue next, which then stands right below the fence:
// the one that stood there, unless another can issue sooner or matters more.
func (s *Scheduler) choose(f *fence, next insnID) insnID {
	v := s.vinsnOf(next)
	if v.Traits&Barrier != 0 {
		return next
	}
	cycle := s.timeOf(&f.timeline, &s.insns[next].statement, s.timingAt(f, v, s.insns[next].regs))
	stall := cycle - f.cycle
	if s.effort < reservedEffort && (stall < s.model.Long || s.effort < 0) || stall == 0 && !s.mayBeOutranked(f, next) {
		return next
	}
	// What is not urgent comes from another block only to fill a stall.
	isLocal := stall == 0 && !f.precedesUrgent
	mayReuse := !f.isStale && f.level == s.av.level && (isLocal || !f.isLocal) && !s.options.WithoutCaches
	for window := s.model.Window; ; {
		isFresh := !mayReuse || f.cycle >= f.renewAt && f.window <= window || f.window < window
		if isFresh {
			s.findCandidates(f, window, isLocal)
		}
		// A list that lacks the latest picks' readers is good only for what can issue at once,
		// unless those readers would all be too late anyway.
		limit, lacksReaders := cycle, f.hasMoved && f.renewAt < cycle
		if lacksReaders {
			limit = min(cycle, f.cycle+1)
		}
		if i := s.pickBest(f, cycle, limit, window); i != noInsn {
			return i
		}
		// Renaming and the removal of dead copies may have changed what stands below the fence.
		next = s.insns[s.blocks[f.block].scheduled].next
		switch {
		case s.effort < 0 || next == s.blocks[f.block].head:
			return next
		case f.isStale || lacksReaders && stall > 0:
			mayReuse = false
		case stall >= s.model.Long && window < s.model.FarWindow && f.window < s.model.FarWindow:
			window, mayReuse = s.model.FarWindow, false
		default:
			return next
		}
	}
}

// mayBeOutranked reports whether the window may hold something that matters more than an insn.
func (s *Scheduler) mayBeOutranked(f *fence, first insnID) bool {
	priority, head := s.insns[first].priority, s.blocks[f.block].head
	for i, n := s.insns[first].next, s.model.Window; n > 0; i, n = s.insns[i].next, n-1 {
		if i == head {
			return f.precedesUrgent
		}
		if in := &s.insns[i]; in.priority > priority {
			return true
		} else if s.rows[in.vinsn].Traits&Barrier != 0 {
			break
		}
	}
	return false
}

func (s *Scheduler) findCandidates(f *fence, window int32, isLocal bool) {
	if len(s.av.history) > maxEffort {
		s.av.invalidate()
	}
	if s.style >= pipelining { // the next iteration has more to offer with each insn that is issued
		for i := range s.region.blocks {
			if head := &s.av.heads[i]; head.hasLapped {
				head.window = 0
			}
		}
	}
	beyond := window
	f.isLocal = isLocal
	if isLocal {
		beyond = 0
	}
	s.gather(f.block, s.blocks[f.block].scheduled, window, beyond, false)
	f.candidates, f.level, f.window = f.candidates[:0], s.av.level, window
	f.isStale, f.hasMoved, f.renewAt = false, false, math.MaxInt32
	for _, v := range s.av.reader.of(&s.av.working) {
		if s.av.exprs[v].usefulness < minUsefulness {
			continue
		}
		f.candidates = append(f.candidates, candidate{})
		c := &f.candidates[len(f.candidates)-1]
		c.expr, c.ready = s.av.exprs[v], f.readyAt(s.reads(&s.rows[v]), &s.rows[v].Timing)
		c.rank = int32(int64(c.priority) * int64(c.usefulness) / certain)
		if c.isForeign && !c.isUrgent && !(c.hasLapped && s.style == eagerPipelining) {
			c.rank += math.MinInt32 / 2 // it only fills a stall
		}
	}
	s.stats[ReadyTimeMisses] += uint64(len(f.candidates))
}

func (f *fence) drop(n int) {
	last := len(f.candidates) - 1
	f.candidates[n], f.candidates = f.candidates[last], f.candidates[:last]
}

// pickBest brings the best candidate that can be moved and that beats the insn below
// the fence, which can issue in the given cycle. Only a tie with that insn may be at the limit or later.
func (s *Scheduler) pickBest(f *fence, rivalCycle, limit, window int32) insnID {
	for {
		rival := &s.insns[s.insns[s.blocks[f.block].scheduled].next]
		best, bestCycle, bestRank := -1, rivalCycle, rival.priority
		if f.hasMoved {
			s.stats[ReadyTimeHits] += uint64(len(f.candidates))
		}
		for n := range f.candidates {
			c := &f.candidates[n]
			if c.ready > bestCycle {
				continue
			}
			timing := s.timingAt(f, &s.rows[c.vinsn], s.rows[c.vinsn].sample)
			cycle := f.issueAt(timing, c.ready)
			if (cycle < bestCycle || cycle == bestCycle && c.rank > bestRank) && s.pays(c, timing, rivalCycle-cycle) {
				best, bestCycle, bestRank = n, cycle, c.rank
			}
		}
		if best < 0 || bestCycle >= limit && limit < rivalCycle ||
			bestCycle-f.cycle >= s.model.Long && window < s.model.FarWindow && f.window < s.model.FarWindow {
			return noInsn
		}
		c := f.candidates[best]
		if i := s.bring(f, &c, bestCycle, rivalCycle-bestCycle); i != noInsn {
			f.isStale = false // what was renamed with it waits for it, and so was no candidate
			return i
		}
		f.drop(best)
		if f.isStale {
			return noInsn
		}
	}
}

// pays reports whether a candidate is worth issuing so many cycles before the insn below the fence could.
func (s *Scheduler) pays(c *candidate, timing *Timing, gain int32) bool {
	if c.rechecks > 0 {
		return gain >= s.model.RecheckGain*int32(c.rechecks)
	}
	// What may be of no use must not hold a port for longer than it would idle.
	return !c.isForeign || c.hasLapped || c.usefulness > certain*7/8 || int32(timing.Busy) <= max(gain, 1)
}
