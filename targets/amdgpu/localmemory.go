package amdgpu

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// localMemory places a module's variables of address space 3.
//
// One that any function but a kernel names has the same address in every kernel,
// and those come first. A kernel's own follow the last of them that it can reach.
// Arrays of no size, which the launch sizes, all start where the rest end.
type localMemory struct {
	module  *columnar.Module
	shared  map[columnar.GlobalID]uint32
	kernels map[columnar.GlobalID]*localLayout
}

type localLayout struct {
	own       map[columnar.GlobalID]uint32
	size      uint64
	isDynamic bool // it reaches an array of no size
	// sharesEnd says that it does so through a function, which needs one address for it.
	sharesEnd bool
}

func isLocalVariable(m *columnar.Module, id columnar.GlobalID) bool {
	return m.Globals.Kind[id] == columnar.GlobalVariable && m.Types.Len[m.Globals.Type[id]] == uint64(local)
}

func (l *localMemory) addressOf(function, variable columnar.GlobalID) uint32 {
	address, found := l.shared[variable]
	if layout := l.kernels[function]; !found && layout != nil {
		address, found = layout.own[variable]
	}
	if !found {
		panic(l.module.Unsupported(function, "an alias of a variable in local memory"))
	}
	return address
}

func (l *localMemory) layoutOf(kernel columnar.GlobalID) *localLayout {
	return cmp.Or(l.kernels[kernel], &localLayout{})
}

func (l *localMemory) sizeOf(kernel columnar.GlobalID) uint32 { return uint32(l.layoutOf(kernel).size) }

// references lists what each function names.
type references struct {
	of map[columnar.GlobalID][]columnar.GlobalID // functions and local variables, and None for a call of an unknown function
	// escaping holds the functions that an unknown call may reach.
	escaping []columnar.GlobalID
}

// findReferences reads every body ahead of the workers, since a kernel's addresses depend on its callees.
func findReferences(m *columnar.Module) (refs references) {
	refs.of = map[columnar.GlobalID][]columnar.GlobalID{}
	var b columnar.Batch
	for i := range m.Bodies.Batches() {
		if m.Bodies.Load(i, &b) != nil {
			continue // the worker that loads it says why
		}
		for f, function := range b.Funcs.Global {
			refs.of[function] = namedBy(&b, columnar.FuncID(f))
			if !isKernel(m, function) {
				refs.escaping = append(refs.escaping, function)
			}
		}
	}
	return refs
}

func namedBy(b *columnar.Batch, f columnar.FuncID) (named []columnar.GlobalID) {
	m, seen := b.Module, map[columnar.Value]bool{}
	var visit func(v columnar.Value)
	visit = func(v columnar.Value) {
		isGlobal := v.Kind() == columnar.KindGlobal
		if !isGlobal && (!v.IsConst() || b.Const(v).Kind() < columnar.ConstAggregate || b.Const(v).Kind() > columnar.ConstNoCFI) || seen[v] {
			return
		}
		if seen[v] = true; !isGlobal {
			for _, operand := range b.Const(v).Operands() {
				visit(operand)
			}
		} else if id := v.Global(); isLocalVariable(m, id) || m.Globals.Kind[id] == columnar.GlobalFunction {
			named = append(named, id)
		}
	}
	for row, end := b.FuncRows(f); row < end; row++ {
		for _, v := range b.OperandsOf(row) {
			if !v.IsRow() {
				visit(v)
			}
		}
		if callee := b.OperandsOf(row); b.Op[row] == columnar.OpCall && !seen[columnar.NoValue] &&
			(callee[0].Kind() != columnar.KindGlobal || !m.Globals.IsEmitted(callee[0].Global()) || m.Globals.Kind[callee[0].Global()] != columnar.GlobalFunction) {
			seen[columnar.NoValue], named = true, append(named, columnar.None)
		}
	}
	return named
}

// reachedFrom returns the local variables that a kernel and its callees name.
func (refs *references) reachedFrom(m *columnar.Module, kernel columnar.GlobalID) (variables []columnar.GlobalID) {
	seen, pending := map[columnar.GlobalID]bool{kernel: true}, slices.Clone(refs.of[kernel])
	for len(pending) > 0 {
		id := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[id] {
			continue
		}
		switch seen[id] = true; {
		case id == columnar.None:
			pending = append(pending, refs.escaping...)
		case isLocalVariable(m, id):
			variables = append(variables, id)
		case !isKernel(m, id):
			pending = append(pending, refs.of[id]...)
		}
	}
	return variables
}

