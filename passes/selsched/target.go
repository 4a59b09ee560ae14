package selsched

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
)

// Target is what the scheduler asks about one batch's code, beyond its machine.Description.
type Target interface {
	// Plan starts on a function. A plan without a model leaves the function as it is.
	Plan(f columnar.FuncID, frame *regalloc.Frame) Plan
	// Describe completes the facts of an instruction, which start as what its opcode
	// and its class tell. It reports false if the instruction cannot have these registers.
	Describe(in *Instruction, facts *Facts) bool
	// Spell returns, for people to read, the name of a row or a constant, and its operands that are not registers.
	Spell(in *Instruction) (name string, constants []string)
}

// Rechecker is a Target that can move a load above a store that it may overlap.
type Rechecker interface {
	// PlanRecheck says what comparing the two addresses takes, if it can be done.
	PlanRecheck(load, store *Instruction) (RecheckPlan, bool)
	// AppendRecheck appends the rows of that comparison. The last is an edge to
	// recovery, taken if the accesses may overlap.
	AppendRecheck(out *machine.Code, load, store *Instruction, temporaries []machine.Operand, recovery machine.Label)
	// AppendRecovery appends the rows that repeat the load.
	AppendRecovery(out *machine.Code, load *Instruction)
}

// InPlacer is a Target that gives some instructions a timing in [Facts.InPlace].
type InPlacer interface {
	// PutInPlace turns such an instruction, whose result is in the register of a source, into its second form.
	PutInPlace(in *Instruction)
}

// RecheckPlan is the cost of comparing two addresses.
type RecheckPlan struct {
	Temporaries []machine.Class
	Writes      machine.Implicit
	Timing      Timing
}

// Plan is how to schedule one function.
type Plan struct {
	Model *Model
	// Spare holds the registers that renaming may write.
	Spare machine.RegSet
	// Savable holds more, which the prologue would have to save. Renaming takes
	// them last, and only in a loop that the model then finds faster.
	Savable machine.RegSet
}

// Model describes a processor.
type Model struct {
	// Scope is what is worth scheduling if the user does not say.
	Scope Scope

	// Width is the number of instructions that can issue in one cycle.
	Width int32
	// ResultsInOrder holds an instruction back until it cannot finish before an earlier one.
	ResultsInOrder bool
	// Jump is the timing of an unconditional jump.
	Jump Timing
	// TakenBranch is the number of cycles that are lost when control does not fall through.
	TakenBranch int32
	// Rotates puts the code of a back edge before the loop's header, which saves a
	// jump. Otherwise it follows the latch, where the jump hides some of its latency.
	Rotates bool
	// Long is the least latency for which an instruction is started as early as it can be.
	Long int32

	// Window is how many instructions are looked at for one to issue, and
	// FarWindow how many if a Long stall is left even so.
	Window, FarWindow int32
	// Effort is how many instructions may be looked at, on average, for each that is issued.
	Effort int32
	// Rechecks is the most stores that a load may pass by speculation.
	Rechecks uint8
	// RecheckGain is the least stall that makes it pay to pass one.
	RecheckGain int32

	// Flags are the implicit registers that instructions write in passing. A write
	// that nothing reads may move to wherever the register is dead.
	Flags machine.Implicit
	// Mask is the implicit register, if any, that says which lanes an instruction works on.
	Mask machine.Implicit
}

// Ports is a set of execution ports, which a model numbers as it likes.
type Ports uint8

const numPorts = 8

// Timing says how an instruction occupies the processor. The zero value is for one that has no code.
type Timing struct {
	Latency uint16 // cycles until its results can be read
	Busy    uint8  // cycles for which it holds its ports
	Late    uint8  // cycles after its issue at which it needs its first operand
	Any     Ports  // it takes one of these
	All     Ports  // and each of these
}

// Kind says whether an instruction is a row or one of the allocator's edits.
type Kind uint8

// The kinds. The operands of an edit are its source, unless it builds a constant, and then its result.
const (
	Row Kind = iota
	Copy
	Spill
	Reload
	Constant // Op, Mode, Imm and Ref are those of the recipe
	// recheck repeats a load if a store has overlapped it. Targets never see one.
	recheck
)

// Instruction is a row or an edit, with physical registers. Of a register
// operand's VReg, only the class means anything.
type Instruction struct {
	Form
	Source   columnar.Row
	Operands []machine.Operand
}

// Form is an instruction without its operands.
type Form struct {
	Imm  int64
	Mode machine.Mode
	Ref  uint32
	Op   machine.Opcode
	Kind Kind
}

// Traits restrict the motion of an instruction.
type Traits uint8

// The traits. A volatile or atomic access loads and stores in every area.
const (
	Barrier Traits = 1 << iota // nothing moves across it
	Pinned                     // its registers stay as they are
	Traps                      // it may run only where it would have run
	Loads
	Stores
	// isInPlace marks the second form of an instruction.
	isInPlace
)

// Facts are all that motion depends on, beside the operands. Stack slots are operands, not memory.
type Facts struct {
	Access Access
	Timing Timing
	// InPlace, unless it is zero, is the timing of a second form that writes its one
	// result over any of its sources, and spoils the model's Flags.
	InPlace       Timing
	Traits        Traits
	Reads, Writes machine.Implicit
}

// Areas is a set of memories that do not overlap, which a target numbers as it likes.
type Areas uint8

// AllAreas is every memory.
const AllAreas = ^Areas(0)

// Access is the memory that an instruction loads or stores.
type Access struct {
	// Two addresses are a known distance apart if they have the same Base, which
	// the target makes up, and the same values in their Address operands.
	Base    uint64
	Offset  int32
	Object  Object
	Address uint16 // a bit for each operand
	Size    uint8  // in bytes; 0 if the fields above, but for Object, say nothing
	Areas   Areas  // none for memory that never changes
}

// mayOverlap takes whether the Address operands of both have the same values.
func (a *Access) mayOverlap(b *Access, sameOperands bool) bool {
	switch {
	case a.Areas&b.Areas == 0 || a.Object.isApartFrom(b.Object):
		return false
	case !sameOperands || a.Size == 0 || b.Size == 0 || a.Base != b.Base:
		return true
	}
	distance := int64(b.Offset) - int64(a.Offset)
	return distance < int64(a.Size) && -distance < int64(b.Size)
}
