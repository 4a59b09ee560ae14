package regalloc

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// demands are the registers that a constrained row names.
type demands struct {
	destroyed machine.RegSet // by clobbers and fixed results
	filled    machine.RegSet // by the fixed uses served so far
}

// allocateConstrained handles a row with any operands: a call, a division, inline assembly.
func (a *Allocator) allocateConstrained(operands []machine.Operand, start liveness.Position, traits machine.Traits) {
	var d demands
	// roles has a bit for each role that the row has, so that steps can be skipped.
	var roles uint32
	f, count := &a.file, 0
	a.pending = a.pending[:0]
	for i := range operands {
		op := &operands[i]
		if roles |= 1 << (op.Role & 31); op.Role.IsUse() {
			if count++; op.Role == machine.UseFixed && !a.tryFill(&d, op) {
				a.pending = append(a.pending, uint32(i))
			}
		} else if op.Role == machine.Clobber {
			for set, word := &a.code.RegSets[op.VReg], 0; word < f.words; word++ {
				d.destroyed[word&wordMask] |= set[word&wordMask]
			}
		} else if op.Role == machine.DefFixed || op.Role == machine.DefFixedEarly {
			d.destroyed.Add(op.Reg)
		}
	}
	uses, rest, restStart := operands[:count], operands[count:], start+liveness.Position(count)
	if len(a.pending) > 0 {
		a.fillPending(&d, uses)
	}

	const plain = 1<<machine.UseFixed | 1<<machine.Clobber | 1<<machine.DefFixed
	if roles&^plain != 0 {
		a.placeFlexibleUses(&d, uses, rest, start, traits)
	}
	for word := range f.words {
		f.avoid[word&wordMask] = d.destroyed[word&wordMask]
	}
	a.rescueSurvivors(&d.destroyed)
	if roles&^plain != 0 {
		a.placeEarlyResults(uses, rest, traits)
	}
	a.advanceUses(uses, start, true)
	a.defineAll(rest, restStart)
	for word := range f.words {
		f.written[word&wordMask] |= d.destroyed[word&wordMask]
		f.avoid[word&wordMask] = 0
	}
	if roles&(1<<machine.DefFixed) != 0 {
		a.shelterResults(rest)
	}
}

// fillPending serves the fixed uses whose registers were taken. Those whose
// register has come free go first, since moving them may free another's.
func (a *Allocator) fillPending(d *demands, uses []machine.Operand) {
	for pending := a.pending; len(pending) > 0; {
		waiting := pending[:0]
		for _, i := range pending {
			if !a.tryFill(d, &uses[i]) {
				waiting = append(waiting, i)
			}
		}
		if len(waiting) == len(pending) {
			a.makeWay(d, uses, waiting)
		}
		pending = waiting
	}
}

// tryFill brings a UseFixed into its register, unless another value is there.
func (a *Allocator) tryFill(d *demands, op *machine.Operand) bool {
	f, v, r := &a.file, op.VReg, op.Reg
	switch {
	case !f.free.Has(r):
		if v.IsConstant() || a.values[v].reg != r {
			return false
		}
	case v.IsConstant():
		a.edit(v, machine.NoReg, r)
		f.hold(r)
	default:
		switch state := &a.values[v]; {
		case state.reg == machine.NoReg:
			a.edit(v, machine.InSlot, r)
			a.assign(v, state, r)
		case a.survives(state) || d.filled.Has(state.reg):
			a.edit(v, state.reg, r)
			f.hold(r)
		default:
			a.move(v, state, r)
		}
	}
	d.filled.Add(r)
	return true
}

// makeWay empties the register of the first waiting use.
func (a *Allocator) makeWay(d *demands, uses []machine.Operand, waiting []uint32) {
	f, wanted := &a.file, uses[waiting[0]].Reg
	if d.filled.Has(wanted) || !f.usable.Has(wanted) {
		panic(&RowError{a.row, errTooManyOperands})
	}
	v := a.occupantOf(wanted)
	if a.survives(&a.values[v]) {
		f.avoid = d.destroyed
	}
	for _, i := range waiting {
		f.avoid.Add(uses[i].Reg)
	}
	a.relocate(v, &a.values[v])
	f.avoid = machine.RegSet{}
}

// relocate moves a value to a free register, or failing that evicts it.
func (a *Allocator) relocate(v machine.VReg, state *value) {
	if r := a.file.findFree(a.classOf(state), state.crossesCall()); r.IsReg() {
		a.move(v, state, r)
	} else {
		a.evict(v)
	}
}

