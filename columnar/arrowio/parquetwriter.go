package arrowio

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"sync"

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

func (c *column) parquetEncoding() parquet.Encoding {
	switch c.storage {
	case storesInt64, storesInt32:
		return parquet.Encodings.DeltaBinaryPacked
	case storesWord:
		return parquet.Encodings.RLEDict
	}
	return parquet.Encodings.Plain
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

const parquetMagic = "PAR1"

// parquetWriter writes a Parquet file, with one page for each column of a chunk.
type parquetWriter struct {
	out    *countingWriter
	footer *metadata.FileMetaDataBuilder
	groups int
}

func newParquetWriter(out *countingWriter, shape *Table) (chunkWriter, error) {
	var fields schema.FieldList
	properties := []parquet.WriterProperty{parquet.WithCreatedBy("batchc"), parquet.WithCompression(compress.Codecs.Zstd)}
	for _, c := range shape.columns {
		repetition := parquet.Repetitions.Required
		if c.optional {
			repetition = parquet.Repetitions.Optional
		}
		logical, physical := c.parquetType()
		fields = append(fields, schema.Must(schema.NewPrimitiveNodeLogical(c.name, repetition, logical, physical, -1, -1)))
		if c.storage != storesWord {
			properties = append(properties, parquet.WithEncodingFor(c.name, c.parquetEncoding()))
		}
	}
	root := schema.MustGroup(schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1))
	footer := metadata.NewFileMetadataBuilder(schema.NewSchema(root), parquet.NewWriterProperties(properties...), nil)
	_, err := out.Write([]byte(parquetMagic))
	return &parquetWriter{out: out, footer: footer}, cmp.Or(err, registerCodec(), footer.AppendKeyValueMetadata(versionKey, strconv.Itoa(Version)))
}

func (w *parquetWriter) write(rows *Table) error {
	e := pageEncoders.Get().(*pageEncoder)
	defer pageEncoders.Put(e)
	group := w.footer.AppendRowGroup()
	group.SetNumRows(rows.rows())
	size := 0
	for _, c := range rows.columns {
		if err := e.writeColumn(w.out, group.NextColumnChunk(), c); err != nil {
			return err
		}
		size += len(e.page)
	}
	w.groups++
	return group.Finish(int64(size), int16(w.groups-1))
}

func (w *parquetWriter) Close() error {
	footer, err := w.footer.Finish()
	if err != nil {
		return err
	}
	size, err := footer.WriteTo(w.out, nil)
	if err == nil {
		_, err = w.out.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(size)), parquetMagic...))
	}
	return err
}

// pageEncoder keeps the storage for encoding one column after another.
type pageEncoder struct {
	pager                           file.PageWriter
	page, dictionary, flags, packed []byte
	compressed                      bytes.Buffer
	words                           int // in the dictionary

	// A column's values without its nulls.
	wide   []int64
	narrow []int32
	codes  []int16
}

// leastCompressed is the size from which a page is worth the compressor's time.
const leastCompressed = 1 << 10

var pageEncoders = sync.Pool{New: func() any { return new(pageEncoder) }}

func (e *pageEncoder) writeColumn(out *countingWriter, about *metadata.ColumnChunkMetaDataBuilder, c *column) (err error) {
	e.encode(c)
	codec := compress.Codecs.Zstd
	if len(e.page) < leastCompressed {
		codec = compress.Codecs.Uncompressed
		about.Contents().MetaData.Codec = 0
	}
	if e.pager == nil {
		e.pager, err = file.NewPageWriter(out, codec, fastest, about, -1, -1, nil, false, nil, nil)
	} else {
		err = e.pager.Reset(out, codec, fastest, about, -1, -1, nil, nil)
	}
	if err == nil && c.storage == storesWord {
		_, err = e.pager.WriteDictionaryPage(file.NewDictionaryPage(buffer(e.dictionary), int32(e.words), parquet.Encodings.Plain))
	}
	if err != nil {
		return err
	}
	if c.holdsIDs() && !c.optional {
		about.SetStats(rangeOf(c.wide))
	}
	stored := e.page
	if e.pager.HasCompressor() {
		stored = e.pager.Compress(&e.compressed, e.page)
	}
	_, err = e.pager.WriteDataPage(file.NewDataPageV1(buffer(stored), int32(c.rows()),
		c.parquetEncoding(), parquet.Encodings.RLE, parquet.Encodings.RLE, int32(len(e.page))))
	return cmp.Or(err, e.describeColumn(about, c))
}

