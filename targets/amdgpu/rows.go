package amdgpu

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// making says how a virtual register was computed, so that a user can absorb that.
type making struct {
	op   isa.Op
	a, b value
}

func (s *selector) newReg(class machine.Class) value {
	s.made = append(s.made, making{})
	return kindOf(class) | value(s.code.NewVReg(class))
}

// makingOf returns how a word was computed, which is zero if it is in no register.
func (s *selector) makingOf(v value) making {
	if v.kind() > inVector {
		return making{}
	}
	return s.made[v.reg()]
}

// absorbable returns how a vector word was computed, if that was in this block and for only one user.
func (s *selector) absorbable(v value) making {
	if v&(kindMask|isShared) != inVector || v.reg() < s.blockFirstReg {
		return making{}
	}
	return s.made[v.reg()]
}

func (s *selector) addOperand(v machine.VReg, role machine.Role, tie uint8, reg machine.Reg) {
	s.draft.Operands = append(s.draft.Operands, machine.Operand{VReg: v, Role: role, Tie: tie, Reg: reg})
}

// define adds a result of one word to the next row.
func (s *selector) define(class machine.Class, role machine.Role, reg machine.Reg) value {
	v := s.newReg(class)
	s.addOperand(v.reg(), role, 0, reg)
	return v
}

// defineTuple adds a result of several words to the next row.
func (s *selector) defineTuple(class machine.Class, role machine.Role, words int) value {
	list := s.list()
	for i := range words {
		v := s.newReg(class)
		s.addOperand(v.reg(), role, machine.InTuple(tupleClasses[class][words], i), machine.NoReg)
		s.lists = append(s.lists, v)
	}
	return list
}

func (s *selector) endRow(op machine.Opcode, mode machine.Mode, imm int64, ref uint32) {
	s.draft.EndRow(op, mode, imm, ref, s.current)
}

// compute emits an instruction, and returns its result. A second result is left in s.carry.
func (s *selector) compute(op isa.Op, sources ...value) value {
	return s.emit(form{op: opcodeOf(op)}, sources...)
}

// form is a row without its operands.
type form struct {
	op      machine.Opcode
	mode    machine.Mode
	imm     int32
	discard bool // the result goes nowhere, or where the opcode says
}

// emit adds a row for an instruction, after the copies that bring its sources to
// places where it can read them. None of those changes SCC. The sources follow the
// table's, with any value for a position that it skips, and then comes the old
// value of a result that is read.
func (s *selector) emit(f form, sources ...value) value {
	op, _ := instructionOf(f.op)
	info := op.Info()
	var in [4]value
	copy(in[:], sources)
	if info.Format == isa.VOP2 && info.Has(isa.Commutes) && !in[1].isVector() {
		in[0], in[1] = in[1], in[0] // for the short form
	}
	imm, b := int64(uint32(f.imm)), bus{room: busRoom(info)}
	// A mask comes last, and has no other way in than the bus.
	for i := min(len(sources), len(info.Src)) - 1; i >= 0; i-- {
		if slot := info.Src[i]; slot.Type != isa.None {
			if in[i].kind() != inVector || slot.Place&isa.InVGPR == 0 {
				in[i] = s.admit(in[i], slot, &b)
			}
			f.mode |= machine.Mode(kernels.Bit(in[i].has(negated))|kernels.Bit(in[i].has(absolute))<<absShift) << i
		}
	}
	if b.hasLiteral {
		imm = int64(b.literal)
	}
	var old machine.VReg
	if readsDst(info, f.mode) {
		old = s.register(in[len(sources)-1], classVector)
	}
	first := len(s.draft.Operands)
	for i, slot := range &info.Src {
		switch v := in[i]; {
		case slot.Type == isa.None:
		case v.kind() == inFixed:
			imm |= fixSource(i, isa.Operand(v.bits()))
		case v.kind() == inList:
			s.useTuple(v, slot.Type.Registers())
		default:
			s.addOperand(v.reg(), machine.Use, 0, machine.NoReg)
		}
	}
	var result value
	if readsDst(info, f.mode) {
		result = s.newReg(classVector)
		s.addOperand(old, machine.Use, 0, machine.NoReg)
		s.addOperand(result.reg(), machine.Tied, uint8(len(s.draft.Operands)-1-first), machine.NoReg)
	} else if info.Dst.Type != isa.None && !f.discard {
		result = s.defineResults(info)
		if len(sources) > 0 && result.kind() != inList && f.mode&withOptions(isa.Clamp) == 0 {
			s.made[result.reg()] = making{op, sources[0], sources[min(1, len(sources)-1)]}
		}
	}
	s.endRow(f.op, f.mode, imm, 0)
	return result
}

func (s *selector) useTuple(list value, words int) {
	class := classScalar
	if s.item(list, 0).isVector() {
		class = classVector
	}
	for i := range words {
		s.addOperand(s.item(list, i).reg(), machine.Use, machine.InTuple(tupleClasses[class][words], i), machine.NoReg)
	}
}

func (s *selector) defineResults(info *isa.Info) (result value) {
	class, role := classScalar, machine.Def
	if info.Dst.Place&isa.InVGPR != 0 {
		class = classVector
	}
	if info.Has(isa.EarlyClobber) {
		role = machine.DefEarly
	}
	if words := info.Dst.Type.Registers(); words > 1 {
		result = s.defineTuple(class, role, words)
	} else {
		result = s.define(class, role, machine.NoReg)
	}
	if info.Carry.Type != isa.None {
		s.carry = s.define(classScalar, machine.Def, machine.NoReg)
	}
	return result
}
