package amdgpu

import (
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// builtin is an intrinsic of the namespace llvm.amdgcn.
type builtin struct {
	// ops is the instruction that takes the arguments as they are, by the type of the first.
	ops floatOps
	// compute stands in for that.
	compute   func(s *selector, args []columnar.Value) value
	signature string // of compute; see signatureOf
	// orders says that memory accesses must stay on their side of it.
	orders bool
}

func instruction(op isa.Op) builtin { return builtin{ops: floatOps{1: op}} }

func inputBuiltin(in input) builtin {
	return builtin{compute: func(s *selector, _ []columnar.Value) value { return s.input(in) }}
}

func workItemBuiltin(axis int) builtin {
	return builtin{compute: func(s *selector, _ []columnar.Value) value { return s.workItemID(axis) }}
}

// immediateBuiltin is a scalar instruction whose immediate is the argument, if there is one.
func immediateBuiltin(op isa.Op) builtin {
	return builtin{orders: true, compute: func(s *selector, args []columnar.Value) value {
		f := form{op: opcodeOf(op)}
		if len(args) > 0 {
			f.imm = int32(uint16(s.immediate(args[0])))
		}
		return s.emit(f)
	}}
}

func apertureBuiltin(in space) builtin {
	return builtin{compute: func(s *selector, args []columnar.Value) value {
		return s.compare(columnar.IntEQ, s.item(s.value(args[0]), 1), s.aperture(in))
	}}
}

func permuteBuiltin(op isa.Op) builtin {
	return builtin{compute: func(s *selector, args []columnar.Value) value {
		if s.immediate(args[4])|s.immediate(args[5]) != 0 {
			s.refuse("%s that reads lanes which are off", op)
		}
		return s.acrossLanes(args[1], func(word value, i int) value {
			return s.compute(op, word, s.value(args[2]), s.value(args[3]), s.wordOf(args[0], i))
		})
	}}
}

var orderingBuiltin = builtin{orders: true, compute: func(s *selector, _ []columnar.Value) value {
	s.await(0)
	return 0
}}

var builtins = sync.OnceValue(func() map[string]*builtin {
	table := map[string]builtin{
		"workitem.id.x": workItemBuiltin(0), "workitem.id.y": workItemBuiltin(1), "workitem.id.z": workItemBuiltin(2),
		"workgroup.id.x": inputBuiltin(groupX), "workgroup.id.y": inputBuiltin(groupY), "workgroup.id.z": inputBuiltin(groupZ),
		"dispatch.ptr": inputBuiltin(dispatchPointer), "dispatch.id": inputBuiltin(dispatchID), "queue.ptr": inputBuiltin(queuePointer),
		"implicitarg.ptr": {compute: (*selector).implicitArguments}, "kernarg.segment.ptr": {compute: (*selector).kernelArguments},
		"wavefrontsize":   {compute: func(*selector, []columnar.Value) value { return constant(isa.WaveSize) }},
		"groupstaticsize": {compute: (*selector).localSize},
		"is.shared":       apertureBuiltin(local), "is.private": apertureBuiltin(private),

		"s.barrier": immediateBuiltin(isa.SBarrier), "s.sleep": immediateBuiltin(isa.SSleep), "s.nop": immediateBuiltin(isa.SNop),
		"s.waitcnt": immediateBuiltin(isa.SWaitcnt), "s.setprio": immediateBuiltin(isa.SSetprio),
		"s.dcache.inv": immediateBuiltin(isa.SDcacheInv), "endpgm": immediateBuiltin(isa.SEndpgm),
		"wave.barrier": orderingBuiltin, "sched.barrier": orderingBuiltin, "unreachable": orderingBuiltin,

		"readfirstlane": {compute: (*selector).readFirstLane}, "readlane": {compute: (*selector).readLane},
		"writelane": {compute: (*selector).writeLane}, "ballot": {compute: (*selector).ballot},
		"icmp": {compute: (*selector).ballotOfCompare}, "fcmp": {compute: (*selector).ballotOfCompare},
		"inverse.ballot": {compute: (*selector).inverseBallot}, "ds.swizzle": {compute: (*selector).swizzle},
		"permlane16": permuteBuiltin(isa.VPermlane16B32), "permlanex16": permuteBuiltin(isa.VPermlanex16B32),
		"ds.bpermute": instruction(isa.DSBpermuteB32), "ds.permute": instruction(isa.DSPermuteB32),
		"mbcnt.lo": instruction(isa.VMbcntLoU32B32), "mbcnt.hi": instruction(isa.VMbcntHiU32B32),

		"ubfe": instruction(isa.VBfeU32), "sbfe": instruction(isa.VBfeI32), "sffbh": instruction(isa.VClsI32),
		"perm": instruction(isa.VPermB32), "alignbyte": instruction(isa.VAlignbyteB32), "lerp": instruction(isa.VLerpU8),
		"mul.u24": instruction(isa.VMulU32U24), "mul.i24": instruction(isa.VMulI32I24),
		"mulhi.u24": instruction(isa.VMulHiU32U24), "mulhi.i24": instruction(isa.VMulHiI32I24),
		"sad.u8": instruction(isa.VSadU8), "sad.u16": instruction(isa.VSadU16),

		"rcp": {ops: reciprocals}, "rsq": {ops: floatOps{isa.VRsqF16, isa.VRsqF32, isa.VRsqF64}},
		"sqrt": {ops: floatOps{isa.VSqrtF16, isa.VSqrtF32, isa.VSqrtF64}},
		"exp2": {ops: floatOps{isa.VExpF16, isa.VExpF32}}, "log": {ops: floatOps{isa.VLogF16, isa.VLogF32}},
		"sin": {ops: floatOps{isa.VSinF16, isa.VSinF32}}, "cos": {ops: floatOps{isa.VCosF16, isa.VCosF32}},
		"fract": {ops: floatOps{isa.VFractF16, isa.VFractF32, isa.VFractF64}}, "fmed3": {ops: floatOps{isa.VMed3F16, isa.VMed3F32}},
		"frexp.mant": {ops: significands}, "frexp.exp": {ops: exponents}, "class": {ops: classTests},
		"div.fixup": {ops: quotientFixups}, "trig.preop": {ops: floatOps{2: isa.VTrigPreopF64}},
		"cvt.pkrtz": instruction(isa.VCvtPkRtzF16F32),
	}
	byName := make(map[string]*builtin, len(table))
	for name, entry := range table {
		entry.signature = signatureOf(name)
		byName[name] = &entry
	}
	return byName
})

// findBuiltin returns the intrinsic that a name denotes once its type suffixes are gone, or nil.
func findBuiltin(name string) *builtin {
	name, isOurs := strings.CutPrefix(name, "llvm.amdgcn.")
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

func (s *selector) builtinOf(row columnar.Row) *builtin {
	return findBuiltin(s.b.Module.GlobalName(s.b.Operand(row, 0).Global()))
}

func (s *selector) targetIntrinsic(row columnar.Row) value {
	b, entry := s.b, s.builtinOf(row)
	args := b.Args(row)
	if entry == nil || entry.compute != nil && !s.hasSignature(row, entry.signature) || entry.compute == nil && len(args) == 0 {
		s.refuseRow()
	}
	if entry.compute != nil {
		return entry.compute(s, args)
	}
	op := entry.ops.of(b.TypeOf(args[0]))
	if op == 0 || len(args) > len(op.Info().Src) || s.wordsOf(b.Type[row]) != op.Info().Dst.Type.Registers() {
		s.refuseRow()
	}
	var sources [3]value
	for i, arg := range args {
		if t := b.TypeOf(arg); !s.splitter.IsLegal(t) || t == columnar.BFloat || s.wordsOf(t) != op.Info().Src[i].Type.Registers() {
			s.refuseRow()
		}
		sources[i] = s.float(arg)
	}
	result := s.compute(op, sources[:len(args)]...)
	if !s.splitter.IsLegal(b.Type[row]) {
		return s.list(result)
	}
	return result
}

func (s *selector) wordsOf(t columnar.TypeID) int { return (s.bitsOf(t) + 31) / 32 }

// immediate returns an argument that must be a constant.
func (s *selector) immediate(v columnar.Value) int64 {
	n, isConstant := s.b.Int(v)
	if !isConstant {
		s.refuseRow()
	}
	return n
}

// wordOf returns word i of an argument of any type, with an i1 as a number.
func (s *selector) wordOf(v columnar.Value, i int) value {
	return s.appendArgument(nil, v, false)[i]
}

// acrossLanes returns a value of the type of v, whose words are a function of those of v and their positions.
func (s *selector) acrossLanes(v columnar.Value, move func(word value, i int) value) value {
	words := s.appendArgument(nil, v, false)
	for i, word := range words {
		words[i] = move(word, i)
	}
	return s.fromWords(s.b.TypeOf(v), words)
}

func (s *selector) readFirstLane(args []columnar.Value) value {
	return s.acrossLanes(args[0], func(word value, _ int) value { return s.toScalar(word) })
}

// laneNumber returns the number of a lane, which no instruction takes as a literal.
func (s *selector) laneNumber(v columnar.Value) value {
	lane := s.toScalar(s.value(v))
	if lane.isConstant() {
		return constant(lane.bits() % isa.WaveSize)
	}
	return lane
}

func (s *selector) readLane(args []columnar.Value) value {
	lane := s.laneNumber(args[1])
	return s.acrossLanes(args[0], func(word value, _ int) value {
		if !word.isVector() {
			return word
		}
		return s.compute(isa.VReadlaneB32, word, lane)
	})
}

// writeLane selects, since v_writelane would also write a lane that is off, whose register may hold another value.
func (s *selector) writeLane(args []columnar.Value) value {
	isChosen := s.shift(columnar.OpShl, constant(1), s.laneNumber(args[1]))
	return s.acrossLanes(args[0], func(word value, i int) value {
		return s.compute(isa.VCndmaskB32, s.wordOf(args[2], i), word, isChosen)
	})
}

func (s *selector) swizzle(args []columnar.Value) value {
	return s.emit(form{op: opcodeOf(isa.DSSwizzleB32), imm: int32(uint16(s.immediate(args[1])))}, s.value(args[0]))
}

func (s *selector) ballot(args []columnar.Value) value { return s.lanesOf(s.value(args[0])) }

// lanesOf returns the lanes that are on and in a mask, as the current row's result.
func (s *selector) lanesOf(mask value) value {
	return s.resize(s.active(mask), 32, s.bitsOf(s.b.Type[s.current]), false)
}

func (s *selector) ballotOfCompare(args []columnar.Value) value {
	t, p := s.b.TypeOf(args[0]), columnar.Predicate(s.immediate(args[2]))
	switch {
	case floatTypes.Has(t) && p.IsFloat():
		return s.lanesOf(s.compareFloats(p, t, s.float(args[0]), s.float(args[1])))
	case !integerTypes.Has(t) || p < columnar.IntEQ || p > columnar.IntSLE:
		s.refuseRow()
	}
	return s.lanesOf(s.compareOperands(p, args[0], args[1]))
}

func (s *selector) inverseBallot(args []columnar.Value) value {
	return s.copyTo(s.low(s.value(args[0])), classScalar)
}
