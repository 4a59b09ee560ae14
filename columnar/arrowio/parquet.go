package arrowio

import (
	"cmp"
	"io"
	"strconv"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/apache/arrow/go/v17/parquet/schema"
	"github.com/klauspost/compress/zstd"
)

func (c *column) parquetType() (schema.LogicalType, parquet.Type) {
	switch c.storage {
	case storesInt64:
		return schema.NoLogicalType{}, parquet.Types.Int64
	case storesFloat:
		return schema.NoLogicalType{}, parquet.Types.Double
	case storesInt32:
		return schema.NoLogicalType{}, parquet.Types.Int32
	case storesBool:
		return schema.NoLogicalType{}, parquet.Types.Boolean
	case storesBytes:
		return schema.NoLogicalType{}, parquet.Types.ByteArray
	}
	return schema.StringLogicalType{}, parquet.Types.ByteArray
}

// reusingCodec is the library's Zstandard, which would build an encoder for every page.
type reusingCodec struct {
	compress.Codec
	encoders *sync.Pool
}

// fastest is the level that batchc writes.
const fastest = 1

func (c reusingCodec) EncodeLevel(dst, src []byte, level int) []byte {
	if level != fastest {
		return c.Codec.EncodeLevel(dst, src, level)
	}
	encoder := c.encoders.Get().(*zstd.Encoder)
	defer c.encoders.Put(encoder)
	return encoder.EncodeAll(src, dst[:0])
}

var registerCodec = sync.OnceValue(func() error {
	codec, err := compress.GetCodec(compress.Codecs.Zstd)
	compress.RegisterCodec(compress.Codecs.Zstd, reusingCodec{codec, &sync.Pool{New: func() any {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithZeroFrames(true),
			zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20), zstd.WithEncoderCRC(false)) // fails only for a wrong option
		return encoder
	}}})
	return err
})

// pageBytes is small because the library reuses its buffers only from page to page of one chunk.
const pageBytes = 64 << 10

// parquetWriter writes a Parquet file.
type parquetWriter struct{ *file.Writer }

// parquetScratch holds a column in the form that the library takes: without its nulls.
type parquetScratch struct {
	flags, bitmap []byte
	levels        []int16
	wide          []int64
	narrow        []int32
	strings       []parquet.ByteArray
}

var parquetScratches = sync.Pool{New: func() any { return new(parquetScratch) }}

func newParquetWriter(out io.Writer, shape *Table) (chunkWriter, error) {
	var fields schema.FieldList
	properties := []parquet.WriterProperty{parquet.WithCreatedBy("batchc"), parquet.WithDictionaryDefault(false),
		parquet.WithCompression(compress.Codecs.Zstd), parquet.WithCompressionLevel(fastest),
		parquet.WithBatchSize(1 << 12), parquet.WithDataPageSize(pageBytes)}
	for _, c := range shape.columns {
		repetition := parquet.Repetitions.Required
		if c.optional {
			repetition = parquet.Repetitions.Optional
		}
		logical, physical := c.parquetType()
		fields = append(fields, schema.Must(schema.NewPrimitiveNodeLogical(c.name, repetition, logical, physical, -1, -1)))
		// Ranges let a reader skip row groups by ID, and say little of strings.
		properties = append(properties, parquet.WithDictionaryFor(c.name, c.storage == storesWord),
			parquet.WithStatsFor(c.name, c.storage == storesInt64 && !c.optional))
	}
	root := schema.MustGroup(schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1))
	version := metadata.NewKeyValueMetadata()
	if err := cmp.Or(registerCodec(), version.Append(versionKey, strconv.Itoa(Version))); err != nil {
		return nil, err
	}
	return parquetWriter{file.NewParquetWriter(out, root,
		file.WithWriterProps(parquet.NewWriterProperties(properties...)), file.WithWriteMetadata(version))}, nil
}

func (w parquetWriter) write(rows *Table) error {
	scratch := parquetScratches.Get().(*parquetScratch)
	defer parquetScratches.Put(scratch)
	group := w.AppendRowGroup()
	for _, c := range rows.columns {
		chunk, err := group.NextColumn()
		if err != nil {
			return err
		}
		if err := scratch.write(chunk, c); err != nil {
			return err
		}
	}
	return group.Close()
}

func (s *parquetScratch) write(chunk file.ColumnChunkWriter, c *column) (err error) {
	var flags []byte
	var levels []int16
	if c.optional {
		s.flags, s.levels = c.presence(s.flags), s.levels[:0]
		flags, levels = s.flags, extend(&s.levels, c.rows())
		for row, flag := range flags {
			levels[row] = int16(flag)
		}
	}
	switch chunk := chunk.(type) {
	case *file.Int64ColumnChunkWriter:
		_, err = chunk.WriteBatch(withoutNulls(&s.wide, c.wide, flags), levels, nil)
	case *file.Float64ColumnChunkWriter:
		_, err = chunk.WriteBatch(reinterpret[float64](withoutNulls(&s.wide, c.wide, flags)), levels, nil)
	case *file.Int32ColumnChunkWriter:
		_, err = chunk.WriteBatch(withoutNulls(&s.narrow, c.narrow, flags), levels, nil)
	case *file.BooleanColumnChunkWriter:
		_, err = chunk.WriteBatch(c.marks, nil, nil)
	case *file.ByteArrayColumnChunkWriter:
		if c.storage == storesWord {
			return s.writeWords(chunk, c, flags, levels)
		}
		s.strings = s.strings[:0]
		for row := range c.rows() {
			if flags == nil || flags[row] != 0 {
				s.strings = append(s.strings, c.bytesAt(row))
			}
		}
		_, err = chunk.WriteBatch(s.strings, levels, nil)
	}
	return err
}

