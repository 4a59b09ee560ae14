package selsched

import (
	"slices"

	"github.com/batchc/batchc/columnar"
)

// Object names the allocation that an address lies in.
type Object uint32

// Each variable and each noalias parameter is an object of its own, numbered after these.
const (
	AnyObject Object = iota
	// someParameter is what a parameter without noalias points into.
	someParameter
	firstObject
)

// The lowest bit tells a noalias parameter from a variable.
func variableObject(g columnar.GlobalID) Object { return firstObject + Object(g)<<1 }
func parameterObject(index uint32) Object       { return firstObject + Object(index)<<1 | 1 }

func (o Object) isApartFrom(other Object) bool {
	low, high := min(o, other), max(o, other)
	return low != high && (low >= firstObject || low == someParameter && high&1 != 0)
}

// maxPointerSteps bounds the values that ObjectOf looks at.
const maxPointerSteps = 16

// ObjectOf returns the object that a pointer of function f is based on.
func ObjectOf(b *columnar.Batch, f columnar.FuncID, pointer columnar.Value) Object {
	var seen [maxPointerSteps]columnar.Value
	pending, found := append(seen[:0], pointer), AnyObject
	for i := 0; i < len(pending); i++ {
		object, sources := pointerSources(b, f, pending[i])
		if sources == nil && (object == AnyObject || found != AnyObject && found != object) {
			return AnyObject
		}
		found = max(found, object)
		for _, source := range sources {
			if slices.Contains(pending, source) {
				continue
			}
			if len(pending) == maxPointerSteps {
				return AnyObject
			}
			pending = append(pending, source)
		}
	}
	return found
}

// pointerSources returns the object that a pointer is the start of, or else the pointers that it may be made from.
func pointerSources(b *columnar.Batch, f columnar.FuncID, pointer columnar.Value) (Object, []columnar.Value) {
	m := b.Module
	if !pointer.IsRow() {
		// Variables that are only declared may all be the local memory that a launch adds.
		if base, _, folds := b.Address(pointer); folds && base != columnar.NoValue && base.Kind() == columnar.KindGlobal &&
			m.Globals.Kind[base.Global()] == columnar.GlobalVariable && m.Globals.IsEmitted(base.Global()) {
			return variableObject(base.Global()), nil
		}
		return AnyObject, nil
	}
	switch row := pointer.Row(); b.Op[row] {
	case columnar.OpParam:
		if b.Flags[row]&columnar.FlagHiddenResult != 0 {
			break
		} else if m.Attributes.Has(m.Attributes.OfParam(m.Globals.Attrs[b.Funcs.Global[f]], int(b.Aux[row])), columnar.AttrNoAlias) {
			return parameterObject(b.Aux[row]), nil
		}
		return someParameter, nil
	case columnar.OpGetElementPtr, columnar.OpAddrSpaceCast:
		return AnyObject, b.OperandsOf(row)[:1]
	case columnar.OpSelect:
		return AnyObject, b.OperandsOf(row)[1:]
	case columnar.OpPhi:
		if values, _ := b.Incoming(row); len(values) > 0 {
			return AnyObject, values
		}
	}
	return AnyObject, nil
}
