package arrowio

import (
	"fmt"
	"math"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// storage says which of a column's slices hold its values.
type storage uint8

const (
	storesInt64 storage = iota // wide
	storesFloat                // wide, as bits
	storesInt32                // narrow
	storesWord                 // codes
	storesBool                 // marks
	storesText                 // ends and data
	storesBytes                // ends and data
)

// column holds values in Arrow's layout, so that writing them copies nothing.
//
// Nulls cost nothing to append: in an optional column, a negative number or code
// and an empty string are null. Only a column that needs every number has marks.
type column struct {
	layout

	wide   []int64
	narrow []int32
	codes  []int16
	marks  []bool
	ends   []int32 // offsets into data, from 0
	data   []byte
}

// layout is what a column is, apart from its rows.
type layout struct {
	name      string
	storage   storage
	optional  bool
	marked    bool // marks says which numbers are not null
	isValue   bool // see Value
	isDerived bool // see Table
	words     *vocabulary
}

// The types of a table's fields. Each says when it is null, if it is optional.
type (
	// Int64 is null where negative.
	Int64 struct{ column }
	// Int32 is null where negative.
	Int32 struct{ column }
	// Signed holds any 64-bit number, or a null.
	Signed struct{ column }
	// Value refers to a row, a block, a global or a constant of a batch, and is
	// stored as its ID. It is null for NoValue.
	Value struct{ column }
	// Bool is never null.
	Bool struct{ column }
	// Text is any bytes, stored as UTF-8. It is null where empty.
	Text struct{ column }
	// Bytes is null where empty.
	Bytes struct{ column }

	// float is a number or a null.
	float struct{ column }
	// word is one of a vocabulary's, and is null for a constant that has none.
	word struct{ column }
)

// field is any of the types above.
type field interface{ bind() *column }

func (c *column) as(s storage) *column {
	c.storage = s
	return c
}

func (c *Int64) bind() *column  { return c.as(storesInt64) }
func (c *Int32) bind() *column  { return c.as(storesInt32) }
func (c *Bool) bind() *column   { return c.as(storesBool) }
func (c *Text) bind() *column   { return c.as(storesText) }
func (c *Bytes) bind() *column  { return c.as(storesBytes) }
func (c *word) bind() *column   { return c.as(storesWord) }
func (c *Signed) bind() *column { c.marked = true; return c.as(storesInt64) }
func (c *float) bind() *column  { c.marked = true; return c.as(storesFloat) }
func (c *Value) bind() *column  { c.isValue = true; return c.as(storesInt64) }

// Add appends a row.
func (c *Int64) Add(n int64) { c.wide = append(c.wide, n) }

// Add appends a row.
func (c *Int32) Add(n int) { c.narrow = append(c.narrow, int32(n)) }

// Add appends a row, which is null unless known.
func (c *Signed) Add(n int64, known bool) {
	if !known {
		n = 0
	}
	c.wide, c.marks = append(c.wide, n), append(c.marks, known)
}

// Add appends a row.
func (c *Value) Add(v columnar.Value) { c.wide = append(c.wide, int64(v)) }

// Add appends a row.
func (c *Bool) Add(truth bool) { c.marks = append(c.marks, truth) }

// Add appends a row.
func (c *Text) Add(text string) {
	c.data = append(c.data, text...)
	c.endString()
}

// Add appends a row.
func (c *Bytes) Add(data []byte) {
	c.data = append(c.data, data...)
	c.endString()
}

func (c *float) add(x float64, known bool) {
	c.wide, c.marks = append(c.wide, int64(math.Float64bits(x))), append(c.marks, known)
}

// add appends the word for a Go constant.
func (c *word) add(constant int) { c.codes = append(c.codes, c.words.codes[constant]) }

// addIf appends the word for a Go constant, or a null.
func (c *word) addIf(known bool, constant int) {
	if known {
		c.add(constant)
	} else {
		c.codes = append(c.codes, noCode)
	}
}

// at returns the Go constant of a row, which is 0 for a null.
func (c *word) at(row int) int {
	if code := c.codes[row]; code != noCode {
		return c.words.constants[code]
	}
	return 0
}

func (c *column) endString() { c.ends = append(c.ends, int32(len(c.data))) }

func (c *column) bytesAt(row int) []byte { return c.data[c.ends[row]:c.ends[row+1]] }

func (c *column) textAt(row int) string { return string(c.bytesAt(row)) }

func (c *column) rows() int {
	if c.storage == storesBool {
		return len(c.marks)
	}
	return len(c.wide) + len(c.narrow) + len(c.codes) + len(c.ends) - 1
}

func (c *column) bytes() int {
	return 8*len(c.wide) + 4*len(c.narrow) + 2*len(c.codes) + len(c.marks) + 4*len(c.ends) + len(c.data)
}

func (c *column) reset() {
	c.wide, c.narrow, c.codes, c.marks = c.wide[:0], c.narrow[:0], c.codes[:0], c.marks[:0]
	c.ends, c.data = append(c.ends[:0], 0), c.data[:0]
}

// reserve makes room for more rows.
func (c *column) reserve(rows int) {
	switch c.storage {
	case storesInt64, storesFloat:
		c.wide = slices.Grow(c.wide, rows)
	case storesInt32:
		c.narrow = slices.Grow(c.narrow, rows)
	case storesWord:
		c.codes = slices.Grow(c.codes, rows)
	case storesText, storesBytes:
		c.ends = slices.Grow(c.ends, rows)
	}
}

// appendRows appends some rows of a like column.
func (c *column) appendRows(from *column, first, end int) {
	if c.marked || c.storage == storesBool {
		c.marks = append(c.marks, from.marks[first:end]...)
	}
	switch c.storage {
	case storesInt64, storesFloat:
		c.wide = append(c.wide, from.wide[first:end]...)
	case storesInt32:
		c.narrow = append(c.narrow, from.narrow[first:end]...)
	case storesWord:
		c.codes = append(c.codes, from.codes[first:end]...)
	case storesText, storesBytes:
		shift, ends := int32(len(c.data))-from.ends[first], extend(&c.ends, end-first)
		for i, offset := range from.ends[first+1 : end+1] {
			ends[i] = offset + shift
		}
		c.data = append(c.data, from.data[from.ends[first]:from.ends[end]]...)
	}
}

// presence returns, for each row of an optional column, 1 if it is not null and else 0.
func (c *column) presence(flags []byte) []byte {
	flags = flags[:0]
	extend(&flags, c.rows())
	switch {
	case c.marked:
		copy(flags, reinterpret[byte](c.marks))
	case c.storage == storesInt64:
		markNonNegative(flags, c.wide)
	case c.storage == storesInt32:
		markNonNegative(flags, c.narrow)
	case c.storage == storesWord:
		markNonNegative(flags, c.codes)
	default:
		for i, end := range c.ends[1:] {
			flags[i] = byte(uint32(c.ends[i]-end) >> 31)
		}
	}
	return flags
}

func markNonNegative[T int16 | int32 | int64](flags []byte, values []T) {
	flags = flags[:len(values)]
	for i, value := range values {
		flags[i] = byte(uint64(^value) >> 63)
	}
}

func (c *column) missing() error { return fmt.Errorf("it has no column %s of the right type", c.name) }

func (c *column) codeOf(word []byte) (int16, error) {
	code, known := c.words.byWord[string(word)]
	if !known {
		return noCode, fmt.Errorf("its column %s holds the unknown word %q", c.name, word)
	}
	return code, nil
}
