package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// LLVM's convention passes words in these many registers from v0, or from s0 if they are marked inreg.
const (
	argumentVGPRs = 31
	argumentSGPRs = 30
	resultVGPRs   = 32
)

// assigner hands out the places of a call's arguments in order.
type assigner struct {
	freeSGPRs uint32
	vgprs     machine.Reg
	stack     uint32 // bytes, from the caller's stack pointer
}

func newAssigner(inputs inputSet) assigner {
	a := assigner{freeSGPRs: 1<<argumentSGPRs - 1}
	for in, entry := range inputTable[:workItemIDs] {
		if inputs.has(input(in)) {
			a.freeSGPRs &^= (1<<entry.words - 1) << entry.reg
		}
	}
	return a
}

// word returns the register of the next word, or else NoReg and its offset.
func (a *assigner) word(isScalar bool) (reg machine.Reg, offset uint32) {
	switch {
	case isScalar && a.freeSGPRs != 0:
		reg = machine.Reg(bits.TrailingZeros32(a.freeSGPRs))
		a.freeSGPRs &^= 1 << reg
		return reg, 0
	case a.vgprs < argumentVGPRs:
		a.vgprs++
		return firstVGPR + a.vgprs - 1, 0
	}
	a.stack += wordBytes
	return machine.NoReg, a.stack - wordBytes
}

// byValue returns the offset and size of the copy that a byval argument points to.
func (s *selector) byValue(a *assigner, set columnar.AttrSetID) (offset uint32, size int, isByValue bool) {
	m := s.b.Module
	t, isByValue := m.Attributes.IntOf(set, columnar.AttrByVal)
	if !isByValue {
		return 0, 0, false
	}
	align, isStated := m.Attributes.IntOf(set, columnar.AttrAlignment)
	if !isStated {
		align = m.Types.Align[t].Bytes()
	}
	start := columnar.AlignOf(max(align, wordBytes)).Up(uint64(a.stack))
	if start > maxFrame || m.Types.Size[t] > maxFrame {
		s.refuseFrame()
	}
	a.stack = uint32(columnar.AlignOf(wordBytes).Up(start + m.Types.Size[t]))
	return uint32(start), int(m.Types.Size[t]), true
}

func classOfReg(reg machine.Reg) machine.Class {
	if reg >= firstVGPR {
		return classVector
	}
	return classScalar
}

func (s *selector) checkConvention(conv columnar.CallConv) {
	if conv != columnar.ConvC && conv != columnar.ConvFast && conv != columnar.ConvCold {
		s.refuse("the calling convention %s on a GPU", conv)
	}
}

// resultWords returns how many registers a value of any type takes when it crosses a call.
func (s *selector) resultWords(t columnar.TypeID) (words int) {
	for _, part := range s.splitter.Parts(t) {
		words += s.wordsOf(part)
	}
	return words
}

// appendArgument appends the words in which a value of any type crosses a call.
func (s *selector) appendArgument(words []value, v columnar.Value, isSigned bool) []value {
	for i, t := range s.splitter.Parts(s.b.TypeOf(v)) {
		part := s.partOf(v, i)
		if t == columnar.I1 {
			part = s.extend(part, 1, isSigned)
		}
		words = s.appendWords(words, part)
	}
	return words
}

// partOf returns one of the parts that the legalizer gives a value, which has just one if its type is legal.
func (s *selector) partOf(v columnar.Value, i int) value {
	switch {
	case s.splitter.IsLegal(s.b.TypeOf(v)):
		return s.value(v)
	case s.b.Op[v] == columnar.OpPack:
		return s.value(s.b.Operand(v.Row(), uint32(i)))
	}
	return s.item(s.value(v), i)
}

// eachPartInMemory visits the parts of a type that starts at some bit, with where each starts and how many bits it fills.
func (s *selector) eachPartInMemory(t columnar.TypeID, offset int, visit func(part columnar.TypeID, offset, width int)) {
	types := &s.b.Module.Types
	if types.IsAggregate(t) {
		for i := uint64(0); types.Size[t] > 0 && i < types.ElementCount(t); i++ {
			s.eachPartInMemory(types.ElementType(t, i), offset+8*int(types.ElementOffset(t, i)), visit)
		}
		return
	}
	parts, lanes := s.splitter.Parts(t), 1
	if types.IsVector(t) && len(parts) >= int(types.Len[t]) { // and so not in pairs
		lanes = int(types.Len[t])
	}
	perLane, laneBits := len(parts)/lanes, s.bitsOf(t)/lanes
	for i, part := range parts {
		within := i % perLane * s.bitsOf(part)
		visit(part, offset+i/perLane*laneBits+within, min(s.bitsOf(part), laneBits-within))
	}
}

// appendExtended is appendArgument for a value whose attributes may ask that it fills its word.
func (s *selector) appendExtended(words []value, v columnar.Value, sets ...columnar.AttrSetID) []value {
	attributes, parts := &s.b.Module.Attributes, s.splitter.Parts(s.b.TypeOf(v))
	var isSigned, isUnsigned bool
	for _, set := range sets {
		isSigned, isUnsigned = isSigned || attributes.Has(set, columnar.AttrSExt), isUnsigned || attributes.Has(set, columnar.AttrZExt)
	}
	words = s.appendArgument(words, v, isSigned)
	if last := len(words) - 1; (isSigned || isUnsigned) && len(parts) == 1 && (parts[0] == columnar.I8 || parts[0] == columnar.I16) {
		words[last] = s.extend(words[last], s.bitsOf(parts[0]), isSigned)
	}
	return words
}

// fromWords is the inverse of appendArgument. A value of an illegal type is the list of its parts.
func (s *selector) fromWords(t columnar.TypeID, words []value) value {
	take := func(t columnar.TypeID) value {
		v := s.build(t, func() (word value) {
			word, words = words[0], words[1:]
			return word
		})
		if t == columnar.I1 {
			return s.toMask(v)
		}
		return v
	}
	if s.splitter.IsLegal(t) {
		return take(t)
	}
	var parts []value
	for _, part := range s.splitter.Parts(t) {
		parts = append(parts, take(part))
	}
	return s.list(parts...)
}
