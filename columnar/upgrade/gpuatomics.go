package upgrade

import (
	"strings"

	"github.com/batchc/batchc/columnar"
)

// gpuAtomics gives, by the start of its name after llvm.amdgcn., the atomicrmw that has replaced an intrinsic.
var gpuAtomics = [...]struct {
	name string
	rmw  columnar.RMW
}{
	{"atomic.inc.", columnar.RMWUIncWrap}, {"atomic.dec.", columnar.RMWUDecWrap},
	{"ds.fadd", columnar.RMWFAdd}, {"global.atomic.fadd", columnar.RMWFAdd}, {"flat.atomic.fadd", columnar.RMWFAdd},
	{"ds.fmin", columnar.RMWFMin}, {"global.atomic.fmin.f", columnar.RMWFMin}, {"flat.atomic.fmin.f", columnar.RMWFMin},
	{"ds.fmax", columnar.RMWFMax}, {"global.atomic.fmax.f", columnar.RMWFMax}, {"flat.atomic.fmax.f", columnar.RMWFMax},
}

// atomicChange says that calls become an atomicrmw.
type atomicChange struct {
	rmw   columnar.RMW
	scope uint32
}

// planAtomic returns nil for any other intrinsic.
func planAtomic(m *columnar.Module, id columnar.GlobalID) *atomicChange {
	name, isGPU := strings.CutPrefix(m.GlobalName(id), prefix+"amdgcn.")
	if members := m.Types.MembersOf(m.Globals.ValueType[id]); !isGPU || len(members) < 3 || members[0] != members[2] {
		return nil
	}
	for _, old := range gpuAtomics {
		if strings.HasPrefix(name, old.name) {
			return &atomicChange{old.rmw, uint32(m.Strings.Add("agent"))}
		}
	}
	return nil
}

// changeAtomic rewrites a call whose arguments are an address and a value, and perhaps an
// ordering, a scope and whether it is volatile. As in LLVM, the scope is always the device.
func (u *Upgrader) changeAtomic(r columnar.Row, change *atomicChange) {
	const orderingArg, volatileArg = 2, 4
	e, b := &u.editor, u.editor.Batch
	args, t := b.Args(r), b.Type[r]
	flags, ordering := change.rmw.Flags()|columnar.AlignOf(b.Module.Types.Size[t]).Flags(), columnar.SeqCst
	if len(args) > volatileArg {
		// The argument counts one ordering that was never in IR.
		stated := [...]columnar.Ordering{2: columnar.Monotonic, 4: columnar.Acquire, 5: columnar.Release, 6: columnar.AcqRel}
		if n, _ := b.Int(args[orderingArg]); uint64(n) < uint64(len(stated)) && stated[n] != columnar.NotAtomic {
			ordering = stated[n]
		}
		if n, isConstant := b.Int(args[volatileArg]); n != 0 || !isConstant {
			flags |= columnar.FlagVolatile
		}
	}
	e.Before(r)
	e.Replace(r, e.Add(columnar.OpAtomicRMW, t, flags|ordering.Flags(), change.scope, args[0], args[1]))
}
