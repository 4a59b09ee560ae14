package object

import (
	"cmp"
	"debug/elf"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// Record is data that a target makes once it has seen every batch, such as a
// stack map or a kernel descriptor. It is appended to its section.
type Record struct {
	Section string
	Type    elf.SectionType
	Flags   elf.SectionFlag
	Align   columnar.Align
	Data    []byte
	Fields  []Field

	// Name, if it is not empty, is a symbol for the record. It has the binding and
	// the visibility of the global Like, and is local if that is None.
	Name string
	Like columnar.GlobalID
}

// Field is a part of a record that depends on where code or data lies.
type Field struct {
	Offset int
	Size   int // 1, 2, 4 or 8 bytes
	Value  FieldValue
}

// FieldValue is what a field holds. It is valid throughout its module.
type FieldValue struct {
	form   fieldForm
	global columnar.GlobalID
	number uint32
}

type fieldForm uint8

const (
	fieldAddress       fieldForm = iota
	fieldFromRecord              // the global's address less the record's
	fieldKnownPosition           // number is the value
	fieldLabelInText             // number is a label of the function global
)

// AddressOf returns the address of this object's definition of a global.
func AddressOf(id columnar.GlobalID) FieldValue { return FieldValue{form: fieldAddress, global: id} }

// DistanceTo returns the address of a global less that of the record. It goes by the
// symbol, so it holds even if the linker drops this definition for another object's.
func DistanceTo(id columnar.GlobalID) FieldValue {
	return FieldValue{form: fieldFromRecord, global: id}
}

// Position returns the distance of a bound label from the entry of the current function.
func (f *Fragment) Position(label Label) FieldValue {
	if f.current.inText {
		return FieldValue{fieldLabelInText, f.current.global, uint32(label)}
	}
	return FieldValue{fieldKnownPosition, f.current.global, f.position(label)}
}

// AddRecord adds a record, whose slices the writer then owns. Only one goroutine may call it.
func (w *Writer) AddRecord(record Record) { w.records = append(w.records, record) }

func (l *layout) placeRecord(record *Record) {
	content, tables := stream{data: record.Data}, &symbolTables{}
	slices.SortFunc(record.Fields, func(a, b Field) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, field := range record.Fields {
		class, value := int(columnar.AlignOf(uint64(field.Size))-1), field.Value
		r := newReloc(field.Offset, l.machine.Absolute[class], kindBody|Symbol(value.global), 0)
		switch value.form {
		case fieldKnownPosition:
			putNumber(record.Data[field.Offset:][:field.Size], uint64(value.number))
			continue
		case fieldFromRecord:
			r.symbol, r.kind, r.addend = GlobalSymbol(value.global), l.machine.Relative[class], int32(field.Offset)
		case fieldLabelInText:
			label := l.label(string(appendNumberedName(nil, value.global, "", value.number)))
			r.symbol = tables.addExpression(expression{plus: Symbol(label), minus: r.symbol})
		}
		l.bodyLabel(value.global)
		content.relocs = append(content.relocs, r)
	}
	section := l.section(shared(&sectionKind{name: record.Section, format: record.Type, flags: record.Flags}))
	at := l.placeWhole(section, max(record.Align, byteAlign), l.addSource(content, &sourceSymbols{symbolTables: tables}))
	if record.Name == "" {
		return
	}
	id, _ := l.named(record.Name, symbol{})
	if record.Like != columnar.None {
		l.symbols[id].attributes = l.stated(record.Like)
	}
	l.symbols[id].class = classObject
	l.define(id, at, uint64(len(record.Data)))
}
