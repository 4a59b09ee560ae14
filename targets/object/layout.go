package object

import (
	"debug/elf"

	"github.com/batchc/batchc/columnar"
)

// IDs of rows in a layout's tables.
type (
	symbolID  uint32 // a global's is its GlobalID
	sectionID uint32
	groupID   uint32 // a comdat's is its ComdatID
	sourceID  uint32
	pieceID   uint32 // 0 ends a list
)

// Row 0 of the sections stands for no section. The other two have no row.
const (
	undefined       sectionID = 0
	absoluteSection sectionID = columnar.None - iota
	commonSection
)

// place is a position in a section.
type place struct {
	section sectionID
	offset  uint64
}

type symbolFlags uint16

const (
	symbolPrivate     symbolFlags = 1 << iota // it is in the symbol table only if a relocation must name it
	symbolAnonymous                           // relocations always name its section
	symbolPrefersBody                         // see plan.prefersBody
	symbolListed                              // it must be in the symbol table
	symbolSettled                             // it is listed, and a relocation that cannot be applied may simply name it
	symbolEquated                             // it lies at the symbol base plus value, which is yet to be worked out
	symbolForwarded                           // every use of it is a use of the symbol base
	symbolInText                              // the text of a function defines it
	symbolVisiting                            // marks a chain of equated symbols
)

type symbol struct {
	value, size uint64 // value is the offset in the section, or a common symbol's alignment
	section     sectionID
	base        symbolID
	attributes
	flags symbolFlags
}

type section struct {
	sectionSpec
	size        uint64
	first, last pieceID
	relocs      uint32 // how many are left to the linker
	align       columnar.Align
	hasSymbol   bool
}

// group is a set of sections that the linker keeps or drops together.
type group struct {
	name      string
	signature symbolID // a symbol with that name, or None
	comdat    bool     // only one group of that name is kept
}

// source is a stream whose extents have been placed in sections.
type source struct {
	stream
	symbols *sourceSymbols // nil if its relocations have no local symbols or expressions
}

// sourceSymbols is a fragment's symbols, with the layout's symbol for each local one.
type sourceSymbols struct {
	*symbolTables
	ids []symbolID
}

// piece is an extent of a source at its offset in a section. What lies between pieces is padding.
type piece struct {
	extent
	offset uint64
	source sourceID
	next   pieceID
}

// layout is an object in the making: sections made of pieces, and symbols.
type layout struct {
	*plan
	symbols  []symbol
	names    []string // of the symbols after the globals
	sections []section
	groups   []group
	sources  []source
	pieces   []piece
	addends  []int64

	symbolsByName  map[string]symbolID // globals are here only if something else may have their name
	sectionsBySpec map[sectionSpec]sectionID
	recentSections [32]sectionID // by the length of the name, to spare most lookups
}

func (l *layout) init(p *plan) {
	globals, comdats := p.module.Globals.Len(), &p.module.Comdats
	*l = layout{
		plan:           p,
		symbols:        make([]symbol, globals, 2*globals+16),
		sections:       make([]section, 1, 2*len(comdats.Name)+16),
		groups:         make([]group, len(comdats.Name), len(comdats.Name)+8),
		pieces:         make([]piece, 1, 2*globals+16),
		symbolsByName:  map[string]symbolID{},
		sectionsBySpec: map[sectionSpec]sectionID{},
	}
	for id := range columnar.GlobalID(globals) {
		s := &l.symbols[id]
		s.attributes = p.describe(id)
		if p.module.Globals.Linkage[id] == columnar.Private && s.class != classIndirect {
			s.flags = symbolPrivate
		} else if p.prefersBody(id) {
			s.flags = symbolPrefersBody
		}
	}
	for id := range l.groups {
		l.groups[id] = p.comdatGroup(columnar.ComdatID(id))
	}
}

func (p *plan) comdatGroup(id columnar.ComdatID) group {
	comdats := &p.module.Comdats
	return group{p.module.Strings.Get(comdats.Name[id]), columnar.None, comdats.Kind[id] != columnar.ComdatNoDeduplicate}
}

func (l *layout) isGlobal(id symbolID) bool { return int(id) < l.module.Globals.Len() }

func (l *layout) nameOf(id symbolID) name {
	if l.isGlobal(id) {
		return l.globalName(columnar.GlobalID(id))
	}
	return name{rest: l.names[int(id)-l.module.Globals.Len()]}
}

func (l *layout) addSymbol(name string, s symbol) symbolID {
	l.symbols, l.names = append(l.symbols, s), append(l.names, name)
	return symbolID(len(l.symbols) - 1)
}

