package selsched

import "slices"

// expr is a vinsn as it would stand at some point above its original insns.
type expr struct {
	vinsn      vinsnID
	priority   int32
	usefulness int32  // the share of paths from here on which it is needed, out of certain
	history    uint32 // its last transformation in this block, or 0
	rechecks   uint8  // the stores that it passes by speculation
	isUrgent   bool
	isForeign  bool // it comes from another block
	hasLapped  bool // it comes from the next iteration
}

// change is an entry of a history: below an insn, the expression had another form.
type change struct {
	at      insnID
	below   vinsnID
	earlier uint32
}

// headSet is the availability set at the head of a block.
type headSet struct {
	set       vinsnSet
	exprs     []expr // in the order of the set
	level     uint32
	window    int32 // that it was gathered with, or 0 if its block has changed since
	hasLapped bool  // it depends on scheduled code
}

func (h *headSet) find(v vinsnID) (expr, bool) {
	if !h.set.Contains(uint32(v)) {
		return expr{}, false
	}
	return h.exprs[h.set.Rank(uint32(v))-2], true // ranks start at 1, with the anchor
}

// availability holds the sets of expressions that can be moved up to a point. They
// only propose: the path driver proves each move again, so a stale set is harmless.
type availability struct {
	// level is raised by each change that may make the sets at heads stale.
	level   uint32
	heads   [maxRegionBlocks]headSet
	history []change // row 0 is unused

	working vinsnSet
	exprs   []expr // by vinsn, for the members of working
	caches  cachePool
	reader  setReader
	unknown vinsnSet
	changed []expr
	// sieved holds what the sieve has let through, for each gathering that is under way.
	sieved []sievedInsn
}

type sievedInsn struct {
	insn   insnID
	passes bool // or else it has to be moved across each insn above it
}

func (a *availability) reset() {
	a.caches.reset()
	a.level = 0
	for i := range a.heads {
		a.heads[i].level = 0
	}
}

func (a *availability) invalidate() {
	a.level++
	a.history = append(a.history[:0], change{})
}

// maxJoin is the most predecessors of a block that instructions may move out of.
const maxJoin = 4

// canCross reports whether instructions may move up along an edge. A walk that has
// crossed the back edge is in scheduled code, and one that has not is in unscheduled code.
func (s *Scheduler) canCross(from, to blockID, hasLapped bool) bool {
	target := &s.blocks[to]
	if target.region != s.regionStamp || target.isWalled || len(s.pred.Of(to)) > maxJoin ||
		slices.ContainsFunc(s.pred.Of(to), func(b blockID) bool { return s.blocks[b].isSealed || s.blocks[b].isFrozen }) {
		return false
	}
	if to <= from {
		return s.style >= pipelining && !hasLapped && to == s.region.header && target.progress != untouched
	}
	return hasLapped == (target.progress != untouched)
}

// endOf returns where a walk through a block stops: at its end, or in scheduled code at its fence.
func (s *Scheduler) endOf(b blockID, hasLapped bool) insnID {
	if block := &s.blocks[b]; hasLapped && block.progress == started {
		return s.insns[block.scheduled].next
	}
	return s.blocks[b].head
}

// gather leaves in the working set what is available after an insn, looking at
// so many insns of its block, and then at so many of each path that follows.
func (s *Scheduler) gather(b blockID, after insnID, window, beyond int32, hasLapped bool) {
	av, first := &s.av, len(s.av.sieved)
	last, seen := s.sift(after, s.endOf(b, hasLapped), window)
	if s.insns[last].next == s.blocks[b].head && (!hasLapped || s.blocks[b].progress == finished) {
		if after == s.blocks[b].head {
			beyond -= seen
		}
		s.gatherSuccessors(b, beyond, hasLapped)
	} else {
		av.working.reset(availableAnchor)
	}
	// The set moves up from the lowest point at which it has a member, until it has none.
	sieved, i, isEmpty := av.sieved[first:], last, av.working.count() == 0
	moveUpTo := func(top insnID) {
		for ; i != top && !isEmpty; i = s.insns[i].prev {
			isEmpty = !s.moveSetUp(i)
		}
	}
	for _, e := range slices.Backward(sieved) {
		if !e.passes {
			above := s.insns[e.insn].prev
			moveUpTo(above)
			s.offer(&s.insns[e.insn])
			i, isEmpty = above, false
		}
	}
	moveUpTo(after)
	for _, e := range slices.Backward(sieved) {
		if e.passes {
			s.offer(&s.insns[e.insn])
		}
	}
	av.sieved = av.sieved[:first]
}

