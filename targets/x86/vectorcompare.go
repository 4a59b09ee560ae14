package x86

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// compareLanes builds every predicate from equal and signed greater.
func (s *selector) compareLanes(p columnar.Predicate, left, right columnar.Value) machine.VReg {
	t := s.b.TypeOf(left)
	if hasFloatLanes(t) {
		return s.compareFloatLanes(p, (&byType{4: opCMPPS, opCMPPD}).of(t), s.reg(left), s.reg(right))
	}
	size := laneSize(t)
	switch p {
	case columnar.IntEQ:
		equal := s.packedOp(opPCMPEQB+opcode(min(size, size32)), left, right)
		if size == size64 {
			return s.packed(opPAND, s.permuted(opPSHUFD, equal, 1, 0, 3, 2), equal)
		}
		return equal
	case columnar.IntULT, columnar.IntSLT:
		if size == size64 && p == columnar.IntSLT && s.b.IsConstKind(right, columnar.ConstZero) {
			return s.shifted(opPSRADI, s.permuted(opPSHUFD, s.reg(left), 1, 1, 3, 3), 31)
		}
		return s.compareLanes(p.Swapped(), right, left)
	case columnar.IntUGT, columnar.IntSGT:
		return s.greaterLanes(size, p.IsSigned(), left, right)
	}
	return s.withPattern(opPXOR, s.compareLanes(p.Inverse(), left, right), allOnes)
}

func (s *selector) greaterLanes(size mode, signed bool, left, right columnar.Value) machine.VReg {
	greater := opPCMPGTB + opcode(min(size, size32))
	if signed && size != size64 {
		return s.packedOp(greater, left, right)
	}
	// Flipping the top bit turns an unsigned order into a signed one. The lower half of a 64-bit lane is always unsigned.
	flips := [...]uint64{0x8080_8080_8080_8080, 0x8000_8000_8000_8000, 1<<63 | 1<<31, 1<<63 | 1<<31}[size]
	if signed {
		flips = 1 << 31
	}
	flip := func(v columnar.Value) machine.VReg {
		if low, high, isConstant := s.constantWords(v); isConstant {
			return s.recipe(opMOVAPS, classVector, 0, s.poolWords(low^flips, high^flips))
		}
		return s.withPattern(opPXOR, s.reg(v), flips)
	}
	x, y := flip(left), flip(right)
	above := s.packed(greater, x, y)
	if size != size64 {
		return above
	}
	tied := s.packed(opPAND, s.packed(opPCMPEQD, x, y), s.permuted(opPSHUFD, above, 0, 0, 2, 2))
	return s.permuted(opPSHUFD, s.packed(opPOR, tied, above), 1, 1, 3, 3)
}

// packedPredicates lists the predicates of cmpps by their immediate.
var packedPredicates = [...]columnar.Predicate{columnar.FloatOEQ, columnar.FloatOLT, columnar.FloatOLE, columnar.FloatUNO,
	columnar.FloatUNE, columnar.FloatUGE, columnar.FloatUGT, columnar.FloatORD}

func (s *selector) compareFloatLanes(p columnar.Predicate, op opcode, x, y machine.VReg) machine.VReg {
	switch p {
	case columnar.FloatONE:
		return s.packed(opPAND, s.compareFloatLanes(columnar.FloatORD, op, x, y), s.compareFloatLanes(columnar.FloatUNE, op, x, y))
	case columnar.FloatUEQ:
		return s.packed(opPOR, s.compareFloatLanes(columnar.FloatUNO, op, x, y), s.compareFloatLanes(columnar.FloatOEQ, op, x, y))
	}
	if imm := slices.Index(packedPredicates[:], p); imm >= 0 {
		return s.packedImm(op, x, y, imm)
	}
	return s.packedImm(op, y, x, slices.Index(packedPredicates[:], p.Swapped()))
}
