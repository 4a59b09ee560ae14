package bitcode

import (
	"github.com/batchc/batchc/columnar"
)

// Growing the module's columns by appending would touch five times their memory,
// and page faults would outweigh the decoding. So each table is given room from the
// length of a block, with ratios typical of clang's output. A miss only costs time.

func reserve[T any](column *[]T, more int) {
	if cap(*column)-len(*column) < more {
		// Unlike slices.Grow, make leaves fresh pages untouched.
		*column = append(make([]T, 0, len(*column)+more), *column...)
	}
}

func (b block) bytes() int { return int(b.end-b.start) / 8 }

// reserveGlobals estimates from the linker's symbol table, or else from the names.
func (r *reader) reserveGlobals(symbols block) {
	const bytesPerSymbol, bytesPerName, otherStrings = 24, 32, 128
	n := symbols.bytes() / bytesPerSymbol
	if n == 0 {
		n = len(r.stringTable) / bytesPerName
	}
	m, g := r.module, &r.module.Globals
	reserve(&m.Strings.Data, len(r.stringTable)*9/8+16*otherStrings)
	reserve(&m.Strings.First, n*9/8+otherStrings)
	for _, column := range [...]*[]columnar.StringID{&g.Name, &g.Section, &g.GC} {
		reserve(column, n)
	}
	for _, column := range [...]*[]columnar.Value{&g.Init, &g.Personality, &g.Prefix, &g.Prologue} {
		reserve(column, n)
	}
	reserve(&g.Kind, n)
	reserve(&g.Type, n)
	reserve(&g.ValueType, n)
	reserve(&g.Linkage, n)
	reserve(&g.Visibility, n)
	reserve(&g.TLS, n)
	reserve(&g.Flags, n)
	reserve(&g.Align, n)
	reserve(&g.Comdat, n)
	reserve(&g.Attrs, n)
	reserve(&g.Conv, n)
	reserve(&r.bodies, n/2)
	reserve(&r.values.slots, 3*n) // with an initializer or so each
}

func (r *reader) reserveTypes(b block) {
	const bytesPerType, bytesPerField = 12, 2
	reserve(&r.types, b.bytes()/bytesPerType)
	reserve(&r.typeRecords, b.bytes()/bytesPerType)
	reserve(&r.typeFields, b.bytes()/bytesPerField)
}

func (r *reader) reserveConstants(b block) {
	const bytesPerRow, bytesPerOperand = 16, 8
	table, rows := &r.module.Constants, b.bytes()/bytesPerRow
	reserve(&table.Kind, rows)
	reserve(&table.Type, rows)
	reserve(&table.Bits, rows)
	reserve(&table.First, rows)
	reserve(&table.Operands, b.bytes()/bytesPerOperand)
	reserve(&table.Data, 2*b.bytes())
	reserve(&r.values.slots, rows)
}
