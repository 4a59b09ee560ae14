package amdgpu

import (
	"slices"

	"github.com/batchc/batchc/columnar"
)

// references says what each function names.
type references struct {
	module *columnar.Module
	// of lists functions and variables of local memory, and None for a call of an unknown function.
	of [][]columnar.GlobalID
	// escaping holds the functions whose addresses are taken, which such a call may reach.
	escaping []columnar.GlobalID
}

// findReferences reads every body ahead of the workers.
func findReferences(m *columnar.Module) *references {
	refs := &references{module: m, of: make([][]columnar.GlobalID, m.Globals.Len())}
	refs.noteEscapes(m.Constants.Operands)
	refs.noteEscapes(m.Globals.Init)
	var b columnar.Batch
	for i := range m.Bodies.Batches() {
		if m.Bodies.Load(i, &b) != nil {
			continue // the worker that loads it says why
		}
		refs.noteEscapes(b.Local.Operands)
		for f, function := range b.Funcs.Global {
			refs.of[function] = refs.namedBy(&b, columnar.FuncID(f))
		}
	}
	slices.Sort(refs.escaping)
	refs.escaping = slices.Compact(refs.escaping)
	return refs
}

func (refs *references) isOwnFunction(v columnar.Value) bool {
	globals := &refs.module.Globals
	return v.Kind() == columnar.KindGlobal && globals.Kind[v.Global()] == columnar.GlobalFunction && globals.IsEmitted(v.Global())
}

func (refs *references) noteEscapes(values []columnar.Value) {
	for _, v := range values {
		if refs.isOwnFunction(v) {
			refs.escaping = append(refs.escaping, v.Global())
		}
	}
}

func (refs *references) namedBy(b *columnar.Batch, f columnar.FuncID) (named []columnar.GlobalID) {
	seen := map[columnar.Value]bool{}
	var visit func(v columnar.Value)
	visit = func(v columnar.Value) {
		if v.Kind() == columnar.KindGlobal && isLocalVariable(b.Module, v.Global()) {
			named = append(named, v.Global())
		} else if v.IsConst() && hasOperands(b.Const(v).Kind()) && !seen[v] {
			seen[v] = true
			for _, operand := range b.Const(v).Operands() {
				visit(operand)
			}
		}
	}
	for row, end := b.FuncRows(f); row < end; row++ {
		for i, v := range b.OperandsOf(row) {
			switch isCallee := i == 0 && callsFunction(b, row); {
			case isCallee && refs.isOwnFunction(v):
				named = append(named, v.Global())
			case isCallee:
				named = append(named, columnar.None)
			case v.IsRow():
			case refs.isOwnFunction(v):
				refs.escaping = append(refs.escaping, v.Global())
			default:
				visit(v)
			}
		}
	}
	slices.Sort(named)
	return slices.Compact(named)
}

func hasOperands(kind columnar.ConstKind) bool {
	return columnar.ConstAggregate <= kind && kind <= columnar.ConstExpr
}

// reachedFrom returns the variables of local memory that a kernel and its callees name.
func (refs *references) reachedFrom(kernel columnar.GlobalID) (variables []columnar.GlobalID) {
	seen, pending := map[columnar.GlobalID]bool{}, slices.Clone(refs.of[kernel])
	for len(pending) > 0 {
		id := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[id] {
			continue
		}
		seen[id] = true
		switch {
		case id == columnar.None:
			pending = append(pending, refs.escaping...)
		case isLocalVariable(refs.module, id):
			variables = append(variables, id)
		case !isKernel(refs.module, id):
			pending = append(pending, refs.of[id]...)
		}
	}
	return variables
}
