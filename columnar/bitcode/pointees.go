package bitcode

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/upgrade"
)

// pointeeAttrs holds the attribute lists that are completed from typed pointers:
// byval, sret and inalloca without a type, and the elementtype that inline assembly
// and a few intrinsics now need. A call's list depends on its signature, and lists
// cannot be added once Read has returned, so Read rehearses the bodies that need any.
type pointeeAttrs struct {
	hasUntypedAttrs bool
	completesAttrs  bool // calls may need such lists
	// elementParams has a bit for each parameter that takes elementtype, by intrinsic.
	elementParams map[columnar.GlobalID]uint64
	forwardTypes  map[forwardUse]columnar.TypeID
	typedLists    map[typedAttrsKey]columnar.AttrListID
}

type typedAttrsKey struct {
	list      columnar.AttrListID
	signature uint64 // the file's number of the type
	elements  uint64 // a bit for each parameter that takes elementtype
}

// firstWithElementTypes is the version from which inline assembly has elementtype.
const firstWithElementTypes = 14

func (r *reader) noteElementTypeIntrinsic(id columnar.GlobalID) {
	if params := upgrade.ElementParams(r.module.GlobalName(id)); params != 0 {
		if r.elementParams == nil {
			r.elementParams = map[columnar.GlobalID]uint64{}
		}
		r.elementParams[id] = params
	}
}

// rehearse decodes every body once, if that may add to the module's tables.
func (r *reader) rehearse() {
	r.completesAttrs = r.hasUntypedAttrs || len(r.elementParams) > 0 || r.typedPointers && r.version < firstWithElementTypes
	if !r.completesAttrs {
		return
	}
	r.forwardTypes = map[forwardUse]columnar.TypeID{}
	var batch columnar.Batch
	for i := range r.Batches() {
		_ = r.Load(i, &batch) // the real Load meets the same error, and fails only that batch
	}
}

// isRehearsing reports whether the module's tables may still grow.
func (r *reader) isRehearsing() bool { return r.module.Bodies == nil }

// elementParamsOf returns a bit for each argument of a call that needs elementtype.
func (d *decoder) elementParamsOf(callee columnar.Value) uint64 {
	if params, found := d.elementParams[callee.Global()]; found && callee.Kind() == columnar.KindGlobal {
		return params
	}
	if !d.batch.IsConstKind(callee, columnar.ConstAsm) {
		return 0
	}
	return upgrade.AsmElementParams(d.batch.Const(callee).Asm().Constraints)
}

// typedAttrs returns the completed form of a list.
func (r *reader) typedAttrs(key typedAttrsKey) columnar.AttrListID {
	if key.elements == 0 && (key.list == 0 || !r.hasUntypedAttrs) {
		return key.list
	}
	list, found := r.typedLists[key]
	if found {
		return list
	}
	if !r.isRehearsing() {
		panic(unsupported("a byval, sret or inalloca attribute whose type is not recorded"))
	}
	if r.typedLists == nil {
		r.typedLists = map[typedAttrsKey]columnar.AttrListID{}
	}
	list = r.completeList(key)
	r.typedLists[key] = list
	return list
}

func (r *reader) completeList(key typedAttrsKey) columnar.AttrListID {
	const bytesPerAttribute = 16
	table, changed := &r.module.Attributes, false
	sets := slices.Clone(table.Sets(key.list))
	for key.elements>>max(len(sets)-firstParam, 0) != 0 {
		sets = append(sets, 0)
	}
	var set []columnar.Attribute
	for position, id := range sets {
		set = table.AppendSet(set[:0], id)
		r.spend(uint64(4 + bytesPerAttribute*len(set)))
		param := position - firstParam
		if param >= 0 && key.elements>>param&1 != 0 && !table.Has(id, columnar.AttrElementType) {
			set = append(set, columnar.Attribute{Kind: columnar.AttrElementType, Int: uint64(columnar.Void)})
		}
		for i, a := range set {
			if columnar.AttrTable[a.Kind].Form != columnar.AttrWithType || a.Int != uint64(columnar.Void) {
				continue
			}
			pointee, found := r.paramPointee(key.signature, param)
			if !found {
				panic(unsupported("a %s attribute whose type is not recorded", columnar.AttrTable[a.Kind].Name))
			}
			set[i].Int, sets[position], changed = uint64(pointee), columnar.None, true
		}
		if sets[position] == columnar.None {
			sets[position] = table.AddSet(set)
		}
	}
	if !changed {
		return key.list
	}
	return table.AddList(sets)
}

// forwardUse is an operand that is defined further down in its function.
type forwardUse struct {
	function columnar.GlobalID
	number   uint32
}

// untoldType returns the type of the operand of an atomicrmw from before LLVM 13,
// which the record leaves to the pointer. The rehearsal learns it from the definition.
func (d *decoder) untoldType(number uint32) columnar.TypeID {
	if int(number) < len(d.slots) {
		return d.slots[number].typ
	}
	if t, found := d.forwardTypes[forwardUse{d.function, number}]; found && t != standInType {
		return t
	}
	if !d.isRehearsing() {
		panic(unsupported("an atomicrmw from before LLVM 13 whose type cannot be derived"))
	}
	d.untold = append(d.untold, number)
	return standInType
}

// standInType is one that no atomicrmw has.
const standInType = columnar.I1

// learnUntoldTypes runs at the end of each function.
func (d *decoder) learnUntoldTypes() {
	for _, number := range d.untold {
		d.forwardTypes[forwardUse{d.function, number}] = d.at(uint64(number)).typ
	}
}
