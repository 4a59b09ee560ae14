package regalloc

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// A row is allocated in steps: its uses are brought into registers; results that
// must not share a register with a use get theirs; the uses advance, which frees
// the registers of dead values; the other results get theirs; and the results
// advance. Until it advances, a value's next use lies within the row, and that
// keeps it from being evicted.

// allocateRow handles a row without the Constrained trait.
func (a *Allocator) allocateRow(operands []machine.Operand, start liveness.Position, traits machine.Traits) {
	uses := 0
	for ; uses < len(operands) && operands[uses].Role <= machine.UseAny; uses++ {
		op := &operands[uses]
		if op.VReg.IsConstant() || a.values[op.VReg].reg == machine.NoReg {
			a.bringIn(op, start+liveness.Position(uses))
		} else {
			op.Reg = a.values[op.VReg].reg
		}
	}
	defs, convenient, commuted := operands[uses:], machine.NoReg, false
	if uses > 0 {
		convenient = operands[0].Reg
	}
	for i := range defs {
		if def := &defs[i]; def.Role == machine.Tied {
			use := &operands[def.Tie]
			if traits&machine.Commutes != 0 && operands[1].Role == machine.UseAny && a.suitsBetter(&operands[1], use, def) {
				use, commuted = &operands[1], true
			}
			a.tie(def, use, false)
		}
	}
	a.advanceUses(operands[:uses], start)
	if commuted {
		left, right := &operands[0], &operands[1]
		left.VReg, left.Reg, right.VReg, right.Reg = right.VReg, right.Reg, left.VReg, left.Reg
	}
	if at := start + liveness.Position(uses); len(defs) == 1 {
		if defs[0].Role == machine.Def {
			defs[0].Reg = a.choose(defs[0].VReg, at, convenient)
		}
		a.define(&defs[0], at)
	} else if len(defs) > 1 {
		a.defineAll(defs, at)
	}
}

// defineAll finds registers for the plain results of a row, clear of those that
// the others already have, and defines them all.
func (a *Allocator) defineAll(defs []machine.Operand, start liveness.Position) {
	for _, def := range defs {
		if def.Role != machine.Def && def.Role.IsDef() && def.Reg.IsReg() {
			a.file.hold(a.classOf(&a.values[def.VReg]), def.Reg)
		}
	}
	for i := range defs {
		if def := &defs[i]; def.Role == machine.Def {
			def.Reg = a.choose(def.VReg, start+liveness.Position(i), machine.NoReg)
			a.file.hold(a.classOf(&a.values[def.VReg]), def.Reg)
		}
	}
	a.file.releaseHeld()
	for i := range defs {
		if defs[i].Role.IsDef() {
			a.define(&defs[i], start+liveness.Position(i))
		}
	}
}

// bringIn serves a use of a constant, or of a value that is only in its slot.
func (a *Allocator) bringIn(op *machine.Operand, at liveness.Position) {
	if op.VReg.IsConstant() {
		c := &a.file.classes[a.code.ConstantOf(op.VReg).Class]
		op.Reg = a.take(c, false)
		a.file.hold(c, op.Reg)
		a.edit(op.VReg, machine.NoReg, op.Reg)
		return
	}
	state, next := &a.values[op.VReg], a.live.NextUse[at]
	if op.Role == machine.UseAny && next >= a.blockEnd {
		op.Reg = machine.InSlot
		return
	}
	op.Reg = a.take(a.classOf(state), state.crossesCall && a.isLiveFrom(state, next))
	a.assign(op.VReg, state, op.Reg)
	a.edit(op.VReg, machine.InSlot, op.Reg)
}

// isExpendable reports whether the current row may overwrite the register of a use.
func (a *Allocator) isExpendable(op *machine.Operand) bool {
	if op.VReg.IsConstant() {
		return true
	}
	state := &a.values[op.VReg]
	return state.reg == op.Reg && !a.survives(state)
}

