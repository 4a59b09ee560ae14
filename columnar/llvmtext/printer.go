package llvmtext

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
)

// Printer writes a module as LLVM 22 text: the header, the batches in order, and
// the trailer. Batches may be printed concurrently and in any order, but all of
// them before the trailer, which declares what their passes call. The text does
// not depend on that order.
type Printer struct {
	m *columnar.Module

	// globals spells each global, with its sigil; position i+1 is GlobalID i.
	globals columnar.Strings
	// types spells those that need no others for it, and is empty for the rest.
	types []string
	// groups numbers the attribute sets of functions from 1, and is zero for other sets.
	groups []uint32
	// valueSets spells, with a space before each attribute, the sets of parameters and results.
	valueSets []string
	// attachments lists the rows of the module's attachments by owner.
	attachments map[uint32][]int
	metadata    metadataNumbers

	// These are computed when first needed.
	addressTaken func() map[blockOrigin]bool
	declared     func() map[string]bool

	mutex sync.Mutex
	// helpers holds the declarations of the functions that passes call, by name.
	helpers map[string]string
}

// NewPrinter returns a printer for a frozen module.
func NewPrinter(m *columnar.Module) *Printer {
	p := &Printer{m: m, attachments: map[uint32][]int{}, helpers: map[string]string{}}
	p.declared = sync.OnceValue(func() map[string]bool {
		byName := make(map[string]bool, m.Globals.Len())
		for id := range columnar.GlobalID(m.Globals.Len()) {
			byName[m.GlobalName(id)] = true
		}
		return byName
	})
	for i, owner := range m.Attachments.Owner {
		p.attachments[owner] = append(p.attachments[owner], i)
	}
	p.addressTaken = sync.OnceValue(func() map[blockOrigin]bool { return addressTakenBlocks(m) })
	p.spellGlobals()
	p.spellTypes()
	p.spellAttributes()
	p.numberMetadata()
	return p
}

// Format prints a whole module. If transform is not nil, it runs on each batch before that is printed.
func Format(m *columnar.Module, transform func(*columnar.Batch) error) ([]byte, error) {
	p := NewPrinter(m)
	var header bytes.Buffer
	_ = p.WriteHeader(&header) // a buffer takes all
	out := header.Bytes()
	var b columnar.Batch
	for i := range m.Bodies.Batches() {
		err := m.Bodies.Load(i, &b)
		if err == nil && transform != nil {
			err = transform(&b)
		}
		if err != nil {
			return nil, err
		}
		out = p.AppendBatch(out, i, &b)
	}
	return p.AppendTrailer(out), nil
}

// WriteHeader writes the target, the types, the comdats, and every global but the functions.
func (p *Printer) WriteHeader(out io.Writer) error {
	const enough = 64 << 10
	m, s := p.m, p.Speller(nil)
	s.property("source_filename = ", m.SourceFile)
	s.property("target datalayout = ", m.DataLayout)
	s.property("target triple = ", m.Triple)
	for line := range strings.Lines(m.Asm) {
		s.paragraph("asm").put("module asm ").quoted(strings.TrimSuffix(line, "\n")).put("\n")
	}
	for id := range columnar.TypeID(m.Types.Count()) {
		if m.Types.Flags[id]&columnar.TypeIdentified != 0 {
			s.paragraph("types").typ(id).put(" = type ")
			s.out = append(m.AppendStructBody(s.out, id), '\n')
		}
	}
	for id, kind := range m.Comdats.Kind {
		s.paragraph("comdats").comdat(columnar.ComdatID(id)).put(" = comdat ").put(columnar.ComdatKindNames[kind]).put("\n")
	}
	for id := range columnar.GlobalID(m.Globals.Len()) {
		if p.partOf(id) == inHeader {
			s.paragraph("variables").variable(id)
		}
		if len(s.out) >= enough {
			if _, err := out.Write(s.out); err != nil {
				return err
			}
			s.out = s.out[:0]
		}
	}
	_, err := out.Write(s.out)
	return err
}

// AppendBatch appends the functions of batch i of the module.
func (p *Printer) AppendBatch(out []byte, i int, b *columnar.Batch) []byte {
	s := p.newSpeller(b, i)
	s.out = out
	s.nameLocals(p.addressTaken())
	for f := range columnar.FuncID(b.NumFuncs()) {
		s.function(f)
	}
	s.tuples(&b.Local, s.localTuples)
	return s.out
}

// AppendTrailer appends the declarations of functions, the attribute groups and the metadata.
func (p *Printer) AppendTrailer(out []byte) []byte {
	s := p.Speller(nil)
	s.out = out
	for id := range columnar.GlobalID(p.m.Globals.Len()) {
		if p.partOf(id) == inTrailer {
			s.paragraph("declarations").declaration(id)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.helpers)) {
		s.paragraph("declarations").put(p.helpers[name])
	}
	for set, group := range p.groups {
		if group != 0 {
			s.paragraph("groups").put("attributes").group(columnar.AttrSetID(set)).put(" = {")
			s.out = append(p.appendAttributes(s.out, columnar.AttrSetID(set), inGroup), " }\n"...)
		}
	}
	s.moduleMetadata()
	return s.out
}

// part says where in the text a global stands.
type part uint8

const (
	inHeader part = iota
	inBatch
	inTrailer
)

func (p *Printer) partOf(id columnar.GlobalID) part {
	switch {
	case p.m.Globals.Kind[id] != columnar.GlobalFunction:
		return inHeader
	case p.m.Globals.Flags[id]&columnar.GlobalDefined != 0:
		return inBatch
	}
	return inTrailer
}

// spellGlobals numbers the unnamed globals in the order of the text, as LLVM requires.
func (p *Printer) spellGlobals() {
	var next [inTrailer + 1]int
	for id, name := range p.m.Globals.Name {
		for later := p.partOf(columnar.GlobalID(id)) + 1; name == 0 && later <= inTrailer; later++ {
			next[later]++
		}
	}
	p.globals.Reset()
	spelling := []byte{'@'}
	for id := range columnar.GlobalID(p.m.Globals.Len()) {
		if name := p.m.GlobalName(id); name != "" {
			spelling = columnar.AppendName(spelling[:1], name)
		} else {
			spelling = strconv.AppendInt(spelling[:1], int64(next[p.partOf(id)]), 10)
			next[p.partOf(id)]++
		}
		p.globals.AddBytes(spelling)
	}
}

func (p *Printer) spellTypes() {
	types := &p.m.Types
	p.types = make([]string, types.Count())
	for id := range columnar.TypeID(len(p.types)) {
		if len(types.MembersOf(id)) == 0 || types.Flags[id]&columnar.TypeIdentified != 0 {
			p.types[id] = p.m.TypeString(id)
		}
	}
}

// declareHelper records a declaration. Of two that differ, it keeps one by a rule that ignores their order.
func (p *Printer) declareHelper(name, declaration string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if other, found := p.helpers[name]; !found || declaration < other {
		p.helpers[strings.Clone(name)] = declaration
	}
}
