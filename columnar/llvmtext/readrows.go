package llvmtext

import "github.com/batchc/batchc/columnar"

// readInstruction appends a row for the instruction at the current token, unless it is a debug call.
func (p *parser) readInstruction() {
	op, pos := p.tok.keyword.op, p.tok.pos
	var flags columnar.Flags
	if op == columnar.OpInvalid {
		tail, found := p.acceptOneOf(columnar.TailKindNames[:])
		if !found {
			p.expected("an instruction")
		}
		if op, flags = p.tok.keyword.op, columnar.TailKind(tail).Flags(); op != columnar.OpCall {
			p.expected(`"call"`)
		}
	}
	p.next()
	flags |= p.readFlags(op)
	switch op {
	case columnar.OpCall, columnar.OpInvoke, columnar.OpCallBr:
		p.readCall(op, flags)
	case columnar.OpLoad, columnar.OpStore, columnar.OpFence, columnar.OpCmpXchg, columnar.OpAtomicRMW:
		p.readAccess(op)
	case columnar.OpAlloca:
		p.readAlloca()
	case columnar.OpGetElementPtr:
		source, base := p.readDataType(), len(p.types.stack)
		p.expect(',')
		for more := true; more; more = p.acceptOperandComma() {
			p.pushType(p.readOperand())
		}
		p.body.batch.EndRow(op, p.readResultType(pos, op, p.popTypes(base)), flags, uint32(source))
	case columnar.OpLandingPad, columnar.OpCleanupPad, columnar.OpCatchPad, columnar.OpCatchSwitch,
		columnar.OpCleanupRet, columnar.OpCatchRet:
		p.readExceptionRow(op)
	default:
		p.body.batch.EndRow(op, p.readOperands(pos, op), flags, 0)
	}
}

// readFlags reads the arithmetic flags and the predicate that follow an opcode.
func (p *parser) readFlags(op columnar.Opcode) (flags columnar.Flags) {
	for ; p.tok.keyword.flags != 0; p.next() {
		if flags |= p.tok.keyword.flags; flags&^op.Info().Flags != 0 {
			p.fail("%s does not take the flag %s", op, p.tok.text)
		}
	}
	switch op {
	case columnar.OpICmp:
		position := p.oneOf(columnar.PredicateNames[columnar.IntEQ:], "an integer predicate")
		flags |= (columnar.IntEQ + columnar.Predicate(position)).Flags()
	case columnar.OpFCmp:
		flags |= columnar.Predicate(p.oneOf(columnar.PredicateNames[:columnar.FloatTrue+1], "a floating-point predicate")).Flags()
	}
	return flags
}

// plainOperandCount returns the number of operands of an operation that takes a
// fixed list of values and can be a constant expression, and else zero.
func plainOperandCount(op columnar.Opcode) int {
	switch {
	case sharesOperandType(op), op == columnar.OpExtractElement:
		return 2
	case op.Is(columnar.IsCast), op == columnar.OpFNeg:
		return 1
	case op == columnar.OpSelect, op == columnar.OpInsertElement, op == columnar.OpShuffleVector:
		return 3
	}
	return 0
}

// readResultType derives the type of a getelementptr or a plain operation from
// those of its operands. For a cast, it reads the type.
func (p *parser) readResultType(pos int, op columnar.Opcode, operands []columnar.TypeID) columnar.TypeID {
	types, first := &p.m.Types, operands[0]
	switch op {
	case columnar.OpICmp, columnar.OpFCmp:
		return p.inShapeOf(first, columnar.I1)
	case columnar.OpSelect:
		return operands[1]
	case columnar.OpGetElementPtr:
		if types.Kind[types.Scalar(first)] != columnar.TypePointer {
			p.failAt(pos, "getelementptr takes a pointer, not %s", p.m.TypeString(first))
		}
		for _, operand := range operands[1:] {
			if types.IsVector(operand) && !types.IsVector(first) {
				return p.inShapeOf(operand, first)
			}
		}
	case columnar.OpExtractElement, columnar.OpShuffleVector:
		if !types.IsVector(first) || op == columnar.OpShuffleVector && !types.IsVector(operands[2]) {
			p.failAt(pos, "%s takes vectors", op)
		}
		if op == columnar.OpExtractElement {
			return types.Elem(first)
		}
		return p.inShapeOf(operands[2], types.Elem(first))
	}
	if op.Is(columnar.IsCast) {
		p.expectWord("to")
		return p.readDataType()
	}
	return first
}

