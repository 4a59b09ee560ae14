package columnar

import (
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/kernels"
)

// TypeKind classifies a type.
type TypeKind uint8

// The kinds of type. Each comment says what Len and Members hold.
const (
	TypeVoid           TypeKind = iota
	TypeInt                     // Len: bits
	TypeFloat                   // Len: bits. Every floating-point type is built in, so its ID tells which.
	TypePointer                 // Len: address space
	TypeVector                  // Len: lanes; [element]
	TypeScalableVector          // Len: least lanes; [element]
	TypeArray                   // Len: elements; [element]
	TypeStruct                  // [fields...]
	TypeFunction                // [result, parameters...]
	TypeLabel
	TypeMetadata
	TypeToken
	TypeAMX
	TypeTarget // Name holds the whole spelling, such as target("spirv.Image", i32, 1)
)

// TypeFlags qualify struct and function types.
type TypeFlags uint8

// The type flags.
const (
	TypePacked     TypeFlags = 1 << iota
	TypeVariadic             //
	TypeIdentified           // a struct that equals only itself; it has a Name or is numbered
	TypeOpaque               // an identified struct without a body
	TypeUnsized              // set by the layout: the type has no size known at compile time
)

// The built-in types have the same IDs in every module, so that passes test a
// type by comparing IDs, and never need to add to a frozen table.
const (
	Void TypeID = iota
	I1
	I8
	I16
	I32
	I64
	Ptr
	Float
	Double
	Half
	BFloat
	X86FP80
	FP128
	V16I8
	V8I16
	V4I32
	V2I64
	V4F32
	V2F64
	I128
	PPCFP128
	Label
	Metadata
	Token
	AMX
	flaggedI8 // see Flagged
	flaggedI16
	flaggedI32
	flaggedI64
	flaggedI128
	firstOtherInt // the other widths up to 128 follow

	// NoType marks an absent type.
	NoType TypeID = None
)

// Types is the table of types. Equal types have equal IDs, and a type's members
// have lower IDs than it has.
type Types struct {
	Kind    []TypeKind
	Flags   []TypeFlags
	Len     []uint64
	Name    []StringID
	First   []uint32
	Members []TypeID

	// Module.Freeze fills the rest from the data layout.
	Size    []uint64 // bytes between array elements
	Bits    []uint64 // bits that hold the value
	Align   []Align  // the ABI alignment
	Offsets []uint64 // of each struct field, beside Members

	index kernels.HashIndex[TypeID]
}

// Type describes a type to add or find.
type Type struct {
	Kind    TypeKind
	Flags   TypeFlags
	Len     uint64
	Name    StringID
	Members []TypeID
}

var builtinTypes = [firstOtherInt]Type{
	Void: {Kind: TypeVoid}, Ptr: {Kind: TypePointer},
	I1: {Kind: TypeInt, Len: 1}, I8: {Kind: TypeInt, Len: 8}, I16: {Kind: TypeInt, Len: 16},
	I32: {Kind: TypeInt, Len: 32}, I64: {Kind: TypeInt, Len: 64}, I128: {Kind: TypeInt, Len: 128},
	Half: {Kind: TypeFloat, Len: 16}, BFloat: {Kind: TypeFloat, Len: 16},
	Float: {Kind: TypeFloat, Len: 32}, Double: {Kind: TypeFloat, Len: 64}, X86FP80: {Kind: TypeFloat, Len: 80},
	FP128: {Kind: TypeFloat, Len: 128}, PPCFP128: {Kind: TypeFloat, Len: 128},
	V16I8: VectorOf(16, I8), V8I16: VectorOf(8, I16), V4I32: VectorOf(4, I32), V2I64: VectorOf(2, I64),
	V4F32: VectorOf(4, Float), V2F64: VectorOf(2, Double),
	Label: {Kind: TypeLabel}, Metadata: {Kind: TypeMetadata}, Token: {Kind: TypeToken}, AMX: {Kind: TypeAMX},
	flaggedI8: withFlag(I8), flaggedI16: withFlag(I16), flaggedI32: withFlag(I32), flaggedI64: withFlag(I64),
	flaggedI128: withFlag(I128),
}

func withFlag(t TypeID) Type { return Type{Kind: TypeStruct, Members: []TypeID{t, I1}} }

// Flagged returns { t, i1 }, the result of a cmpxchg or an overflow intrinsic,
// for t from I8 to I64 or I128.
func Flagged(t TypeID) TypeID { return min(flaggedI8+t-I8, flaggedI128) }

// TypeKeywords spells the built-in types that a single word names.
var TypeKeywords = [firstOtherInt]string{
	Void: "void", Half: "half", BFloat: "bfloat", Float: "float", Double: "double", X86FP80: "x86_fp80",
	FP128: "fp128", PPCFP128: "ppc_fp128", Label: "label", Metadata: "metadata", Token: "token", AMX: "x86_amx",
}

// MaxBuiltinInt is the widest built-in integer type.
const MaxBuiltinInt = 128

var builtinInts = func() (ids [MaxBuiltinInt + 1]TypeID) {
	for id, t := range builtinTypes {
		if t.Kind == TypeInt {
			ids[t.Len] = TypeID(id)
		}
	}
	next := firstOtherInt
	for width := 1; width < len(ids); width++ {
		if ids[width] == Void {
			ids[width] = next
			next++
		}
	}
	return ids
}()

