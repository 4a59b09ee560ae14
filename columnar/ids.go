// Package columnar holds LLVM IR as tables of pointer-free columns.
//
// A [Module] has the tables that all functions share: types, constants,
// attributes and globals. It is frozen before any body is read. Function bodies
// come in batches: a [Batch] is a run of whole functions with its own tables of
// blocks, instructions, calls and constants. Workers load, rewrite and reuse
// batches independently.
//
// A column is a slice in Arrow's layout, indexed by a typed ID. A list column
// is a pair: the items of row i are Items[First[i]:First[i+1]].
package columnar

import "github.com/batchc/batchc/kernels"

// IDs of rows in a module's tables.
type (
	TypeID     uint32
	GlobalID   uint32
	ComdatID   uint32
	AttrSetID  uint32 // 0 is the empty set
	AttrListID uint32 // 0 is the list of empty sets
	FileID     uint32
)

// IDs of rows in a batch's tables.
type (
	Row        uint32 // an instruction or a parameter
	BlockID    uint32
	FuncID     uint32
	CallID     uint32
	LocationID uint32 // 0 is no location
)

// StringID is a row of a [Strings] table; 0 is the empty string.
type StringID uint32

// None marks an absent ID of any type.
const None = kernels.None

// Value is an operand: a [ValueKind] above a 29-bit index.
type Value uint32

// ValueKind says which table a [Value] indexes.
type ValueKind uint8

// The kinds of value.
const (
	KindRow        ValueKind = iota // the result of a row of the batch
	KindConst                       // a row of the module's constants
	KindLocalConst                  // a row of the batch's constants
	KindGlobal                      // the address of a global
	KindBlock                       // a block of the batch
	KindLiteral                     // a small number that is not a typed value, such as an extractvalue index
)

const (
	indexBits = 29
	// MaxIndex is the largest row number that a Value can hold.
	MaxIndex = 1<<indexBits - 1
	// NoValue marks an absent value.
	NoValue Value = None
)

// MakeValue returns the value with this kind and index.
func MakeValue(kind ValueKind, index uint32) Value { return Value(kind)<<indexBits | Value(index) }

// Literal returns n as an operand.
func Literal(n uint32) Value { return MakeValue(KindLiteral, n) }

// Kind returns the table that v indexes.
func (v Value) Kind() ValueKind { return ValueKind(v >> indexBits) }

// Index returns the row number within that table, or a literal's number.
func (v Value) Index() uint32 { return uint32(v) & MaxIndex }

// IsRow reports whether v is the result of an instruction or a parameter.
func (v Value) IsRow() bool { return v <= MaxIndex }

// IsConst reports whether v is a row of either constants table.
func (v Value) IsConst() bool { return v.Kind()-KindConst <= KindLocalConst-KindConst }

// Row returns the row of a value of KindRow.
func (v Value) Row() Row { return Row(v) }

// Block returns the block of a value of KindBlock.
func (v Value) Block() BlockID { return BlockID(v.Index()) }

// Global returns the global of a value of KindGlobal.
func (v Value) Global() GlobalID { return GlobalID(v.Index()) }

// Value returns the row's result as an operand.
func (r Row) Value() Value { return Value(r) }

// Value returns the block as an operand.
func (b BlockID) Value() Value { return MakeValue(KindBlock, uint32(b)) }

// Value returns the global's address as an operand.
func (g GlobalID) Value() Value { return MakeValue(KindGlobal, uint32(g)) }
