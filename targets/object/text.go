package object

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// preamble returns what comes before the functions: the names of the source
// files, plain names for quoted ones, and the module's assembly.
func (l *layout) preamble(batches []batchOutput) []byte {
	out := []byte(l.machine.Preamble)
	if l.module.SourceFile != "" {
		out = append(appendString(append(out, "\t.file "...), l.module.SourceFile), '\n')
	}
	for id := range l.module.Files.Name {
		out = append(appendString(fmt.Appendf(out, "\t.file %d ", id+1), l.filePath(columnar.FileID(id))), '\n')
	}
	var renamed []columnar.GlobalID
	for i := range batches {
		renamed = append(renamed, batches[i].renamed...)
	}
	slices.Sort(renamed)
	for _, id := range slices.Compact(renamed) {
		name := l.spell(symbolID(id))
		out = fmt.Appendf(out, "\t.weakref %s, %s\n", appendLabelName(nil, id, "reference"), name)
		if l.symbols[id].binding == bindGlobal {
			out = fmt.Appendf(out, "\t.globl %s\n", name) // or the reference would be weak
		}
	}
	assembly := l.module.Asm
	if l.machine.AdaptAssembly != nil {
		assembly = l.machine.AdaptAssembly(assembly)
	}
	return append(append(append(out, "\t.text\n"...), assembly...), '\n')
}

// checkSpelling refuses a name that must reach the object and that text cannot hold.
func (p *plan) checkSpelling(id columnar.GlobalID) {
	g := &p.module.Globals
	if p.options.Assembly && !g.Linkage[id].IsLocal() && !isSpellable(p.globalName(id).rest) {
		panic(p.module.Unsupported(id, "symbol name that assembly text cannot hold"))
	}
	if !isSpellableSection(p.module.Strings.Get(g.Section[id])) ||
		g.Comdat[id] != columnar.None && !isSpellableSection(p.comdatGroup(g.Comdat[id]).name) {
		panic(p.module.Unsupported(id, "section or comdat name that assembly text cannot hold"))
	}
}

// textWriter prints a layout, which holds everything but the functions.
type textWriter struct {
	*layout
	out  *output
	text []byte // waiting to be written
}

func (l *layout) writeText(to io.Writer, batches []batchOutput) (err error) {
	for id := range columnar.GlobalID(l.module.Globals.Len()) {
		l.checkSpelling(id)
	}
	l.addStackNote()
	w := &textWriter{layout: l, out: newOutput(to, outputBufferSize, false)}
	defer w.out.close(&err)
	write(w.out, l.preamble(batches))
	for i := range batches {
		write(w.out, batches[i].text)
	}
	labels := w.printUnplacedSymbols()
	slices.SortStableFunc(labels, func(a, b symbolID) int {
		x, y := &l.symbols[a], &l.symbols[b]
		return cmp.Or(cmp.Compare(x.section, y.section), cmp.Compare(x.value, y.value))
	})
	for id := sectionID(1); int(id) < len(l.sections); id++ {
		count := 0
		for count < len(labels) && l.symbols[labels[count]].section == id {
			count++
		}
		w.printSection(&l.sections[id], labels[:count])
		labels = labels[count:]
	}
	w.flush()
	return nil
}

func (w *textWriter) flush() {
	write(w.out, w.text)
	w.text = w.text[:0]
}

// spell returns a symbol's name in text, in quotes if it needs them.
func (l *layout) spell(id symbolID) []byte {
	if l.isGlobal(id) {
		return appendName(nil, l.textName(columnar.GlobalID(id)))
	}
	return appendName(nil, l.nameOf(id).rest)
}

// printUnplacedSymbols prints the symbols that are not labels in a section, and returns the others.
func (w *textWriter) printUnplacedSymbols() (labels []symbolID) {
	w.text = append(w.text, '\n')
	for id := range symbolID(len(w.symbols)) {
		switch s := &w.symbols[id]; {
		case s.flags&symbolInText != 0:
		case s.flags&symbolEquated != 0:
			w.printDefinition(id)
			w.text = append(appendOffset(fmt.Appendf(w.text, "\t.set %s, %s", w.spell(id), w.spell(s.base)), int64(s.value)), '\n')
		case s.section == absoluteSection:
			w.printDefinition(id)
			w.text = fmt.Appendf(w.text, "\t.set %s, %d\n", w.spell(id), s.value)
		case s.section == commonSection:
			w.text = appendReferenceAttributes(w.text, w.spell(id), s.attributes)
			w.text = fmt.Appendf(w.text, "\t.comm %s,%d,%d\n", w.spell(id), s.size, s.value)
		case s.section == undefined:
			w.text = appendReferenceAttributes(w.text, w.spell(id), s.attributes)
		default:
			labels = append(labels, id)
		}
	}
	return labels
}

func (w *textWriter) printDefinition(id symbolID) {
	s, name := &w.symbols[id], w.spell(id)
	if s.flags&symbolPrivate != 0 {
		return
	}
	if w.text = appendAttributes(w.text, name, s.attributes); s.size > 0 {
		w.text = fmt.Appendf(w.text, "\t.size %s, %d\n", name, s.size)
	}
}

// printSection prints a section's pieces with its labels, which are in order, among them.
func (w *textWriter) printSection(s *section, labels []symbolID) {
	var g *group
	if s.group != columnar.None {
		g = &w.groups[s.group]
	}
	w.text = appendAlign(w.appendGroupedSection(append(w.text, '\n'), s.sectionSpec, g), s.align)
	next, at := s.first, uint64(0)
	var rest piece // what is left of the current piece
	printUpTo := func(end uint64) {
		for at < end {
			if rest.size() == 0 && next != 0 {
				rest = w.pieces[next]
				next = rest.next
			}
			stop := end
			if rest.size() > 0 && rest.offset == at {
				stop = min(end, at+rest.size())
				w.printFront(&rest, uint32(stop-at))
			} else {
				if rest.size() > 0 {
					stop = min(end, rest.offset)
				}
				w.text = appendZeros(w.text, stop-at)
			}
			at = stop
		}
		w.flush()
	}
	for _, id := range labels {
		printUpTo(w.symbols[id].value)
		w.printDefinition(id)
		w.text = append(append(w.text, w.spell(id)...), ":\n"...)
	}
	printUpTo(s.size)
}

// printFront prints the first bytes of a piece, and removes them from it.
func (w *textWriter) printFront(p *piece, size uint32) {
	from := &w.sources[p.source]
	front := extent{p.start, p.start + size, p.firstReloc, p.firstReloc}
	for front.endReloc < p.endReloc && from.relocs[front.endReloc].offset < front.end {
		front.endReloc++
	}
	printer := dataPrinter{machine: w.machine}
	if from.symbols != nil {
		printer.tables = from.symbols.symbolTables
	}
	printer.appendSymbol = func(out []byte, s Symbol) []byte {
		if s.kind() == kindPlain {
			return append(out, w.spell(symbolID(s))...)
		}
		return appendName(out, w.symbolName(s, printer.tables))
	}
	w.text = printer.append(w.text, &from.stream, front)
	p.start, p.firstReloc, p.offset = front.end, front.endReloc, p.offset+uint64(size)
}
