package x86

import "github.com/batchc/batchc/columnar/machine"

// These methods append machine rows. A row is its operands, uses first, and then
// a call of row or rowAt. Everything that it uses must have been computed before
// its first operand is appended.

func (s *selector) operand(v machine.VReg, role machine.Role, r machine.Reg) {
	s.code.Operands = append(s.code.Operands, machine.Operand{VReg: v, Role: role, Reg: r})
}

func (s *selector) use(v machine.VReg) { s.operand(v, machine.Use, machine.NoReg) }

func (s *selector) useFixed(v machine.VReg, r machine.Reg) { s.operand(v, machine.UseFixed, r) }

func (s *selector) clobber(set machine.RegSetID) {
	s.operand(machine.VReg(set), machine.Clobber, machine.NoReg)
}

// result appends the definition of a new virtual register.
func (s *selector) result(class machine.Class, role machine.Role, r machine.Reg) machine.VReg {
	v := s.code.NewVReg(class)
	s.operand(v, role, r)
	return v
}

func (s *selector) def(class machine.Class) machine.VReg {
	return s.result(class, machine.Def, machine.NoReg)
}

func (s *selector) defFixed(r machine.Reg) machine.VReg {
	return s.result(classInt, machine.DefFixed, r)
}

// tied appends a result that overwrites the row's operand number use.
func (s *selector) tied(class machine.Class, use uint8) machine.VReg {
	v := s.code.NewVReg(class)
	s.code.Operands = append(s.code.Operands, machine.Operand{VReg: v, Role: machine.Tied, Tie: use, Reg: machine.NoReg})
	return v
}

// useAddress appends the registers of an address.
func (s *selector) useAddress(p place) {
	if hasBaseOperand(p.mode) {
		s.use(p.base)
	}
	if p.mode&hasIndex != 0 {
		s.use(p.index)
	}
}

// usePlace appends the r/m operand that op reads. A register may stay in its
// slot if op can read memory and reads no more than the slot holds.
func (s *selector) usePlace(op opcode, p place) {
	if p.isMemory() {
		s.useAddress(p)
	} else if in := &s.instructions[op]; in.registerOnly || in.rm == kindPacked && s.code.ClassOf(p.base) != classVector {
		s.use(p.base)
	} else {
		s.operand(p.base, machine.UseAny, machine.NoReg)
	}
}

// row ends a row that has no address.
func (s *selector) row(op opcode, m mode, imm int32) {
	s.code.EndRow(op, m, packImm(0, imm), 0, s.current)
}

// rowAt ends a row whose r/m operand is p.
func (s *selector) rowAt(op opcode, m mode, p place, imm int32) {
	s.code.EndRow(op, m|p.mode, packImm(p.disp, imm), p.symbol, s.current)
}

// unary emits result = op source.
func (s *selector) unary(op opcode, m mode, class machine.Class, source place) machine.VReg {
	return s.unaryImm(op, m, class, source, 0)
}

func (s *selector) unaryImm(op opcode, m mode, class machine.Class, source place, imm int32) machine.VReg {
	s.usePlace(op, source)
	v := s.def(class)
	s.rowAt(op, m, source, imm)
	return v
}

// binary emits result = left op right, over left.
func (s *selector) binary(op opcode, m mode, class machine.Class, left machine.VReg, right place) machine.VReg {
	return s.binaryImm(op, m, class, left, right, 0)
}

func (s *selector) binaryImm(op opcode, m mode, class machine.Class, left machine.VReg, right place, imm int32) machine.VReg {
	s.use(left)
	s.usePlace(op, right)
	v := s.tied(class, 0)
	s.rowAt(op, m, right, imm)
	return v
}

// intOp is binary for two integers in registers.
func (s *selector) intOp(op opcode, m mode, left, right machine.VReg) machine.VReg {
	return s.binary(op, m, classInt, left, inReg(right))
}

// modify emits an instruction that changes its one register, with an immediate if it takes one.
func (s *selector) modify(op opcode, m mode, v machine.VReg, imm int32) machine.VReg {
	s.use(v)
	v = s.tied(s.code.ClassOf(v), 0)
	s.row(op, m, imm)
	return v
}

// consume emits an instruction that reads a register and r/m, or stores the register there.
func (s *selector) consume(op opcode, m mode, v machine.VReg, p place) {
	s.use(v)
	s.usePlace(op, p)
	s.rowAt(op, m, p, 0)
}

// inspect emits an instruction that has r/m, an immediate if it takes one, and no result.
func (s *selector) inspect(op opcode, m mode, p place, imm int32) {
	s.usePlace(op, p)
	s.rowAt(op, m, p, imm)
}

// extract emits an instruction that reads ModRM.reg and writes an integer to ModRM.rm.
func (s *selector) extract(op opcode, v machine.VReg) machine.VReg {
	s.use(v)
	v = s.def(classInt)
	s.row(op, 0, 0)
	return v
}

// setIf emits result = condition, in the low byte.
func (s *selector) setIf(c condition) machine.VReg {
	switch c {
	case condEAndNP:
		return s.intOp(opAND, size32, s.setIf(condE), s.setIf(condNP))
	case condNEOrP:
		return s.intOp(opOR, size32, s.setIf(condNE), s.setIf(condP))
	}
	v := s.def(classInt)
	s.row(opSET, c.mode(), 0)
	return v
}

// choose emits result = condition ? ifTrue : ifFalse, for any class.
func (s *selector) choose(c condition, size mode, class machine.Class, ifTrue, ifFalse machine.VReg) machine.VReg {
	switch {
	case c == condEAndNP:
		return s.choose(condNEOrP, size, class, ifFalse, ifTrue)
	case c == condNEOrP:
		return s.choose(condP, size, class, ifTrue, s.choose(condNE, size, class, ifTrue, ifFalse))
	case ifTrue.IsConstant(): // a constant's register can be overwritten for free
		c, ifTrue, ifFalse = c.inverse(), ifFalse, ifTrue
	}
	if class == classInt {
		return s.intOp(opCMOV, max(size, size32)|c.mode(), ifFalse, ifTrue)
	}
	s.use(ifFalse)
	s.use(ifTrue)
	v := s.tied(class, 0)
	s.row(opCMOVXMM, c.mode(), 0)
	return v
}
