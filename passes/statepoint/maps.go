package statepoint

import (
	"slices"

	"github.com/batchc/batchc/columnar"
)

// LocationKind says how a location is read, numbered as in the stack map section.
type LocationKind uint8

// The kinds of location.
const (
	InRegister LocationKind = 1 + iota
	Direct                  // the value is Register + Number, the address of an alloca
	Indirect                // the value is in memory at Register + Number
	Constant                // the value is Number
)

var locationKindNames = [...]string{InRegister: "register", Direct: "direct", Indirect: "indirect", Constant: "constant"}

func (k LocationKind) String() string { return locationKindNames[k] }

// Location says where a runtime finds one value.
type Location struct {
	Kind     LocationKind
	Size     uint16 // bytes
	Register uint16 // its DWARF number
	Number   int64
}

// ConstantAt returns the location of a number.
func ConstantAt(n int64) Location { return Location{Kind: Constant, Size: 8, Number: n} }

// LiveOut is a register that code patched into a patch point must preserve.
type LiveOut struct {
	Register uint16
	Size     uint8
}

const (
	// MaxLocations is the most that the section can hold for one record.
	MaxLocations = 1<<16 - 1
	// DynamicFrame is the frame size of a function whose frame has no fixed size.
	DynamicFrame = 1<<64 - 1
)

// Record is what a stack map says about one site.
type Record struct {
	Kind      Kind
	ID        uint64
	Function  columnar.GlobalID
	FrameSize uint64 // without the return address
	// Offset is from the function's entry to the return address, or to the start of
	// a stack map or a patch point. It is None where only the assembler knows it.
	Offset uint32
	// Pairs counts the (base, derived) pairs that follow a statepoint's deopt state.
	// The allocas of its gc-live bundle come last.
	Pairs uint32

	firstLocation, firstLiveOut uint32
}

// Maps is a table of records, in the order of their code.
type Maps struct {
	Records   []Record
	locations []Location
	liveOuts  []LiveOut
}

// Reset empties the table and keeps its storage.
func (m *Maps) Reset() {
	m.Records, m.locations, m.liveOuts = m.Records[:0], m.locations[:0], m.liveOuts[:0]
}

// Clone returns a copy that shares no storage.
func (m *Maps) Clone() Maps {
	return Maps{slices.Clone(m.Records), slices.Clone(m.locations), slices.Clone(m.liveOuts)}
}

// Add appends a record.
func (m *Maps) Add(record Record, locations []Location, liveOuts []LiveOut) {
	record.firstLocation, record.firstLiveOut = uint32(len(m.locations)), uint32(len(m.liveOuts))
	m.Records = append(m.Records, record)
	m.locations, m.liveOuts = append(m.locations, locations...), append(m.liveOuts, liveOuts...)
}

// Contents returns the locations and the live-out registers of record i.
func (m *Maps) Contents(i int) ([]Location, []LiveOut) {
	locations, liveOuts := m.locations, m.liveOuts
	if i+1 < len(m.Records) {
		locations, liveOuts = locations[:m.Records[i+1].firstLocation], liveOuts[:m.Records[i+1].firstLiveOut]
	}
	return locations[m.Records[i].firstLocation:], liveOuts[m.Records[i].firstLiveOut:]
}

// Sections is the locations of a record, divided by what they are for.
type Sections struct {
	Conv    columnar.CallConv
	Flags   uint64
	State   []Location // all the locations of a stack map or a patch point
	Pairs   []Location // base, then derived, for each
	Allocas []Location
}

// Sections divides the locations of record i.
func (m *Maps) Sections(i int) Sections {
	locations, _ := m.Contents(i)
	if !m.Records[i].Kind.HasStatepointLayout() {
		return Sections{State: locations}
	}
	state, rest := locations[3:][:locations[2].Number], locations[3+locations[2].Number:]
	pairs := 2 * m.Records[i].Pairs
	return Sections{columnar.CallConv(locations[0].Number), uint64(locations[1].Number), state, rest[:pairs], rest[pairs:]}
}
