package llvmtext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
	"github.com/batchc/batchc/kernels"
)

type attributeState struct {
	groups    definitions
	groupSets []columnar.AttrSetID // beside groups
	pending   []columnar.Attribute
	sets      kernels.HashIndex[columnar.AttrSetID]
	lists     kernels.HashIndex[columnar.AttrListID]
	// list gathers the sets of a function or a call.
	list []columnar.AttrSetID
}

func (p *parser) readAttributeGroups() {
	for _, definition := range p.attributes.groups.extents {
		p.seek(definition.start)
		p.expect('{')
		p.attributes.groupSets = append(p.attributes.groupSets, p.readAttributes(inGroup))
		if !p.accept('}') {
			p.expected("an attribute")
		}
		p.finish(definition)
	}
}

// readAttributes reads a run of attributes, which may be empty.
func (p *parser) readAttributes(place attrPlace) columnar.AttrSetID {
	a, table := &p.attributes, &p.m.Attributes
	a.pending = a.pending[:0]
	for {
		switch kind := p.tok.keyword.attr; {
		case kind != columnar.AttrString && (kind != columnar.AttrAlignment || place != onFunction):
			p.next()
			a.pending = append(a.pending, p.readAttribute(kind))
		case p.tok.kind == tokString:
			attribute := columnar.Attribute{Key: p.intern(p.takeString())}
			if p.accept('=') {
				attribute.Text = p.intern(p.takeString())
			}
			a.pending = append(a.pending, attribute)
		case p.tok.kind == tokGroup && p.tok.name().isNumbered() && place == onFunction:
			set := p.readGroupReference()
			if len(a.pending) == 0 && p.tok.kind != tokGroup && p.tok.kind != tokString && p.tok.keyword.attr == columnar.AttrString {
				return set
			}
			const bytesPerAttribute = 16
			p.spend(bytesPerAttribute * int(table.SetFirst[set+1]-table.SetFirst[set]))
			a.pending = table.AppendSet(a.pending, set)
		default:
			return p.internSet(upgrade.Attributes(p.m, a.pending, place != onValue))
		}
	}
}

// readGroupReference takes an undefined group as empty, as LLVM does: excerpts often leave the groups out.
func (p *parser) readGroupReference() (set columnar.AttrSetID) {
	if i, found := p.attributes.groups.find(p.tok.name()); found {
		set = p.attributes.groupSets[i]
	}
	p.next()
	return set
}

func (p *parser) internSet(attributes []columnar.Attribute) columnar.AttrSetID {
	if len(attributes) == 0 {
		return 0
	}
	table, hash := &p.m.Attributes, uint64(0)
	for _, a := range attributes {
		hash = mix(mix(hash, a.Int), uint64(a.Kind)^uint64(a.Key)<<8^uint64(a.Text)<<36)
	}
	set, found := p.attributes.sets.Find(hash, func(set columnar.AttrSetID) bool {
		first := table.SetFirst[set]
		if int(table.SetFirst[set+1]-first) != len(attributes) {
			return false
		}
		for i, a := range attributes {
			if table.At(first+uint32(i)) != a {
				return false
			}
		}
		return true
	})
	if !found {
		set = table.AddSet(attributes)
		p.attributes.sets.Add(hash, set)
	}
	return set
}

func (p *parser) internList(sets []columnar.AttrSetID) columnar.AttrListID {
	for len(sets) > 0 && sets[len(sets)-1] == 0 {
		sets = sets[:len(sets)-1]
	}
	table, hash := &p.m.Attributes, uint64(1)
	for _, set := range sets {
		hash = mix(hash, uint64(set))
	}
	list, found := p.attributes.lists.Find(hash, func(list columnar.AttrListID) bool {
		return slices.Equal(table.Sets(list), sets)
	})
	if !found {
		list = table.AddList(sets)
		p.attributes.lists.Add(hash, list)
	}
	return list
}

// readAttribute reads what follows an attribute's keyword.
func (p *parser) readAttribute(kind columnar.AttrKind) columnar.Attribute {
	attribute := columnar.Attribute{Kind: kind}
	switch columnar.AttrTable[kind].Form {
	case columnar.AttrWithInt:
		attribute.Int = p.readIntArgument(kind)
	case columnar.AttrWithType:
		// Up to LLVM 11, the type was that of the pointer before the attribute.
		if attribute.Int = uint64(p.types.pointee); p.tok.kind == '(' || p.types.pointee == columnar.Void {
			p.expect('(')
			attribute.Int = uint64(p.readType())
			p.expect(')')
		}
	case columnar.AttrWithText:
		attribute.Text = p.intern(string(p.readRanges(kind)))
	}
	return attribute
}