var lastBuiltin = builtinInts[MaxBuiltinInt-1]

// IsBuiltin reports whether every module has the type.
func (t TypeID) IsBuiltin() bool { return t <= lastBuiltin }

// IntType returns the integer type of 1 to MaxBuiltinInt bits.
func IntType(bits uint64) TypeID { return builtinInts[bits] }

// VectorOf describes a vector type.
func VectorOf(lanes uint64, element TypeID) Type {
	return Type{Kind: TypeVector, Len: lanes, Members: []TypeID{element}}
}

var builtinTable = sync.OnceValue(func() *Types {
	t := &Types{First: []uint32{0}}
	for _, builtin := range builtinTypes {
		t.index.Add(builtin.hash(), t.append(builtin))
	}
	for width, id := range builtinInts {
		if id >= firstOtherInt {
			t.append(Type{Kind: TypeInt, Len: uint64(width)})
		}
	}
	return t
})

func (t *Types) addBuiltins() {
	const room = 256
	from := builtinTable()
	t.Kind, t.Flags, t.Len = withRoom(from.Kind, room), withRoom(from.Flags, room), withRoom(from.Len, room)
	t.Name, t.First, t.Members = withRoom(from.Name, room), withRoom(from.First, room), withRoom(from.Members, room/2)
	t.index = from.index.Clone()
}

// withRoom returns a copy of a column that can grow to so many rows.
func withRoom[T any](column []T, rows int) []T { return append(make([]T, 0, rows), column...) }

func (d *Type) hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	head := (d.Len*odd ^ uint64(d.Name)<<16 ^ uint64(d.Flags)<<8 ^ uint64(d.Kind)) * odd
	return xxhash.Sum64(bytesOf(d.Members)) + head>>32
}

// Count returns the number of types.
func (t *Types) Count() int { return len(t.Kind) }

// Find returns the ID of a type that is in the table already. It is safe on a
// frozen table. It does not serve floating-point types or identified structs.
func (t *Types) Find(d Type) (TypeID, bool) {
	if d.Kind == TypeInt && d.Len <= MaxBuiltinInt {
		return IntType(d.Len), true
	}
	return t.index.Find(d.hash(), func(id TypeID) bool {
		return t.Kind[id] == d.Kind && t.Flags[id]&^TypeUnsized == d.Flags && t.Len[id] == d.Len &&
			t.Name[id] == d.Name && slices.Equal(t.MembersOf(id), d.Members)
	})
}

// Add returns the ID of a type, adding it if it is new. An identified struct is
// always new.
func (t *Types) Add(d Type) TypeID {
	if d.Flags&TypeIdentified != 0 {
		return t.append(d)
	}
	id, found := t.Find(d)
	if !found {
		id = t.append(d)
		t.index.Add(d.hash(), id)
	}
	return id
}

func (t *Types) append(d Type) TypeID {
	t.Kind, t.Flags = append(t.Kind, d.Kind), append(t.Flags, d.Flags)
	t.Len, t.Name = append(t.Len, d.Len), append(t.Name, d.Name)
	t.Members = append(t.Members, d.Members...)
	t.First = append(t.First, uint32(len(t.Members)))
	return TypeID(len(t.Kind) - 1)
}

// MembersOf returns the types that id is made of.
func (t *Types) MembersOf(id TypeID) []TypeID { return t.Members[t.First[id]:t.First[id+1]] }

// Elem returns the element of a vector or an array, or a function's result.
func (t *Types) Elem(id TypeID) TypeID { return t.Members[t.First[id]] }

// Params returns the parameters of a function type.
func (t *Types) Params(id TypeID) []TypeID { return t.MembersOf(id)[1:] }

// IsVector reports whether id is a fixed or scalable vector.
func (t *Types) IsVector(id TypeID) bool { return t.Kind[id]-TypeVector <= 1 }

// IsAggregate reports whether id is an array or a struct.
func (t *Types) IsAggregate(id TypeID) bool { return t.Kind[id]-TypeArray <= 1 }

// Scalar returns the element of a vector, and any other type itself.
func (t *Types) Scalar(id TypeID) TypeID {
	if t.IsVector(id) {
		return t.Elem(id)
	}
	return id
}

// ElementCount returns the number of elements of a vector, an array or a struct.
func (t *Types) ElementCount(id TypeID) uint64 {
	if t.Kind[id] == TypeStruct {
		return uint64(t.First[id+1] - t.First[id])
	}
	return t.Len[id]
}

// ElementType returns the type of element i of a vector, an array or a struct.
func (t *Types) ElementType(id TypeID, i uint64) TypeID {
	if t.Kind[id] != TypeStruct {
		i = 0
	}
	return t.Members[uint64(t.First[id])+i]
}

// ElementOffset returns the byte offset of element i of an array or a struct.
func (t *Types) ElementOffset(id TypeID, i uint64) uint64 {
	if t.Kind[id] == TypeStruct {
		return t.Offsets[uint64(t.First[id])+i]
	}
	return i * t.Size[t.Elem(id)]
}

// StoreSize returns the bytes that a load or store of the type touches.
func (t *Types) StoreSize(id TypeID) uint64 { return (t.Bits[id] + 7) / 8 }
