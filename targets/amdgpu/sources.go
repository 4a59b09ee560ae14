package amdgpu

import "github.com/batchc/batchc/targets/amdgpu/isa"

// An instruction takes each source from only some places, and few through the constant bus.

// bus counts the scalar words and the literal that an instruction reads.
type bus struct {
	room       int
	scalars    [2]value
	literal    uint32
	hasLiteral bool
}

func busRoom(info *isa.Info) int {
	switch {
	case info.Has(isa.OneScalar | isa.ReadsVCC):
		return 1
	case info.Format.IsVALU():
		return 2
	}
	return len(info.Src)
}

func (b *bus) takeScalar(v value) bool {
	if v.kind() != inList && (v.is(b.scalars[0]) || v.is(b.scalars[1])) {
		return true
	}
	if b.room == 0 {
		return false
	}
	b.room--
	b.scalars[b.room&1] = v
	return true
}

func (b *bus) takeLiteral(literal uint32) bool {
	if !b.hasLiteral && b.room > 0 {
		b.room, b.literal, b.hasLiteral = b.room-1, literal, true
	}
	return b.hasLiteral && b.literal == literal
}

// admit returns a source in a form that its slot takes: a register, a recipe, a list of either, or a fixed operand.
func (s *selector) admit(v value, slot isa.Slot, b *bus) value {
	const modifiers = negated | absolute
	words := slot.Type.Registers()
	if v.kind() != inList {
		words = 1
	}
	if n, isKnown := s.known(v); isKnown && words <= 2 && slot.Place&isa.InInline != 0 {
		if v.has(modifiers) {
			sign := uint64(1) << (slot.Type.Bits() - 1)
			if v.has(absolute) {
				n &^= sign
			}
			if v.has(negated) {
				n ^= sign
			}
			v = s.wideConstant(n)
			if words == 1 {
				v = s.low(v)
			}
		}
		o, literal, fits := isa.Constant(n, slot.Type)
		// Instructions differ in how they extend a literal to a 64-bit integer.
		fits = fits && (words == 1 || slot.Type == isa.F64 || int32(literal) >= 0)
		if fits && (o != isa.Literal || slot.Place&isa.InLiteral != 0 && b.takeLiteral(literal)) {
			return fixed(o)
		}
	}
	if words > 1 {
		return s.admitTuple(v, words, slot, b) | v&modifiers
	}
	switch {
	case v.is(null):
		return v
	case slot.Place&isa.InVGPR == 0:
		b.takeScalar(v)
		if v.kind() == inFixed {
			return v
		}
		return inScalar | value(s.register(v, classScalar))
	case !v.isConstant() && slot.Place&isa.InSGPR != 0 && b.takeScalar(v):
		return v
	}
	return s.toVector(v&^modifiers) | v&modifiers
}

func (s *selector) admitTuple(v value, words int, slot isa.Slot, b *bus) value {
	class := classScalar
	if slot.Place&isa.InVGPR != 0 && (slot.Place&isa.InSGPR == 0 || s.isPerLane(v) || !b.takeScalar(v)) {
		class = classVector
	}
	var members [4]value
	for i := range words {
		members[i] = kindOf(class) | value(s.register(s.item(v, i), class))
	}
	return s.list(members[:words]...)
}
