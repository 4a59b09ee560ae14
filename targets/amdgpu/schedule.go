package amdgpu

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/selsched"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// model is one wave of gfx1100, which issues an instruction a cycle, in order.
var model = selsched.Model{
	Scope: selsched.All, Width: 1, Long: 16,
	Jump: takes(0), TakenBranch: int32(isa.LatencyBranch.Cycles()) - 1,
	Window: 20, FarWindow: 64, Effort: 6,
	Rechecks: 3, RecheckGain: 80,
	Flags: scc | vcc, Mask: exec,
}

func takes(cycles int) selsched.Timing {
	return selsched.Timing{Latency: uint16(cycles), Busy: 1, All: 1}
}

// The memories.
const (
	globalArea selsched.Areas = 1 << iota
	localArea
	privateArea
)

var areas = [...]selsched.Areas{isa.SMEM: globalArea, isa.Global: globalArea, isa.DS: localArea, isa.Scratch: privateArea,
	isa.Flat: selsched.AllAreas, isa.MUBUF: selsched.AllAreas}

// scheduling tells the scheduler about the batch that a selector has just selected.
type scheduling struct {
	*selector
	id columnar.FuncID
	// object is that of the IR access that was last asked about.
	source columnar.Row
	object selsched.Object
}

func (back *backend) Scheduling() selsched.Target {
	return &scheduling{selector: &back.selector, source: columnar.None}
}

// Plan offers the registers that cost neither a wave of occupancy nor a save.
func (s *scheduling) Plan(f columnar.FuncID, allocated *regalloc.Frame) selsched.Plan {
	s.id = f
	if !s.b.MayOptimize(f) {
		return selsched.Plan{}
	}
	used := 1
	for r := range allocated.Written.All() {
		used = max(used, int(r)-int(firstVGPR)+1)
	}
	vgprs := vgprsFor(wavesFor(used))
	if allocated.SlotBytes > 0 {
		vgprs -= laneVGPRs
	}
	spare := machine.Span(0, isa.NumSGPRs).Union(machine.Span(firstVGPR, min(vgprs, isa.NumVGPRs)))
	if !s.frames[f].isKernel {
		spare = spare.Without(s.code.Target.Preserved)
	}
	return selsched.Plan{Model: &model, Spare: spare.Union(allocated.Written)}
}

func (s *scheduling) Describe(in *selsched.Instruction, facts *selsched.Facts) bool {
	if in.Kind != selsched.Row {
		facts.Timing = editTiming(in, s.code.ClassOf(in.Operands[0].VReg))
		return true
	}
	op, _ := instructionOf(in.Op)
	if op == 0 {
		if in.Op != opAwait || s.b.Op[in.Source] != columnar.OpIntrinsic { // sched.barrier and the like stay barriers
			describeSpecial(in.Op, facts)
		}
		return true
	}
	info := op.Info()
	facts.Timing = takes(info.Latency.Cycles())
	if info.Has(isa.CrossesLanes|isa.IgnoresExec) || in.Mode&withOptions(isa.DPP16|isa.DPP8) != 0 {
		facts.Traits |= selsched.Pinned
	}
	for i := range info.Src {
		switch fixedSource(in.Imm, i) {
		case isa.Exec:
			facts.Reads |= exec
		case isa.VCC:
			facts.Reads |= vcc
		case isa.SCC:
			facts.Reads |= scc
		}
	}
	if info.Has(isa.Loads | isa.Stores) {
		s.describeAccess(in, info, facts)
	}
	return true
}

func editTiming(in *selsched.Instruction, class machine.Class) selsched.Timing {
	switch {
	case in.Kind == selsched.Constant && in.Op == opUndefined:
		return selsched.Timing{}
	case in.Kind == selsched.Spill:
		return takes(1)
	case in.Kind == selsched.Reload && class == classVector:
		return takes(isa.LatencyVMEM.Cycles())
	case in.Kind == selsched.Reload || class == classVector:
		return takes(isa.LatencyVALU.Cycles())
	}
	return takes(isa.LatencySALU.Cycles())
}

