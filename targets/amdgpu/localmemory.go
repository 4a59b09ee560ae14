package amdgpu

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// localMemory places a module's variables of address space 3 before any function is compiled.
//
// Each kernel has its own addresses, except that a variable which another function
// names has one address in all the kernels that reach it. Arrays of no size, which
// the launch sizes, start where a kernel's other variables end.
type localMemory struct {
	module *columnar.Module
	// addresses has the kernel None for a variable that another function names.
	addresses map[localVariable]uint32
	layouts   map[columnar.GlobalID]localLayout
}

type localVariable struct{ kernel, id columnar.GlobalID }

type localLayout struct {
	size      uint32
	isDynamic bool // the kernel reaches an array of no size
}

func isLocalVariable(m *columnar.Module, id columnar.GlobalID) bool {
	return m.Globals.Kind[id] == columnar.GlobalVariable && m.Types.Len[m.Globals.Type[id]] == uint64(local)
}

func (l *localMemory) addressOf(function, id columnar.GlobalID) uint32 {
	for _, kernel := range [...]columnar.GlobalID{function, columnar.None} {
		if address, found := l.addresses[localVariable{kernel, id}]; found {
			return address
		}
	}
	panic(l.module.Unsupported(function, "an alias in local memory"))
}

// placement is a variable, and the kernels in which it must have one address.
type placement struct {
	localVariable
	kernels []columnar.GlobalID
}

func (l *localMemory) build(m *columnar.Module) (err error) {
	defer columnar.Catch(&err)
	l.module, l.addresses, l.layouts = m, map[localVariable]uint32{}, map[columnar.GlobalID]localLayout{}
	placements := findPlacements(m)
	// Those that several kernels must agree on go first, where they leave the fewest gaps.
	slices.SortStableFunc(placements, func(a, b placement) int {
		return cmp.Or(cmp.Compare(len(b.kernels), len(a.kernels)), cmp.Compare(l.alignOf(b.id), l.alignOf(a.id)))
	})
	var dynamic []placement
	for _, p := range placements {
		if l.sizeOf(p.id) == 0 {
			dynamic = append(dynamic, p)
		} else {
			l.place(p)
		}
	}
	// One array's address can push a kernel's end past another's, and all must start at the end.
	for settled := false; !settled; {
		settled = true
		for _, p := range dynamic {
			old, wasPlaced := l.addresses[p.localVariable]
			settled = l.place(p) == old && wasPlaced && settled
		}
	}
	return nil
}

func findPlacements(m *columnar.Module) (placements []placement) {
	var kernels, functions []columnar.GlobalID
	hasVariables := false
	for id := range columnar.GlobalID(m.Globals.Len()) {
		hasVariables = hasVariables || isLocalVariable(m, id)
		if isKernel(m, id) {
			kernels = append(kernels, id)
		} else {
			functions = append(functions, id)
		}
	}
	if !hasVariables {
		return nil
	}
	refs, shared := findReferences(m), map[columnar.GlobalID]int{}
	for _, function := range functions {
		for _, id := range refs.of[function] {
			if _, isKnown := shared[id]; !isKnown && id != columnar.None && isLocalVariable(m, id) {
				shared[id], placements = len(placements), append(placements, placement{localVariable: localVariable{columnar.None, id}})
			}
		}
	}
	for _, kernel := range kernels {
		for _, id := range refs.reachedFrom(kernel) {
			if i, isShared := shared[id]; isShared {
				placements[i].kernels = append(placements[i].kernels, kernel)
			} else {
				placements = append(placements, placement{localVariable{kernel, id}, []columnar.GlobalID{kernel}})
			}
		}
	}
	return placements
}

func (l *localMemory) sizeOf(id columnar.GlobalID) uint64 {
	return l.module.Types.Size[l.module.Globals.ValueType[id]]
}

func (l *localMemory) alignOf(id columnar.GlobalID) columnar.Align {
	return cmp.Or(l.module.Globals.Align[id], l.module.Types.Align[l.module.Globals.ValueType[id]], columnar.AlignOf(1))
}

// place puts a variable after all that its kernels have, and returns its address.
func (l *localMemory) place(p placement) uint32 {
	m, size := l.module, l.sizeOf(p.id)
	var address uint64
	for _, kernel := range p.kernels {
		address = max(address, l.alignOf(p.id).Up(uint64(l.layouts[kernel].size)))
	}
	switch scope := (columnar.Scope{Module: m}); {
	case m.Globals.Flags[p.id]&columnar.GlobalDefined != 0 && !scope.IsUndefined(m.Globals.Init[p.id]):
		panic(m.Unsupported(p.id, "an initial value in local memory"))
	case size > maxLocalBytes || address+size > maxLocalBytes:
		panic(m.Unsupported(p.id, "more than %d KiB of local memory", maxLocalBytes>>10))
	}
	for _, kernel := range p.kernels {
		l.layouts[kernel] = localLayout{uint32(address + size), size == 0}
	}
	l.addresses[p.localVariable] = uint32(address)
	return uint32(address)
}
