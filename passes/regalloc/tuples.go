package regalloc

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// A tuple exists only at the row that asks for it. Its members are values of their
// own, which live, move and spill one by one, so taking a tuple apart costs nothing.
// Putting one together is mostly free too, because a value that is bound for a tuple
// is defined next to its fellows.

// allocateTuples handles a row with the HasTuples trait.
func (a *Allocator) allocateTuples(operands []machine.Operand, start liveness.Position) {
	count := 0
	for count < len(operands) && operands[count].Role == machine.Use {
		count++
	}
	uses, defs, defStart := operands[:count], operands[count:], start+liveness.Position(count)
	var served machine.RegSet
	for i := range uses {
		if class, index := uses[i].Tuple(); class != 0 && index == 0 {
			c := a.file.classes[class]
			a.gather(c, uses[i:][:c.width], uses, &served)
		}
	}
	for i := range uses {
		if uses[i].Tie == 0 {
			a.placeFlexibleUse(&uses[i], start+liveness.Position(i))
		}
	}
	a.placeResults(defs, defStart, machine.DefEarly)
	a.advanceUses(uses, start, true)
	for _, def := range defs {
		if def.Role == machine.DefEarly {
			a.file.hold(def.Reg)
		}
	}
	a.placeResults(defs, defStart, machine.Def)
	a.file.releaseHeld()
	for i := range defs {
		a.define(&defs[i], defStart+liveness.Position(i))
	}
}

// gather brings the members of a tuple into consecutive registers, and adds those to served.
func (a *Allocator) gather(c *class, members, uses []machine.Operand, served *machine.RegSet) {
	r := a.placeAround(c, members)
	if !r.IsReg() {
		r = a.takeRun(c, uses, served)
	}
	for i := range members {
		v := members[i].VReg
		switch {
		case v.IsConstant():
			a.edit(v, machine.NoReg, r)
			a.file.hold(r)
		case a.values[v].reg == r:
		case a.values[v].reg == machine.NoReg:
			a.edit(v, machine.InSlot, r)
			a.assign(v, &a.values[v], r)
		case served.Has(a.values[v].reg):
			a.edit(v, a.values[v].reg, r)
			a.file.hold(r)
		default:
			a.move(v, &a.values[v], r)
		}
		members[i].Reg = r
		served.Add(r)
		r++
	}
}

// regOf returns the register that holds a value now, or NoReg.
func (a *Allocator) regOf(v machine.VReg) machine.Reg {
	if v.IsConstant() {
		return machine.NoReg
	}
	return a.values[v].reg
}

// placeAround returns the start of a tuple that leaves some member where it is and
// needs only free registers for the others, or NoReg.
func (a *Allocator) placeAround(c *class, members []machine.Operand) machine.Reg {
	for i := range members {
		first := a.regOf(members[i].VReg) - machine.Reg(i)
		fits := first.IsReg() && c.starts.Has(first)
		for j := 0; fits && j < len(members); j++ {
			r := first + machine.Reg(j)
			fits = a.file.free.Has(r) || a.regOf(members[j].VReg) == r
		}
		if fits {
			return first
		}
	}
	return machine.NoReg
}

// takeRun is take for a row whose own values may be so scattered that they block
// every run of registers. Those that it does not yet read are then evicted.
func (a *Allocator) takeRun(c *class, uses []machine.Operand, served *machine.RegSet) machine.Reg {
	r := a.file.findFree(c, false)
	if !r.IsReg() {
		r = a.evictCheapest(c)
	}
	if r.IsReg() {
		return r
	}
	for _, use := range uses {
		if at := a.regOf(use.VReg); at.IsReg() && !served.Has(at) {
			a.evict(use.VReg)
		}
	}
	return a.take(c, false)
}

// placeInTuple returns where some values should go that are members of a tuple from a position on, or NoReg.
func (a *Allocator) placeInTuple(at liveness.Position, width int) machine.Reg {
	class, index := a.code.Operands[at].Tuple()
	if class == 0 || index+width > int(a.file.classes[class].width) {
		return machine.NoReg
	}
	c := a.file.classes[class]
	r := a.placeAround(c, a.code.Operands[int(at)-index:][:c.width])
	if !r.IsReg() {
		if r = a.file.findFree(c, false); !r.IsReg() {
			return machine.NoReg
		}
	}
	return r + machine.Reg(index)
}

// placeResults finds and holds registers for the results that have a role.
func (a *Allocator) placeResults(defs []machine.Operand, start liveness.Position, role machine.Role) {
	for i := range defs {
		def, at := &defs[i], start+liveness.Position(i)
		switch class, index := def.Tuple(); {
		case def.Role != role:
			continue
		case class == 0:
			def.Reg = a.choose(&a.values[def.VReg], at, machine.NoReg)
		case index == 0:
			def.Reg = a.chooseRun(a.file.classes[class], &a.values[def.VReg], at)
		default:
			def.Reg = defs[i-1].Reg + 1
		}
		a.file.hold(def.Reg)
	}
}

// chooseRun is choose for a tuple, given its first member.
func (a *Allocator) chooseRun(c *class, state *value, at liveness.Position) machine.Reg {
	r := a.paramHint(state)
	if next := a.live.NextUse[at]; !a.file.isAvailable(c, r) && next != liveness.Never {
		r = a.placeInTuple(next, int(c.width))
	}
	if a.file.isAvailable(c, r) && (!state.crossesCall() || a.file.preserved.Has(r)) {
		return r
	}
	return a.take(c, state.crossesCall())
}
