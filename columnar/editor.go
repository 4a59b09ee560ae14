package columnar

import (
	"slices"

	"github.com/batchc/batchc/kernels"
)

// Editor changes a batch. A pass calls Begin, edits, and calls Commit, which
// renumbers the rows and blocks once. The zero value is ready, and keeps its
// storage from batch to batch.
//
// Until Commit every ID stands. New rows go at the end of the batch's columns,
// where they can be read at once, and a deleted row has OpInvalid. But the
// batch's Blocks, Funcs and Flow still describe it as it was: ask the editor for
// the present order of rows and blocks, and take Flow before editing.
type Editor struct {
	Batch *Batch

	// cursor is the row after which the next new row goes, or the block that it starts.
	cursor   Value
	location LocationID

	forward     []Value // what replaces each row, plus one; rows past the end stand
	reordered   bool
	flowChanged bool

	// edgeHint is where SplitEdge last found a phi's edge, and starts its next search.
	edgeHint int

	order     rowOrder
	uses      useIndex
	log       undoLog
	constants constantCache
	gather    gatherScratch
	sweep     sweepScratch
}

// Begin starts editing b, and drops any edits that were not committed.
func (e *Editor) Begin(b *Batch) {
	e.Batch, e.cursor, e.location, e.edgeHint = b, NoValue, 0, 0
	e.forward, e.reordered, e.flowChanged = e.forward[:0], false, false
	e.order.built, e.order.blocksKnown, e.uses.built = false, false, false
	e.log.entries, e.log.recording = e.log.entries[:0], false
	e.constants.reset()
}

// Before makes new rows go before r, with its location.
func (e *Editor) Before(r Row) { e.placeCursor(e.links().at(r.Value()).previous, r.Value()) }

// After makes new rows go after r, with its location.
func (e *Editor) After(r Row) { e.placeCursor(r.Value(), r.Value()) }

// AtStart makes new rows go first in a block, before any phis.
func (e *Editor) AtStart(block BlockID) {
	e.placeCursor(block.Value(), e.links().at(block.Value()).next)
}

// AtEnd makes new rows go last in a block, after any terminator.
func (e *Editor) AtEnd(block BlockID) {
	last := e.links().at(block.Value()).previous
	e.placeCursor(last, last)
}

// AfterPhis makes new rows go after a block's parameters, phis and pad.
func (e *Editor) AfterPhis(block BlockID) {
	e.AtStart(block)
	for r := e.FirstRow(block); r != None; r = e.Next(r) {
		if op := e.Batch.Op[r]; op != OpParam && op != OpPhi && !op.Is(IsPad) {
			e.Before(r)
			return
		}
		e.After(r)
	}
}

// placeCursor takes the location from a neighbour, and keeps the previous one in an empty block.
func (e *Editor) placeCursor(after, neighbour Value) {
	e.cursor = after
	if neighbour.IsRow() {
		e.location = Optional(e.Batch.Location, neighbour.Row())
	}
}

// Cursor is a place for new rows, saved.
type Cursor struct {
	after    Value
	location LocationID
}

// Cursor returns the place where the next new row goes.
func (e *Editor) Cursor() Cursor { return Cursor{e.cursor, e.location} }

// Restore returns to a saved place. The row before it must not have been deleted since.
func (e *Editor) Restore(c Cursor) { e.cursor, e.location = c.after, c.location }

// Add inserts a row at the cursor, which moves past it.
func (e *Editor) Add(op Opcode, result TypeID, flags Flags, aux uint32, operands ...Value) Value {
	e.links()
	e.Batch.Operands = append(e.Batch.Operands, operands...)
	return e.endRow(op, result, flags, aux)
}

// endRow inserts a row whose operands have been appended. The links must be built.
func (e *Editor) endRow(op Opcode, result TypeID, flags Flags, aux uint32) Value {
	r := e.Batch.EndRow(op, result, flags, aux)
	e.order.rows = append(e.order.rows, link{})
	if e.location != 0 {
		SetOptional(&e.Batch.Location, r, e.location)
	}
	e.attach(r, e.cursor)
	e.cursor = r.Value()
	e.record(undoEntry{kind: undoAdd, row: r})
	if e.uses.built {
		e.indexOperands(r)
	}
	return r.Value()
}

