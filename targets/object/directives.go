package object

import (
	"bytes"
	"debug/elf"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
)

var (
	sectionFlagLetters = [...]struct {
		flag   elf.SectionFlag
		letter byte
	}{
		{elf.SHF_ALLOC, 'a'}, {elf.SHF_WRITE, 'w'}, {elf.SHF_EXECINSTR, 'x'}, {elf.SHF_TLS, 'T'}, {flagRetain, 'R'},
		{elf.SHF_MERGE, 'M'}, {elf.SHF_STRINGS, 'S'}, {flagExclude, 'e'}, {elf.SHF_LINK_ORDER, 'o'},
		{flagLarge, 'l'},
	}
	sectionFormatNames = [...]string{
		elf.SHT_PROGBITS: "progbits", elf.SHT_NOBITS: "nobits", elf.SHT_NOTE: "note",
		elf.SHT_INIT_ARRAY: "init_array", elf.SHT_FINI_ARRAY: "fini_array", elf.SHT_PREINIT_ARRAY: "preinit_array",
	}
	classNames      = [...]string{classObject: "object", classFunction: "function", classTLS: "object", classIndirect: "gnu_indirect_function"}
	fieldDirectives = [...]string{"\t.byte ", "\t.short ", "\t.long ", "\t.quad "}
)

// appendDirective appends the line of a directive that takes numbers.
func appendDirective(out []byte, directive string, numbers ...int64) []byte {
	return append(appendNumbers(append(append(out, '\t'), directive...), ", ", numbers...), '\n')
}

// appendNumbers puts a space before the first number, and the separator before the others.
func appendNumbers(out []byte, separator string, numbers ...int64) []byte {
	before := " "
	for _, n := range numbers {
		out, before = strconv.AppendInt(append(out, before...), n, 10), separator
	}
	return out
}

// isSpellableSection reports whether all assemblers read the name of a section or a group alike.
func isSpellableSection(name string) bool { return !strings.ContainsAny(name, "\"\\\n\r\x00") }

// appendSectionDirective appends the switch to a section of one of the module's groups, or of none.
func (p *plan) appendSectionDirective(out []byte, spec sectionSpec) []byte {
	if spec.group == columnar.None {
		return p.appendGroupedSection(out, spec, nil)
	}
	g := p.comdatGroup(columnar.ComdatID(spec.group))
	return p.appendGroupedSection(out, spec, &g)
}

func (p *plan) appendGroupedSection(out []byte, spec sectionSpec, g *group) []byte {
	if spec.sectionKind == textSection && spec.owner == columnar.None && g == nil {
		return append(out, "\t.text\n"...)
	}
	name := spec.name
	if spec.owner != columnar.None {
		if owner := p.globalName(spec.owner).String(); isSpellableSection(owner) {
			name += "." + owner
		} else {
			name = string(appendLabelName([]byte(name), spec.owner, "section"))
		}
	}
	out = append(appendName(append(out, "\t.section "...), name), `,"`...)
	variant := 0
	for i, entry := range sectionFlagLetters {
		if spec.flags&entry.flag != 0 {
			out, variant = append(out, entry.letter), variant|1<<i
		}
	}
	if g != nil {
		out = append(out, 'G')
	}
	if format := int(spec.format); format < len(sectionFormatNames) && sectionFormatNames[format] != "" {
		out = append(append(out, `",@`...), sectionFormatNames[format]...)
	} else {
		out = fmt.Appendf(out, `",@%#x`, format)
	}
	if spec.flags&elf.SHF_MERGE != 0 {
		out = fmt.Appendf(out, ",%d", spec.entrySize)
	}
	if spec.flags&elf.SHF_LINK_ORDER != 0 {
		out = appendName(append(out, ','), p.textName(columnar.GlobalID(spec.link)))
	}
	if g != nil {
		if out = appendName(append(out, ','), g.name); g.comdat {
			out = append(out, ",comdat"...)
		}
	}
	// An assembler refuses one name with two sets of flags, unless they are numbered.
	if spec.named && spec.flags != flagsCode {
		out = fmt.Appendf(out, ",unique,%d", variant)
	}
	return append(out, '\n')
}

