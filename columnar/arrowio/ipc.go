package arrowio

import (
	"io"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

func (c *column) arrowType() arrow.DataType {
	switch c.storage {
	case storesInt64:
		return arrow.PrimitiveTypes.Int64
	case storesFloat:
		return arrow.PrimitiveTypes.Float64
	case storesInt32:
		return arrow.PrimitiveTypes.Int32
	case storesWord:
		return &arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int16, ValueType: arrow.BinaryTypes.String}
	case storesBool:
		return arrow.FixedWidthTypes.Boolean
	case storesText:
		return arrow.BinaryTypes.String
	}
	return arrow.BinaryTypes.Binary
}

func (v *vocabulary) array() arrow.Array {
	words := array.NewStringBuilder(memory.DefaultAllocator)
	words.AppendValues(v.words, nil)
	return words.NewArray()
}

// ipcWriter writes an Arrow IPC file, uncompressed so that readers can map it.
type ipcWriter struct {
	*ipc.FileWriter
	schema       *arrow.Schema
	dictionaries []arrow.ArrayData // by column
	bitmaps      [][]byte          // by column
	flags        []byte
}

func newIPCWriter(out io.WriteSeeker, shape *Table) (_ chunkWriter, err error) {
	w := &ipcWriter{dictionaries: make([]arrow.ArrayData, len(shape.columns)), bitmaps: make([][]byte, len(shape.columns))}
	var fields []arrow.Field
	for i, c := range shape.columns {
		fields = append(fields, arrow.Field{Name: c.name, Type: c.arrowType(), Nullable: c.optional})
		if c.storage == storesWord {
			w.dictionaries[i] = c.words.array().Data()
		}
	}
	metadata := arrow.NewMetadata([]string{versionKey}, []string{strconv.Itoa(Version)})
	w.schema = arrow.NewSchema(fields, &metadata)
	w.FileWriter, err = ipc.NewFileWriter(out, ipc.WithSchema(w.schema))
	return w, err
}

func (w *ipcWriter) write(rows *Table) error {
	arrays := make([]arrow.Array, len(rows.columns))
	for i, c := range rows.columns {
		arrays[i] = array.MakeFromData(w.wrap(i, c))
	}
	return w.Write(array.NewRecord(w.schema, arrays, int64(rows.rows())))
}

// wrap views column i as an array. Only its bitmap is made.
func (w *ipcWriter) wrap(i int, c *column) arrow.ArrayData {
	buffers, nulls := []*memory.Buffer{nil, nil}, 0
	if c.optional {
		w.flags = c.presence(w.flags)
		present := packBits(&w.bitmaps[i], w.flags)
		buffers[0], nulls = buffer(w.bitmaps[i]), c.rows()-present
	}
	switch c.storage {
	case storesInt64, storesFloat:
		buffers[1] = buffer(c.wide)
	case storesInt32:
		buffers[1] = buffer(c.narrow)
	case storesWord:
		buffers[1] = buffer(c.codes)
		return array.NewDataWithDictionary(w.schema.Field(i).Type, c.rows(), buffers, nulls, 0, w.dictionaries[i].(*array.Data))
	case storesBool:
		packBits(&w.bitmaps[i], reinterpret[byte](c.marks))
		buffers[1] = buffer(w.bitmaps[i])
	default:
		buffers = append(buffers[:1], buffer(c.ends), buffer(c.data))
	}
	return array.NewData(w.schema.Field(i).Type, c.rows(), buffers, nil, nulls, 0)
}

type ipcReader struct{ *ipc.FileReader }

func newIPCReader(in *io.SectionReader, buffers *arena) (chunkReader, error) {
	file, err := ipc.NewFileReader(in, ipc.WithAllocator(buffers))
	return ipcReader{file}, err
}

func (r ipcReader) chunks() int { return r.NumRecords() }

func (r ipcReader) read(chunk int, into *Table) error {
	record, err := r.RecordAt(chunk)
	if err != nil {
		return err
	}
	for _, c := range into.columns {
		found := record.Schema().FieldIndices(c.name)
		if len(found) != 1 || !arrow.TypeEqual(record.Column(found[0]).DataType(), c.arrowType()) {
			return c.missing()
		}
		if err := c.readArray(record.Column(found[0])); err != nil {
			return err
		}
	}
	return nil
}

// readArray fills an empty column from an array of its type. The array is
// as wrap made it, so a null that has no mark is negative or empty already.
func (c *column) readArray(values arrow.Array) error {
	switch values := values.(type) {
	case *array.Int64:
		c.wide = append(c.wide, values.Int64Values()...)
	case *array.Float64:
		c.wide = append(c.wide, reinterpret[int64](values.Float64Values())...)
	case *array.Int32:
		c.narrow = append(c.narrow, values.Int32Values()...)
	case *array.Dictionary:
		return c.readDictionary(values)
	case *array.Boolean:
		for row := range values.Len() {
			c.marks = append(c.marks, values.Value(row))
		}
	default:
		strings := array.NewBinaryData(values.Data())
		c.ends, c.data = append(c.ends[:0], strings.ValueOffsets()...), append(c.data, strings.ValueBytes()...)
	}
	for row := 0; c.marked && row < values.Len(); row++ {
		c.marks = append(c.marks, values.IsValid(row))
	}
	return nil
}

func (c *column) readDictionary(values *array.Dictionary) (err error) {
	const unread = noCode - 1
	words := values.Dictionary().(*array.String)
	codes := []int16{noCode} // by the stored code plus one
	repeat(&codes, unread, words.Len())
	column := extend(&c.codes, values.Len())
	for row, stored := range values.Indices().(*array.Int16).Int16Values() {
		if codes[stored+1] == unread {
			if codes[stored+1], err = c.codeOf([]byte(words.Value(int(stored)))); err != nil {
				return err
			}
		}
		column[row] = codes[stored+1]
	}
	return nil
}
