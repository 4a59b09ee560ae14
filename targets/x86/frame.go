package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// frame is what selection learns about a function's stack frame. From the
// return address down, the frame holds:
//
//	rbp, if it is the frame pointer, and the other saved general registers
//	padding, of unknown size if the frame is realigned
//	the stack protector's guard, and below it the arrays that it guards
//	other allocas
//	the allocator's slots
//	saved xmm registers
//	dynamic allocas
//	outgoing arguments, at rsp
type frame struct {
	locals, guarded, outgoing int64 // bytes
	align                     uint32
	probeSize                 uint32
	prefixNops, entryNops     uint16 // before the entry and after it, for a tracer to patch
	preserves                 machine.RegSet

	isOptimized     bool
	hasCalls        bool
	hasFramePointer bool
	isDynamic       bool // rsp moves after the prologue
	isRealigned     bool
	isGuarded       bool
	isNaked         bool
	callsFentry     bool
	isBranchTarget  bool // it starts with endbr64
	inText          bool // it has inline assembly that needs the assembler
}

// basePointer addresses a realigned frame in which rsp moves.
const basePointer = r14

func (f *frame) hasBasePointer() bool { return f.isRealigned && f.isDynamic }

// maxFrameArea bounds each area of a frame, so that their sum fits a displacement.
// Allocas beyond it are allocated dynamically.
const maxFrameArea = 1 << 28

func (s *selector) startFrame() {
	fn := &s.fn
	if fn.facts = s.factsOf(fn.global); fn.facts.refusal != "" {
		s.refuse("%s", fn.facts.refusal)
	}
	g := &s.b.Module.Globals
	if g.GC[fn.global] != 0 {
		s.checkCollector(s.b.Module.Strings.Get(g.GC[fn.global]))
		fn.hasCollector = true
		s.keepComparesInPlace()
	}
	fn.isVariadic = s.b.Module.Types.Flags[g.ValueType[fn.global]]&columnar.TypeVariadic != 0
	fn.varargs.start(s.conventionOf(g.Conv[fn.global], fn.isVariadic))
	fn.frame = frame{align: max(stackAlign, fn.facts.realign), probeSize: fn.facts.probeSize,
		preserves: fn.varargs.preserves, isNaked: fn.facts.isNaked, isRealigned: fn.facts.realign != 0,
		isGuarded: fn.facts.protector != protectNothing && s.needsGuard(), isBranchTarget: s.module.marksTargets,
		entryNops: fn.facts.entryNops, prefixNops: fn.facts.prefixNops, callsFentry: fn.facts.callsFentry}
	fn.frame.isOptimized = s.options.Optimize && s.b.MayOptimize(fn.id)
	if fn.facts.preservesAll {
		fn.frame.preserves = allocatable
	}
	if fn.facts.level == withoutSSE {
		fn.frame.preserves = fn.frame.preserves.Without(xmmRegs)
	}
}

// checkCollector refuses the strategies that would have the compiler add code or tables of their own.
func (s *selector) checkCollector(strategy string) {
	if strategy == "erlang" || strategy == "ocaml" || strategy == "shadow-stack" {
		s.refuse("the garbage collector %q", strategy)
	}
}

func (s *selector) finishFrame() {
	fn, f := &s.fn, &s.fn.frame
	if s.emitSmashed(); fn.hasCollector {
		s.noteManaged()
	}
	if fn.facts.level == withoutSSE {
		for _, class := range s.code.Class[fn.firstVReg:] {
			if class != classInt {
				s.refuse("floating-point or vector values without SSE2")
			}
		}
	}
	f.isRealigned = f.isRealigned || f.align > stackAlign
	f.hasFramePointer = f.hasFramePointer || f.isDynamic || f.isRealigned || fn.facts.framePointer == framePointerAlways ||
		fn.facts.framePointer == framePointerUnlessLeaf && f.hasCalls
	result := machine.Func{Reentered: fn.reentered}
	switch {
	case f.hasBasePointer() && fn.usesBuiltinSetjmp:
		s.refuse("llvm.eh.sjlj.setjmp in a realigned frame with dynamic allocas")
	case f.hasBasePointer() && fn.losesBasePointer:
		s.refuse("preserve_nonecc, swifttailcc or swiftasync in a realigned frame with dynamic allocas")
	case f.hasBasePointer():
		result.Reserved = s.code.AddRegSet(machine.SetOf(rbp, basePointer))
	case f.hasFramePointer:
		result.Reserved = s.regSets.framePointer
	}
	s.code.EndFunc(result)
	s.frames = append(s.frames, *f)
}

