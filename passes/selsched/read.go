package selsched

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/regalloc"
)

// reader turns a function's rows and edits into a stream.
type reader struct {
	*stream
	allocation *regalloc.Allocation
	edits      []regalloc.Edit // those before rows that are yet to be read
	fn         *machine.Func
	blockOf    []blockID // by block of the function
	current    Instruction
}

// read takes the edits that stand before the function's rows.
func (r *reader) read(fn *machine.Func, edits []regalloc.Edit) {
	r.fn, r.edits = fn, edits
	// Growing the tables row by row would leave several times their size behind as garbage.
	first, end := r.code.FirstRow[fn.FirstBlock], r.code.FirstRow[fn.EndBlock]
	rows, blocks := int(end-first)+len(edits), int(fn.EndBlock-fn.FirstBlock)
	r.vinsnTable.reset(rows, int(r.code.First[end]-r.code.First[first]))
	r.insns, r.blocks, r.ahead = kernels.Resize(r.insns, rows+2*blocks)[:0], kernels.Resize(r.blocks, blocks)[:0], r.ahead[:0]
	r.blockOf = kernels.Resize(r.blockOf, blocks)
	for b := fn.FirstBlock; b < fn.EndBlock; b++ {
		r.readBlock(b)
	}
	r.connect()
}

func (r *reader) openBlock(b block) blockID {
	b.head = r.newList()
	r.blocks = append(r.blocks, b)
	return blockID(len(r.blocks) - 1)
}

func (r *reader) isFrozen(b machine.BlockID) bool {
	return r.code.BlockFlags[b]&(machine.Cold|machine.LandingPad) != 0
}

func (r *reader) rejoins(b machine.BlockID) bool { return r.code.BlockFlags[b]&machine.Rejoins != 0 }

func (r *reader) readBlock(origin machine.BlockID) {
	code := r.code
	b := r.openBlock(block{origin: origin, isFrozen: r.isFrozen(origin), isWalled: r.rejoins(origin)})
	r.blockOf[origin-r.fn.FirstBlock] = b
	row, end := code.BlockRows(origin)
	if in := code.Edges.In(origin); len(in) == 1 && code.Edges.From[in[0]] < origin && r.homeOf(in[0]) == inTarget {
		r.addEdits(r.last(), r.allocation.OnEdge(in[0]), code.Edges.Row[in[0]])
	}
	for ; row < end; row++ {
		n := 0
		for n < len(r.edits) && r.edits[n].Before == row {
			n++
		}
		r.addEdits(r.last(), r.edits[:n], row)
		r.edits = r.edits[n:]
		if code.Op[row] != machine.OpPhi {
			r.addRow(b, row)
		}
	}

	for edge, endEdge := code.Edges.Out(origin); edge < endEdge; edge++ {
		edits, row := r.allocation.OnEdge(edge), code.Edges.Row[edge]
		home := r.homeOf(edge)
		if home == inSource || r.allocation.IsHarmless(edge) && !r.blocks[b].isSealed && r.model.Mask == 0 {
			r.addEdits(r.beforeEdges(b), edits, row)
			edits = nil
		}
		if home == onItsOwn {
			sealed := r.blocks[b].isSealed
			r.openBlock(block{origin: origin, isEdge: true, isSealed: sealed,
				isFrozen: sealed || r.isFrozen(origin) || r.isFrozen(code.Edges.To[edge]) || r.rejoins(code.Edges.To[edge])})
			r.add(r.addEdits(r.last(), edits, row), Form{Op: machine.OpJump}, code.Source[row], false)
		}
	}
}

// home is the block in which the edits of an edge go.
type home uint8

const (
	nowhere home = iota // it has none
	inSource
	inTarget
	onItsOwn
)

// homeOf needs the edge's source to have been read.
func (r *reader) homeOf(edge machine.EdgeID) home {
	edges := &r.code.Edges
	from, to := edges.From[edge], edges.To[edge]
	first, end := edges.Out(from)
	isSealed := r.blocks[r.blockOf[from-r.fn.FirstBlock]].isSealed
	switch {
	case !isSealed && end-first == 1:
		return inSource
	case isSealed || r.rejoins(to):
		if len(r.allocation.OnEdge(edge)) == 0 {
			return nowhere
		}
	case len(edges.In(to)) == 1 && from < to:
		return inTarget
	}
	return onItsOwn
}

