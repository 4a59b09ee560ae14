package amdgpu

import (
	"math/bits"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

func (s *selector) enterKernel(first, end columnar.Row) {
	b, k := s.b, s.program.kernelOf(s.fn.global)
	k.eachInitialSGPR(func(in input, reg machine.Reg) {
		if v := s.receive(reg, inputTable[in].words); in == implicitPointer {
			s.fn.arguments = v
		} else {
			s.fn.inputs[in] = v
		}
	})
	ids := s.receive(firstVGPR, 1)
	if k.lastAxis == 0 {
		ids = ids.within(idBits)
	}
	s.fn.inputs[workItemIDs] = ids
	s.endRow(opEntry, 0, 0, 0)

	arguments := place{base: s.fn.arguments, space: readOnly}
	isNeeded := make([]bool, (k.explicitBytes+wordBytes-1)/wordBytes)
	for row := first; row < end; row++ {
		param := &k.params[b.Aux[row]]
		param.name = strings.Clone(b.Strings.Get(columnar.Optional(b.Name, row)))
		for at := param.offset / wordBytes; s.rows[row].uses != 0 && !param.isByReference && at*wordBytes < param.offset+param.size; at++ {
			isNeeded[at] = true
		}
	}
	words := s.loadArguments(arguments, isNeeded)
	for row := first; row < end; row++ {
		param, t := &k.params[b.Aux[row]], b.Type[row]
		switch attributes := &b.Module.Attributes; {
		case s.rows[row].uses == 0:
		case param.isByReference:
			s.setPlace(row, arguments.plus(int(param.offset)))
		case !s.splitter.IsLegal(t):
			s.set(row, s.partsIn(words, t, 8*int(param.offset)))
		case attributes.Has(param.attributes, columnar.AttrNoAlias) && attributes.Has(param.attributes, columnar.AttrReadOnly):
			s.setPlace(row, place{base: s.field(words, 8*int(param.offset), s.bitsOf(t)), space: s.spaceOf(t), isInvariant: true})
		default:
			s.set(row, s.field(words, 8*int(param.offset), s.bitsOf(t)))
		}
	}
}

// loadArguments returns a list of the words of a kernel's arguments, in which at least the needed ones are loaded.
func (s *selector) loadArguments(from place, isNeeded []bool) value {
	words := make([]value, len(isNeeded))
	for first := 0; first < len(words); first += 2 { // so that pointers land in aligned pairs
		count := 0
		for i, needed := range isNeeded[first:min(first+maxScalarLoad/wordBytes, len(words))] {
			if needed && (count > 0 || i < 2) {
				count = 1 << bits.Len(uint(i))
			}
		}
		for count > 2 && first+count > len(words) {
			count /= 2
		}
		if count > 0 {
			copy(words[first:], s.lists[s.loadScalars(from.plus(first*wordBytes), count).bits():][:count])
			first += max(count-2, 0)
		}
	}
	return s.list(words...)
}

// partsIn returns the parts of a value that lies in a list of words as it would in memory, from some bit on.
func (s *selector) partsIn(words value, t columnar.TypeID, offset int) value {
	var parts []value
	s.eachPartInMemory(t, offset, func(part columnar.TypeID, offset, width int) {
		// A field of one bit would be a mask, which only an i1 is.
		v := s.field(words, offset, min(s.bitsOf(part), max(width, 2)))
		if wordsIn(v) < s.wordsOf(part) {
			v = s.widen(v, false)
		}
		parts = append(parts, v)
	})
	return s.list(parts...)
}
