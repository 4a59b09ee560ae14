package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/statepoint"
	"github.com/batchc/batchc/targets/object"
)

// emitter walks allocated code, merges in the allocator's edits, and expands the
// pseudo-instructions. All that it emits goes through a few methods in
// encode.go, each of which writes either bytes or text.
type emitter struct {
	instructions []instruction
	encodings    []encoding
	addresses    *addressFields
	*selected

	b          *columnar.Batch
	code       *machine.Code
	allocation *regalloc.Allocation
	out        *object.Fragment
	// The next edit to emit, and the row that it comes before.
	edit    int
	editRow machine.Row

	// The function being emitted.
	id       columnar.FuncID
	fn       *machine.Func
	frame    *frame
	layout   frameLayout
	isSlow   bool // in text, or listed
	inText   bool
	block    machine.BlockID
	stubs    []stub
	elastics []elastic
	cuts     []object.Cut
	// named holds the origins whose addresses are the starts of blocks yet to come.
	named    map[machine.BlockID]uint32
	labels   []object.Label        // scratch
	recorded []statepoint.Location // scratch
}

func (t *tables) newEmitter() emitter {
	return emitter{instructions: t.instructions, encodings: t.encodings, addresses: &t.addresses}
}

// noLocation stands for the r/m operand of an instruction that has none.
var noLocation location

// These move a whole slot of each class.
var (
	slotLoads  = [...]opcode{classInt: opMOV, classFloat: opMOVSD, classVector: opMOVUPS}
	slotStores = [...]opcode{classInt: opSTORE, classFloat: opSTORESD, classVector: opSTOREUPS}
)

func (e *emitter) emitBatch(b *columnar.Batch, code *machine.Code, allocation *regalloc.Allocation, out *object.Fragment) (err error) {
	defer columnar.Catch(&err)
	e.b, e.code, e.allocation, e.out = b, code, allocation, out
	const bytesPerRow = 12
	kernels.Reserve(&out.Code, bytesPerRow*code.Len())
	e.elastics = e.elastics[:0]
	e.seekEdit(0)
	for id := range columnar.FuncID(b.NumFuncs()) {
		e.emitFunc(id)
	}
	return nil
}

func (e *emitter) emitFunc(id columnar.FuncID) {
	e.id, e.fn, e.frame, e.stubs = id, &e.code.Funcs[id], &e.frames[id], e.stubs[:0]
	e.out.BeginPadded(e.b, id, e.frame.inText, shortNops(e.frame.prefixNops))
	e.inText, e.block = e.out.InText(), e.fn.FirstBlock
	e.isSlow = e.inText || e.out.Listing != nil
	e.out.NewLabels(int(e.fn.EndBlock - e.fn.FirstBlock))
	e.layOutFrame()
	e.prologue()
	for e.block = e.fn.FirstBlock; e.block < e.fn.EndBlock; e.block++ {
		e.emitBlock()
	}
	e.emitStubs()
	e.relax()
	e.out.EndFunction()
}

func (e *emitter) labelOf(block machine.BlockID) object.Label {
	return object.Label(block - e.fn.FirstBlock)
}

// list notes, for a listing, that an instruction starts here. Stubs follow the last block.
func (e *emitter) list(mnemonic string) {
	if e.block == e.fn.EndBlock {
		e.out.List(mnemonic, columnar.None)
	} else {
		e.out.List(mnemonic, uint32(e.labelOf(e.block)))
	}
}

func (e *emitter) emitBlock() {
	code := e.code
	if e.frame.isOptimized {
		e.alignLoop()
	}
	e.out.Bind(e.labelOf(e.block))
	if len(e.named) > 0 {
		if origin, isNamed := e.named[e.block]; isNamed {
			e.out.BlockAddress(origin)
			delete(e.named, e.block)
		}
	}
	row, end := code.BlockRows(e.block)
	firstEdge, endEdge := code.Edges.Out(e.block)
	hasLines := len(e.b.Location) > 0
	for end -= machine.Row(endEdge - firstEdge); row < end; row++ {
		if hasLines && code.Op[row] != opENTRY {
			e.out.Line(columnar.Optional(e.b.Location, code.Source[row]))
		}
		if e.editRow == row {
			e.emitEditsBefore(row)
		}
		e.emitRow(row)
	}
	if firstEdge < endEdge {
		if hasLines {
			e.out.Line(columnar.Optional(e.b.Location, code.Source[end]))
		}
		if e.editRow == end {
			e.emitEditsBefore(end)
		}
		e.emitEdges(firstEdge, endEdge)
	}
}

