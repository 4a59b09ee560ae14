package arrowio

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/internal/atomicfile"
)

// countingWriter buffers and sums a file. It keeps its first error, since the
// Parquet library drops some.
type countingWriter struct {
	buffer *bufio.Writer
	sum    *xxhash.Digest
	size   int64
}

func (w *countingWriter) Write(data []byte) (int, error) {
	_, _ = w.sum.Write(data) // never fails
	w.size += int64(len(data))
	return w.buffer.Write(data)
}

// Tell is for the Parquet writer.
func (w *countingWriter) Tell() int64 { return w.size }

// Seek only tells the position, which is all that the IPC writer asks.
func (w *countingWriter) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return w.size, nil
}

// tableFile is a table's file in the part that is being written.
type tableFile struct {
	format Format
	file   *atomicfile.File
	out    countingWriter
	chunks chunkWriter
	rows   int // written so far
	err    error
}

func newTableFile(path string, format Format, shape *Table) *tableFile {
	f := &tableFile{format: format, file: atomicfile.New(path, true)}
	f.out = countingWriter{buffer: bufio.NewWriterSize(f.file, 32<<10), sum: xxhash.New()}
	f.try(func() (err error) { f.chunks, err = format.newWriter(&f.out, shape); return err })
	return f
}

// try calls the library unless the file has failed already.
func (f *tableFile) try(call func() error) {
	if f.err == nil {
		if err := guarded(call); err != nil {
			f.err = cmp.Or(f.out.buffer.Flush(), err) // the file's own error says more
		}
	}
}

// spill gives the latest rows their module, and writes the table out if it is large.
func (t *Table) spill(module ID) {
	repeat(&t.module.wide, module, t.rows()-len(t.module.wide))
	if t.bytes() >= t.file.format.chunkBytes() {
		t.flush()
	}
}

func (t *Table) flush() {
	if t.rows() == 0 {
		return
	}
	for _, c := range t.columns {
		if c.storage == storesText {
			c.escapeText()
		}
	}
	t.file.try(func() error { return t.file.chunks.write(t) })
	t.file.rows += t.rows()
	t.reset()
}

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
