package amdgpu

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"fmt"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/amdgpu/isa"
	"github.com/batchc/batchc/targets/object"
)

// program implements targets.Program. A worker writes only to the rows of the functions in its batch.
type program struct {
	module      *columnar.Module
	scope       columnar.Scope
	options     *targets.Options
	version     int64 // of the code object
	attachments map[attachment]columnar.Value
	local       localMemory

	kernels []*kernel // by global
	usages  []usage   // by global
}

type attachment struct {
	owner columnar.GlobalID
	name  string
}

func newProgram(m *columnar.Module, options *targets.Options) (*program, error) {
	p := &program{module: m, scope: columnar.Scope{Module: m}, options: options, version: 6,
		attachments: map[attachment]columnar.Value{}, kernels: make([]*kernel, m.Globals.Len()), usages: make([]usage, m.Globals.Len())}
	if stated, isStated := p.scope.Int(m.ModuleFlag("amdhsa_code_object_version")); isStated {
		p.version = stated / 100
	}
	if p.version != 5 && p.version != 6 {
		return nil, m.Unsupported(columnar.None, "code object version %d", p.version)
	}
	for i, owner := range m.Attachments.Owner {
		p.attachments[attachment{columnar.GlobalID(owner), m.Strings.Get(m.Attachments.Name[i])}] = m.Attachments.Node[i]
	}
	return p, p.local.build(m)
}

func (p *program) kernelOf(id columnar.GlobalID) *kernel {
	if p.kernels[id] == nil {
		p.kernels[id] = p.newKernel(id)
	}
	return p.kernels[id]
}

const (
	descriptorSuffix = ".kd"
	// The instruction cache reads ahead, so code ends with some lines of s_code_end.
	cacheLine, tailLines = 128, 3
	// They have a section of their own, since an assembler puts .text before the sections of comdats.
	tailSection = ".text.s_code_end"
)

func encoding(op isa.Op) []byte { return (&isa.Inst{Op: op}).Append(nil) }

// Machine describes the object.
func (p *program) Machine() *object.Machine {
	const absolute32, absolute64, relative32, relative64 = 6, 3, 4, 5
	return &object.Machine{
		ELF: elf.EM_AMDGPU, Flags: isa.ELFProcessor, OSABI: isa.ELFOSABI, ABIVersion: uint8(p.version - 2),
		Absolute: [4]object.RelocKind{2: absolute32, 3: absolute64}, Relative: [4]object.RelocKind{2: relative32, 3: relative64},
		CodeAlign: columnar.AlignOf(wordBytes), KernelAlign: columnar.AlignOf(256),
		Padding:        binary.LittleEndian.Uint32(encoding(isa.SNop)),
		UnplacedSpaces: 1 << local,
		Preamble:       fmt.Sprintf("\t.amdgcn_target %q\n\t.amdhsa_code_object_version %d\n", targetID, p.version),
	}
}

// Finish adds each kernel's descriptor, and the note that describes them all.
func (p *program) Finish(w *object.Writer) (kernels []targets.Kernel, err error) {
	defer columnar.Catch(&err)
	unknown, isElsewhere := p.unknownCallee()
	described := []isa.KernelMetadata{}
	for _, k := range p.kernels {
		if k == nil || !p.module.Globals.IsEmitted(k.id) {
			continue
		}
		used := p.resources(k, unknown, isElsewhere)
		if used.Name == "" {
			return nil, p.module.Unsupported(k.id, "a kernel without a name")
		}
		descriptor := p.descriptor(k, &used)
		kernels, described = append(kernels, used), append(described, p.describeKernel(k, &used, &descriptor))
		w.AddRecord(object.Record{Section: ".rodata", Type: elf.SHT_PROGBITS, Flags: elf.SHF_ALLOC, Align: columnar.AlignOf(uint64(len(descriptor))),
			Data: descriptor[:], Fields: []object.Field{{Offset: isa.DescriptorEntryOffset, Size: 8, Value: object.DistanceTo(k.id)}},
			Name: used.Name + descriptorSuffix, Like: k.id})
	}
	w.AddRecord(object.Record{Section: tailSection, Type: elf.SHT_PROGBITS, Flags: elf.SHF_ALLOC | elf.SHF_EXECINSTR,
		Align: columnar.AlignOf(cacheLine), Data: bytes.Repeat(encoding(isa.SCodeEnd), tailLines*cacheLine/wordBytes)})
	note, err := p.note(described)
	w.AddRecord(object.Record{Section: ".note", Type: elf.SHT_NOTE, Flags: elf.SHF_ALLOC, Align: columnar.AlignOf(wordBytes), Data: note})
	return kernels, err
}
