package corpus

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"

	"github.com/batchc/batchc/internal/panics"
)

// contentColumn holds the modules of a Parquet corpus.
const contentColumn = "content"

// guarded runs the Parquet library, which panics on some damaged files.
func guarded(read func() error) error {
	if err := panics.AsError(read); err != nil {
		return fmt.Errorf("damaged Parquet file: %w", err)
	}
	return nil
}

// parquet visits the rows of a table, a page at a time. Shards take whole row groups.
func (w *walker) parquet(at place, s *source) error {
	content, err := s.randomAccess()
	if err != nil {
		return err
	}
	var table *file.Reader
	err = guarded(func() (err error) {
		properties := parquet.NewReaderProperties(memory.DefaultAllocator)
		properties.BufferedStreamEnabled = true
		table, err = file.NewParquetReader(content, file.WithReadProps(properties))
		return err
	})
	if err != nil {
		return err
	}
	schema := table.MetaData().Schema
	if i := schema.ColumnIndexByName(contentColumn); i < 0 || schema.Column(i).PhysicalType() != parquet.Types.ByteArray {
		return fmt.Errorf("a Parquet corpus needs a binary column named %q", contentColumn)
	}
	var row int64
	if s.file != nil {
		w.fraction = func() float64 { return float64(row) / float64(max(table.NumRows(), 1)) }
	}
	for group, metadata := range table.MetaData().GetRowGroups() {
		w.found++
		end := row + metadata.GetNumRows()
		var columns []columnReader
		at.zone = zoneOf(at.path, group)
		for owned := w.corpus.Shard.owns(at.zone); owned && row < end && !w.done(); row++ {
			e := &Entry{loaded: true}
			damage := guarded(func() (err error) {
				if columns == nil {
					if columns, err = openColumns(table.RowGroup(group)); err != nil {
						return err
					}
				}
				return e.readRow(columns)
			})
			if damage != nil {
				e.err, owned = fmt.Errorf("%w; the rest of its row group is lost", damage), false
			}
			member, _ := at.member(strconv.FormatInt(row, 10))
			w.emit(member, e)
		}
		row = end
	}
	return nil
}

// columnReader reads a column a row at a time. The value is nil for a null, and
// is valid until the next call.
type columnReader struct {
	name string
	next func() (any, error)
}

// openColumns returns readers for the columns that hold one plain value a row.
func openColumns(group *file.RowGroupReader) ([]columnReader, error) {
	var columns []columnReader
	for i := range group.NumColumns() {
		chunk, err := group.Column(i)
		if err != nil {
			return nil, err
		}
		column := columnReader{name: chunk.Descriptor().Path()}
		switch chunk := chunk.(type) {
		case *file.ByteArrayColumnChunkReader:
			column.next = rowReader(chunk.ReadBatch)
		case *file.BooleanColumnChunkReader:
			column.next = rowReader(chunk.ReadBatch)
		case *file.Int32ColumnChunkReader:
			column.next = rowReader(chunk.ReadBatch)
		case *file.Int64ColumnChunkReader:
			column.next = rowReader(chunk.ReadBatch)
		case *file.Float32ColumnChunkReader:
			column.next = rowReader(chunk.ReadBatch)
		case *file.Float64ColumnChunkReader:
			column.next = rowReader(chunk.ReadBatch)
		}
		if column.next != nil && chunk.Descriptor().MaxRepetitionLevel() == 0 {
			columns = append(columns, column)
		}
	}
	return columns, nil
}

func rowReader[T any](read func(int64, []T, []int16, []int16) (int64, int, error)) func() (any, error) {
	value, level := make([]T, 1), make([]int16, 1)
	return func() (any, error) {
		switch rows, values, err := read(1, value, level, nil); {
		case err != nil:
			return nil, err
		case rows == 0:
			return nil, io.ErrUnexpectedEOF
		case values == 0:
			return nil, nil
		}
		return value[0], nil
	}
}

func (e *Entry) readRow(columns []columnReader) error {
	for _, column := range columns {
		value, err := column.next()
		if err != nil {
			return err
		}
		if column.name == contentColumn {
			data, _ := value.(parquet.ByteArray)
			e.data = bytes.Clone(data)
		} else if value != nil {
			e.Columns = append(e.Columns, Column{column.name, fmt.Sprint(value)})
		}
	}
	if len(e.data) == 0 {
		e.err = errors.New("the row has no content")
	}
	return nil
}
