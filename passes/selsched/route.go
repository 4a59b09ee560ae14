package selsched

import (
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// leg is the part of a route that lies in one block.
type leg struct {
	block blockID
	after insnID  // the leg starts after this: a head, or the last insn above the fence
	form  vinsnID // of the expression there
	// origin is the insn that the expression comes from, or noInsn if it comes from later blocks.
	origin insnID
}

// route is the paths from a fence down to the original insns of an expression.
// One driver finds it, and both the search for registers and the move go by it.
type route struct {
	legs    []leg // each after those that it leads to, so the fence's is last
	touched machine.RegSet
	// offRoute holds the blocks that the route branches to and that do not need the expression.
	offRoute []blockID
	rechecks []passedStore

	isSubstituted, hasLapped bool

	visits [maxRegionBlocks]visit
	stamp  uint32
	steps  int32 // insns that the driver has passed
}

// passedStore is a store that a load passes by speculation, with the load's form there.
type passedStore struct {
	store insnID
	load  vinsnID
}

// visit is what the driver has done at a block.
type visit struct {
	entered, left uint32 // the stamps of the routes that came to its head, and that cross its end
	form          vinsnID
	found         bool
}

// findRoute reports whether an expression is still to be had at a fence.
func (s *Scheduler) findRoute(b blockID, e *expr) bool {
	r := &s.route
	r.legs, r.offRoute, r.rechecks = r.legs[:0], r.offRoute[:0], r.rechecks[:0]
	r.touched, r.isSubstituted, r.hasLapped = machine.RegSet{}, false, false
	r.stamp++
	r.steps = 0
	isFound := s.follow(b, s.blocks[b].scheduled, *e, false)
	s.effort -= r.steps / sievedPerEffort
	return isFound && (len(r.rechecks) == 0 || len(r.legs) == 1)
}

// follow goes down a block, undoing an expression's history and proving each step.
func (s *Scheduler) follow(b blockID, after insnID, e expr, hasLapped bool) bool {
	r, here := &s.route, leg{b, after, e.vinsn, noInsn}
	form, history, end := e.vinsn, e.history, s.endOf(b, hasLapped)
	steps := s.model.FarWindow
	for i := s.insns[after].next; i != end; i = s.insns[i].next {
		if in := &s.insns[i]; in.vinsn == form && s.isMovable(in) {
			here.origin, r.hasLapped = i, r.hasLapped || hasLapped
			r.legs = append(r.legs, here)
			return true
		}
		below := form
		if c := s.av.history[history]; history != 0 && c.at == i {
			below, history, r.isSubstituted = c.below, c.earlier, true
		}
		p := s.moveUp(below, i)
		r.steps++
		steps--
		if p.form != form || steps < 0 {
			return false
		}
		if p.isRechecked {
			r.rechecks = append(r.rechecks, passedStore{i, form})
			addRegs(&r.touched, s.reads(&s.rows[form])) // the recheck needs the address
		}
		s.addTouched(&r.touched, i)
		form = below
	}
	if !e.isForeign || hasLapped && s.blocks[b].progress != finished || !s.followSuccessors(b, form, hasLapped) {
		return false
	}
	r.visits[s.blocks[b].index].left = r.stamp
	r.legs = append(r.legs, here)
	return true
}

func (s *Scheduler) followSuccessors(b blockID, form vinsnID, hasLapped bool) (found bool) {
	r := &s.route
	var storage [2]blockID
	others := storage[:0]
	for _, to := range s.succ.Of(b) {
		if s.canCross(b, to, hasLapped) && s.enter(to, form, hasLapped || to <= b) {
			found = true
		} else {
			others = append(others, to)
		}
	}
	if found {
		r.offRoute = append(r.offRoute, others...)
	}
	return found
}

func (s *Scheduler) enter(b blockID, form vinsnID, hasLapped bool) bool {
	index := s.blocks[b].index
	v, head := &s.route.visits[index], &s.av.heads[index]
	if v.entered != s.route.stamp {
		v.entered, v.form, v.found = s.route.stamp, form, false
		if e, isThere := head.find(form); isThere && head.level == s.av.level {
			v.found = s.follow(b, s.blocks[b].head, e, hasLapped)
		}
	}
	return v.found && v.form == form
}

// crossings returns the legs that start at the head of a block which the expression leaves.
func (r *route) crossings() []leg { return r.legs[:len(r.legs)-1] }

// needsBookkeeping reports whether a predecessor of a crossed head is off the route.
func (s *Scheduler) needsBookkeeping(from blockID) bool {
	return s.blocks[from].region != s.regionStamp || s.route.visits[s.blocks[from].index].left != s.route.stamp
}

func (s *Scheduler) isLiveOffRoute(r machine.Reg) bool {
	return slices.ContainsFunc(s.route.offRoute, func(b blockID) bool { return s.isLiveIn(b, r) })
}

// isKept reports whether a register that is written at the fence reaches the
// origins intact, and spoils nothing on the way.
func (s *Scheduler) isKept(r machine.Reg) bool {
	return !s.route.touched.Has(r) && !s.isLiveOffRoute(r)
}

// isIdle reports whether a register is dead wherever the expression would come to stand, and after its origins.
func (s *Scheduler) isIdle(r machine.Reg) bool {
	for _, l := range s.route.legs {
		if s.liveAfter[l.after].Has(r) || l.origin != noInsn && s.liveAfter[l.origin].Has(r) {
			return false
		}
	}
	return true
}

// isRouteOpen checks all but the registers of the results.
func (s *Scheduler) isRouteOpen(v *vinsn, mayHoldFlags bool) bool {
	r := &s.route
	if len(r.offRoute) > 0 {
		if !v.onlyComputes || slices.ContainsFunc(s.writes(v), func(p place) bool { return s.isLiveOffRoute(machine.Reg(p)) }) {
			return false
		}
	}
	for _, p := range s.flags(v) {
		// No flags may come to be live on an edge.
		if (!mayHoldFlags || len(r.legs) > 1 || !s.isKept(machine.Reg(p))) && !s.isIdle(machine.Reg(p)) {
			return false
		}
	}
	// A copy on a bare edge would cost a jump. A prologue may, since its loop is then timed.
	for _, l := range r.crossings() {
		for _, from := range s.pred.Of(l.block) {
			if s.needsBookkeeping(from) && s.isBare(from) && !s.leadsToNext(from, l.block) && l.block != s.region.header {
				return false
			}
		}
	}
	return true
}
