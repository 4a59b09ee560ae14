package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/targets/amdgpu/isa"
	"github.com/batchc/batchc/targets/object"
)

// emitter turns allocated rows into instructions, and puts in the waits that their
// final order needs. It goes through a function again if a jump back brings loads
// in flight that the code at its label did not allow for.
type emitter struct {
	program    *program
	b          *columnar.Batch
	code       *machine.Code
	allocation *regalloc.Allocation
	out        *object.Fragment

	// The function being emitted.
	id    columnar.FuncID
	fn    *machine.Func
	frame *frame
	area  spillArea
	base  isa.Operand // of the frame
	assembly
	waits   waits
	pairing pairing
	regEnds [2]isa.Operand // the scalar and the vector registers that it uses are below these
	usesVCC bool

	// The pass through it.
	block     machine.BlockID
	edits     []regalloc.Edit // those that are yet to come
	location  columnar.LocationID
	stubs     []machine.EdgeID
	savedMask isa.Operand
	// mayRepeat says that there can be another pass, and mustRepeat that there has to be.
	mayRepeat, mustRepeat bool
}

// maxPasses bounds the passes through a function. In the last, a jump back waits instead.
const maxPasses = 3

func (e *emitter) emitBatch(frames []frame) (err error) {
	defer columnar.Catch(&err)
	edits := e.allocation.Edits
	for id := range columnar.FuncID(e.b.NumFuncs()) {
		e.id, e.fn, e.frame = id, &e.code.Funcs[id], &frames[id]
		own := 0
		for own < len(edits) && edits[own].Before < e.code.FirstRow[e.fn.EndBlock] {
			own++
		}
		e.emitFunc(edits[:own])
		edits = edits[own:]
	}
	return nil
}

func (e *emitter) emitFunc(edits []regalloc.Edit) {
	e.out.BeginFunction(e.b, e.id, false)
	e.inText, e.isListed, e.regEnds, e.usesVCC = e.out.InText(), e.out.Listing != nil, [2]isa.Operand{}, false
	e.layOutFrame(edits)
	labels := int(e.stubLabel(e.code.Edges.FirstOut[e.fn.EndBlock]))
	for len(e.waits.atLabel) < labels {
		e.waits.atLabel = append(e.waits.atLabel, nil)
	}
	for l := range labels {
		e.waits.atLabel[l] = e.waits.atLabel[l][:0]
	}
	// A loop seldom waits for its stores, so to assume some in flight saves a pass.
	for edge := e.code.Edges.FirstOut[e.fn.FirstBlock]; edge < e.code.Edges.FirstOut[e.fn.EndBlock]; edge++ {
		if to := e.code.Edges.To[edge]; to <= e.code.Edges.From[edge] {
			e.waits.assumeStoresAt(e.labelOf(to))
		}
	}
	e.mustRepeat = true
	for pass := 1; e.mustRepeat; pass++ {
		e.mayRepeat, e.mustRepeat = pass < maxPasses, false
		e.emitPass(edits)
	}
	size := e.finishAssembly(labels)
	e.out.EndFunction()
	e.program.usages[e.b.Funcs.Global[e.id]] = usage{
		isCompiled: true, sgprs: uint32(e.regEnds[0]), vgprs: uint32(e.regEnds[1]), usesVCC: e.usesVCC,
		frameBytes: e.area.size, outgoingBytes: e.frame.outgoingBytes, isDynamic: e.frame.isDynamic,
		spills: e.area.spills, codeBytes: size, callees: e.frame.callees,
	}
}

func (e *emitter) emitPass(edits []regalloc.Edit) {
	e.body, e.size, e.marks, e.stubs, e.edits, e.location = e.body[:0], 0, e.marks[:0], e.stubs[:0], edits, 0
	e.waits.forget()
	e.pairing = pairing{}
	e.prologue()
	for e.block = e.fn.FirstBlock; e.block < e.fn.EndBlock; e.block++ {
		if e.block == e.fn.FirstBlock || !e.isBypassed(e.block) {
			e.emitBlock()
		}
	}
	e.mayRepeat = false
	for _, edge := range e.stubs {
		e.bind(e.stubLabel(edge))
		e.emitEdgeEdits(edge)
		e.branch(isa.SBranch, e.targetOf(edge))
	}
}