// Move takes a row from its place to the cursor, which moves past it.
func (e *Editor) Move(r Row) {
	if e.cursor != r.Value() {
		e.record(undoEntry{kind: undoMove, row: r, value: e.links().rows[r].previous})
		e.detach(r)
		e.attach(r, e.cursor)
		e.cursor = r.Value()
	}
}

// Delete removes a row. By Commit, nothing may use it unless it was forwarded.
// Next still leads on from it.
func (e *Editor) Delete(r Row) {
	if op := e.Batch.Op[r]; op != OpInvalid {
		e.record(undoEntry{kind: undoDelete, row: r, op: op, value: e.links().rows[r].previous})
		e.detach(r)
		e.Batch.Op[r] = OpInvalid
	}
}

// Overwrite changes all of a row but its operands. Like SetOperand, it costs no rebuild.
func (e *Editor) Overwrite(r Row, op Opcode, result TypeID, flags Flags, aux uint32) {
	b := e.Batch
	e.record(undoEntry{undoOverwrite, b.Op[r], r, Value(b.Type[r]), b.Flags[r], b.Aux[r]})
	b.Op[r], b.Type[r], b.Flags[r], b.Aux[r] = op, result, flags, aux
}

// SetFlags changes the flags of a row.
func (e *Editor) SetFlags(r Row, flags Flags) {
	e.Overwrite(r, e.Batch.Op[r], e.Batch.Type[r], flags, e.Batch.Aux[r])
}

// SetOperand changes operand i of a row.
func (e *Editor) SetOperand(r Row, i uint32, v Value) {
	slot := &e.Batch.Operands[e.Batch.First[r]+i]
	e.record(undoEntry{kind: undoOperand, row: r, value: *slot, aux: i})
	*slot = v
	e.flowChanged = e.flowChanged || v.Kind() == KindBlock
	if e.uses.built {
		e.indexOperand(r, i)
	}
}

// SetOperands gives a row any list of operands, and returns the row to use from
// now on. If the length changes that is a new row, which replaces r and has its
// place, name and metadata; so gather a phi's new edges and add them at once.
func (e *Editor) SetOperands(r Row, operands ...Value) Row {
	b := e.Batch
	if len(operands) == len(b.OperandsOf(r)) {
		for i, v := range operands {
			e.SetOperand(r, uint32(i), v)
		}
		return r
	}
	saved := e.Cursor()
	e.After(r)
	heir := e.Add(b.Op[r], b.Type[r], b.Flags[r], b.Aux[r], operands...).Row()
	if name := Optional(b.Name, r); name != 0 {
		SetOptional(&b.Name, heir, name)
	}
	attached := &b.Attachments
	for i, _ := slices.BinarySearch(attached.Owner, uint32(r)); i < len(attached.Owner) && attached.Owner[i] == uint32(r); i++ {
		attached.Add(uint32(heir), attached.Name[i], attached.Node[i])
	}
	e.Replace(r, heir.Value())
	if saved.after == r.Value() {
		saved.after = heir.Value()
	}
	e.Restore(saved)
	return heir
}

// Replace deletes r, and makes all its users, present and future, use v.
func (e *Editor) Replace(r Row, v Value) {
	if v = e.Resolve(v); v == r.Value() { // only in unreachable code or a cycle of phis
		v = e.Poison(e.Batch.Type[r])
	}
	if known := len(e.forward); known <= int(r) {
		e.forward = slices.Grow(e.forward, e.Batch.Len()-known)[:e.Batch.Len()]
		clear(e.forward[known:])
	}
	e.record(undoEntry{kind: undoForward, row: r})
	e.Delete(r)
	e.forward[r] = v + 1
	if e.uses.built {
		for user, i := range e.Uses(r) {
			e.SetOperand(user, i, v)
		}
	}
}

