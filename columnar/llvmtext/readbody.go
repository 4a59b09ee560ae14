package llvmtext

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// kindForward marks an operand that is not defined yet. Its index is a position among the locals.
const kindForward = columnar.KindLiteral + 1

type bodyState struct {
	batch columnar.Batch

	// The rest is about the current function. Rows and blocks share one namespace.
	names      symbols
	locals     []local // beside names
	nextNumber uint32
	undefined  int // how many locals are used but not defined yet
	blocks     []name
	// later holds operands that the text has earlier than the row does.
	later []columnar.Value

	lastDebugNode debugNode
	lastLocation  columnar.LocationID
}

// local is a parameter, a result or a block. Until it is defined, it has the type stated at its first use.
type local struct {
	value    columnar.Value
	typ      columnar.TypeID
	firstUse int
}

func (p *parser) readBodies() (batches []*columnar.Batch) {
	b := &p.body.batch
	store := func() {
		batches = append(batches, new(columnar.Batch))
		batches[len(batches)-1].CopyFrom(b)
		b.Reset(p.m)
	}
	b.Reset(p.m)
	for id, definition := range p.globals.extents {
		if p.globals.entries[id].bodyStart == 0 {
			continue
		}
		p.readBody(columnar.GlobalID(id))
		if p.finish(definition); b.Len() >= columnar.BatchRows {
			store()
		}
	}
	if b.NumFuncs() > 0 {
		store()
	}
	return batches
}

func (p *parser) readBody(id columnar.GlobalID) {
	f, b, entry := &p.body, &p.body.batch, p.globals.entries[id]
	f.names.reset()
	f.locals, f.blocks, f.nextNumber, f.lastDebugNode = f.locals[:0], f.blocks[:0], 0, 0
	firstOperand := len(b.Operands)
	for i, t := range p.m.Types.Params(entry.ValueType) {
		p.defineRow(b.EndRow(columnar.OpParam, t, 0, uint32(i)), entry.params[i], p.options.Names || entry.Conv.IsKernel())
	}
	p.seek(entry.bodyStart + len("{"))
	for more := true; more; more = p.tok.kind != '}' && !p.isWord("uselistorder") {
		p.readBlock()
	}
	for !p.accept('}') { // use-list orders
		if p.tok.kind == tokEnd {
			p.expected(`"}"`)
		}
		p.skipItem()
	}
	p.resolveForward(b.Operands[firstOperand:])
	b.EndFunc(id, p.addLocation(entry.subprogram))
	p.globals.entries[id].blocks = slices.Clone(f.blocks)
}

func (p *parser) resolveForward(operands []columnar.Value) {
	f := &p.body
	if f.undefined > 0 {
		i := slices.IndexFunc(f.locals, func(l local) bool { return l.value.Kind() == kindForward })
		p.failAt(f.locals[i].firstUse, "%s is not defined", f.names.names[i].spelled('%'))
	}
	for i, operand := range operands {
		if operand.Kind() == kindForward {
			operands[i] = f.locals[operand.Index()].value
		}
	}
}

func (p *parser) readBlock() {
	f, b := &p.body, &p.body.batch
	block, label := columnar.BlockID(b.NumBlocks()), p.acceptBinding(tokLabel)
	f.blocks = append(f.blocks, p.defineLocal(block.Value(), columnar.Label, label))
	if p.options.Names && label.text != "" {
		columnar.SetOptional(&b.Blocks.Name, block, b.Strings.Add(label.text))
	}
	for !p.readStatement().Is(columnar.IsTerminator) {
	}
	b.EndBlock()
}

// readStatement reads an instruction with its name and attachments, and returns
// its opcode. That is OpInvalid for debug records and calls, which are dropped.
func (p *parser) readStatement() columnar.Opcode {
	b := &p.body.batch
	if p.tok.kind == tokGroup && strings.HasPrefix(p.tok.text, "dbg_") {
		p.next()
		p.skipBrackets('(', ')')
		return columnar.OpInvalid
	}
	result := p.acceptBinding(tokLocal)
	if result.pos != 0 {
		p.expect('=')
	}
	r := columnar.Row(b.Len())
	p.readInstruction()
	kept := int(r) < b.Len()
	if kept && b.Type[r] != columnar.Void {
		p.defineRow(r, result, p.options.Names)
	} else if result.pos != 0 {
		p.failAt(result.pos, "%s names an instruction that has no result", result.spelled('%'))
	}
	for p.accept(',') {
		if kind, node, debug := p.readAttachment(); kept {
			p.attach(r, kind, node, debug)
		}
	}
	if !kept {
		return columnar.OpInvalid
	}
	return b.Op[r]
}