// sift takes a window through the sieve. It returns the window's last insn and its length.
func (s *Scheduler) sift(after, end insnID, window int32) (last insnID, seen int32) {
	var z sieve
	least := s.insns[s.insns[after].next].priority - maxSlack
	if window > s.model.Window { // a long stall has room for everything
		least = 0
	}
	for last = after; seen < window; seen++ {
		i := s.insns[last].next
		in := &s.insns[i]
		if i == end || s.rows[in.vinsn].Traits&Barrier != 0 {
			break
		}
		if !z.blocks(&s.stream, in.vinsn) && s.isWorthOffering(in, seen, least) {
			s.av.sieved = append(s.av.sieved, sievedInsn{i, z.passes(&s.stream, in.vinsn)})
		}
		z.add(&s.stream, &in.statement)
		last = i
	}
	s.effort -= seen / sievedPerEffort
	return last, seen
}

// sievedPerEffort is how many insns the sieve or the path driver takes in the time that a set takes to move across one.
const sievedPerEffort = 2

const (
	// alwaysOffered is how many insns at the top of a window are tried in any case.
	alwaysOffered = 4
	// maxSlack is by how many cycles an insn's chain may be shorter than that of the window's
	// first. One with more slack can wait, since later stalls will have room for it.
	maxSlack = 48
)

// isWorthOffering reports whether an insn should be tried from so far down a window.
func (s *Scheduler) isWorthOffering(in *insn, distance, leastPriority int32) bool {
	switch v := &s.rows[in.vinsn]; {
	case distance < alwaysOffered:
	case distance >= s.model.Window && !in.isUrgent: // a far window is for long latencies alone
		return false
	case in.priority < leastPriority && int32(v.Timing.Latency) < s.model.Long:
		return false
	case in.refusedAt > 0 && 2*distance >= int32(in.refusedAt): // registers come free only as the route shrinks
		return false
	case 2*distance >= s.model.Window && v.Kind == Constant: // it would only hold a register
		return false
	}
	return s.isMovable(in)
}

// offer adds an insn to the working set, in place of any like it from further down.
func (s *Scheduler) offer(in *insn) {
	s.av.working.Add(uint32(in.vinsn))
	*s.exprOf(in.vinsn) = expr{vinsn: in.vinsn, priority: in.priority, usefulness: certain, isUrgent: in.isUrgent}
}

func (s *Scheduler) isMovable(in *insn) bool {
	v := &s.rows[in.vinsn]
	return !v.closesBlock && v.Kind != recheck && v.Traits&Barrier == 0 && !in.hasLapped
}

func (s *Scheduler) exprOf(v vinsnID) *expr {
	if len(s.av.exprs) <= int(v) {
		s.av.exprs = append(s.av.exprs, make([]expr, cap(s.rows)-len(s.av.exprs))...)
	}
	return &s.av.exprs[v]
}

// gatherSuccessors makes the working set the union of those at the heads that follow a block.
func (s *Scheduler) gatherSuccessors(b blockID, window int32, hasLapped bool) {
	av, successors := &s.av, s.succ.Of(b)
	if window <= 0 || s.blocks[b].isSealed {
		successors = nil
	}
	for _, to := range successors {
		if s.canCross(b, to, hasLapped) {
			s.updateHead(to, window, hasLapped || to <= b)
		}
	}
	av.working.reset(availableAnchor)
	for _, to := range successors {
		if !s.canCross(b, to, hasLapped) {
			continue
		}
		share := s.loops.shareOf(&s.stream, b, to)
		for _, e := range av.heads[s.blocks[to].index].exprs {
			if e.rechecks > 0 || !s.rows[e.vinsn].onlyComputes && !s.isOnEveryPath(b, e.vinsn, hasLapped) {
				continue
			}
			e.usefulness, e.history, e.isForeign, e.hasLapped = e.usefulness*share/certain, 0, true, e.hasLapped || to <= b
			if merged := s.exprOf(e.vinsn); av.working.CheckedAdd(uint32(e.vinsn)) {
				*merged = e
			} else {
				merged.usefulness, merged.priority = merged.usefulness+e.usefulness, max(merged.priority, e.priority)
				merged.isUrgent = merged.isUrgent || e.isUrgent
			}
		}
	}
}

