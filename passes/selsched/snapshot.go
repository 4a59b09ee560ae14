package selsched

import "github.com/batchc/batchc/columnar/machine"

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

// listing holds the statements of some blocks, as they were at one time.
type listing struct {
	first      []uint32
	statements []statement
}

func (l *listing) reset() { l.first, l.statements = append(l.first[:0], 0), l.statements[:0] }

func (l *listing) add(s *stream, b blockID) {
	for i := range s.in(b) {
		l.statements = append(l.statements, s.insns[i].statement)
	}
	l.first = append(l.first, uint32(len(l.statements)))
}

// of returns the block that was added n-th.
func (l *listing) of(n int) []statement { return l.statements[l.first[n]:l.first[n+1]] }

func (l *listing) addAll(s *stream) {
	l.reset()
	for b := range s.blocks {
		l.add(s, blockID(b))
	}
}

func (l *listing) blocks() [][]statement {
	blocks := make([][]statement, len(l.first)-1)
	for n := range blocks {
		blocks[n] = l.of(n)
	}
	return blocks
}
