package bitcode

import (
	"github.com/batchc/batchc/kernels"
)

// Growing the tables by appending would cost more in page faults than the decoding.
// So each is given room from the length of a block, with ratios typical of clang's
// output. A miss only costs time.

func (b block) bytes() int { return int(b.end-b.start) / 8 }

// reserveGlobals estimates from the linker's symbol table, or else from the names.
func (r *reader) reserveGlobals(symbols block) {
	const bytesPerSymbol, bytesPerName, otherStrings = 24, 32, 128
	n := symbols.bytes() / bytesPerSymbol
	if n == 0 {
		n = len(r.stringTable) / bytesPerName
	}
	m := r.module
	kernels.Reserve(&m.Strings.Data, len(r.stringTable)*9/8+16*otherStrings)
	kernels.Reserve(&m.Strings.First, n*9/8+otherStrings)
	m.Globals.Reserve(n)
	kernels.Reserve(&m.Comdats.Name, n)
	kernels.Reserve(&r.comdatOffsets, n)
	kernels.Reserve(&r.bodies, n)
	kernels.Reserve(&r.values.slots, 3*n) // with an initializer or so each
}

func (r *reader) reserveTypes(b block) {
	const bytesPerType, bytesPerField = 12, 2
	kernels.Reserve(&r.types, b.bytes()/bytesPerType)
	kernels.Reserve(&r.typeRecords, b.bytes()/bytesPerType)
	kernels.Reserve(&r.typeFields, b.bytes()/bytesPerField)
}

func (r *reader) reserveAttrLists(b block) {
	const bytesPerList, setsPerByte = 4, 2
	a := &r.module.Attributes
	kernels.Reserve(&a.ListFirst, b.bytes()/bytesPerList)
	kernels.Reserve(&a.ListKinds, b.bytes()/bytesPerList)
	kernels.Reserve(&a.ListSets, setsPerByte*b.bytes())
	kernels.Reserve(&r.attrLists, b.bytes()/bytesPerList)
}

func (r *reader) reserveConstants(b block) {
	const bytesPerRow, bytesPerOperand = 6, 2 // as in tables of structs; strings need far less
	table, rows := &r.module.Constants, b.bytes()/bytesPerRow
	table.Reserve(rows, b.bytes()/bytesPerOperand)
	kernels.Reserve(&table.Data, 2*b.bytes())
	kernels.Reserve(&r.values.slots, rows)
}

func (d *decoder) reserveRows(bodies []body) {
	rows := 0
	for _, b := range bodies {
		rows += d.estimateRows(b)
	}
	d.batch.Reserve(rows)
	kernels.Reserve(&d.slots, rows)
}
