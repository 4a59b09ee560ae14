package object

import (
	"debug/elf"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// These methods write the parts of a file that has been numbered and measured.

func (w *elfWriter) writeFileHeader() {
	abi := w.machine.OSABI
	if abi == elf.ELFOSABI_NONE && w.usesGNU {
		abi = elf.ELFOSABI_LINUX
	}
	b := w.out.next(fileHeaderSize)
	clear(b)
	copy(b, elf.ELFMAG)
	b[elf.EI_CLASS], b[elf.EI_DATA], b[elf.EI_VERSION] = byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)
	b[elf.EI_OSABI], b[elf.EI_ABIVERSION] = byte(abi), w.machine.ABIVersion
	le.PutUint16(b[16:], uint16(elf.ET_REL))
	le.PutUint16(b[18:], uint16(w.machine.ELF))
	le.PutUint32(b[20:], uint32(elf.EV_CURRENT))
	le.PutUint64(b[40:], w.headersAt)
	le.PutUint32(b[48:], w.machine.Flags)
	le.PutUint16(b[52:], fileHeaderSize)
	le.PutUint16(b[58:], sectionHeaderSize)
	if w.headers < uint32(elf.SHN_LORESERVE) {
		le.PutUint16(b[60:], uint16(w.headers))
	}
	le.PutUint16(b[62:], stringTableIndex)
}

func (w *elfWriter) writeContents() {
	for id := 1; id < len(w.sections); id++ {
		s, start := &w.sections[id], w.sectionRows[id].offset
		if s.format == elf.SHT_NOBITS {
			continue
		}
		var padding uint32
		if s.flags&elf.SHF_EXECINSTR != 0 {
			padding = w.machine.Padding
		}
		w.out.padTo(start, 0)
		for at := s.first; at != 0; at = w.pieces[at].next {
			p := &w.pieces[at]
			w.out.padTo(start+p.offset, padding)
			write(w.out, w.sources[p.source].data[p.start:p.end])
		}
		w.out.padTo(start+s.size, padding)
	}
	w.out.padTo(w.relocsAt, 0)
}

func (w *elfWriter) writeRelocations() {
	const perChunk = maxNext / relocSize
	for id := 1; id < len(w.sections); id++ {
		for at := w.sections[id].first; at != 0; at = w.pieces[at].next {
			p := &w.pieces[at]
			for relocs := w.sources[p.source].relocs[p.firstReloc:p.endReloc]; len(relocs) > 0; {
				count := min(len(relocs), perChunk)
				unused := w.encodeRelocations(w.out.next(count*relocSize), relocs[:count], p.offset-uint64(p.start))
				w.out.giveBack(unused)
				relocs = relocs[count:]
			}
		}
	}
}

// encodeRelocations adds shift to each offset, and returns how many bytes of room it did not need.
func (w *elfWriter) encodeRelocations(room []byte, relocs []reloc, shift uint64) (unused int) {
	rows := w.symbolRows
	for i := range relocs {
		r := &relocs[i]
		if r.flags&relocApplied != 0 {
			continue
		}
		index, addend := rows[r.symbol].index, uint64(r.addend)
		if r.flags != 0 {
			if addend = uint64(w.addend(r)); r.flags&relocBySection != 0 {
				s := &w.symbols[r.symbol]
				index, addend = w.sectionRows[s.section].symbol, addend+s.value
			}
		}
		b := (*[relocSize]byte)(room)
		le.PutUint64(b[0:], shift+uint64(r.offset))
		le.PutUint64(b[8:], elf.R_INFO(index, uint32(r.kind)))
		le.PutUint64(b[16:], addend)
		room = room[relocSize:]
	}
	return len(room)
}

// eachSymbol visits the entries of the symbol table in order.
func (w *elfWriter) eachSymbol(visit func(name uint32, s *symbol)) {
	entry := symbol{}
	visit(0, &entry)
	entry = symbol{section: absoluteSection, attributes: attributes{class: classFile}}
	visit(uint32(len(fixedStrings)), &entry)
	for id := range w.sections {
		if w.sections[id].hasSymbol {
			entry = symbol{section: sectionID(id), attributes: attributes{class: classSection}}
			visit(0, &entry)
		}
	}
	for _, id := range w.listed {
		visit(w.symbolRows[id].name, &w.symbols[id])
	}
}

// sectionIndex returns what a symbol's entry says of its section, and what the table of extended indexes says.
func (w *elfWriter) sectionIndex(id sectionID) (short elf.SectionIndex, extended uint32) {
	switch id {
	case absoluteSection:
		return elf.SHN_ABS, 0
	case commonSection:
		return elf.SHN_COMMON, 0
	}
	index := w.sectionRows[id].index
	if index >= uint32(elf.SHN_LORESERVE) {
		return elf.SHN_XINDEX, index
	}
	return elf.SectionIndex(index), 0
}

func (w *elfWriter) writeSymbols() {
	w.eachSymbol(func(name uint32, s *symbol) {
		index, _ := w.sectionIndex(s.section)
		b := (*[symbolSize]byte)(w.out.next(symbolSize))
		le.PutUint32(b[0:], name)
		b[4], b[5] = s.binding<<4|s.class, s.visibility
		le.PutUint16(b[6:], uint16(index))
		le.PutUint64(b[8:], s.value)
		le.PutUint64(b[16:], s.size)
	})
	if w.isExtended() {
		w.eachSymbol(func(_ uint32, s *symbol) {
			_, index := w.sectionIndex(s.section)
			w.writeWord(index)
		})
	}
}

