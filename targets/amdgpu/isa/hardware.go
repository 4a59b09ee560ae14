package isa

// The hardware registers that s_getreg and s_setreg name, and the sizes and places of their fields.
const (
	ModeRegister         = 1
	DenormalBits         = 2
	DenormalShift32      = 4
	DenormalShift16And64 = 6

	CycleRegister = 29
	CycleBits     = 20
)

// HardwareField returns the immediate that names some bits of a hardware register.
func HardwareField(register, shift, bits int32) int32 { return register | shift<<6 | (bits-1)<<11 }