func (e *emitter) bind(l label) {
	e.mark(markLabel, 0, uint32(l))
	e.pairing.end = 0
	e.waits.enter(l)
}

func (e *emitter) emitBlock() {
	code := e.code
	if e.block != e.fn.FirstBlock {
		e.bind(e.labelOf(e.block))
	}
	row, end := code.BlockRows(e.block)
	firstEdge, endEdge := code.Edges.Out(e.block)
	for ; row < end; row++ {
		if at := columnar.Optional(e.b.Location, code.Source[row]); at != e.location && code.Op[row] != opEntry {
			e.location = at
			e.mark(markLine, 0, uint32(at))
		}
		for ; len(e.edits) > 0 && e.edits[0].Before == row; e.edits = e.edits[1:] {
			e.emitEdit(&e.edits[0])
		}
		if row == end-machine.Row(endEdge-firstEdge) {
			e.emitEdges(firstEdge, endEdge-1)
			return
		}
		e.emitRow(row)
	}
}

func (e *emitter) emitRow(row machine.Row) {
	code := e.code
	op, dst := instructionOf(code.Op[row])
	if op != 0 {
		e.emitInstruction(row, op, dst)
		return
	}
	switch code.Op[row] {
	case opEntry: // the hardware fills a kernel's registers whether or not they are read
		for _, operand := range code.OperandsOf(row) {
			e.useRegisters(isa.Operand(operand.Reg), 1)
		}
	case opCall:
		for _, operand := range code.OperandsOf(row) {
			if operand.Role != machine.Clobber {
				e.useRegisters(isa.Operand(operand.Reg), 1)
			}
		}
		e.putOp(isa.SSwappcB64, isa.Operand(returnAddress), isa.Operand(returnAddress))
		e.waits.forget()
		e.waits.assumeStores()
	case opReturn:
		e.epilogue()
	case opAddress:
		e.emitAddress(isa.Operand(code.OperandsOf(row)[0].Reg), object.Symbol(code.Ref[row]), code.Mode[row])
	case opAwait:
		e.awaitQueues(queueSet(code.Imm[row]))
	case opSendMessage:
		e.putOp(isa.SMovB32, isa.M0, isa.Operand(code.OperandsOf(row)[0].Reg))
		e.put(&isa.Inst{Op: isa.SSendmsg, Imm: int32(code.Imm[row])})
	}
}

func (e *emitter) useRegisters(first isa.Operand, count int) {
	e.regEnds[first/isa.V0] = max(e.regEnds[first/isa.V0], first%isa.V0+isa.Operand(count))
}

func (e *emitter) emitInstruction(row machine.Row, op isa.Op, dst isa.Operand) {
	info, mode, imm, operands := op.Info(), e.code.Mode[row], e.code.Imm[row], e.code.OperandsOf(row)
	var in isa.Inst // filled in place, since copying a literal would stall on its stores
	in.Op, in.Dst, in.Carry, in.Options = op, dst, isa.Null, isa.Options(mode>>optionsShift)
	in.Neg, in.Abs, in.OpSel = uint8(mode&7), uint8(mode>>absShift&7), uint8(mode>>opSelShift&3)
	switch {
	case in.Has(isa.DPP16 | isa.DPP8):
		in.DPP = uint32(imm)
	case info.Format == isa.VOP3P:
		in.Literal, in.OpSelHi = uint32(imm), isa.AllHigh
	case info.Format.IsVALU(), info.Format.IsSALU() && !info.Has(isa.Immediate):
		in.Literal = uint32(imm)
	default:
		in.Imm = int32(imm)
	}
	next := func() isa.Operand {
		first, words := isa.Operand(operands[0].Reg), 1
		if class, _ := operands[0].Tuple(); class != 0 {
			words = int(e.code.Target.Classes[class].Width)
		}
		operands = operands[words:]
		return first
	}
	for i := range in.Src {
		in.Src[i] = fixedSource(imm, i)
		if in.Src[i] == 0 && info.Src[i].Type != isa.None {
			in.Src[i] = next()
		}
	}
	if readsDst(info, mode) {
		next()
	}
	if len(operands) > 0 {
		in.Dst = next()
	}
	if len(operands) > 0 {
		in.Carry = next()
	}
	if info.Has(isa.WritesExec) {
		e.savedMask = in.Dst
	}
	e.put(&in)
}
