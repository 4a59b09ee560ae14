package arrowio

import (
	"cmp"
)

// partWriter writes one part after another.
type partWriter struct {
	ir     *irTables
	tables []*Table // the IR's, then the extras
	byName map[string]*Table

	part     Part // has no name between parts
	manifest manifest
	rows     int // of all tables
	swept    int // what rows was when all were last written out
}

func newPartWriter(format Format, recipe string, extras []Rows) *partWriter {
	w := &partWriter{byName: map[string]*Table{}, manifest: manifest{Version: Version, Format: format, Recipe: recipe}}
	w.ir, w.tables = newIRTables()
	for _, extra := range extras {
		w.tables = append(w.tables, extra.table().emptyCopy())
	}
	for _, t := range w.tables {
		w.byName[t.name] = t
	}
	return w
}

func (w *partWriter) isOpen() bool { return w.part.Name != "" }

func (w *partWriter) open(part Part) {
	w.part, w.rows, w.swept, w.manifest.Files, w.manifest.Modules = part, 0, 0, nil, nil
	for _, t := range w.tables {
		t.file = newTableFile(part.tablePath(t.name, w.manifest.Format), w.manifest.Format, t)
		w.manifest.Files = append(w.manifest.Files, manifestFile{Table: t.name})
	}
}

// endModule notes that the rows appended since the previous module are this one's.
func (w *partWriter) endModule(module manifestModule) (err error) {
	// Now and then every table is written out, so that the slow ones never hold a whole chunk each.
	const sweepRows = 1 << 21
	sweeps := w.rows-w.swept >= sweepRows
	if sweeps {
		w.swept = w.rows
	}
	module.Rows = make([]int, len(w.tables))
	for i, t := range w.tables {
		if t.spill(module.ID); sweeps {
			t.flush()
		}
		total := &w.manifest.Files[i].Rows
		module.Rows[i] = t.file.rows + t.rows() - *total
		*total, w.rows, err = *total+module.Rows[i], w.rows+module.Rows[i], cmp.Or(err, t.file.err)
	}
	w.manifest.Modules = append(w.manifest.Modules, module)
	if err != nil {
		w.discard()
	}
	return err
}

// publish completes the open part, if there is one. No file appears until all are whole.
func (w *partWriter) publish() error {
	if !w.isOpen() {
		return nil
	}
	defer w.discard()
	for i, t := range w.tables {
		t.flush()
		t.file.try(func() error { return cmp.Or(t.file.chunks.Close(), t.file.out.buffer.Flush()) })
		if t.file.err != nil {
			return t.file.err
		}
		w.manifest.Files[i].Checksum = t.file.out.sum.Sum64()
	}
	for _, t := range w.tables {
		if err := t.file.file.Publish(); err != nil {
			return err
		}
	}
	return w.part.writeManifest(&w.manifest)
}

// discard drops what has not been published of the open part.
func (w *partWriter) discard() {
	for _, t := range w.tables {
		t.file.file.Discard()
		t.reset()
	}
	w.part = Part{}
}
