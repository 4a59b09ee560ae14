package isa

// An Inst is one instruction with all its operands. A field that the instruction has no use for is
// ignored, but a register that is "off" or unwanted must say Null, because the zero Operand is s0.
type Inst struct {
	Op      Op
	Dst     Operand
	Carry   Operand
	Src     [3]Operand
	Literal uint32 // the value of every source that is Literal
	Imm     int32  // a memory offset, or the 16 bits of an instruction with the Immediate flag
	DPP     uint32 // with DPP16 or DPP8: bits 8 to 31 of the DPP word, less its sign modifiers
	Options Options

	// Modifiers, in which bit i is about Src[i].
	Neg     uint8 // in VOP3P, about the low halves
	Abs     uint8 // in VOP3P, the field neg_hi
	OpSel   uint8 // take the high half; DstHigh says the same of Dst
	OpSelHi uint8 // VOP3P: feed the high result from the high half, if its bit is set
	Omod    uint8 // scale a floating-point result: 1 doubles, 2 quadruples, 3 halves
}

// DstHigh is the bit of OpSel that puts a 16-bit result in the high half of Dst.
const DstHigh = 1 << 3

// AllHigh is the OpSelHi of the plain packed form.
const AllHigh = 7

// Options are an instruction's one-bit modifiers.
type Options uint8

// The options.
const (
	Clamp         Options = 1 << iota
	GLC                   // also makes a Flat or Global atomic return the old value
	SLC                   //
	DLC                   //
	Long                  // use the VOP3 form even if the short one would do
	DPP16                 // Src[0] comes from another lane of its row
	DPP8                  // Src[0] comes from another lane of its group of eight
	FetchInactive         // DPP reads switched-off lanes too
)

// Has reports whether the instruction has any of the options.
func (in *Inst) Has(options Options) bool { return in.Options&options != 0 }

// DstType returns the type of Dst, or None if this instruction writes none.
func (in *Inst) DstType() Type {
	info := in.Op.Info()
	if info.Format.IsFlat() && info.IsAtomic() && !in.Has(GLC) {
		return None
	}
	return info.Dst.Type
}

// SrcType returns the type of Src[i], or None if this instruction reads none. It differs from the
// table's for addresses: a scalar base leaves Global a 32-bit offset, and a part may be off.
func (in *Inst) SrcType(i int) Type {
	info := in.Op.Info()
	switch {
	case !info.Format.IsFlat():
	case in.Src[i] == Null && (i == 2 || i == 0 && info.Format == Scratch):
		return None
	case i == 0 && info.Format == Global && in.Src[2] != Null:
		return U32
	}
	return info.Src[i].Type
}

// HasLiteral reports whether a source is Literal, which then fills the instruction's last four bytes.
func (in *Inst) HasLiteral() bool {
	for i, slot := range &in.Op.Info().Src {
		if in.Src[i] == Literal && slot.Type != None {
			return true
		}
	}
	return false
}

// Form returns the format in which the instruction is encoded.
func (in *Inst) Form() Format {
	info := in.Op.Info()
	if VOPC <= info.Format && info.Format <= VOP1 && !info.Has(ShortOnly) && !in.fitsShortForm() {
		return VOP3
	}
	return info.Format
}

// Size returns the length of the encoding in bytes.
func (in *Inst) Size() int {
	size := 4 * formats[in.Form()].words
	if in.HasLiteral() || in.Has(DPP16|DPP8) {
		size += 4
	}
	return size
}

func (in *Inst) fitsShortForm() bool {
	info := in.Op.Info()
	switch {
	case in.Has(Long | Clamp), in.Omod != 0, in.Neg|in.Abs != 0 && !in.Has(DPP16):
		return false
	case info.Dst.Type == Mask && in.Dst != VCC, info.Carry.Type == Mask && in.Carry != VCC:
		return false
	case info.Src[2].Type == Mask && in.Src[2] != VCC:
		return false
	case info.Src[1].Type != None && in.Src[info.shortSecond()] < V0:
		return false
	}
	for i, slot := range &info.Src {
		if !fitsShortField(in.Src[i], slot.Type, in.OpSel>>i&1 != 0) {
			return false
		}
	}
	return fitsShortField(in.Dst, info.Dst.Type, in.OpSel&DstHigh != 0)
}

// shortHigh is the bit of a short form's register field that picks the high half of a 16-bit
// operand, which leaves room for only the first 128 registers.
const shortHigh = 128

func fitsShortField(o Operand, t Type, isHigh bool) bool {
	if t.Bits() == 16 && o >= V0 {
		return o < V0+shortHigh
	}
	return !isHigh
}

// shortSecond returns which source goes in the second field of the short form.
func (info *Info) shortSecond() int {
	if info.Src[1].Place == InLiteral {
		return 2
	}
	return 1
}