func (l *localMemory) build(m *columnar.Module) (err error) {
	defer columnar.Catch(&err)
	l.module, l.shared, l.kernels = m, map[columnar.GlobalID]uint32{}, map[columnar.GlobalID]*localLayout{}
	hasAny := false
	for id := range columnar.GlobalID(m.Globals.Len()) {
		hasAny = hasAny || isLocalVariable(m, id)
	}
	if !hasAny {
		return nil
	}
	refs := findReferences(m)
	var shared []columnar.GlobalID
	for _, function := range refs.escaping {
		for _, id := range refs.of[function] {
			if id != columnar.None && isLocalVariable(m, id) {
				shared = append(shared, id)
			}
		}
	}
	slices.Sort(shared)
	shared = slices.Compact(shared)
	l.place(l.shared, shared, 0)
	var commonEnd uint64
	for id := range columnar.GlobalID(m.Globals.Len()) {
		if _, isDefined := refs.of[id]; isDefined && isKernel(m, id) {
			layout := l.layOutKernel(refs.reachedFrom(m, id))
			if l.kernels[id] = layout; layout.sharesEnd {
				commonEnd = max(commonEnd, layout.size)
			}
		}
	}
	for _, id := range shared {
		if l.sizeOfVariable(id) == 0 {
			commonEnd = l.alignOf(id).Up(commonEnd)
		}
	}
	l.placeDynamic(l.shared, commonEnd)
	for _, layout := range l.kernels {
		if layout.sharesEnd {
			layout.size = commonEnd
		}
		l.placeDynamic(layout.own, layout.size)
	}
	return nil
}

func (l *localMemory) layOutKernel(variables []columnar.GlobalID) *localLayout {
	layout := &localLayout{own: map[columnar.GlobalID]uint32{}}
	var own []columnar.GlobalID
	endAlign := columnar.AlignOf(1)
	for _, id := range variables {
		address, isShared := l.shared[id]
		if size := l.sizeOfVariable(id); size == 0 {
			layout.isDynamic, layout.sharesEnd, endAlign = true, layout.sharesEnd || isShared, max(endAlign, l.alignOf(id))
		} else if isShared {
			layout.size = max(layout.size, uint64(address)+size)
		}
		if !isShared {
			own = append(own, id)
		}
	}
	layout.size = endAlign.Up(l.place(layout.own, own, layout.size))
	return layout
}

func (l *localMemory) sizeOfVariable(id columnar.GlobalID) uint64 {
	return l.module.Types.Size[l.module.Globals.ValueType[id]]
}

func (l *localMemory) alignOf(id columnar.GlobalID) columnar.Align {
	return cmp.Or(l.module.Globals.Align[id], l.module.Types.Align[l.module.Globals.ValueType[id]], columnar.AlignOf(1))
}

// place gives variables addresses from one on, the most aligned first, and returns where they end.
func (l *localMemory) place(addresses map[columnar.GlobalID]uint32, variables []columnar.GlobalID, at uint64) uint64 {
	m := l.module
	slices.SortFunc(variables, func(a, b columnar.GlobalID) int {
		return cmp.Or(cmp.Compare(l.alignOf(b), l.alignOf(a)), cmp.Compare(a, b))
	})
	for _, id := range variables {
		size, scope := l.sizeOfVariable(id), columnar.Scope{Module: m}
		switch isDefined := m.Globals.Flags[id]&columnar.GlobalDefined != 0; {
		case isDefined && !scope.IsUndefined(m.Globals.Init[id]):
			panic(m.Unsupported(id, "an initial value in local memory"))
		case size > maxLocalBytes || l.alignOf(id).Up(at)+size > maxLocalBytes:
			panic(m.Unsupported(id, "more than %d KiB of local memory", maxLocalBytes>>10))
		case size > 0:
			at = l.alignOf(id).Up(at)
		}
		addresses[id] = uint32(at)
		at += size
	}
	return at
}

func (l *localMemory) placeDynamic(addresses map[columnar.GlobalID]uint32, at uint64) {
	for id := range addresses {
		if l.sizeOfVariable(id) == 0 {
			addresses[id] = uint32(at)
		}
	}
}
