package amdgpu

import (
	"cmp"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// The outcomes of a comparison, as the bits of its place among the vector instructions.
const (
	ifLess isa.Op = 1 << iota
	ifEqual
	ifGreater
	ifUnordered
)

// integerCompares describes each predicate from IntEQ on.
var integerCompares = [...]struct {
	scalar   isa.Op
	outcomes isa.Op
}{
	{isa.SCmpEqU32, ifEqual}, {isa.SCmpLgU32, ifLess | ifGreater},
	{isa.SCmpGtU32, ifGreater}, {isa.SCmpGeU32, ifGreater | ifEqual}, {isa.SCmpLtU32, ifLess}, {isa.SCmpLeU32, ifLess | ifEqual},
	{isa.SCmpGtI32, ifGreater}, {isa.SCmpGeI32, ifGreater | ifEqual}, {isa.SCmpLtI32, ifLess}, {isa.SCmpLeI32, ifLess | ifEqual},
}

func (s *selector) compareOperands(p columnar.Predicate, left, right columnar.Value) value {
	width, a, b := s.bitsOf(s.b.TypeOf(left)), s.value(left), s.value(right)
	isSigned := p.IsSigned() || p <= columnar.IntNE && a.has(signedByte|signedShort)
	return s.compare(p, s.extend(a, width, isSigned), s.extend(b, width, isSigned))
}

// compare compares integers of one or two words, and returns a mask.
func (s *selector) compare(p columnar.Predicate, a, b value) value {
	if a.kind() == inList {
		return s.compareWide(p, a, b)
	}
	if a.isVector() && !b.isVector() { // for the short form
		p, a, b = p.Swapped(), b, a
	}
	ops := integerCompares[p-columnar.IntEQ]
	switch {
	case a.isConstant() && b.isConstant():
		order := cmp.Compare(a.bits(), b.bits())
		if p.IsSigned() {
			order = cmp.Compare(int32(a.bits()), int32(b.bits()))
		}
		return constant(-uint32(ops.outcomes >> (order + 1) & 1))
	case !b.isVector():
		return s.scalarCompare(ops.scalar, a, b)
	case p.IsSigned():
		return s.compute(isa.VCmpFI32+ops.outcomes, a, b)
	}
	return s.compute(isa.VCmpFU32+ops.outcomes, a, b)
}

func (s *selector) compareWide(p columnar.Predicate, a, b value) value {
	outcomes := integerCompares[p-columnar.IntEQ].outcomes
	n, isKnown := s.known(b)
	switch {
	case s.item(a, 1).is(s.item(b, 1)):
		if p.IsSigned() {
			p -= columnar.IntSGT - columnar.IntUGT
		}
		return s.compare(p, s.low(a), s.low(b))
	case isKnown && (uint32(n) == 0 && (outcomes == ifLess || outcomes == ifGreater|ifEqual) ||
		^uint32(n) == 0 && (outcomes == ifGreater || outcomes == ifLess|ifEqual)):
		return s.compare(p, s.item(a, 1), s.item(b, 1))
	case p <= columnar.IntNE && !s.isPerLane(a) && !s.isPerLane(b):
		return s.scalarCompare(isa.SCmpEqU64+isa.Op(p-columnar.IntEQ), a, b)
	case p.IsSigned():
		return s.compute(isa.VCmpFI64+outcomes, a, b)
	}
	return s.compute(isa.VCmpFU64+outcomes, a, b)
}

func (s *selector) scalarCompare(op isa.Op, a, b value) value {
	s.compute(op, a, b)
	mask := s.compute(isa.SCselectB32, allOnes, zero)
	s.made[mask.reg()] = making{op, a, b}
	return mask | isWhole
}

func (s *selector) compareFloats(p columnar.Predicate, t columnar.TypeID, a, b value) value {
	outcomes := isa.Op(p>>2&1)*ifLess | isa.Op(p&1)*ifEqual | isa.Op(p>>1&1)*ifGreater | isa.Op(p>>3)*ifUnordered
	return s.compute(floatOps{isa.VCmpFF16, isa.VCmpFF32, isa.VCmpFF64}.of(t)+outcomes, a, b)
}

// withoutNot returns the mask that m is the inverse of, or else m.
func (s *selector) withoutNot(m value) (plain value, isInverse bool) {
	if made := s.makingOf(m); made.op == isa.SNotB32 {
		return made.a, true
	}
	return m, false
}

// test sets SCC to a mask that is the same for all the lanes that are on.
func (s *selector) test(m value) {
	switch made := s.makingOf(m); {
	case made.op.Info().Format == isa.SOPC:
		s.compute(made.op, made.a, made.b)
	case m.has(isWhole):
		s.compute(isa.SCmpLgU32, m, zero)
	default:
		s.emit(form{op: opAny, discard: true}, m, fixed(isa.Exec))
	}
}

// toWhole returns such a mask in a form that holds whichever lanes are on.
func (s *selector) toWhole(m value) value {
	if m.has(isWhole) {
		return m
	}
	s.test(m)
	return s.compute(isa.SCselectB32, allOnes, zero) | isWhole
}

// selectOf computes a select of any type.
func (s *selector) selectOf(t columnar.TypeID, m, a, b value) value {
	if t != columnar.I1 {
		return s.choose(m, a, b)
	}
	switch {
	case a.is(allOnes):
		return s.maskOr(m, b)
	case b.is(allOnes):
		return s.maskOr(a, s.maskNot(m))
	}
	return s.maskOr(s.maskAnd(m, a), s.maskAnd(b, s.maskNot(m)))
}

// choose returns a where the mask is set and b elsewhere, for values of one or two words.
func (s *selector) choose(m, a, b value) value {
	m, isInverse := s.withoutNot(m)
	if isInverse {
		a, b = b, a
	}
	switch {
	case m.is(allOnes) || a.is(b) && !a.has(isUndefined) || b.has(isUndefined):
		return a
	case m.is(zero) || a.has(isUndefined):
		return b
	case a.kind() == inList:
		return s.pair(s.choose(m, s.item(a, 0), s.item(b, 0)), s.choose(m, s.item(a, 1), s.item(b, 1)))
	}
	var chosen value
	if m.has(isWhole) && !a.isVector() && !b.isVector() {
		s.test(m)
		chosen = s.compute(isa.SCselectB32, a, b)
	} else {
		chosen = s.compute(isa.VCndmaskB32, b, a, m)
	}
	return chosen.within(max(a.width(), b.width())) | a&b&isQuiet
}

// toMask returns the lowest bit of a word.
func (s *selector) toMask(v value) value {
	return s.compare(columnar.IntNE, s.and(v, constant(1)), zero)
}

func (s *selector) maskBinary(op columnar.Opcode, a, b value) value {
	switch op {
	case columnar.OpAnd, columnar.OpMul:
		return s.maskAnd(a, b)
	case columnar.OpOr:
		return s.maskOr(a, b)
	case columnar.OpURem, columnar.OpSRem:
		return zero
	case columnar.OpXor, columnar.OpAdd, columnar.OpSub:
		if a, b = constantLast(a, b); b.is(allOnes) {
			return s.maskNot(a)
		}
		return s.xor(a, b) | a&b&isWhole
	}
	return a // one bit can be shifted only by zero, and divided only by one
}

func (s *selector) maskNot(m value) value {
	if plain, isInverse := s.withoutNot(m); isInverse {
		return plain
	} else if m.isConstant() {
		return constant(^m.bits())
	}
	return s.compute(isa.SNotB32, m) | m&isWhole
}

func (s *selector) maskAnd(a, b value) value {
	return s.maskLogic(isa.SAndB32, isa.SAndNot1B32, allOnes, a, b)
}

func (s *selector) maskOr(a, b value) value {
	return s.maskLogic(isa.SOrB32, isa.SOrNot1B32, zero, a, b)
}

func (s *selector) maskLogic(op, withInverse isa.Op, neutral, a, b value) value {
	if a, b = constantLast(a, b); b.is(neutral) {
		return a
	} else if b.is(constant(^neutral.bits())) {
		return b &^ isUndefined
	}
	if _, isInverse := s.withoutNot(a); isInverse {
		a, b = b, a
	}
	b, isInverse := s.withoutNot(b)
	if isInverse {
		op = withInverse
	}
	return s.compute(op, a, b) | a&b&isWhole
}

// active returns a mask with zeros for the lanes that are off.
func (s *selector) active(m value) value {
	switch {
	case m.is(zero):
		return zero
	case s.makingOf(m).op.Info().Format == isa.VOPC && m.reg() >= s.blockFirstReg:
		return m
	}
	return s.emit(form{op: opActive}, m, fixed(isa.Exec))
}

// mergeMasks returns a mask with new bits for the lanes that are on.
func (s *selector) mergeMasks(old, current value) value {
	switch {
	case old.has(isUndefined):
		return current
	case current.has(isUndefined) || old.is(current):
		return old
	case old.is(zero):
		return s.active(current)
	}
	return s.maskOr(s.emit(form{op: opInactive}, old, fixed(isa.Exec)), s.active(current))
}
