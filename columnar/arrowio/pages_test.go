package arrowio

import (
	"bufio"
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/cespare/xxhash/v2"
)

type numberTable struct {
	Table  `name:"numbers"`
	Wide   Signed `name:"wide,optional"`
	Narrow Int32  `name:"narrow"`
	Flags  word   `name:"flags" words:"flags"`
}

// The library's reader shares nothing with our pages, so it is the judge beside our own.
func TestPagesOfEveryWidthReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	for bits := range 65 {
		written, nulls := New[numberTable](), bits%3
		for row := range 2 + random.IntN(3*deltaBlock) {
			number := int64(random.Uint64()>>(64-bits)) + int64(row)
			written.module.Add(leastID)
			written.Wide.Add(number, row < 2 || random.IntN(4) >= nulls)
			written.Narrow.Add(int(int32(number)))
			written.Flags.codes = append(written.Flags.codes, int16(random.IntN(len(written.Flags.words.words))))
		}
		var content bytes.Buffer
		out := &countingWriter{buffer: bufio.NewWriter(&content), sum: xxhash.New()}
		w := must(newParquetWriter(out, &written.Table))
		check(t, w.write(&written.Table))
		check(t, w.Close())
		check(t, out.buffer.Flush())

		in, read := bytes.NewReader(content.Bytes()), New[numberTable]()
		check(t, must(newParquetReader(io.NewSectionReader(in, 0, in.Size()), new(arena))).read(0, &read.Table))
		if !slices.Equal(read.Wide.wide, written.Wide.wide) || !slices.Equal(read.Wide.marks, written.Wide.marks) ||
			!slices.Equal(read.Narrow.narrow, written.Narrow.narrow) || !slices.Equal(read.Flags.codes, written.Flags.codes) {
			t.Errorf("%d bits: the rows changed", bits)
		}
		group, rows := must(file.NewParquetReader(in)).RowGroup(0), written.rows()
		wide, narrow := make([]int64, rows), make([]int32, rows)
		_, present, err := must(group.Column(1)).(*file.Int64ColumnChunkReader).ReadBatch(int64(rows), wide, make([]int16, rows), nil)
		check(t, err)
		_, _, err = must(group.Column(2)).(*file.Int32ColumnChunkReader).ReadBatch(int64(rows), narrow, nil, nil)
		check(t, err)
		if !slices.Equal(wide[:present], withoutNulls(new([]int64), written.Wide.wide, written.Wide.presence(nil))) || !slices.Equal(narrow, written.Narrow.narrow) {
			t.Errorf("%d bits: the library reads other numbers", bits)
		}
	}
}
