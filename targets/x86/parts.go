package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// This file has the helpers for values that take several registers.

// setParts gives the current row a result, whose parts must have consecutive numbers.
func (s *selector) setParts(parts []machine.VReg) {
	for i, v := range parts {
		if v == parts[0]+machine.VReg(i) {
			continue
		}
		s.set(machine.VReg(len(s.code.Class)))
		for _, v := range parts {
			s.copyRegister(v, s.code.ClassOf(v))
		}
		return
	}
	if len(parts) > 0 {
		s.set(parts[0])
	}
}

// isStorable reports whether storing a value's parts one after another gives its form in memory.
func (s *selector) isStorable(t columnar.TypeID) bool {
	types := &s.b.Module.Types
	parts := s.splitter.Parts(t)
	if len(parts) == 0 || types.IsAggregate(t) {
		return false
	}
	return !types.IsVector(t) || types.Bits[types.Elem(t)] == types.Bits[types.Scalar(parts[0])]
}

// wholeParts returns how many parts a vector has if they are full registers that
// side by side give its form in memory, and else 0.
func (s *selector) wholeParts(t columnar.TypeID) int {
	types, parts := &s.b.Module.Types, s.splitter.Parts(t)
	if !types.IsVector(t) || !isVector(parts[0]) || types.Bits[t] != 128*uint64(len(parts)) {
		return 0
	}
	return len(parts)
}

// regsOf returns the registers of some parts.
func (s *selector) regsOf(parts []columnar.Value) []machine.VReg {
	regs := make([]machine.VReg, len(parts))
	for i, part := range parts {
		regs[i] = s.reg(part)
	}
	return regs
}

// newVectors returns new registers with consecutive numbers.
func (s *selector) newVectors(count int) []machine.VReg {
	regs := make([]machine.VReg, count)
	for i := range regs {
		regs[i] = s.code.NewVReg(classVector)
	}
	return regs
}
