package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// pass has the next call or return take a word in a register.
func (s *selector) pass(word value, reg machine.Reg) {
	if !word.has(isUndefined) {
		s.passed = append(s.passed, machine.Operand{VReg: s.register(word, classOfReg(reg)), Role: machine.UseFixed, Reg: reg})
	}
}

// passAll does the same for a value of one or two words.
func (s *selector) passAll(v value, reg machine.Reg) {
	s.pass(s.low(v), reg)
	if v.kind() == inList {
		s.pass(s.item(v, 1), reg+1)
	}
}

func (s *selector) selectCall(row columnar.Row) {
	b, callee := s.b, s.b.Operand(row, 0)
	call := b.Calls.At(columnar.CallID(b.Aux[row]))
	if b.Flags[row].TailKind() == columnar.MustTail {
		s.refuse("musttail on a GPU")
	}
	s.checkConvention(call.Conv)
	target := columnar.GlobalID(columnar.None)
	if callee.Kind() == columnar.KindGlobal && b.Module.Globals.Kind[callee.Global()] == columnar.GlobalFunction {
		target = callee.Global()
		s.checkConvention(b.Module.Globals.Conv[target])
	}
	s.fn.frame.callees = append(s.fn.frame.callees, target)
	var words []value
	if address := s.value(callee); s.isDivergent(callee) && s.isPerLane(address) {
		words = s.forEachCallee(address, func(address value) []value { return s.call(row, address, target) })
	} else {
		words = s.call(row, address, target)
	}
	if b.Type[row] != columnar.Void {
		s.set(row, s.fromWords(b.Type[row], words))
	}
}

// call emits a call of an address, which is that of target unless that is None, and returns the words of its result.
func (s *selector) call(row columnar.Row, address value, target columnar.GlobalID) []value {
	b, m := s.b, s.b.Module
	lists := [2]columnar.AttrListID{b.Calls.Attrs[b.Aux[row]]}
	inputs := inputsOf(m, m.Attributes.OfFunction(lists[0]))
	if target != columnar.None {
		lists[1] = m.Globals.Attrs[target]
		inputs &= inputsOf(m, m.FunctionAttrs(target))
	}
	s.passed = s.passed[:0]
	s.passArguments(row, newAssigner(inputs), lists)
	for in := range numInputs {
		if inputs.has(in) {
			s.passAll(s.input(in), inputTable[in].reg)
		}
	}
	s.passAll(address, returnAddress)
	s.draft.Operands = append(s.draft.Operands, s.passed...)
	s.addOperand(machine.VReg(s.clobbers), machine.Clobber, 0, machine.NoReg)
	words := make([]value, s.resultWords(b.Type[row]))
	for i := range words {
		words[i] = s.define(classVector, machine.DefFixed, firstVGPR+machine.Reg(i))
	}
	s.endRow(opCall, 0, 0, 0)
	// Making these again is cheaper than keeping them across the call.
	s.cache = blockCache{}
	return words
}

// passArguments takes the attributes of the call and of its callee.
func (s *selector) passArguments(row columnar.Row, places assigner, lists [2]columnar.AttrListID) {
	b, attributes := s.b, &s.b.Module.Attributes
	stack := place{base: fixed(stackPointer), space: private}
	passWords := func(isScalar bool) {
		for i, word := range s.words {
			if reg, offset := places.word(isScalar); reg != machine.NoReg {
				s.pass(word, reg)
			} else {
				s.store(stack.plus(int(offset)), wordBytes, s.words[i:i+1])
			}
		}
	}
	args, signature := b.Args(row), b.Calls.Signature[b.Aux[row]]
	hidden, named := int(kernels.Bit(b.Flags[row]&columnar.FlagHiddenResult != 0)), len(args)
	if isVariadic(b.Module, signature) {
		named = hidden + len(b.Module.Types.Params(signature))
	}
	for i, arg := range args[:named] {
		var sets [2]columnar.AttrSetID
		if i >= hidden {
			sets = [...]columnar.AttrSetID{attributes.OfParam(lists[0], i-hidden), attributes.OfParam(lists[1], i-hidden)}
		}
		if !attributes.Has(sets[0], columnar.AttrByVal) {
			sets[0], sets[1] = sets[1], sets[0]
		}
		if offset, size, isByValue := s.byValue(&places, sets[0]); isByValue {
			s.copyMemory(stack.plus(int(offset)), s.placeOf(arg), size)
			continue
		}
		s.words = s.appendExtended(s.words[:0], arg, sets[:]...)
		passWords(attributes.Has(sets[0], columnar.AttrInReg) || attributes.Has(sets[1], columnar.AttrInReg))
	}
	if isVariadic(b.Module, signature) {
		s.words = s.appendWords(s.words[:0], s.storeVariadic(args[named:], lists[0], named-hidden))
		passWords(false)
	}
	s.fn.frame.outgoingBytes = max(s.fn.frame.outgoingBytes, places.stack)
}

func (s *selector) selectReturn(operands []columnar.Value) {
	if s.fn.isKernel {
		s.endProgram()
		return
	}
	s.passed = s.passed[:0]
	if m := s.b.Module; len(operands) > 0 {
		s.words = s.appendExtended(s.words[:0], operands[0], m.Attributes.OfResult(m.Globals.Attrs[s.fn.global]))
		for i, word := range s.words {
			s.pass(word, firstVGPR+machine.Reg(i))
		}
	}
	s.passAll(s.fn.returnAddress, returnAddress)
	s.draft.Operands = append(s.draft.Operands, s.passed...)
	s.endRow(opReturn, 0, 0, 0)
}
