package isa

// A RowPattern says from which lane of its row of 16 a lane takes the first source under DPP16.
type RowPattern uint16

// The patterns, as the DPP word numbers them.
const (
	QuadPermute    RowPattern = 0 // Amount holds two bits for each lane of a group of four
	RowShiftLeft   RowPattern = 0x100
	RowShiftRight  RowPattern = 0x110
	RowRotateRight RowPattern = 0x120
	RowMirror      RowPattern = 0x140 // within the row if Amount is 0, within its halves if 1
	RowShare       RowPattern = 0x150
	RowXor         RowPattern = 0x160
)

// RowControls are the fields of a DPP16 word.
type RowControls struct {
	Pattern           RowPattern
	Amount            uint8
	RowMask, BankMask uint8 // the rows, and the groups of four within a row, that are written
	ZeroFill          bool  // a lane with no source reads zero, where otherwise it is not written
}

// Where the controls lie in the field DPP, above the pattern.
const (
	zeroFillShift = 11
	bankMaskShift = 16
	rowMaskShift  = 20
)

// RowControls returns the controls of an instruction with the option DPP16.
func (in *Inst) RowControls() RowControls {
	controls := RowControls{
		Amount: uint8(in.DPP), RowMask: uint8(in.DPP >> rowMaskShift & 0xf), BankMask: uint8(in.DPP >> bankMaskShift & 0xf),
		ZeroFill: in.DPP>>zeroFillShift&1 != 0,
	}
	if in.DPP&0x100 != 0 {
		controls.Pattern, controls.Amount = RowPattern(in.DPP&0x1f0), uint8(in.DPP&0xf)
	}
	return controls
}

// EncodeRowControls returns the field DPP of an instruction with the option DPP16,
// given a pattern plus its amount. It reports whether gfx1100 has that pattern.
func EncodeRowControls(control, rowMask, bankMask uint32, fillsZero bool) (dpp uint32, exists bool) {
	switch pattern, amount := control&^0xf, control&0xf; {
	case control < uint32(RowShiftLeft), pattern == uint32(RowShare), pattern == uint32(RowXor):
		exists = true
	case pattern <= uint32(RowRotateRight):
		exists = amount != 0
	case pattern == uint32(RowMirror):
		exists = amount <= 1
	}
	dpp = control | rowMask&0xf<<rowMaskShift | bankMask&0xf<<bankMaskShift
	if fillsZero {
		dpp |= 1 << zeroFillShift
	}
	return dpp, exists
}
