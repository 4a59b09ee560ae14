package bitcode

import (
	"unsafe"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// row is an instruction whose operands have been appended.
type row struct {
	op    columnar.Opcode
	typ   columnar.TypeID
	flags columnar.Flags
	aux   uint32
}

// While a batch is decoded, its row columns have their full capacity as their
// length and decoder.rows counts the rows. That costs half of five appends.

// stretchRows makes room for more rows.
func (d *decoder) stretchRows() {
	t := &d.batch.Instructions
	room := max(min(cap(t.Op), cap(t.Type), cap(t.Flags), cap(t.Aux), cap(t.First)-1), 2*int(d.rows), 64)
	t.Op, t.Type, t.Flags = stretch(t.Op, room), stretch(t.Type, room), stretch(t.Flags, room)
	t.Aux, t.First = stretch(t.Aux, room), stretch(t.First, room+1)
}

func stretch[T any](column []T, n int) []T {
	kernels.Reserve(&column, n-len(column))
	return column[:n]
}

// trimRows gives the row columns their true length.
func (d *decoder) trimRows() {
	t, n := &d.batch.Instructions, d.rows
	t.Op, t.Type, t.Flags, t.Aux, t.First = t.Op[:n], t.Type[:n], t.Flags[:n], t.Aux[:n], t.First[:n+1]
}

// setRow fills row n, for which there must be room. stretchRows makes the columns
// equally long, so one bounds check serves them all.
func setRow(t *columnar.Instructions, n columnar.Row, r row) {
	t.Op[n] = r.op
	at := 4 * uintptr(n)
	*(*columnar.TypeID)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.Type)), at)) = r.typ
	*(*columnar.Flags)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.Flags)), at)) = r.flags
	*(*uint32)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.Aux)), at)) = r.aux
	*(*uint32)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.First)), at+4)) = uint32(len(t.Operands))
}