func (s *selector) allocateLocal(size int64, align uint32) place {
	f := &s.fn.frame
	offset := roundUp(f.locals, int64(align))
	f.locals, f.align = offset+size, max(f.align, align)
	return place{mode: baseLocal, disp: int32(offset)}
}

// scratch returns 16 bytes that the rows of one IR row may use.
func (s *selector) scratch() place {
	if !s.fn.scratch.isMemory() {
		s.fn.scratch = s.allocateLocal(16, 8)
	}
	return s.fn.scratch
}

// allocaSize returns the bytes of an alloca if they are known and not huge.
func (s *selector) allocaSize(row columnar.Row) (int64, bool) {
	count, isConstant := s.b.Int(s.b.Operand(row, 0))
	element := int64(s.b.Module.Types.Size[s.b.Aux[row]])
	return count * element, isConstant && count >= 0 && count <= maxFrameArea && element <= maxFrameArea
}

func (s *selector) selectAlloca(row columnar.Row) {
	b, f := s.b, &s.fn.frame
	if b.Flags[row]&columnar.FlagInAlloca != 0 {
		s.refuse("an alloca marked inalloca")
	}
	align := b.Flags[row].Align().Bytes()
	if align > maxFrameArea {
		s.refuse("an alloca aligned to %d bytes", align)
	}
	size, isKnown := s.allocaSize(row)
	size = max(size, 1) // distinct allocas have distinct addresses
	switch {
	case !isKnown || s.block != s.fn.firstBlock || f.locals+f.guarded+size+int64(align) > maxFrameArea:
		s.allocateDynamically(row, int32(align))
	case f.isGuarded && s.guardReason(row) >= guardsArray:
		f.guarded, f.align = roundUp(f.guarded+size, int64(align)), max(f.align, uint32(align))
		s.setAddress(place{mode: baseGuard, disp: int32(-f.guarded)})
	default:
		s.setAddress(s.allocateLocal(size, uint32(align)))
	}
}

func (s *selector) allocateDynamically(row columnar.Row, align int32) {
	s.fn.frame.isDynamic = true
	size := s.multiplyByConstant(s.extend(s.b.Operand(row, 0), false, size64), int64(s.b.Module.Types.Size[s.b.Aux[row]]), size64)
	if align > stackAlign {
		size = s.unary(opLEA, size64, classInt, at(size, align-1))
	}
	s.use(size)
	address := s.result(classInt, machine.DefEarly, machine.NoReg)
	s.row(opALLOCA, 0, 0)
	if align > stackAlign {
		address = s.modify(opANDI, size64, s.unary(opLEA, size64, classInt, at(address, align-1)), -align)
	}
	s.set(address)
}

// stackPointer returns the present value of rsp.
func (s *selector) stackPointer() machine.VReg {
	v := s.def(classInt)
	s.row(opGETSTACK, 0, 0)
	return v
}

func (s *selector) setStackPointer(v machine.VReg) {
	s.fn.frame.isDynamic = true
	s.use(v)
	s.row(opSETSTACK, 0, 0)
}

// frameAddress returns the frame pointer of the function so many calls up.
func (s *selector) frameAddress(depth columnar.Value) place {
	const maxDepth = 1024
	n, _ := s.b.Int(depth)
	if uint64(n) > maxDepth {
		s.refuse("the frame of a caller more than %d calls up", maxDepth)
	}
	s.fn.frame.hasFramePointer = true
	p := place{mode: baseRBP}
	for range n {
		p = at(s.load(columnar.Ptr, p), 0)
	}
	return p
}

// returnAddressSlot is where the function's own return address lies.
var returnAddressSlot = place{mode: baseIncoming, disp: -8}

// markTarget lets an indirect branch land here, if the module asks for that to be checked.
func (s *selector) markTarget() {
	if s.module.marksTargets {
		s.row(opENDBR, 0, 0)
	}
}
