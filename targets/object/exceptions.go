package object

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// Action says which exceptions a landing pad takes. Zero is a pad that only cleans up.
type Action uint32

// exceptionTable is the part of a function's language-specific data that does
// not depend on its code.
type exceptionTable struct {
	types   []Symbol // slots by type ID less one; NoSymbol catches everything
	actions []byte
	filters []byte
}

// exceptionTables holds the tables of a batch's functions.
type exceptionTables struct {
	byFunction []exceptionTable
	typeIDs    map[exceptionKey]int32 // of a slot, or of a filter's constant
	actions    map[exceptionKey]Action
}

type exceptionKey struct {
	function      columnar.FuncID
	first, second uint32
}

func (e *exceptionTables) reset() {
	if e.typeIDs == nil {
		e.typeIDs, e.actions = map[exceptionKey]int32{}, map[exceptionKey]Action{}
	}
	for i := range e.byFunction {
		table := &e.byFunction[i]
		table.types, table.actions, table.filters = table.types[:0], table.actions[:0], table.filters[:0]
	}
	e.byFunction = e.byFunction[:0]
	clear(e.typeIDs)
	clear(e.actions)
}

func (e *exceptionTables) of(id columnar.FuncID) *exceptionTable {
	if missing := int(id) + 1 - len(e.byFunction); missing > 0 {
		e.byFunction = slices.Grow(e.byFunction, missing)[:id+1]
	}
	return &e.byFunction[id]
}

// TypeID returns the selector that a function's landing pads receive for an
// exception caught by a type information constant: the result of llvm.eh.typeid.for.
func (f *Fragment) TypeID(batch *columnar.Batch, id columnar.FuncID, typeInfo columnar.Value) int32 {
	slot := NoSymbol
	if base, offset, ok := batch.Address(typeInfo); ok && offset == 0 && base.Kind() == columnar.KindGlobal {
		slot = f.slot(base.Global())
	} else if !ok || offset != 0 || base != columnar.NoValue {
		f.fail(batch.Module.Unsupported(batch.Funcs.Global[id], "exception type that is neither a global nor null"))
	}
	key := exceptionKey{function: id, first: uint32(slot)}
	typeID, found := f.exceptions.typeIDs[key]
	if !found {
		table := f.exceptions.of(id)
		table.types = append(table.types, slot)
		typeID = int32(len(table.types))
		f.exceptions.typeIDs[key] = typeID
	}
	return typeID
}

// filterID returns the negative selector of a filter clause.
func (f *Fragment) filterID(batch *columnar.Batch, id columnar.FuncID, filter columnar.Value) int32 {
	key := exceptionKey{id, uint32(filter), 1}
	selector, found := f.exceptions.typeIDs[key]
	if found {
		return selector
	}
	table := f.exceptions.of(id)
	selector = -1 - int32(len(table.filters))
	var types []columnar.Value
	if batch.IsConstKind(filter, columnar.ConstAggregate) {
		types = batch.Const(filter).Operands()
	} else if batch.Module.Types.Len[batch.TypeOf(filter)] > 0 {
		types = []columnar.Value{filter} // all null
	}
	for _, typeInfo := range types {
		table.filters = binary.AppendUvarint(table.filters, uint64(f.TypeID(batch, id, typeInfo)))
	}
	table.filters = append(table.filters, 0)
	f.exceptions.typeIDs[key] = selector
	return selector
}

// Action returns the action of a landingpad row of a function.
func (f *Fragment) Action(batch *columnar.Batch, id columnar.FuncID, pad columnar.Row) Action {
	clauses := batch.OperandsOf(pad)
	var action Action
	if len(clauses) > 0 && batch.Flags[pad]&columnar.FlagCleanup != 0 {
		action = f.exceptions.chain(id, 0, 0)
	}
	for _, clause := range slices.Backward(clauses) {
		if batch.Module.Types.Kind[batch.TypeOf(clause)] == columnar.TypeArray {
			action = f.exceptions.chain(id, f.filterID(batch, id, clause), action)
		} else {
			action = f.exceptions.chain(id, f.TypeID(batch, id, clause), action)
		}
	}
	return action
}

// chain returns the action that tries a selector and then next.
func (e *exceptionTables) chain(id columnar.FuncID, selector int32, next Action) Action {
	key := exceptionKey{id, uint32(selector), uint32(next)}
	action, found := e.actions[key]
	if !found {
		table := e.of(id)
		action = Action(len(table.actions) + 1)
		table.actions = appendSLEB(table.actions, int64(selector))
		var link int64
		if next != 0 {
			link = int64(next) - 1 - int64(len(table.actions))
		}
		table.actions = appendSLEB(table.actions, link)
		e.actions[key] = action
	}
	return action
}

type callSite struct {
	begin, end, pad Label
	action          Action
}

// noPad marks a range from which exceptions pass to the caller.
const noPad Label = columnar.None

// CallSite says that an exception from a call between two labels lands at pad.
// Sites must not overlap. An exception from any other call passes to the caller.
func (f *Fragment) CallSite(begin, end, pad Label, action Action) {
	f.callSites = append(f.callSites, callSite{begin, end, pad, action})
}

