package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// The conventions that we have all pass values as C does. They differ only in
// what the callee preserves, and a caller counts on no more than C promises.

const stackAlign = 16

var (
	intArgRegs    = [...]machine.Reg{rdi, rsi, rdx, rcx, r8, r9}
	intResultRegs = [...]machine.Reg{rax, rdx, rcx}
)

const (
	xmmArgRegs = 8
	nestReg    = r10
	// onX87Stack stands for a register in the place of a result that is on top of the x87 stack.
	onX87Stack = x87
)

// preservedBy returns the registers that a function must leave as it found them,
// unless it returns a value in them.
func (s *selector) preservedBy(conv columnar.CallConv) machine.RegSet {
	switch conv {
	case columnar.ConvC, columnar.ConvFast, columnar.ConvSysV:
		return calleeSaved
	case columnar.ConvCold:
		return allocatable.Without(machine.SetOf(rax))
	case columnar.ConvPreserveMost:
		return intRegs.Without(machine.SetOf(r11))
	case columnar.ConvPreserveAll:
		return allocatable.Without(machine.SetOf(r11))
	}
	s.refuse("the calling convention %s", conv)
	return machine.RegSet{}
}

func isPlainConv(conv columnar.CallConv) bool {
	return conv == columnar.ConvC || conv == columnar.ConvFast || conv == columnar.ConvSysV
}

// passing is how one argument or result is passed.
type passing struct {
	set                    columnar.AttrSetID // that has byval
	signExtend, zeroExtend bool
	byValue, nest, sret    bool
}

// refusedParamKinds are the parameter attributes that need registers or stack that we do not provide.
var refusedParamKinds = [...]columnar.AttrKind{columnar.AttrInAlloca, columnar.AttrPreallocated,
	columnar.AttrSwiftSelf, columnar.AttrSwiftError, columnar.AttrSwiftAsync}

// passingKinds holds the attributes that affect how a value is passed.
var passingKinds = columnar.MaskOf(append(refusedParamKinds[:], columnar.AttrSExt, columnar.AttrZExt,
	columnar.AttrByVal, columnar.AttrNest, columnar.AttrStructRet)...)

// addPassing adds what one set of attributes says.
func (s *selector) addPassing(p *passing, set columnar.AttrSetID) {
	kinds := &s.b.Module.Attributes.SetKinds[set]
	if !kinds.Overlaps(&passingKinds) {
		return
	}
	for _, kind := range refusedParamKinds {
		if kinds.Has(kind) {
			s.refuse("the parameter attribute %s", columnar.AttrTable[kind].Name)
		}
	}
	p.signExtend, p.zeroExtend = p.signExtend || kinds.Has(columnar.AttrSExt), p.zeroExtend || kinds.Has(columnar.AttrZExt)
	p.nest, p.sret = p.nest || kinds.Has(columnar.AttrNest), p.sret || kinds.Has(columnar.AttrStructRet)
	if kinds.Has(columnar.AttrByVal) && !p.byValue {
		p.byValue, p.set = true, set
	}
}

// passed returns a value in the form in which it crosses a call.
func (s *selector) passed(v columnar.Value, t columnar.TypeID, p passing) machine.VReg {
	if (p.signExtend || p.zeroExtend) && infoOf(t).class == classInt {
		return s.extend(v, p.signExtend, size32)
	}
	return s.reg(v)
}

// argAssigner deals out registers and stack to the parts of a call's arguments.
type argAssigner struct {
	ints, xmms int
	stack      int64
	align      uint32 // the most that the stack arguments need
	forced     int    // parts that must go on the stack
}

// begin comes before the parts of each argument. An i128 is never split between
// the last register and the stack, where it is aligned to 16 bytes.
func (a *argAssigner) begin(t columnar.TypeID) {
	if t == columnar.I128 && a.ints+2 > len(intArgRegs) {
		a.forced = 2
		a.reserve(0, 16)
	}
}

// next returns the register of a part, or NoReg and its offset on the stack.
func (a *argAssigner) next(t columnar.TypeID, p passing) (machine.Reg, int32) {
	switch class := infoOf(t).class; {
	case p.nest:
		return nestReg, 0
	case a.forced > 0:
		a.forced--
	case class == classInt && a.ints < len(intArgRegs):
		return a.nextInt(), 0
	case class != classInt && t != columnar.X86FP80 && a.xmms < xmmArgRegs:
		a.xmms++
		return xmm0 + machine.Reg(a.xmms-1), 0
	case class == classVector:
		return machine.NoReg, a.reserve(16, 16)
	}
	return machine.NoReg, a.reserve(8, 8)
}

func (a *argAssigner) nextInt() machine.Reg {
	a.ints++
	return intArgRegs[a.ints-1]
}

func (a *argAssigner) reserve(size int64, align uint32) int32 {
	offset := roundUp(a.stack, int64(align))
	a.stack, a.align = offset+size, max(a.align, align)
	return int32(offset)
}

func roundUp(n, align int64) int64 { return (n + align - 1) &^ (align - 1) }

// reserveByValue gives a byval argument its place on the stack.
func (s *selector) reserveByValue(a *argAssigner, p passing) (offset int32, size int64) {
	m := s.b.Module
	t, _ := m.Attributes.IntOf(p.set, columnar.AttrByVal)
	align, stated := m.Attributes.IntOf(p.set, columnar.AttrStackAlignment)
	if !stated {
		if align, stated = m.Attributes.IntOf(p.set, columnar.AttrAlignment); !stated {
			align = m.Types.Align[t].Bytes()
		}
	}
	size = int64(m.Types.Size[t])
	if a.stack+size > maxFrameArea || align > maxFrameArea {
		s.refuse("more than %d bytes of arguments on the stack", maxFrameArea)
	}
	return a.reserve(roundUp(max(size, 8), 8), uint32(max(align, 8))), size
}

// resultAssigner deals out registers to the parts of a result, which the legalizer has made fit.
type resultAssigner struct{ ints, xmms int }

func (a *resultAssigner) next(t columnar.TypeID) machine.Reg {
	switch {
	case infoOf(t).class == classInt:
		a.ints++
		return intResultRegs[a.ints-1]
	case t == columnar.X86FP80 || a.xmms >= 2 && (t == columnar.Float || t == columnar.Double):
		return onX87Stack
	}
	a.xmms++
	return xmm0 + machine.Reg(a.xmms-1)
}

// checkVectorABI refuses a value that LLVM would pass in ymm or zmm registers. A
// fastcc function of this module meets only our own calls, which agree with it.
func (s *selector) checkVectorABI(t columnar.TypeID, function columnar.Value) {
	g := &s.b.Module.Globals
	if function.Kind() == columnar.KindGlobal && g.Linkage[function.Global()].IsLocal() && g.Conv[function.Global()] == columnar.ConvFast {
		return
	}
	if s.hasWideVector(t) {
		s.refuse("%s passed in ymm or zmm registers", s.b.Module.TypeString(t))
	}
}

func (s *selector) hasWideVector(t columnar.TypeID) bool {
	types := &s.b.Module.Types
	if types.IsVector(t) {
		return types.Len[t] > 1 && (types.Bits[t] > 128 || types.Len[t] > 16)
	}
	for _, member := range types.MembersOf(t) {
		if types.Size[member] > 0 && s.hasWideVector(member) {
			return true
		}
	}
	return false
}