// describeColumn stands for closing the pager, which would also write a copy of the description that nothing reads.
func (e *pageEncoder) describeColumn(about *metadata.ColumnChunkMetaDataBuilder, c *column) error {
	pages := e.pager.(interface {
		DictionaryPageOffset() int64
		DataPageoffset() int64
		TotalCompressedSize() int64
		TotalUncompressedSize() int64
	})
	counts := metadata.EncodingStats{DataEncodingStats: map[parquet.Encoding]int32{c.parquetEncoding(): 1}}
	if c.storage == storesWord {
		counts.DictEncodingStats = map[parquet.Encoding]int32{parquet.Encodings.Plain: 1}
	}
	return about.Finish(metadata.ChunkMetaInfo{NumValues: int64(c.rows()), IndexPageOffset: -1,
		DictPageOffset: pages.DictionaryPageOffset(), DataPageOffset: pages.DataPageoffset(),
		CompressedSize: pages.TotalCompressedSize(), UncompressedSize: pages.TotalUncompressedSize(),
	}, c.storage == storesWord, false, counts, nil)
}

// rangeOf returns the statistics that let a reader skip row groups by ID.
func rangeOf(ids []ID) (s metadata.EncodedStatistics) {
	least, most := ids[0], ids[0]
	for _, id := range ids {
		least, most = min(least, id), max(most, id)
	}
	s.Signed = true
	s.SetMin(binary.LittleEndian.AppendUint64(nil, uint64(least))).SetMax(binary.LittleEndian.AppendUint64(nil, uint64(most))).SetNullCount(0)
	return s
}

// encode fills the page, and for words the dictionary.
func (e *pageEncoder) encode(c *column) {
	var flags []byte // nil if no row is null
	if e.page = e.page[:0]; c.optional {
		flags = e.encodeLevels(c)
	}
	switch c.storage {
	case storesInt64:
		e.page = appendDeltas(e.page, withoutNulls(&e.wide, c.wide, flags), 64)
	case storesInt32:
		e.page = appendDeltas(e.page, withoutNulls(&e.narrow, c.narrow, flags), 32)
	case storesFloat:
		e.page = append(e.page, reinterpret[byte](withoutNulls(&e.wide, c.wide, flags))...)
	case storesBool:
		packBits(&e.page, reinterpret[byte](c.marks))
	case storesWord:
		e.encodeWords(withoutNulls(&e.codes, c.codes, flags), c.words)
	default:
		for row, end := range c.ends[1:] {
			if end > c.ends[row] || !c.optional {
				e.page = appendPrefixed(e.page, c.bytesAt(row))
			}
		}
	}
}

// encodeLevels starts the page with which rows are not null. It returns their flags, unless that is all of them.
func (e *pageEncoder) encodeLevels(c *column) (flags []byte) {
	e.flags, e.page = c.presence(e.flags), append(e.page, 0, 0, 0, 0)
	switch packBits(&e.packed, e.flags) {
	case len(e.flags):
		e.page = appendRepeatedRun(e.page, len(e.flags), 1)
	case 0:
		e.page, flags = appendRepeatedRun(e.page, len(e.flags), 0), e.flags[:0]
	default:
		e.page, flags = appendPackedRun(e.page, len(e.flags), 1, e.packed), e.flags
	}
	binary.LittleEndian.PutUint32(e.page, uint32(len(e.page)-4))
	return flags
}

// encodeWords makes a dictionary of the words that occur, and appends their indexes.
func (e *pageEncoder) encodeWords(codes []int16, v *vocabulary) {
	indexes := make([]uint16, len(v.words)) // by code
	for _, code := range codes {
		indexes[code] = 1
	}
	e.dictionary, e.words = e.dictionary[:0], 0
	for code, occurs := range indexes {
		if occurs != 0 {
			e.dictionary, indexes[code] = appendPrefixed(e.dictionary, v.words[code]), uint16(e.words)
			e.words++
		}
	}
	width := 1 + min(e.words>>8, 1)
	e.packed = slices.Grow(e.packed[:0], len(codes)*width+1)[:len(codes)*width]
	for i, code := range codes {
		binary.LittleEndian.PutUint16(e.packed[i*width:][:2], indexes[code])
	}
	if e.page = append(e.page, byte(8*width)); len(codes) > 0 {
		e.page = appendPackedRun(e.page, len(codes), 8*width, e.packed)
	}
}

// withoutNulls returns the values whose flag is 1, or all if the flags are nil.
func withoutNulls[T any](scratch *[]T, values []T, flags []byte) []T {
	if flags == nil {
		return values
	}
	*scratch = (*scratch)[:0]
	kept, n := extend(scratch, len(flags)), 0
	for row, flag := range flags {
		kept[n] = values[row]
		n += int(flag)
	}
	return kept[:n]
}
