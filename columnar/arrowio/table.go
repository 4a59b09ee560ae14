package arrowio

import (
	"reflect"
	"slices"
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
// Every table starts with a column module_id, which the writer fills. The tag
// derived:"" marks a column that is there for queries, and that decoding does not need.
type Table struct {
	name    string
	module  Int64
	columns []*column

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
	shape := value.Type()
	t.module.name = "module_id"
	t.name, t.columns = shape.Field(0).Tag.Get("name"), []*column{t.module.bind()}
	for i := 1; i < shape.NumField(); i++ {
		c, tag := value.Field(i).Addr().Interface().(field).bind(), shape.Field(i).Tag
		c.name, c.optional = strings.CutSuffix(tag.Get("name"), ",optional")
		_, c.isDerived = tag.Lookup("derived")
		if c.storage == storesWord {
			c.words = vocabularies()[tag.Get("words")]
		}
		t.columns = append(t.columns, c)
	}
	t.reset()
	return t
}

// dropDerived leaves the columns that decoding needs. Which module a row is of, the manifest says.
func (t *Table) dropDerived() {
	t.columns = slices.DeleteFunc(t.columns, func(c *column) bool { return c.isDerived || c == &t.module.column && t.name != ModulesTable })
}

// emptyCopy returns an empty table with the same columns, but not the struct's fields.
func (t *Table) emptyCopy() *Table {
	empty := &Table{name: t.name}
	for _, c := range t.columns {
		like := &empty.module.column
		if c != &t.module.column {
			like = new(column)
		}
		like.layout, empty.columns = c.layout, append(empty.columns, like)
	}
	empty.reset()
	return empty
}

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

// dropRows removes the first so many rows.
func (t *Table) dropRows(n int) {
	rest := t.emptyCopy()
	rest.appendRows(t, n, t.rows())
	t.reset()
	t.appendRows(rest, 0, rest.rows())
}
