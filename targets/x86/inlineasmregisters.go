package x86

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// asmRegisterBudget is how many general registers the allocator has in any
// function: all but rsp, the frame pointer and the base pointer.
const asmRegisterBudget = 13

// asmRegisterUse is one register that inline assembly reads, writes or both.
type asmRegisterUse struct {
	class             machine.Class
	allowed           machine.RegSet
	isOutput, isEarly bool
	input, output     machine.VReg // or NoVReg
	pinned            machine.Reg  // NoReg leaves the choice to the allocator
	position          int          // among the row's operands
	// A ymm or zmm register has several parts, of which input and output are the first.
	parts                 int
	wideInput, wideOutput []machine.VReg
}

func (a *asmStatement) addRegister(class machine.Class, allowed machine.RegSet) *asmRegisterUse {
	register := &asmRegisterUse{class: class, allowed: allowed, input: machine.NoVReg, output: machine.NoVReg, pinned: machine.NoReg, parts: 1}
	a.registers = append(a.registers, register)
	return register
}

// addInput adds a register of a memory operand's address.
func (a *asmStatement) addInput(operand *asmOperand, v machine.VReg) {
	register := a.addRegister(classInt, intRegs)
	register.input, operand.registers = v, append(operand.registers, register)
}

// isBusyBefore reports whether no other input may share the register.
func (r *asmRegisterUse) isBusyBefore() bool { return r.input != machine.NoVReg || r.isEarly }

// pinAsmRegisters chooses the registers that the allocator cannot: wide ones, those
// limited to part of a class, and all of them if there may be too few for it to copy
// tied inputs and keep inputs apart from outputs, or if everything is set.
func (s *selector) pinAsmRegisters(a *asmStatement, everything bool) {
	everything = everything || 2*len(a.registers)+a.clobbers.Count() > asmRegisterBudget
	// The most limited go first, and of those the ones that are both read and written.
	order := slices.Clone(a.registers)
	demand := func(r *asmRegisterUse) int {
		if r.isOutput && r.isBusyBefore() {
			return 2*r.allowed.Count() - 1
		}
		return 2 * r.allowed.Count()
	}
	slices.SortStableFunc(order, func(x, y *asmRegisterUse) int { return cmp.Compare(demand(x), demand(y)) })

	var before, after machine.RegSet
	for _, register := range order {
		free := register.allowed
		if !everything && register.parts == 1 && (free == intRegs || free == xmmRegs) {
			continue
		}
		if free.Count() > 1 {
			free = free.Without(a.clobbers)
		}
		// An early result may be in the register that an input names too.
		isRead := register.input != machine.NoVReg || register.isEarly && register.allowed.Count() > 1
		if isRead {
			free = free.Without(before)
		}
		if register.isOutput {
			free = free.Without(after)
		} else if register.allowed.Count() > 1 {
			free = free.Without(a.earlyRegisters())
		}
		if register.pinned = leastNeeded(free); register.pinned == machine.NoReg {
			s.refuse("inline assembly that needs more registers than its constraints allow")
		}
		if isRead {
			before.Add(register.pinned)
		}
		if register.isOutput {
			after.Add(register.pinned)
		}
	}
}

// earlyRegisters returns those of the early results that are pinned so far.
func (a *asmStatement) earlyRegisters() (set machine.RegSet) {
	for _, register := range a.registers {
		if register.isEarly && register.pinned != machine.NoReg {
			set.Add(register.pinned)
		}
	}
	return set
}

// leastNeeded returns a register of the set, and if it can one that is cheap and that the frame cannot claim.
func leastNeeded(set machine.RegSet) machine.Reg {
	for _, candidates := range [...]machine.RegSet{callerSaved, allocatable.Without(machine.SetOf(rbp, basePointer)),
		machine.SetOf(basePointer), machine.SetOf(rbp)} {
		candidates = candidates.Intersect(set)
		for r := range candidates.All() {
			return r
		}
	}
	return machine.NoReg
}

func (s *selector) emitAsmRow(a *asmStatement, m mode) {
	for _, register := range a.registers {
		if register.wideInput != nil {
			s.noteUppers(register.pinned, register.wideInput)
		}
	}
	s.joinUppers()
	first := len(s.code.Operands)
	for _, register := range a.registers {
		if register.input == machine.NoVReg {
			continue
		}
		if register.position = len(s.code.Operands) - first; register.pinned == machine.NoReg {
			s.use(register.input)
		} else {
			s.useFixed(register.input, register.pinned)
		}
	}
	if m == unwinds {
		s.clobber(s.regSets.callerSaved)
	}
	if a.clobbers != (machine.RegSet{}) {
		s.clobber(s.code.AddRegSet(a.clobbers))
	}
	for _, register := range a.registers {
		if !register.isOutput {
			continue
		}
		position := len(s.code.Operands) - first
		switch {
		case register.pinned != machine.NoReg:
			register.output = s.result(register.class, machine.DefFixed, register.pinned)
		case register.input != machine.NoVReg:
			register.output = s.tied(register.class, uint8(register.position))
		case register.isEarly:
			register.output = s.result(register.class, machine.DefEarly, machine.NoReg)
		default:
			register.output = s.def(register.class)
		}
		if register.position = position; register.parts > 1 {
			register.wideOutput = append([]machine.VReg{register.output}, s.newVectors(register.parts-1)...)
			s.noteUppers(register.pinned, register.wideOutput)
		}
	}
	s.code.EndRow(opASM, m, 0, uint32(len(s.asm.statements)), s.current)
	s.asm.statements = append(s.asm.statements, a)
}
