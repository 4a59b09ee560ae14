package columnar

import (
	"iter"

	"github.com/batchc/batchc/kernels"
)

// useIndex lists the uses of each row. Entries are only added: one is current
// if it is the latest for its operand and its user is alive. Entry 0 ends a list.
type useIndex struct {
	built   bool
	first   []uint32 // by row; optional
	latest  []uint32 // by position in Operands; optional
	entries []useEntry
}

type useEntry struct {
	user          Row
	operand, next uint32
}

// Uses yields each live row that uses r, with the position of the operand, in
// no particular order. The index is built on first use; from then on Replace
// rewrites operands at once. The loop may edit, and does not visit new uses.
func (e *Editor) Uses(r Row) iter.Seq2[Row, uint32] {
	return func(yield func(Row, uint32) bool) {
		b, u := e.Batch, &e.uses
		if !u.built {
			e.buildUses()
		}
		for at := Optional(u.first, r); at != 0; at = u.entries[at].next {
			use := u.entries[at]
			current := u.latest[b.First[use.user]+use.operand] == at && b.Op[use.user] != OpInvalid
			if current && !yield(use.user, use.operand) {
				return
			}
		}
	}
}

// IsUsed reports whether a live row uses r.
func (e *Editor) IsUsed(r Row) bool {
	for range e.Uses(r) {
		return true
	}
	return false
}

func (e *Editor) buildUses() {
	b, u := e.Batch, &e.uses
	u.first, u.latest = kernels.Zeroed(u.first, b.Len()), kernels.Zeroed(u.latest, len(b.Operands))
	u.built, u.entries = true, append(u.entries[:0], useEntry{})
	for r := range Row(b.Len()) {
		e.indexOperands(r)
	}
}

func (e *Editor) indexOperands(r Row) {
	for i := range e.Batch.OperandsOf(r) {
		e.indexOperand(r, uint32(i))
	}
}

func (e *Editor) indexOperand(r Row, i uint32) {
	u, slot := &e.uses, e.Batch.First[r]+i
	v, entry := e.Batch.Operands[slot], uint32(0)
	if now := e.Resolve(v); now != v {
		e.SetOperand(r, i, now)
		return
	}
	if v.IsRow() {
		entry = uint32(len(u.entries))
		u.entries = append(u.entries, useEntry{r, i, Optional(u.first, v)})
		SetOptional(&u.first, v, entry)
	}
	SetOptional(&u.latest, slot, entry)
}