// Resolve returns the value that has replaced v, or else v. Operands are not
// rewritten until Commit, so a pass that has replaced rows resolves what it reads.
func (e *Editor) Resolve(v Value) Value {
	if int(v) >= len(e.forward) || e.forward[v] == 0 {
		return v
	}
	return e.resolveChain(v)
}

func (e *Editor) resolveChain(v Value) Value {
	last := v
	for int(last) < len(e.forward) && e.forward[last] != 0 {
		last = e.forward[last] - 1
	}
	for v != last && !e.log.recording {
		v, e.forward[v] = e.forward[v]-1, last+1
	}
	return last
}

// Operands returns the operands of a row, resolved. They are for reading.
func (e *Editor) Operands(r Row) []Value {
	operands := e.Batch.OperandsOf(r)
	for i, v := range operands {
		if now := e.Resolve(v); now != v {
			e.SetOperand(r, uint32(i), now)
		}
	}
	return operands
}

// attach links a row in after a row, or at the start of a block.
func (e *Editor) attach(r Row, after Value) {
	o := &e.order
	previous := o.at(after)
	o.rows[r] = link{previous.next, after}
	o.at(previous.next).previous, previous.next = r.Value(), r.Value()
	e.reordered, e.flowChanged = true, e.flowChanged || e.Batch.Op[r].Is(IsTerminator)
	if o.blocksKnown {
		block := after.Block()
		if after.IsRow() {
			block = o.blockOf[after]
		}
		SetOptional(&o.blockOf, r, block)
	}
}

func (e *Editor) detach(r Row) {
	o := &e.order
	was := o.rows[r]
	o.at(was.previous).next, o.at(was.next).previous = was.next, was.previous
	e.reordered = true
	if e.cursor == r.Value() {
		e.cursor = was.previous
	}
}

// rowOrder is the order of rows and blocks, built on first use.
type rowOrder struct {
	built bool
	// Each block heads a ring of its rows.
	rows, blocks []link
	nextBlock    []BlockID // in its function, or None
	deleted      []bool    // by block

	blocksKnown bool
	blockOf     []BlockID
}

type link struct{ next, previous Value }

func (o *rowOrder) at(v Value) *link {
	if v.IsRow() {
		return &o.rows[v]
	}
	return &o.blocks[v.Index()]
}

func (e *Editor) links() *rowOrder {
	if !e.order.built {
		e.order.build(e.Batch)
	}
	return &e.order
}

func (o *rowOrder) build(b *Batch) {
	rows := kernels.Resize(o.rows, b.Len())
	for r := range rows {
		rows[r] = link{Value(r + 1), Value(r - 1)}
	}
	o.built, o.rows = true, rows
	o.blocks, o.nextBlock = kernels.Resize(o.blocks, b.NumBlocks()), kernels.Resize(o.nextBlock, b.NumBlocks())
	o.deleted = kernels.Zeroed(o.deleted, b.NumBlocks())
	for block := range BlockID(b.NumBlocks()) {
		first, end := b.BlockRows(block)
		rows[first].previous, rows[end-1].next = block.Value(), block.Value()
		o.blocks[block], o.nextBlock[block] = link{first.Value(), (end - 1).Value()}, block+1
	}
	for _, end := range b.Funcs.FirstBlock[1:] {
		o.nextBlock[end-1] = None
	}
}

func rowOrNone(v Value) Row {
	if v.IsRow() {
		return v.Row()
	}
	return None
}

// Next returns the row after r in its block, or None.
func (e *Editor) Next(r Row) Row { return rowOrNone(e.links().rows[r].next) }

// Previous returns the row before r in its block, or None.
func (e *Editor) Previous(r Row) Row { return rowOrNone(e.links().rows[r].previous) }

// FirstRow returns the first row of a block, or None.
func (e *Editor) FirstRow(block BlockID) Row { return rowOrNone(e.links().blocks[block].next) }

// LastRow returns the last row of a block, normally its terminator, or None.
func (e *Editor) LastRow(block BlockID) Row { return rowOrNone(e.links().blocks[block].previous) }
