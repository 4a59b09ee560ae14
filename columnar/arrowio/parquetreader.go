package arrowio

import (
	"bytes"
	"io"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/metadata"
)

// parquetReader reads the files that any version of batchc has written.
type parquetReader struct {
	*file.Reader
	in      *io.SectionReader
	buffers *arena

	dictionary []int16 // the codes of the column chunk at hand
	flags      []byte  // beside a page's rows, 1 for each that is not null
	indexes    []uint16
}

func newParquetReader(in *io.SectionReader, buffers *arena) (chunkReader, error) {
	reader, err := file.NewParquetReader(in)
	return &parquetReader{Reader: reader, in: in, buffers: buffers}, err
}

func (r *parquetReader) chunks() int { return r.NumRowGroups() }

func (r *parquetReader) read(chunk int, into *Table) error {
	group, schema := r.MetaData().RowGroup(chunk), r.MetaData().Schema
	for _, c := range into.columns {
		i := schema.ColumnIndexByName(c.name)
		if _, physical := c.parquetType(); i < 0 || schema.Column(i).PhysicalType() != physical {
			return c.missing()
		}
		pages, err := r.pagesOf(group, i)
		for r.dictionary = r.dictionary[:0]; err == nil && pages.Next(); {
			err = r.readPage(pages.Page(), c)
		}
		if err == nil {
			err = pages.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pagesOf is the library's GetColumnPageReader without its fresh buffers. The result is valid until the next call.
func (r *parquetReader) pagesOf(group *metadata.RowGroupMetaData, column int) (file.PageReader, error) {
	about, err := group.ColumnChunk(column)
	if err != nil {
		return nil, err
	}
	start := about.DataPageOffset()
	if about.HasDictionaryPage() {
		start = about.DictionaryPageOffset()
	}
	stream, err := parquet.NewReaderProperties(nil).GetStream(r.in, start, about.TotalCompressedSize())
	if err != nil {
		return nil, err
	}
	if r.buffers.pages == nil {
		r.buffers.pages, err = file.NewPageReader(stream, about.NumValues(), about.Compression(), r.buffers, nil)
	} else {
		r.buffers.pages.Reset(stream, about.NumValues(), about.Compression(), nil)
	}
	return r.buffers.pages, err
}

func (r *parquetReader) readPage(page file.Page, c *column) error {
	content, rows := pageReader(page.Data()), int(page.NumValues())
	if _, isDictionary := page.(*file.DictionaryPage); isDictionary {
		for range rows {
			code, err := c.codeOf(content.prefixed())
			if r.dictionary = append(r.dictionary, code); err != nil {
				return err
			}
		}
		return nil
	}

	r.flags = r.flags[:0]
	flags, present := extend(&r.flags, rows), rows
	if c.optional {
		readRuns(content.prefixed(), 1, flags)
		present = bytes.Count(flags, []byte{1})
	} else {
		fill(flags, 1)
	}
	if c.marked {
		c.marks = append(c.marks, reinterpret[bool](flags)...)
	}
	switch encoding := parquet.Encoding(page.Encoding()); c.storage {
	case storesInt64, storesFloat:
		readNumbers(content, encoding, extend(&c.wide, rows), present)
		spread(c.wide[len(c.wide)-rows:], flags, present, nullUnless[int64](c.marked, 0))
	case storesInt32:
		readNumbers(content, encoding, extend(&c.narrow, rows), present)
		spread(c.narrow[len(c.narrow)-rows:], flags, present, -1)
	case storesBool:
		unpack(content, 1, reinterpret[byte](extend(&c.marks, rows)))
	case storesWord:
		r.readWords(content, extend(&c.codes, rows)[:present])
		spread(c.codes[len(c.codes)-rows:], flags, present, noCode)
	default:
		ends := extend(&c.ends, rows)
		for row, flag := range flags {
			if flag != 0 {
				c.data = append(c.data, content.prefixed()...)
			}
			ends[row] = int32(len(c.data))
		}
	}
	return nil
}

// readNumbers fills the first so many values.
func readNumbers[T integer](content pageReader, encoding parquet.Encoding, values []T, count int) {
	switch plain := reinterpret[byte](values[:count]); encoding {
	case parquet.Encodings.DeltaBinaryPacked:
		readDeltas(&content, values[:count])
	case parquet.Encodings.Plain:
		copy(plain, content.take(len(plain)))
	default:
		panic(errPage)
	}
}

func (r *parquetReader) readWords(content pageReader, codes []int16) {
	if len(codes) == 0 {
		return
	}
	r.indexes = r.indexes[:0]
	width := int(content.take(1)[0])
	readRuns(content, width, extend(&r.indexes, len(codes)))
	for i, index := range r.indexes {
		codes[i] = r.dictionary[index]
	}
}

// spread moves the first so many values to the rows whose flag is 1, and makes the others null.
func spread[T integer](values []T, flags []byte, present int, null T) {
	for row := len(flags) - 1; row >= present; row-- {
		flag := flags[row]
		present -= int(flag)
		values[row] = null ^ (null^values[present])&-T(flag)
	}
}
