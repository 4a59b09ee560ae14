package object

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// AppendLabel appends a label's name in assembly text.
func (f *Fragment) AppendLabel(out []byte, label Label) []byte {
	return appendNumberedName(out, f.current.global, "", uint32(label))
}

// AppendSymbol appends a name for a symbol in assembly text.
func (f *Fragment) AppendSymbol(out []byte, s Symbol) []byte {
	switch id, isGlobal := s.Global(); {
	case !isGlobal:
	case f.plan.prefersBody(id):
		s |= kindBody
		f.bodies = append(f.bodies, id)
	case strings.ContainsAny(f.plan.textName(id), `,;@"\`):
		// GNU as misreads these in an instruction's operand, even within quotes.
		if f.plan.options.Assembly && f.plan.isReplaceable(id) {
			// Through another name, llvm-mc would bind the reference to this definition.
			f.fail(f.plan.module.Unsupported(id, "symbol name that assembly text cannot hold"))
		}
		f.renamed = append(f.renamed, id)
		return appendLabelName(out, id, "reference")
	}
	return f.appendExactSymbol(out, s)
}

func (f *Fragment) appendExactSymbol(out []byte, s Symbol) []byte {
	return appendName(out, f.plan.symbolName(s, &f.symbolTables))
}

func (f *Fragment) appendStream(out []byte, s *stream) []byte {
	printer := dataPrinter{f.plan.machine, &f.symbolTables, f.appendExactSymbol}
	return printer.append(out, s, s.whole())
}

// insertion is a line that goes before the code at an offset.
type insertion struct {
	at   uint32
	line string
}

// printFunction appends the current function to the fragment's text, with its
// labels, directives and tables.
func (f *Fragment) printFunction() {
	p, current := f.plan, &f.current
	name := appendName(nil, p.textName(current.global))
	begin, end := appendLabelName(nil, current.global, "begin"), appendLabelName(nil, current.global, "end")

	out := p.appendSectionDirective(append(f.text, '\n'), p.functionSection(current.global))
	out = appendAlign(out, p.functionAlign(current.global))
	out = appendAttributes(out, name, p.describe(current.global))
	out = append(out, f.Code[current.start:current.entry]...)
	out = fmt.Appendf(out, "%s:\n%s:\n", name, begin)
	var exceptionTable []byte
	if p.machine.CIE != nil {
		out = append(out, "\t.cfi_startproc\n"...)
		if personality := f.personality(); personality != NoSymbol {
			out = fmt.Appendf(out, "\t.cfi_personality %#x, %s\n\t.cfi_lsda %#x, %s\n", encodeViaSlot,
				f.appendExactSymbol(nil, personality), encodeRelative, appendLabelName(nil, current.global, "lsda"))
			exceptionTable = f.appendExceptionTable(nil)
		}
	}
	at := current.entry
	for _, insertion := range f.insertions() {
		out = append(append(out, f.Code[at:insertion.at]...), insertion.line...)
		at = insertion.at
	}
	out = fmt.Appendf(append(out, f.Code[at:]...), "%s:\n\t.size %s, %[1]s-%[3]s\n", end, name, begin)
	if p.machine.CIE != nil {
		out = append(out, "\t.cfi_endproc\n"...)
	}
	f.text = f.appendPatchSite(f.appendJumpTables(append(out, exceptionTable...)))
}

func (f *Fragment) insertions() []insertion {
	var lines []insertion
	if f.plan.machine.CIE != nil {
		for _, step := range f.frameSteps {
			lines = append(lines, insertion{step.at, step.directive()})
		}
	}
	for label, at := range f.labels {
		if at != unbound {
			lines = append(lines, insertion{at, string(f.AppendLabel(nil, Label(label))) + ":\n"})
		}
	}
	for _, block := range f.blockPlaces[f.firstBlock:] {
		lines = append(lines, insertion{block.offset, string(f.appendExactSymbol(nil, block.symbol)) + ":\n"})
	}
	for row := range f.lineRows() {
		lines = append(lines, insertion{row.at, row.directive()})
	}
	slices.SortStableFunc(lines, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	return lines
}

func (f *Fragment) appendJumpTables(out []byte) []byte {
	for _, table := range f.jumpTables {
		name := f.plan.symbolName(table.symbol, &f.symbolTables)
		out = f.plan.appendSectionDirective(out, f.plan.tableSection(f.current.global, &readOnlySection))
		out = fmt.Appendf(appendAlign(out, tableAlign), "%s:\n", name)
		for _, label := range f.jumpLabels[table.first:table.end] {
			out = fmt.Appendf(f.AppendLabel(append(out, "\t.long "...), label), "-%s\n", name)
		}
	}
	return out
}
