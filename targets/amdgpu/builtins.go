package amdgpu

import (
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// builtin is an intrinsic of the namespace llvm.amdgcn. It has either ops or compute.
type builtin struct {
	// ops is the instruction that takes the arguments as they are, by the type of the first.
	ops     floatOps
	compute func(s *selector, args []columnar.Value) value
	// signature has a letter for the result of compute and then for each argument: - for
	// void, 1, s, i and l for integers of 1, 16, 32 and 64 bits, I for either of the
	// last two, p for a pointer of 64 bits, and T for any one type.
	signature string
	// orders says that memory accesses must stay on their side of it.
	orders bool
}

var builtins = sync.OnceValue(func() map[string]*builtin {
	return map[string]*builtin{
		// The launch.
		"workitem.id.x":       workItemBuiltin(0),
		"workitem.id.y":       workItemBuiltin(1),
		"workitem.id.z":       workItemBuiltin(2),
		"workgroup.id.x":      inputBuiltin("i", groupX),
		"workgroup.id.y":      inputBuiltin("i", groupY),
		"workgroup.id.z":      inputBuiltin("i", groupZ),
		"dispatch.ptr":        inputBuiltin("p", dispatchPointer),
		"dispatch.id":         inputBuiltin("l", dispatchID),
		"queue.ptr":           inputBuiltin("p", queuePointer),
		"implicitarg.ptr":     computed("p", (*selector).implicitArguments),
		"kernarg.segment.ptr": computed("p", (*selector).kernelArguments),
		"groupstaticsize":     computed("i", (*selector).localSize),
		"wavefrontsize":       computed("i", func(*selector, []columnar.Value) value { return constant(isa.WaveSize) }),
		"is.shared":           apertureBuiltin(local),
		"is.private":          apertureBuiltin(private),

		// Control.
		"s.barrier":           {signature: "-", orders: true, compute: (*selector).barrier},
		"s.dcache.inv":        controlBuiltin("-", isa.SDcacheInv),
		"endpgm":              controlBuiltin("-", isa.SEndpgm),
		"s.sleep":             controlBuiltin("-i", isa.SSleep),
		"s.waitcnt":           controlBuiltin("-i", isa.SWaitcnt),
		"s.nop":               controlBuiltin("-s", isa.SNop),
		"s.setprio":           controlBuiltin("-s", isa.SSetprio),
		"s.sendmsg":           {signature: "-ii", orders: true, compute: (*selector).sendMessage},
		"s.sendmsg.rtn":       {signature: "Ii", orders: true, compute: (*selector).askHardware},
		"s.getreg":            {signature: "ii", orders: true, compute: (*selector).getRegister},
		"s.memtime":           computed("l", (*selector).olderClock),
		"s.memrealtime":       computed("l", (*selector).olderClock),
		"wave.barrier":        orderingBuiltin("-"),
		"unreachable":         orderingBuiltin("-"),
		"sched.barrier":       orderingBuiltin("-i"),
		"sched.group.barrier": orderingBuiltin("-iii"),

		// Lanes.
		"readfirstlane":  computed("TT", (*selector).readFirstLane),
		"readlane":       computed("TTi", (*selector).readLane),
		"writelane":      computed("TTiT", (*selector).writeLane),
		"ballot":         computed("I1", (*selector).ballot),
		"inverse.ballot": computed("1I", (*selector).inverseBallot),
		"icmp":           computed("ITTi", (*selector).ballotOfCompare),
		"fcmp":           computed("ITTi", (*selector).ballotOfCompare),
		"update.dpp":     computed("TTTiii1", (*selector).updateDPP),
		"mov.dpp":        computed("TTiii1", (*selector).moveDPP),
		"mov.dpp8":       computed("TTi", (*selector).moveDPP8),
		"permlane16":     permuteBuiltin(isa.VPermlane16B32),
		"permlanex16":    permuteBuiltin(isa.VPermlanex16B32),
		"wave.shuffle":   computed("TTi", (*selector).shuffle),
		"ds.swizzle":     computed("iii", (*selector).swizzle),
		"ds.bpermute":    instruction(isa.DSBpermuteB32),
		"ds.permute":     instruction(isa.DSPermuteB32),
		"mbcnt.lo":       instruction(isa.VMbcntLoU32B32),
		"mbcnt.hi":       instruction(isa.VMbcntHiU32B32),

		// Integers.
		"ubfe":       instruction(isa.VBfeU32),
		"sbfe":       instruction(isa.VBfeI32),
		"sffbh":      instruction(isa.VClsI32),
		"perm":       instruction(isa.VPermB32),
		"alignbyte":  instruction(isa.VAlignbyteB32),
		"lerp":       instruction(isa.VLerpU8),
		"sad.u8":     instruction(isa.VSadU8),
		"sad.u16":    instruction(isa.VSadU16),
		"mul.u24":    instruction(isa.VMulU32U24),
		"mul.i24":    instruction(isa.VMulI32I24),
		"mulhi.u24":  instruction(isa.VMulHiU32U24),
		"mulhi.i24":  instruction(isa.VMulHiI32I24),
		"cvt.pk.u16": instruction(isa.VCvtPkU16U32),
		"cvt.pk.i16": instruction(isa.VCvtPkI16I32),
		"udot4":      dotBuiltin(isa.VDot4U32U8, false),
		"udot8":      dotBuiltin(isa.VDot8U32U4, false),
		"sdot4":      dotBuiltin(isa.VDot4I32Iu8, true),
		"sdot8":      dotBuiltin(isa.VDot8I32Iu4, true),
		"sudot4":     mixedDotBuiltin(isa.VDot4I32Iu8),
		"sudot8":     mixedDotBuiltin(isa.VDot8I32Iu4),

		// Floating point.
		"rcp":        {ops: reciprocals},
		"rsq":        {ops: floatOps{isa.VRsqF16, isa.VRsqF32, isa.VRsqF64}},
		"sqrt":       {ops: floatOps{isa.VSqrtF16, isa.VSqrtF32, isa.VSqrtF64}},
		"exp2":       {ops: floatOps{isa.VExpF16, isa.VExpF32}},
		"log":        {ops: floatOps{isa.VLogF16, isa.VLogF32}},
		"sin":        {ops: floatOps{isa.VSinF16, isa.VSinF32}},
		"cos":        {ops: floatOps{isa.VCosF16, isa.VCosF32}},
		"fract":      {ops: floatOps{isa.VFractF16, isa.VFractF32, isa.VFractF64}},
		"fmed3":      {ops: floatOps{isa.VMed3F16, isa.VMed3F32}},
		"frexp.mant": {ops: significands},
		"frexp.exp":  {ops: exponents},
		"class":      {ops: classTests},
		"div.fixup":  {ops: quotientFixups},
		"trig.preop": {ops: floatOps{2: isa.VTrigPreopF64}},
		"cvt.pkrtz":  instruction(isa.VCvtPkRtzF16F32),
	}
})

func instruction(op isa.Op) *builtin { return &builtin{ops: floatOps{1: op}} }

func computed(signature string, compute func(s *selector, args []columnar.Value) value) *builtin {
	return &builtin{signature: signature, compute: compute}
}

func inputBuiltin(signature string, in input) *builtin {
	return computed(signature, func(s *selector, _ []columnar.Value) value { return s.input(in) })
}

func workItemBuiltin(axis int) *builtin {
	return computed("i", func(s *selector, _ []columnar.Value) value { return s.workItemID(axis) })
}

func apertureBuiltin(in space) *builtin {
	return computed("1p", func(s *selector, args []columnar.Value) value {
		return s.compare(columnar.IntEQ, s.item(s.value(args[0]), 1), s.aperture(in))
	})
}

// controlBuiltin is a scalar instruction whose immediate is the argument, if there is one.
func controlBuiltin(signature string, op isa.Op) *builtin {
	return &builtin{signature: signature, orders: true, compute: func(s *selector, args []columnar.Value) value {
		f := form{op: opcodeOf(op)}
		if len(args) > 0 {
			f.imm = s.shortImmediate(args[0])
		}
		return s.emit(f)
	}}
}

// orderingBuiltin has no code, and nothing moves across it.
func orderingBuiltin(signature string) *builtin {
	return &builtin{signature: signature, orders: true, compute: func(s *selector, _ []columnar.Value) value {
		s.await(0)
		return 0
	}}
}

func dotBuiltin(op isa.Op, isSigned bool) *builtin {
	return computed("iiii1", func(s *selector, args []columnar.Value) value {
		return s.dot(op, [...]bool{isSigned, isSigned}, args[0], args[1], args[2], args[3])
	})
}

// mixedDotBuiltin has an argument before each factor that says whether its fields are signed.
func mixedDotBuiltin(op isa.Op) *builtin {
	return computed("i1i1ii1", func(s *selector, args []columnar.Value) value {
		return s.dot(op, [...]bool{s.isSet(args[0]), s.isSet(args[2])}, args[1], args[3], args[4], args[5])
	})
}

// dot adds the products of the fields of two words to a sum. Here the modifier Neg marks a signed factor.
func (s *selector) dot(op isa.Op, isSigned [2]bool, a, b, sum, saturates columnar.Value) value {
	f := form{op: opcodeOf(op), mode: machine.Mode(kernels.Bit(isSigned[0]) | kernels.Bit(isSigned[1])<<1)}
	if s.isSet(saturates) {
		f.mode |= withOptions(isa.Clamp)
	}
	return s.emit(f, s.value(a), s.value(b), s.value(sum))
}

func (s *selector) sendMessage(args []columnar.Value) value {
	s.addOperand(s.register(s.value(args[1]), classScalar), machine.Use, 0, machine.NoReg)
	s.endRow(opSendMessage, 0, int64(s.shortImmediate(args[0])), 0)
	return 0
}

func (s *selector) askHardware(args []columnar.Value) value {
	op := isa.SSendmsgRtnB32
	if s.b.Type[s.current] == columnar.I64 {
		op = isa.SSendmsgRtnB64
	}
	return s.emit(form{op: opcodeOf(op), imm: int32(uint8(s.immediate(args[0])))})
}

func (s *selector) getRegister(args []columnar.Value) value {
	return s.readHardware(s.shortImmediate(args[0]))
}

func (s *selector) olderClock([]columnar.Value) value {
	s.trapFor("the clock of s_memtime and s_memrealtime")
	return s.pair(undefined, undefined)
}

// trapFor stands for an instruction of another processor. Device libraries keep those in
// internal functions, behind tests of the processor that only LLVM's optimizer removes.
func (s *selector) trapFor(what string) {
	if s.fn.isKernel || !s.b.Module.Globals.Linkage[s.fn.global].IsLocal() {
		s.refuse("%s, which %s lacks", what, processor)
	}
	s.emit(form{op: opcodeOf(isa.STrap), imm: trapCode})
}

// findBuiltin returns the intrinsic that a name denotes once its type suffixes are gone, or nil.
func findBuiltin(name string) *builtin {
	name, isOurs := strings.CutPrefix(name, builtinPrefix)
	for end := len(name); isOurs && end > 0; {
		if found := builtins()[name[:end]]; found != nil {
			return found
		}
		dot := strings.LastIndexByte(name[:end], '.')
		if !strings.ContainsAny(name[dot+1:end], "0123456789") {
			break
		}
		end = dot
	}
	return nil
}

const builtinPrefix = "llvm.amdgcn."

func (s *selector) builtinOf(row columnar.Row) *builtin {
	return findBuiltin(s.b.Module.GlobalName(s.b.Operand(row, 0).Global()))
}

// selectBuiltin returns the result of a call of an intrinsic that only this target knows.
func (s *selector) selectBuiltin(row columnar.Row) value {
	entry, args := s.builtinOf(row), s.b.Args(row)
	switch {
	case entry != nil && entry.compute != nil && s.hasSignature(row, entry.signature):
		return entry.compute(s, args)
	case entry == nil || entry.compute != nil || len(args) == 0:
		s.refuseRow()
	}
	return s.applyInstruction(entry.ops.of(s.b.TypeOf(args[0])), s.b.Type[row], args)
}

// applyInstruction computes a result of type t from arguments that must be the instruction's sources.
func (s *selector) applyInstruction(op isa.Op, t columnar.TypeID, args []columnar.Value) value {
	info := op.Info()
	if op == 0 || len(args) > len(info.Src) || s.wordsOf(t) != info.Dst.Type.Registers() {
		s.refuseRow()
	}
	var sources [len(info.Src)]value
	for i, arg := range args {
		if t := s.b.TypeOf(arg); !s.splitter.IsLegal(t) || t == columnar.BFloat || s.wordsOf(t) != info.Src[i].Type.Registers() {
			s.refuseRow()
		}
		sources[i] = s.float(arg)
	}
	result := s.compute(op, sources[:len(args)]...)
	if !s.splitter.IsLegal(t) {
		return s.list(result)
	}
	return result
}

// hasSignature checks a call of a builtin, whose types the verifier does not know.
func (s *selector) hasSignature(row columnar.Row, signature string) bool {
	types, overloaded := &s.b.Module.Types, columnar.NoType
	matches := func(letter byte, t columnar.TypeID) bool {
		switch letter {
		case 'p':
			return types.Kind[t] == columnar.TypePointer && types.Bits[t] == 64
		case 'I':
			return t == columnar.I32 || t == columnar.I64
		case 'T':
			if overloaded == columnar.NoType {
				overloaded = t
			}
			return t == overloaded && types.IsSized(t)
		}
		fixed := [...]columnar.TypeID{columnar.Void, columnar.I1, columnar.I16, columnar.I32, columnar.I64}
		return t == fixed[strings.IndexByte("-1sil", letter)]
	}
	args := s.b.Args(row)
	holds := len(args) == len(signature)-1 && matches(signature[0], s.b.Type[row])
	for i := 0; holds && i < len(args); i++ {
		holds = matches(signature[1+i], s.b.TypeOf(args[i]))
	}
	return holds
}

// immediate returns an argument that must be a constant.
func (s *selector) immediate(v columnar.Value) int64 {
	n, isConstant := s.b.Int(v)
	if !isConstant {
		s.refuseRow()
	}
	return n
}

// shortImmediate returns the 16 bits of such an argument that an instruction holds.
func (s *selector) shortImmediate(v columnar.Value) int32 { return int32(uint16(s.immediate(v))) }

func (s *selector) isSet(v columnar.Value) bool { return s.immediate(v) != 0 }
