package x86

import (
	"github.com/batchc/batchc/columnar/machine"
)

// A row's Mode holds its operand size, its condition and the form of its
// address. Its Imm holds the displacement, and above that the immediate. Its
// Ref holds the address's symbol.
type mode = machine.Mode

// The operand sizes.
const (
	size8 mode = iota
	size16
	size32
	size64
	sizeMask = size64
)

// condition is a condition code, numbered as in the encoding. The lowest bit inverts it.
type condition uint8

const (
	condO condition = iota
	condNO
	condB
	condAE
	condE
	condNE
	condBE
	condA
	condS
	condNS
	condP
	condNP
	condL
	condGE
	condLE
	condG
	// Floating-point equality takes two tests. Only branches accept these.
	condNEOrP
	condEAndNP
	always // only for a jump
)

var conditionNames = [...]string{"o", "no", "b", "ae", "e", "ne", "be", "a", "s", "ns", "p", "np", "l", "ge", "le", "g",
	condNEOrP: "une", condEAndNP: "oeq", always: "mp"}

const (
	conditionShift      = 2
	conditionMask  mode = 31 << conditionShift
)

func (c condition) inverse() condition { return c ^ 1 }
func (c condition) mode() mode         { return mode(c) << conditionShift }
func conditionOf(m mode) condition     { return condition(m & conditionMask >> conditionShift) }

// What an r/m operand is based on.
const (
	direct       mode = iota << 7 // not memory: the operand is a register or its slot
	baseReg                       // an operand
	baseTPOff                     // an operand, plus the symbol's offset from the thread pointer
	baseNone                      // an absolute address
	baseLocal                     // the function's allocas
	baseOutgoing                  // the arguments that its calls pass on the stack
	baseIncoming                  // its own arguments on the stack
	baseGuard                     // the stack protector's slot
	baseDynamic                   // the lowest dynamic alloca
	baseRBP
	baseSymbol // relative to rip, like all that follow; these take no index
	baseGOT
	baseGOTTPOff
	baseTLSGD
	baseMask mode = 15 << 7
)

// The rest of an address, and prefixes.
const (
	scaleShift      = 11
	hasIndex   mode = 1 << 13
	segmentFS  mode = 1 << 14
	segmentGS  mode = 1 << 15
	locked     mode = 1 << 16
	// untracked marks an indirect jump or call whose target need not be an endbr64.
	untracked mode = 1 << 17
	// volatile marks an access that is volatile or atomic.
	volatile mode = 1 << 18
	// namesBlock marks an edge whose start is the address of the block with origin Imm.
	namesBlock mode = 1 << 19
	// unwinds marks a call whose next row is the edge to its landing pad, with the action in Imm.
	unwinds mode = 1 << 20
)

// place is an r/m operand before allocation: a virtual register or an address.
type place struct {
	mode mode
	addressRegs
	symbol uint32
	disp   int32
}

// addressRegs is a struct of its own because Go keeps only structs of up to four fields in registers.
type addressRegs struct{ base, index machine.VReg }

func inReg(v machine.VReg) place { return place{direct, addressRegs{base: v}, 0, 0} }

func at(base machine.VReg, disp int32) place { return place{baseReg, addressRegs{base: base}, 0, disp} }

func (p place) isMemory() bool { return p.mode&baseMask != direct }

func (p place) offset(bytes int32) place {
	p.disp += bytes
	return p
}

// indexed adds index<<shift to an address that can take an index.
func (p place) indexed(index machine.VReg, shift uint8) place {
	p.mode, p.index = p.mode|hasIndex|mode(shift)<<scaleShift, index
	return p
}

func hasBaseOperand(m mode) bool { return m&baseMask <= baseTPOff }

// packImm returns the Imm of a row.
func packImm(disp, imm int32) int64 { return int64(imm)<<32 | int64(uint32(disp)) }

func fitsInt32(n int64) bool { return n == int64(int32(n)) }
func fitsInt8(n int32) bool  { return n == int32(int8(n)) }
