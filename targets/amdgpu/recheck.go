package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/selsched"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// A load from global memory may pass a store there. Each lane then compares the low
// words of its two addresses, and the wave loads again if they come close in any.
// Lanes need not look at each other's stores: without a fence that would be a race.

var recheckPlan = selsched.RecheckPlan{
	Temporaries: []machine.Class{classVector, classScalar},
	Writes:      farJump,
	Timing:      selsched.Timing{Latency: 20, Busy: 20, All: 1},
}

func infoOfRow(in *selsched.Instruction) *isa.Info {
	op, _ := instructionOf(in.Op)
	return op.Info()
}

func (s *scheduling) PlanRecheck(load, store *selsched.Instruction) (selsched.RecheckPlan, bool) {
	isGlobal := func(in *selsched.Instruction) bool {
		return infoOfRow(in).Format == isa.Global && fixedSource(in.Imm, 0) == 0
	}
	return recheckPlan, isGlobal(load) && isGlobal(store)
}

// lowWords returns the low word of an access's vector address, and that of its scalar base if it has one.
func (s *scheduling) lowWords(in *selsched.Instruction) (address machine.Operand, base []machine.Operand) {
	word := func(operands uint16) machine.Operand {
		op := in.Operands[bits.TrailingZeros16(operands)]
		return machine.Operand{VReg: op.VReg, Role: machine.Use, Reg: op.Reg}
	}
	vector, scalar := s.addressOperands(in, infoOfRow(in))
	if scalar != 0 {
		base = append(base, word(scalar))
	}
	return word(vector), base
}

func (s *scheduling) AppendRecheck(out *machine.Code, load, store *selsched.Instruction, temporaries []machine.Operand, recovery machine.Label) {
	vector, scalar := temporaries[0], temporaries[1]
	vector.Role, scalar.Role = machine.Use, machine.Use
	row := func(op isa.Op, imm int64, result *machine.Operand, sources ...machine.Operand) {
		out.Operands = append(out.Operands, sources...)
		if result != nil {
			out.Operands = append(out.Operands, machine.Operand{VReg: result.VReg, Role: machine.Def, Reg: result.Reg})
		}
		out.EndRow(opcodeOf(op), 0, imm, 0, load.Source)
	}
	literal := func(n int32) int64 {
		o, word, _ := isa.Constant(uint64(uint32(n)), isa.SMovB32.Info().Src[0].Type)
		return fixSource(0, o) | int64(word)
	}
	// They overlap if the load's last byte lies within so many bytes from the store's first.
	loaded, stored := int32(accessBytes(infoOfRow(load))), int32(accessBytes(infoOfRow(store)))
	loadAddress, loadBase := s.lowWords(load)
	storeAddress, storeBase := s.lowWords(store)
	row(isa.VSubNcU32, 0, &vector, loadAddress, storeAddress)
	row(isa.SMovB32, literal(int32(load.Imm)-int32(store.Imm)+loaded-1), &scalar)
	for _, base := range loadBase {
		row(isa.SAddU32, 0, &scalar, scalar, base)
	}
	for _, base := range storeBase {
		row(isa.SSubU32, 0, &scalar, scalar, base)
	}
	row(isa.VAddNcU32, 0, &vector, scalar, vector)
	row(isa.VCmpGtU32, literal(loaded+stored-1), &scalar, vector)
	row(isa.SCmpLgU32, literal(0), nil, scalar)
	out.EndRow(opBranch, 0, 1, uint32(recovery), load.Source)
}

// AppendRecovery waits for its load, so that the waits on the usual path need not allow for it.
func (s *scheduling) AppendRecovery(out *machine.Code, load *selsched.Instruction) {
	load.AppendTo(out)
	out.EndRow(opAwait, 0, 1<<vectorLoads, 0, load.Source)
}
