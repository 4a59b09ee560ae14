package x86

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/selsched"
	"github.com/batchc/batchc/targets/object"
)

// scheduling tells the scheduler about the batch that a selector has just selected.
type scheduling struct {
	*selector
	frame *frame
	model *model
}

func (back *backend) Scheduling() selsched.Target { return &scheduling{selector: &back.selector} }

var works = sync.OnceValue(func() (table [numOpcodes]work) {
	for op, in := range loadTables().instructions {
		table[op] = workOf(in.name)
	}
	table[opMOVDFROMX], table[opMOVQFROMX], table[opMOVDTOX], table[opMOVQTOX] = workFromVector, workFromVector, workShuffle, workShuffle
	return table
})

func (s *scheduling) Plan(f columnar.FuncID, allocated *regalloc.Frame) selsched.Plan {
	s.frame = &s.frames[f]
	if !s.frame.isOptimized || s.frame.isNaked {
		return selsched.Plan{}
	}
	m := s.b.Module
	attributes := m.FunctionAttrs(s.b.Funcs.Global[f])
	tuned, _ := m.StringAttr(attributes, "tune-cpu")
	named, _ := m.StringAttr(attributes, "target-cpu")
	s.model = modelOf(cmp.Or(s.options.CPU, tuned, named))
	unsaved := s.frame.preserves.Without(allocated.Written)
	plan := selsched.Plan{Model: &s.model.Model, Spare: allocatable.Without(unsaved)}
	if s.model.ResultsInOrder { // any other core renames for itself
		plan.Savable = unsaved
	}
	return plan
}

func (s *scheduling) Describe(in *selsched.Instruction, facts *selsched.Facts) bool {
	if in.Kind != selsched.Row && in.Kind != selsched.Constant {
		facts.Timing = s.model.timingOf(workMove, in.Kind != selsched.Copy, in.Kind == selsched.Reload)
		return true
	}
	// The x87 stack has no names for its registers.
	if (facts.Reads|facts.Writes)&usesX87 != 0 {
		facts.Traits |= selsched.Barrier
	}
	traits := s.code.Target.Ops[in.Op].Traits
	accesses := in.Mode&baseMask != direct && traits&(machine.ReadsMemory|machine.WritesMemory) != 0
	if accesses && in.Kind == selsched.Row { // a recipe reads only constants
		s.describeAccess(in, traits, facts)
	}
	for _, op := range in.Operands {
		accesses = accesses || op.Reg == machine.InSlot
	}
	w := works()[in.Op]
	if w == workMultiply && in.Mode&sizeMask == size64 {
		w = workMultiply64
	}
	loads := accesses && traits&machine.ReadsMemory != 0
	facts.Timing = s.model.timingOf(w, accesses, loads)
	if loads && s.instructions[in.Op].form == formRegFirst {
		facts.Timing.Late = s.model.loadCycles
	}
	if in.Kind == selsched.Row && isSum(in) && s.model.timings[workALU] != facts.Timing {
		facts.InPlace = s.model.timings[workALU]
	}
	return true
}

// isSum reports whether an instruction is a lea of two registers, or of a register and a number.
func isSum(in *selsched.Instruction) bool {
	address := in.Mode & addressMask
	return in.Op == opLEA && (address == baseReg || address == baseReg|hasIndex && int32(in.Imm) == 0)
}

// PutInPlace makes an add of such a lea.
func (*scheduling) PutInPlace(in *selsched.Instruction) {
	sources, result := in.Operands[:len(in.Operands)-1], &in.Operands[len(in.Operands)-1]
	in.Op, in.Mode, in.Imm = opADDI, in.Mode&sizeMask, packImm(0, int32(in.Imm))
	result.Role, result.Tie = machine.Tied, 0
	if len(sources) == 2 {
		in.Op = opADD
		if sources[0].Reg != result.Reg {
			sources[0], sources[1] = sources[1], sources[0]
		}
	}
}

// maxAccess is the most bytes that an instruction which is no barrier reads or writes.
const maxAccess = 16

func (s *scheduling) describeAccess(in *selsched.Instruction, traits machine.Traits, facts *selsched.Facts) {
	base, disp, spec := in.Mode&baseMask, int32(in.Imm), &s.instructions[in.Op]
	access := &facts.Access
	*access = selsched.Access{Areas: selsched.AllAreas, Base: uint64(in.Mode&addressMask)<<32 | uint64(in.Ref),
		Offset: disp, Size: accessSize(in.Op, spec, in.Mode)}
	first := 0
	if spec.form == formRegFirst {
		first = 1
	}
	registers := int(kernels.Bit(hasBaseOperand(in.Mode)) + kernels.Bit(in.Mode&hasIndex != 0))
	access.Address = (1<<registers - 1) << first

	facts.Traits |= selsched.Traps
	if traits&machine.ReadsMemory != 0 {
		facts.Traits |= selsched.Loads
	}
	switch {
	case in.Mode&(volatile|locked) != 0:
		facts.Traits, *access = facts.Traits|selsched.Loads|selsched.Stores, selsched.Access{Areas: selsched.AllAreas}
	case traits&machine.WritesMemory != 0:
		facts.Traits |= selsched.Stores
	case base == baseGOT, base == baseGOTTPOff, base == baseSymbol && s.out.IsConstant(object.Symbol(in.Ref)):
		facts.Traits, access.Areas = facts.Traits&^selsched.Traps, 0
	case in.Mode&addressMask == baseLocal && spec.rm != kindPacked && disp >= 0 && int64(disp)+int64(access.Size) <= s.frame.locals:
		facts.Traits &^= selsched.Traps // it lies in the frame, and needs no alignment
	}
}

func accessSize(op opcode, spec *instruction, m mode) uint8 {
	switch {
	case spec.rm == kindSized:
		return 1 << (m & sizeMask)
	case kind8 <= spec.rm && spec.rm <= kind64:
		return 1 << (spec.rm - kind8)
	case op == opMOVSS, op == opSTORESS:
		return 4
	case op == opMOVSD, op == opSTORESD, spec.rm == kindXMM:
		return 8
	}
	return maxAccess
}

func (s *scheduling) Spell(in *selsched.Instruction) (name string, constants []string) {
	spec, disp, imm := &s.instructions[in.Op], int32(in.Imm), in.Imm>>32
	name = s.code.Target.Ops[in.Op].Name
	if spec.conditional || in.Op == opBRANCH {
		if c := conditionOf(in.Mode); int(c) < len(conditionNames) {
			name += "." + conditionNames[c]
		}
	}
	switch base := in.Mode & baseMask; {
	case in.Op == opMOVIMM:
		return name, []string{fmt.Sprint("$", in.Imm)}
	case base >= baseSymbol:
		constants = append(constants, fmt.Sprintf("[symbol%+d]", disp))
	case base > baseNone:
		constants = append(constants, fmt.Sprintf("[frame%+d]", disp))
	case base != direct:
		constants = append(constants, fmt.Sprintf("[%+d]", disp))
	}
	if spec.immediate != immNone {
		constants = append(constants, fmt.Sprint("$", imm))
	}
	return name, constants
}
