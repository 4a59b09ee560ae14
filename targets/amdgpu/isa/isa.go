// Package isa describes the compute instructions of gfx1100 (RDNA 3) in wave32 mode, and the
// kernel descriptor and metadata of its code objects.
//
// One table, written in instructions.txt, drives the decoder, the encoder and the printer. An
// [Inst] always spells out every operand, as the long (VOP3) form does. The encoder picks the short
// form when the operands allow it, so a compiler never chooses between the two.
package isa

import "iter"

//go:generate go run ./gen

// WaveSize is the number of lanes in a wave.
const WaveSize = 32

// An Op names an instruction: the first Op of its format plus its opcode number. The zero Op is no
// instruction, and not every value below NumOps is one.
type Op uint16

// The vector formats lie in the order of their VOP3 opcode numbers.
const (
	firstSOP2    Op = 1
	firstSOPK       = firstSOP2 + 96
	firstSOP1       = firstSOPK + 32
	firstSOPC       = firstSOP1 + 256
	firstSOPP       = firstSOPC + 128
	firstSMEM       = firstSOPP + 128
	firstVOP3       = firstSMEM + 64
	firstVOPC       = firstVOP3
	firstVOP2       = firstVOP3 + 256
	firstVOP1       = firstVOP3 + 384
	firstVOP3P      = firstVOP3 + 896
	firstDS         = firstVOP3P + 64
	firstFlat       = firstDS + 256
	firstScratch    = firstFlat + 128
	firstGlobal     = firstScratch + 128
	firstMUBUF      = firstGlobal + 128

	// NumOps is the length of a table indexed by Op.
	NumOps = firstMUBUF + 64
)

// Info returns the instruction's row of the table, which the caller must not change.
func (op Op) Info() *Info { return &table[op] }

// Code returns the opcode number within the instruction's own format.
func (op Op) Code() uint32 { return uint32(op - formats[table[op].Format].first) }

func (op Op) String() string { return table[op].Name }

// Ops yields every instruction of the table.
func Ops() iter.Seq[Op] {
	return func(yield func(Op) bool) {
		for op := range NumOps {
			if table[op].Name != "" && !yield(op) {
				return
			}
		}
	}
}

// Info is what is known about an instruction.
//
// The sources of memory instructions have fixed places:
//
//	SMEM                   base, offset register or Null
//	DS                     address, data, second data
//	Flat, Scratch, Global  address, data, scalar base or Null
type Info struct {
	Name     string
	Flags    Flags
	Format   Format
	Latency  Latency
	Dst      Slot
	Carry    Slot // a second result, which is always a lane mask
	Src      [3]Slot
	dualCode uint8
}

// Has reports whether the instruction has any of the flags.
func (info *Info) Has(flags Flags) bool { return info.Flags&flags != 0 }

// IsAtomic reports whether the instruction reads, changes and writes memory in one step.
func (info *Info) IsAtomic() bool { return info.Flags&(Loads|Stores) == Loads|Stores }

// IsTranscendental reports whether the instruction runs on the transcendental unit.
func (info *Info) IsTranscendental() bool {
	return info.Latency == LatencyTrans || info.Latency == LatencyTransDouble
}

// Flags are an instruction's implicit operands and other traits.
type Flags uint32

// The flags. VCC is implicit only where no form of the instruction can name another register.
const (
	ReadsSCC Flags = 1 << iota
	WritesSCC
	ReadsVCC
	ReadsExec
	WritesExec
	IgnoresExec   // a vector instruction that works on switched-off lanes too
	ReadsDst      // the old value of Dst is a source, or part of it survives
	WritesSrc     // Src[0] is also a result
	IndexesSrc    // M0 is added to the register number of Src[0]
	IndexesDst    // M0 is added to the register number of Dst
	EarlyClobber  // Dst must not overlap a source
	Commutes      // Src[0] and Src[1] may be exchanged
	Loads         // reads memory
	Stores        // writes memory
	Jumps         // changes the program counter; with Immediate, by Imm words from the next instruction
	Ordered       // has an effect that its operands do not show, so it must stay in place
	CrossesLanes  // moves data between lanes
	Immediate     // a scalar instruction that takes 16 bits in Imm
	LowHalf       // the data is the low half of its register
	HighHalf      // the data is the high half of its register
	TwoAddresses  // Imm holds two 8-bit offsets, counted in elements
	Saturates     // an integer instruction that takes Clamp
	SignModifiers // takes Neg and Abs although its sources are plain bits
	Mixed         // OpSelHi says which sources are halves, and NegHi means Abs
	OneScalar     // may read one scalar value, where other vector instructions may read two
	ShortOnly     // has no VOP3 form
	Pairs         // may be half of a dual-issue pair
)

// A Format is a family of encodings. VOPC, VOP1 and VOP2 instructions also have a VOP3 form.
type Format uint8

// The formats.
const (
	SOP2 Format = iota + 1
	SOPK
	SOP1
	SOPC
	SOPP
	SMEM
	VOPC
	VOP2
	VOP1
	VOP3
	VOP3P
	DS
	Flat
	Scratch
	Global
	MUBUF
)

// IsSALU reports whether the format's instructions run on the scalar unit.
func (f Format) IsSALU() bool { return SOP2 <= f && f <= SOPP }

// IsVALU reports whether the format's instructions run on the vector unit.
func (f Format) IsVALU() bool { return VOPC <= f && f <= VOP3P }

// IsFlat reports whether f is Flat, Scratch or Global, which share an encoding.
func (f Format) IsFlat() bool { return Flat <= f && f <= Global }

// A Latency is a class of instructions whose results take equally long.
type Latency uint8

// The latency classes.
const (
	LatencySALU Latency = iota
	LatencyVALU
	LatencyWide
	LatencyMultiply
	LatencyTrans
	LatencyDouble
	LatencyTransDouble
	LatencySMEM
	LatencyLDS
	LatencyVMEM
	LatencyBranch
	LatencyBarrier
)

var latencyCycles = [...]uint16{
	LatencySALU: 2, LatencyVALU: 5, LatencyWide: 6, LatencyMultiply: 8, LatencyTrans: 10,
	LatencyDouble: 38, LatencyTransDouble: 40, LatencySMEM: 20, LatencyLDS: 20, LatencyVMEM: 320,
	LatencyBranch: 32, LatencyBarrier: 2000,
}

// Cycles returns the time from an instruction's issue to its result, as llvm-mca counts it.
func (l Latency) Cycles() int { return int(latencyCycles[l]) }
