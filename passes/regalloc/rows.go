package regalloc

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/liveness"
)

// A row is allocated in steps: its uses are brought into registers; results that
// must not share a register with a use get theirs; the uses advance, which frees
// the registers of dead values; and the other results get theirs. Until it
// advances, a value's next use lies within the row, and that keeps it from being evicted.

// allocateRow handles a row without the Constrained trait.
func (a *Allocator) allocateRow(operands []machine.Operand, start liveness.Position, traits machine.Traits) {
	values, uses, holds := a.values, 0, false
	for ; uses < len(operands) && operands[uses].Role <= machine.UseAny; uses++ {
		// A constant's number is beyond the values.
		if op := &operands[uses]; int(op.VReg) < len(values) && values[op.VReg].reg != machine.NoReg {
			op.Reg = values[op.VReg].reg
		} else {
			a.bringIn(op, start+liveness.Position(uses))
			holds = true
		}
	}
	if uses == len(operands) {
		a.advanceUses(operands, start, holds)
		return
	}
	def, at := &operands[uses], start+liveness.Position(uses)
	switch {
	case uses+1 < len(operands):
		a.tieAll(operands, uses)
		a.advanceUses(operands[:uses], start, true)
		a.defineAll(operands[uses:], at)
		return
	case def.Role == machine.Def:
		a.advanceUses(operands[:uses], start, holds)
		def.Reg = a.choose(&values[def.VReg], at, operands[0].Reg)
	case traits&machine.Commutes != 0 && a.suitsBetter(&operands[1], &operands[0], def):
		left, right := &operands[0], &operands[1]
		a.tie(def, right, false)
		a.advanceUses(operands[:uses], start, true)
		left.VReg, left.Reg, right.VReg, right.Reg = right.VReg, right.Reg, left.VReg, left.Reg
	default:
		a.tie(def, &operands[def.Tie], false)
		a.advanceUses(operands[:uses], start, true)
	}
	a.define(def, at)
}

func (a *Allocator) tieAll(operands []machine.Operand, uses int) {
	for i := uses; i < len(operands); i++ {
		if def := &operands[i]; def.Role == machine.Tied {
			a.tie(def, &operands[def.Tie], false)
		}
	}
}

// defineAll finds registers for the plain results of a row, clear of those that
// the others already have, and defines them all.
func (a *Allocator) defineAll(defs []machine.Operand, start liveness.Position) {
	for i := range defs {
		if defs[i].Role == machine.Def {
			a.chooseAll(defs, start)
			break
		}
	}
	for i := range defs {
		if defs[i].Role.IsDef() {
			a.define(&defs[i], start+liveness.Position(i))
		}
	}
}

func (a *Allocator) chooseAll(defs []machine.Operand, start liveness.Position) {
	for _, def := range defs {
		if def.Role != machine.Def && def.Role.IsDef() && def.Reg.IsReg() {
			a.file.hold(def.Reg)
		}
	}
	for i := range defs {
		if def := &defs[i]; def.Role == machine.Def {
			def.Reg = a.choose(&a.values[def.VReg], start+liveness.Position(i), machine.NoReg)
			a.file.hold(def.Reg)
		}
	}
	a.file.releaseHeld()
}

// bringIn serves a use of a constant, or of a value that is only in its slot.
func (a *Allocator) bringIn(op *machine.Operand, at liveness.Position) {
	if op.VReg.IsConstant() {
		c := a.file.classes[a.code.ConstantOf(op.VReg).Class]
		op.Reg = a.take(c, false)
		a.file.hold(op.Reg)
		a.edit(op.VReg, machine.NoReg, op.Reg)
		return
	}
	state, next := &a.values[op.VReg], a.live.NextUse[at]
	if op.Role == machine.UseAny && next >= a.blockEnd {
		op.Reg = machine.InSlot
		return
	}
	op.Reg = a.take(a.classOf(state), state.crossesCall() && a.isLiveFrom(state, next))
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
	return other.Role == machine.UseAny && other.Reg.IsReg() && a.isExpendable(other) &&
		(!a.isExpendable(use) || other.Reg == a.paramHint(&a.values[def.VReg]))
}

// tie gives a result the register of its use, after a copy if the used value is
// still needed or mustCopy is set.
func (a *Allocator) tie(def, use *machine.Operand, mustCopy bool) {
	result := &a.values[def.VReg]
	if mustCopy || !a.isExpendable(use) || a.file.avoid.Has(use.Reg) {
		c, r := a.classOf(result), a.paramHint(result)
		if !a.file.isAvailable(c, r) {
			r = a.take(c, result.crossesCall())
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
	a.file.hold(def.Reg)
}

// advanceUses moves each used value on to its next use, and frees the registers
// of those that have none. If the row holds any registers, it frees those too.
func (a *Allocator) advanceUses(uses []machine.Operand, start liveness.Position, holds bool) {
	values, nextUse := a.values, a.live.NextUse
	for i := range uses {
		if v := uses[i].VReg; int(v) < len(values) {
			state := &values[v]
			state.next, state.previous = nextUse[int(start)+i], start
			// This is release for a value that has died in a register.
			r := state.reg
			dies := kernels.Bit(r != machine.NoReg) &^ a.liveBit(state, state.next)
			*a.file.free.Word(r) |= uint64(dies) << (r & 63)
			state.reg = r | machine.Reg(-dies)
		}
	}
	if holds {
		a.file.releaseHeld()
	}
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
func (a *Allocator) choose(state *value, at liveness.Position, convenient machine.Reg) machine.Reg {
	f, c := &a.file, a.classOf(state)
	if r := a.paramHint(state); f.isAvailable(c, r) && (!state.crossesCall() || f.preserved.Has(r)) {
		return r
	}
	if state.crossesCall() {
		return a.take(c, true)
	}
	if next, operands := a.live.NextUse[at], a.code.Operands; int(next) < len(operands) {
		if use := &operands[next]; use.Role == machine.UseFixed && f.isAvailable(c, use.Reg) {
			return use.Reg
		} else if use.Tie != 0 {
			if r := a.placeInTuple(next, 1); f.isAvailable(c, r) {
				return r
			}
		}
	}
	if f.isAvailable(c, convenient) && !f.preserved.Has(convenient) {
		return convenient
	}
	return a.take(c, false)
}

// define starts the life of a result whose place is settled.
func (a *Allocator) define(def *machine.Operand, at liveness.Position) {
	state, r := &a.values[def.VReg], def.Reg
	state.next, state.previous, state.defined, state.defRow = a.live.NextUse[at], at, at, a.row
	if r.IsReg() {
		if !a.isLiveFrom(state, state.next) {
			a.file.written.Add(r)
		} else if a.assign(def.VReg, state, r); state.param != machine.NoVReg && a.values[state.param].wanted == machine.NoReg {
			a.values[state.param].wanted = r
		}
	}
	if r == machine.InSlot || state.flags&liveness.InMemory != 0 {
		a.spill(def.VReg)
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