func (p *parser) readIntArgument(kind columnar.AttrKind) uint64 {
	isAlignment := kind == columnar.AttrAlignment || kind == columnar.AttrStackAlignment
	if p.tok.kind != '(' {
		if isAlignment {
			p.accept('=')
			return p.takeAlignment().Bytes()
		}
		if kind == columnar.AttrUWTable {
			return asyncTables
		}
	}
	p.expect('(')
	var argument uint64
	switch kind {
	case columnar.AttrAlignment, columnar.AttrStackAlignment:
		argument = p.takeAlignment().Bytes()
	case columnar.AttrUWTable:
		argument = uint64(p.oneOf(unwindTableKinds, `"sync" or "async"`))
	case columnar.AttrAllocSize, columnar.AttrVScaleRange:
		first, second := p.takeUint(32), uint64(noElementCount)
		if p.accept(',') {
			second = p.takeUint(32)
		} else if kind == columnar.AttrVScaleRange {
			second = first
		}
		argument = first<<32 | second
	case columnar.AttrAllocKind:
		argument = p.readAllocKind()
	case columnar.AttrMemory:
		argument = p.readMemoryEffects()
	case columnar.AttrCaptures:
		argument = p.readCaptures()
	case columnar.AttrNoFPClass:
		if p.tok.kind == tokSmallInt {
			argument = p.takeUint(10)
		}
		for argument == 0 || p.tok.kind == tokWord {
			argument |= p.readMaskWord(floatClassWords, "a floating-point class")
		}
	default:
		argument = p.takeUint(64)
	}
	p.expect(')')
	return argument
}

func (p *parser) readMaskWord(words []maskWord, what string) uint64 {
	mask, found := maskOf(words, p.tok.text)
	if !found || p.tok.kind != tokWord {
		p.expected(what)
	}
	p.next()
	return mask
}

func (p *parser) readAllocKind() (kind uint64) {
	pos := p.tok.pos
	for word := range strings.SplitSeq(p.takeString(), ",") {
		mask, found := maskOf(allocKindWords, word)
		if !found {
			p.failAt(pos, "unknown allocation kind %q", word)
		}
		kind |= mask
	}
	return kind
}

func (p *parser) readMemoryEffects() (effects uint64) {
	for more := true; more; more = p.accept(',') {
		locations := uint64(everyLocation)
		if p.tok.kind == tokLabel {
			location := slices.Index(memoryLocations, p.tok.text)
			if location < 0 || location == otherMemory {
				p.expected("a memory location")
			}
			locations = 1 << (2 * location)
			p.next()
		}
		effects = effects&^(3*locations) | uint64(p.oneOf(memoryAccesses, "a memory access"))*locations
	}
	return effects
}

func (p *parser) readCaptures() uint64 {
	var others, result uint64
	forResult := false
	for more := true; more; more = p.accept(',') {
		if p.tok.kind == tokLabel && p.tok.text == "ret" {
			forResult, result = true, 0
			p.next()
		}
		if result |= p.readMaskWord(captureWords, "a part of a pointer"); !forResult {
			others = result
		}
	}
	return others<<4 | result
}

// readRanges returns the argument of range or initializes as LLVM spells it.
func (p *parser) readRanges(kind columnar.AttrKind) (text []byte) {
	p.expect('(')
	if kind == columnar.AttrRange {
		t, scope := p.readValueType(), columnar.Scope{Module: p.m}
		if p.m.Types.Kind[t] != columnar.TypeInt {
			p.fail("a range must have an integer type")
		}
		text = append(p.m.AppendType(text, t), ' ')
		for i := range 2 {
			if i > 0 {
				p.expect(',')
				text = append(text, ", "...)
			}
			text = appendInteger(text, &p.m.Types, scope.Const(p.readNumber(t)))
		}
		p.expect(')')
		return text
	}
	for i := 0; p.moreItems(i, ')'); i++ {
		p.expect('(')
		text = strconv.AppendInt(append(appendComma(text, i), '('), int64(p.readNumberBits(columnar.I64)), 10)
		p.expect(',')
		text = append(strconv.AppendInt(append(text, ", "...), int64(p.readNumberBits(columnar.I64)), 10), ')')
		p.expect(')')
	}
	return text
}
