package bitcode

import (
	"unsafe"

	"github.com/batchc/batchc/columnar"
)

// node is one of the file's numbered metadata items, which is decoded only when it is asked for.
type node struct {
	// place is the position of a record, or isString with a length above a byte offset.
	place uint64
	value columnar.Value  // once it has become a constant
	file  columnar.FileID // once it has served as a scope
}

const isString = 1 << 63

func recordNode(at uint64) node { return node{at, columnar.NoValue, columnar.None} }

// nodeTable turns metadata into constants, of the module or of a batch. The
// nodes of the current function are numbered after the module's.
type nodeTable struct {
	*reader
	values *valueTable

	inherited, local []node
	functionBlock    block // that holds the local nodes, until they have been found

	moduleCursor, localCursor cursor
	// borrowed lists the module's nodes that became constants of the current batch.
	borrowed []uint32
	// unlinked lists the rows of tuples whose operands are still numbers.
	unlinked []uint32
}

func (t *nodeTable) forgetBatch() {
	for _, number := range t.borrowed {
		t.inherited[number].value = columnar.NoValue
	}
	t.borrowed, t.unlinked = t.borrowed[:0], t.unlinked[:0]
}

func (t *nodeTable) enterFunction() { t.local, t.functionBlock = t.local[:0], block{} }

func (t *nodeTable) setFunctionBlock(b block) {
	if t.functionBlock.end != 0 || len(t.local) > 0 {
		panic(damaged("a function has two blocks of metadata"))
	}
	t.functionBlock = b
}

func (t *nodeTable) findLocalNodes() {
	c := t.open(&t.localCursor, t.functionBlock)
	for t.functionBlock = (block{}); ; {
		c.skipDefinitions()
		at := c.pos
		switch code, fields := c.next(); code {
		case endOfBlock:
			return
		case subBlock:
		case metaStrings:
			t.local = appendStrings(t.local, c, fields)
		default:
			t.local = append(t.local, recordNode(at))
		}
	}
}

func (t *nodeTable) node(number uint64) *node {
	if number < uint64(len(t.inherited)) {
		return &t.inherited[number]
	}
	if t.functionBlock.end != 0 {
		t.findLocalNodes()
	}
	if number -= uint64(len(t.inherited)); number >= uint64(len(t.local)) {
		panic(damaged("a reference to metadata that does not exist"))
	}
	return &t.local[number]
}

func (t *nodeTable) moduleRecord(at uint64) (code uint64, fields []uint64) {
	c := &t.moduleCursor
	if c.fields == nil {
		t.open(c, t.metadataBlock).abbrevs = t.metadataAbbrevs
	}
	return c.recordAt(at)
}

// maxNodeFields bounds the records, other than tuples, that are decoded on demand and so perhaps many times.
const maxNodeFields = 64

// record decodes a node that is not a string.
func (t *nodeTable) record(number uint64) (code uint64, fields []uint64) {
	if place := t.node(number).place; number < uint64(len(t.inherited)) {
		code, fields = t.moduleRecord(place)
	} else {
		code, fields = t.localCursor.recordAt(place)
	}
	if len(fields) > maxNodeFields && code != metaTuple && code != metaDistinctTuple {
		panic(damaged("a metadata node has too many fields"))
	}
	return code, fields
}

// fieldsOf returns the fields of a node if it has this code.
func (t *nodeTable) fieldsOf(number, code uint64) []uint64 {
	if t.codeOf(number) != code {
		return nil
	}
	_, fields := t.record(number)
	return fields
}

// codeOf returns the code of a node without decoding the rest. That of a string is metaStrings.
func (t *nodeTable) codeOf(number uint64) uint64 {
	place, width, abbrevs := t.node(number).place, uint64(t.metadataBlock.width), t.metadataAbbrevs
	if place&isString != 0 {
		return metaStrings
	}
	if number >= uint64(len(t.inherited)) {
		width, abbrevs = uint64(t.localCursor.width), t.localCursor.abbrevs
	}
	id := lowBits(t.source.peek(place), width)
	if id == idUnabbreviated {
		code, _ := t.source.vbrAt(place+width, 6)
		return code
	}
	if index := id - idFirstAbbrev; index < uint64(len(abbrevs)) && abbrevs[index].hasCode {
		return abbrevs[index].code
	}
	panic(damaged("a metadata node has no code"))
}

