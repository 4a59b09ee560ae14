package llvmtext

import (
	"strconv"

	"github.com/batchc/batchc/columnar"
)

func (p *Printer) spellAttributes() {
	a := &p.m.Attributes
	p.groups, p.valueSets = make([]uint32, len(a.SetKinds)), make([]string, len(a.SetKinds))
	for list := range columnar.AttrListID(len(a.ListFirst) - 1) {
		for position, set := range a.Sets(list) {
			if position == 0 && set != 0 {
				p.groups[set] = 1
			} else if p.valueSets[set] == "" {
				p.valueSets[set] = string(p.appendAttributes(nil, set, onValue))
			}
		}
	}
	count := uint32(0)
	for set, used := range p.groups {
		count += used
		p.groups[set] = count * used
	}
}

// group appends a reference to a function's set, unless that is empty.
func (s *Speller) group(set columnar.AttrSetID) *Speller {
	if set != 0 {
		s.put(" #").number(uint64(s.p.groups[set] - 1))
	}
	return s
}

// appendAttributes appends each attribute of a set after a space.
func (p *Printer) appendAttributes(out []byte, set columnar.AttrSetID, place attrPlace) []byte {
	m := p.m
	for i := m.Attributes.SetFirst[set]; i < m.Attributes.SetFirst[set+1]; i++ {
		a := m.Attributes.At(i)
		info := &columnar.AttrTable[a.Kind]
		switch out = append(append(out, ' '), info.Name...); {
		case a.Kind == columnar.AttrString:
			if out = columnar.AppendQuoted(out, m.Strings.Get(a.Key)); a.Text != 0 {
				out = columnar.AppendQuoted(append(out, '='), m.Strings.Get(a.Text))
			}
		case info.Form == columnar.AttrPlain, a.Kind == columnar.AttrUWTable && a.Int != 1:
		case info.Form == columnar.AttrWithType:
			out = append(m.AppendType(append(out, '('), columnar.TypeID(a.Int)), ')')
		case info.Form == columnar.AttrWithText:
			out = append(append(append(out, '('), m.Strings.Get(a.Text)...), ')')
		case place == inGroup && (a.Kind == columnar.AttrAlignment || a.Kind == columnar.AttrStackAlignment):
			out = strconv.AppendUint(append(out, '='), a.Int, 10)
		case a.Kind == columnar.AttrAlignment:
			out = strconv.AppendUint(append(out, ' '), a.Int, 10)
		default:
			out = append(AppendIntArgument(append(out, '('), a.Kind, a.Int), ')')
		}
	}
	return out
}

// AppendIntArgument appends what text has in the parentheses of an attribute of the form AttrWithInt.
func AppendIntArgument(out []byte, kind columnar.AttrKind, argument uint64) []byte {
	switch kind {
	case columnar.AttrUWTable:
		if argument < uint64(len(unwindTableKinds)) {
			return append(out, unwindTableKinds[argument]...)
		}
	case columnar.AttrAllocSize, columnar.AttrVScaleRange:
		out = strconv.AppendUint(out, argument>>32, 10)
		if second := uint32(argument); second != noElementCount || kind == columnar.AttrVScaleRange {
			out = strconv.AppendUint(append(out, ','), uint64(second), 10)
		}
		return out
	case columnar.AttrAllocKind:
		return append(appendMask(append(out, '"'), allocKindWords, argument, ","), '"')
	case columnar.AttrNoFPClass:
		return appendMask(out, floatClassWords, argument, " ")
	case columnar.AttrMemory:
		return appendMemoryEffects(out, argument)
	case columnar.AttrCaptures:
		others, result := argument>>4, argument&15
		if others == result {
			return appendMask(out, captureWords, others, ", ")
		}
		if others != 0 {
			out = append(appendMask(out, captureWords, others, ", "), ", "...)
		}
		return appendMask(append(out, "ret: "...), captureWords, result, ", ")
	}
	return strconv.AppendUint(out, argument, 10)
}

func appendMemoryEffects(out []byte, effects uint64) []byte {
	start, usual := len(out), effects>>(2*otherMemory)&3
	if usual != 0 || effects&(3*everyLocation) == 0 {
		out = append(out, memoryAccesses[usual]...)
	}
	for i, location := range memoryLocations {
		if access := effects >> (2 * i) & 3; access != usual {
			out = append(append(appendComma(out, len(out)-start), location...), ": "...)
			out = append(out, memoryAccesses[access]...)
		}
	}
	return out
}
