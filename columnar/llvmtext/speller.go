package llvmtext

import (
	"strconv"

	"github.com/batchc/batchc/columnar"
)

// Speller spells the values and rows of one batch, with unnamed values numbered
// as in the printed text. It is for one goroutine, and valid until the batch changes.
type Speller struct {
	p     *Printer
	m     *columnar.Module
	b     *columnar.Batch
	index int // of the batch
	out   []byte

	// locals spells each row and then each block, without its sigil.
	locals      []byte
	localText   string // locals, for Name
	localSpans  []span
	localTuples []uint32
	// currentParagraph is the kind of the latest top-level line.
	currentParagraph string
}

// Speller returns a speller for a batch, or with nil one for the module's constants and globals.
func (p *Printer) Speller(b *columnar.Batch) *Speller {
	if b == nil {
		b = new(columnar.Batch)
		b.Reset(p.m)
	}
	s := p.newSpeller(b, 0)
	s.nameLocals(nil)
	s.localText = string(s.locals)
	return s
}

func (p *Printer) newSpeller(b *columnar.Batch, index int) *Speller {
	s := &Speller{p: p, m: p.m, b: b, index: index}
	s.numberLocalTuples()
	return s
}

// Name returns the name or number of a row, a block or a global, without sigil or
// quotes. It is empty for other values and for rows without a result.
func (s *Speller) Name(v columnar.Value) string {
	if v.IsConst() || v.Kind() >= columnar.KindLiteral || s.b.TypeOf(v) == columnar.Void {
		return ""
	}
	var name string
	if v.IsRow() { // without a copy, since callers name whole functions
		name = s.localText[s.localSpans[v].start:s.localSpans[v].end]
	} else {
		name = s.Operand(v)[1:]
	}
	if name[0] == '"' {
		return unescape(name[1 : len(name)-1])
	}
	return name
}

// Operand spells any value, such as %x, @f or 42.
func (s *Speller) Operand(v columnar.Value) string { return s.value(v).take() }

// TypedOperand spells a value after its type, such as i32 42.
func (s *Speller) TypedOperand(v columnar.Value) string { return s.typed(v).take() }

// Row spells an instruction without its metadata, or a parameter. Only a switch,
// an invoke, a callbr and a landingpad take more than one line.
func (s *Speller) Row(r columnar.Row) string {
	if s.b.Op[r] == columnar.OpParam {
		return s.TypedOperand(r.Value())
	}
	s.instruction(r)
	return s.take()
}

func (s *Speller) take() string {
	text := string(s.out)
	s.out = s.out[:0]
	return text
}

// The methods that append return the speller, so that a line of code reads like the line it prints.

func (s *Speller) put(text string) *Speller {
	s.out = append(s.out, text...)
	return s
}

// word appends a word and a space if the word applies.
func (s *Speller) word(applies bool, word string) *Speller {
	if applies {
		s.put(word).put(" ")
	}
	return s
}

func (s *Speller) number(n uint64) *Speller {
	s.out = strconv.AppendUint(s.out, n, 10)
	return s
}

func (s *Speller) quoted(text string) *Speller {
	s.out = columnar.AppendQuoted(s.out, text)
	return s
}

func (s *Speller) quotedID(id columnar.StringID) *Speller { return s.quoted(s.m.Strings.Get(id)) }

func (s *Speller) typ(t columnar.TypeID) *Speller {
	if spelling := s.p.types[t]; spelling != "" {
		return s.put(spelling)
	}
	s.out = s.m.AppendType(s.out, t)
	return s
}

// comma appends the separator before item i of a list.
func (s *Speller) comma(i int) *Speller {
	s.out = appendComma(s.out, i)
	return s
}

func appendComma(out []byte, i int) []byte {
	if i > 0 {
		return append(out, ", "...)
	}
	return out
}

// paragraph starts a top-level line, after an empty one if it is the first of its kind.
func (s *Speller) paragraph(kind string) *Speller {
	if s.currentParagraph != kind {
		s.currentParagraph = kind
		s.put("\n")
	}
	return s
}

func (s *Speller) value(v columnar.Value) *Speller {
	switch v.Kind() {
	case columnar.KindRow:
		return s.put("%").local(int(v))
	case columnar.KindBlock:
		return s.put("%").local(s.b.Len() + int(v.Block()))
	case columnar.KindGlobal:
		return s.put(s.p.globals.Get(columnar.StringID(v.Global() + 1)))
	case columnar.KindConst, columnar.KindLocalConst:
		return s.constant(v)
	case columnar.KindLiteral:
		return s.number(uint64(v.Index()))
	}
	return s.put("<no value>")
}

func (s *Speller) typed(v columnar.Value) *Speller {
	if v.Kind() < columnar.KindLiteral {
		s.typ(s.b.TypeOf(v)).put(" ")
	}
	return s.value(v)
}

func (s *Speller) typedList(values []columnar.Value) *Speller {
	for i, v := range values {
		s.comma(i).typed(v)
	}
	return s
}
