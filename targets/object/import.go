package object

import (
	"bytes"
	"debug/elf"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// importer adds an object that the assembler made to a layout.
type importer struct {
	*layout
	file    *elf.File
	entries []elf.Symbol // the file's symbols, by index

	groupOf   map[uint32]groupID // by the index of a member, or of the group itself
	placed    []placedSection    // by section index
	symbolIDs []symbolID         // by symbol index
}

// placedSection is where a section of the assembler's object went.
type placedSection struct {
	place
	source  sourceID
	proxyOf symbolID // or None
}

// importObject takes the symbols of the probe section in order.
func (l *layout) importObject(object []byte, probed []symbolID) error {
	in := &importer{layout: l}
	if err := in.run(object, probed); err != nil {
		return fmt.Errorf("reading the assembler's output: %w", err)
	}
	return nil
}

func (in *importer) run(object []byte, probed []symbolID) (err error) {
	if in.file, err = elf.NewFile(bytes.NewReader(object)); err != nil {
		return err
	}
	if in.file.Class != elf.ELFCLASS64 || in.file.Machine != in.machine.ELF {
		return fmt.Errorf("it is for %v, not %v", in.file.Machine, in.machine.ELF)
	}
	symbols, err := in.file.Symbols()
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return err
	}
	in.entries = append([]elf.Symbol{{}}, symbols...)
	contents := make([][]byte, len(in.file.Sections))
	for i, s := range in.file.Sections {
		if s.Type != elf.SHT_NOBITS {
			if contents[i], err = s.Data(); err != nil {
				return err
			}
		}
	}
	sectionOf := in.symbolSections(contents)
	in.importGroups(contents, sectionOf)
	in.importSections(contents)
	in.importSymbols(sectionOf)
	for i, s := range in.file.Sections {
		if s.Type == elf.SHT_GROUP && sectionOf[s.Info] != 0 && elf.ST_BIND(in.entries[s.Info].Info) != elf.STB_LOCAL {
			in.groups[in.groupOf[uint32(i)]].signature = in.symbolIDs[s.Info]
		}
		if s.Type != elf.SHT_RELA {
			continue
		}
		if in.file.Sections[s.Info].Name == probeSectionName {
			in.readProbes(contents[i], probed)
		} else {
			in.importRelocations(contents[i], in.placed[s.Info])
		}
	}
	for _, placed := range in.placed {
		if placed.section != undefined {
			in.fill(placed.place, placed.source, in.sources[placed.source].whole())
		}
	}
	return nil
}

// symbolSections returns the index of each symbol's section, which is 0 if it is in none.
func (in *importer) symbolSections(contents [][]byte) []uint32 {
	var extended []byte
	for i, s := range in.file.Sections {
		if s.Type == elf.SHT_SYMTAB_SHNDX {
			extended = contents[i]
		}
	}
	indexes := make([]uint32, len(in.entries))
	for i, entry := range in.entries {
		if entry.Section == elf.SHN_XINDEX {
			indexes[i] = le.Uint32(extended[wordSize*i:])
		} else if entry.Section < elf.SHN_LORESERVE {
			indexes[i] = uint32(entry.Section)
		}
	}
	return indexes
}

// importGroups joins each group to the layout's group of that name.
func (in *importer) importGroups(contents [][]byte, sectionOf []uint32) {
	in.groupOf = map[uint32]groupID{}
	byName := make(map[string]groupID, len(in.groups))
	for id := range in.groups {
		byName[in.groups[id].name] = groupID(id)
	}
	for i, s := range in.file.Sections {
		if s.Type != elf.SHT_GROUP {
			continue
		}
		name := in.entries[s.Info].Name
		if name == "" {
			name = in.file.Sections[sectionOf[s.Info]].Name
		}
		id, found := byName[name]
		if !found {
			id = groupID(len(in.groups))
			in.groups = append(in.groups, group{name, columnar.None, le.Uint32(contents[i])&groupComdat != 0})
		}
		in.groupOf[uint32(i)] = id
		for at := wordSize; at < len(contents[i]); at += wordSize {
			in.groupOf[le.Uint32(contents[i][at:])] = id
		}
	}
}

// importSections reserves room for each section after the layout's like section.
func (in *importer) importSections(contents [][]byte) {
	in.placed = make([]placedSection, len(in.file.Sections))
	for i, s := range in.file.Sections {
		in.placed[i].proxyOf = columnar.None
		if number, isProxy := strings.CutPrefix(s.Name, proxySectionPrefix); isProxy {
			if id, err := strconv.Atoi(number); err == nil && id >= 0 && id < len(in.symbols) {
				in.placed[i].proxyOf = symbolID(id)
				continue
			}
		}
		switch s.Type {
		case elf.SHT_NULL, elf.SHT_SYMTAB, elf.SHT_SYMTAB_SHNDX, elf.SHT_STRTAB, elf.SHT_RELA, elf.SHT_GROUP:
			continue
		}
		if s.Name != probeSectionName {
			section, align := in.sectionLike(uint32(i))
			in.placed[i].place = in.reserve(section, align, s.Size)
			in.placed[i].source = in.addSource(stream{data: contents[i]}, nil)
		}
	}
	for i, s := range in.file.Sections {
		if s.Flags&elf.SHF_LINK_ORDER != 0 && in.placed[i].section != undefined {
			link := in.placed[s.Link]
			if link.proxyOf == columnar.None {
				link.proxyOf = in.addSymbol("", symbol{section: link.section, flags: symbolPrivate})
			}
			in.sections[in.placed[i].section].link = link.proxyOf
		}
	}
}

