package llvmtext

import (
	"cmp"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
	"github.com/batchc/batchc/kernels"
)

// extent is the text of a definition: from after its "=", or from its keyword,
// to the start of the next.
type extent struct{ start, end int }

// definitions is a namespace with the place where each name is defined.
type definitions struct {
	symbols
	extents []extent
}

// readOutline finds every top-level definition and skips over its text. It reads
// outright only the few that refer to nothing.
func (p *parser) readOutline() {
	layoutPos := 0
	for p.seek(0); p.tok.kind != tokEnd; {
		first := p.tok
		if !p.atDefinition() {
			p.expected("a top-level definition")
		}
		p.next()
		if first.kind != tokWord {
			p.expect('=')
			p.outlineNamed(&first)
			continue
		}
		switch first.text {
		case "define", "declare":
			p.outlineFunction(first.pos, first.text == "define")
		case "attributes":
			pos, group := p.here(), p.takeName(tokGroup, "an attribute group")
			p.expect('=')
			p.define(&p.attributes.groups, '#', group, pos, p.tok.pos)
		case "source_filename":
			p.m.SourceFile = p.readProperty()
		case "target":
			if p.oneOf([]string{"triple", "datalayout"}, `"triple" or "datalayout"`) == 0 {
				p.m.Triple = p.readProperty()
			} else {
				layoutPos, p.m.DataLayout = first.pos, p.readProperty()
			}
		case "module":
			p.expectWord("asm")
			p.globals.asm = append(append(p.globals.asm, strings.TrimSuffix(p.takeString(), "\n")...), '\n')
		default:
			p.skipDefinition()
		}
	}
	p.m.Asm, p.m.Triple = string(p.globals.asm), cmp.Or(p.options.Triple, p.m.Triple)
	p.globals.entries = make([]globalEntry, len(p.globals.names))
	p.reserve()
	p.m.DataLayout = upgrade.DataLayout(p.m.DataLayout, p.m.Triple)
	var err error
	if p.m.Layout, err = columnar.ParseDataLayout(p.m.DataLayout, p.m.Triple); err != nil {
		p.failAt(layoutPos, "%v", err)
	}
}

// reserve gives the module's tables about the room that the outline calls for. A miss only costs time.
func (p *parser) reserve() {
	const bytesPerConstant, bytesPerOperand = 32, 12
	names, variables := 0, 0
	for i, definition := range p.globals.extents {
		if names += len(p.globals.names[i].text); p.text[definition.start] == '@' {
			variables += definition.end - definition.start
		}
	}
	const spare = 8 // a share for the intrinsics, strings and constants that bodies add
	globals := len(p.globals.names) + len(p.globals.names)/spare
	p.m.Globals.Reserve(globals)
	p.m.Constants.Reserve(globals+variables/bytesPerConstant, variables/bytesPerOperand)
	kernels.Reserve(&p.m.Strings.First, globals)
	kernels.Reserve(&p.m.Strings.Data, names+names/spare)
}

func (p *parser) readProperty() string {
	p.expect('=')
	return strings.Clone(p.takeString())
}

func (p *parser) outlineNamed(first *token) {
	switch n := first.name(); first.kind {
	case tokLocal:
		p.expectWord("type")
		p.define(&p.types.named, '%', n, first.pos, p.tok.pos)
	case tokGlobal:
		p.define(&p.globals.definitions, '@', n, first.pos, first.pos)
	case tokMetadata:
		if n.isNumbered() {
			p.define(&p.metadata.nodes, '!', n, first.pos, p.tok.pos)
		} else {
			p.metadata.named = append(p.metadata.named, extent{first.pos, p.skipDefinition()})
		}
	case tokComdat:
		if n.isNumbered() {
			p.failAt(first.pos, "a comdat cannot be numbered")
		}
		if _, added := p.globals.comdats.intern(n); !added {
			p.failAt(first.pos, "%s is defined twice", n.spelled('$'))
		}
		p.expectWord("comdat")
		kind := columnar.ComdatNoDeduplicate
		if !p.acceptWord("noduplicates") {
			kind = columnar.ComdatKind(p.oneOf(columnar.ComdatKindNames[:], "a comdat selection kind"))
		}
		kernels.Reserve(&p.m.Strings.Data, len(n.text))
		p.m.Comdats.Add(p.m.Strings.Add(n.text), kind)
	default:
		p.skipDefinition()
	}
}

func (p *parser) outlineFunction(start int, hasBody bool) {
	for p.tok.kind != tokGlobal && p.tok.kind != tokEnd && !p.atDefinition() {
		p.next()
	}
	if p.tok.kind == tokEnd || p.atDefinition() {
		p.failAt(start, `this function has no name that starts with "@"`)
	}
	pos, n := p.here(), p.tok.name()
	p.next()
	if !hasBody && strings.HasPrefix(n.text, debugIntrinsicPrefix) {
		p.skipDefinition()
		return
	}
	p.define(&p.globals.definitions, '@', n, pos, start)
}

// define records a definition and skips the rest of it.
func (p *parser) define(table *definitions, sigil byte, n name, namePos, start int) {
	if _, added := table.intern(n); !added {
		p.failAt(namePos, "%s is defined twice", n.spelled(sigil))
	}
	kernels.Reserve(&table.extents, 1)
	table.extents = append(table.extents, extent{start, p.skipDefinition()})
}

// lookUp consumes the name of a definition and returns its position in table.
func (p *parser) lookUp(table *definitions, sigil byte) uint32 {
	position, found := table.find(p.tok.name())
	if !found {
		p.fail("%s is not defined", p.tok.name().spelled(sigil))
	}
	p.next()
	return position
}

// skipDefinition advances to the next top-level definition and returns its offset.
func (p *parser) skipDefinition() int {
	for p.tok.kind != tokEnd && !p.atDefinition() {
		p.skipItem()
	}
	return p.tok.pos
}

// atDefinition reports whether the current token, outside all brackets, starts a definition.
func (p *parser) atDefinition() bool {
	switch p.tok.kind {
	case tokLocal, tokGlobal, tokComdat, tokMetadata, tokSummary:
		return p.peek() == '='
	case tokWord:
		switch p.tok.text {
		case "define", "declare", "attributes", "source_filename", "module", "deplibs", "uselistorder", "uselistorder_bb":
			return true
		case "target":
			return p.peek() != '(' // or else it is a type
		}
	}
	return false
}

// peek returns the kind of the token after the current one.
func (l *lexer) peek() tokenKind {
	ahead := *l
	ahead.next()
	return ahead.tok.kind
}

// finish checks that a definition has been read to its end.
func (p *parser) finish(definition extent) {
	if p.tok.pos != definition.end {
		p.expected("the end of the definition")
	}
}
