// Package targets says what a target must provide. The pipeline runs
//
//	legalize → Select → liveness → regalloc → selsched → Emit
//
// and only Select, Scheduling and Emit know an instruction set.
package targets

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/passes/lsr"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/selsched"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/targets/object"
)

// Options are the settings of one compilation that reach a target.
type Options struct {
	Optimize bool   // spend more effort on functions that are not optnone
	CPU      string // empty for the one that each function names
	// MaxSGPRs and MaxVGPRs bound the scalar and the vector registers of a GPU's functions, unless they are 0.
	MaxSGPRs, MaxVGPRs int
	// Program is what Begin returned for the module.
	Program Program
}

// Target is an architecture with its ABI. It is safe for concurrent use.
type Target interface {
	// Accepts reports whether a triple belongs to this target, whether or not it can compile for that system.
	Accepts(triple string) bool
	// Begin refuses a module that the target cannot compile at all, such as one for another object format.
	Begin(m *columnar.Module, options *Options) (Program, error)
	Rules() *legalize.Rules
	Loops() *lsr.Machine
	// NewBackend is given the worker's structurizer, which describes each batch of a target with lanes.
	NewBackend(*structurize.Structurizer) Backend
}

// Program is what a target keeps about one module while workers compile its batches.
type Program interface {
	Machine() *object.Machine
	// Finish runs after the last Emit, and adds to the object what depends on more than one function.
	Finish(*object.Writer) ([]Kernel, error)
}

// Kernel says what a GPU kernel needs, with all that it calls.
type Kernel struct {
	Global columnar.GlobalID `json:"-"`
	Name   string            `json:"name"`
	SGPRs  uint32            `json:"sgprs"`
	VGPRs  uint32            `json:"vgprs"`
	// The spills count stores, in the kernel itself, as CodeBytes does its code.
	SGPRSpills uint32 `json:"sgpr_spills"`
	VGPRSpills uint32 `json:"vgpr_spills"`
	CodeBytes  uint32 `json:"code_bytes"`
	// ScratchBytes is the private memory of one lane. With DynamicStack, the launch must add to it.
	ScratchBytes uint32 `json:"scratch_bytes"`
	DynamicStack bool   `json:"dynamic_stack"`
	LocalBytes   uint32 `json:"local_bytes"` // of a work-group, less what the launch adds
	Occupancy    uint32 `json:"occupancy"`   // waves that fit on a SIMD at once
}

// Backend holds one worker's scratch state. It serves any number of modules, a
// batch at a time: each Emit follows the Select of the same batch.
type Backend interface {
	// Select resets code, and fills it from a legalized batch.
	Select(b *columnar.Batch, options *Options, code *machine.Code, out *object.Fragment) error
	// Scheduling describes the batch that was last selected to the scheduler.
	Scheduling() selsched.Target
	// Emit writes the allocated code to the same fragment.
	Emit(b *columnar.Batch, code *machine.Code, allocation *regalloc.Allocation, out *object.Fragment) error
}

// A SelectionChecker is a Backend that can check what it has just selected.
type SelectionChecker interface {
	CheckSelection(b *columnar.Batch, code *machine.Code) error
}