func (e *emitter) emitRow(row machine.Row) {
	code := e.code
	op, m, first := code.Op[row], code.Mode[row], int(code.First[row])
	var reg machine.Reg
	switch e.instructions[op].form {
	case formRegFirst:
		reg = code.Operands[first].Reg
		first++
	case formRegLast:
		reg = code.Operands[code.First[row+1]-1].Reg
	case formPseudo:
		e.expand(row, op, m, code.OperandsOf(row))
		return
	case formPlain:
		e.put(op, m, 0, &noLocation, 0)
		return
	case formInOpcode:
		e.put(op, m, code.Operands[first].Reg, &noLocation, 0)
		return
	}
	var rm location
	imm := code.Imm[row]
	if m&addressMask == baseReg {
		rm = memoryAt(code.Operands[first].Reg, int32(imm))
	} else {
		e.locate(&rm, m, code.Operands[first:], int32(imm), code.Ref[row])
	}
	e.put(op, m&^addressMask, reg, &rm, imm>>32)
}

// addressMask covers the bits of a mode that belong to its address.
const addressMask = baseMask | 3<<scaleShift | hasIndex | segmentFS | segmentGS

// locate resolves an r/m operand whose registers open operands.
func (e *emitter) locate(rm *location, m mode, operands []machine.Operand, disp int32, symbol uint32) {
	rm.mode, rm.disp, rm.symbol = m&addressMask, disp, object.Symbol(symbol)
	switch base := m & baseMask; {
	case base == direct:
		if rm.base = operands[0].Reg; rm.base == machine.InSlot {
			*rm = e.slotOf(operands[0].VReg)
		}
		return
	case hasBaseOperand(m):
		rm.base, operands = operands[0].Reg, operands[1:]
	case base > baseNone && base < baseSymbol:
		area := &e.layout.areas[(base-baseLocal)/baseReg]
		rm.mode, rm.base, rm.disp = rm.mode&^baseMask|baseReg, area.base, area.disp+disp
	}
	if m&hasIndex != 0 {
		rm.index = operands[0].Reg
	}
}

func (e *emitter) slotOf(v machine.VReg) location {
	return memoryAt(e.layout.slots.base, e.layout.slots.disp+int32(e.allocation.Slot[v]))
}

func (e *emitter) emitEditsBefore(row machine.Row) {
	info := &e.code.Target.Ops[e.code.Op[row]]
	flagsAreDead := info.Writes&^info.Reads&usesFlags != 0
	for ; e.editRow == row; e.seekEdit(e.edit + 1) {
		e.emitEdit(&e.allocation.Edits[e.edit], flagsAreDead)
	}
}

func (e *emitter) seekEdit(i int) {
	if e.edit, e.editRow = i, columnar.None; i < len(e.allocation.Edits) {
		e.editRow = e.allocation.Edits[i].Before
	}
}

// emitEdit keeps to legacy SSE, which leaves the upper halves of ymm and zmm
// registers as they are. Wide arguments count on that: see wide.go.
func (e *emitter) emitEdit(edit *regalloc.Edit, flagsAreDead bool) {
	switch {
	case edit.From == machine.NoReg:
		e.buildConstant(e.code.ConstantOf(edit.Value), edit.To, flagsAreDead)
	case edit.From == machine.InSlot:
		slot := e.slotOf(edit.Value)
		e.put(slotLoads[e.code.Class[edit.Value]], size64, edit.To, &slot, 0)
	case edit.To == machine.InSlot:
		slot := e.slotOf(edit.Value)
		e.put(slotStores[e.code.Class[edit.Value]], size64, edit.From, &slot, 0)
	default:
		e.move(edit.To, edit.From)
	}
}

func (e *emitter) move(to, from machine.Reg) {
	if to >= xmm0 {
		e.putRegs(opMOVAPS, 0, to, from)
	} else {
		e.putRegs(opMOV, size64, to, from)
	}
}

// putImm emits an instruction with a register and an immediate.
func (e *emitter) putImm(op opcode, m mode, rm machine.Reg, imm int64) {
	operand := register(rm)
	e.put(op, m, 0, &operand, imm)
}

// putAt emits an instruction with ModRM.rm in memory.
func (e *emitter) putAt(op opcode, m mode, reg machine.Reg, rm location) { e.put(op, m, reg, &rm, 0) }

func (e *emitter) buildConstant(c *machine.Constant, to machine.Reg, flagsAreDead bool) {
	switch c.Op {
	case opMOVIMM:
		e.moveImmediate(to, c.Imm, flagsAreDead)
	case opZERO:
		e.putRegs(opXORPS, 0, to, to)
	case opUNDEF:
	default:
		var rm location
		e.locate(&rm, c.Mode, nil, int32(c.Imm), c.Ref)
		e.put(c.Op, c.Mode&^addressMask, to, &rm, 0)
	}
}

func (e *emitter) moveImmediate(to machine.Reg, n int64, flagsAreDead bool) {
	switch {
	case n == 0 && flagsAreDead:
		e.putRegs(opXOR, size32, to, to)
	case n == int64(uint32(n)):
		e.put(opMOVI, 0, to, &noLocation, n)
	case fitsInt32(n):
		e.putImm(opSTOREI, size64, to, n)
	default:
		e.put(opMOVABS, 0, to, &noLocation, n)
	}
}
