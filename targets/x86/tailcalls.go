package x86

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// isInTailPosition reports whether nothing is left to do after a call but to return just what it gives.
func (s *selector) isInTailPosition(row columnar.Row, c *call) bool {
	b, m, fn := s.b, s.b.Module, &s.fn
	if b.Op[row+1] != columnar.OpRet || fn.facts.noTailCalls || fn.frame.isGuarded || len(fn.facts.exitHooks) > 0 ||
		fn.result != machine.NoVReg || fn.reentered || fn.errorSlot.isMemory() || c.traits&returnsTwice != 0 {
		return false
	}
	returned := b.OperandsOf(row + 1)
	if len(returned) == 0 {
		return c.result <= columnar.Double
	}
	var ours, theirs passing
	s.addPassing(&ours, m.Attributes.OfResult(m.Globals.Attrs[fn.global]))
	s.addPassing(&theirs, m.Attributes.OfResult(c.attrs))
	s.addPassing(&theirs, m.Attributes.OfResult(c.calleeAttrs))
	return returned[0] == row.Value() && (ours == theirs || ours == passing{})
}

// canLeaveFor follows passArgs. It reports whether a callee keeps the function's promises, and the
// epilogue restores no register that the jump to it needs.
func (s *selector) canLeaveFor(c *call) bool {
	ours, theirs := s.fn.frame.preserves, s.conventionOf(c.conv, c.isVariadic)
	return ours.Intersect(theirs.preserves) == ours && !ours.Has(theirs.intArgs[0]) && int64(c.popped) == s.fn.varargs.popped() &&
		!slices.ContainsFunc(s.operands, func(arg machine.Operand) bool { return ours.Has(arg.Reg) })
}

// tailCall leaves the function by a jump. The rest of the block is not selected.
func (s *selector) tailCall(c *call) {
	if !s.canLeaveFor(c) {
		s.refuse("a musttail call in a function that preserves its argument registers")
	}
	callee := s.calleePlace(c)
	s.checkGuard()
	s.joinUppers()
	var m mode
	if !callee.isMemory() {
		s.useFixed(callee.base, r11)
		m = c.tracking()
	}
	s.code.Operands = append(s.code.Operands, s.operands...)
	s.rowAt(opTAILCALL, m, callee, 0)
	s.blockEnd = s.current
}

func (s *selector) replaceIncoming(theirs *argAssigner) {
	if ours := &s.fn.varargs; theirs.popped() != ours.popped() || theirs.stack > max(ours.stack, ours.popped()) {
		s.refuse("a tail call whose arguments on the stack do not fit the place of its caller's")
	}
	s.copyBytes(place{mode: baseIncoming}, place{mode: baseOutgoing}, theirs.stack)
}
