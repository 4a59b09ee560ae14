package bitcode

import (
	"slices"

	"github.com/batchc/batchc/columnar"
)

// metadataIndex is what the reader keeps of the module's metadata block.
type metadataIndex struct {
	metadataBlock block
	// metadataAbbrevs are all those that the block defines, for reading its records in any order.
	metadataAbbrevs []abbrev
	kindsBlock      block // until it has been read
	kinds           map[uint64]columnar.StringID
	debugKind       uint64 // of "dbg"
	named           []namedNode
	// attached has the position of each record that attaches metadata to a global.
	attached []uint64
	// files gives the row of each file node, by the position of its record.
	files map[uint64]columnar.FileID
}

type namedNode struct {
	name     columnar.StringID
	operands []uint64
}

// needKinds reads the names of attachments, if that has not been done. Most modules are compiled without them.
func (r *reader) needKinds() {
	if r.kindsBlock.end == 0 {
		return
	}
	c := r.open(new(cursor), r.kindsBlock)
	r.kinds, r.kindsBlock = make(map[uint64]columnar.StringID, 64), block{}
	for code, fields := range c.records {
		if code != metaKind || len(fields) < 2 {
			continue
		}
		name := c.text(fields[1:])
		if r.kinds[fields[0]] = r.module.Strings.AddBytes(name); string(name) == "dbg" {
			r.debugKind = fields[0]
		}
	}
}

// readModuleMetadata finds the module's nodes without decoding them, by their index if they have one.
func (r *reader) readModuleMetadata(b block) {
	c, nodes := r.open(new(cursor), b), r.nodes.inherited
	var name columnar.StringID
	var firstRecord uint64
	for {
		c.skipDefinitions()
		at := c.pos
		switch code, fields := c.next(); code {
		case endOfBlock:
			r.metadataBlock, r.metadataAbbrevs, r.nodes.inherited = b, c.abbrevs, nodes
			return
		case subBlock, metaKind:
		case metaStrings:
			nodes = appendStrings(nodes, c, fields)
		case metaIndexOffset:
			need(fields, 2)
			if distance := fields[0] | fields[1]<<32; c.pos <= c.end && distance < c.end-c.pos {
				firstRecord, c.pos = c.pos, c.pos+distance
			}
		case metaIndex:
			if firstRecord != 0 {
				nodes = appendIndexed(nodes, firstRecord, fields, c.end)
			}
		case metaName:
			name = r.module.Strings.AddBytes(c.text(fields))
		case metaNamedNode:
			r.spend(uint64(8 * len(fields)))
			r.named = append(r.named, namedNode{name, slices.Clone(fields)})
		case metaGlobalAttachment:
			r.attached = append(r.attached, at)
		default:
			nodes = append(nodes, recordNode(at))
		}
	}
}

// appendIndexed appends the nodes whose records lie at these distances from each other.
func appendIndexed(nodes []node, at uint64, distances []uint64, end uint64) []node {
	nodes = slices.Grow(nodes, len(distances))
	for _, distance := range distances {
		if distance >= end-at {
			panic(damaged("the index of metadata points outside its block"))
		}
		at += distance
		nodes = append(nodes, recordNode(at))
	}
	return nodes
}

// appendStrings appends the strings of a record, whose blob holds their lengths and then their text.
func appendStrings(nodes []node, c *cursor, fields []uint64) []node {
	need(fields, 2)
	count, textOffset, size := fields[0], fields[1], uint64(len(c.text(nil)))
	if textOffset > size || count > textOffset*8/6 {
		panic(damaged("the strings of metadata do not fit their record"))
	}
	pos := c.pos - alignWord(8*size)
	at, end := pos/8+textOffset, pos/8+size
	nodes = slices.Grow(nodes, int(count))
	for range count {
		var length uint64
		if length, pos = c.vbrAt(pos, 6); length > end-at {
			panic(damaged("the strings of metadata do not fit their record"))
		}
		nodes = append(nodes, node{place: isString | length<<32 | at, value: columnar.NoValue, file: columnar.None})
		at += length
	}
	return nodes
}

// finishMetadata adds the named metadata, the attachments of globals and the source files.
func (r *reader) finishMetadata() {
	m, t := r.module, &r.nodes
	for _, named := range r.named {
		operands := make([]columnar.Value, len(named.operands))
		for i, number := range named.operands {
			operands[i] = t.value(number)
		}
		m.Attachments.Add(columnar.None, named.name, m.Constants.Add(columnar.ConstMetaTuple, columnar.Metadata, 0, operands...))
		if m.Strings.Get(named.name) == "llvm.dbg.cu" && len(named.operands) > 0 && r.files == nil {
			r.findFiles(named.operands[0])
		}
	}
	if r.options.Attachments || r.files != nil || len(r.attached) > 0 {
		r.needKinds()
	}
	if r.options.Attachments {
		// A node that functions in different batches share must be one constant.
		for number := range t.inherited {
			if code := t.codeOf(uint64(number)); code == metaTuple || code == metaDistinctTuple {
				t.value(uint64(number))
			}
		}
	}
	var pairs []uint64
	for _, at := range r.attached {
		_, fields := t.moduleRecord(at)
		need(fields, 1)
		if owner := r.values.at(fields[0]).value; owner.Kind() == columnar.KindGlobal {
			pairs = append(pairs[:0], fields[1:]...)
			t.attach(&m.Attachments, owner.Index(), pairs)
		}
	}
	r.attachToDefinitions()
}

// hasFunctionSignatures reports whether the module has the number that opens
// every !func_sanitize. Metadata takes its constants from the module's.
func (r *reader) hasFunctionSignatures() bool {
	const opening = 0xffffffff_c105cafe // sign-extended
	return slices.Contains(r.module.Constants.Bits, opening)
}

// attachToDefinitions adds the attachments of defined functions. They follow the
// instructions, so they are fetched unasked only where they affect code: for GPU
// kernels, and in a module built with -fsanitize=function.
func (r *reader) attachToDefinitions() {
	var outer, inner cursor
	wantsAll := r.options.Attachments || r.hasFunctionSignatures()
	for _, f := range r.bodies {
		conv := r.module.Globals.Conv[f.global]
		if !wantsAll && !conv.IsKernel() {
			continue
		}
		r.needKinds()
		r.nodes.enterFunction()
		r.open(&outer, f.block)
		for b, found := outer.nextBlock(); found; b, found = outer.nextBlock() {
			if b.id == blockMetadata {
				r.nodes.setFunctionBlock(b)
			} else if b.id == blockAttachments {
				if code, fields := r.open(&inner, b).next(); code != endOfBlock && len(fields)%2 == 0 {
					r.nodes.attach(&r.module.Attachments, uint32(f.global), fields)
				}
				break
			}
		}
	}
}
