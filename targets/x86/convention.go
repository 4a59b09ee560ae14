package x86

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/legalize"
)

const stackAlign = 16

var (
	intArgRegs    = [...]machine.Reg{rdi, rsi, rdx, rcx, r8, r9}
	intResultRegs = [...]machine.Reg{rax, rdx, rcx, r8}
)

const (
	xmmArgRegs = 8
	// errorReg carries the value of a swifterror variable into a call and out of it.
	errorReg = r12
	// onX87Stack stands for a register in the place of a result that is on top of the x87 stack.
	onX87Stack = x87
)

// convention describes a calling convention.
type convention struct {
	intArgs []machine.Reg
	// preserves holds the registers that a function must leave as it found them,
	// unless it returns a value in them. A caller counts on no more than C promises.
	preserves machine.RegSet
	// calleePops says that a function removes its own arguments from the stack, so that any call can be a jump.
	calleePops bool
	// isSwift says that the address of a result goes in rax.
	isSwift bool
}

var (
	cConvention    = convention{intArgs: intArgRegs[:], preserves: calleeSaved}
	coldConvention = convention{intArgs: intArgRegs[:], preserves: allocatable.Without(machine.SetOf(rax))}
	preserveMost   = convention{intArgs: intArgRegs[:], preserves: intRegs.Without(machine.SetOf(r11))}
	preserveAll    = convention{intArgs: intArgRegs[:], preserves: allocatable.Without(machine.SetOf(r11))}
	tailConvention = convention{intArgs: intArgRegs[:], preserves: calleeSaved, calleePops: true}
	swift          = convention{intArgs: intArgRegs[:], preserves: calleeSaved, isSwift: true}
	swiftTail      = convention{intArgs: intArgRegs[:], preserves: calleeSaved.Without(machine.SetOf(r13, r14)), calleePops: true, isSwift: true}
	// LLVM goes on to r11 and rax, which we need for tail calls and probes.
	preserveNone = convention{intArgs: []machine.Reg{r12, r13, r14, r15, rdi, rsi, rdx, rcx, r8, r9}, preserves: machine.SetOf(rbp)}
	// In win64, an argument's position picks its register, of either class, and
	// its word of the stack, which the caller reserves even for those in registers.
	win64 = convention{intArgs: []machine.Reg{rcx, rdx, r8, r9}, preserves: calleeSaved.Union(machine.SetOf(rsi, rdi)).Union(machine.Span(xmm0+6, 10))}
)

func (s *selector) conventionOf(conv columnar.CallConv, isVariadic bool) *convention {
	if conv == columnar.ConvC { // every call asks, so this much is inlined
		return &cConvention
	}
	return s.otherConvention(conv, isVariadic)
}

func (s *selector) otherConvention(conv columnar.CallConv, isVariadic bool) *convention {
	var fixed *convention // one that takes no variadic arguments
	switch conv {
	case columnar.ConvFast, columnar.ConvSysV:
		return &cConvention
	case columnar.ConvCold:
		return &coldConvention
	case columnar.ConvPreserveMost:
		return &preserveMost
	case columnar.ConvPreserveAll:
		return &preserveAll
	case columnar.ConvWin64:
		return &win64
	case columnar.ConvSwift:
		return &swift
	case columnar.ConvTail:
		fixed = &tailConvention
	case columnar.ConvSwiftTail:
		fixed, s.fn.losesBasePointer = &swiftTail, true
	case columnar.ConvPreserveNone:
		fixed, s.fn.losesBasePointer = &preserveNone, true
	default:
		s.refuse("the calling convention %s", conv)
	}
	if isVariadic {
		s.refuse("variadic arguments in the calling convention %s", conv)
	}
	return fixed
}

// clobberFor appends the registers that a call loses.
func (s *selector) clobberFor(c *call) {
	if c.conv == columnar.ConvPreserveNone || c.conv == columnar.ConvSwiftTail {
		s.clobber(s.code.AddRegSet(allocatable.Without(s.conventionOf(c.conv, false).preserves)))
	} else {
		s.clobber(s.regSets.callerSaved)
	}
}

// passing is how one argument or result is passed.
type passing struct {
	set                    columnar.AttrSetID // that has byval
	signExtend, zeroExtend bool
	byValue, sret          bool
	dedicated              machine.Reg // a register that is for this argument alone; zero for none
}

// refusedParamKinds are the parameter attributes that need stack that we do not provide.
var refusedParamKinds = [...]columnar.AttrKind{columnar.AttrInAlloca, columnar.AttrPreallocated}

// dedicatedRegs lists the parameter attributes that have a register of their own.
var dedicatedRegs = [...]struct {
	kind columnar.AttrKind
	r    machine.Reg
}{{columnar.AttrNest, r10}, {columnar.AttrSwiftError, errorReg}, {columnar.AttrSwiftSelf, r13}, {columnar.AttrSwiftAsync, r14}}