// personality returns the slot of the current function's personality routine, or
// NoSymbol if the unwinder need not call it.
func (f *Fragment) personality() Symbol {
	module := f.plan.module
	routine := module.Globals.Personality[f.current.global]
	if routine == columnar.NoValue {
		return NoSymbol
	}
	base, offset, ok := f.batch.Address(routine)
	if !ok || offset != 0 || base.Kind() != columnar.KindGlobal {
		if len(f.callSites) > 0 {
			f.fail(module.Unsupported(f.current.global, "personality that is not a function"))
		}
		return NoSymbol
	}
	switch name := module.GlobalName(base.Global()); name {
	case "__gxx_personality_v0", "__gcc_personality_v0", "rust_eh_personality", "__objc_personality_v0", "__gnat_eh_personality":
		if len(f.callSites) == 0 {
			return NoSymbol
		}
	case "__gxx_personality_sj0", "__gcc_personality_sj0", "__CxxFrameHandler3", "__C_specific_handler":
		f.fail(module.Unsupported(f.current.global, "personality %s", name))
	}
	return f.slot(base.Global())
}

// coverCode visits ranges that cover the whole function, in order. A personality
// routine ends the program if it finds no range for a call.
func (f *Fragment) coverCode(visit func(callSite)) {
	at := f.NewLabels(2)
	end := at + 1
	f.labels[at], f.labels[end] = f.current.entry, f.current.end
	slices.SortFunc(f.callSites, func(a, b callSite) int { return cmp.Compare(f.labels[a.begin], f.labels[b.begin]) })
	for _, site := range f.callSites {
		if f.labels[at] < f.labels[site.begin] {
			visit(callSite{at, site.begin, noPad, 0})
		}
		visit(site)
		at = site.end
	}
	if f.labels[at] < f.labels[end] {
		visit(callSite{at, end, noPad, 0})
	}
}

func (t *exceptionTable) hasTypes() bool { return len(t.types) > 0 || len(t.filters) > 0 }

// sizeBeforeFilters returns the size of the actions and the types.
func (t *exceptionTable) sizeBeforeFilters() int { return len(t.actions) + 4*len(t.types) }

// encode appends what follows the call sites.
func (t *exceptionTable) encode(out *stream, machine *Machine) {
	out.bytes(t.actions...)
	for _, slot := range slices.Backward(t.types) {
		if slot == NoSymbol {
			out.uint32(0)
		} else {
			out.field(&machine.Relative, field32, slot, 0)
		}
	}
	out.bytes(t.filters...)
}

// encodeExceptionTable appends the current function's language-specific data to the tables.
func (f *Fragment) encodeExceptionTable() Symbol {
	sites := &f.scratch
	sites.reset()
	f.coverCode(func(site callSite) {
		sites.uleb(uint64(f.position(site.begin)))
		sites.uleb(uint64(f.position(site.end) - f.position(site.begin)))
		if site.pad == noPad {
			sites.bytes(0, 0)
		} else {
			sites.uleb(uint64(f.position(site.pad)))
			sites.uleb(uint64(site.action))
		}
	})
	out, table := &f.tables, f.exceptions.of(f.id)
	mark := out.mark()
	if table.hasTypes() {
		lengthSize := (bits.Len(uint(len(sites.data))|1) + 6) / 7
		out.bytes(encodeOmitted, encodeViaSlot)
		out.uleb(uint64(1 + lengthSize + len(sites.data) + table.sizeBeforeFilters()))
	} else {
		out.bytes(encodeOmitted, encodeOmitted)
	}
	out.bytes(encodeULEB)
	out.uleb(uint64(len(sites.data)))
	out.bytes(sites.data...)
	table.encode(out, f.plan.machine)
	symbol := f.newTable()
	f.tablePlaces = append(f.tablePlaces, tablePlace{out.since(mark), symbol, &exceptionSection})
	return symbol
}

// appendExceptionTable is encodeExceptionTable for text, where the assembler measures the code.
func (f *Fragment) appendExceptionTable(out []byte) []byte {
	label := func(what string) []byte { return appendLabelName(nil, f.current.global, what) }
	table, begin := f.exceptions.of(f.id), label("begin")
	out = f.plan.appendSectionDirective(out, f.plan.tableSection(f.current.global, &exceptionSection))
	out = fmt.Appendf(out, "%s:\n", label("lsda"))
	if table.hasTypes() {
		out = fmt.Appendf(out, "\t.byte %#x, %#x\n\t.uleb128 %s-%s+%d\n%[4]s:\n",
			encodeOmitted, encodeViaSlot, label("actions"), label("header"), table.sizeBeforeFilters())
	} else {
		out = fmt.Appendf(out, "\t.byte %#x, %#[1]x\n", encodeOmitted)
	}
	out = fmt.Appendf(out, "\t.byte %d\n\t.uleb128 %s-%s\n%[3]s:\n", encodeULEB, label("actions"), label("sites"))
	f.coverCode(func(site callSite) {
		out = fmt.Appendf(out, "\t.uleb128 %s-%s, %s-%[1]s, ", f.AppendLabel(nil, site.begin), begin, f.AppendLabel(nil, site.end))
		if site.pad == noPad {
			out = append(out, "0, 0\n"...)
		} else {
			out = fmt.Appendf(out, "%s-%s, %d\n", f.AppendLabel(nil, site.pad), begin, site.action)
		}
	})
	f.scratch.reset()
	table.encode(&f.scratch, f.plan.machine)
	return f.appendStream(fmt.Appendf(out, "%s:\n", label("actions")), &f.scratch)
}
