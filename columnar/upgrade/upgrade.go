// Package upgrade rewrites the IR of LLVM 10 to 21 to the conventions of LLVM 22.
// It works on tables, so it serves every reader: [Attributes] on each set as it
// is read, [Module] just before the module is frozen, and [Upgrader.Run] on each
// batch. IR that is current costs next to nothing and stays as it is.
package upgrade

import (
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Plan says what the bodies of a module need. Goroutines may share it.
type Plan struct {
	// calls is indexed by callee, and is empty if no call changes.
	calls []*callChange
	// retired tells which of the module's constants hold a retired expression, and is empty if none does.
	retired []bool
}

// Module upgrades the data layout and the declarations of a module that is not
// frozen yet. Its constants must be free of cycles and nest no deeper than the limit.
func Module(m *columnar.Module) *Plan {
	m.DataLayout = DataLayout(m.DataLayout, m.Triple)
	p := &Plan{}
	p.upgradeIntrinsics(m)
	p.retired = p.findRetired(nil, &m.Constants)
	return p
}

// Upgrader upgrades batches, and keeps its buffers. The zero value is ready.
type Upgrader struct {
	editor   columnar.Editor
	rows     []columnar.Row
	operands []columnar.Value
	expander
}

// Run upgrades a batch that meets the contract of columnar.Bodies.Load, verified or not.
func (u *Upgrader) Run(p *Plan, b *columnar.Batch) {
	if len(p.calls) > 0 {
		calls := kernels.SetOf(columnar.OpCall, columnar.OpIntrinsic)
		u.rows = kernels.SelectIn(u.rows, b.Op, &calls)
		u.editor.Begin(b)
		for _, r := range u.rows {
			if callee := b.Operand(r, 0); callee.Kind() == columnar.KindGlobal && p.calls[callee.Global()] != nil {
				u.changeCall(r, p.calls[callee.Global()])
			}
		}
		u.editor.Commit()
	}
	if u.local = p.findRetired(u.local, &b.Local); len(u.local) > 0 || len(p.retired) > 0 {
		u.editor.Begin(b)
		u.expandAll(p, &u.editor)
		u.editor.Commit()
	}
}

// DataLayout adds what LLVM 22 adds to an old layout of x86: the address spaces
// of mixed-width pointers, and the alignment of i128.
func DataLayout(layout, triple string) string {
	arch, _, _ := strings.Cut(triple, "-")
	isX86 := arch == "x86_64" || len(arch) == 4 && arch[0] == 'i' && arch[2:] == "86"
	if !isX86 || !strings.HasPrefix(layout, "e-m:") || strings.Contains(triple, "elfiamcu") {
		return layout
	}
	items := strings.Split(layout, "-")
	insertAfter := func(letters, added string) {
		at := 1
		for at < len(items) && strings.IndexAny(items[at], letters) == 0 {
			at++
		}
		items = slices.Insert(items, at, added)
	}
	if !strings.Contains(layout, "-p270:") {
		insertAfter("mp", "p270:32:32-p271:32:32-p272:64:64")
	}
	if !strings.Contains(layout, "-i128:") {
		insertAfter("mpi", "i128:128")
	}
	return strings.Join(items, "-")
}
