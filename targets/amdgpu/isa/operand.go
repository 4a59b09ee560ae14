package isa

import "math"

// A Slot says what may stand in one operand position. The zero Slot is an unused position.
type Slot struct {
	Type  Type
	Place Place
}

// A Place is a set of the kinds of operand.
type Place uint8

// The places. InSGPR includes the special registers: VCC, EXEC, M0 and Null.
const (
	InSGPR Place = 1 << iota
	InVGPR
	InInline
	InLiteral

	InScalar = InSGPR | InInline | InLiteral
	Anywhere = InScalar | InVGPR
)

// A Type says how an operand's bits are read. Plain bits count as unsigned.
type Type uint8

// The types. A 16-bit operand of a vector instruction is either half of a register.
const (
	None Type = iota
	U8
	I8
	U16
	I16
	F16
	U24
	I24
	U32
	I32
	F32
	U64
	I64
	F64
	B96
	B128
	B256
	B512
	PackedU16
	PackedI16
	PackedF16
	Mask // one bit for each lane
)

var typeBits = [...]uint16{
	U8: 8, I8: 8, U16: 16, I16: 16, F16: 16, U24: 24, I24: 24, U32: 32, I32: 32, F32: 32,
	U64: 64, I64: 64, F64: 64, B96: 96, B128: 128, B256: 256, B512: 512,
	PackedU16: 32, PackedI16: 32, PackedF16: 32, Mask: WaveSize,
}

// Bits returns the width of a value.
func (t Type) Bits() int { return int(typeBits[t]) }

// Registers returns how many consecutive registers a value occupies.
func (t Type) Registers() int { return (t.Bits() + 31) / 32 }

// Element returns the type of each half of a packed type, and any other type itself.
func (t Type) Element() Type {
	if PackedU16 <= t && t <= PackedF16 {
		return t - PackedU16 + U16
	}
	return t
}

// IsFloat reports whether the type's elements are floating-point numbers.
func (t Type) IsFloat() bool { return t == F16 || t == F32 || t == F64 || t == PackedF16 }

// IsSigned reports whether the type's elements are signed integers.
func (t Type) IsSigned() bool {
	return t == I8 || t == I16 || t == I24 || t == I32 || t == I64 || t == PackedI16
}

// An Operand is a register or a constant, numbered as in a source field. A tuple of registers is
// named by its first.
type Operand uint16

// The sizes of the register files.
const (
	NumSGPRs = 106
	NumVGPRs = 256
)

// The operands that have names.
const (
	VCC          Operand = 106
	VCCHi        Operand = 107
	Null         Operand = 124 // reads as zero and discards writes; in an address, "off"
	M0           Operand = 125
	Exec         Operand = 126
	ExecHi       Operand = 127
	Zero         Operand = 128
	SharedBase   Operand = 235 // the bounds of local and private memory among flat addresses, as 64 bits
	SharedLimit  Operand = 236
	PrivateBase  Operand = 237
	PrivateLimit Operand = 238
	SCC          Operand = 253 // as a source: 0 or 1
	Literal      Operand = 255 // the 32 bits in Inst.Literal
	V0           Operand = 256

	lastPositive Operand = Zero + 64
	lastNegative Operand = lastPositive + 16
	firstFloat   Operand = 240
	lastFloat    Operand = 248
)

// SGPR returns scalar register n.
func SGPR(n int) Operand { return Operand(n) }

// Place returns the kind of operand that o is, or 0 if it is none that compute code may use.
func (o Operand) Place() Place {
	switch {
	case o >= V0+NumVGPRs:
		return 0
	case o >= V0:
		return InVGPR
	case o <= VCCHi, Null <= o && o <= ExecHi, SharedBase <= o && o <= PrivateLimit, o == SCC:
		return InSGPR
	case Zero <= o && o <= lastNegative, firstFloat <= o && o <= lastFloat:
		return InInline
	case o == Literal:
		return InLiteral
	}
	return 0
}

var inlineFloats = [lastFloat - firstFloat + 1]struct {
	text   string
	half   uint16
	double float64
}{
	{"0.5", 0x3800, 0.5}, {"-0.5", 0xb800, -0.5}, {"1.0", 0x3c00, 1}, {"-1.0", 0xbc00, -1},
	{"2.0", 0x4000, 2}, {"-2.0", 0xc000, -2}, {"4.0", 0x4400, 4}, {"-4.0", 0xc400, -4},
	{"0.15915494309189532", 0x3118, 0.15915494309189532}, // 1/(2π)
}

// Value returns the bits that the constant o, inline or Literal, supplies to an operand of type t:
// 64 of them for a 64-bit type, and otherwise 32.
func (o Operand) Value(t Type, literal uint32) uint64 {
	var value uint64
	switch {
	case o == Literal && t == F64:
		value = uint64(literal) << 32
	case o == Literal && t == I64:
		value = uint64(int32(literal))
	case o == Literal:
		value = uint64(literal)
	case o <= lastPositive:
		value = uint64(o - Zero)
	case o <= lastNegative:
		value = -uint64(o - lastPositive)
	case t.Element() == F16:
		value = uint64(inlineFloats[o-firstFloat].half)
	case t.Bits() == 64:
		value = math.Float64bits(inlineFloats[o-firstFloat].double)
	default:
		value = uint64(math.Float32bits(float32(inlineFloats[o-firstFloat].double)))
	}
	if t.Bits() < 64 {
		return uint64(uint32(value))
	}
	return value
}

// Constant returns the operand that supplies the low t.Bits() bits of value to a slot of type t: an
// inline constant if there is one, or else Literal with its 32 bits. Only a 64-bit value can fail.
func Constant(value uint64, t Type) (o Operand, literal uint32, ok bool) {
	spare := 64 - t.Bits()
	signed := int64(value) << spare >> spare
	switch {
	case 0 <= signed && signed <= 64:
		return Zero + Operand(signed), 0, true
	case -16 <= signed && signed < 0:
		return lastPositive + Operand(-signed), 0, true
	}
	value = value << spare >> spare
	// Each but the last is a power of two, and so has no low bits.
	first := firstFloat
	if value&0xff != 0 {
		first = lastFloat
	}
	for o := first; o <= lastFloat; o++ {
		if o.Value(t, 0) == value {
			return o, 0, true
		}
	}
	literal = uint32(value)
	if t == F64 {
		literal = uint32(value >> 32)
	}
	return Literal, literal, Literal.Value(t, literal) == value
}
