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

// RowControls returns the controls of an instruction with the option DPP16.
func (in *Inst) RowControls() RowControls {
	controls := RowControls{
		Amount: uint8(in.DPP), RowMask: uint8(in.DPP >> 20 & 0xf), BankMask: uint8(in.DPP >> 16 & 0xf),
		ZeroFill: in.DPP>>11&1 != 0,
	}
	if in.DPP&0x100 != 0 {
		controls.Pattern, controls.Amount = RowPattern(in.DPP&0x1f0), uint8(in.DPP&0xf)
	}
	return controls
}
