package object

import (
	"debug/dwarf"
	"debug/elf"
	"path"
	"strings"

	"github.com/batchc/batchc/columnar"
)

const (
	dwarfVersion = 4
	addressSize  = 8
	languageC99  = 0x0c

	formAddress       = 0x01
	formString        = 0x08
	formData1         = 0x0b
	formSectionOffset = 0x17
)

// addDebugInfo adds one compile unit with no variables or types: only the line
// table and the ranges of the functions. When the output is an object, the
// functions in text are left to the unit that the assembler makes for them.
func (l *layout) addDebugInfo(batches []batchOutput, sources []batchSources) {
	var ranges, abbreviations, unit stream
	absolute := &l.machine.Absolute
	for i := range batches {
		for _, f := range batches[i].functions {
			if !f.hasLines || f.inText != l.options.Assembly || f.end == f.entry {
				continue
			}
			begin := kindBody | Symbol(f.global)
			ranges.field(absolute, field64, begin, 0)
			if f.inText {
				ranges.field(absolute, field64, Symbol(l.label(string(appendLabelName(nil, f.global, "end")))), 0)
			} else {
				ranges.field(absolute, field64, begin, int32(f.end-f.entry))
			}
		}
	}
	if len(ranges.data) == 0 {
		return
	}
	ranges.bytes(make([]byte, 2*addressSize)...)

	const abbreviation, noChildren = 1, 0
	abbreviations.bytes(abbreviation, byte(dwarf.TagCompileUnit), noChildren,
		byte(dwarf.AttrProducer), formString, byte(dwarf.AttrLanguage), formData1,
		byte(dwarf.AttrName), formString, byte(dwarf.AttrCompDir), formString,
		byte(dwarf.AttrStmtList), formSectionOffset,
		byte(dwarf.AttrLowpc), formAddress, byte(dwarf.AttrRanges), formSectionOffset, 0, 0, 0)

	length := unit.beginLength()
	unit.number(dwarfVersion, 2)
	unit.field(absolute, field32, l.addDebugSection("abbrev", abbreviations), 0)
	unit.bytes(addressSize, abbreviation)
	unit.cString("batchc")
	unit.bytes(languageC99)
	unit.cString(l.debugString(l.module.Files.Name[0]))
	unit.cString(l.debugString(l.module.Files.Directory[0]))
	unit.field(absolute, field32, l.addLineTable(batches, sources), 0)
	unit.number(0, addressSize)
	unit.field(absolute, field32, l.addDebugSection("ranges", ranges), 0)
	unit.endLength(length)
	l.addDebugSection("info", unit)
}

func debugSection(suffix string) sectionSpec {
	return shared(&sectionKind{name: ".debug_" + suffix, format: elf.SHT_PROGBITS})
}

// addDebugSection appends to a debug section and returns the symbol of where that starts.
func (l *layout) addDebugSection(suffix string, content stream) Symbol {
	id := l.label(labelPrefix + "_debug_" + suffix)
	l.define(id, l.placeWhole(l.section(debugSection(suffix)), byteAlign, l.addSource(content, nil)), 0)
	return Symbol(id)
}

// addLineTable joins the batches' line programs under one header. In text, the
// assembler fills the section from the .loc directives.
func (l *layout) addLineTable(batches []batchOutput, sources []batchSources) Symbol {
	if l.options.Assembly {
		return l.addDebugSection("line", stream{})
	}
	var header stream
	header.uint32(0)
	header.number(dwarfVersion, 2)
	headerLength := header.beginLength()
	const instructionSize, operationsPerInstruction, isStatement = 1, 1, 1
	header.bytes(instructionSize, operationsPerInstruction, isStatement, lineBase&0xff, lineRange, lineOpcodeBase)
	header.bytes(0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1) // how many operands each standard opcode has
	header.bytes(0)                                  // no directories
	for id := range l.module.Files.Name {
		header.cString(l.filePath(columnar.FileID(id)))
		header.bytes(0, 0, 0) // directory, time and size
	}
	header.bytes(0)
	header.endLength(headerLength)
	size := len(header.data) - 4
	for i := range batches {
		size += len(batches[i].lines.data)
	}
	putNumber(header.data[:4], uint64(size))
	start := l.addDebugSection("line", header)
	for _, batch := range sources {
		l.placeWhole(l.symbols[start].section, byteAlign, batch.lines)
	}
	return start
}

// debugString returns a string up to any NUL, which would end it in DWARF.
func (p *plan) debugString(id columnar.StringID) string {
	text, _, _ := strings.Cut(p.module.Strings.Get(id), "\x00")
	return text
}

// filePath returns the path of a source file, which is never empty.
func (p *plan) filePath(id columnar.FileID) string {
	name, directory := p.debugString(p.module.Files.Name[id]), p.debugString(p.module.Files.Directory[id])
	switch {
	case name == "":
		return "<unknown>"
	case directory == "" || path.IsAbs(name):
		return name
	}
	return strings.TrimSuffix(directory, "/") + "/" + name
}
