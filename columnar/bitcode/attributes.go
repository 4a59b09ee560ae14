package bitcode

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
)

// attributeTable maps the file's attribute groups and lists to the module's.
type attributeTable struct {
	groups    map[uint64]attrGroup
	attrLists []columnar.AttrListID // by the file's number; 0 is the empty list
}

// attrGroup is a set of attributes with its position in a list.
type attrGroup struct {
	position uint32 // function, result, parameters
	set      columnar.AttrSetID
}

// The forms of an attribute in a group.
const (
	attrPlain = iota
	attrInteger
	_
	attrKey
	attrKeyAndValue
	attrMissingType
	attrType
	attrRange
	attrRangeList
)

// firstParam is the position of the first parameter in a list.
const firstParam = 2

// asynchronousTables is what uwtable meant before it had an argument.
const asynchronousTables = 2

func (t *attributeTable) attrList(field uint64) columnar.AttrListID {
	if field >= uint64(len(t.attrLists)) {
		panic(errNoSuchAttrs)
	}
	return t.attrLists[field]
}

func (r *reader) readAttrGroups(c *cursor) {
	r.groups = map[uint64]attrGroup{}
	var set []columnar.Attribute
	for _, fields := range c.records {
		need(fields, 2)
		r.spend(uint64(8 * len(fields)))
		set = set[:0]
		for rest := fields[2:]; len(rest) > 0; {
			var attribute columnar.Attribute
			attribute, rest = r.readAttribute(c, rest)
			set = append(set, attribute)
		}
		position := uint32(fields[1] + 1)
		r.groups[fields[0]] = attrGroup{position, r.module.Attributes.AddSet(upgrade.Attributes(r.module, set, position == 0))}
	}
}

func (r *reader) readAttribute(c *cursor, fields []uint64) (a columnar.Attribute, rest []uint64) {
	need(fields, 2)
	form, texts := fields[0], &r.module.Strings
	if form == attrKey || form == attrKeyAndValue {
		var text []uint64
		text, rest = terminated(fields[1:])
		if a.Key = texts.AddBytes(c.text(text)); form == attrKeyAndValue {
			text, rest = terminated(rest)
			a.Text = texts.AddBytes(c.text(text))
		}
		return a, rest
	}
	if fields[1] == 0 || fields[1] >= uint64(columnar.NumAttrKinds) {
		panic(r.unknown("attribute", fields[1]))
	}
	a.Kind, rest = columnar.AttrKind(fields[1]), fields[2:]
	switch wanted := columnar.AttrTable[a.Kind].Form; {
	case form == attrPlain && wanted == columnar.AttrPlain:
	case form == attrPlain && a.Kind == columnar.AttrUWTable:
		a.Int = asynchronousTables
	case form == attrInteger && a.Kind == columnar.AttrMemory:
		need(rest, 1)
		a.Int, rest = r.memoryEffects(rest[0]), rest[1:]
	case (form == attrPlain || form == attrMissingType) && wanted == columnar.AttrWithType:
		a.Int, r.hasUntypedAttrs = uint64(columnar.Void), true
	case form == attrType && wanted == columnar.AttrWithType:
		need(rest, 1)
		a.Int, rest = uint64(r.typeAt(rest[0])), rest[1:]
	case form == attrInteger && wanted == columnar.AttrWithInt:
		need(rest, 1)
		a.Int, rest = rest[0], rest[1:]
		isAlignment := a.Kind == columnar.AttrAlignment || a.Kind == columnar.AttrStackAlignment
		if isAlignment && (bits.OnesCount64(a.Int) != 1 || columnar.AlignOf(a.Int) > maxAlign) {
			panic(damaged("an alignment of %d bytes", a.Int))
		}
	case form == attrRange && a.Kind == columnar.AttrRange:
		need(rest, 1)
		width := rest[0]
		var low, high []uint64
		low, high, rest = splitRange(width, rest[1:])
		a.Text = texts.Add(fmt.Sprintf("i%d %v, %v", width, signed(low, width), signed(high, width)))
	case form == attrRangeList && a.Kind == columnar.AttrInitializes:
		a.Text, rest = r.readRangeList(rest)
	default:
		panic(r.unknown("form of attribute "+columnar.AttrTable[a.Kind].Name+",", form))
	}
	return a, rest
}

// memoryEffects decodes a memory attribute, which has two bits for each kind of
// location below a version in its top byte.
func (r *reader) memoryEffects(field uint64) uint64 {
	const versionShift, allLocations = 56, 1<<12 - 1
	effects := field & (1<<versionShift - 1)
	if r.known(field>>versionShift, 2, "version of the memory attribute") == 0 {
		// Errno, now third, was not yet told from other memory.
		effects = effects&0x3f | effects&0x30<<2
	}
	return r.known(effects, allLocations+1, "memory effects")
}

// terminated splits off characters that end in a zero.
func terminated(fields []uint64) (text, rest []uint64) {
	end := slices.Index(fields, 0)
	if end < 0 {
		panic(errShortRecord)
	}
	return fields[:end], fields[end+1:]
}

// maxRangeWidth keeps the spelling of a range in proportion to its record.
const maxRangeWidth = 1 << 12

// splitRange splits off the words of the bounds of a range of integers of this width.
func splitRange(width uint64, fields []uint64) (low, high, rest []uint64) {
	if width == 0 || width > maxRangeWidth {
		panic(unsupported("a range of type i%d", width))
	}
	lowWords, highWords := 1, 1
	if width > 64 {
		need(fields, 1)
		lowWords, highWords, fields = int(uint32(fields[0])), int(fields[0]>>32), fields[1:]
	}
	need(fields, lowWords+highWords)
	return fields[:lowWords], fields[lowWords:][:highWords], fields[lowWords+highWords:]
}

// signed returns the integer of this width whose words, from the lowest, are given.
func signed(words []uint64, width uint64) *big.Int {
	n, modulus := new(big.Int), new(big.Int).Lsh(big.NewInt(1), uint(width))
	for _, word := range slices.Backward(words[:min(len(words), int(width+63)/64)]) {
		n.Or(n.Lsh(n, 64), new(big.Int).SetUint64(uint64(unrotate(word))))
	}
	if n.Mod(n, modulus).Bit(int(width-1)) != 0 {
		n.Sub(n, modulus)
	}
	return n
}

func (r *reader) readRangeList(fields []uint64) (columnar.StringID, []uint64) {
	need(fields, 2)
	count, width, rest := fields[0], fields[1], fields[2:]
	if width != 64 {
		panic(damaged("a list of ranges of type i%d", width))
	}
	var text []byte
	for i := range count {
		need(rest, 2)
		if i > 0 {
			text = append(text, ", "...)
		}
		text, rest = fmt.Appendf(text, "(%d, %d)", unrotate(rest[0]), unrotate(rest[1])), rest[2:]
	}
	return r.module.Strings.AddBytes(text), rest
}

func (r *reader) readAttrLists(c *cursor) {
	var sets []columnar.AttrSetID
	for _, fields := range c.records {
		sets = sets[:0]
		for _, field := range fields {
			group, found := r.groups[field]
			if !found {
				panic(damaged("a reference to an attribute group that does not exist"))
			}
			if missing := int(group.position) + 1 - len(sets); missing > 0 {
				r.spend(4 * uint64(missing))
				sets = append(sets, make([]columnar.AttrSetID, missing)...)
			}
			if sets[group.position] != 0 {
				panic(damaged("an attribute list has two groups for one position"))
			}
			sets[group.position] = group.set
		}
		r.attrLists = append(r.attrLists, r.module.Attributes.AddList(sets))
	}
}
