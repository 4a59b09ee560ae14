// Package arrowio stores modules as a dataset of Arrow IPC or Parquet files, and
// reads them back. docs/schema.md describes the tables.
//
// A dataset is a folder of tables, and a table a folder of files. A part is one
// file of each table, which together hold a run of whole modules, and a manifest
// that is written last. A part without its manifest is not read.
//
// The stored form is for people who write SQL, and for every later release. So
// it holds LLVM's words, never the numbers of Go constants.
package arrowio

import (
	"io"
)

// Version is the version of the schema that this package writes. It reads that
// and all earlier ones.
const Version = 1

// versionKey names the version in each file's metadata.
const versionKey = "batchc.schema_version"

// Format is a file format, spelled as its extension.
type Format string

// The formats.
const (
	Arrow   Format = "arrow"
	Parquet Format = "parquet"
)

// IsKnown reports whether f is one of the formats.
func (f Format) IsKnown() bool { return f == Arrow || f == Parquet }

// chunkWriter appends rows to a file, as a record batch or a row group a call.
type chunkWriter interface {
	write(rows *Table) error
	io.Closer
}

// chunkReader reads the record batches or the row groups of a file. Like the
// libraries below it, it may panic on a damaged file.
type chunkReader interface {
	chunks() int
	// read fills the columns of an empty table.
	read(chunk int, into *Table) error
}

func (f Format) newWriter(out *countingWriter, shape *Table) (chunkWriter, error) {
	if f == Parquet {
		return newParquetWriter(out, shape)
	}
	return newIPCWriter(out, shape)
}

func (f Format) newReader(in *io.SectionReader, buffers *arena) (chunkReader, error) {
	if f == Parquet {
		return newParquetReader(in, buffers)
	}
	return newIPCReader(in, buffers)
}

// chunkBytes is how much of a table is gathered before it is written. Arrow's
// chunks stay in the processor's cache; Parquet's readers want larger ones.
func (f Format) chunkBytes() int {
	if f == Parquet {
		return 2 << 20
	}
	return 512 << 10
}
