package amdgpu

import (
	"sync"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// Most rows are one instruction of the isa table. Their operands are the registers
// of its sources, then the old value of a result that it reads, then its results.
// A result that has no operand goes nowhere.

func opcodeOf(op isa.Op) machine.Opcode { return machine.FirstTargetOpcode + machine.Opcode(op) }

const firstSpecial = machine.FirstTargetOpcode + machine.Opcode(isa.NumOps)

// The other opcodes.
const (
	// These are instructions with a special register in a place that the table leaves open.
	opCopyExec = firstSpecial + iota
	opActive   // the bits of a mask for the lanes that are on
	opInactive // and for those that are off
	opAny      // sets SCC if the mask has a lane that is on
	opSetVCC
	opSetStack

	opEntry       // defines what a function receives in registers
	opCall        // calls the address in the registers of the return address
	opReturn      // returns to that address
	opAddress     // Ref: an object.Symbol; Mode: throughGOT
	opUndefined   // a recipe with no code
	opAwait       // waits for the queues in Imm, and keeps memory accesses on their side
	opSendMessage // Imm: the message; its operand goes to M0

	opBranch // an edge that is taken if SCC equals Imm
	opSkip   // the edge of the lanes that the row before it switched off; the wave takes it if none is left
	opRepeat // an edge that is taken if any lane is on

	numOpcodes
)

// special describes one of those opcodes.
type special struct {
	machine.OpInfo
	op  isa.Op
	dst isa.Operand
}

const (
	passesValues = machine.Constrained | machine.HasEffects | machine.ReadsMemory | machine.WritesMemory
	// farJump is what an edge may destroy, since a jump may be too far for a branch.
	farJump = scc | vcc
)

var specials = [...]special{
	opCopyExec - firstSpecial:    {OpInfo: machine.OpInfo{Name: "copy_exec", Reads: exec}, op: isa.SMovB32},
	opActive - firstSpecial:      {OpInfo: machine.OpInfo{Name: "active", Reads: exec, Writes: scc}, op: isa.SAndB32},
	opInactive - firstSpecial:    {OpInfo: machine.OpInfo{Name: "inactive", Reads: exec, Writes: scc}, op: isa.SAndNot1B32},
	opAny - firstSpecial:         {OpInfo: machine.OpInfo{Name: "any", Reads: exec, Writes: scc}, op: isa.SAndB32, dst: isa.Null},
	opSetVCC - firstSpecial:      {OpInfo: machine.OpInfo{Name: "set_vcc", Writes: vcc}, op: isa.SMovB32, dst: isa.VCC},
	opSetStack - firstSpecial:    {OpInfo: machine.OpInfo{Name: "set_stack", Traits: machine.HasEffects}, op: isa.SMovB32, dst: stackPointer},
	opEntry - firstSpecial:       {OpInfo: machine.OpInfo{Name: "entry", Traits: passesValues}},
	opCall - firstSpecial:        {OpInfo: machine.OpInfo{Name: "call", Traits: passesValues, Reads: exec, Writes: scc | vcc}},
	opReturn - firstSpecial:      {OpInfo: machine.OpInfo{Name: "return", Traits: passesValues, Reads: exec}},
	opAddress - firstSpecial:     {OpInfo: machine.OpInfo{Name: "address", Traits: machine.HasTuples, Writes: scc}},
	opUndefined - firstSpecial:   {OpInfo: machine.OpInfo{Name: "undefined"}},
	opAwait - firstSpecial:       {OpInfo: machine.OpInfo{Name: "await", Traits: machine.HasEffects}},
	opSendMessage - firstSpecial: {OpInfo: machine.OpInfo{Name: "send_message", Traits: machine.HasEffects}},
	opBranch - firstSpecial:      {OpInfo: machine.OpInfo{Name: "branch", Traits: machine.IsEdge, Reads: scc, Writes: farJump}},
	opSkip - firstSpecial:        {OpInfo: machine.OpInfo{Name: "skip", Traits: machine.IsEdge, Reads: exec, Writes: farJump}},
	opRepeat - firstSpecial:      {OpInfo: machine.OpInfo{Name: "repeat", Traits: machine.IsEdge, Reads: exec, Writes: farJump}},
}

// instructionOf returns the instruction that a row is, or 0, and where its result goes if it has no operand for one.
func instructionOf(op machine.Opcode) (isa.Op, isa.Operand) {
	switch {
	case op < machine.FirstTargetOpcode:
		return 0, isa.Null
	case op < firstSpecial:
		return isa.Op(op - machine.FirstTargetOpcode), isa.Null
	}
	return specials[op-firstSpecial].op, specials[op-firstSpecial].dst
}

// A row's Mode holds the fields Neg, Abs and Options of its instruction, two bits of OpSel, and these flags.
const (
	absShift     = 3
	opSelShift   = 6
	optionsShift = 8

	isKept     machine.Mode = 1 << 16 // a load that stays even if nothing uses its result
	throughGOT machine.Mode = 1 << 17 // the address is that of the symbol's entry in the global offset table
)

func withOptions(options isa.Options) machine.Mode { return machine.Mode(options) << optionsShift }

// readsDst reports whether a row has the old value of its result as an operand.
func readsDst(info *isa.Info, mode machine.Mode) bool {
	return info.Has(isa.ReadsDst) || mode&withOptions(isa.DPP16) != 0
}

// A row's Imm holds the instruction's literal, immediate or DPP controls, and above that a byte for
// each source that is no virtual register: its isa.Operand, which is never s0.
func fixSource(i int, o isa.Operand) int64 { return int64(o) << (32 + 8*i) }

func fixedSource(imm int64, i int) isa.Operand { return isa.Operand(uint8(imm >> (32 + 8*i))) }

var description = sync.OnceValue(func() *machine.Description {
	d := &machine.Description{Ops: make([]machine.OpInfo, numOpcodes)}
	describeRegisters(d)
	copy(d.Ops, machine.CommonOps[:])
	d.Ops[machine.OpJump].Writes = farJump
	for op := range isa.Ops() {
		d.Ops[opcodeOf(op)] = describeInstruction(op.Info())
	}
	for i := range specials {
		d.Ops[int(firstSpecial)+i] = specials[i].OpInfo
	}
	return d
})

func describeInstruction(info *isa.Info) machine.OpInfo {
	op := machine.OpInfo{Name: info.Name}
	for _, rule := range [...]struct {
		flags         isa.Flags
		traits        machine.Traits
		reads, writes machine.Implicit
	}{
		{flags: isa.ReadsSCC, reads: scc}, {flags: isa.WritesSCC, writes: scc}, {flags: isa.ReadsVCC, reads: vcc},
		{flags: isa.ReadsExec, reads: exec}, {flags: isa.WritesExec, writes: exec, traits: machine.SetsMask},
		{flags: isa.Loads, traits: machine.ReadsMemory}, {flags: isa.Stores, traits: machine.WritesMemory},
		{flags: isa.Ordered | isa.Jumps, traits: machine.HasEffects},
	} {
		if info.Has(rule.flags) {
			op.Traits, op.Reads, op.Writes = op.Traits|rule.traits, op.Reads|rule.reads, op.Writes|rule.writes
		}
	}
	for _, slot := range [...]isa.Slot{info.Dst, info.Src[0], info.Src[1], info.Src[2]} {
		if slot.Type.Registers() > 1 {
			op.Traits |= machine.HasTuples
		}
	}
	return op
}
