package llvmtext

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

type globalState struct {
	definitions
	entries []globalEntry // beside definitions, by GlobalID
	comdats symbols       // by ComdatID
	asm     []byte
	params  []binding
}

// globalEntry is a global on its way to the module's table. If it is used before
// its definition has been read, Type is what that use stated.
type globalEntry struct {
	columnar.Global
	firstUse int

	// Defined functions only.
	bodyStart  int
	params     []binding
	subprogram debugNode
	blocks     []name
}

// readGlobalUse reads the name of a global whose address has a stated type.
func (p *parser) readGlobalUse(t columnar.TypeID) columnar.Value {
	if p.tok.kind != tokGlobal {
		p.expected("a global")
	}
	pos, id := p.here(), columnar.GlobalID(p.lookUp(&p.globals.definitions, '@'))
	switch entry := &p.globals.entries[id]; entry.Type {
	case t:
	case columnar.Void:
		entry.Type, entry.firstUse = t, pos
	default:
		p.checkType(pos, p.globals.names[id].spelled('@'), entry.Type, t)
	}
	return id.Value()
}

func (p *parser) readGlobals() {
	for id, definition := range p.globals.extents {
		p.seek(definition.start)
		p.readGlobal(columnar.GlobalID(id))
		if p.globals.entries[id].bodyStart == 0 {
			p.finish(definition)
		}
	}
}

func (p *parser) readGlobal(id columnar.GlobalID) {
	n, g := p.globals.names[id], columnar.NewGlobal(columnar.GlobalVariable)
	g.Name = p.m.Strings.Add(n.text)
	if p.accept(tokGlobal) {
		p.expect('=')
		p.readVariable(id, &g)
	} else {
		p.readFunctionHeader(id, &g)
	}
	if impliesLocal(g.Linkage, g.Visibility) {
		g.Flags |= columnar.GlobalDSOLocal
	}
	entry := &p.globals.entries[id]
	if entry.Type != columnar.Void && entry.Type != g.Type {
		p.checkType(entry.firstUse, n.spelled('@'), g.Type, entry.Type)
	}
	entry.Global = g
}

// readGlobalWords reads the words that describe a symbol, and reports whether they include a linkage.
func (p *parser) readGlobalWords(g *columnar.Global) (hasLinkage bool) {
	for {
		if i, found := p.acceptOneOf(globalFlagWords[:]); found {
			g.Flags |= 1 << i
		} else if i, found := p.acceptOneOf(columnar.LinkageNames[:]); found {
			g.Linkage, hasLinkage = columnar.Linkage(i), true
		} else if i, found := p.acceptOneOf(columnar.VisibilityNames[:]); found {
			g.Visibility = columnar.Visibility(i)
		} else if p.acceptWord("thread_local") {
			if g.TLS = columnar.GeneralDynamic; p.accept('(') {
				g.TLS = columnar.TLSModel(p.oneOf(columnar.TLSModelNames[:], "a thread-local model"))
				p.expect(')')
			}
		} else if !p.acceptWord("dso_preemptable") {
			return hasLinkage
		}
	}
}

// readVariable reads a variable, an alias or an ifunc.
func (p *parser) readVariable(id columnar.GlobalID, g *columnar.Global) {
	hasLinkage := p.readGlobalWords(g)
	g.Type = p.readPointerType(0)
	p.readGlobalWords(g)
	if p.acceptWord("constant") {
		g.Flags |= columnar.GlobalConstant
	} else {
		g.Kind = columnar.GlobalKind(p.oneOf(globalKindWords, `"global", "constant", "alias" or "ifunc"`))
	}
	if g.Kind == columnar.GlobalVariable {
		g.ValueType = p.readDataType()
		if !hasLinkage || g.Linkage != columnar.External && g.Linkage != columnar.ExternWeak {
			g.Init = p.readConstant(g.ValueType)
		}
	} else {
		g.ValueType = p.readType()
		if p.expect(','); p.tok.keyword.op != columnar.OpInvalid {
			g.Init = p.readExpression()
		} else {
			g.Init, _ = p.readTypedConstant()
		}
		g.Type = p.typeOfConstant(g.Init)
	}
	if g.Init != columnar.NoValue {
		g.Flags |= columnar.GlobalDefined
	}
	for p.accept(',') {
		if !p.readGlobalProperty(id, g) {
			p.expected("a property of a global")
		}
	}
	g.Attrs = p.internList([]columnar.AttrSetID{p.readAttributes(onFunction)})
}

