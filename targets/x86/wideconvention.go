package x86

import (
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// This file passes the vectors that LLVM puts in ymm and zmm registers.

// isPrivate reports whether a function meets only our own calls, which agree with it wherever its values go.
func (s *selector) isPrivate(function columnar.Value) bool {
	g := &s.b.Module.Globals
	return function.Kind() == columnar.KindGlobal && g.Linkage[function.Global()].IsLocal() && g.Conv[function.Global()] == columnar.ConvFast
}

// partsPerRegister returns how many parts of a value share a register on its way
// to or from a function: 2 in a ymm, 4 in a zmm, and else 1. It refuses what LLVM
// would pass in those registers in another form.
func (s *selector) partsPerRegister(t columnar.TypeID, function columnar.Value, conv columnar.CallConv) int {
	if !s.hasWideVector(t) {
		return 1
	}
	facts, isPrivate := s.fn.facts, s.isPrivate(function)
	if isPrivate {
		facts = s.factsOf(function.Global())
	}
	switch parts := s.wholeParts(t); {
	case facts.level < withAVX:
		return 1
	case bits.OnesCount(uint(parts)) != 1 || conv == columnar.ConvWin64:
	case parts == 2 || facts.level < withAVX512:
		return 2
	case !facts.mayAvoidZMM:
		return 4
	}
	if !isPrivate {
		s.refuse("%s passed in ymm or zmm registers", s.b.Module.TypeString(t))
	}
	return 1
}

func (s *selector) hasWideVector(t columnar.TypeID) bool {
	types := &s.b.Module.Types
	if types.IsVector(t) {
		return types.Len[t] > 1 && (types.Bits[t] > 128 || types.Len[t] > 16)
	}
	return types.IsAggregate(t) && slices.ContainsFunc(types.MembersOf(t), func(member columnar.TypeID) bool {
		return types.Size[member] > 0 && s.hasWideVector(member)
	})
}

// checkHiddenResult refuses a result that is too big for xmm registers, and that LLVM might fit in wider ones.
func (s *selector) checkHiddenResult(signature columnar.TypeID, function columnar.Value) {
	if t := s.b.Module.Types.Elem(signature); s.fn.facts.level >= withAVX && !s.isPrivate(function) && s.hasWideVector(t) {
		s.refuse("%s returned in ymm or zmm registers", s.b.Module.TypeString(t))
	}
}

// nextWide is next for a ymm or zmm register of so many parts. A variadic function takes none in a register.
func (a *argAssigner) nextWide(parts int, isVariadic bool) (machine.Reg, int32) {
	if isVariadic || a.xmms >= xmmArgRegs {
		return machine.NoReg, a.reserve(16*int64(parts), 16*uint32(parts))
	}
	a.xmms++
	return xmm0 + machine.Reg(a.xmms-1), 0
}

// passWide passes argument i of a call if it is a wide vector, and reports whether it was.
func (s *selector) passWide(a *argAssigner, c *call, i int) bool {
	each := s.partsPerRegister(s.b.TypeOf(c.args[i]), c.callee, c.conv)
	if each == 1 {
		return false
	}
	for parts := range slices.Chunk(s.regsOf(s.parts(c.args[i:])), each) {
		r, offset := a.nextWide(each, c.isVariadic)
		if r != machine.NoReg {
			s.operands = append(s.operands, machine.Operand{VReg: parts[0], Role: machine.UseFixed, Reg: r})
			s.noteUppers(r, parts)
			continue
		}
		for k, v := range parts {
			s.store(columnar.V2I64, v, place{mode: baseOutgoing, disp: offset + 16*int32(k)})
		}
	}
	return true
}

// receiveWide receives the current parameter if it is a wide vector, and reports whether it was.
func (s *selector) receiveWide() bool {
	fn, t := &s.fn, s.b.Type[s.current]
	each := s.partsPerRegister(t, fn.global.Value(), s.b.Module.Globals.Conv[fn.global])
	if each == 1 {
		return false
	}
	regs := s.newVectors(s.wholeParts(t))
	s.set(regs[0])
	for parts := range slices.Chunk(regs, each) {
		r, offset := fn.varargs.nextWide(each, fn.isVariadic)
		if r != machine.NoReg {
			s.operand(parts[0], machine.DefFixed, r)
			s.noteUppers(r, parts)
			continue
		}
		for k, v := range parts {
			s.stackParams = append(s.stackParams, stackParam{v, place{mode: baseIncoming, disp: offset + 16*int32(k)}})
		}
	}
	return true
}

// defineWideResult defines the result of a call if it is a wide vector, and reports whether it was.
func (s *selector) defineWideResult(c *call) bool {
	each := s.partsPerRegister(c.result, c.callee, columnar.ConvC)
	if each == 1 {
		return false
	}
	regs, r := s.newVectors(s.wholeParts(c.result)), xmm0
	s.set(regs[0])
	for parts := range slices.Chunk(regs, each) {
		s.operand(parts[0], machine.DefFixed, r)
		s.noteUppers(r, parts)
		r++
	}
	return true
}

// returnWide prepares the return of a value if it is a wide vector, and reports whether it was.
func (s *selector) returnWide(operands []columnar.Value) bool {
	each, r := s.partsPerRegister(s.b.TypeOf(operands[0]), s.fn.global.Value(), columnar.ConvC), xmm0
	if each == 1 {
		return false
	}
	for parts := range slices.Chunk(s.regsOf(s.parts(operands)), each) {
		s.operands = append(s.operands, machine.Operand{VReg: parts[0], Role: machine.UseFixed, Reg: r})
		s.noteUppers(r, parts)
		r++
	}
	return true
}

// keepUppers notes, on entry, the upper half of each ymm register if the caller counts on that.
func (s *selector) keepUppers() {
	fn := &s.fn
	if fn.varargs.convention != &preserveAll && !fn.facts.preservesAll {
		return
	}
	for r := range xmmRegs.All() {
		fn.keptUppers = append(fn.keptUppers, upperPart{s.code.NewVReg(classVector), vexOperand{vexYMM, r}, 1})
	}
	s.uppers = append(s.uppers, fn.keptUppers...)
}

// restoreUppers notes, before a return, the kept halves of the registers that hold no result.
func (s *selector) restoreUppers() {
	for _, kept := range s.fn.keptUppers {
		if !slices.ContainsFunc(s.operands, func(result machine.Operand) bool { return result.Reg == kept.whole.r }) {
			s.uppers = append(s.uppers, kept)
		}
	}
}
