package selsched

import (
	"github.com/batchc/batchc/columnar/machine"
)

const (
	// maxPipelinedInsns bounds the loops that are scheduled several ways in search of the best.
	maxPipelinedInsns = 320
	// maxStages is how often a loop is pipelined. Each time may overlap one more iteration.
	maxStages = 2
	// A pipelined loop has a prologue and may start work in vain, so it must save one part in minSaving.
	minSaving = 32
	// firstPipeliningEffort is what each function may spend on pipelining, beside what its loops earn by their size.
	firstPipeliningEffort = 1 << 15
)

// scheduleRegion schedules the open region, in several ways if it is a loop of moderate size and without calls.
func (s *Scheduler) scheduleRegion() {
	size, hasCall := int32(0), false
	for _, b := range s.region.blocks {
		for i := range s.in(b) {
			size, hasCall = size+1, hasCall || s.vinsnOf(i).isCall
		}
	}
	s.stats[Regions]++
	s.stats[Instructions] += uint64(size)
	if s.region.header == noBlock || size > maxPipelinedInsns || hasCall {
		s.sweep(scheduling)
		return
	}
	spare := s.renamer.spare
	s.renamer.spare = spare.Union(s.renamer.savable)
	s.scheduleLoop(size)
	s.renamer.spare = spare
}

// scheduleLoop times the open loop after each attempt, and keeps one only if the model finds it faster.
func (s *Scheduler) scheduleLoop(size int32) {
	s.delay = delay{latch: s.findLatch()}
	s.original.save(s, s.timeLoop())
	s.best.save(s, s.original.cycles)
	var cuts []int
	if s.delay.latch != noBlock {
		cuts = s.findCuts(s.delay.latch)
	}
	s.sweep(scheduling)
	s.keepIfFaster(0)

	// Pipelining has a purse of its own, so that it cannot starve the regions to come.
	before, effort := s.stats[Pipelined], s.effort
	s.pipeliningEffort += size * s.model.Effort
	s.pipeline(size)
	for _, cut := range cuts {
		if s.original.restore(s); s.delayFrom(s.delay.latch, cut) && s.tryPipelining(eagerPipelining, size) {
			s.pipeline(size)
		}
		s.best.restore(s)
	}
	if s.effort = effort; s.delay.moved != nil {
		s.delays = append(s.delays, s.delay)
	}
	s.stats.countIf(PipelinedLoops, s.stats[Pipelined] > before)
	s.stats.countIf(PipelinedOuterLoops, s.stats[Pipelined] > before && s.region.isOuter)
}

func (s *Scheduler) pipeline(size int32) {
	for _, how := range [...]style{pipelining, eagerPipelining} {
		for stage := 0; stage < maxStages && s.tryPipelining(how, size); stage++ {
		}
	}
}

// tryPipelining reports whether it has found a better schedule. It leaves the best in place.
func (s *Scheduler) tryPipelining(how style, size int32) bool {
	if s.pipeliningEffort < size*s.model.Window {
		s.best.restore(s)
		return false
	}
	spend := func(how style) {
		s.effort = maxEffort
		s.sweep(how)
		s.pipeliningEffort -= maxEffort - s.effort + size*s.model.Effort
	}
	before := s.stats[Pipelined]
	if spend(how); s.stats[Pipelined] == before {
		s.best.restore(s)
		return false
	}
	// The blocks that instructions have left are scheduled again, to close the gaps.
	s.sweep(timing)
	spend(scheduling)
	return s.keepIfFaster(s.best.cycles / minSaving)
}

// timeLoop returns the cycles of two iterations in the steady state.
func (s *Scheduler) timeLoop() int64 {
	s.sweep(timing)
	return s.sweep(timing) + s.sweep(timing)
}

func (s *Scheduler) keepIfFaster(margin int64) bool {
	if cycles := s.timeLoop(); cycles+margin < s.best.cycles {
		s.best.save(s, cycles)
		return true
	}
	s.best.restore(s)
	return false
}

// snapshot holds all that scheduling a region can change.
type snapshot struct {
	cycles  int64
	blocks  []blockID
	listing listing
	liveIn  []machine.RegSet
	ahead   []crossing // those since the region was opened
	delay   delay
	lap     timeline
	written machine.RegSet
	stats   Stats
}

func (p *snapshot) save(s *Scheduler, cycles int64) {
	p.blocks = append(p.blocks[:0], s.region.blocks...)
	for _, b := range s.region.blocks {
		for _, from := range s.pred.Of(b) {
			// These are the blocks outside that may get bookkeeping copies.
			if s.blocks[from].region != s.regionStamp && len(s.pred.Of(b)) <= maxJoin && len(s.succ.Of(from)) == 1 {
				p.blocks = append(p.blocks, from)
			}
		}
	}
	if s.delay.latch != noBlock {
		p.blocks = append(p.blocks, s.succ.Of(s.delay.latch)...)
	}
	p.listing.reset()
	p.liveIn = p.liveIn[:0]
	for _, b := range p.blocks {
		p.listing.add(&s.stream, b)
		p.liveIn = append(p.liveIn, s.liveAfter[s.blocks[b].head])
	}
	p.cycles, p.delay, p.written, p.stats = cycles, s.delay, *s.renamer.written, *s.stats
	p.ahead = append(p.ahead[:0], s.ahead[s.firstCrossing:]...)
	p.lap.reset(s.model, len(s.lap.ready))
	p.lap.join(&s.lap, 0)
}

func (p *snapshot) restore(s *Scheduler) {
	for n, b := range p.blocks {
		s.replace(b, p.listing.of(n))
		s.setLiveIn(b, &p.liveIn[n])
	}
	s.ahead, s.delay, *s.renamer.written = append(s.ahead[:s.firstCrossing], p.ahead...), p.delay, p.written
	copy(s.stats[:firstCacheCounter], p.stats[:])
	s.lap.reset(s.model, len(s.lap.ready))
	s.lap.join(&p.lap, 0)
}

// replace makes a block hold the given statements, reusing its insns.
func (s *stream) replace(b blockID, statements []statement) {
	head := s.blocks[b].head
	last := head
	for _, what := range statements {
		if next := s.insns[last].next; next != head {
			s.insns[next].statement, last = what, next
		} else {
			last = s.insertAfter(last, what)
		}
	}
	s.insns[last].next, s.insns[head].prev = head, last
}
