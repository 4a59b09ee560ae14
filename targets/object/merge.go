package object

import (
	"debug/elf"
	"math/bits"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// batchSources is a batch's streams as sources of the layout.
type batchSources struct{ code, tables, frames, lines sourceID }

// merge places the batches in order, and reports whether any of the module is in text.
func (l *layout) merge(batches []batchOutput) (hasText bool) {
	sources := make([]batchSources, len(batches))
	locals := 0
	for i := range batches {
		locals += len(batches[i].locals)
	}
	kernels.Reserve(&l.sources, 4*len(batches)+8)
	kernels.Reserve(&l.names, locals)
	for i := range batches {
		batch := &batches[i]
		symbols := l.adopt(&batch.symbolTables)
		sources[i] = batchSources{l.addSource(batch.code, symbols), l.addSource(batch.tables, symbols),
			l.addSource(batch.frames, symbols), l.addSource(batch.lines, symbols)}
		l.placeBatch(batch, sources[i], symbols)
		hasText = hasText || len(batch.text) > 0
	}
	l.addDebugInfo(batches, sources)
	return hasText || strings.TrimSpace(l.module.Asm) != ""
}

func (l *layout) placeBatch(batch *batchOutput, sources batchSources, symbols *sourceSymbols) {
	for i := range batch.functions {
		f := &batch.functions[i]
		if f.inText {
			l.symbols[f.global].flags |= symbolInText
			continue
		}
		at := l.place(l.sectionFor(f.global, l.functionSection(f.global)), max(l.functionAlign(f.global), f.align), sources.code, f.extent)
		at.offset += uint64(f.entry - f.start)
		l.define(symbolID(f.global), at, uint64(f.end-f.entry))
	}
	for _, table := range batch.tablePlaces {
		section := l.section(l.tableSection(symbols.locals[table.symbol.index()].global, table.kind))
		align := tableAlign
		if table.kind == &patchSiteSection {
			align = wordAlign
		}
		l.define(symbols.ids[table.symbol.index()], l.place(section, align, sources.tables, table.extent), 0)
	}
	for _, block := range batch.blockPlaces {
		if s := &l.symbols[symbols.ids[block.symbol.index()]]; block.inText {
			s.flags = s.flags&^symbolEquated | symbolInText
		} else {
			s.value = uint64(block.offset)
		}
	}
	if len(batch.frames.data) > 0 {
		l.placeWhole(l.frameSection(), tableAlign, sources.frames)
	}
	for _, global := range batch.bodies {
		l.bodyLabel(global)
	}
}

const frameSectionName = ".eh_frame"

func (l *layout) frameSection() sectionID {
	return l.section(shared(&sectionKind{name: frameSectionName, format: l.machine.CIE.SectionType, flags: elf.SHF_ALLOC}))
}

// adopt gives each local symbol of a fragment its symbol in the layout.
func (l *layout) adopt(tables *symbolTables) *sourceSymbols {
	ids := make([]symbolID, len(tables.locals))
	for i := range tables.locals {
		switch local := &tables.locals[i]; local.kind {
		case localExternal:
			ids[i], _ = l.named(local.text, symbol{attributes: attributes{binding: bindGlobal}})
		case localTable:
			ids[i] = l.addSymbol("", symbol{flags: symbolPrivate})
		default:
			ids[i] = l.adoptShared(local)
		}
	}
	return &sourceSymbols{tables, ids}
}

// adoptShared defines a symbol that several fragments may have, when the first asks for it.
func (l *layout) adoptShared(local *local) symbolID {
	id, isNew := l.named(l.localName(local), symbol{flags: symbolPrivate})
	switch {
	case !isNew:
	case local.kind == localBlock:
		l.equate(id, symbolID(local.global), 0)
	case local.kind == localSlot:
		l.placeSlot(id, local.global)
	default:
		l.placeConstant(id, []byte(local.text))
	}
	return id
}

func (l *layout) placeConstant(id symbolID, data []byte) {
	align := min(columnar.Align(bits.Len(uint(max(len(data), 1)-1))+1), columnar.AlignOf(64))
	kind, _ := constantSection(len(data), align)
	l.define(id, l.placeWhole(l.section(shared(&kind)), align, l.addSource(stream{data: data}, nil)), 0)
}

// placeSlot adds a word that holds a global's address, which lets read-only
// tables refer to a global in another shared library.
func (l *layout) placeSlot(id symbolID, global columnar.GlobalID) {
	name := l.nameOf(id).rest
	spec := shared(&relocatedSection)
	if l.sharesSlot(global) {
		l.symbols[id] = symbol{attributes: attributes{bindWeak, classObject, visibleHidden}}
		l.groups = append(l.groups, group{name, id, true})
		spec.name, spec.group = spec.name+"."+name, groupID(len(l.groups)-1)
	}
	var word stream
	word.field(&l.machine.Absolute, field64, GlobalSymbol(global), 0)
	l.define(id, l.placeWhole(l.section(spec), wordAlign, l.addSource(word, nil)), addressSize)
}

// bodyLabel defines the name that text has for this object's definition of a
// global. A function in text has that label already.
func (l *layout) bodyLabel(global columnar.GlobalID) {
	id, isNew := l.named(l.symbolName(kindBody|Symbol(global), nil), symbol{flags: symbolPrivate})
	if isNew && (!l.options.Assembly || l.module.Globals.Kind[global] != columnar.GlobalFunction) {
		l.equate(id, symbolID(global), 0)
	}
}

// addStackNote tells the linker that the stack need not be executable, unless
// the module's assembly has said otherwise.
func (l *layout) addStackNote() {
	for spec := range l.sectionsBySpec {
		if spec.name == stackNoteSection.name {
			return
		}
	}
	l.section(shared(&stackNoteSection))
}

// unifyNames makes one symbol of those that have one name in the object: a
// runtime function and a global, or globals whose names differ in the verbatim
// mark. If all is set, it enters every global in symbolsByName under its name in text.
func (l *layout) unifyNames(all bool) {
	globals := l.module.Globals.Len()
	// Few globals have the length and the first byte of any name in the map.
	var lengthsByFirstByte [256]uint64
	hasVerbatim := false
	expect := func(name string) {
		if name != "" {
			lengthsByFirstByte[name[0]] |= 1 << (len(name) % 64)
		}
	}
	for name := range l.symbolsByName {
		expect(name)
	}
	for id := range columnar.GlobalID(globals) {
		if name, verbatim := strings.CutPrefix(l.module.GlobalName(id), verbatimMark); verbatim {
			expect(name)
			hasVerbatim = true
		}
	}
	for id := range columnar.GlobalID(globals) {
		if all {
			l.enterName(l.textName(id), symbolID(id))
		} else if l.module.Globals.Linkage[id] == columnar.Private && !hasVerbatim {
			continue
		} else if name := l.globalName(id); name.prefix == "" && name.rest != "" &&
			lengthsByFirstByte[name.rest[0]]>>(len(name.rest)%64)&1 != 0 {
			l.enterName(name.rest, symbolID(id))
		}
	}
}

func (l *layout) enterName(name string, id symbolID) {
	other, found := l.symbolsByName[name]
	switch {
	case !found:
	case l.isGlobal(other) && !l.isDefined(id):
		l.forward(id, other)
		return
	case l.isDefined(other) && l.isDefined(id):
		panic(l.module.Invalid(columnar.GlobalID(id), "symbol is defined twice"))
	case l.isDefined(other):
		l.forward(id, other)
		return
	default:
		l.forward(other, id)
	}
	l.symbolsByName[name] = id
}

func (l *layout) isDefined(id symbolID) bool {
	s := &l.symbols[id]
	return s.section != undefined || s.flags&(symbolEquated|symbolInText) != 0
}