func appendAlign(out []byte, align columnar.Align) []byte {
	if align <= byteAlign {
		return out
	}
	return appendDirective(out, ".p2align", int64(align-1))
}

// appendAttributes appends the directives that give a defined symbol its attributes.
func appendAttributes(out, name []byte, a attributes) []byte {
	if a.binding == bindGlobal {
		out = fmt.Appendf(out, "\t.globl %s\n", name)
	}
	if a.class != classNone {
		out = fmt.Appendf(out, "\t.type %s,@%s\n", name, classNames[a.class])
	}
	return appendReferenceAttributes(out, name, a)
}

// appendReferenceAttributes appends the directives that also apply to an undefined symbol.
func appendReferenceAttributes(out, name []byte, a attributes) []byte {
	if a.binding == bindWeak {
		out = fmt.Appendf(out, "\t.weak %s\n", name)
	}
	switch a.visibility {
	case visibleHidden:
		out = fmt.Appendf(out, "\t.hidden %s\n", name)
	case visibleProtected:
		out = fmt.Appendf(out, "\t.protected %s\n", name)
	}
	return out
}

// dataPrinter prints bytes and data relocations as directives.
type dataPrinter struct {
	machine      *Machine
	tables       *symbolTables
	appendSymbol func([]byte, Symbol) []byte
}

func (p *dataPrinter) append(out []byte, s *stream, part extent) []byte {
	at := part.start
	for _, r := range s.relocs[part.firstReloc:part.endReloc] {
		class, relative := p.machine.field(r.kind)
		out = p.appendField(appendBytes(out, s.data[at:r.offset]), r, class, relative)
		at = r.offset + 1<<class
	}
	return appendBytes(out, s.data[at:part.end])
}

func (p *dataPrinter) appendField(out []byte, r reloc, class int, relative bool) []byte {
	if r.kind == p.machine.Call {
		// GNU as has no expression for this.
		out = p.appendSymbol(fmt.Appendf(out, "\t.reloc ., %s, ", p.machine.CallName), r.symbol)
		return append(appendOffset(out, int64(r.addend)), "\n\t.long 0\n"...)
	}
	value := expression{plus: r.symbol, minus: NoSymbol, addend: int64(r.addend)}
	if r.symbol.kind() == kindExpression {
		value = p.tables.expressions[r.symbol.index()]
	}
	if out = p.appendSymbol(append(out, fieldDirectives[class]...), value.plus); value.viaPLT {
		out = append(out, "@PLT"...)
	}
	if value.minus != NoSymbol {
		out = p.appendSymbol(append(out, '-'), value.minus)
	} else if relative {
		out = append(out, "-."...)
	}
	return append(appendOffset(out, value.addend), '\n')
}

func appendOffset(out []byte, offset int64) []byte {
	if offset == 0 {
		return out
	}
	return fmt.Appendf(out, "%+d", offset)
}

func appendZeros(out []byte, count uint64) []byte {
	if count == 0 {
		return out
	}
	return fmt.Appendf(out, "\t.zero %d\n", count)
}

// appendBytes prints text as strings, and anything else as numbers.
func appendBytes(out, data []byte) []byte {
	const bytesPerLine = 32
	if isZero(data) {
		return appendZeros(out, uint64(len(data)))
	}
	text := bytes.TrimRight(data, "\x00")
	if len(text) >= len(data)/2 && !bytes.ContainsFunc(text, func(c rune) bool { return c < '\t' || c > '~' }) {
		return append(appendString(append(out, "\t.ascii "...), data), '\n')
	}
	for line := range slices.Chunk(data, bytesPerLine) {
		out = append(out, fieldDirectives[0]...)
		for _, c := range line {
			out = append(strconv.AppendUint(out, uint64(c), 10), ',')
		}
		out[len(out)-1] = '\n'
	}
	return out
}

func isZero(data []byte) bool { return len(bytes.TrimLeft(data, "\x00")) == 0 }
