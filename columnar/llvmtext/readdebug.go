package llvmtext

import (
	"github.com/batchc/batchc/columnar"
)

const (
	debugIntrinsicPrefix = intrinsicPrefix + "dbg."
	compileUnitsName     = "llvm.dbg.cu"
)

// debugNode names a debug information node: by its position among the numbered
// nodes plus one, or by minus its offset if it is written in place. Zero is none.
type debugNode int

// sourcePosition is what a location, a scope or a file says about where it stands.
type sourcePosition struct {
	file         columnar.FileID // or None
	line, column uint32
	known        bool
}

// Debug information nodes are skipped when the metadata is read. Only those that
// a location depends on are read afterwards, each once.
type debugState struct {
	positions []sourcePosition // beside the numbered nodes
	files     map[[2]columnar.StringID]columnar.FileID
}

// debugNodeHere returns the node at the current token, without consuming it.
func (p *parser) debugNodeHere() debugNode {
	if p.tok.kind != tokMetadata || !p.tok.name().isNumbered() {
		return debugNode(-p.tok.pos)
	}
	i, found := p.metadata.nodes.find(p.tok.name())
	if !found {
		p.fail("%s is not defined", p.tok.name().spelled('!'))
	}
	return debugNode(i + 1)
}

// addLocation adds the position of a node to the batch, if it has one.
func (p *parser) addLocation(node debugNode) columnar.LocationID {
	if at := p.positionOf(node); at.file != columnar.None {
		return p.body.batch.Locations.Add(at.file, at.line, at.column)
	}
	return 0
}

func (p *parser) positionOf(node debugNode) sourcePosition {
	debug := &p.metadata.debug
	switch {
	case node == 0:
		return sourcePosition{file: columnar.None}
	case node < 0:
		return p.readPositionAt(int(-node))
	case debug.positions == nil:
		debug.positions = make([]sourcePosition, len(p.metadata.nodes.extents))
	}
	if !debug.positions[node-1].known {
		debug.positions[node-1] = p.readPositionAt(p.metadata.nodes.extents[node-1].start)
	}
	return debug.positions[node-1]
}

// readPositionAt reads the node at an offset, and leaves the current token as it was.
func (p *parser) readPositionAt(offset int) sourcePosition {
	at := sourcePosition{file: columnar.None, known: true}
	tok, end := p.tok, p.end
	p.enter()
	p.seek(offset)
	if p.acceptWord("distinct"); p.accept(tokMetadata) {
		p.readPositionFields(&at)
	}
	p.leave()
	p.tok, p.end = tok, end
	return at
}

func (p *parser) readPositionFields(at *sourcePosition) {
	var file, scope debugNode
	var path [2]columnar.StringID
	var scopeLine uint32
	isFile := false
	p.expect('(')
	for i := 0; p.moreItems(i, ')'); i++ {
		switch p.takeName(tokLabel, "the name of a field").text {
		case "line":
			at.line = uint32(p.takeUint(32))
		case "scopeLine":
			scopeLine = uint32(p.takeUint(32))
		case "column":
			at.column = uint32(p.takeUint(32))
		case "file":
			file = p.debugNodeHere()
		case "scope":
			scope = p.debugNodeHere()
		case "filename":
			path[0], isFile = p.intern(p.takeString()), true
		case "directory":
			path[1] = p.intern(p.takeString())
		}
		p.skipField()
	}
	if scopeLine != 0 {
		at.line = scopeLine
	}
	if isFile {
		at.file = p.fileOf(path)
	} else if at.file = p.positionOf(file).file; at.file == columnar.None {
		at.file = p.positionOf(scope).file
	}
}

func (p *parser) skipField() {
	for p.tok.kind != ',' && p.tok.kind != ')' && p.tok.kind != tokEnd {
		p.skipItem()
	}
}

func (p *parser) fileOf(path [2]columnar.StringID) columnar.FileID {
	debug := &p.metadata.debug
	file, found := debug.files[path]
	if !found {
		if debug.files == nil {
			debug.files = map[[2]columnar.StringID]columnar.FileID{}
		}
		file = p.m.Files.Add(path[0], path[1])
		debug.files[path] = file
	}
	return file
}
