package amdgpu

import (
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
