package x86

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/statepoint"
)

// Inline assembly becomes one row, opASM, whose operands are the registers that
// its constraints call for. The rows around it bring values into the right
// class, load and store indirect operands, push and pop the x87 stack, and read
// the flags. Its text is filled in when the registers are known.
//
// The labels of a callbr are not edges. Each leads to a stub within the row that
// puts its number in a register, and ordinary branches on that follow the row.
// So the outputs are finished once for all the successors.

// inlineAsm holds a batch's inline assembly between selection and emission. The Ref of an opASM row indexes it.
type inlineAsm struct{ statements []*asmStatement }

// asmStatement is one use of inline assembly.
type asmStatement struct {
	columnar.InlineAsm
	asmConstraints
	code       []byte // its machine code, if isDirect
	isDirect   bool   // it needs no assembler
	registers  []*asmRegisterUse
	taken      *asmRegisterUse // of a callbr: the number of the successor
	successors int
	x87Inputs  []x87Operand // by depth
	x87Outputs []*asmOperand
	function   columnar.GlobalID
	serial     int // which of its function's statements it is
}

// maxAsmOperands is far above the 30 that compilers allow.
const maxAsmOperands = 128

// selectAsm handles a call, an invoke or a callbr of inline assembly.
func (s *selector) selectAsm(row columnar.Row) {
	b := s.b
	if !b.IsConstKind(b.Operand(row, 0), columnar.ConstAsm) {
		s.refuseRow()
	}
	a, successors := s.describeAsm(row), b.Successors(row)
	s.edgeArgs = s.edgeArgs[:0]
	var m mode
	var pad destination
	if b.Op[row] == columnar.OpInvoke {
		m, pad = unwinds, s.toward(successors[1])
	}
	for i := range a.operands {
		s.prepareAsmOperand(a, &a.operands[i])
	}
	if b.Op[row] == columnar.OpCallBr {
		a.successors, a.taken = len(successors), a.addRegister(classInt, intRegs)
		a.taken.isOutput = true
	}
	s.pinAsmRegisters(a, m == unwinds)
	s.pushAsmInputs(a)
	s.emitAsmRow(a, m)
	if m == unwinds {
		s.unwindTo(pad, successors[1])
		s.jumpToNewBlock()
	}
	s.finishAsmOutputs(a)
	for i := 1; i < a.successors; i++ {
		to := s.toward(successors[i])
		s.inspect(opCMPI, size32, inReg(a.taken.output), int32(i))
		s.leaveIf(condE, to)
	}
	if len(successors) > 0 {
		s.jump(s.toward(successors[0]))
	}
}

// describeAsm parses a statement and decides what each of its operands is.
func (s *selector) describeAsm(row columnar.Row) *asmStatement {
	b, frame := s.b, &s.fn.frame
	a := &asmStatement{InlineAsm: b.Const(b.Operand(row, 0)).Asm(), function: s.fn.global, serial: s.fn.asmStatements}
	s.fn.asmStatements++
	s.checkBundles(columnar.CallID(b.Aux[row]), statepoint.NotSite)
	var ok bool
	if a.asmConstraints, ok = parseConstraints(a.Constraints); !ok || !s.bindAsmOperands(a.operands, row) {
		panic(b.Module.Invalid(s.fn.global, "inline assembly whose constraints %q do not match its call", a.Constraints))
	}
	if len(a.operands) > maxAsmOperands {
		s.refuse("inline assembly with more than %d operands", maxAsmOperands)
	}
	s.chooseAlternative(&a.asmConstraints, a.Constraints)
	a.code, a.isDirect = encodeDirectly(a.Text)
	frame.inText = frame.inText || !a.isDirect
	frame.hasCalls = frame.hasCalls || a.Flags&(columnar.AsmAlignStack|columnar.AsmUnwinds) != 0
	return a
}

// bindAsmOperands gives each operand its argument, its part of the result or its
// successor, and reports whether they come out even.
func (s *selector) bindAsmOperands(operands []asmOperand, row columnar.Row) bool {
	b, types := s.b, &s.b.Module.Types
	args, results, labels := b.Args(row), []columnar.TypeID{b.Type[row]}, 0
	if b.Type[row] == columnar.Void || types.Kind[b.Type[row]] == columnar.TypeStruct {
		results = types.MembersOf(b.Type[row])
	}
	for i, position := 0, 0; i < len(operands); i++ {
		switch operand := &operands[i]; {
		case operand.isLabel:
			labels++
			operand.asmChoice = asmChoice{kind: asmLabel, number: int64(labels)}
		case operand.isOutput && !operand.isIndirect:
			if len(results) == 0 {
				return false
			}
			operand.t, results = results[0], results[1:]
		case position == len(args):
			return false
		default:
			if operand.arg, operand.t = args[position:], b.TypeOf(args[position]); operand.isIndirect {
				if types.Kind[operand.t] != columnar.TypePointer {
					return false
				}
				operand.t = s.pointeeCarrier(b.ArgAttrs(row, position))
			}
			position++
		}
	}
	return len(results) == 0 && (labels == 0 || b.Op[row] == columnar.OpCallBr && labels < len(b.Successors(row)))
}

// pointeeCarrier returns the legal type as which an indirect operand moves
// between memory and a register, or NoType.
func (s *selector) pointeeCarrier(attributes columnar.AttrSetID) columnar.TypeID {
	m := s.b.Module
	element, stated := m.Attributes.IntOf(attributes, columnar.AttrElementType)
	switch t := columnar.TypeID(element); {
	case !stated:
	case s.splitter.IsLegal(t) && m.Types.IsSized(t):
		return t
	case slices.Contains([]uint64{1, 2, 4, 8}, m.Types.StoreSize(t)):
		return columnar.IntType(8 * m.Types.StoreSize(t))
	case m.Types.StoreSize(t) == 16:
		return columnar.V2I64
	}
	return columnar.NoType
}

