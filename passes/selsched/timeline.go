package selsched

import (
	"math/bits"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// timeline is the state of the model's processor at a fence: the target context.
// Its times count from the start of the fence's block.
type timeline struct {
	model      *Model
	cycle      int32 // the first in which something can still issue
	issued     int32 // in that cycle
	lastResult int32
	portFree   [numPorts]int32
	ready      []int32        // of each register
	written    machine.RegSet // the registers whose time is not 0
}

func (t *timeline) reset(model *Model, registers int) {
	*t = timeline{model: model, ready: kernels.Zeroed(t.ready, registers)}
}

func (t *timeline) setReady(r machine.Reg, cycle int32) {
	t.ready[r] = cycle
	t.written.Add(r)
}

// join makes t at least as late as another timeline is, so many cycles after its present.
func (t *timeline) join(other *timeline, delay int32) {
	now := other.cycle + delay
	for r := range other.written.All() {
		if ready := other.ready[r] - now; ready > t.ready[r] {
			t.setReady(r, ready)
		}
	}
	for p, free := range other.portFree {
		t.portFree[p] = max(t.portFree[p], free-now)
	}
	t.lastResult = max(t.lastResult, other.lastResult-now)
	if delay == 0 {
		t.issued = max(t.issued, other.issued)
	}
}

// readyAt returns when an instruction that reads these places can issue, as far as they go.
func (t *timeline) readyAt(reads []place, timing *Timing) (cycle int32) {
	late := int32(timing.Late)
	for _, p := range reads {
		if int(p) < len(t.ready) {
			cycle = max(cycle, t.ready[p]-late)
		}
		late = 0
	}
	return cycle
}

// writableAt returns when an instruction can write registers without overtaking an earlier write.
func (t *timeline) writableAt(first machine.Reg, width uint8, timing *Timing) (cycle int32) {
	for r := range machine.Reg(width) {
		cycle = max(cycle, t.ready[first+r])
	}
	if cycle-t.cycle < t.model.Long {
		return cycle - int32(timing.Latency)
	}
	return cycle // a long result comes when it comes, so it must be waited for
}

// issueAt returns the first cycle in which an instruction can issue, given when its operands are ready.
func (t *timeline) issueAt(timing *Timing, ready int32) int32 {
	cycle := max(t.cycle, ready)
	if timing.Any != 0 {
		cycle = max(cycle, t.portFree[t.firstFree(timing.Any, 0)])
	}
	for ports := timing.All; ports != 0; ports &= ports - 1 {
		cycle = max(cycle, t.portFree[bits.TrailingZeros8(uint8(ports))%numPorts])
	}
	if t.model.ResultsInOrder && timing.Latency > 0 {
		cycle = max(cycle, t.lastResult-int32(timing.Latency))
	}
	return cycle
}

// firstFree returns the port that is free first from some cycle on, or the highest of those that are.
func (t *timeline) firstFree(ports Ports, from int32) int {
	best := bits.TrailingZeros8(uint8(ports)) % numPorts
	for ; ports != 0; ports &= ports - 1 {
		if p := bits.TrailingZeros8(uint8(ports)) % numPorts; t.portFree[p] <= max(t.portFree[best], from) {
			best = p
		}
	}
	return best
}

// occupy issues an instruction in a cycle that issueAt gave, and returns when its results are ready.
func (t *timeline) occupy(timing *Timing, cycle int32) int32 {
	if *timing == (Timing{}) {
		return cycle
	}
	if cycle > t.cycle {
		t.cycle, t.issued = cycle, 0
	}
	if t.issued++; t.issued >= t.model.Width {
		t.cycle, t.issued = cycle+1, 0
	}
	ports := timing.All
	if timing.Any != 0 {
		ports |= 1 << t.firstFree(timing.Any, cycle)
	}
	for ; ports != 0; ports &= ports - 1 {
		t.portFree[bits.TrailingZeros8(uint8(ports))%numPorts] = cycle + int32(timing.Busy)
	}
	t.lastResult = cycle + int32(timing.Latency)
	return t.lastResult
}

// timeOf returns the first cycle in which a statement can issue with some timing.
func (s *stream) timeOf(t *timeline, what *statement, timing *Timing) int32 {
	v := &s.rows[what.vinsn]
	if v.Kind == recheck { // it follows its store, and leaves the load in flight
		return t.issueAt(timing, 0)
	}
	ready := t.readyAt(s.reads(v), timing)
	for k, r := range v.results {
		if r.width > 0 {
			ready = max(ready, t.writableAt(what.regs[k], r.width, timing))
		}
	}
	return t.issueAt(timing, ready)
}

// issue advances a timeline by an insn, and returns when its results are ready.
func (s *stream) issue(t *timeline, i insnID) int32 {
	in := &s.insns[i]
	v := &s.rows[in.vinsn]
	in.cycle, in.isIssued = s.timeOf(t, &in.statement, &v.Timing), true
	done := t.occupy(&v.Timing, in.cycle)
	if v.Kind == recheck {
		return done
	}
	for k, r := range v.results {
		for j := range machine.Reg(r.width) {
			t.setReady(in.regs[k]+j, done)
		}
	}
	for _, p := range s.allWrites(v) {
		if int(p) < len(t.ready) {
			t.setReady(machine.Reg(p), done)
		}
	}
	return done
}
