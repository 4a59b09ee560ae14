package x86

import (
	"debug/elf"
	"encoding/binary"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/object"
)

// The relocations of the System V ABI that code and data use.
const (
	relocAbs8        = object.RelocKind(elf.R_X86_64_8)
	relocAbs16       = object.RelocKind(elf.R_X86_64_16)
	relocAbs32       = object.RelocKind(elf.R_X86_64_32)
	relocAbs64       = object.RelocKind(elf.R_X86_64_64)
	relocPC8         = object.RelocKind(elf.R_X86_64_PC8)
	relocPC16        = object.RelocKind(elf.R_X86_64_PC16)
	relocPC32        = object.RelocKind(elf.R_X86_64_PC32)
	relocPC64        = object.RelocKind(elf.R_X86_64_PC64)
	relocPLT32       = object.RelocKind(elf.R_X86_64_PLT32)
	unwindTableType  = elf.SHT_LOPROC + 1 // SHT_X86_64_UNWIND
	dwarfReturnPlace = 16
)

// ELF describes x86-64 to the object writer.
var ELF = object.Machine{
	ELF:              elf.EM_X86_64,
	Absolute:         [4]object.RelocKind{relocAbs8, relocAbs16, relocAbs32, relocAbs64},
	Relative:         [4]object.RelocKind{relocPC8, relocPC16, relocPC32, relocPC64},
	Call:             relocPLT32,
	CallName:         elf.R_X86_64_PLT32.String(),
	CodeAlign:        columnar.AlignOf(16),
	HasLargeSections: true,
	Padding:          0xcccccccc, // int3
	CIE: &object.CIE{
		SectionType:   unwindTableType,
		DataAlign:     -8,
		ReturnAddress: dwarfReturnPlace,
		// The frame address is rsp+8, and the return address lies just below it.
		Initial: []byte{0x0c, 7, 8, 0x80 | dwarfReturnPlace, 1},
	},
	Assembler:     []string{"as", "--64", "--keep-locals"},
	AdaptAssembly: adaptAssembly,
	Records:       protectionNote,
}

// protectionNote tells the linker which control-flow protections the module's code keeps to.
func protectionNote(m *columnar.Module) []object.Record {
	const noteProperties, propertyFeatures = 5, 0xc0000002
	scope := columnar.Scope{Module: m}
	var features uint32
	for bit, flag := range [...]string{"cf-protection-branch", "cf-protection-return"} {
		if n, isInt := scope.Int(m.ModuleFlag(flag)); isInt && n != 0 {
			features |= 1 << bit
		}
	}
	if features == 0 {
		return nil
	}
	var note []byte
	owner := binary.LittleEndian.Uint32([]byte("GNU\x00"))
	for _, word := range [...]uint32{4, 16, noteProperties, owner, propertyFeatures, 4, features, 0} {
		note = binary.LittleEndian.AppendUint32(note, word)
	}
	return []object.Record{{Section: ".note.gnu.property", Type: elf.SHT_NOTE, Flags: elf.SHF_ALLOC, Align: columnar.AlignOf(8), Data: note}}
}
