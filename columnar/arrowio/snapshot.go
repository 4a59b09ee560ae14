package arrowio

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// These bound a module's tables, and each batch with the names that it repeats.
// They keep every chunk within 32-bit offsets, though escaping may quadruple text.
const (
	maxText = 1 << 28
	maxData = 1 << 30
)

// Snapshot holds a module as it was read, until a [Writer] takes it. It is a
// quarter the size of the stored rows, and lets a module that fails leave none.
type Snapshot struct {
	module  *columnar.Module
	batches []snapshotBatch
	// extras has, for each batch and then for the module, the rows of other tables.
	extras [][]*Table
}

type snapshotBatch struct {
	*columnar.Batch
	hashes []uint64 // by function
}

// NewSnapshot starts the snapshot of a verified module, and takes the module over.
func NewSnapshot(m *columnar.Module) (*Snapshot, error) {
	if len(m.Strings.Data)+len(m.Asm) > maxText || len(m.Constants.Data) > maxData {
		return nil, tooMuchText(m)
	}
	batches := m.Bodies.Batches()
	return &Snapshot{m, make([]snapshotBatch, batches), make([][]*Table, batches+1)}, nil
}

func tooMuchText(m *columnar.Module) error {
	return m.Unsupported(columnar.None, "exporting more than %d MiB of names, or %d MiB of constant data", maxText>>20, maxData>>20)
}

// Add copies batch i, which is verified and as it was read, with the structural
// hash of each function. Different goroutines may add different batches at once.
func (s *Snapshot) Add(i int, b *columnar.Batch, hashes []uint64) error {
	m, text := s.module, len(b.Strings.Data)
	for r, op := range b.Op {
		if op.Is(columnar.IsCall) {
			text += len(calleeName(b, columnar.Row(r)))
		} else if isAtomic(op, b.Flags[r]) {
			text += len(m.Strings.Get(columnar.SyncScope(b.Aux[r])))
		}
	}
	for _, names := range [...][]columnar.StringID{b.Attachments.Name, b.Calls.BundleTag} {
		for _, name := range names {
			text += len(m.Strings.Get(name))
		}
	}
	if text > maxText || len(b.Local.Data) > maxData {
		return tooMuchText(m)
	}
	s.batches[i] = snapshotBatch{new(columnar.Batch), slices.Clone(hashes)}
	s.batches[i].CopyFrom(b)
	return nil
}

// Batch returns the copy of batch i, which must not be changed.
func (s *Snapshot) Batch(i int) *columnar.Batch { return s.batches[i].Batch }

// AddRows takes rows for one of the writer's extra tables. Their values are those
// of batch i; where i is the number of batches, they are the module's.
func (s *Snapshot) AddRows(i int, rows Rows) { s.extras[i] = append(s.extras[i], rows.table()) }

// DropRows forgets all that AddRows was given for the table that like belongs to.
func (s *Snapshot) DropRows(like Rows) {
	for i, tables := range s.extras {
		s.extras[i] = slices.DeleteFunc(tables, func(t *Table) bool { return t.name == like.table().name })
	}
}

// Detach makes the snapshot independent of the module's input, once it is whole.
func (s *Snapshot) Detach() {
	m := s.module
	m.SourceFile, m.Triple = strings.Clone(m.SourceFile), strings.Clone(m.Triple)
	m.DataLayout, m.Asm, m.Bodies = strings.Clone(m.DataLayout), strings.Clone(m.Asm), nil
}

type moduleSize struct{ ids, functions, instructions int64 }

func (s *Snapshot) size() (size moduleSize) {
	ids := numberModule(1, s.module)
	for _, b := range s.batches {
		ids.enter(b.Batch)
		size.functions += int64(b.NumFuncs())
		size.instructions += int64(b.NumInstructions())
	}
	size.ids = ids.last
	return size
}
