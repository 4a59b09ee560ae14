package arrowio

import (
	"cmp"
	"encoding/json"
	"iter"
	"sync"

	"github.com/batchc/batchc/columnar"
)

// Stored is a module of a dataset.
type Stored struct {
	About
	// Share is how much of the part comes before it.
	Share float64
	// Decode returns the module, frozen. It may be called once, on any goroutine, unless Status is set.
	Decode func() (*columnar.Module, error)
}

// storedRows holds the columns that decoding needs of a module, and the decoder's storage.
type storedRows struct {
	*irTables
	list []*Table

	batch      columnar.Batch
	spareSlots []slot
}

var spareRows = sync.Pool{New: func() any {
	ir, list := newIRTables()
	for _, t := range list {
		t.dropDerived()
	}
	return &storedRows{irTables: ir, list: list}
}}

// windowRows is how many instructions or operands are read ahead. They take
// several times the memory of the module, so one that has more is decoded as it is read.
const windowRows = 1 << 16

// Modules yields the part's modules in order. An error ends it.
func (p Part) Modules(options columnar.ReadOptions) iter.Seq2[*Stored, error] {
	return func(yield func(*Stored, error) bool) {
		shapes := spareRows.Get().(*storedRows)
		r, err := p.openReader(shapes.list)
		if spareRows.Put(shapes); err != nil {
			yield(nil, err)
			return
		}
		defer r.close()
		for i := range r.manifest.Modules {
			s, err := r.stored(i, options)
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
}

func (r *partReader) stored(i int, options columnar.ReadOptions) (*Stored, error) {
	module, rows := &r.manifest.Modules[i], spareRows.Get().(*storedRows)
	err := r.read(module, rows.list, func(t *Table) int {
		if t == &rows.Instructions.Table || t == &rows.Operands.Table {
			return windowRows
		}
		return allRows(t)
	})
	if err != nil {
		return nil, err
	}
	s := &Stored{Share: float64(i) / float64(len(r.manifest.Modules))}
	if s.About, err = rows.Modules.about(module); err != nil {
		return nil, err
	}
	d := &decoder{storedRows: rows, options: options,
		moreInstructions: r.rest(&rows.Instructions.Table), moreOperands: r.rest(&rows.Operands.Table)}
	s.Decode = func() (*columnar.Module, error) {
		defer spareRows.Put(rows)
		return d.decode(s.Name, module)
	}
	if d.moreInstructions != nil || d.moreOperands != nil {
		m, err := s.Decode()
		s.Decode = func() (*columnar.Module, error) { return m, err }
	}
	return s, nil
}

// rest returns the cursor of a table, if read has left some of the module's rows in it.
func (r *partReader) rest(t *Table) *cursor {
	for _, c := range r.cursors {
		if c.chunk.name == t.name && c.left > 0 {
			return c
		}
	}
	return nil
}

// about undoes add.
func (t *moduleTable) about(module *manifestModule) (About, error) {
	if t.rows() != 1 || t.module.wide[0] != module.ID {
		return About{}, damaged("the manifest and the table of modules disagree")
	}
	about := About{Key: module.ID, Digest: module.Digest, Name: t.Name.textAt(0), Path: t.Path.textAt(0),
		Error: t.Error.textAt(0), Cause: t.Cause.textAt(0), CompileError: t.CompileError.textAt(0)}
	if status := t.Status.textAt(0); status != statusOK {
		about.Status = cmp.Or(status, "error")
	}
	if properties := t.Properties.bytesAt(0); len(properties) > 0 && json.Unmarshal(properties, &about.Properties) != nil {
		return About{}, damaged("a module's properties are not a JSON object of strings")
	}
	return about, nil
}
