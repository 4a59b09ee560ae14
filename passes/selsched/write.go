package selsched

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
)

// writer builds the tables that replace the input's. What was an edit becomes an
// edit again, so an emitter need not know that the code has been scheduled.
type writer struct {
	*stream
	allocation *regalloc.Allocation

	out      machine.Code
	outEdits regalloc.Allocation

	current, store Instruction
	edgeEdits      []regalloc.Edit
	outOfLine      []blockID
	recoveries     []recovery
}

// recovery is a block that repeats a load, and goes on at the label after its own.
type recovery struct {
	label machine.Label
	load  statement
}

func (w *writer) begin() {
	w.code.Edges.IndexIncoming()
	w.out.Reset(w.code.Target)
	w.out.Reserve(w.code.Len())
	w.outEdits.ResetEdits()
}

func (w *writer) finish() {
	w.code.SwapRows(&w.out)
	w.code.Edges.IndexIncoming()
	w.allocation.SwapEdits(&w.outEdits)
}

// copyFuncs writes functions as they are.
func (w *writer) copyFuncs(funcs []machine.Func) {
	for i := range funcs {
		w.copyFunc(&funcs[i])
	}
}

func (w *writer) copyFunc(fn *machine.Func) {
	code, out := w.code, &w.out
	shift := machine.Row(out.Len()) - code.FirstRow[fn.FirstBlock]
	for _, edit := range editsOf(code, w.allocation, fn) {
		edit.Before += shift
		w.outEdits.Edits = append(w.outEdits.Edits, edit)
	}
	out.NewLabels(int(fn.EndBlock - fn.FirstBlock))
	for b := fn.FirstBlock; b < fn.EndBlock; b++ {
		out.Bind(machine.Label(b - fn.FirstBlock))
		for row, end := code.BlockRows(b); row < end; row++ {
			ref := code.Ref[row]
			if code.Traits(row)&machine.IsEdge != 0 {
				ref -= uint32(fn.FirstBlock)
			}
			out.Operands = append(out.Operands, code.OperandsOf(row)...)
			out.EndRow(code.Op[row], code.Mode[row], code.Imm[row], ref, code.Source[row])
		}
		for edge, end := code.Edges.Out(b); edge < end; edge++ {
			w.outEdits.AddEdge(w.allocation.OnEdge(edge))
		}
		out.EndBlock(code.BlockFlags[b])
	}
	out.EndFunc(*fn)
}

// writeFunc writes the stream. A block's label is its ID.
func (w *writer) writeFunc(fn *machine.Func) {
	w.out.NewLabels(len(w.blocks))
	w.outOfLine, w.recoveries = w.outOfLine[:0], w.recoveries[:0]
	for b := range blockID(len(w.blocks)) {
		switch flags := w.code.BlockFlags[w.blocks[b].origin]; {
		case !w.blocks[b].isEdge:
			if from := w.pred.Of(b); len(from) > 0 && w.isRotated(from[len(from)-1]) {
				w.writeBlock(from[len(from)-1], 0)
			}
			w.writeBlock(b, flags)
		case w.staysOnEdge(b), w.isRotated(b):
		case w.isInLine(b):
			w.writeBlock(b, flags&machine.Cold)
		default:
			w.outOfLine = append(w.outOfLine, b)
		}
	}
	for _, b := range w.outOfLine {
		w.writeBlock(b, machine.Cold)
	}
	for _, r := range w.recoveries {
		w.out.Bind(r.label)
		w.instructionOf(&w.current, r.load)
		w.target.(Rechecker).AppendRecovery(&w.out, &w.current)
		w.jump(r.label+1, r.load.source)
		w.out.EndBlock(machine.Cold)
	}
	w.out.EndFunc(*fn)
}

// appendEdit appends the current instruction, unless it copies a register to itself.
func (w *writer) appendEdit(edits []regalloc.Edit) []regalloc.Edit {
	if edit := editOf(&w.current, machine.Row(w.out.Len())); edit.From != edit.To {
		return append(edits, edit)
	}
	return edits
}

func (w *writer) writeBlock(b blockID, flags machine.BlockFlags) {
	out, in, successors := &w.out, &w.current, w.succ.Of(b)
	out.Bind(machine.Label(b))
	for i := range w.in(b) {
		w.instructionOf(in, w.insns[i].statement)
		switch {
		case in.Kind == recheck:
			w.writeRecheck(i, flags)
			flags &= machine.Cold
		case in.Kind != Row:
			w.outEdits.Edits = w.appendEdit(w.outEdits.Edits)
		case w.vinsnOf(i).isEdge:
			// Emitters leave out a block that is only a jump, unless its edge has edits.
			w.edgeEdits = w.edgeEdits[:0]
			if len(w.succ.Of(b)) == 1 && !w.blocks[b].isSealed {
				w.edgeEdits = append(w.edgeEdits, w.takeBackEdits()...)
			}
			form, source := in.Form, in.Source
			out.Operands = append(out.Operands, in.Operands...)
			out.EndRow(form.Op, form.Mode, form.Imm, uint32(w.addEdge(successors[0])), source)
			successors = successors[1:]
		default:
			in.AppendTo(out)
		}
	}
	w.takeBackEdits() // in a block that leads nowhere, they serve nothing
	out.EndBlock(flags)
}

// takeBackEdits removes the edits that wait for the next row, and returns them.
func (w *writer) takeBackEdits() []regalloc.Edit {
	edits, n := w.outEdits.Edits, len(w.outEdits.Edits)
	for n > 0 && edits[n-1].Before == machine.Row(w.out.Len()) {
		n--
	}
	w.outEdits.Edits = edits[:n]
	return edits[n:]
}

// AppendTo appends an instruction of kind Row to a table.
func (in *Instruction) AppendTo(out *machine.Code) {
	out.Operands = append(out.Operands, in.Operands...)
	out.EndRow(in.Op, in.Mode, in.Imm, in.Ref, in.Source)
}

// addEdge gives the next edge its edits, after those in w.edgeEdits, and returns the block that its row names.
func (w *writer) addEdge(to blockID) blockID {
	if w.staysOnEdge(to) {
		for i := range w.in(to) {
			w.instructionOf(&w.current, w.insns[i].statement)
			if w.current.Kind != Row {
				w.edgeEdits = w.appendEdit(w.edgeEdits)
			}
		}
		to = w.succ.Of(to)[0]
	}
	w.outEdits.AddEdge(w.edgeEdits)
	return to
}

func (w *writer) jump(to machine.Label, source columnar.Row) {
	w.out.EndRow(machine.OpJump, 0, 0, uint32(to), source)
	w.outEdits.AddEdge(nil)
}

// writeRecheck ends the open block with the comparison, and opens the one that follows it.
func (w *writer) writeRecheck(i insnID, flags machine.BlockFlags) {
	load, store, temporaries := w.partsOfRecheck(&w.insns[i].statement)
	w.instructionOf(&w.current, load)
	w.instructionOf(&w.store, store)
	label := w.out.NewLabels(2)
	w.recoveries = append(w.recoveries, recovery{label, load})
	w.target.(Rechecker).AppendRecheck(&w.out, &w.current, &w.store, temporaries, label)
	w.outEdits.AddEdge(nil)
	w.jump(label+1, load.source)
	w.out.EndBlock(flags)
	w.out.Bind(label + 1)
}
