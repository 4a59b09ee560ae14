package amdgpu

import (
	"math/bits"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// receive adds a value of one or two words that arrives in registers to the entry row.
func (s *selector) receive(reg machine.Reg, words int) value {
	v := s.define(classOfReg(reg), machine.DefFixed, reg) | isShared
	if words == 2 {
		return s.pair(v, s.receive(reg+1, 1))
	}
	return v
}

// selectEntry gives the parameters their values, and returns the row after them.
func (s *selector) selectEntry(first columnar.Row) columnar.Row {
	end := first
	for s.b.Op[end] == columnar.OpParam {
		end++
	}
	if s.fn.isKernel {
		s.enterKernel(first, end)
	} else {
		s.enterFunction(first, end)
	}
	return end
}

func (s *selector) enterFunction(first, end columnar.Row) {
	b, m := s.b, s.b.Module
	s.checkConvention(m.Globals.Conv[s.fn.global])
	s.fn.returnAddress = s.receive(returnAddress, 2)
	for in, entry := range &inputTable {
		if s.fn.facts.inputs.has(input(in)) {
			s.fn.inputs[in] = s.receive(entry.reg, entry.words)
		}
	}
	attributesOf := func(row columnar.Row) columnar.AttrSetID {
		if b.Flags[row]&columnar.FlagHiddenResult != 0 {
			return 0
		}
		return m.Attributes.OfParam(m.Globals.Attrs[s.fn.global], int(b.Aux[row]))
	}
	// Until the entry row is whole, a constant stands for the offset of what is on the stack.
	places, words := newAssigner(s.fn.facts.inputs), s.words[:0]
	receiveWords := func(count int, isScalar bool) {
		for range count {
			if reg, offset := places.word(isScalar); reg != machine.NoReg {
				words = append(words, s.receive(reg, 1))
			} else {
				words = append(words, constant(offset))
			}
		}
	}
	for row := first; row < end; row++ {
		if offset, _, isByValue := s.byValue(&places, attributesOf(row)); isByValue {
			words = append(words, constant(offset))
		} else {
			receiveWords(s.resultWords(b.Type[row]), m.Attributes.Has(attributesOf(row), columnar.AttrInReg))
		}
	}
	takesMore := isVariadic(m, m.Globals.ValueType[s.fn.global])
	if takesMore {
		receiveWords(s.wordsOf(columnar.Ptr), false)
	}
	s.endRow(opEntry, 0, 0, 0)
	s.words = words
	s.reserve(uint64(places.stack), wordBytes)
	take := func(t columnar.TypeID) value {
		own := words[:s.resultWords(t)]
		for i, word := range own {
			if word.isConstant() {
				own[i] = s.access(loads[wordBytes].in(private), form{}, s.framePlace(word.bits()), 0, 0)
			}
		}
		words = words[len(own):]
		return s.fromWords(t, own)
	}
	for row := first; row < end; row++ {
		if m.Attributes.Has(attributesOf(row), columnar.AttrByVal) {
			s.setPlace(row, s.framePlace(words[0].bits()))
			words = words[1:]
		} else {
			s.set(row, take(b.Type[row]))
		}
	}
	if takesMore {
		s.fn.variadicArguments = take(columnar.Ptr)
	}
}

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

// input returns an input, which is undefined in a function that says that it does without it.
func (s *selector) input(in input) value {
	if in == implicitPointer && s.fn.isKernel {
		return s.pointerTo(s.implicitPlace())
	} else if v := s.fn.inputs[in]; v != 0 {
		return v
	} else if inputTable[in].words == 2 {
		return s.pair(undefined, undefined)
	}
	return undefined
}

func (s *selector) implicitPlace() place {
	return place{base: s.kernelArguments(nil), offset: int64(s.program.kernelOf(s.fn.global).implicitOffset), space: readOnly}
}

func (s *selector) implicitArguments([]columnar.Value) value {
	if s.fn.isKernel {
		s.setPlace(s.current, s.implicitPlace())
		return s.rows[s.current].home
	}
	return s.input(implicitPointer)
}

func (s *selector) kernelArguments([]columnar.Value) value {
	if s.fn.arguments == 0 {
		return s.wideConstant(0)
	}
	return s.fn.arguments
}

// idBits is the width of a work-item's ID along one axis.
const idBits = 10

func (s *selector) workItemID(axis int) value {
	return s.extend(s.shiftBy(columnar.OpLShr, s.input(workItemIDs), idBits*axis), idBits, false)
}

func (s *selector) localSize([]columnar.Value) value {
	if !s.fn.isKernel {
		s.refuseRow()
	}
	return constant(s.program.local.layouts[s.fn.global].size)
}
