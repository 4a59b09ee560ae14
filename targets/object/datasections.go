package object

import (
	"bytes"
	"debug/elf"
	"fmt"
	"slices"
	"strconv"

	"github.com/batchc/batchc/columnar"
)

// variableSection chooses a variable's section from its encoded initializer.
func (d *dataBuilder) variableSection(id columnar.GlobalID, content extent, align columnar.Align, zero bool) sectionSpec {
	globals := &d.module.Globals
	relocs := d.encoder.relocs[content.firstReloc:]
	name := d.module.Strings.Get(globals.Section[id])
	// "#pragma clang section" names a section for each kind in an attribute.
	kind, attribute := &dataSection, "data-section"
	switch constant := globals.Flags[id]&columnar.GlobalConstant != 0; {
	case globals.TLS[id] != columnar.NotThreadLocal && zero:
		kind, attribute = &threadZeroSection, ""
	case globals.TLS[id] != columnar.NotThreadLocal:
		kind, attribute = &threadDataSection, ""
	case constant && d.options.Relocation == PIC && slices.ContainsFunc(relocs, d.isSetAtLoadTime):
		kind, attribute = &relocatedSection, "relro-section"
	case constant:
		kind, attribute = &readOnlySection, "rodata-section"
	case zero:
		kind, attribute = &zeroSection, "bss-section"
	}
	if name == "" && globals.Attrs[id] != 0 && attribute != "" {
		name, _ = d.module.StringAttr(d.module.FunctionAttrs(id), attribute)
	}
	if name == "" && d.isLarge(id) {
		kind = largeSections[kind]
	}
	if kind == &readOnlySection && name == "" && len(relocs) == 0 && len(d.encoder.holes) == 0 &&
		globals.Flags[id]&columnar.GlobalUnnamedAddr != 0 && !d.isSeparable(id) {
		if merged, ok := d.mergeableSection(globals.ValueType[id], d.encoder.data[content.start:], align); ok {
			return shared(&merged)
		}
	}
	return d.sectionOf(id, kind, name, d.options.DataSections)
}

// isSetAtLoadTime reports whether a field in data depends on where the code is loaded.
func (d *dataBuilder) isSetAtLoadTime(r reloc) bool {
	if r.symbol.kind() == kindExpression {
		return d.maker.expressions[r.symbol.index()].minus == NoSymbol
	}
	_, relative := d.machine.field(r.kind)
	return !relative || r.kind != d.machine.Call && d.isPreemptible(r.symbol)
}

func (d *dataBuilder) isPreemptible(s Symbol) bool {
	id, isGlobal := s.Global()
	return isGlobal && d.module.Globals.Flags[id]&columnar.GlobalDSOLocal == 0
}

// mergeableSection returns a section in which the linker keeps one copy of equal constants.
func (d *dataBuilder) mergeableSection(t columnar.TypeID, data []byte, align columnar.Align) (sectionKind, bool) {
	types := &d.module.Types
	if types.Kind[t] == columnar.TypeArray {
		element := types.Elem(t)
		if unit := int(types.Size[element]); element >= columnar.I8 && element <= columnar.I32 && isString(data, unit) {
			kind := literalSection
			kind.name, kind.entrySize = fmt.Sprintf(".rodata.str%d.%d", unit, align.Bytes()), uint32(unit)
			return kind, true
		}
	}
	return constantSection(len(data), align)
}

// isString reports whether data ends at its first zero unit.
func isString(data []byte, unit int) bool {
	if unit == 1 {
		return len(data) > 0 && bytes.IndexByte(data, 0) == len(data)-1
	}
	for at := 0; at < len(data); at += unit {
		if isZero(data[at : at+unit]) {
			return at+unit == len(data)
		}
	}
	return false
}

// constantSection returns the mergeable section for constants of a size, if there is one.
func constantSection(size int, align columnar.Align) (sectionKind, bool) {
	if size != 4 && size != 8 && size != 16 && size != 32 || align.Bytes() > uint64(size) {
		return readOnlySection, false
	}
	return sectionKind{".rodata.cst" + strconv.Itoa(size), elf.SHT_PROGBITS, flagsMerging, uint32(size)}, true
}
