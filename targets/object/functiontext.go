package object

import (
	"cmp"
	"fmt"
	"slices"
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
	default:
		if name := f.plan.textName(id); faultsOf(name)&breaksOperand == 0 {
			return appendName(out, name)
		}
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

// insertions are the lines that go between a function's instructions.
type insertions struct {
	lines []insertion
	text  []byte
}

// insertion is a range of the text that goes before the code at an offset.
type insertion struct{ at, start, end uint32 }

// add takes the text with one more line.
func (s *insertions) add(at uint32, text []byte) {
	s.lines, s.text = append(s.lines, insertion{at, uint32(len(s.text)), uint32(len(text))}), text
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
	out = fmt.Appendf(f.appendBody(out), "%s:\n\t.size %s, %[1]s-%[3]s\n", end, name, begin)
	if p.machine.CIE != nil {
		out = append(out, "\t.cfi_endproc\n"...)
	}
	f.text = f.appendPatchSite(f.appendJumpTables(append(out, exceptionTable...)))
}

// appendBody appends the current function's instructions, with its labels and directives among them.
func (f *Fragment) appendBody(out []byte) []byte {
	s := &f.insertions
	s.lines, s.text = s.lines[:0], s.text[:0]
	if f.plan.machine.CIE != nil {
		for _, step := range f.frameSteps {
			s.add(step.at, step.appendDirective(s.text))
		}
	}
	for label, at := range f.labels {
		if at != unbound {
			s.add(at, append(f.AppendLabel(s.text, Label(label)), ":\n"...))
		}
	}
	for _, block := range f.blockPlaces[f.firstBlock:] {
		s.add(block.offset, append(f.appendExactSymbol(s.text, block.symbol), ":\n"...))
	}
	for row := range f.lineRows() {
		s.add(row.at, row.appendDirective(s.text))
	}
	slices.SortFunc(s.lines, func(a, b insertion) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.start, b.start)) })
	at := f.current.entry
	for _, line := range s.lines {
		out, at = append(append(out, f.Code[at:line.at]...), s.text[line.start:line.end]...), line.at
	}
	return append(out, f.Code[at:]...)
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