// suitsBetter reports whether writing a result over other instead of use saves a copy.
func (a *Allocator) suitsBetter(other, use, def *machine.Operand) bool {
	return other.Reg.IsReg() && a.isExpendable(other) &&
		(!a.isExpendable(use) || other.Reg == a.paramHint(&a.values[def.VReg]))
}

// tie gives a result the register of its use, after a copy if the used value is
// still needed or mustCopy is set.
func (a *Allocator) tie(def, use *machine.Operand, mustCopy bool) {
	result := &a.values[def.VReg]
	c := a.classOf(result)
	if mustCopy || !a.isExpendable(use) || c.overlaps(use.Reg, &a.file.avoid) {
		r := a.paramHint(result)
		if !a.file.isAvailable(c, r) {
			r = a.take(c, result.crossesCall)
		}
		if use.VReg.IsConstant() {
			a.edit(use.VReg, machine.NoReg, r)
		} else {
			a.edit(use.VReg, use.Reg, r)
		}
		use.Reg = r
	} else if !use.VReg.IsConstant() {
		a.values[use.VReg].reg = machine.NoReg
	}
	def.Reg = use.Reg
	a.file.hold(c, def.Reg)
}

// advanceUses moves each used value on to its next use, and frees the registers
// of those that have none and of the row's temporaries.
func (a *Allocator) advanceUses(uses []machine.Operand, start liveness.Position) {
	nextUse := a.live.NextUse[start:][:len(uses)]
	for i := range uses {
		if v := uses[i].VReg; !v.IsConstant() {
			state := &a.values[v]
			state.next, state.previous = nextUse[i], start
			if !a.isLiveFrom(state, state.next) && state.reg != machine.NoReg {
				a.release(state)
			}
		}
	}
	a.file.releaseHeld()
}

// paramHint returns the register of the block parameter that a value is passed to.
func (a *Allocator) paramHint(state *value) machine.Reg {
	if state.param == machine.NoVReg {
		return machine.NoReg
	}
	return a.values[state.param].wanted
}

// choose picks a register for a result: the one that a later use wants it in if
// that is free, or else the convenient one.
func (a *Allocator) choose(v machine.VReg, at liveness.Position, convenient machine.Reg) machine.Reg {
	state := &a.values[v]
	c := a.classOf(state)
	if r := a.paramHint(state); a.file.isAvailable(c, r) && (!state.crossesCall || a.file.isPreserved(r)) {
		return r
	}
	if state.crossesCall {
		return a.take(c, true)
	}
	if next := a.live.NextUse[at]; next != liveness.Never {
		if use := a.code.Operands[next]; use.Role == machine.UseFixed && a.file.isAvailable(c, use.Reg) {
			return use.Reg
		}
	}
	if a.file.isAvailable(c, convenient) && !a.file.isPreserved(convenient) {
		return convenient
	}
	return a.take(c, false)
}

// define starts the life of a result whose place is settled.
func (a *Allocator) define(def *machine.Operand, at liveness.Position) {
	state := &a.values[def.VReg]
	state.next, state.previous, state.defined, state.defRow = a.live.NextUse[at], at, at, a.row
	if def.Reg == machine.InSlot || a.live.Flags[def.VReg]&liveness.InMemory != 0 {
		a.spill(def.VReg)
	}
	if !def.Reg.IsReg() {
		return
	}
	a.assign(def.VReg, state, def.Reg)
	if !a.isLiveFrom(state, state.next) {
		a.release(state)
	} else if state.param != machine.NoVReg && a.values[state.param].wanted == machine.NoReg {
		a.values[state.param].wanted = def.Reg
	}
}

// locateArgs records where the arguments of an edge are. Their registers stay
// taken, since the block's other edges may need them too.
func (a *Allocator) locateArgs(args []machine.Operand, start liveness.Position) {
	for i := range args {
		arg := &args[i]
		if arg.VReg.IsConstant() {
			arg.Reg = machine.NoReg
			continue
		}
		state := &a.values[arg.VReg]
		state.next, state.previous = a.live.NextUse[start+liveness.Position(i)], start
		if arg.Reg = state.reg; arg.Reg == machine.NoReg {
			arg.Reg = machine.InSlot
		}
	}
}
