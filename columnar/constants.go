package columnar

import "encoding/binary"

// ConstKind classifies a constant.
type ConstKind uint8

// The kinds of constant. Each comment says what Bits, Operands or Data hold.
// Metadata lives in the same table, with the type Metadata.
const (
	// ConstInt is an integer of at most 64 bits, zero included. Bits: sign-extended, so i1 true is -1.
	ConstInt ConstKind = iota
	// ConstFloat is a floating-point number of at most 64 bits, zero included. Bits: its encoding.
	ConstFloat
	// ConstZero is null, none or zeroinitializer of any other type.
	ConstZero
	ConstUndef
	ConstPoison
	// ConstData is a wider integer or floating-point number, or an array or a
	// vector of 8, 16, 32 or 64-bit numbers. Data: its bytes, little-endian,
	// StoreSize of them. Unused bits are zero.
	ConstData
	ConstAggregate     // Operands: the elements of an array, a struct or a vector
	ConstSplat         // Operands: [the value of every lane]
	ConstExpr          // Operands, and the opcode, flags and Aux of the same instruction
	ConstBlockAddress  // Operands: [function, literal Blocks.Origin]
	ConstLocalEquiv    // dso_local_equivalent; Operands: [global]
	ConstNoCFI         // no_cfi; Operands: [global]
	ConstAsm           // see InlineAsm
	ConstExternal      // a function that a pass calls and the module need not declare; Data: its name
	ConstMetaString    // Data: the text
	ConstMetaTuple     // Operands: metadata, constants or NoValue, possibly in a cycle; Bits: 1 if distinct
	ConstMetaValue     // a constant passed as metadata; Operands: [constant]
	ConstMetaDebugInfo // a debug information node, whose content is not kept
)

// Constants is a table of constants. They need not be distinct, and operands
// may come later in the table than their user, but only metadata forms cycles.
// A module's constants never refer to a batch's.
type Constants struct {
	Kind     []ConstKind
	Type     []TypeID
	Bits     []uint64 // for kinds with Data: its offset above its length
	First    []uint32
	Operands []Value
	Data     []byte

	valueKind ValueKind
}

func (c *Constants) reset(kind ValueKind) {
	c.Kind, c.Type, c.Bits = c.Kind[:0], c.Type[:0], c.Bits[:0]
	c.First, c.Operands, c.Data = append(c.First[:0], 0), c.Operands[:0], c.Data[:0]
	c.valueKind = kind
}

// Len returns the number of constants.
func (c *Constants) Len() int { return len(c.Kind) }

// Value returns row i as an operand.
func (c *Constants) Value(i int) Value { return MakeValue(c.valueKind, uint32(i)) }

// At returns a view of row i.
func (c *Constants) At(i int) Const { return Const{c, uint32(i)} }

// Add appends a constant.
func (c *Constants) Add(kind ConstKind, t TypeID, bits uint64, operands ...Value) Value {
	c.Kind, c.Type, c.Bits = append(c.Kind, kind), append(c.Type, t), append(c.Bits, bits)
	c.Operands = append(c.Operands, operands...)
	c.First = append(c.First, uint32(len(c.Operands)))
	return c.Value(len(c.Kind) - 1)
}

// AddData appends a constant of a kind that has Data.
func (c *Constants) AddData(kind ConstKind, t TypeID, data []byte, operands ...Value) Value {
	start := len(c.Data)
	c.Data = append(c.Data, data...)
	return c.Add(kind, t, c.SpanFrom(start), operands...)
}

// SpanFrom returns the Bits of a constant whose bytes are Data[start:].
func (c *Constants) SpanFrom(start int) uint64 { return uint64(start)<<32 | uint64(len(c.Data)-start) }

// AddInt appends the low bits of n as an integer of any width.
func (c *Constants) AddInt(types *Types, t TypeID, n int64) Value {
	width := types.Len[t]
	if width <= 64 {
		return c.Add(ConstInt, t, uint64(SignExtend(uint64(n), width)))
	}
	start := len(c.Data)
	c.Data = binary.LittleEndian.AppendUint64(c.Data, uint64(n))
	for filled := uint64(64); filled < width; filled += 8 {
		c.Data = append(c.Data, byte(ZeroExtend(uint64(n>>63), min(width-filled, 8))))
	}
	return c.Add(ConstData, t, c.SpanFrom(start))
}

// AddZero appends the zero of any type, in the kind that the type calls for.
func (c *Constants) AddZero(types *Types, t TypeID) Value {
	kind := ConstZero
	if types.Kind[t] == TypeInt && types.Len[t] <= 64 {
		kind = ConstInt
	} else if types.Kind[t] == TypeFloat && types.Len[t] <= 64 {
		kind = ConstFloat
	}
	return c.Add(kind, t, 0)
}

// AddExpr appends a constant expression.
func (c *Constants) AddExpr(op Opcode, t TypeID, flags Flags, aux uint32, operands ...Value) Value {
	return c.Add(ConstExpr, t, uint64(aux)<<32|uint64(flags<<8)|uint64(op), operands...)
}

// AsmFlags qualify inline assembly, numbered as in bitcode.
type AsmFlags uint8

// The inline assembly flags.
const (
	AsmSideEffects AsmFlags = 1 << iota
	AsmAlignStack
	AsmIntelDialect
	AsmUnwinds
)

// InlineAsm is the content of a ConstAsm.
type InlineAsm struct {
	Text, Constraints string
	Flags             AsmFlags
}

// AddAsm appends inline assembly.
func (c *Constants) AddAsm(asm InlineAsm) Value {
	start := len(c.Data)
	c.Data = append(append(c.Data, asm.Text...), asm.Constraints...)
	return c.Add(ConstAsm, Ptr, c.SpanFrom(start), Literal(uint32(len(asm.Text))), Literal(uint32(asm.Flags)))
}

// Const is a view of one constant.
type Const struct {
	table *Constants
	index uint32
}

// Kind returns the constant's kind.
func (c Const) Kind() ConstKind { return c.table.Kind[c.index] }

// Type returns the constant's type.
func (c Const) Type() TypeID { return c.table.Type[c.index] }

// Bits returns the content of a ConstInt or a ConstFloat.
func (c Const) Bits() uint64 { return c.table.Bits[c.index] }

// Operands returns the values that the constant is made of.
func (c Const) Operands() []Value {
	return c.table.Operands[c.table.First[c.index]:c.table.First[c.index+1]]
}

// Data returns the bytes of a kind that has them.
func (c Const) Data() []byte { return c.table.Data[c.Bits()>>32:][:uint32(c.Bits())] }

// Text returns Data as a string, valid as long as the table is.
func (c Const) Text() string { return viewOf(c.Data()) }

// Expr returns the instruction that a ConstExpr stands for.
func (c Const) Expr() (op Opcode, flags Flags, aux uint32) {
	return Opcode(c.Bits()), Flags(c.Bits()) >> 8, uint32(c.Bits() >> 32)
}

// Asm returns the content of a ConstAsm.
func (c Const) Asm() InlineAsm {
	text, split := c.Text(), c.Operands()[0].Index()
	return InlineAsm{text[:split], text[split:], AsmFlags(c.Operands()[1].Index())}
}

// SignExtend returns the low width bits of n as a signed number.
func SignExtend(n, width uint64) int64 { return int64(n<<(64-width)) >> (64 - width) }

// ZeroExtend returns the low width bits of n.
func ZeroExtend(n, width uint64) uint64 { return n << (64 - width) >> (64 - width) }
