// Package targets says what a target must provide. The pipeline runs
//
//	legalize → Select → liveness → regalloc → Emit
//
// and only Select and Emit know an instruction set.
package targets

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/passes/lsr"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/targets/object"
)

// Options are the settings of one compilation that reach a target.
type Options struct {
	Optimize bool   // spend more effort on functions that are not optnone
	CPU      string // empty for the one that each function names
}

// Target is an architecture with its ABI. It is safe for concurrent use.
type Target interface {
	// Accepts reports whether a triple belongs to this target, whether or not it can compile for that system.
	Accepts(triple string) bool
	// Check refuses a module that the target cannot compile at all, such as one for another object format.
	Check(m *columnar.Module, options *Options) error
	Rules() *legalize.Rules
	Loops() *lsr.Machine
	Machine() *object.Machine
	NewBackend() Backend
}

// Backend holds one worker's scratch state. It serves any number of modules, a
// batch at a time: each Emit follows the Select of the same batch.
type Backend interface {
	// Select resets code, and fills it from a legalized batch.
	Select(b *columnar.Batch, options *Options, code *machine.Code, out *object.Fragment) error
	// Emit writes the allocated code to the same fragment.
	Emit(b *columnar.Batch, code *machine.Code, allocation *regalloc.Allocation, out *object.Fragment) error
}