// readGlobalProperty reads one of the optional parts that end a variable or a function's header.
func (p *parser) readGlobalProperty(id columnar.GlobalID, g *columnar.Global) bool {
	if p.tok.kind == tokMetadata && p.tok.pos < p.globals.extents[id].end {
		p.readGlobalAttachment(id)
		return true
	}
	switch {
	case p.acceptWord("align"):
		g.Align = p.takeAlignment()
	case p.acceptWord("section"):
		g.Section = p.intern(p.takeString())
	case p.acceptWord("comdat"):
		g.Comdat = p.readComdatUse(p.globals.names[id])
	case p.acceptWord("gc"):
		g.GC = p.intern(p.takeString())
	case p.acceptWord("personality"):
		g.Personality, _ = p.readTypedConstant()
	case p.acceptWord("prefix"):
		g.Prefix, _ = p.readTypedConstant()
	case p.acceptWord("prologue"):
		g.Prologue, _ = p.readTypedConstant()
	case p.acceptWord("code_model"):
		if p.takeString() == "large" {
			g.Flags |= columnar.GlobalLargeCodeModel
		}
	case p.acceptWord("partition"):
		p.takeString()
	default:
		// These only instruct the sanitizers' passes.
		_, found := p.acceptOneOf([]string{"no_sanitize_address", "no_sanitize_hwaddress", "sanitize_address_dyninit",
			"sanitize_memtag"})
		return found
	}
	return true
}

func (p *parser) readComdatUse(n name) columnar.ComdatID {
	pos := p.tok.pos
	if p.accept('(') {
		n = p.takeName(tokComdat, "a comdat")
		p.expect(')')
	}
	id, found := p.globals.comdats.find(n)
	if !found {
		p.failAt(pos, "comdat %s is not defined", n.spelled('$'))
	}
	return columnar.ComdatID(id)
}

func (p *parser) readFunctionHeader(id columnar.GlobalID, g *columnar.Global) {
	entry := &p.globals.entries[id]
	g.Kind = columnar.GlobalFunction
	defined := p.isWord("define")
	for p.next(); p.tok.kind == tokMetadata; {
		p.readGlobalAttachment(id)
	}
	p.readGlobalWords(g)
	g.Conv = p.readCallConv()
	p.attributes.list = append(p.attributes.list[:0], 0, p.readAttributes(onValue))
	pos, result := p.here(), p.readType()
	p.checkResultType(pos, result)
	p.takeName(tokGlobal, "the function's name")
	firstParam := len(p.globals.params)
	g.ValueType = p.readParameters(result)
	p.readGlobalWords(g)
	g.Type = p.readPointerType(p.m.Layout.ProgramSpace)
	p.attributes.list[0] = p.readAttributes(onFunction)
	g.Attrs = p.internList(p.attributes.list)
	if bytes, found := p.m.Attributes.IntOf(p.attributes.list[0], columnar.AttrAlignment); found {
		g.Align = columnar.AlignOf(bytes)
	}
	for p.readGlobalProperty(id, g) {
	}
	if !defined {
		p.globals.params = p.globals.params[:firstParam]
		return
	}
	g.Flags |= columnar.GlobalDefined
	entry.bodyStart, entry.params = p.tok.pos, p.globals.params[firstParam:]
	p.expect('{')
}

// readParameters appends to the attribute list and to the names of parameters, and returns the signature.
func (p *parser) readParameters(result columnar.TypeID) columnar.TypeID {
	d, base := columnar.Type{Kind: columnar.TypeFunction}, len(p.types.stack)
	p.pushType(result)
	p.expect('(')
	for i := 0; p.moreItems(i, ')'); i++ {
		if p.acceptEllipsis() {
			d.Flags = columnar.TypeVariadic
			break
		}
		p.pushType(p.readValueType())
		p.attributes.list = append(p.attributes.list, p.readAttributes(onValue))
		kernels.Reserve(&p.globals.params, 1)
		p.globals.params = append(p.globals.params, p.acceptBinding(tokLocal))
	}
	d.Members = p.popTypes(base)
	return p.addType(d)
}

func (p *parser) readCallConv() columnar.CallConv {
	const convWidth, firstVectorConv = 10, 112
	switch keyword := p.tok.keyword; {
	case keyword.isConv:
		p.next()
		return keyword.conv
	case p.acceptWord("cc"):
		return columnar.CallConv(p.takeUint(convWidth))
	case p.acceptWord("riscv_vls_cc"): // one for each vector length from 32 bits
		length := uint64(128)
		if p.tok.kind == '(' {
			length = p.takeUintInParens(17)
		}
		return columnar.CallConv(firstVectorConv + bits.Len64(length/64))
	case p.tok.kind == tokWord && strings.HasPrefix(p.tok.text, "cc"):
		if conv, err := strconv.ParseUint(p.tok.text[len("cc"):], 10, convWidth); err == nil {
			p.next()
			return columnar.CallConv(conv)
		}
	}
	return columnar.ConvC
}
