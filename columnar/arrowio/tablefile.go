package arrowio

import (
	"bufio"
	"cmp"
	"errors"
	"io"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/internal/atomicfile"
	"github.com/batchc/batchc/internal/panics"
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
		if err := panics.AsError(call); err != nil {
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