// writeWords hands over the codes as they are, which spares hashing each word.
func (s *parquetScratch) writeWords(chunk *file.ByteArrayColumnChunkWriter, c *column, flags []byte, levels []int16) error {
	if err := chunk.CurrentEncoder().(interface{ PutDictionary(arrow.Array) error }).PutDictionary(c.words.array()); err != nil {
		return err
	}
	buffers, nulls := []*memory.Buffer{nil, buffer(c.codes)}, 0
	if flags != nil {
		nulls = len(flags) - packBits(&s.bitmap, flags)
		buffers[0] = buffer(s.bitmap)
	}
	return chunk.WriteDictIndices(array.NewInt16Data(array.NewData(arrow.PrimitiveTypes.Int16, c.rows(), buffers, nil, nulls, 0)), levels, nil)
}

// withoutNulls returns the values whose flag is 1, or all if there are no flags.
func withoutNulls[T any](scratch *[]T, values []T, flags []byte) []T {
	if flags == nil {
		return values
	}
	*scratch = (*scratch)[:0]
	kept, n := extend(scratch, len(values)), 0
	for row, value := range values {
		kept[n] = value
		n += int(flags[row])
	}
	return kept[:n]
}

func newParquetReader(in *io.SectionReader) (chunkReader, error) {
	reader, err := file.NewParquetReader(in)
	next := 0
	return func(into *Table) error {
		if next == reader.NumRowGroups() {
			return io.EOF
		}
		scratch := parquetScratches.Get().(*parquetScratch)
		defer parquetScratches.Put(scratch)
		group := reader.RowGroup(next)
		next++
		into.reset()
		for _, c := range into.columns {
			i := reader.MetaData().Schema.ColumnIndexByName(c.name)
			if _, physical := c.parquetType(); i < 0 || reader.MetaData().Schema.Column(i).PhysicalType() != physical {
				return c.missing()
			}
			chunk, err := group.Column(i)
			if err != nil {
				return err
			}
			if err := scratch.read(chunk, c, int(group.NumRows())); err != nil {
				return err
			}
		}
		return nil
	}, err
}

// read fills an empty column from a chunk of its type.
func (s *parquetScratch) read(chunk file.ColumnChunkReader, c *column, rows int) (err error) {
	s.levels = s.levels[:0]
	repeat(&s.levels, 1, rows) // as they stay for a required column
	switch chunk := chunk.(type) {
	case *file.Int64ColumnChunkReader:
		err = readSpaced(chunk.ReadBatch, extend(&c.wide, rows), s.levels)
	case *file.Float64ColumnChunkReader:
		err = readSpaced(chunk.ReadBatch, reinterpret[float64](extend(&c.wide, rows)), s.levels)
	case *file.Int32ColumnChunkReader:
		err = readSpaced(chunk.ReadBatch, extend(&c.narrow, rows), s.levels)
	case *file.BooleanColumnChunkReader:
		return readSpaced(chunk.ReadBatch, extend(&c.marks, rows), s.levels)
	case *file.ByteArrayColumnChunkReader:
		return s.readStrings(chunk, c)
	}
	if err == nil && c.optional {
		c.settleNulls(func(row int) bool { return s.levels[row] == 0 })
	}
	return err
}

// readSpaced reads a value for each level, and leaves a zero for each null.
func readSpaced[T any](read func(int64, []T, []int16, []int16) (int64, int, error), values []T, levels []int16) error {
	rows, present, err := read(int64(len(levels)), values, levels, nil)
	if err != nil || int(rows) != len(levels) {
		return cmp.Or(err, io.ErrUnexpectedEOF)
	}
	for row := len(levels) - 1; row >= present; row-- {
		var value T
		if levels[row] != 0 {
			present--
			value = values[present]
		}
		values[row] = value
	}
	return nil
}

func (s *parquetScratch) readStrings(chunk *file.ByteArrayColumnChunkReader, c *column) error {
	s.strings = s.strings[:0]
	if err := readSpaced(chunk.ReadBatch, extend(&s.strings, len(s.levels)), s.levels); err != nil {
		return err
	}
	for row, value := range s.strings {
		switch {
		case c.storage != storesWord:
			c.data = append(c.data, value...)
			c.endString()
		case s.levels[row] == 0:
			c.codes = append(c.codes, noCode)
		default:
			code, err := c.codeOf(value)
			if err != nil {
				return err
			}
			c.codes = append(c.codes, code)
		}
	}
	return nil
}
