package arrowio

import (
	"reflect"
	"strings"
)

// Table is embedded first in a struct that declares a table, whose other fields
// are its columns. Tags give the names:
//
//	type sizeTable struct {
//		arrowio.Table `name:"sizes"`
//		Function      arrowio.Value `name:"function_id"`
//		Bytes         arrowio.Int32 `name:"bytes,optional"`
//	}
//
// Every table starts with a column module_id, which the writer fills.
type Table struct {
	name    string
	module  Int64
	columns []*column
	shape   reflect.Type // of the struct

	file *tableFile // where a writer's rows go
}

// Rows is a pointer to a struct that declares a table.
type Rows interface{ table() *Table }

func (t *Table) table() *Table { return t }

// New returns an empty table.
func New[T any, P interface {
	*T
	Rows
}]() P {
	rows := P(new(T))
	bind(rows)
	return rows
}

// bind finds the columns of a zero table.
func bind(rows Rows) *Table {
	t, value := rows.table(), reflect.ValueOf(rows).Elem()
	t.shape, t.module.name = value.Type(), "module_id"
	t.name, t.columns = t.shape.Field(0).Tag.Get("name"), []*column{t.module.bind()}
	for i := 1; i < t.shape.NumField(); i++ {
		c, tag := value.Field(i).Addr().Interface().(field).bind(), t.shape.Field(i).Tag
		c.name, c.optional = strings.CutSuffix(tag.Get("name"), ",optional")
		if c.storage == storesWord {
			c.words = vocabularies()[tag.Get("words")]
		}
		t.columns = append(t.columns, c)
	}
	t.reset()
	return t
}

// emptyCopy returns an empty table with the same columns.
func (t *Table) emptyCopy() *Table { return bind(reflect.New(t.shape).Interface().(Rows)) }

func (t *Table) rows() int { return t.columns[1].rows() }

func (t *Table) bytes() (total int) {
	for _, c := range t.columns {
		total += c.bytes()
	}
	return total
}

func (t *Table) reset() {
	for _, c := range t.columns {
		c.reset()
	}
}

// appendRows appends some rows of a like table.
func (t *Table) appendRows(from *Table, first, end int) {
	for i, c := range t.columns {
		c.appendRows(from.columns[i], first, end)
	}
}
