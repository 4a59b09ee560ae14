package lsr

// Machine is what the passes over loops know about a target.
type Machine struct {
	// Addresses says what loads and stores take, by address space. The spaces past its end take a bare pointer.
	Addresses []AddressMode
	// RegisterBits is the width of a register. A wider integer costs several registers and instructions.
	RegisterBits uint64
	// Registers is how many integers a loop can keep before it pays for each further one.
	Registers int
	// MultiplyCost is that of a multiplication, in additions.
	MultiplyCost int
	// IdleSlots is how many simple instructions an iteration runs for nothing, beside its loads and its branch.
	IdleSlots int
}

// AddressMode is base + index*scale + offset.
type AddressMode struct {
	// Scales is the sum of the powers of two by which an index can be scaled, or 0 if there is no index.
	Scales uint64
	// The offset lies from MinOffset to MaxOffset.
	MinOffset, MaxOffset int64
	// IndexesGlobals says that the base of an index can be a global, without an instruction to find it.
	IndexesGlobals bool
}

func (m *Machine) addressMode(space uint64) AddressMode {
	if space < uint64(len(m.Addresses)) {
		return m.Addresses[space]
	}
	return AddressMode{}
}

func (m AddressMode) takesScale(scale int64) bool {
	return scale > 0 && scale&(scale-1) == 0 && m.Scales&uint64(scale) != 0
}

func (m AddressMode) takesOffset(offset int64) bool {
	return offset >= m.MinOffset && offset <= m.MaxOffset
}
