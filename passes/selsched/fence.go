package selsched

import "slices"

// style says what a sweep over a region may do.
type style uint8

const (
	timing style = iota // move nothing
	scheduling
	pipelining // also fill stalls from the next iteration
	// eagerPipelining also lets the next iteration compete with this one by priority.
	eagerPipelining
)

// fence is a point of a block above which all is scheduled. A block's fence
// starts once those of its predecessors have come to their ends.
type fence struct {
	timeline
	block   blockID
	waiting int   // predecessors that are not finished
	weight  int64 // how often the block runs for one entry of the region, out of certain

	// Whether its block, and whether one that follows, has an insn that is urgent.
	isUrgent, precedesUrgent bool

	// candidates is the availability set at the fence. It caches when their operands are ready.
	candidates []candidate
	level      uint32
	window     int32
	isLocal    bool // it leaves out other blocks
	isStale    bool
	// renewAt is the first cycle in which something that waited for a pick since then may be ready.
	renewAt  int32
	hasMoved bool // since the candidates were gathered
}

// open makes a region the one that is being scheduled.
func (s *Scheduler) open(r region) {
	s.region, s.firstCrossing = r, len(s.ahead)
	s.regionStamp++
	for i, b := range r.blocks {
		s.blocks[b].region, s.blocks[b].index = s.regionStamp, uint32(i)
	}
	s.lap.reset(s.model, len(s.code.Target.RegNames))
}

// isInside reports whether an edge leads forward within the region.
func (s *Scheduler) isInside(from, to blockID) bool {
	return from < to && s.blocks[from].region == s.regionStamp && s.blocks[to].region == s.regionStamp
}

// sweep takes fences through the open region. It returns the cycles that one pass
// through the region is expected to take, times certain. The region's header
// starts as s.lap says, which is then what the back edges bring.
func (s *Scheduler) sweep(how style) (cycles int64) {
	s.style, s.active = how, s.active[:0]
	s.av.invalidate()
	for _, b := range slices.Backward(s.region.blocks) {
		s.prepare(b)
	}
	slices.Reverse(s.active)
	if s.region.header != noBlock {
		s.fenceOf(s.region.header).join(&s.lap, 0)
		s.lap.reset(s.model, len(s.lap.ready))
	}
	for len(s.active) > 0 {
		for n := 0; n < len(s.active); n++ {
			if f := s.active[n]; !s.fillCycle(f) {
				s.active = slices.Delete(s.active, n, n+1)
				cycles += s.finish(f)
				n--
			}
		}
	}
	for _, b := range s.region.blocks {
		for i := range s.in(b) {
			s.av.caches.release(&s.insns[i])
		}
	}
	return cycles
}

func (s *Scheduler) fenceOf(b blockID) *fence { return &s.fences[s.blocks[b].index] }

func (s *Scheduler) prepare(b blockID) {
	block, f := &s.blocks[b], s.fenceOf(b)
	block.scheduled, block.progress = block.head, untouched
	if s.style != timing {
		s.takeOutOfPlace(b)
		s.refreshFromEnd(b, block.head)
		f.isUrgent, f.precedesUrgent = s.prioritizer.run(&s.stream, b), s.style >= pipelining
		for _, to := range s.succ.Of(b) {
			if s.isInside(b, to) && !s.blocks[to].isWalled {
				f.precedesUrgent = f.precedesUrgent || s.fenceOf(to).isUrgent || s.fenceOf(to).precedesUrgent
			}
		}
	}
	f.reset(s.model, len(s.lap.ready))
	f.block, f.waiting, f.weight, f.isStale = b, 0, 0, true
	for _, from := range s.pred.Of(b) {
		if s.isInside(from, b) {
			f.waiting++
		}
	}
	if f.waiting == 0 {
		f.weight = certain
		s.start(f)
	}
}

func (s *Scheduler) start(f *fence) {
	s.blocks[f.block].progress = started
	s.active = append(s.active, f)
}

// fillCycle issues at a fence until its cycle is over. It reports false once only the block's edges are left.
func (s *Scheduler) fillCycle(f *fence) bool {
	block := &s.blocks[f.block]
	for start := f.cycle; f.cycle == start || len(s.active) == 1; {
		next := s.insns[block.scheduled].next
		if next == block.head {
			return false
		}
		if s.style != timing {
			if s.removeIfDead(leg{block: f.block, origin: next}) {
				continue
			}
			next = s.choose(f, next)
		}
		if next == block.head || s.vinsnOf(next).closesBlock {
			return false
		}
		s.advance(f, next)
	}
	return true
}

// advance issues the insn right below a fence.
func (s *Scheduler) advance(f *fence, i insnID) {
	chosen := s.insns[i].vinsn
	if s.fitsInPlace(f, &s.rows[chosen], s.insns[i].regs) {
		s.putInPlace(i)
	}
	done := s.issue(&f.timeline, i)
	s.blocks[f.block].scheduled = i
	if s.style == timing {
		return
	}
	f.renewAt, f.hasMoved = min(f.renewAt, done), true
	if n := slices.IndexFunc(f.candidates, func(c candidate) bool { return c.vinsn == chosen }); n >= 0 {
		f.drop(n)
	}
	s.effort = min(s.effort+s.model.Effort, maxEffort)
	if s.style < pipelining {
		s.av.caches.release(&s.insns[i])
	}
}

// finish issues a block's edges and hands its timeline on. It returns the block's share of the sweep's cycles.
func (s *Scheduler) finish(f *fence) int64 {
	b, block := f.block, &s.blocks[f.block]
	for i := s.insns[block.scheduled].next; i != block.head; i = s.insns[i].next {
		s.issue(&f.timeline, i)
		block.scheduled = i
	}
	block.progress = finished
	if s.style >= pipelining {
		s.av.invalidate()
	}
	successors := s.succ.Of(b)
	if len(successors) == 1 && !s.isBare(b) && s.isTaken(b, successors[0]) {
		f.occupy(&s.model.Jump, f.issueAt(&s.model.Jump, 0))
	}
	cycles := f.weight * int64(f.cycle)
	for _, to := range successors {
		if s.blocks[to].region != s.regionStamp {
			continue
		}
		weight, delay := f.weight*int64(s.loops.shareOf(&s.stream, b, to))/certain, int32(0)
		if s.isTaken(b, to) {
			delay = s.model.TakenBranch
		}
		cycles += weight * int64(delay)
		if to > b {
			next := s.fenceOf(to)
			next.join(&f.timeline, delay)
			next.weight += weight
			if next.waiting--; next.waiting == 0 {
				s.start(next)
			}
		} else if to == s.region.header {
			s.lap.join(&f.timeline, delay)
		}
	}
	return cycles
}