func (w *elfWriter) writeWord(n uint32) { le.PutUint32(w.out.next(wordSize), n) }

// opensGroup reports whether a section is the first member of a group.
func (w *elfWriter) opensGroup(id int) bool {
	group := w.sections[id].group
	return group != columnar.None && int(w.groupRows[group].first) == id
}

func (w *elfWriter) writeGroups() {
	for id := 1; id < len(w.sections); id++ {
		if !w.opensGroup(id) {
			continue
		}
		if w.groups[w.sections[id].group].comdat {
			w.writeWord(groupComdat)
		} else {
			w.writeWord(0)
		}
		for member := sectionID(id); member != undefined; member = w.sectionRows[member].nextInGroup {
			w.writeWord(w.sectionRows[member].index)
			if w.sections[member].relocs > 0 {
				w.writeWord(w.sectionRows[member].index + 1)
			}
		}
	}
}

func (w *elfWriter) writeStrings() {
	write(w.out, fixedStrings)
	w.writeName(name{rest: w.fileName}, 0)
	for id := 1; id < len(w.sections); id++ {
		if s := &w.sections[id]; s.owner == columnar.None {
			w.writeName(name{relocPrefix, s.name}, 0)
		} else {
			w.writeName(name{relocPrefix, s.name}, '.')
			w.writeName(w.globalName(s.owner), 0)
		}
	}
	for _, id := range w.listed {
		if w.symbolRows[id].ownsName {
			w.writeName(w.nameOf(id), 0)
		}
	}
	w.out.padTo(w.headersAt, 0)
}

func (w *elfWriter) writeName(n name, end byte) {
	if n.size() < maxNext {
		room := w.out.next(n.size() + 1)
		_ = append(append(append(room[:0], n.prefix...), n.rest...), end)
		return
	}
	write(w.out, n.String()+string(end))
}

func fixedString(text string) uint32 { return uint32(strings.Index(fixedStrings, text+"\x00")) }

func (w *elfWriter) writeSectionHeaders() {
	var null elf.Section64
	if w.headers >= uint32(elf.SHN_LORESERVE) {
		null.Size = uint64(w.headers)
	}
	w.writeHeader(&null)
	w.writeHeader(&elf.Section64{Name: fixedString(".strtab"), Type: uint32(elf.SHT_STRTAB),
		Off: w.stringsAt, Size: w.stringsSize, Addralign: 1})
	w.writeHeader(&elf.Section64{Name: fixedString(".symtab"), Type: uint32(elf.SHT_SYMTAB), Off: w.symbolsAt,
		Size: w.indexesAt - w.symbolsAt, Link: stringTableIndex, Info: w.firstGlobal, Addralign: 8, Entsize: symbolSize})
	if w.isExtended() {
		w.writeHeader(&elf.Section64{Name: fixedString(".symtab_shndx"), Type: uint32(elf.SHT_SYMTAB_SHNDX), Off: w.indexesAt,
			Size: w.groupsAt - w.indexesAt, Link: symbolTableIndex, Addralign: wordSize, Entsize: wordSize})
	}
	group := elf.Section64{Name: fixedString(".group"), Type: uint32(elf.SHT_GROUP), Off: w.groupsAt,
		Link: symbolTableIndex, Addralign: wordSize, Entsize: wordSize}
	relocs := elf.Section64{Type: uint32(elf.SHT_RELA), Off: w.relocsAt, Link: symbolTableIndex, Addralign: 8, Entsize: relocSize}
	for id := 1; id < len(w.sections); id++ {
		s, row := &w.sections[id], &w.sectionRows[id]
		if w.opensGroup(id) {
			group.Off += group.Size
			group.Size, group.Info = w.groupRows[s.group].size(), w.symbolRows[w.groups[s.group].signature].index
			w.writeHeader(&group)
		}
		var grouped elf.SectionFlag
		if s.group != columnar.None {
			grouped = elf.SHF_GROUP
		}
		w.writeHeader(&elf.Section64{Name: row.name, Type: uint32(s.format), Flags: uint64(s.flags | grouped), Off: row.offset,
			Size: s.size, Link: w.linkOf(s), Addralign: s.align.Bytes(), Entsize: uint64(s.entrySize)})
		if s.relocs > 0 {
			relocs.Off += relocs.Size
			relocs.Name, relocs.Flags = row.name-uint32(len(relocPrefix)), uint64(elf.SHF_INFO_LINK|grouped)
			relocs.Size, relocs.Info = uint64(s.relocs)*relocSize, row.index
			w.writeHeader(&relocs)
		}
	}
}

func (w *elfWriter) linkOf(s *section) uint32 {
	if s.flags&elf.SHF_LINK_ORDER == 0 {
		return 0
	}
	if linked := w.symbols[w.target(s.link)].section; linked < commonSection {
		return w.sectionRows[linked].index
	}
	return 0
}

func (w *elfWriter) writeHeader(h *elf.Section64) {
	b := (*[sectionHeaderSize]byte)(w.out.next(sectionHeaderSize))
	le.PutUint32(b[0:], h.Name)
	le.PutUint32(b[4:], h.Type)
	le.PutUint64(b[8:], h.Flags)
	le.PutUint64(b[16:], h.Addr)
	le.PutUint64(b[24:], h.Off)
	le.PutUint64(b[32:], h.Size)
	le.PutUint32(b[40:], h.Link)
	le.PutUint32(b[44:], h.Info)
	le.PutUint64(b[48:], h.Addralign)
	le.PutUint64(b[56:], h.Entsize)
}