// recordAt decodes a record of the block that the cursor has been through.
func (c *cursor) recordAt(at uint64) (code uint64, fields []uint64) {
	if c.peek(at)&c.idMask < idUnabbreviated {
		panic(damaged("the index of metadata does not point at a record"))
	}
	c.pos = at
	if code, fields = c.next(); c.pos > c.end {
		panic(errTruncated)
	}
	return code, fields
}

// text returns a string node, which lies in the file.
func (t *nodeTable) text(number uint64) []byte {
	place := t.node(number).place
	if place&isString == 0 {
		panic(damaged("a node stands where metadata must have a string"))
	}
	return unsafe.Slice((*byte)(unsafe.Add(t.source.base, uint32(place))), place&^isString>>32)
}

// value returns a node as a constant, and adds all that it reaches.
func (t *nodeTable) value(number uint64) columnar.Value {
	v, table := t.add(number), t.values.constants
	for len(t.unlinked) > 0 {
		last := len(t.unlinked) - 1
		row := t.unlinked[last]
		t.unlinked = t.unlinked[:last]
		for i := table.First[row]; i < table.First[row+1]; i++ {
			if operand := table.Operands[i]; operand != columnar.NoValue {
				operand = t.add(uint64(operand.Index()))
				table.Operands[i] = operand
			}
		}
	}
	return v
}

// add returns a node as a constant. A new tuple is left unlinked.
func (t *nodeTable) add(number uint64) columnar.Value {
	n, table := t.node(number), t.values.constants
	if n.value != columnar.NoValue {
		return n.value
	}
	switch code := t.codeOf(number); code {
	case metaStrings:
		n.value = table.AddData(columnar.ConstMetaString, columnar.Metadata, t.text(number))
	case metaValue:
		_, fields := t.record(number)
		need(fields, 2)
		if fields[1] >= uint64(len(t.reader.values.slots)) {
			panic(unsupported("a local value as metadata"))
		}
		if v := t.values.at(fields[1]).value; v != debugIntrinsic {
			n.value = v
		}
	case metaTuple, metaDistinctTuple:
		_, fields := t.record(number)
		if len(table.Operands)+len(fields) > int(t.source.limit) {
			panic(damaged("records of metadata overlap"))
		}
		for _, field := range fields {
			table.Operands = append(table.Operands, pendingOrNone(field))
		}
		t.unlinked = append(t.unlinked, uint32(table.Len()))
		n.value = table.Add(columnar.ConstMetaTuple, columnar.Metadata, uint64(flagIf(code == metaDistinctTuple, uint8(1))))
	default:
		n.value = table.Add(columnar.ConstMetaDebugInfo, columnar.Metadata, 0)
	}
	if n.value.Kind() == columnar.KindLocalConst && number < uint64(len(t.inherited)) {
		t.borrowed = append(t.borrowed, uint32(number))
	}
	return n.value
}

// argument returns a node as the operand of a call.
func (t *nodeTable) argument(number uint64) columnar.Value {
	v := t.value(number)
	if v == columnar.NoValue {
		panic(errNoSuchValue)
	}
	if t.values.typeOf(t.reader, v) == columnar.Metadata {
		return v
	}
	return t.values.constants.Add(columnar.ConstMetaValue, columnar.Metadata, 0, v)
}

// attach adds pairs of a kind and a node to an owner. Debug information is left out.
func (t *nodeTable) attach(to *columnar.Attachments, owner uint32, pairs []uint64) {
	for ; len(pairs) >= 2; pairs = pairs[2:] {
		name, found := t.kinds[pairs[0]]
		if !found {
			panic(damaged("a reference to a kind of metadata that does not exist"))
		}
		if pairs[0] == t.debugKind {
			continue
		}
		v := t.value(pairs[1])
		if v == columnar.NoValue || t.values.typeOf(t.reader, v) != columnar.Metadata {
			panic(damaged("an attachment is not a metadata node"))
		}
		to.Add(owner, name, v)
	}
}