func (s *Scheduler) isOnEveryPath(b blockID, v vinsnID, hasLapped bool) bool {
	for _, to := range s.succ.Of(b) {
		if !s.canCross(b, to, hasLapped) || !s.av.heads[s.blocks[to].index].set.Contains(uint32(v)) {
			return false
		}
	}
	return true
}

func (s *Scheduler) updateHead(b blockID, window int32, hasLapped bool) {
	av := &s.av
	head := &av.heads[s.blocks[b].index]
	if head.level == av.level && head.window >= window && !s.options.WithoutCaches {
		s.stats[HeadSetHits]++
		return
	}
	s.stats[HeadSetMisses]++
	s.gather(b, s.blocks[b].head, window, window, hasLapped)
	head.level, head.window, head.exprs = av.level, window, head.exprs[:0]
	head.hasLapped = hasLapped || slices.ContainsFunc(s.succ.Of(b), func(to blockID) bool {
		return s.canCross(b, to, false) && av.heads[s.blocks[to].index].level == av.level && av.heads[s.blocks[to].index].hasLapped
	})
	head.set.reset(availableAnchor)
	head.set.Or(&av.working.Bitmap)
	for _, v := range av.reader.of(&av.working) {
		head.exprs = append(head.exprs, av.exprs[v])
	}
}

// moveSetUp moves the working set up across an insn. It reports false if the set was empty.
func (s *Scheduler) moveSetUp(across insnID) bool {
	av := &s.av
	count := av.working.count()
	if count == 0 {
		return false
	}
	s.effort--
	if s.options.WithoutCaches {
		av.caches.release(&s.insns[across])
	}
	cache, isNew := av.caches.of(&s.insns[across])
	rest := &av.working
	if !isNew {
		unchanged := av.working.AndCardinality(&cache.unchanged.Bitmap)
		if unchanged < count {
			av.working.AndNot(&cache.blocked.Bitmap)
		}
		left := av.working.count()
		s.stats[DependenceHits] += count - left + unchanged
		if left == unchanged {
			return true
		}
		rest = &av.unknown
		rest.reset(availableAnchor)
		rest.Or(&av.working.Bitmap)
		rest.AndNot(&cache.unchanged.Bitmap)
	}

	av.changed = av.changed[:0]
	for _, member := range av.reader.of(rest) {
		below := vinsnID(member)
		switch p := s.passageOf(below, across, cache); {
		case p == passage{form: below}:
			cache.unchanged.Add(member)
		case p.form == noVinsn:
			cache.blocked.Add(member)
			av.working.Remove(member)
		default:
			av.working.Remove(member)
			s.transform(av.exprs[below], across, p)
		}
	}
	for _, e := range av.changed {
		if av.working.CheckedAdd(uint32(e.vinsn)) {
			*s.exprOf(e.vinsn) = e
		}
	}
	return true
}

// passageOf is moveUp behind the cache of transformations.
func (s *Scheduler) passageOf(below vinsnID, across insnID, cache *dependenceCache) passage {
	for _, t := range cache.transformed {
		if t.below == below {
			s.stats[TransformationHits]++
			return t.passage
		}
	}
	p := s.moveUp(below, across)
	if p.form == noVinsn || (p == passage{form: below}) {
		s.stats[DependenceMisses]++
	} else {
		s.stats[TransformationMisses]++
		cache.transformed = append(cache.transformed, transformation{below, p})
	}
	return p
}

// transform queues what an expression becomes above an insn.
func (s *Scheduler) transform(e expr, across insnID, p passage) {
	av := &s.av
	if !p.isRechecked {
		av.history = append(av.history, change{across, e.vinsn, e.history})
		e.vinsn, e.history = p.form, uint32(len(av.history)-1)
	} else if e.rechecks++; e.isForeign || e.rechecks > s.model.Rechecks {
		return
	}
	av.changed = append(av.changed, e)
}
