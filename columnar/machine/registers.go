package machine

import (
	"iter"
	"math/bits"

	"github.com/batchc/batchc/columnar"
)

// Reg is a physical register, also called a unit. Every value fits in one. An
// instruction that takes a wider register takes a tuple of values; see [InTuple].
type Reg uint16

// MaxRegs is the most units that a target may have.
const MaxRegs = 64 * len(RegSet{})

// Places that are not registers.
const (
	NoReg  Reg = 0xffff - iota
	InSlot     // the value's stack slot
)

// IsReg reports whether r is a register rather than NoReg or InSlot.
func (r Reg) IsReg() bool { return r < Reg(MaxRegs) }

// RegSet is a set of register units.
type RegSet [8]uint64

// SetOf returns the set of the given units.
func SetOf(regs ...Reg) (set RegSet) {
	for _, r := range regs {
		set.Add(r)
	}
	return set
}

// Span returns the set of count units from first.
func Span(first Reg, count int) (set RegSet) {
	for r := range Reg(count) {
		set.Add(first + r)
	}
	return set
}

// Word returns the word that has the bit of r.
func (s *RegSet) Word(r Reg) *uint64 { return &s[int(r>>6)%len(s)] }

// Has reports whether r is in the set.
func (s *RegSet) Has(r Reg) bool { return *s.Word(r)>>(r&63)&1 != 0 }

// Add puts r in the set.
func (s *RegSet) Add(r Reg) { *s.Word(r) |= 1 << (r & 63) }

// Remove takes r out of the set.
func (s *RegSet) Remove(r Reg) { *s.Word(r) &^= 1 << (r & 63) }

// Union returns the units in either set.
func (s RegSet) Union(other RegSet) RegSet {
	for i := range s {
		s[i] |= other[i]
	}
	return s
}

// Intersect returns the units in both sets.
func (s RegSet) Intersect(other RegSet) RegSet {
	for i := range s {
		s[i] &= other[i]
	}
	return s
}

// Without returns the units of s that other lacks.
func (s RegSet) Without(other RegSet) RegSet {
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

// Count returns the number of units in the set.
func (s *RegSet) Count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the units in ascending order.
func (s *RegSet) All() iter.Seq[Reg] {
	return func(yield func(Reg) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Reg(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Class is a row of Description.Classes.
type Class uint8

// ClassInfo describes the registers that can hold a kind of value.
type ClassInfo struct {
	Name string
	// Starts holds the units at which a value may start, which states a tuple's
	// alignment. No tuple may straddle a multiple of 64. Lower units are used first.
	Starts   RegSet
	Width    uint8  // 1, or the length of a class that only describes tuples
	SlotSize uint32 // bytes that a spilled value takes
	// PerLane says that each lane has its own register and slot, and that a copy
	// serves only the lanes that are switched on. See [Rejoins].
	PerLane bool
}

// Opcode is a row of Description.Ops. A target numbers its own from FirstTargetOpcode.
type Opcode uint16

// The opcodes that every target has.
const (
	// OpPhi defines the parameters of a block, which each incoming edge supplies
	// as its operands. It is the block's first row if there is one.
	OpPhi Opcode = iota
	// OpEdge is an edge that the row before it takes, such as a call's unwinding
	// or an entry of a jump table. It has no code of its own.
	OpEdge
	// OpJump is the edge that control takes when no earlier one is taken.
	OpJump
	FirstTargetOpcode
)

// Traits are facts about an opcode.
type Traits uint16

// The traits.
const (
	// IsEdge marks a row that leads to the block in Ref, with an EdgeArg operand
	// for each of its parameters. A block ends with its edges.
	IsEdge Traits = 1 << iota
	// Constrained marks a row that may have operands other than Use, UseAny, Def and Tied.
	Constrained
	// ClobbersEarly marks a row whose clobbered and fixed result registers may
	// hold none of its other operands.
	ClobbersEarly
	// Commutes marks a row whose first two operands may be exchanged, if the second is a UseAny.
	Commutes
	ReadsMemory
	WritesMemory
	// HasEffects marks a row that nothing may be moved across.
	HasEffects
	// MovesObjects marks a statepoint, which no register in Code.Managed may be live across.
	MovesObjects
	// HasTuples marks a row whose operands are Use, Def and DefEarly, and may be in tuples.
	HasTuples
	// SetsMask marks a row that switches lanes on or off. It is the first row of a
	// block with the flag Rejoins, after the parameters, or the last before a block's edges.
	SetsMask
)

// OpInfo is what target-neutral passes know about an opcode.
type OpInfo struct {
	Name   string
	Traits Traits
	// Reads and Writes are operands that every row of this opcode has, in
	// registers that are never allocated: condition flags and lane masks.
	Reads, Writes Implicit
}

// Implicit is a set of rows of Description.Implicit.
type Implicit uint8

// CommonOps describes the opcodes below FirstTargetOpcode.
var CommonOps = [FirstTargetOpcode]OpInfo{
	OpPhi:  {Name: "phi"},
	OpEdge: {Name: "edge", Traits: IsEdge},
	OpJump: {Name: "jump", Traits: IsEdge},
}

// Description is a target as the target-neutral passes see it.
type Description struct {
	Ops      []OpInfo
	Classes  []ClassInfo
	RegNames []string
	Implicit []Reg
	// Spell, if set, appends for people to read all but the operands of a row or a
	// constant with one of the target's opcodes. Otherwise its fields are printed as numbers.
	Spell func(out []byte, module *columnar.Module, row Constant) []byte

	Allocatable RegSet
	// Preserved registers survive an ordinary call, so values that live across one prefer them.
	Preserved RegSet
	// Arriving registers are set by the unwinder on entry to a landing pad.
	Arriving RegSet
}