func describeSpecial(op machine.Opcode, facts *selsched.Facts) {
	const addressInstructions = 3
	switch op {
	case opEntry:
	case opAddress:
		facts.Timing = takes(addressInstructions * isa.LatencySALU.Cycles())
		facts.Timing.Busy = uint8(facts.Timing.Latency - 1)
	case opAwait: // it orders accesses, and nothing else
		facts.Timing, facts.Traits, facts.Access.Areas = takes(1), selsched.Loads|selsched.Stores, selsched.AllAreas
	default:
		facts.Timing = takes(1)
	}
}

func (s *scheduling) describeAccess(in *selsched.Instruction, info *isa.Info, facts *selsched.Facts) {
	access, irOp, pointer := &facts.Access, columnar.OpLoad, uint32(0)
	facts.Traits |= selsched.Traps
	switch {
	case info.IsAtomic() || in.Mode&(isKept|withOptions(isa.GLC|isa.DLC)) != 0:
		facts.Traits, access.Areas = facts.Traits|selsched.Loads|selsched.Stores, selsched.AllAreas
		return
	case info.Has(isa.Stores):
		facts.Traits, facts.Timing, irOp, pointer = facts.Traits|selsched.Stores, takes(1), columnar.OpStore, 1
	default:
		facts.Traits |= selsched.Loads
	}
	access.Areas = areas[info.Format]
	switch b := s.b; {
	case info.Format == isa.Scratch || info.Has(isa.TwoAddresses): // its source may not tell all that it reaches
	case b.Op[in.Source] == irOp:
		v := b.Operand(in.Source, pointer)
		if irOp == columnar.OpLoad && s.spaceOf(b.TypeOf(v)) == readOnly {
			access.Areas = 0
			break
		}
		if s.source != in.Source {
			s.source, s.object = in.Source, selsched.ObjectOf(b, s.id, v)
		}
		access.Object = s.object
	case b.Op[in.Source] == columnar.OpParam && info.Format == isa.SMEM: // a kernel's arguments
		facts.Traits, access.Areas = facts.Traits&^selsched.Traps, 0
	}
	if info.Format != isa.SMEM && !info.Has(isa.TwoAddresses) {
		access.Base = uint64(info.Format)<<32 | uint64(fixedSource(in.Imm, 0))<<16 | uint64(fixedSource(in.Imm, 2))
		access.Offset, access.Size = int32(in.Imm), accessBytes(info)
		address, base := s.addressOperands(in, info)
		access.Address = address | base
	}
}

func accessBytes(info *isa.Info) uint8 {
	switch {
	case strings.HasSuffix(info.Name, "8") && !strings.HasSuffix(info.Name, "128"):
		return 1
	case strings.HasSuffix(info.Name, "16"):
		return 2
	}
	return uint8(wordBytes * max(info.Dst.Type.Registers(), info.Src[1].Type.Registers()))
}

// addressOperands returns a bit for each operand of a vector access that is part of
// its vector address, and for each of its scalar base.
func (s *scheduling) addressOperands(in *selsched.Instruction, info *isa.Info) (address, base uint16) {
	var sources [len(info.Src)]uint16
	next := 0
	for i := range sources {
		if info.Src[i].Type != isa.None && fixedSource(in.Imm, i) == 0 {
			class, _ := in.Operands[next].Tuple()
			words := int(s.code.Target.Classes[class].Width)
			sources[i], next = (1<<words-1)<<next, next+words
		}
	}
	if info.Format == isa.DS {
		return sources[0], 0
	}
	return sources[0], sources[2]
}

func (s *scheduling) Spell(in *selsched.Instruction) (name string, constants []string) {
	for i := range len(isa.Info{}.Src) {
		switch o := fixedSource(in.Imm, i); o {
		case 0, isa.Null:
		case isa.Literal:
			constants = append(constants, fmt.Sprintf("%#x", uint32(in.Imm)))
		default:
			constants = append(constants, o.String())
		}
	}
	if infoOfRow(in).Has(isa.Loads|isa.Stores) && int32(in.Imm) != 0 {
		constants = append(constants, fmt.Sprint("offset:", int32(in.Imm)))
	}
	return s.code.Target.Ops[in.Op].Name, constants
}
