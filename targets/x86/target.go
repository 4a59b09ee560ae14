// Package x86 is the x86-64 target: the System V ABI on ELF, with SSE2.
package x86

import (
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/legalize"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/passes/structurize"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/object"
)

// Target implements targets.Target.
type Target struct{}

// Accepts also takes a module that names no triple.
func (Target) Accepts(triple string) bool {
	architecture, _, _ := strings.Cut(triple, "-")
	return architecture == "x86_64" || architecture == "amd64" || triple == ""
}

// foreignSystems are the parts of triples that mean another object format or ABI.
var foreignSystems = []string{"apple", "darwin", "macos", "windows", "win32", "mingw", "cygwin", "uefi", "x32", "coff", "macho"}

// Begin refuses other systems than those that use ELF and 64-bit pointers, and a mistyped processor.
func (Target) Begin(m *columnar.Module, options *targets.Options) (targets.Program, error) {
	if options.CPU != "" && !isKnownProcessor(options.CPU) {
		return nil, m.Unsupported(columnar.None, "the processor %q, which is not a known one for x86-64", options.CPU)
	}
	for _, system := range foreignSystems {
		if strings.Contains(m.Triple, system) {
			return nil, m.Unsupported(columnar.None, "target %s, which is not 64-bit ELF", m.Triple)
		}
	}
	if m.Layout.BigEndian || m.Types.Bits[columnar.Ptr] != 64 {
		return nil, m.Unsupported(columnar.None, "data layout %q on x86-64", m.DataLayout)
	}
	return program{}, nil
}

// Rules returns what the selector handles.
func (Target) Rules() *legalize.Rules { return &rules }

// program has nothing to keep, since no function depends on another.
type program struct{}

func (program) Machine() *object.Machine { return &ELF }

func (program) Finish(*object.Writer) ([]targets.Kernel, error) { return nil, nil }

// NewBackend returns a selector and an emitter.
func (Target) NewBackend(*structurize.Structurizer) targets.Backend {
	t := loadTables()
	back := &backend{description: &t.description, emitter: t.newEmitter()}
	back.selector.instructions, back.emitter.selected = t.instructions, &back.selector.selected
	return back
}

type backend struct {
	description *machine.Description
	selector    selector
	emitter     emitter
}

// selected is what Select leaves for Emit beside the machine tables.
type selected struct {
	frames []frame // of each function
	tables jumpTables
	sites  siteTable
	asm    inlineAsm
	vex    []vexInstruction
}

func (back *backend) Select(b *columnar.Batch, options *targets.Options, code *machine.Code, out *object.Fragment) error {
	code.Reset(back.description)
	code.Reserve(b.Len())
	code.Module = b.Module
	back.selector.options = options
	return back.selector.selectBatch(b, code, out)
}

func (back *backend) Emit(b *columnar.Batch, code *machine.Code, allocation *regalloc.Allocation, out *object.Fragment) error {
	return back.emitter.emitBatch(b, code, allocation, out)
}
