package llvmtext

import "github.com/batchc/batchc/columnar"

type metadataState struct {
	nodes  definitions
	values []columnar.Value // beside nodes; nil until all of them have been read
	named  []extent
	// debugInfo stands for every debug information node.
	debugInfo columnar.Value
	debug     debugState
}

// readMetadataDefinitions reads the numbered and the named metadata. Tuples may
// form cycles, so until all are read a node's literal position stands for it.
func (p *parser) readMetadataDefinitions() {
	md, table := &p.metadata, &p.m.Constants
	values := make([]columnar.Value, len(md.nodes.extents))
	firstConstant := table.Len()
	for i, definition := range md.nodes.extents {
		p.seek(definition.start)
		if p.tok.kind == tokMetadata && p.tok.name().isNumbered() {
			p.expected("a metadata node")
		}
		values[i] = p.readNode()
		p.finish(definition)
	}
	for i := firstConstant; i < table.Len(); i++ {
		if table.Kind[i] != columnar.ConstMetaTuple {
			continue
		}
		for at := table.First[i]; at < table.First[i+1]; at++ {
			if operand := table.Operands[at]; operand.Kind() == columnar.KindLiteral {
				table.Operands[at] = values[operand.Index()]
			}
		}
	}
	md.values = values
	p.readNamedMetadata()
}

// readNamedMetadata joins the lists of a name that is defined more than once.
func (p *parser) readNamedMetadata() {
	var names symbols
	var lists [][]columnar.Value
	for _, definition := range p.metadata.named {
		p.seek(definition.start)
		list, added := names.intern(p.tok.name())
		if added {
			lists = append(lists, nil)
		}
		p.next()
		p.expect('=')
		p.expect('!')
		p.expect('{')
		for i := 0; p.moreItems(i, '}'); i++ {
			if names.names[list].text == compileUnitsName {
				p.positionOf(p.debugNodeHere()) // which makes the first unit's file row 0
			}
			lists[list] = append(lists[list], p.readNode())
		}
		p.finish(definition)
	}
	for i, list := range lists {
		tuple := p.m.Constants.Add(columnar.ConstMetaTuple, columnar.Metadata, 0, list...)
		p.m.Attachments.Add(columnar.None, p.intern(names.names[i].text), tuple)
	}
}

// readNode reads a tuple, a debug information node, or the number of either.
func (p *parser) readNode() columnar.Value {
	md := &p.metadata
	if p.tok.kind == tokMetadata && p.tok.name().isNumbered() {
		i := p.lookUp(&md.nodes, '!')
		if md.values == nil {
			return columnar.Literal(i)
		}
		return md.values[i]
	}
	var distinct uint64
	if p.acceptWord("distinct") {
		distinct = 1
	}
	if p.accept(tokMetadata) {
		p.skipBrackets('(', ')')
		if md.debugInfo == 0 {
			md.debugInfo = p.m.Constants.Add(columnar.ConstMetaDebugInfo, columnar.Metadata, 0)
		}
		return md.debugInfo
	}
	if !p.accept('!') {
		p.expected("a metadata node")
	}
	base := len(p.constants.stack)
	p.enter()
	p.expect('{')
	for i := 0; p.moreItems(i, '}'); i++ {
		if p.acceptWord("null") {
			p.pushConstant(columnar.NoValue)
		} else {
			p.pushConstant(p.readMetadata())
		}
	}
	p.leave()
	return p.m.Constants.Add(columnar.ConstMetaTuple, columnar.Metadata, distinct, p.popConstants(base)...)
}

// readMetadata reads a node, a string or a typed constant.
func (p *parser) readMetadata() columnar.Value {
	switch {
	case p.tok.kind == '!' && p.peek() == tokString:
		p.next()
		p.constants.data = append(p.constants.data[:0], p.takeString()...)
		return p.m.Constants.AddData(columnar.ConstMetaString, columnar.Metadata, p.constants.data)
	case p.tok.kind == '!' || p.tok.kind == tokMetadata || p.isWord("distinct"):
		return p.readNode()
	}
	t := p.readDataType()
	if p.tok.kind == tokLocal {
		p.refuse("a local value as metadata")
	}
	return p.readConstant(t)
}

// readMetadataArgument reads a call's argument of type metadata.
func (p *parser) readMetadataArgument() columnar.Value {
	v := p.readMetadata()
	if p.typeOfConstant(v) != columnar.Metadata {
		return p.m.Constants.Add(columnar.ConstMetaValue, columnar.Metadata, 0, v)
	}
	return v
}

// readAttachment reads a kind and a node. For !dbg it also returns which node that is.
func (p *parser) readAttachment() (kind string, node columnar.Value, debug debugNode) {
	if p.tok.kind != tokMetadata || p.tok.name().isNumbered() {
		p.expected("a metadata attachment such as !dbg")
	}
	kind = p.tok.text
	if p.next(); kind == "dbg" {
		debug = p.debugNodeHere()
	}
	return kind, p.readNode(), debug
}

func (p *parser) readGlobalAttachment(id columnar.GlobalID) {
	if kind, node, debug := p.readAttachment(); debug != 0 {
		p.globals.entries[id].subprogram = debug
	} else {
		p.m.Attachments.Add(uint32(id), p.intern(kind), node)
	}
}
