package llvmtext

import (
	"slices"
	"strconv"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

const (
	maxIntWidth       = 1 << 23
	addressSpaceWidth = 24

	// A named type has one of these IDs until its definition has been read.
	typeUnread  = columnar.NoType
	typeReading = columnar.NoType - 1
)

type typeState struct {
	named definitions
	ids   []columnar.TypeID // beside named
	// missing lists the unread named types that the type being read holds by value.
	missing []uint32
	// pointee is what the latest pointer type pointed to, or Void if it was opaque.
	pointee columnar.TypeID
	stack   []columnar.TypeID
	// depth and weight say how deep each type nests and how many types its spelling holds.
	depth, weight []uint32
}

func (p *parser) readTypeDefinitions() {
	p.types.ids = kernels.Filled(nil, len(p.types.named.names), typeUnread)
	for i := range p.types.ids {
		p.readTypeDefinition(uint32(i))
	}
}

// readTypeDefinition reads a named type after those that it holds by value. A
// first reading finds which they are: with typed pointers, only the "*" after a
// type shows that it is not one of them.
func (p *parser) readTypeDefinition(i uint32) {
	t := &p.types
	definition := t.named.extents[i]
	if t.ids[i] == typeReading {
		p.failAt(definition.start, "%s contains itself", t.named.names[i].spelled('%'))
	}
	for t.ids[i] == typeUnread {
		p.seek(definition.start)
		id := p.readTypeBody(t.named.names[i])
		p.finish(definition)
		if len(t.missing) > 0 {
			missing := slices.Clone(t.missing)
			t.ids[i], t.missing, id = typeReading, t.missing[:0], typeUnread
			p.enter()
			for _, member := range missing {
				p.readTypeDefinition(member)
			}
			p.leave()
		}
		t.ids[i] = id
	}
}

func (p *parser) readTypeBody(n name) columnar.TypeID {
	d := columnar.Type{Kind: columnar.TypeStruct, Flags: columnar.TypeOpaque}
	if p.tok.kind == '{' || p.tok.kind == '<' && p.peek() == '{' {
		d = p.readStructBody()
	} else if !p.acceptWord("opaque") {
		return p.readType()
	}
	d.Flags, d.Name = d.Flags|columnar.TypeIdentified, p.intern(n.text)
	return p.addType(d)
}

// addType returns the ID of a type, or a stand-in while named types are missing.
func (p *parser) addType(d columnar.Type) columnar.TypeID {
	t := &p.types
	if len(t.missing) > 0 {
		return columnar.I8
	}
	id := p.m.Types.Add(d)
	if int(id) < len(t.depth) {
		return id
	}
	depth, weight := uint32(0), 0
	for _, member := range d.Members {
		depth, weight = max(depth, columnar.Optional(t.depth, member)+1), weight+int(columnar.Optional(t.weight, member))+1
	}
	// Aliases can nest types, and double their spelling, without recursion in the parser.
	if depth > columnar.MaxNesting || weight > len(p.text) {
		p.fail("a type nests deeper than the limit of %d, or spells out to more than the whole text", columnar.MaxNesting)
	}
	if d.Flags&columnar.TypeIdentified != 0 {
		weight = 0
	}
	columnar.SetOptional(&t.depth, id, depth)
	columnar.SetOptional(&t.weight, id, uint32(weight))
	return id
}

// readType reads any type, void and function types included.
func (p *parser) readType() columnar.TypeID {
	missing := len(p.types.missing)
	id := p.readBaseType()
	for {
		switch {
		case p.tok.kind == '(':
			id = p.readFunctionType(id)
		case p.tok.kind == '*', p.isWord("addrspace") && p.atTypedPointer():
			p.types.missing, p.types.pointee = p.types.missing[:missing], id
			id = p.readPointerType(0)
			p.expect('*')
		default:
			return id
		}
	}
}

// atTypedPointer reports whether a "*" follows the address space at the current token.
func (p *parser) atTypedPointer() bool {
	ahead := p.lexer
	for range len("a(1)") {
		ahead.next()
	}
	return ahead.tok.kind == '*'
}

// readValueType reads a type that an operand, a member or a variable may have.
func (p *parser) readValueType() columnar.TypeID {
	pos, id := p.here(), p.readType()
	p.checkValueType(pos, id)
	return id
}

// readDataType is readValueType without metadata, which only parameters and arguments may be.
func (p *parser) readDataType() columnar.TypeID {
	pos, id := p.here(), p.readValueType()
	if id == columnar.Metadata {
		p.failAt(pos, "only a parameter or an argument can have type metadata")
	}
	return id
}

func (p *parser) checkValueType(pos int, id columnar.TypeID) {
	if kind := p.m.Types.Kind[id]; kind == columnar.TypeVoid || kind == columnar.TypeFunction || kind == columnar.TypeLabel {
		p.failAt(pos, "a value cannot have type %s", p.m.TypeString(id))
	}
}

func (p *parser) readBaseType() columnar.TypeID {
	switch p.tok.kind {
	case tokIntType:
		width := p.tok.number
		if width == 0 || width > maxIntWidth {
			p.fail("an integer type must have 1 to %d bits", maxIntWidth)
		}
		if p.next(); width <= columnar.MaxBuiltinInt {
			return columnar.IntType(width)
		}
		return p.addType(columnar.Type{Kind: columnar.TypeInt, Len: width})
	case tokWord:
		return p.readKeywordType()
	case tokLocal:
		i := p.lookUp(&p.types.named, '%')
		if id := p.types.ids[i]; id < typeReading {
			return id
		}
		p.types.missing = append(p.types.missing, i)
		return columnar.I8
	case '[':
		return p.readSequenceType(columnar.TypeArray, ']')
	case '<':
		if p.peek() != '{' {
			return p.readSequenceType(columnar.TypeVector, '>')
		}
	case '{':
	default:
		p.expected("a type")
	}
	return p.addType(p.readStructBody())
}

func (p *parser) readKeywordType() columnar.TypeID {
	switch keyword := p.tok.keyword; {
	case p.acceptWord("ptr"):
		p.types.pointee = columnar.Void
		return p.readPointerType(0)
	case keyword.isType:
		p.next()
		return keyword.typ
	case p.acceptWord("x86_mmx"):
		return p.addType(columnar.VectorOf(1, columnar.I64))
	case !p.acceptWord("target"):
		p.expected("a type")
	}
	return p.readTargetType()
}

// readPointerType reads an optional address space and returns the pointer into it.
func (p *parser) readPointerType(space uint64) columnar.TypeID {
	if p.acceptWord("addrspace") {
		p.expect('(')
		if p.tok.kind == tokString {
			layout := &p.m.Layout
			i := slices.Index([]string{"A", "G", "P"}, p.tok.text)
			if i < 0 {
				p.expected(`"A", "G", "P" or a number`)
			}
			space = [...]uint64{layout.AllocaSpace, layout.GlobalSpace, layout.ProgramSpace}[i]
			p.next()
		} else {
			space = p.takeUint(addressSpaceWidth)
		}
		p.expect(')')
	}
	return p.pointerInto(space)
}

func (p *parser) pointerInto(space uint64) columnar.TypeID {
	if space == 0 {
		return columnar.Ptr
	}
	return p.addType(columnar.Type{Kind: columnar.TypePointer, Len: space})
}

func (p *parser) readSequenceType(kind columnar.TypeKind, closing tokenKind) columnar.TypeID {
	pos, lengthWidth := p.tok.pos, 64
	p.enter()
	p.next()
	if kind == columnar.TypeVector {
		if lengthWidth = 32; p.acceptWord("vscale") {
			kind = columnar.TypeScalableVector
			p.expectWord("x")
		}
	}
	length := p.takeUint(lengthWidth)
	p.expectWord("x")
	element := p.readDataType()
	p.expect(closing)
	p.leave()
	if kind != columnar.TypeArray && (length == 0 || p.m.Types.Kind[element] > columnar.TypePointer) {
		p.failAt(pos, "a vector must have at least one integer, floating-point or pointer element")
	}
	return p.addType(columnar.Type{Kind: kind, Len: length, Members: []columnar.TypeID{element}})
}

// popTypes returns the top of the type stack, valid until the next push.
func (p *parser) popTypes(base int) []columnar.TypeID {
	top := p.types.stack[base:]
	p.types.stack = p.types.stack[:base]
	return top
}

func (p *parser) pushType(id columnar.TypeID) { p.types.stack = append(p.types.stack, id) }

func (p *parser) readStructBody() columnar.Type {
	d, base := columnar.Type{Kind: columnar.TypeStruct}, len(p.types.stack)
	p.enter()
	packed := p.accept('<')
	p.expect('{')
	for i := 0; p.moreItems(i, '}'); i++ {
		p.pushType(p.readDataType())
	}
	if packed {
		d.Flags = columnar.TypePacked
		p.expect('>')
	}
	p.leave()
	d.Members = p.popTypes(base)
	return d
}

func (p *parser) readFunctionType(result columnar.TypeID) columnar.TypeID {
	d, base := columnar.Type{Kind: columnar.TypeFunction}, len(p.types.stack)
	p.checkResultType(p.tok.pos, result)
	p.enter()
	p.next()
	p.pushType(result)
	for i := 0; p.moreItems(i, ')'); i++ {
		if p.acceptEllipsis() {
			d.Flags = columnar.TypeVariadic
			break
		}
		p.pushType(p.readValueType())
	}
	p.leave()
	d.Members = p.popTypes(base)
	return p.addType(d)
}

func (p *parser) checkResultType(pos int, id columnar.TypeID) {
	if id != columnar.Void {
		p.checkValueType(pos, id)
	}
}

// acceptEllipsis consumes the "...)" that ends a variadic list.
func (p *parser) acceptEllipsis() bool {
	if !p.accept(tokEllipsis) {
		return false
	}
	p.expect(')')
	return true
}

func (p *parser) readTargetType() columnar.TypeID {
	p.enter()
	p.expect('(')
	spelling := columnar.AppendQuoted([]byte("target("), p.takeString())
	for p.moreItems(1, ')') {
		if spelling = append(spelling, ", "...); p.tok.kind == tokSmallInt {
			spelling = strconv.AppendUint(spelling, p.takeUint(32), 10)
			continue
		}
		before := len(spelling)
		spelling = p.m.AppendType(spelling, p.readType())
		p.spend(len(spelling) - before)
	}
	p.leave()
	return p.addType(columnar.Type{Kind: columnar.TypeTarget, Name: p.intern(string(append(spelling, ')')))})
}

// inShapeOf returns element, as a vector of the same shape if model is one.
func (p *parser) inShapeOf(model, element columnar.TypeID) columnar.TypeID {
	types := &p.m.Types
	if !types.IsVector(model) {
		return element
	}
	return p.addType(columnar.Type{Kind: types.Kind[model], Len: types.Len[model], Members: []columnar.TypeID{element}})
}

// layOut returns the type table with its sizes and alignments up to date.
func (p *parser) layOut() *columnar.Types {
	p.m.Types.LayOut(&p.m.Layout)
	return &p.m.Types
}
