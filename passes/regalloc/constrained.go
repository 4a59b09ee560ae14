package regalloc

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// demands are the registers that a constrained row names.
type demands struct {
	read      machine.RegSet // by fixed uses
	destroyed machine.RegSet // by clobbers and fixed results
	early     machine.RegSet // those of destroyed that no other operand may be in
	filled    machine.RegSet // those of read that hold their values already
	hasSlots  bool
}

// allocateConstrained handles a row with any operands: a call, a division, inline assembly.
func (a *Allocator) allocateConstrained(operands []machine.Operand, start liveness.Position, traits machine.Traits) {
	count := 0
	for count < len(operands) && operands[count].Role.IsUse() {
		count++
	}
	uses, rest, restStart := operands[:count], operands[count:], start+liveness.Position(count)
	f, isEarly := &a.file, traits&machine.ClobbersEarly != 0
	var d demands
	a.gatherDemands(&d, operands, isEarly)

	a.fillFixedUses(&d, uses)
	a.unpinServed(uses, start)
	if d.hasSlots {
		a.tieSlots(uses, rest, start)
	}
	f.avoid = d.early
	for i := range uses {
		a.placeFlexibleUse(&uses[i], start+liveness.Position(i))
	}
	f.avoid = d.destroyed
	a.rescueSurvivors(&d.destroyed)
	for i := range rest {
		switch def := &rest[i]; def.Role {
		case machine.Tied:
			a.tie(def, &uses[def.Tie], isEarly && !uses[def.Tie].VReg.IsConstant())
		case machine.DefEarly:
			c := a.classOf(&a.values[def.VReg])
			def.Reg = a.take(c, false)
			f.hold(c, def.Reg)
		case machine.DefSlot, machine.TiedSlot:
			def.Reg = machine.InSlot
		}
	}
	a.advanceUses(uses, start)
	a.defineAll(rest, restStart)
	f.avoid = machine.RegSet{}
	for word := range f.words {
		f.written[word] |= d.destroyed[word]
	}
	a.shelterResults(rest)
}

func (a *Allocator) gatherDemands(d *demands, operands []machine.Operand, isEarly bool) {
	a.pending = a.pending[:0]
	for i, op := range operands {
		switch op.Role {
		case machine.UseFixed:
			a.file.classes[a.code.ClassOf(op.VReg)].addTo(&d.read, op.Reg)
			a.pending = append(a.pending, uint32(i))
		case machine.UseSlot:
			a.spill(op.VReg)
			d.hasSlots = true
		case machine.DefFixedEarly:
			a.classOf(&a.values[op.VReg]).addTo(&d.early, op.Reg)
			fallthrough
		case machine.DefFixed:
			a.classOf(&a.values[op.VReg]).addTo(&d.destroyed, op.Reg)
		case machine.Clobber:
			for word := range a.file.words {
				d.destroyed[word] |= a.code.RegSets[op.VReg][word]
			}
		}
	}
	if isEarly {
		d.early = d.destroyed
	}
}

// fillFixedUses brings each UseFixed into its register. Those whose register is
// free go first, since moving them may free another's.
func (a *Allocator) fillFixedUses(d *demands, uses []machine.Operand) {
	for pending := a.pending; len(pending) > 0; {
		waiting := pending[:0]
		for _, i := range pending {
			if !a.tryFill(d, &uses[i]) {
				waiting = append(waiting, i)
			}
		}
		if len(waiting) == len(pending) {
			a.makeWay(d, &uses[waiting[0]])
		}
		pending = waiting
	}
}

func (a *Allocator) tryFill(d *demands, op *machine.Operand) bool {
	f, v := &a.file, op.VReg
	c := &f.classes[a.code.ClassOf(v)]
	units := c.units(op.Reg)
	isFree := f.free[op.Reg>>6]&units == units
	if v.IsConstant() {
		if !isFree {
			return false
		}
		a.edit(v, machine.NoReg, op.Reg)
		f.hold(c, op.Reg)
	} else if state := &a.values[v]; state.reg != op.Reg {
		switch {
		case !isFree:
			return false
		case state.reg == machine.NoReg:
			a.edit(v, machine.InSlot, op.Reg)
			a.assign(v, state, op.Reg)
		case c.overlaps(state.reg, &d.filled) || a.survives(state):
			a.edit(v, state.reg, op.Reg)
			f.hold(c, op.Reg)
		default:
			a.move(v, state, op.Reg)
		}
	}
	c.addTo(&d.filled, op.Reg)
	return true
}

// makeWay empties the register of a fixed use.
func (a *Allocator) makeWay(d *demands, op *machine.Operand) {
	f := &a.file
	var wanted machine.RegSet
	f.classes[a.code.ClassOf(op.VReg)].addTo(&wanted, op.Reg)
	if wanted.Without(f.usable).Union(wanted.Intersect(d.filled)) != (machine.RegSet{}) {
		panic(&RowError{a.row, ErrTooManyOperands})
	}
	for _, v := range f.occupiedIn(&wanted) {
		state := &a.values[v]
		if f.avoid = d.read; a.survives(state) {
			f.avoid = d.read.Union(d.destroyed)
		}
		if r := f.findFree(a.classOf(state), state.crossesCall); r.IsReg() {
			a.move(v, state, r)
		} else {
			a.evict(v)
		}
	}
	f.avoid = machine.RegSet{}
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
		if op.Reg = state.reg; !c.overlaps(op.Reg, &a.file.avoid) {
			return
		}
		if op.Role == machine.UseAny {
			a.spill(v)
			op.Reg = machine.InSlot
			return
		}
		op.Reg = a.take(c, false)
		a.edit(v, state.reg, op.Reg)
		a.file.hold(c, op.Reg)
	}
}

// rescueSurvivors takes the values that outlive the row out of the registers
// that it destroys. The row may still read them there.
func (a *Allocator) rescueSurvivors(destroyed *machine.RegSet) {
	f := &a.file
	for _, v := range f.occupiedIn(destroyed) {
		state := &a.values[v]
		if !a.survives(state) {
			continue
		}
		c, old := a.classOf(state), state.reg
		if r := f.findFree(c, state.crossesCall); r.IsReg() {
			a.move(v, state, r)
		} else {
			a.evict(v)
		}
		f.hold(c, old)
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
		if !a.isLiveFrom(state, a.live.NextUse[start+liveness.Position(next)]) && a.live.Flags[v]&liveness.InMemory == 0 {
			a.slots.share(result, v)
			continue
		}
		from := state.reg
		if from == machine.NoReg {
			from = a.take(a.classOf(state), false)
			a.classOf(state).addTo(&a.file.written, from)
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
		if !state.crossesCall || state.reg == machine.NoReg || a.code.Op[next] == machine.OpEdge {
			continue
		}
		if r := a.file.findPreserved(a.classOf(state)); r.IsReg() {
			a.move(def.VReg, state, r)
			a.edits[len(a.edits)-1].Before = next
		}
	}
}
