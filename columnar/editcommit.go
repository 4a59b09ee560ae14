package columnar

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/kernels"
)

// gatherScratch holds the tables that a commit builds. They change places with the batch's.
type gatherScratch struct {
	rows        Instructions
	blocks      Blocks
	attachments Attachments

	runs     []rowRun // the surviving rows, in order
	newRow   []Value
	newBlock []Value
	kept     []uint32 // attachments

	movesBlocks bool
}

type rowRun struct{ first, end Row }

// Commit applies the edits, and leaves the editor as Begin does. It reports
// whether rows and blocks were renumbered, which SetOperand and Overwrite alone
// never cause.
func (e *Editor) Commit() (renumbered bool) {
	b := e.Batch
	if renumbered = e.reordered; renumbered {
		e.numberRows()
		e.gatherAttachments()
		e.forwardRows()
		e.gatherRows()
	}
	if e.flowChanged {
		b.ForgetFlow()
	}
	e.Begin(b)
	return renumbered
}

// Renumbered returns what a value has become in the latest Commit that
// renumbered, or NoValue if it was deleted.
func (e *Editor) Renumbered(v Value) Value {
	switch v.Kind() {
	case KindRow:
		return e.gather.newRow[v]
	case KindBlock:
		return e.gather.newBlock[v.Index()]
	}
	return v
}

// numberRows finds the runs and the new numbers, and rebuilds Blocks and Funcs.
func (e *Editor) numberRows() {
	b, g, o := e.Batch, &e.gather, &e.order
	newRow := kernels.Filled(g.newRow, b.Len(), NoValue)
	g.newRow, g.newBlock = newRow, kernels.Filled(g.newBlock, len(o.blocks), NoValue)
	blocks := Blocks{append(g.blocks.FirstRow[:0], 0), g.blocks.Origin[:0], g.blocks.Name[:0]}
	runs, run, count := g.runs[:0], rowRun{}, Row(0)
	g.movesBlocks = slices.Contains(o.deleted, true)
	for f := range FuncID(b.NumFuncs()) {
		start := BlockID(len(blocks.Origin))
		for block := b.Funcs.FirstBlock[f]; block != None; block = o.nextBlock[block] {
			if o.deleted[block] {
				continue
			}
			for at := o.blocks[block].next; at.IsRow(); at = o.rows[run.end-1].next {
				if at.Row() != run.end {
					runs, run.first = append(runs, run), at.Row()
				}
				run.end = numberRun(newRow, o.rows, at, count.Value())
				count += run.end - at.Row()
			}
			id, origin := BlockID(len(blocks.Origin)), uint32(None)
			if int(block) < b.NumBlocks() {
				origin = b.Blocks.Origin[block]
			}
			if name := Optional(b.Blocks.Name, block); name != 0 {
				SetOptional(&blocks.Name, id, name)
			}
			g.newBlock[block], g.movesBlocks = id.Value(), g.movesBlocks || id != block
			blocks.FirstRow, blocks.Origin = append(blocks.FirstRow, count), append(blocks.Origin, origin)
		}
		b.Funcs.FirstBlock[f] = start
	}
	b.Funcs.FirstBlock[b.NumFuncs()] = BlockID(len(blocks.Origin))
	g.runs, g.blocks, b.Blocks = append(runs, run), b.Blocks, blocks
}

// numberRun numbers the rows from at on that are linked in the order of their IDs, and returns their end.
func numberRun(newRow []Value, links []link, at, number Value) Row {
	for newRow = newRow[:len(links)]; ; at, number = at+1, number+1 {
		if newRow[at] = number; links[at].next != at+1 {
			return Row(at + 1)
		}
	}
}

func (e *Editor) gatherAttachments() {
	g, old := &e.gather, e.Batch.Attachments
	g.kept = g.kept[:0]
	for i, owner := range old.Owner {
		if old.Owner[i] = uint32(g.newRow[owner]); old.Owner[i] != None {
			g.kept = append(g.kept, uint32(i))
		}
	}
	slices.SortStableFunc(g.kept, func(i, j uint32) int { return cmp.Compare(old.Owner[i], old.Owner[j]) })
	spare := g.attachments
	g.attachments, e.Batch.Attachments = old, Attachments{kernels.Gather(spare.Owner, old.Owner, g.kept),
		kernels.Gather(spare.Name, old.Name, g.kept), kernels.Gather(spare.Node, old.Node, g.kept)}
}

// forwardRows gives each replaced row the new number of its replacement.
func (e *Editor) forwardRows() {
	e.log.recording = false
	for r, to := range e.forward {
		if to != 0 {
			e.gather.newRow[r] = e.Renumbered(e.resolveChain(Value(r)))
		}
	}
}

func (e *Editor) gatherRows() {
	g, old := &e.gather, e.Batch.Instructions
	rows := &g.rows
	rows.reset()
	rows.Reserve(old.Len())
	for _, run := range g.runs {
		at := len(rows.Op)
		rows.Op = append(rows.Op, old.Op[run.first:run.end]...)
		rows.Type = append(rows.Type, old.Type[run.first:run.end]...)
		rows.Flags = append(rows.Flags, old.Flags[run.first:run.end]...)
		rows.Aux = append(rows.Aux, old.Aux[run.first:run.end]...)
		rows.First = append(rows.First, old.First[run.first+1:run.end+1]...)
		shift := uint32(len(rows.Operands)) - old.First[run.first]
		for first, i := rows.First[at+1:], 0; i < len(first) && shift != 0; i++ {
			first[i] += shift
		}
		rows.Operands = append(rows.Operands, old.Operands[old.First[run.first]:old.First[run.end]]...)
		rows.Location = appendOptionalRun(rows.Location, at, old.Location, run)
		rows.Name = appendOptionalRun(rows.Name, at, old.Name, run)
	}
	renumber(rows.Operands[rows.First[e.firstEditedRow()]:], KindRow, g.newRow)
	if g.movesBlocks {
		renumber(rows.Operands, KindBlock, g.newBlock)
	}
	e.Batch.Instructions, g.rows = g.rows, old
}

// firstEditedRow returns the start of the first function whose rows have changed. The
// functions before it use only their own rows, which keep their numbers.
func (e *Editor) firstEditedRow() Row {
	b, unmoved := e.Batch, e.gather.runs[0].end
	if unmoved == 0 {
		return 0
	}
	first, _ := b.FuncRows(b.FindFunc(b.FindBlock(unmoved - 1)))
	return first
}

// renumber replaces the operands of one kind from a table. It looks every operand
// up, the others in row 0, since their kinds come in no order that a predictor could learn.
func renumber(operands []Value, kind ValueKind, table []Value) {
	first := MakeValue(kind, 0)
	var highest Value
	for i, v := range operands {
		isOfKind := -Value(kernels.Bit(v-first <= MaxIndex))
		now := table[(v-first)&isOfKind] & isOfKind
		operands[i], highest = now|v&^isOfKind, max(highest, now)
	}
	if highest == NoValue {
		panic("columnar: a deleted row or block is still used")
	}
}

// appendOptionalRun copies a run of an optional column to row at of another.
func appendOptionalRun[T ~uint32](column []T, at int, source []T, run rowRun) []T {
	if int(run.first) >= len(source) {
		return column
	}
	column = append(column, make([]T, at-len(column))...)
	return append(column, source[run.first:min(int(run.end), len(source))]...)
}
