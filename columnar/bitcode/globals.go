package bitcode

import (
	"bytes"

	"github.com/batchc/batchc/columnar"
)

// globalTable holds what the records of globals refer to.
type globalTable struct {
	sections, collectors []columnar.StringID
	comdatOffsets        []uint64 // of each group's name in the string table
	bodiesFound          int
	hasDebugIntrinsics   bool
}

// body is where a function's definition lies.
type body struct {
	block
	global columnar.GlobalID
}

// nameAt returns the name whose offset and size start a record.
func (r *reader) nameAt(fields []uint64) []byte {
	offset, size, total := fields[0], fields[1], uint64(len(r.stringTable))
	if offset > total || size > total-offset {
		panic(damaged("a name lies outside the string table"))
	}
	r.spend(size)
	return r.stringTable[offset : offset+size]
}

func (r *reader) readComdat(fields []uint64) {
	need(fields, 3)
	if fields[2]-1 >= uint64(len(columnar.ComdatKindNames)) {
		panic(r.unknown("COMDAT selection kind", fields[2]))
	}
	r.module.Comdats.Add(r.module.Strings.AddBytes(r.nameAt(fields)), columnar.ComdatKind(fields[2]-1))
	r.comdatOffsets = append(r.comdatOffsets, fields[0])
}

// readGlobal adds a global. The values that it refers to stay pending until finishGlobals.
func (r *reader) readGlobal(code uint64, fields []uint64) {
	need(fields, 6)
	if r.bodiesFound > 0 {
		panic(damaged("a global follows the function bodies"))
	}
	m, name := r.module, r.nameAt(fields)
	g := columnar.NewGlobal(columnar.GlobalVariable)
	g.ValueType = r.typeAt(fields[2])
	switch code {
	case moduleVariable:
		r.describeVariable(&g, fields[2:])
	case moduleFunction:
		r.describeFunction(&g, fields[2:])
		if g.Flags&columnar.GlobalDefined == 0 && bytes.HasPrefix(name, []byte("llvm.dbg.")) {
			r.values.define(debugIntrinsic, g.Type)
			r.hasDebugIntrinsics = true
			return
		}
	default:
		r.describeIndirect(&g, code, fields[2:])
	}
	if g.Linkage.IsLocal() {
		g.Visibility = columnar.DefaultVisibility
	}
	if g.Linkage.IsLocal() || g.Visibility != columnar.DefaultVisibility && g.Linkage != columnar.ExternWeak {
		g.Flags |= columnar.GlobalDSOLocal
	}
	// In C++ most of the text is names that a function shares with its group.
	if g.Comdat != columnar.None && r.comdatOffsets[g.Comdat] == fields[0] &&
		len(m.Strings.Get(m.Comdats.Name[g.Comdat])) == len(name) {
		g.Name = m.Comdats.Name[g.Comdat]
	} else {
		g.Name = m.Strings.AddBytes(name)
	}
	id := m.Globals.Add(&g)
	r.values.define(id.Value(), g.Type)
	if r.typedPointers && code == moduleFunction {
		r.noteElementTypeIntrinsic(id)
	}
	if code == moduleFunction && g.Flags&columnar.GlobalDefined != 0 {
		r.spend(uint64(len(m.Types.Params(g.ValueType))))
		r.bodies = append(r.bodies, body{global: id})
	}
}

func (r *reader) describeVariable(g *columnar.Global, fields []uint64) {
	const isConstant, explicitType, largeCodeModel = 1, 2, 5
	need(fields, 6)
	if fields[1]&explicitType == 0 {
		panic(r.unknown("form of global variable", fields[1]))
	}
	g.Type, g.Init, g.Linkage = r.pointerType(fields[1]>>2), pendingOrNone(fields[2]), r.linkage(fields[3])
	g.Align, g.Section = alignment(fields[4]), optionalName(r.sections, fields[5], "a section")
	g.Visibility, g.TLS = r.visibility(optional(fields, 6)), r.tlsModel(optional(fields, 7))
	g.Comdat, g.Attrs = r.comdat(optional(fields, 11)), r.attrList(optional(fields, 12))
	g.Flags = symbolFlags(optional(fields, 8), optional(fields, 10), optional(fields, 13)) |
		flagIf(fields[1]&isConstant != 0, columnar.GlobalConstant) |
		flagIf(fields[2] != 0, columnar.GlobalDefined) |
		flagIf(optional(fields, 9) != 0, columnar.GlobalExternallyInitialized) |
		flagIf(optional(fields, 17) == largeCodeModel, columnar.GlobalLargeCodeModel)
}

