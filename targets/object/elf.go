package object

import (
	"debug/elf"
	"encoding/binary"
	"io"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// The sizes of ELF's records.
const (
	fileHeaderSize    = 64
	sectionHeaderSize = 64
	symbolSize        = 24
	relocSize         = 24
	wordSize          = 4
)

// The first sections of every object. One string table serves symbols and
// sections, so that ".rela.text.f" also holds the names ".text.f" and "f".
const (
	stringTableIndex = 1 + iota
	symbolTableIndex
	extendedIndexesIndex // only if there are too many sections for 16 bits

	relocPrefix  = ".rela"
	fixedStrings = "\x00.strtab\x00.symtab\x00.symtab_shndx\x00.group\x00"
	groupComdat  = 1

	// maxFileAlign bounds the alignment of sections in the file, which the linker does not rely on.
	maxFileAlign columnar.Align = 5 // 16 bytes
)

var le = binary.LittleEndian

// elfWriter numbers and writes a layout. The file holds, in order: the header,
// the sections' contents, their relocations, the symbols, the groups, the
// strings and the section headers.
type elfWriter struct {
	*layout
	out *output

	sectionRows []elfSection
	groupRows   []elfGroup
	symbolRows  []elfSymbol
	listed      []symbolID // the symbol table after the file's and the sections' symbols
	firstGlobal uint32
	headers     uint32
	symbolCount uint32
	fileName    string
	usesGNU     bool // it has something that only the GNU ABI defines

	relocsAt, symbolsAt, indexesAt, groupsAt, stringsAt, stringsSize, headersAt uint64
}

type elfSection struct {
	offset      uint64
	index, name uint32
	symbol      uint32
	nextInGroup sectionID
}

type elfGroup struct {
	index, members uint32
	first, last    sectionID
}

type elfSymbol struct {
	index, name uint32
	ownsName    bool // its name is not the end of a section's
}

func (l *layout) writeELF(to io.Writer) (err error) {
	w := &elfWriter{layout: l}
	w.fileName, _, _ = strings.Cut(l.module.SourceFile, "\x00")
	w.numberSections()
	w.numberSymbols()
	w.out = newOutput(to, w.measure(), l.options.Overlap)
	defer w.out.close(&err)
	w.writeFileHeader()
	w.writeContents()
	w.writeRelocations()
	w.writeSymbols()
	w.writeGroups()
	w.writeStrings()
	w.writeSectionHeaders()
	return nil
}

func (w *elfWriter) isExtended() bool {
	return 2*len(w.sections)+len(w.groups) >= int(elf.SHN_LORESERVE)-8
}

// numberSections puts each group before its members, and each section before its relocations.
func (w *elfWriter) numberSections() {
	w.sectionRows, w.groupRows = make([]elfSection, len(w.sections)), make([]elfGroup, len(w.groups))
	w.headers = extendedIndexesIndex
	if w.isExtended() {
		w.headers++
	}
	for id := sectionID(1); int(id) < len(w.sections); id++ {
		s := &w.sections[id]
		count := 1 + min(s.relocs, 1)
		if s.group != columnar.None {
			w.joinGroup(id, count)
		}
		w.sectionRows[id].index = w.headers
		w.headers += count
		w.usesGNU = w.usesGNU || s.flags&flagRetain != 0
	}
}

func (w *elfWriter) joinGroup(id sectionID, headers uint32) {
	row, group := &w.groupRows[w.sections[id].group], &w.groups[w.sections[id].group]
	if row.members == 0 {
		row.index, row.first = w.headers, id
		w.headers++
		if group.signature == columnar.None || w.target(group.signature) != group.signature {
			group.signature = w.addSymbol(group.name, symbol{section: id})
		}
		w.symbols[group.signature].flags |= symbolListed
	} else {
		w.sectionRows[row.last].nextInGroup = id
	}
	row.last = id
	row.members += headers
}

// numberSymbols chooses the symbols of the table, local ones first, and places all names.
func (w *elfWriter) numberSymbols() {
	w.symbolRows, w.listed = make([]elfSymbol, len(w.symbols)), make([]symbolID, 0, len(w.symbols))
	w.symbolCount = 2 // the null symbol and the file's
	w.stringsSize = uint64(len(fixedStrings) + len(w.fileName) + 1)
	for id := 1; id < len(w.sections); id++ {
		s, row := &w.sections[id], &w.sectionRows[id]
		if s.hasSymbol {
			row.symbol = w.symbolCount
			w.symbolCount++
		}
		row.name = uint32(w.stringsSize) + uint32(len(relocPrefix))
		w.stringsSize += uint64(len(relocPrefix) + len(s.name) + 1)
		if s.owner != columnar.None {
			w.symbolRows[s.owner].name = uint32(w.stringsSize)
			w.stringsSize += uint64(w.globalName(s.owner).size() + 1)
		}
	}
	for _, isLocal := range [...]bool{true, false} {
		w.firstGlobal = w.symbolCount
		for id := range w.symbols {
			s := &w.symbols[id]
			if (s.binding == bindLocal) == isLocal && (s.flags&symbolListed != 0 || s.section != undefined && s.flags&symbolPrivate == 0) {
				w.listSymbol(symbolID(id), s)
			}
		}
	}
}

func (w *elfWriter) listSymbol(id symbolID, s *symbol) {
	row, name := &w.symbolRows[id], w.nameOf(id)
	if strings.IndexByte(name.rest, 0) >= 0 {
		panic(w.module.Unsupported(w.blame(id), "symbol name with a NUL byte"))
	}
	if s.section == undefined && s.binding == bindLocal {
		panic(w.module.Invalid(w.blame(id), "local symbol %s is used but not defined", name))
	}
	if row.ownsName = row.name == 0; row.ownsName {
		row.name = uint32(w.stringsSize)
		w.stringsSize += uint64(name.size() + 1)
	}
	row.index = w.symbolCount
	w.symbolCount++
	w.listed = append(w.listed, id)
	w.usesGNU = w.usesGNU || s.class == classIndirect || s.binding == bindUnique
}

// measure places the parts of the file and returns its size.
func (w *elfWriter) measure() uint64 {
	at, relocs := uint64(fileHeaderSize), uint64(0)
	for id := 1; id < len(w.sections); id++ {
		s := &w.sections[id]
		at = min(s.align, maxFileAlign).Up(at)
		w.sectionRows[id].offset = at
		if s.format != elf.SHT_NOBITS {
			at += s.size
		}
		relocs += uint64(s.relocs)
	}
	w.relocsAt = wordAlign.Up(at)
	w.symbolsAt = w.relocsAt + relocs*relocSize
	w.indexesAt = w.symbolsAt + uint64(w.symbolCount)*symbolSize
	w.groupsAt = w.indexesAt
	if w.isExtended() {
		w.groupsAt += uint64(w.symbolCount) * wordSize
	}
	w.stringsAt = w.groupsAt
	for _, group := range w.groupRows {
		w.stringsAt += group.size()
	}
	w.headersAt = wordAlign.Up(w.stringsAt + w.stringsSize)
	if at > 2*maxContentSize || w.stringsSize > maxContentSize {
		panic(w.module.Unsupported(columnar.None, "object of more than 4 GiB"))
	}
	return w.headersAt + uint64(w.headers)*sectionHeaderSize
}

func (g *elfGroup) size() uint64 { return uint64(g.members+min(g.members, 1)) * wordSize }
