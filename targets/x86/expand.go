package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// expand emits a pseudo-instruction.
func (e *emitter) expand(row machine.Row, op opcode, m mode, operands []machine.Operand) {
	switch op {
	case opCALL:
		e.guardedBy(row, m, func() { e.transfer(row, m, operands, true) })
		if popped := int32(e.code.Imm[row] >> 32); popped != 0 {
			e.putAt(opLEA, size64, rsp, memoryAt(rsp, -popped))
		}
	case opASM:
		e.guardedBy(row, m, func() { e.emitAsm(row, operands) })
	case opSTATEPOINT, opDEOPTCALL, opPATCHPOINT:
		e.emitSite(row, m, operands)
	case opRET:
		e.leave(row, func() { e.putReturn(uint16(e.code.Imm[row] >> 32)) })
	case opTAILCALL:
		e.leave(row, func() { e.transfer(row, m, operands, false) })
	case opTLSCALL:
		e.callTLS(object.Symbol(e.code.Ref[row]), object.Symbol(e.code.Imm[row]>>32))
	case opJUMPTABLE:
		e.emitJumpTable(e.code.Imm[row]>>32, operands[0].Reg, operands[1].Reg, operands[2].Reg)
	case opINDIRECTBR:
		e.emitIndirectBranch(operands[0].Reg)
	case opBLOCKADDRESS:
		e.out.BlockAddress(uint32(e.code.Imm[row]))
	case opZERO:
		e.putRegs(opXORPS, 0, operands[0].Reg, operands[0].Reg)
	case opCMOVXMM:
		past := e.out.NewLabels(1)
		e.jumpTo(conditionOf(m).inverse(), past)
		e.move(operands[0].Reg, operands[1].Reg)
		e.out.Bind(past)
	case opRECLASS:
		if operands[1].Reg != operands[0].Reg {
			e.move(operands[1].Reg, operands[0].Reg)
		}
	case opVEX:
		e.putVEX(&e.vex[e.code.Ref[row]])
	case opJOIN, opSPLIT:
		e.emitUpperPart(op, e.code.Imm[row], operands[0])
	case opFMA:
		e.emitFMA(columnar.TypeID(e.code.Imm[row]), operands)
	case opXABORT:
		e.emitAbort(byte(e.code.Imm[row] >> 32))
	case opALLOCA:
		e.allocate(operands[0].Reg, operands[1].Reg)
	case opGETSTACK:
		e.move(operands[0].Reg, rsp)
	case opSETSTACK:
		e.move(rsp, operands[0].Reg)
	case opSETJMP:
		e.builtinSetjmp()
	case opLONGJMP:
		e.builtinLongjmp()
	}
}

func (e *emitter) putReturn(popped uint16) {
	if popped == 0 {
		e.put(opRETURN, 0, 0, &noLocation, 0)
	} else {
		e.putBytes("retq", 0xc2, byte(popped), byte(popped>>8))
	}
}

// guardedBy emits a call, and if the mode says that it unwinds, makes the
// block's first edge its landing pad.
func (e *emitter) guardedBy(row machine.Row, m mode, emitCall func()) {
	if m&unwinds == 0 {
		emitCall()
		return
	}
	begin := e.out.NewLabels(2)
	e.out.Bind(begin)
	emitCall()
	e.out.Bind(begin + 1)
	edge, _ := e.code.Edges.Out(e.block)
	e.out.CallSite(begin, begin+1, e.entryOf(edge), object.Action(e.code.Imm[row+1]))
}

// transfer calls or jumps to the r/m operand of a row.
func (e *emitter) transfer(row machine.Row, m mode, operands []machine.Operand, isCall bool) {
	if m&baseMask == baseSymbol {
		e.transferTo(object.Symbol(e.code.Ref[row]), isCall)
		return
	}
	op := opJMPRM
	if isCall {
		op = opCALLRM
	}
	var target location
	e.locate(&target, m, operands, 0, e.code.Ref[row])
	e.put(op, m&untracked, 0, &target, 0)
}

// callTLS emits the general dynamic sequence, with the padding that lets a linker relax it.
func (e *emitter) callTLS(variable, resolver object.Symbol) {
	e.putBytes("data16", 0x66)
	e.putAt(opLEA, size64, rdi, location{mode: baseTLSGD, symbol: variable})
	e.putBytes("data16 data16 rex64", 0x66, 0x66, rexBase|rexW)
	e.transferTo(resolver, true)
}

// The buffer of __builtin_setjmp, whose address comes in rdi. The IR itself stores the two pointers.
const (
	jumpBufferFrame  = 0
	jumpBufferResume = 8
	jumpBufferStack  = 16
)

func (e *emitter) builtinSetjmp() {
	resume := e.out.NewLabels(2)
	done := resume + 1
	e.addressOfLabel(resume)
	e.putAt(opSTORE, size64, rax, memoryAt(rdi, jumpBufferResume))
	e.moveImmediate(rax, 0, true)
	e.jumpTo(always, done)
	e.out.Bind(resume)
	if e.frame.isBranchTarget {
		e.put(opENDBR, 0, 0, &noLocation, 0)
	}
	e.moveImmediate(rax, 1, true)
	e.out.Bind(done)
}

func (e *emitter) builtinLongjmp() {
	e.putAt(opMOV, size64, rbp, memoryAt(rdi, jumpBufferFrame))
	e.putAt(opMOV, size64, rax, memoryAt(rdi, jumpBufferResume))
	e.putAt(opMOV, size64, rsp, memoryAt(rdi, jumpBufferStack))
	e.putRegs(opJMPRM, 0, 0, rax)
}
