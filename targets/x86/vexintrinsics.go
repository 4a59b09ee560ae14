package x86

import (
	"math/bits"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// vexCall is a call of an intrinsic on its way to one instruction. Each field of
// the encoding has a register of its own, in whichever file the value's type asks for.
type vexCall struct {
	vexInstruction
	uses []machine.Operand
	mask columnar.Value // or NoValue
}

// field returns the operand that a letter of vexSpec.roles stands for, and its register's number.
func (c *vexCall) field(role byte) (*vexOperand, machine.Reg) {
	switch role {
	case 'r':
		return &c.reg, 0
	case 'v':
		return &c.extra, 1
	case 'm':
		return &c.rm, 2
	}
	return &c.index, 2
}

// selectVEXIntrinsic selects a call of an intrinsic in vexSpecs, and reports whether it was one.
func (s *selector) selectVEXIntrinsic(row columnar.Row, name string) bool {
	form, found := vexForms()[vexKey(name)]
	if !found {
		return false
	}
	args, resultRole, roles := s.b.Args(row), form.roles[0], form.roles[1:]
	if len(args) == len(roles)-1 { // only the longest vectors have a choice of rounding
		roles = strings.TrimRight(roles, "RS")
	}
	c := vexCall{vexInstruction: vexInstruction{vexOpcode: form.vexOpcode}, mask: columnar.NoValue}
	ok := len(args) == len(roles)
	for i := 0; ok && i < len(args); i++ {
		ok = s.addVEXArg(&c, roles[i], args[i:])
	}
	if !ok || !s.addVEXResult(&c, resultRole, s.b.Type[row]) {
		return false
	}
	if form.hasBoth {
		c.isEVEX = s.fn.facts.level == withAVX512 || c.widest() == vexZMM
	}
	if !c.isEVEX && c.widest() == vexZMM {
		return false
	}
	s.emitVEXCall(&c, resultRole, s.b.Type[row])
	return true
}

// vexOperandOf returns register number n of the file that holds a type, which is absent if none does.
func (s *selector) vexOperandOf(t columnar.TypeID, n machine.Reg) vexOperand {
	switch parts := s.wholeParts(t); {
	case t == columnar.I32:
		return vexOperand{vex32, n}
	case t == columnar.I64:
		return vexOperand{vex64, n}
	case t == columnar.Float, t == columnar.Double, parts == 1, parts == 2, parts == 4:
		return vexOperand{widthOf(parts), xmm0 + n}
	}
	return vexOperand{}
}

func isMaskType(t columnar.TypeID) bool { return columnar.I8 <= t && t <= columnar.I64 }

// addVEXArg gives the first of args its role, and reports whether it suits that.
func (s *selector) addVEXArg(c *vexCall, role byte, args []columnar.Value) bool {
	const currentDirection, noExceptions = 4, 8
	t := s.b.TypeOf(args[0])
	n, isConstant := s.b.Int(args[0])
	switch role {
	case 'i':
		c.hasImm, c.imm = true, uint8(n)
		return isConstant
	case 's':
		c.scaleLog = uint8(bits.TrailingZeros8(uint8(n)))
		return isConstant && n == 1<<(c.scaleLog&3)
	case 'R', 'S':
		if n&noExceptions != 0 && role == 'S' {
			c.rounding = roundQuietly
		} else if n&noExceptions != 0 {
			c.rounding = roundToNearest + vexRounding(n&3)
		}
		return isConstant && (n == currentDirection || n&noExceptions != 0)
	case 'k', 'z':
		c.mask, c.isMasked, c.isZeroing = args[0], true, role == 'z'
		return isMaskType(t)
	case 'p':
		if t == columnar.Ptr {
			c.rm = vexOperand{vexMemory, rdi}
			c.uses = append(c.uses, machine.Operand{VReg: s.reg(args[0]), Role: machine.UseFixed, Reg: rdi})
		}
		return t == columnar.Ptr
	}
	field, number := c.field(role)
	if *field = s.vexOperandOf(t, number); field.kind == vexAbsent {
		return false
	}
	parts := s.regsOf(s.parts(args))
	c.uses = append(c.uses, machine.Operand{VReg: parts[0], Role: machine.UseFixed, Reg: field.r})
	s.noteUppers(field.r, parts)
	return true
}

// addVEXResult gives the result its role, and reports whether its type suits that.
func (s *selector) addVEXResult(c *vexCall, role byte, t columnar.TypeID) bool {
	switch c.writesRM = role == '-' || role == 'm'; role {
	case '-':
		return t == columnar.Void
	case 'k':
		c.reg = maskRegister
		return isMaskType(t)
	}
	field, number := c.field(role)
	*field = s.vexOperandOf(t, number)
	return field.kind != vexAbsent
}

func (s *selector) emitVEXCall(c *vexCall, resultRole byte, t columnar.TypeID) {
	if c.isMasked {
		s.useFixed(s.reg(c.mask), rax)
		s.vexRow(moveMask(s.b.TypeOf(c.mask), true))
	}
	s.joinUppers()
	s.code.Operands = append(s.code.Operands, c.uses...)
	if c.index.kind != vexAbsent && c.extra.kind != vexAbsent { // a gather of AVX2 clears its mask
		s.clobber(s.code.AddRegSet(machine.SetOf(c.extra.r)))
	}
	if resultRole == 'r' || resultRole == 'm' {
		field, _ := c.field(resultRole)
		parts := []machine.VReg{s.result(infoOf(s.splitter.Parts(t)[0]).class, machine.DefFixed, field.r)}
		s.set(parts[0])
		s.noteUppers(field.r, append(parts, s.newVectors(len(s.splitter.Parts(t))-1)...))
	}
	if s.vexRow(&c.vexInstruction); c.widest() != vexXMM {
		s.splitUppers()
	}
	if resultRole == 'k' {
		s.set(s.defFixed(rax))
		s.vexRow(moveMask(t, false))
	}
}

// moveMask returns the instruction that moves a mask of type t from rax to the mask register, or back.
func moveMask(t columnar.TypeID, toMask bool) *vexInstruction {
	in := vexInstruction{vexOpcode: vexOpcode{name: "kmovw", escape: 1, code: 0x92}, reg: maskRegister, rm: vexOperand{vex32, rax}}
	switch t {
	case columnar.I32:
		in.name, in.prefix = "kmovd", 3
	case columnar.I64:
		in.name, in.prefix, in.w, in.rm.kind = "kmovq", 3, 1, vex64
	}
	if !toMask {
		in.code, in.reg, in.rm = in.code+1, in.rm, in.reg
	}
	return &in
}
