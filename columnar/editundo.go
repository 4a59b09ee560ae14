package columnar

// undoLog records edits from the first Checkpoint on.
type undoLog struct {
	recording bool
	entries   []undoEntry
}

type undoKind uint8

const (
	undoAdd         undoKind = iota
	undoMove                 // value: the row's previous link
	undoDelete               // op; value: the row's previous link
	undoOverwrite            // op, flags, aux; value: the type
	undoOperand              // aux: the position; value: what stood there
	undoForward              //
	undoAddBlock             // value: the block
	undoDeleteBlock          // value: the block
	undoMoveRest             // row, aux: the blocks; value: the last link that the second had
)

type undoEntry struct {
	kind  undoKind
	op    Opcode
	row   Row
	value Value
	flags Flags
	aux   uint32
}

func (e *Editor) record(entry undoEntry) {
	if e.log.recording {
		e.log.entries = append(e.log.entries, entry)
	}
}

// Checkpoint is a state to which edits can be undone.
type Checkpoint struct {
	entries int
	cursor  Cursor
}

// Checkpoint returns the present state. Checkpoints nest.
func (e *Editor) Checkpoint() Checkpoint {
	e.log.recording = true
	return Checkpoint{len(e.log.entries), e.Cursor()}
}

// Rollback undoes every edit since a checkpoint, and restores the cursor. Rows
// and blocks added since then are deleted, and their IDs are not used again.
func (e *Editor) Rollback(to Checkpoint) {
	undone := e.log.entries[to.entries:]
	e.log.entries, e.log.recording = e.log.entries[:to.entries], false
	// Forwards go first, or the use index would resolve the operands that are put back.
	for _, entry := range undone {
		if entry.kind == undoForward {
			e.forward[entry.row] = 0
		}
	}
	for i := len(undone) - 1; i >= 0; i-- {
		e.undo(undone[i])
	}
	e.log.recording = true
	e.Restore(to.cursor)
}

func (e *Editor) undo(entry undoEntry) {
	switch r := entry.row; entry.kind {
	case undoAdd:
		e.Delete(r)
	case undoMove:
		e.cursor = entry.value
		e.Move(r)
	case undoDelete:
		e.Batch.Op[r] = entry.op
		e.attach(r, entry.value)
	case undoOverwrite:
		e.Overwrite(r, entry.op, TypeID(entry.value), entry.flags, entry.aux)
	case undoOperand:
		e.SetOperand(r, entry.aux, entry.value)
	case undoAddBlock, undoDeleteBlock:
		e.order.deleted[entry.value.Block()] = entry.kind == undoAddBlock
	case undoMoveRest:
		e.cursor = entry.value
		e.MoveRest(BlockID(entry.aux), BlockID(r))
	}
}
