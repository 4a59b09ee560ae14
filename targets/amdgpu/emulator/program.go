package emulator

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

const (
	minCodeObjectVersion = 5
	maxImageSize         = 1 << 30
)

// A Program is a loaded code object.
type Program struct {
	segments  []region // in order of address
	code      region   // the executable one among them
	decoded   []*instruction
	functions []elf.Symbol // in order of address
	kernels   map[string]*kernel
}

type kernel struct {
	*isa.KernelMetadata
	descriptor isa.Descriptor
	address    uint64 // of the descriptor
}

// Load reads a linked code object for gfx1100, of version 5 or later.
func Load(codeObject []byte) (*Program, error) {
	if !bytes.HasPrefix(codeObject, []byte(elf.ELFMAG)) {
		return nil, errors.New("not a code object: it is no ELF file")
	}
	file, err := elf.NewFile(bytes.NewReader(codeObject))
	if err != nil {
		return nil, fmt.Errorf("damaged code object: %w", err)
	}
	if err := checkHeader(file, codeObject); err != nil {
		return nil, err
	}
	p := &Program{kernels: map[string]*kernel{}}
	for _, load := range []func(*elf.File) error{p.loadSegments, p.relocate, p.loadKernels} {
		if err := load(file); err != nil {
			return nil, fmt.Errorf("cannot load the code object: %w", err)
		}
	}
	return p, nil
}

func checkHeader(file *elf.File, codeObject []byte) error {
	const flagsOffset = 48 // of e_flags, which package elf does not show
	switch version := int(file.ABIVersion) + 2; {
	case file.Machine != elf.EM_AMDGPU || file.OSABI != isa.ELFOSABI || file.Class != elf.ELFCLASS64:
		return errors.New("not a code object: it is not for amdgcn-amd-amdhsa")
	case codeObject[flagsOffset] != isa.ELFProcessor:
		return fmt.Errorf("the code object is for processor %#x, and only gfx1100 is emulated", codeObject[flagsOffset])
	case version < minCodeObjectVersion:
		return fmt.Errorf("the code object has version %d, and %d or later is needed", version, minCodeObjectVersion)
	case file.Type != elf.ET_DYN:
		return errors.New("the object is not linked: run ld.lld -shared on it first")
	}
	return nil
}

func (p *Program) loadSegments(file *elf.File) error {
	end := uint64(0)
	for _, header := range file.Progs {
		if header.Type != elf.PT_LOAD {
			continue
		}
		if header.Vaddr > maxImageSize || header.Memsz > maxImageSize-header.Vaddr {
			return fmt.Errorf("it needs more than the limit of %d bytes", maxImageSize)
		}
		if header.Vaddr < end || header.Filesz > header.Memsz {
			return errors.New("its segments overlap")
		}
		end = header.Vaddr + header.Memsz
		segment := region{
			name: "the code object", base: imageBase + header.Vaddr,
			data: make([]byte, header.Memsz), isWritable: header.Flags&elf.PF_W != 0,
		}
		if _, err := io.ReadFull(header.Open(), segment.data[:header.Filesz]); err != nil {
			return err
		}
		if header.Flags&elf.PF_X != 0 {
			if p.code.data != nil {
				return errors.New("it has more than one executable segment")
			}
			p.code, p.decoded = segment, make([]*instruction, header.Filesz/4)
		}
		p.segments = append(p.segments, segment)
	}
	return nil
}

// bytesAt returns the size bytes at an address that is relative to the image.
func (p *Program) bytesAt(address, size uint64) ([]byte, error) {
	for i := range p.segments {
		if data := p.segments[i].slice(imageBase+address, size); data != nil {
			return data, nil
		}
	}
	return nil, fmt.Errorf("address %#x is in none of its segments", address)
}