func (in *importer) sectionLike(index uint32) (sectionID, columnar.Align) {
	s := in.file.Sections[index]
	if s.Name == frameSectionName {
		// A linker reads one such section an object, and takes padding for its end.
		return in.frameSection(), tableAlign
	}
	spec := shared(&sectionKind{s.Name, s.Type, s.Flags &^ (elf.SHF_GROUP | elf.SHF_COMPRESSED), uint32(s.Entsize)})
	if group, found := in.groupOf[index]; found {
		spec.group = group
	}
	align := columnar.AlignOf(max(s.Addralign, 1))
	if s.Flags&elf.SHF_LINK_ORDER != 0 {
		return in.newSection(spec), align
	}
	return in.section(spec), align
}

func (in *importer) importSymbols(sectionOf []uint32) {
	in.symbolIDs = make([]symbolID, len(in.entries))
	for i, entry := range in.entries {
		a := attributes{uint8(elf.ST_BIND(entry.Info)), uint8(elf.ST_TYPE(entry.Info)), uint8(elf.ST_VISIBILITY(entry.Other))}
		home := in.placed[sectionOf[i]]
		switch {
		case i == 0 || a.class == classFile:
			in.symbolIDs[i] = in.addSymbol("", symbol{section: absoluteSection, flags: symbolPrivate})
		case a.class == classSection && home.proxyOf != columnar.None:
			in.symbolIDs[i] = home.proxyOf
		case a.class == classSection:
			in.symbolIDs[i] = in.addSymbol("", symbol{section: home.section, value: home.offset, flags: symbolPrivate | symbolAnonymous})
		case entry.Section == elf.SHN_UNDEF:
			in.symbolIDs[i] = in.importReference(entry.Name, a)
		default:
			in.symbolIDs[i] = in.importDefinition(entry, a, home)
		}
	}
}

func (in *importer) importReference(name string, a attributes) symbolID {
	id, _ := in.named(name, symbol{attributes: a, flags: symbolListed})
	s := &in.symbols[id]
	if a.binding == bindWeak && !in.isDefined(id) {
		s.binding = bindWeak
	}
	if a.visibility != 0 {
		s.visibility = a.visibility
	}
	return id
}

func (in *importer) importDefinition(entry elf.Symbol, a attributes, home placedSection) symbolID {
	id, isNew := in.named(entry.Name, symbol{})
	s := &in.symbols[id]
	if s.section != undefined && home.proxyOf != id {
		panic(in.module.Invalid(in.blame(id), "symbol %s is also defined in assembly", entry.Name))
	}
	if isNew && strings.HasPrefix(entry.Name, privatePrefix) {
		s.flags |= symbolPrivate
	}
	if a.binding != bindLocal {
		s.flags &^= symbolPrivate
	}
	if a.binding != bindGlobal {
		s.flags &^= symbolPrefersBody
	}
	s.attributes = a
	switch {
	case home.proxyOf == id:
	case home.proxyOf != columnar.None:
		in.equate(id, home.proxyOf, int64(entry.Value))
		s.size = entry.Size
	case entry.Section == elf.SHN_ABS:
		in.define(id, place{absoluteSection, entry.Value}, entry.Size)
	case entry.Section == elf.SHN_COMMON:
		in.define(id, place{commonSection, entry.Value}, entry.Size)
	default:
		in.define(id, place{home.section, home.offset + entry.Value}, entry.Size)
	}
	return id
}

// relocationAt decodes the first record of a relocation section's data.
func (in *importer) relocationAt(record []byte) (offset uint64, id symbolID, kind RelocKind, addend int64) {
	info := le.Uint64(record[8:])
	return le.Uint64(record), in.symbolIDs[elf.R_SYM64(info)], RelocKind(elf.R_TYPE64(info)), int64(le.Uint64(record[16:]))
}

func (in *importer) importRelocations(records []byte, to placedSection) {
	relocs := make([]reloc, len(records)/relocSize)
	for i := range relocs {
		offset, id, kind, addend := in.relocationAt(records[i*relocSize:])
		relocs[i] = newReloc(int(offset), kind, Symbol(id), 0)
		in.setAddend(&relocs[i], addend)
	}
	if to.section != undefined {
		in.sources[to.source].relocs = relocs
	}
}

// readProbes redirects each symbol that the assembly has made another name for something undefined.
func (in *importer) readProbes(records []byte, probed []symbolID) {
	for ; len(records) >= relocSize; records = records[relocSize:] {
		offset, target, _, addend := in.relocationAt(records)
		if offset/addressSize >= uint64(len(probed)) {
			continue
		}
		if id := probed[offset/addressSize]; id != target && !in.isDefined(id) {
			if addend != 0 {
				panic(in.module.Unsupported(in.blame(id), "assembly that sets a symbol to an undefined one plus an offset"))
			}
			in.forward(id, target)
		}
	}
}