func (p *parser) attach(r columnar.Row, kind string, node columnar.Value, debug debugNode) {
	f, b := &p.body, &p.body.batch
	switch {
	case debug != 0:
		if debug != f.lastDebugNode {
			f.lastDebugNode, f.lastLocation = debug, p.addLocation(debug)
		}
		columnar.SetOptional(&b.Location, r, f.lastLocation)
	case p.options.Attachments:
		b.Attachments.Add(uint32(r), p.intern(kind), node)
	}
}

// binding is the name given to a parameter, a result or a block. Its pos is zero if there is none.
type binding struct {
	name
	pos int
}

func (p *parser) acceptBinding(kind tokenKind) (given binding) {
	if p.tok.kind == kind {
		given = binding{p.tok.name(), p.tok.pos}
		p.next()
	}
	return given
}

func (p *parser) defineRow(r columnar.Row, given binding, keepsName bool) {
	b := &p.body.batch
	p.defineLocal(r.Value(), b.Type[r], given)
	if keepsName && given.text != "" {
		columnar.SetOptional(&b.Name, r, b.Strings.Add(given.text))
	}
}

// defineLocal binds a value to the given name, or else to the next number, and returns which.
func (p *parser) defineLocal(v columnar.Value, t columnar.TypeID, given binding) name {
	f := &p.body
	if given.pos == 0 {
		given = binding{name{number: f.nextNumber}, p.tok.pos}
	}
	if given.isNumbered() {
		if given.number < f.nextNumber {
			p.failAt(given.pos, "%s is out of order: the next unnamed value is %%%d", given.spelled('%'), f.nextNumber)
		}
		f.nextNumber = given.number + 1
	}
	i, added := f.names.intern(given.name)
	if added {
		f.locals = append(f.locals, local{value: v, typ: t})
		return given.name
	}
	used := &f.locals[i]
	if used.value.Kind() != kindForward {
		p.failAt(given.pos, "%s is defined twice", given.spelled('%'))
	}
	if used.typ != t {
		p.checkType(used.firstUse, given.spelled('%'), t, used.typ)
	}
	used.value = v
	f.undefined--
	return given.name
}

func (p *parser) useLocal(n name, pos int, t columnar.TypeID) columnar.Value {
	f := &p.body
	i, added := f.names.intern(n)
	if added {
		f.locals = append(f.locals, local{columnar.MakeValue(kindForward, i), t, pos})
		f.undefined++
	} else if f.locals[i].typ != t {
		p.checkType(pos, n.spelled('%'), f.locals[i].typ, t)
	}
	return f.locals[i].value
}

// readValue reads a local or a constant whose type has been stated.
func (p *parser) readValue(t columnar.TypeID) columnar.Value {
	if p.tok.kind != tokLocal {
		return p.readConstant(t)
	}
	v := p.useLocal(p.tok.name(), p.tok.pos, t)
	p.next()
	return v
}

func (p *parser) addOperand(v columnar.Value) {
	p.body.batch.Operands = append(p.body.batch.Operands, v)
}

// readOperand adds a typed value to the row being read, and returns its type.
func (p *parser) readOperand() columnar.TypeID {
	t := p.readDataType()
	p.addOperand(p.readValue(t))
	return t
}

func (p *parser) readBlockName() columnar.Value {
	if p.tok.kind != tokLocal {
		p.expected("a block")
	}
	return p.readValue(columnar.Label)
}

func (p *parser) readLabel() columnar.Value {
	p.expectWord("label")
	return p.readBlockName()
}

// readLabels adds a bracketed list of blocks to the row being read.
func (p *parser) readLabels() {
	p.expect('[')
	for i := 0; p.moreItems(i, ']'); i++ {
		p.addOperand(p.readLabel())
	}
}

// addLater adds the operands that were put off to the row being read.
func (p *parser) addLater() {
	f := &p.body
	f.batch.Operands, f.later = append(f.batch.Operands, f.later...), f.later[:0]
}

// acceptOperandComma consumes a comma unless an attachment follows it.
func (p *parser) acceptOperandComma() bool {
	if p.tok.kind != ',' {
		return false
	}
	pos := p.tok.pos
	if p.next(); p.tok.kind != tokMetadata {
		return true
	}
	p.tok.kind, p.tok.pos, p.end = ',', pos, pos+1
	return false
}