// named returns the symbol with a name, which starts as initial if it is new.
func (l *layout) named(name string, initial symbol) (id symbolID, isNew bool) {
	id, found := l.symbolsByName[name]
	if !found {
		id = l.addSymbol(name, initial)
		l.symbolsByName[name] = id
	}
	return id, !found
}

// label returns the private symbol with a name.
func (l *layout) label(name string) symbolID {
	id, _ := l.named(name, symbol{flags: symbolPrivate})
	return id
}

func (l *layout) define(id symbolID, at place, size uint64) {
	s := &l.symbols[id]
	s.section, s.value, s.size = at.section, at.offset, size
	s.flags &^= symbolEquated
}

// equate defines a symbol as another plus an offset.
func (l *layout) equate(id, base symbolID, offset int64) {
	s := &l.symbols[id]
	s.base, s.value = base, uint64(offset)
	s.flags |= symbolEquated
}

// forward makes a symbol stand for another.
func (l *layout) forward(id, base symbolID) {
	if base = l.target(base); base != id {
		l.symbols[id].base = base
		l.symbols[id].flags |= symbolForwarded
	}
}

// target returns the symbol that a symbol stands for.
func (l *layout) target(id symbolID) symbolID {
	for l.symbols[id].flags&symbolForwarded != 0 {
		id = l.symbols[id].base
	}
	return id
}

// newSection adds a section that nothing will look up.
func (l *layout) newSection(spec sectionSpec) sectionID {
	l.sections = append(l.sections, section{sectionSpec: spec, align: byteAlign})
	return sectionID(len(l.sections) - 1)
}

// section returns the section with this identity, and adds it if it is new.
func (l *layout) section(spec sectionSpec) sectionID {
	recent := &l.recentSections[len(spec.name)%len(l.recentSections)]
	if *recent != undefined && l.sections[*recent].sectionSpec == spec {
		return *recent
	}
	id, found := l.sectionsBySpec[spec]
	if !found {
		id = l.newSection(spec)
		l.sectionsBySpec[spec] = id
	}
	*recent = id
	return id
}

// sectionFor returns the section that holds a global's definition.
func (l *layout) sectionFor(id columnar.GlobalID, spec sectionSpec) sectionID {
	if spec.group != columnar.None {
		if name, group := l.globalName(id), &l.groups[spec.group]; name.prefix == "" && name.rest == group.name {
			group.signature = symbolID(id)
		}
	}
	if spec.owner == id {
		return l.newSection(spec)
	}
	return l.section(spec)
}

func (l *layout) addSource(content stream, symbols *sourceSymbols) sourceID {
	l.sources = append(l.sources, source{content, symbols})
	return sourceID(len(l.sources) - 1)
}

// reserve adds room at the end of a section.
func (l *layout) reserve(id sectionID, align columnar.Align, size uint64) place {
	s := &l.sections[id]
	offset := align.Up(s.size)
	s.size, s.align = offset+size, max(s.align, align)
	if s.size > maxSectionSize || s.size > maxContentSize && s.format != elf.SHT_NOBITS {
		panic(l.module.Unsupported(columnar.None, "section %s is too large", s.name))
	}
	return place{id, offset}
}

// Limits on the size of a section: of any, and of one that takes room in the file.
const (
	maxSectionSize = 1 << 62
	maxContentSize = 1 << 31
)

// fill puts an extent of a source in reserved room, after the section's other pieces.
func (l *layout) fill(at place, from sourceID, content extent) {
	if content.size() == 0 && content.firstReloc == content.endReloc {
		return
	}
	s := &l.sections[at.section]
	last := &l.pieces[s.last]
	if s.last != 0 && last.source == from && last.end == content.start && last.endReloc == content.firstReloc &&
		last.offset+last.size() == at.offset {
		last.end, last.endReloc = content.end, content.endReloc
		return
	}
	id := pieceID(len(l.pieces))
	if s.last == 0 {
		s.first = id
	} else {
		last.next = id
	}
	s.last = id
	l.pieces = append(l.pieces, piece{extent: content, offset: at.offset, source: from})
}

// place appends an extent of a source to a section.
func (l *layout) place(id sectionID, align columnar.Align, from sourceID, content extent) place {
	at := l.reserve(id, align, content.size())
	l.fill(at, from, content)
	return at
}

func (l *layout) placeWhole(id sectionID, align columnar.Align, from sourceID) place {
	return l.place(id, align, from, l.sources[from].whole())
}