// placeFlexibleUses serves the uses that are not fixed, clear of the registers that the row destroys early.
func (a *Allocator) placeFlexibleUses(d *demands, uses, rest []machine.Operand, start liveness.Position, traits machine.Traits) {
	a.unpinServed(uses, start)
	a.tieSlots(uses, rest, start)
	if traits&machine.ClobbersEarly != 0 {
		a.file.avoid = d.destroyed
	}
	for _, def := range rest {
		if def.Role == machine.DefFixedEarly {
			a.file.avoid.Add(def.Reg)
		}
	}
	for i := range uses {
		a.placeFlexibleUse(&uses[i], start+liveness.Position(i))
	}
}

// placeEarlyResults settles the results that cannot wait for the uses to advance.
func (a *Allocator) placeEarlyResults(uses, rest []machine.Operand, traits machine.Traits) {
	for i := range rest {
		switch def := &rest[i]; def.Role {
		case machine.Tied:
			a.tie(def, &uses[def.Tie], traits&machine.ClobbersEarly != 0 && !uses[def.Tie].VReg.IsConstant())
		case machine.DefEarly:
			c := a.classOf(&a.values[def.VReg])
			def.Reg = a.take(c, false)
			a.file.hold(def.Reg)
		case machine.DefSlot, machine.TiedSlot:
			def.Reg = machine.InSlot
		}
	}
}

// unpinServed advances values past the uses that read a slot or a copy, so that
// the rest of the row may have their registers.
func (a *Allocator) unpinServed(uses []machine.Operand, start liveness.Position) {
	for i, op := range uses {
		if op.VReg.IsConstant() || op.Role != machine.UseFixed && op.Role != machine.UseSlot {
			continue
		}
		if state, at := &a.values[op.VReg], start+liveness.Position(i); state.next == at && state.reg != op.Reg {
			state.next = a.live.NextUse[at]
		}
	}
}

// placeFlexibleUse serves a use that is not fixed, outside the avoided registers.
func (a *Allocator) placeFlexibleUse(op *machine.Operand, at liveness.Position) {
	switch v := op.VReg; {
	case op.Role == machine.UseFixed:
	case op.Role == machine.UseSlot:
		a.spill(v)
		op.Reg = machine.InSlot
	case v.IsConstant():
		a.bringIn(op, at)
	case a.values[v].reg == machine.NoReg && op.Role == machine.UseAny:
		op.Reg = machine.InSlot
	case a.values[v].reg == machine.NoReg:
		a.bringIn(op, at)
	default:
		state := &a.values[v]
		c := a.classOf(state)
		if op.Reg = state.reg; !a.file.avoid.Has(op.Reg) {
			return
		}
		if op.Role == machine.UseAny {
			a.spill(v)
			op.Reg = machine.InSlot
			return
		}
		op.Reg = a.take(c, false)
		a.edit(v, state.reg, op.Reg)
		a.file.hold(op.Reg)
	}
}

// rescueSurvivors takes the values that outlive the row out of the registers
// that it destroys. The row may still read them there.
func (a *Allocator) rescueSurvivors(destroyed *machine.RegSet) {
	for v, state := range a.valuesIn(destroyed) {
		if old := state.reg; a.survives(state) {
			a.relocate(v, state)
			a.file.hold(old)
		}
	}
}

// tieSlots gives each TiedSlot a slot that holds its use: the use's own if
// nothing needs that afterwards, and else a copy.
func (a *Allocator) tieSlots(uses, rest []machine.Operand, start liveness.Position) {
	next := len(uses)
	for i := len(rest) - 1; i >= 0; i-- {
		if rest[i].Role != machine.TiedSlot {
			continue
		}
		next--
		v, result := uses[next].VReg, rest[i].VReg
		state := &a.values[v]
		if !a.isLiveFrom(state, a.live.NextUse[start+liveness.Position(next)]) && state.flags&liveness.InMemory == 0 {
			a.slots.share(result, v)
			continue
		}
		from := state.reg
		if from == machine.NoReg {
			from = a.take(a.classOf(state), false)
			a.file.written.Add(from)
			a.edit(v, machine.InSlot, from)
		}
		a.edit(result, from, machine.InSlot)
	}
}

// shelterResults moves fixed results that must outlive a call to preserved
// registers at once, so that every path agrees on where they are. Nothing may
// come between a row and an edge that it takes.
func (a *Allocator) shelterResults(defs []machine.Operand) {
	next := a.row + 1
	for _, def := range defs {
		if def.Role != machine.DefFixed {
			continue
		}
		state := &a.values[def.VReg]
		if !state.crossesCall() || state.reg == machine.NoReg || a.code.Op[next] == machine.OpEdge {
			continue
		}
		if r := a.file.findPreserved(a.classOf(state)); r.IsReg() {
			a.move(def.VReg, state, r)
			a.edits[len(a.edits)-1].Before = next
		}
	}
}
