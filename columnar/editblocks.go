package columnar

import (
	"iter"

	"github.com/batchc/batchc/kernels"
)

// NumBlocks returns the number of block IDs in use, new and deleted ones included.
func (e *Editor) NumBlocks() int { return len(e.links().blocks) }

// Blocks yields the present blocks of a function, in order.
func (e *Editor) Blocks(f FuncID) iter.Seq[BlockID] {
	return func(yield func(BlockID) bool) {
		o := e.links()
		for block := e.Batch.Funcs.FirstBlock[f]; block != None; block = o.nextBlock[block] {
			if !o.deleted[block] && !yield(block) {
				return
			}
		}
	}
}

// Rows yields the present rows of a block. The loop may delete or replace the
// row it is at, and does not visit rows that it inserts just after that one.
func (e *Editor) Rows(block BlockID) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for r := e.FirstRow(block); r != None; {
			next := e.Next(r)
			if e.Batch.Op[r] != OpInvalid && !yield(r) {
				return
			}
			r = next
		}
	}
}

// BlockOf returns the present block of a row. Its column is built on first use.
func (e *Editor) BlockOf(r Row) BlockID {
	o := e.links()
	if !o.blocksKnown {
		o.blocksKnown, o.blockOf = true, kernels.Resize(o.blockOf, e.Batch.Len())
		for block := range BlockID(len(o.blocks)) {
			o.claimRows(block)
		}
	}
	return o.blockOf[r]
}

func (o *rowOrder) claimRows(block BlockID) {
	for at := o.blocks[block].next; at.IsRow(); at = o.rows[at].next {
		o.blockOf[at] = block
	}
}

// AddBlock adds an empty block, which goes right after another of the same function.
func (e *Editor) AddBlock(after BlockID) BlockID {
	o := e.links()
	block := BlockID(len(o.blocks))
	o.blocks, o.deleted = append(o.blocks, link{block.Value(), block.Value()}), append(o.deleted, false)
	o.nextBlock = append(o.nextBlock, o.nextBlock[after])
	o.nextBlock[after] = block
	e.reordered, e.flowChanged = true, true
	e.record(undoEntry{kind: undoAddBlock, value: block.Value()})
	return block
}

// NameBlock names a block, unless the batch was read without names.
func (e *Editor) NameBlock(block BlockID, name string) {
	if b := e.Batch; len(b.Blocks.Name) > 0 {
		SetOptional(&b.Blocks.Name, block, b.Strings.Add(name))
	}
}

// DeleteBlock removes a block and its rows. By Commit, no operand may name it.
// The entry block can go only if the next block has taken over the parameters.
func (e *Editor) DeleteBlock(block BlockID) {
	for r := range e.Rows(block) {
		e.Delete(r)
	}
	e.order.deleted[block], e.reordered, e.flowChanged = true, true, true
	e.record(undoEntry{kind: undoDeleteBlock, value: block.Value()})
}

// MoveRest moves the rows after the cursor, which is in block from, to the end
// of block to. It leaves phis alone, and takes constant time unless BlockOf is in use.
func (e *Editor) MoveRest(from, to BlockID) {
	o := e.links()
	first, last := o.at(e.cursor).next, o.blocks[from].previous
	if !first.IsRow() {
		return
	}
	end := o.blocks[to].previous
	e.record(undoEntry{kind: undoMoveRest, row: Row(from), value: end, aux: uint32(to)})
	o.at(e.cursor).next, o.blocks[from].previous = from.Value(), e.cursor
	o.at(end).next, o.rows[first].previous = first, end
	o.rows[last].next, o.blocks[to].previous = to.Value(), last
	e.reordered, e.flowChanged = true, true
	for at := first; o.blocksKnown && at.IsRow(); at = o.rows[at].next {
		o.blockOf[at] = to
	}
}

// SplitBlock moves r and the rows after it to a new block, which it returns,
// and ends the old block with a branch there. The cursor is left before that branch.
func (e *Editor) SplitBlock(r Row) BlockID {
	head := e.BlockOf(r)
	tail := e.AddBlock(head)
	e.Before(r)
	e.MoveRest(head, tail)
	e.Before(e.Jump(tail))
	for _, to := range e.Batch.Successors(e.LastRow(tail)) {
		e.RenameIncoming(to.Block(), head, tail)
	}
	return tail
}

// SplitEdge puts a new block, which it returns, on the edge to successor i of a
// block. The cursor is left before its branch. The edge must not be an unwind
// edge or leave an indirectbr.
func (e *Editor) SplitEdge(from BlockID, i int) BlockID {
	b, terminator := e.Batch, e.LastRow(from)
	successors := b.Successors(terminator)
	to, middle := successors[i].Block(), e.AddBlock(from)
	e.SetOperand(terminator, uint32(len(b.OperandsOf(terminator))-len(successors)+i), middle.Value())
	e.renameIncoming(to, from, middle, false)
	e.placeCursor(middle.Value(), terminator.Value())
	e.Before(e.Jump(to))
	return middle
}

// RenameIncoming makes the phis of a block take from block now what they took from block was.
func (e *Editor) RenameIncoming(block, was, now BlockID) { e.renameIncoming(block, was, now, true) }

func (e *Editor) renameIncoming(block, was, now BlockID, everyEdge bool) {
	for phi := range e.Phis(block) {
		_, blocks := e.Batch.Incoming(phi)
		for step := range blocks {
			if i := (e.edgeHint + step) % len(blocks); blocks[i] == was.Value() {
				if e.SetOperand(phi, uint32(len(blocks)+i), now.Value()); !everyEdge {
					e.edgeHint = i
					break
				}
			}
		}
	}
}

// Phis yields the phis of a block, like Rows.
func (e *Editor) Phis(block BlockID) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for r := range e.Rows(block) {
			if e.Batch.Op[r] != OpPhi || !yield(r) {
				return
			}
		}
	}
}