// readOperands reads an instruction that has no Aux, and returns its type.
func (p *parser) readOperands(pos int, op columnar.Opcode) columnar.TypeID {
	switch op {
	case columnar.OpRet, columnar.OpBr, columnar.OpSwitch, columnar.OpIndirectBr, columnar.OpResume, columnar.OpUnreachable:
		p.readTerminator(op)
		return columnar.Void
	case columnar.OpPhi:
		return p.readPhi()
	case columnar.OpExtractValue, columnar.OpInsertValue:
		return p.readMemberAccess(op)
	case columnar.OpFreeze:
		return p.readOperand()
	case columnar.OpVAArg:
		p.readOperand()
		p.expect(',')
		return p.readDataType()
	}
	operands := [3]columnar.TypeID{p.readOperand()}
	for i := 1; i < plainOperandCount(op); i++ {
		if p.expect(','); sharesOperandType(op) {
			p.addOperand(p.readValue(operands[0]))
		} else {
			operands[i] = p.readOperand()
		}
	}
	return p.readResultType(pos, op, operands[:])
}

func (p *parser) readTerminator(op columnar.Opcode) {
	switch {
	case op == columnar.OpUnreachable:
	case op == columnar.OpRet:
		if pos, t := p.here(), p.readType(); t != columnar.Void {
			p.checkValueType(pos, t)
			p.addOperand(p.readValue(t))
		}
	case op == columnar.OpResume:
		p.readOperand()
	case op == columnar.OpBr && p.isWord("label"):
		p.addOperand(p.readLabel())
	case op == columnar.OpBr:
		p.readOperand()
		for range 2 {
			p.expect(',')
			p.addOperand(p.readLabel())
		}
	case op == columnar.OpIndirectBr:
		p.readOperand()
		p.expect(',')
		p.readLabels()
	default:
		p.readSwitch()
	}
}

func (p *parser) readSwitch() {
	t := p.readOperand()
	p.expect(',')
	p.body.later = append(p.body.later, p.readLabel())
	for p.expect('['); !p.accept(']'); {
		p.expectType(t)
		p.addOperand(p.readConstant(t))
		p.expect(',')
		p.body.later = append(p.body.later, p.readLabel())
	}
	p.addLater()
}

func (p *parser) readPhi() columnar.TypeID {
	t := p.readDataType()
	for more := p.tok.kind == '['; more; more = p.acceptOperandComma() {
		p.expect('[')
		p.addOperand(p.readValue(t))
		p.expect(',')
		p.body.later = append(p.body.later, p.readBlockName())
		p.expect(']')
	}
	p.addLater()
	return t
}

func (p *parser) readMemberAccess(op columnar.Opcode) columnar.TypeID {
	types, whole := &p.m.Types, p.readOperand()
	if op == columnar.OpInsertValue {
		p.expect(',')
		p.readOperand()
	}
	p.expect(',')
	member := whole
	for more := true; more; more = p.acceptOperandComma() {
		pos, index := p.here(), p.takeUint(32)
		if !types.IsAggregate(member) || index >= types.ElementCount(member) || index > columnar.MaxIndex {
			p.failAt(pos, "%s has no member %d", p.m.TypeString(member), index)
		}
		member = types.ElementType(member, index)
		p.addOperand(columnar.Literal(uint32(index)))
	}
	if op == columnar.OpInsertValue {
		return whole
	}
	return member
}

func (p *parser) readExceptionRow(op columnar.Opcode) {
	result, flags := columnar.Token, columnar.Flags(0)
	switch op {
	case columnar.OpLandingPad:
		result, flags = p.readDataType(), p.flagIf("cleanup", columnar.FlagCleanup)
		for p.acceptWord("catch") || p.acceptWord("filter") {
			p.readOperand()
		}
	case columnar.OpCleanupPad, columnar.OpCatchPad:
		p.readPad("within")
		p.expect('[')
		for i := 0; p.moreItems(i, ']'); i++ {
			p.readOperand()
		}
	case columnar.OpCatchSwitch:
		p.readPad("within")
		if p.readLabels(); !p.readUnwindTarget() {
			flags = columnar.FlagUnwindsToCaller
		}
	case columnar.OpCleanupRet:
		result = columnar.Void
		p.readPad("from")
		p.readUnwindTarget()
	case columnar.OpCatchRet:
		result = columnar.Void
		p.readPad("from")
		p.expectWord("to")
		p.addOperand(p.readLabel())
	}
	p.body.batch.EndRow(op, result, flags, 0)
}

func (p *parser) readPad(preposition string) {
	p.expectWord(preposition)
	p.addOperand(p.readValue(columnar.Token))
}

// readUnwindTarget reports whether the target is a block, which it then adds as an operand.
func (p *parser) readUnwindTarget() bool {
	if p.expectWord("unwind"); p.acceptWord("to") {
		p.expectWord("caller")
		return false
	}
	p.addOperand(p.readLabel())
	return true
}
