package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/statepoint"
)

// This file follows managed pointers outside the statepoints themselves.

// selectGCResult gives a gc.result or a gc.relocate the registers that its statepoint defined.
func (s *selector) selectGCResult(row columnar.Row, intrinsic columnar.Intrinsic) {
	owner, err := s.builder.Owner(row)
	if err != nil {
		panic(err)
	}
	t := s.b.Type[row]
	switch {
	case owner == columnar.None:
		s.set(machine.VReg(len(s.builder.parts)))
		for _, part := range s.splitter.Parts(t) {
			s.builder.parts = append(s.builder.parts, s.undefined(infoOf(part).class))
		}
		if intrinsic == columnar.IntrinsicGCResult && len(s.splitter.Parts(t)) > 0 {
			s.set(s.builder.parts[s.rows[row].home])
		}
	case intrinsic == columnar.IntrinsicGCResult:
		if described, _ := s.builder.Describe(owner, statepoint.Statepoint); described.Result != t {
			panic(s.b.Module.Invalid(s.fn.global, "a gc.result has another type than its statepoint's target returns"))
		}
		s.set(s.rows[owner].home)
	}
	if intrinsic == columnar.IntrinsicGCRelocate && s.splitter.IsLegal(t) {
		s.set(s.builder.parts[s.rows[row].home])
	}
}

// partOf returns a part of a whole. Those of a gc.relocate need not be consecutive registers.
func (s *selector) partOf(whole columnar.Row, part uint32) machine.VReg {
	v := s.rows[whole].home + machine.VReg(part)
	if s.b.IntrinsicOf(whole) == columnar.IntrinsicGCRelocate {
		return s.builder.parts[v]
	}
	return v
}

// isManaged reports whether the collector may move what a value points to.
func (s *selector) isManaged(t columnar.TypeID) bool {
	return s.fn.hasCollector && statepoint.IsManaged(&s.b.Module.Types, t)
}

// keepComparesInPlace stops the comparisons of managed pointers from sinking to
// their users, which may be beyond a statepoint.
func (s *selector) keepComparesInPlace() {
	b := s.b
	for row, end := b.FuncRows(s.fn.id); row < end; row++ {
		if b.Op[row] == columnar.OpICmp && s.isManaged(b.TypeOf(b.Operand(row, 0))) {
			s.rows[row].foldable = 0
		}
	}
}

// noteManaged lists the function's registers that hold managed pointers.
func (s *selector) noteManaged() {
	for _, block := range s.layout.Of(s.fn.id) {
		for row, end := s.b.BlockRows(block); row < end; row++ {
			state := &s.rows[row]
			if state.uses != 0 && state.home >= machine.VReg(s.fn.firstVReg) && state.home < deferred &&
				s.splitter.IsLegal(s.b.Type[row]) && s.isManaged(s.b.Type[row]) {
				s.code.Managed = append(s.code.Managed, state.home)
			}
		}
	}
}