func (r *reader) connect() {
	edges := &r.code.Edges
	r.succ.Reset()
	for origin := r.fn.FirstBlock; origin < r.fn.EndBlock; origin++ {
		first, end := edges.Out(origin)
		between := r.blockOf[origin-r.fn.FirstBlock]
		for edge := first; edge < end; edge++ {
			to := r.blockOf[edges.To[edge]-r.fn.FirstBlock]
			if r.homeOf(edge) == onItsOwn {
				between++
				to = between
			}
			r.succ.To = append(r.succ.To, to)
		}
		r.succ.EndNode()
		for edge := first; edge < end; edge++ {
			if r.homeOf(edge) == onItsOwn {
				r.succ.To = append(r.succ.To, r.blockOf[edges.To[edge]-r.fn.FirstBlock])
				r.succ.EndNode()
			}
		}
	}
	r.pred.Transpose(&r.succ)
}

// last returns the last insn of the newest block.
func (r *reader) last() insnID { return r.insns[r.blocks[len(r.blocks)-1].head].prev }

// add inserts an instruction with the operands in r.current.
func (r *reader) add(after insnID, form Form, source columnar.Row, isBarrier bool) insnID {
	r.current.Form, r.current.Source = form, source
	id, regs := r.intern(&r.current, isBarrier)
	r.current.Operands = r.current.Operands[:0]
	return r.insertAfter(after, statement{id, regs, source})
}

func (r *reader) addRow(b blockID, row machine.Row) {
	code := r.code
	form := Form{Op: code.Op[row], Mode: code.Mode[row], Imm: code.Imm[row], Ref: code.Ref[row]}
	if code.Traits(row)&machine.IsEdge != 0 {
		form.Ref = 0
	}
	for _, op := range code.OperandsOf(row) {
		if op.Role != machine.EdgeArg {
			r.current.Operands = append(r.current.Operands, op)
		}
	}
	// A change of the mask counts as part of the fork that it opens. Any other is a
	// barrier, and if edits part it from its fork, no more may join them.
	isBarrier := code.Traits(row)&machine.SetsMask != 0
	if end := code.FirstRow[r.blocks[b].origin+1]; isBarrier && row+2 < end && code.Traits(row+1)&machine.IsEdge != 0 {
		isBarrier = len(r.edits) > 0 && r.edits[0].Before == row+1 || r.blocks[b].isWalled && !r.hasRow(b)
		r.blocks[b].isSealed = isBarrier
	}
	v := r.vinsnOf(r.add(r.last(), form, code.Source[row], isBarrier))
	if v.isEdge && (v.isPinned() || len(r.writes(v)) > 0 || v.results[0].width > 0) {
		r.blocks[b].isSealed = true
	}
}

// hasRow reports whether a block holds anything but edits.
func (r *reader) hasRow(b blockID) bool {
	for i := range r.in(b) {
		if r.vinsnOf(i).Kind == Row {
			return true
		}
	}
	return false
}

// addEdits inserts edits that have the source of a row, and returns the last.
func (r *reader) addEdits(after insnID, edits []regalloc.Edit, row machine.Row) insnID {
	for _, edit := range edits {
		after = r.add(after, r.formOf(edit, &r.current.Operands), r.code.Source[row], false)
	}
	return after
}

// formOf returns the form of an edit, and appends its operands.
func (t *vinsnTable) formOf(edit regalloc.Edit, operands *[]machine.Operand) Form {
	from := machine.Operand{VReg: edit.Value, Role: machine.Use, Reg: edit.From}
	to := machine.Operand{VReg: edit.Value, Role: machine.Def, Reg: edit.To}
	kind := Copy
	switch {
	case edit.From == machine.NoReg:
		c := t.code.ConstantOf(edit.Value)
		*operands = append(*operands, to)
		return Form{Kind: Constant, Op: c.Op, Mode: c.Mode, Imm: c.Imm, Ref: c.Ref}
	case edit.From == machine.InSlot:
		kind, from.Role = Reload, machine.UseSlot
	case edit.To == machine.InSlot:
		kind, to.Role = Spill, machine.DefSlot
	}
	*operands = append(*operands, from, to)
	return Form{Kind: kind}
}

// editOf undoes formOf.
func editOf(in *Instruction, before machine.Row) regalloc.Edit {
	to := in.Operands[len(in.Operands)-1]
	edit := regalloc.Edit{Before: before, Value: to.VReg, From: in.Operands[0].Reg, To: to.Reg}
	if in.Kind == Constant {
		edit.From = machine.NoReg
	}
	return edit
}