// passingKinds holds the attributes that affect how a value is passed.
var passingKinds = columnar.MaskOf(append(refusedParamKinds[:], columnar.AttrSExt, columnar.AttrZExt, columnar.AttrByVal,
	columnar.AttrStructRet, columnar.AttrNest, columnar.AttrSwiftError, columnar.AttrSwiftSelf, columnar.AttrSwiftAsync)...)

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
	p.sret = p.sret || kinds.Has(columnar.AttrStructRet)
	for _, dedicated := range dedicatedRegs {
		if kinds.Has(dedicated.kind) {
			p.dedicated, s.fn.losesBasePointer = dedicated.r, s.fn.losesBasePointer || dedicated.r == basePointer
		}
	}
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
	*convention
	ints, xmms int
	stack      int64
	align      uint32 // the most that the stack arguments need
	dedicated  uint16 // a bit for each such register that is taken
	forced     int    // parts that must go on the stack
}

// start readies an empty assigner.
func (a *argAssigner) start(c *convention) {
	if a.convention = c; c == &win64 {
		a.stack = 8 * int64(len(c.intArgs))
	}
}

// beginArg comes before the parts of each argument to a function. An i128 is never
// split between the last register and the stack, where it is aligned to 16 bytes.
func (s *selector) beginArg(a *argAssigner, t columnar.TypeID, p passing) {
	if r := p.dedicated; r != 0 && (a.dedicated>>r&1 != 0 || slices.Contains(a.intArgs, r) || r == errorReg && t != columnar.Ptr) {
		s.refuse("a nest or Swift argument whose register is taken, or a swifterror that is not a pointer")
	}
	switch a.convention {
	case &win64:
	case &preserveNone:
		ints := a.ints
		for _, part := range s.splitter.Parts(t) {
			if infoOf(part).class == classInt {
				ints++
			}
		}
		if ints > len(a.intArgs) {
			s.refuse("more than %d integer arguments in the calling convention preserve_nonecc", len(a.intArgs))
		}
	default:
		if t == columnar.I128 && a.ints+2 > len(a.intArgs) {
			a.forced = 2
			a.reserve(0, 16)
		}
	}
}

// passesAddress reports whether a part goes as the address of a copy.
func (a *argAssigner) passesAddress(t columnar.TypeID) bool {
	return a.convention == &win64 && infoOf(t).class == classVector
}

// next returns the register of a part, or NoReg and its offset on the stack.
func (a *argAssigner) next(t columnar.TypeID, p passing) (machine.Reg, int32) {
	switch class := infoOf(t).class; {
	case (p.dedicated != 0 || p.sret && a.isSwift) && class == classInt && a.dedicated>>p.dedicated&1 == 0:
		a.dedicated |= 1 << p.dedicated
		return p.dedicated, 0 // or rax, which is zero
	case a.forced > 0:
		a.forced--
	case class == classInt && a.ints < len(a.intArgs):
		return a.nextInt(), 0
	case a.convention == &win64:
		if a.ints < len(a.intArgs) {
			a.ints++
			return xmm0 + machine.Reg(a.ints-1), 0
		}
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
	return a.intArgs[a.ints-1]
}

func (a *argAssigner) reserve(size int64, align uint32) int32 {
	offset := roundUp(a.stack, int64(align))
	a.stack, a.align = offset+size, max(a.align, align)
	return int32(offset)
}

// popped returns the bytes that the callee removes from the stack. With the return address they keep it aligned.
func (a *argAssigner) popped() int64 {
	if !a.calleePops {
		return 0
	}
	return roundUp(a.stack+8, stackAlign) - 8
}

func roundUp(n, align int64) int64 { return (n + align - 1) &^ (align - 1) }

// reserveByValue gives a byval argument its place on the stack.
func (s *selector) reserveByValue(a *argAssigner, p passing) (offset int32, size int64) {
	if a.convention == &win64 {
		s.refuse("a byval argument in the calling convention win64cc")
	}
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
type resultAssigner struct {
	conv       columnar.CallConv
	ints, xmms int
}

func (a *resultAssigner) next(t columnar.TypeID) machine.Reg {
	switch {
	case infoOf(t).class == classInt:
		a.ints++
		return intResultRegs[a.ints-1]
	case t == columnar.X86FP80 || a.xmms >= 2 && !a.hasXMMFor(t):
		return onX87Stack
	}
	a.xmms++
	return xmm0 + machine.Reg(a.xmms-1)
}

// hasXMMFor reports whether a type may take the next xmm register. Every convention lets any take the first two.
func (a *resultAssigner) hasXMMFor(t columnar.TypeID) bool {
	return slices.ContainsFunc(resultRules(a.conv), func(rule legalize.ResultRule) bool {
		return rule.Types.Has(t) && rule.Registers&xmmResults>>(firstXMMResult+a.xmms) != 0
	})
}
