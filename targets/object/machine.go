// Package object writes a compiled module as an ELF relocatable object or as
// GNU assembly text. It knows a target only through a [Machine].
//
// A [Writer] serves one module. Each worker owns a [Fragment], fills it with the
// code of one batch, and hands the result over:
//
//	fragment.Reset(writer)
//	// Select the batch, then emit each function between BeginFunction and EndFunction.
//	err := writer.Add(batchNumber, fragment)
//
// Workers also encode the unwind, exception and line tables, so the serial
// [Writer.Write] only places finished pieces in sections, in batch order, and
// resolves symbols. The module's variables go into the same layout, which is then
// written as ELF or printed as text.
//
// A function is emitted either as machine code or as assembly text. When an
// object is wanted, the functions in text and the module's own assembly go through
// the system assembler, whose output joins the layout.
package object

import (
	"debug/elf"
	"time"

	"github.com/batchc/batchc/columnar"
)

// RelocKind is the number of an ELF relocation type.
type RelocKind uint16

// Machine describes a little-endian target with 64-bit ELF and explicit addends.
type Machine struct {
	ELF        elf.Machine
	Flags      uint32
	OSABI      elf.OSABI
	ABIVersion uint8

	// Absolute and Relative relocate fields of 1, 2, 4 and 8 bytes with an address,
	// or with its distance from the field. Zero means that there is no such type.
	Absolute, Relative [4]RelocKind
	// Call is like Relative for 4 bytes, but may go through the procedure linkage table.
	Call     RelocKind
	CallName string // as a .reloc directive spells it

	// CodeAlign is the least alignment of a function, and KernelAlign that of a GPU kernel.
	CodeAlign, KernelAlign columnar.Align
	// Padding is repeated between functions, lowest byte first.
	Padding uint32
	// CIE is nil for a target without unwind tables.
	CIE *CIE

	// HasLargeSections says that the linker puts .ldata and its kin beyond the rest.
	HasLargeSections bool

	// UnplacedSpaces has a bit for each address space whose variables the target
	// allocates by itself, and which the object leaves out.
	UnplacedSpaces uint64

	// Preamble is the lines that assembly text starts with.
	Preamble string
	// Assembler is the command that assembles standard input and keeps local
	// labels. It is followed by "-o FILE". It is nil if the target has none.
	Assembler []string
	// AdaptAssembly, if set, respells a module's assembly for that assembler.
	AdaptAssembly func(string) string

	// Records, if set, returns those that follow from a module's tables alone.
	Records func(*columnar.Module) []Record
}

// CIE is the part of the unwind information that all functions share.
type CIE struct {
	SectionType   elf.SectionType
	DataAlign     int32 // divides the offset of every saved register
	ReturnAddress Register
	Initial       []byte // the DWARF instructions that describe a function's entry
}

// RelocationModel says where the linked code may be loaded.
type RelocationModel uint8

// The relocation models.
const (
	PIC    RelocationModel = iota // anywhere
	Static                        // at the address that the linker chose
)

// Options say what to write. The zero value is a position-independent object.
type Options struct {
	// Overlap lets a large object be written on a second goroutine while the first encodes it.
	Overlap bool

	Assembly         bool // GNU assembly text in place of an object
	Relocation       RelocationModel
	FunctionSections bool // a section for each function
	DataSections     bool // a section for each variable

	// AssemblerTimeout stops the system assembler if it runs longer, unless it is zero.
	AssemblerTimeout time.Duration
}

// Indexes of Machine.Absolute and Machine.Relative.
const (
	field32 = 2
	field64 = 3
)

// field returns the size class of a data relocation, and whether it is relative.
// The class is negative for any other relocation.
func (m *Machine) field(kind RelocKind) (class int, relative bool) {
	for class := field64; class >= 0; class-- {
		if kind == m.Absolute[class] || kind == m.Relative[class] {
			return class, kind == m.Relative[class]
		}
	}
	if kind == m.Call {
		return field32, true
	}
	return -1, false
}
