package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/statepoint"
)

// patchScratch is the register that code patched into a patch point may always use.
const patchScratch = r11

// lowerPatchPoint also serves a stack map, which is a patch point without a call.
func (s *selector) lowerPatchPoint(described *statepoint.Site, lowered *site, c *call, m mode) {
	s.fn.frame.hasFramePointer = true
	isAnyReg, isCall := c.conv == columnar.ConvAnyReg && lowered.kind == statepoint.PatchPoint, lowered.kind == statepoint.PatchPoint
	hasResult := isAnyReg && c.result != columnar.Void
	if hasResult {
		s.record(siteLocation{source: fromResult, size: uint16(s.b.Module.Types.StoreSize(c.result))})
	}
	for i := 0; isAnyReg && i < len(c.args); i++ {
		s.record(s.registerLocation(c.args[i]))
	}
	for i := range described.State {
		s.record(s.stateLocation(described.State[i:], machine.UseAny))
	}
	s.operands = s.operands[:0]
	var target machine.VReg
	if isCall {
		if !isAnyReg {
			s.passArgs(c)
		}
		target, lowered.callsTarget = s.patchTarget(c.callee, lowered.patchBytes)
	}

	s.joinUppers()
	s.code.Operands = append(s.code.Operands, s.operands...)
	lowered.firstState = s.rowOperands()
	s.code.Operands = append(s.code.Operands, s.builder.state...)
	if isCall && !isAnyReg {
		s.clobberFor(c)
		s.defineResults(c)
	}
	if lowered.firstResult = s.rowOperands(); hasResult {
		s.set(s.def(infoOf(c.result).class))
	}
	if isCall {
		s.result(classInt, machine.DefFixedEarly, patchScratch)
	}
	if isAnyReg {
		c.result = columnar.Void
	}
	s.code.EndRow(opPATCHPOINT, m, packImm(0, int32(len(s.sites.sites))), uint32(target), s.current)
}

// registerLocation returns the location of an argument of an anyregcc patch point.
func (s *selector) registerLocation(v columnar.Value) siteLocation {
	t := s.b.TypeOf(v)
	if !s.splitter.IsLegal(t) {
		s.refuse("an anyregcc argument of type %s", s.b.Module.TypeString(t))
	}
	s.builder.state = append(s.builder.state, machine.Operand{VReg: s.reg(v), Role: machine.Use, Reg: machine.NoReg})
	return siteLocation{source: fromState, size: uint16(s.b.Module.Types.StoreSize(t)), number: int64(len(s.builder.state) - 1)}
}

// patchCallBytes is the length of movabs $target, %r11; call *%r11.
const patchCallBytes = 13

// patchTarget returns the constant that a patch point calls, or false if it is null.
func (s *selector) patchTarget(callee columnar.Value, patchBytes uint32) (machine.VReg, bool) {
	if n, isImmediate := s.immediate(callee); isImmediate && n == 0 {
		return 0, false
	}
	target := s.reg(callee)
	if !target.IsConstant() || patchBytes < patchCallBytes {
		s.refuse("a patchpoint whose target is not constant, or that has less than %d bytes for its call", patchCallBytes)
	}
	return target, true
}