// asmInput returns the parts of an input's value, each with its type.
func (s *selector) asmInput(operand *asmOperand) (values []machine.VReg, t columnar.TypeID) {
	if operand.isIndirect {
		return []machine.VReg{s.load(operand.t, s.memory(operand.arg[0]))}, operand.t
	}
	for _, part := range s.parts(operand.arg) {
		t = s.b.TypeOf(part)
		values = append(values, s.passed(part, t, passing{zeroExtend: t == columnar.I1}))
	}
	return values, t
}

func (s *selector) storeAsmInput(operand *asmOperand, to place) {
	values, t := s.asmInput(operand)
	for i, v := range values {
		s.store(t, v, to.offset(int32(i)*int32(s.b.Module.Types.Size[t])))
	}
}

// prepareAsmOperand computes what an operand needs before the row.
func (s *selector) prepareAsmOperand(a *asmStatement, operand *asmOperand) {
	if operand.isIndirect && (operand.isOutput || operand.kind == asmMemory) {
		operand.place = s.memory(operand.arg[0])
	}
	switch operand.kind {
	case asmMemory:
		if !operand.isIndirect {
			operand.place = s.allocateLocal(16*int64(len(s.parts(operand.arg))), 16)
			s.storeAsmInput(operand, operand.place)
		}
		if hasBaseOperand(operand.place.mode) {
			a.addInput(operand, operand.place.base)
		}
		if operand.place.mode&hasIndex != 0 {
			a.addInput(operand, operand.place.index)
		}
	case asmRegister:
		s.addAsmRegisters(a, operand)
		if !operand.isOutput {
			s.fillAsmRegisters(operand, operand)
		}
	case asmX87:
		s.addX87Operand(a, operand)
	case asmTied:
		s.tieAsmInput(a, operand, &a.operands[operand.number])
	}
}

func (s *selector) addAsmRegisters(a *asmStatement, operand *asmOperand) {
	parts, together := s.splitter.Parts(operand.t), 1
	if operand.class(parts[0]) == classVector {
		parts, together = parts[:1], len(parts)
	}
	for i, part := range parts {
		register := a.addRegister(operand.class(part), operand.allowed)
		register.parts = together
		if operand.isPair && i == 1 {
			register.allowed = machine.SetOf(rdx)
		}
		register.isOutput, register.isEarly = operand.isOutput, operand.isOutput && operand.isEarly
		operand.registers = append(operand.registers, register)
	}
}

// fillAsmRegisters gives the registers of an operand the value of an input.
func (s *selector) fillAsmRegisters(operand, input *asmOperand) {
	values, t := s.asmInput(input)
	if register := operand.registers[0]; register.parts > 1 {
		if s.wholeParts(input.t) != register.parts {
			s.refuseTie(input)
		}
		register.wideInput = values
	}
	for i, register := range operand.registers[:min(len(values), len(operand.registers))] {
		register.input = s.changeClass(values[i], register.class, s.b.Module.Types.Bits[t])
	}
}

func (s *selector) tieAsmInput(a *asmStatement, input, output *asmOperand) {
	switch {
	case output.kind == asmRegister:
		s.fillAsmRegisters(output, input)
	case output.kind == asmMemory && s.isStorable(input.t):
		s.storeAsmInput(input, output.place)
	case output.kind == asmX87 && s.fits(input, output.asmChoice):
		s.addX87Input(a, input, output.number, true)
	case output.kind != asmStackPointer:
		s.refuseTie(input)
	}
}

func (s *selector) refuseTie(input *asmOperand) {
	s.refuse("inline assembly that ties an input of type %s to such an output", s.b.Module.TypeString(input.t))
}

// finishAsmOutputs stores the indirect outputs, and makes the others the row's result.
func (s *selector) finishAsmOutputs(a *asmStatement) {
	// Upper parts, the flags and the x87 stack come first, before anything can disturb them.
	if len(s.uppers) > 0 {
		s.splitUppers()
	}
	early := map[*asmOperand]machine.VReg{}
	for i := range a.operands {
		if operand := &a.operands[i]; operand.kind == asmFlag {
			early[operand] = s.setIf(condition(operand.number))
		}
	}
	for _, operand := range a.x87Outputs {
		early[operand] = s.code.NewVReg(infoOf(operand.t).class)
		s.popInto(operand.t, early[operand])
	}
	for _, input := range a.x87Inputs {
		if !input.isPopped {
			s.row(opFPOP, 0, 0)
		}
	}
	var result []machine.VReg
	for i := range a.operands {
		operand := &a.operands[i]
		if !operand.isOutput || operand.kind == asmMemory {
			continue
		}
		if values := s.asmOutput(operand, early[operand]); operand.isIndirect {
			s.store(operand.t, values[0], operand.place)
		} else {
			result = append(result, values...)
		}
	}
	s.setParts(result)
}

func (s *selector) asmOutput(operand *asmOperand, early machine.VReg) (values []machine.VReg) {
	switch operand.kind {
	case asmFlag:
		return []machine.VReg{s.extendPlace(inReg(early), size8, false, size32)}
	case asmX87:
		return []machine.VReg{early}
	case asmStackPointer:
		return []machine.VReg{s.stackPointer()}
	}
	if wide := operand.registers[0].wideOutput; wide != nil {
		return wide
	}
	for i, part := range s.splitter.Parts(operand.t) {
		values = append(values, s.changeClass(operand.registers[i].output, infoOf(part).class, s.b.Module.Types.Bits[part]))
	}
	return values
}
