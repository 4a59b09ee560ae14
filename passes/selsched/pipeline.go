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
)

// scheduleRegion schedules the open region. A loop of moderate size is timed after
// each attempt, which is kept only if the model finds it faster.
func (s *Scheduler) scheduleRegion() {
	size := 0
	for _, b := range s.region.blocks {
		for range s.in(b) {
			size++
		}
	}
	s.stats[Regions]++
	s.stats[Instructions] += uint64(size)
	if s.region.header == noBlock || size > maxPipelinedInsns || s.effort < reservedEffort {
		s.sweep(scheduling)
		return
	}
	s.best.save(s, s.timeLoop())
	s.sweep(scheduling)
	s.keepIfFaster(0)

	before := s.stats[Pipelined]
	for _, how := range [...]style{pipelining, eagerPipelining} {
		for range maxStages {
			if s.effort < reservedEffort || !s.tryPipelining(how) {
				break
			}
		}
	}
	s.stats.countIf(PipelinedLoops, s.stats[Pipelined] > before)
	s.stats.countIf(PipelinedOuterLoops, s.stats[Pipelined] > before && s.region.isOuter)
}

func (s *Scheduler) tryPipelining(how style) bool {
	before := s.stats[Pipelined]
	if s.sweep(how); s.stats[Pipelined] == before {
		s.best.restore(s)
		return false
	}
	// The blocks that instructions have left are scheduled again, to close the gaps.
	s.sweep(timing)
	s.sweep(scheduling)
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
	ahead   int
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
	p.listing.reset()
	p.liveIn = p.liveIn[:0]
	for _, b := range p.blocks {
		p.listing.add(&s.stream, b)
		p.liveIn = append(p.liveIn, s.liveAfter[s.blocks[b].head])
	}
	p.cycles, p.ahead, p.written, p.stats = cycles, len(s.ahead), *s.renamer.written, *s.stats
	p.lap.reset(s.model, len(s.lap.ready))
	p.lap.join(&s.lap, 0)
}

func (p *snapshot) restore(s *Scheduler) {
	for n, b := range p.blocks {
		s.replace(b, p.listing.of(n))
		s.setLiveIn(b, &p.liveIn[n])
	}
	s.ahead, *s.renamer.written = s.ahead[:p.ahead], p.written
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
