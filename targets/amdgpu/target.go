// Package amdgpu is the target for AMD's gfx1100 (RDNA 3) under HSA, with waves of 32 lanes.
//
// A selector (select.go) turns each function into rows, in terms of values that are
// words or lists of words (values.go), and of instructions from the table in package isa
// (rows.go). Divergent branches become changes of the lane mask (regions.go). After
// allocation and scheduling, an emitter (emit.go) adds the frame, the waits and the
// jumps. A program (program.go) holds what spans functions, and ends the object with
// each kernel's descriptor and metadata.
package amdgpu

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/object"
)

const (
	processor = "gfx1100"
	targetID  = "amdgcn-amd-amdhsa--" + processor
)

// Target implements targets.Target.
type Target struct{}

// Accepts takes every triple of the architecture amdgcn.
func (Target) Accepts(triple string) bool { return strings.HasPrefix(triple, "amdgcn") }

// Begin refuses other systems than HSA, other processors and other layouts of data.
func (Target) Begin(m *columnar.Module, options *targets.Options) (targets.Program, error) {
	switch {
	case !strings.Contains(m.Triple, "-amdhsa"):
		return nil, m.Unsupported(columnar.None, "target %s, which is not for HSA", m.Triple)
	case options.CPU != "" && options.CPU != processor:
		return nil, otherProcessor(m, columnar.None, options.CPU)
	case strings.TrimSpace(m.Asm) != "":
		return nil, m.Unsupported(columnar.None, "inline assembly on a GPU")
	case slices.Contains(m.Globals.Intrinsic, columnar.IntrinsicStatepoint):
		return nil, m.Unsupported(columnar.None, "statepoints on a GPU")
	case hasConstructors(m):
		return nil, m.Unsupported(columnar.None, "global constructors and destructors on a GPU")
	case !hasOurLayout(m):
		return nil, m.Unsupported(columnar.None, "data layout %q on amdgcn", m.DataLayout)
	}
	return newProgram(m, options)
}

func otherProcessor(m *columnar.Module, function columnar.GlobalID, name string) error {
	return m.Unsupported(function, "the processor %s, which is not %s", name, processor)
}

// hasConstructors reports whether the runtime would need kernels that run them.
func hasConstructors(m *columnar.Module) bool {
	for id, linkage := range m.Globals.Linkage {
		if name := m.GlobalName(columnar.GlobalID(id)); linkage == columnar.Appending && m.Types.Size[m.Globals.ValueType[id]] > 0 &&
			(name == "llvm.global_ctors" || name == "llvm.global_dtors") {
			return true
		}
	}
	return false
}

func hasOurLayout(m *columnar.Module) bool {
	for t, kind := range m.Types.Kind {
		if number := m.Types.Len[t]; kind == columnar.TypePointer && isSupportedSpace(number) &&
			m.Types.Bits[t] != 32<<kernels.Bit(space(number).isWide()) {
			return false
		}
	}
	return !m.Layout.BigEndian && m.Layout.AllocaSpace == uint64(private)
}

// Rules returns what the selector handles.
func (Target) Rules() *legalize.Rules { return &rules }

// NewBackend returns a selector and an emitter.
func (Target) NewBackend(structure *structurize.Structurizer) targets.Backend {
	return &backend{selector: selector{structure: structure}}
}

type backend struct {
	selector selector
	emitter  emitter
	laneChecker
}

func (back *backend) Select(b *columnar.Batch, options *targets.Options, code *machine.Code, out *object.Fragment) error {
	code.Reset(description())
	back.selector.program = options.Program.(*program)
	return back.selector.selectBatch(b, code, out)
}

func (back *backend) Emit(b *columnar.Batch, code *machine.Code, allocation *regalloc.Allocation, out *object.Fragment) error {
	e := &back.emitter
	e.program, e.b, e.code, e.allocation, e.out = back.selector.program, b, code, allocation, out
	return e.emitBatch(back.selector.frames)
}
