package selsched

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
		s.original.restore(s)
		if s.delayFrom(s.delay.latch, cut) && s.tryPipelining(eagerPipelining, size) {
			s.pipeline(size)
		}
		s.best.restore(s)
	}
	s.effort = effort
	if s.delay.moved != nil {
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
	spend(how)
	if s.stats[Pipelined] == before {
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