func (p *Program) relocate(file *elf.File) error {
	const absolute64, relative64 = 3, 13
	section := file.SectionByType(elf.SHT_RELA)
	if section == nil || section.Flags&elf.SHF_ALLOC == 0 {
		return nil
	}
	symbols, err := file.DynamicSymbols()
	if err != nil {
		return err
	}
	table, err := p.bytesAt(section.Addr, section.Size)
	if err != nil {
		return err
	}
	relocations := make([]elf.Rela64, len(table)/binary.Size(elf.Rela64{}))
	if _, err := binary.Decode(table, binary.LittleEndian, relocations); err != nil {
		return err
	}
	for _, relocation := range relocations {
		value := imageBase + uint64(relocation.Addend)
		switch kind, index := elf.R_TYPE64(relocation.Info), int(elf.R_SYM64(relocation.Info))-1; {
		case kind == relative64:
		case kind != absolute64 || index < 0 || index >= len(symbols):
			return fmt.Errorf("a relocation of type %d is not supported", kind)
		case symbols[index].Section != elf.SHN_UNDEF:
			value += symbols[index].Value
		case elf.ST_BIND(symbols[index].Info) == elf.STB_WEAK:
			value -= imageBase
		default:
			return fmt.Errorf("the symbol %q is not defined", symbols[index].Name)
		}
		target, err := p.bytesAt(relocation.Off, 8)
		if err != nil {
			return err
		}
		binary.LittleEndian.PutUint64(target, value)
	}
	return nil
}

func (p *Program) loadKernels(file *elf.File) error {
	metadata, err := readMetadata(file)
	if err != nil {
		return fmt.Errorf("metadata: %w", err)
	}
	symbols, err := file.Symbols()
	if errors.Is(err, elf.ErrNoSymbols) { // a stripped file still names its kernels
		symbols, err = file.DynamicSymbols()
	}
	if err != nil {
		return err
	}
	addresses := map[string]uint64{}
	for _, symbol := range symbols {
		addresses[symbol.Name] = symbol.Value
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC {
			p.functions = append(p.functions, symbol)
		}
	}
	slices.SortStableFunc(p.functions, func(a, b elf.Symbol) int { return cmp.Compare(a.Value, b.Value) })
	for i := range metadata.Kernels {
		k := &kernel{KernelMetadata: &metadata.Kernels[i]}
		address, found := addresses[k.Symbol]
		if !found {
			return fmt.Errorf("the descriptor %q is not defined", k.Symbol)
		}
		descriptor, err := p.bytesAt(address, uint64(len(k.descriptor)))
		if err != nil {
			return err
		}
		k.descriptor, k.address = isa.Descriptor(descriptor), imageBase+address
		p.kernels[k.Name] = k
	}
	return nil
}

// readMetadata merges the metadata notes, of which a linked file has one for each of its objects.
func readMetadata(file *elf.File) (*isa.Metadata, error) {
	var merged *isa.Metadata
	for _, header := range file.Progs {
		if header.Type != elf.PT_NOTE {
			continue
		}
		notes, err := io.ReadAll(header.Open())
		if err != nil {
			return nil, err
		}
		for len(notes) >= 12 {
			word := func(i int) uint64 { return uint64(binary.LittleEndian.Uint32(notes[4*i:])) }
			start := 12 + alignUp(word(0), 4)
			end := start + word(1)
			if end > uint64(len(notes)) {
				return nil, io.ErrUnexpectedEOF
			}
			if word(2) == isa.MetadataNoteType && string(notes[12:12+word(0)]) == isa.MetadataNoteName+"\x00" {
				metadata, err := isa.DecodeMetadata(notes[start:end])
				if err != nil {
					return nil, err
				}
				if merged != nil {
					metadata.Kernels = append(merged.Kernels, metadata.Kernels...)
				}
				merged = metadata
			}
			notes = notes[min(alignUp(end, 4), uint64(len(notes))):]
		}
	}
	if merged == nil {
		return nil, errors.New("there is no such note")
	}
	return merged, nil
}

func (p *Program) kernel(name string) (*kernel, error) {
	if k := p.kernels[name]; k != nil {
		return k, nil
	}
	return nil, fmt.Errorf("there is no kernel %q; the code object has: %s", name,
		cmp.Or(strings.Join(slices.Sorted(maps.Keys(p.kernels)), ", "), "none"))
}

// place names an address by the function that holds it.
func (p *Program) place(address uint64) string {
	for _, function := range slices.Backward(p.functions) {
		if start := imageBase + function.Value; start <= address && p.code.slice(address, 1) != nil {
			return fmt.Sprintf("%s+%#x", function.Name, address-start)
		}
	}
	return fmt.Sprintf("%#x", address)
}

func alignUp(n, alignment uint64) uint64 { return (n + alignment - 1) / alignment * alignment }