func (r *reader) describeFunction(g *columnar.Global, fields []uint64) {
	need(fields, 10)
	if r.module.Types.Kind[g.ValueType] != columnar.TypeFunction {
		panic(damaged("a function's type is not a signature"))
	}
	g.Kind, g.Type = columnar.GlobalFunction, r.pointerType(optional(fields, 16))
	g.Conv, g.Linkage = columnar.CallConv(fields[1]&convMask), r.linkage(fields[3])
	if g.Attrs = r.attrList(fields[4]); r.hasUntypedAttrs {
		g.Attrs = r.typedAttrs(typedAttrsKey{list: g.Attrs, signature: fields[0]})
	}
	g.Align, g.Section = alignment(fields[5]), optionalName(r.sections, fields[6], "a section")
	g.Visibility, g.GC = r.visibility(fields[7]), optionalName(r.collectors, fields[8], "a garbage collector")
	g.Prologue, g.Comdat = pendingOrNone(optional(fields, 10)), r.comdat(optional(fields, 12))
	g.Prefix, g.Personality = pendingOrNone(optional(fields, 13)), pendingOrNone(optional(fields, 14))
	g.Flags = symbolFlags(fields[9], optional(fields, 11), optional(fields, 15)) |
		flagIf(fields[2] == 0, columnar.GlobalDefined)
}

// describeIndirect describes an alias or an ifunc.
func (r *reader) describeIndirect(g *columnar.Global, code uint64, fields []uint64) {
	g.Type, g.Init, g.Linkage = r.pointerType(fields[1]), pending(fields[2]), r.linkage(fields[3])
	g.Visibility = r.visibility(optional(fields, 4))
	if code == moduleIFunc {
		g.Kind, g.Flags = columnar.GlobalIFunc, symbolFlags(0, 0, optional(fields, 5))
	} else {
		g.Kind, g.TLS = columnar.GlobalAlias, r.tlsModel(optional(fields, 6))
		g.Flags = symbolFlags(optional(fields, 7), optional(fields, 5), optional(fields, 8))
	}
	g.Flags |= columnar.GlobalDefined
}

func symbolFlags(unnamedAddr, dllStorage, dsoLocal uint64) columnar.GlobalFlags {
	return flagIf(unnamedAddr == 1, columnar.GlobalUnnamedAddr) | flagIf(unnamedAddr == 2, columnar.GlobalLocalUnnamedAddr) |
		flagIf(dllStorage == 1, columnar.GlobalDLLImport) | flagIf(dllStorage == 2, columnar.GlobalDLLExport) |
		flagIf(dsoLocal == 1, columnar.GlobalDSOLocal)
}

// linkages includes the retired numbers. Those left out mean External.
var linkages = [...]columnar.Linkage{
	1: columnar.Weak, 2: columnar.Appending, 3: columnar.Internal, 4: columnar.LinkOnce, 7: columnar.ExternWeak,
	8: columnar.Common, 9: columnar.Private, 10: columnar.WeakODR, 11: columnar.LinkOnceODR,
	12: columnar.AvailableExternally, 13: columnar.Private, 14: columnar.Private,
	16: columnar.Weak, 17: columnar.WeakODR, 18: columnar.LinkOnce, 19: columnar.LinkOnceODR,
}

// known returns a field that must be below count.
func (r *reader) known(field uint64, count int, what string) uint64 {
	if field >= uint64(count) {
		panic(r.unknown(what, field))
	}
	return field
}

func (r *reader) linkage(field uint64) columnar.Linkage {
	return linkages[r.known(field, len(linkages), "linkage")]
}

func (r *reader) visibility(field uint64) columnar.Visibility {
	return columnar.Visibility(r.known(field, len(columnar.VisibilityNames), "visibility"))
}

func (r *reader) tlsModel(field uint64) columnar.TLSModel {
	return columnar.TLSModel(r.known(field, len(columnar.TLSModelNames), "TLS model"))
}

func (r *reader) comdat(field uint64) columnar.ComdatID {
	if field > uint64(len(r.comdatOffsets)) {
		panic(damaged("a reference to a COMDAT that does not exist"))
	}
	return columnar.ComdatID(field - 1) // zero gives None
}

// optionalName returns entry field-1 of names, or the empty string for zero.
func optionalName(names []columnar.StringID, field uint64, what string) columnar.StringID {
	if field == 0 {
		return 0
	}
	return pick(names, field-1, what)
}

// maxAlign is 2^32 bytes, LLVM's limit.
const maxAlign = 33

func alignment(field uint64) columnar.Align {
	if field > maxAlign {
		panic(errAlignment)
	}
	return columnar.Align(field)
}

// placeBody gives a function block to the next definition.
func (r *reader) placeBody(b block) {
	if r.bodiesFound == len(r.bodies) {
		panic(damaged("there are more bodies than defined functions"))
	}
	r.bodies[r.bodiesFound].block = b
	r.bodiesFound++
}

// finishGlobals resolves what globals refer to, now that every constant is known.
func (r *reader) finishGlobals() {
	g := &r.module.Globals
	if r.bodiesFound < len(r.bodies) {
		panic(r.module.Invalid(r.bodies[r.bodiesFound].global, "damaged bitcode: the function's body is missing"))
	}
	for _, column := range [...][]columnar.Value{g.Init, g.Personality, g.Prefix, g.Prologue} {
		r.values.resolvePending(column)
	}
	r.values.checkBlockAddresses(r)
}
