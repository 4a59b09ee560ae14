package arrowio

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
)

// encoder appends some of a snapshot's rows to a part's tables. Encoders that
// fill different tables may run at once, each with its own numbering.
type encoder struct {
	*irTables
	*Snapshot
	ids numbering
}

// spillEvery is how many rows of a module's table are appended between looks at its size.
const spillEvery = 512

// spillAt is for a loop over a table of any length.
func (e *encoder) spillAt(row int, tables ...*Table) {
	if row%spillEvery == spillEvery-1 {
		e.spill(tables...)
	}
}

func (e *encoder) spill(tables ...*Table) {
	for _, t := range tables {
		t.spill(e.ids.module)
	}
}

func (e *encoder) text(id columnar.StringID) string { return e.module.Strings.Get(id) }

func (t *moduleTable) add(about *About, m *columnar.Module, id ID, size moduleSize) {
	t.Name.Add(about.Name)
	t.Path.Add(about.Path)
	t.Status.Add(cmp.Or(about.Status, statusOK))
	t.Error.Add(about.Error)
	t.Cause.Add(about.Cause)
	t.CompileError.Add(about.CompileError)
	t.Language.Add(about.Properties["language"])
	t.PackageSource.Add(about.Properties["package_source"])
	t.License.Add(about.Properties["license_expression"])
	var properties []byte
	if len(about.Properties) > 0 {
		properties, _ = json.Marshal(about.Properties) // never fails for strings
	}
	t.Properties.Add(string(properties))
	t.SourceFile.Add(m.SourceFile)
	t.Triple.Add(m.Triple)
	t.DataLayout.Add(m.DataLayout)
	t.Asm.Add(m.Asm)
	t.Functions.Add(size.functions)
	t.Instructions.Add(size.instructions)
	t.LastID.Add(id + size.ids - 1)
}

// usedTypes marks the types worth a row: all but the built-in ones that nothing names.
func (e *encoder) usedTypes() []bool {
	m := e.module
	used := make([]bool, m.Types.Count())
	mark := func(columns ...[]columnar.TypeID) {
		for _, types := range columns {
			for _, t := range types {
				used[t] = true
			}
		}
	}
	markConstants := func(constants *columnar.Constants) {
		mark(constants.Type)
		for i, kind := range constants.Kind {
			if kind != columnar.ConstExpr {
				continue
			}
			if op, _, aux := constants.At(i).Expr(); hasElementType(op) {
				used[aux] = true
			}
		}
	}
	mark(m.Globals.Type, m.Globals.ValueType)
	markConstants(&m.Constants)
	for i, kind := range m.Attributes.Kind {
		if columnar.AttrTable[kind].Form == columnar.AttrWithType {
			used[m.Attributes.Int[i]] = true
		}
	}
	for _, b := range e.batches {
		mark(b.Type)
		markConstants(&b.Local)
		for r, op := range b.Op {
			if hasElementType(op) {
				used[b.Aux[r]] = true
			} else if op.Is(columnar.IsCall) && b.Calls.Signature[b.Aux[r]] != columnar.NoType {
				used[b.Calls.Signature[b.Aux[r]]] = true
			}
		}
	}
	for t := len(used) - 1; t >= 0; t-- {
		if used[t] = used[t] || !columnar.TypeID(t).IsBuiltin(); used[t] {
			mark(m.Types.MembersOf(columnar.TypeID(t)))
		}
	}
	return used
}

// maxTypeText bounds the spelling of a type, which can be exponential in the module's size.
const maxTypeText = 1 << 12

func (e *encoder) encodeTypes() {
	m, types, t, members := e.module, &e.module.Types, &e.Types, &e.TypeMembers
	weights := make([]int, types.Count()) // about the length of each spelling
	for i, used := range e.usedTypes() {
		id := columnar.TypeID(i)
		kind, flags, name := types.Kind[id], types.Flags[id], e.text(types.Name[id])
		if weights[id] = 4 + len(name); flags&columnar.TypeIdentified == 0 {
			for _, member := range types.MembersOf(id) {
				weights[id] = min(weights[id]+weights[member], maxTypeText)
			}
		}
		if !used {
			continue
		}
		t.ID.Add(e.ids.ofType(id))
		t.Kind.add(int(kind))
		if weights[id] < maxTypeText {
			t.Text.data = m.AppendType(t.Text.data, id)
		}
		t.Text.endString()
		t.Name.Add(name)
		t.Length.Add(int64(types.Len[id]), kind >= columnar.TypeInt && kind <= columnar.TypeArray)
		t.Packed.Add(flags&columnar.TypePacked != 0)
		t.Variadic.Add(flags&columnar.TypeVariadic != 0)
		t.Identified.Add(flags&columnar.TypeIdentified != 0)
		t.Opaque.Add(flags&columnar.TypeOpaque != 0)
		t.Size.Add(nullUnless(types.IsSized(id), int64(types.Size[id])))
		t.Align.Add(nullUnless(types.IsSized(id), int64(types.Align[id].Bytes())))
		for position, member := range types.MembersOf(id) {
			members.Type.Add(e.ids.ofType(id))
			members.Position.Add(position)
			members.Member.Add(e.ids.ofType(member))
			members.Offset.Add(nullUnless(kind == columnar.TypeStruct && types.IsSized(id), int64(types.Offsets[int(types.First[id])+position])))
		}
		e.spillAt(i, &t.Table, &members.Table)
	}
}

func alignBytes(align columnar.Align) int64 { return nullUnless(align != 0, int64(align.Bytes())) }

// whichFlag returns the position of the last of some flags that is set. The first is 0.
func whichFlag(choices []columnar.GlobalFlags, flags columnar.GlobalFlags) int {
	for i, flag := range slices.Backward(choices) {
		if flags&flag != 0 {
			return i
		}
	}
	return 0
}

func (e *encoder) encodeGlobals() {
	g, t, ids := &e.module.Globals, &e.Globals, &e.ids
	for id := range columnar.GlobalID(g.Len()) {
		flags := g.Flags[id]
		t.ID.Add(ids.of(id.Value()))
		t.Kind.add(int(g.Kind[id]))
		t.Name.Add(e.text(g.Name[id]))
		t.Type.Add(ids.ofType(g.ValueType[id]))
		t.AddressType.Add(ids.ofType(g.Type[id]))
		t.Linkage.add(int(g.Linkage[id]))
		t.Visibility.add(int(g.Visibility[id]))
		t.TLS.add(int(g.TLS[id]))
		t.UnnamedAddr.add(whichFlag(unnamedAddrFlags, flags))
		t.DLLStorage.add(whichFlag(dllStorageFlags, flags))
		for _, flag := range t.flagColumns() {
			flag.column.Add(flags&flag.flag != 0)
		}
		t.Align.Add(alignBytes(g.Align[id]))
		t.Section.Add(e.text(g.Section[id]))
		t.Comdat.Add(nullUnless(g.Comdat[id] != columnar.None, ids.comdats+ID(g.Comdat[id])))
		t.Init.Add(ids.of(g.Init[id]))
		t.Attrs.Add(unlessZero(ids.lists, g.Attrs[id]))
		if g.Kind[id] == columnar.GlobalFunction {
			t.Conv.Add(g.Conv[id].String())
		} else {
			t.Conv.Add("")
		}
		t.GC.Add(e.text(g.GC[id]))
		t.Personality.Add(ids.of(g.Personality[id]))
		t.Prefix.Add(ids.of(g.Prefix[id]))
		t.Prologue.Add(ids.of(g.Prologue[id]))
		e.spill(&t.Table) // many globals may repeat one long section
	}
	for i, name := range e.module.Comdats.Name {
		e.Comdats.ID.Add(ids.comdats + ID(i))
		e.Comdats.Name.Add(e.text(name))
		e.Comdats.Kind.add(int(e.module.Comdats.Kind[i]))
		e.spill(&e.Comdats.Table)
	}
	for i, name := range e.module.Files.Name {
		e.Files.ID.Add(ids.files + ID(i))
		e.Files.Name.Add(e.text(name))
		e.Files.Directory.Add(e.text(e.module.Files.Directory[i]))
		e.spill(&e.Files.Table)
	}
}

type flagColumn struct {
	column *Bool
	flag   columnar.GlobalFlags
}

func (t *globalTable) flagColumns() [5]flagColumn {
	return [...]flagColumn{{&t.Defined, columnar.GlobalDefined}, {&t.Constant, columnar.GlobalConstant},
		{&t.DSOLocal, columnar.GlobalDSOLocal}, {&t.ExternallyInitialized, columnar.GlobalExternallyInitialized},
		{&t.LargeCodeModel, columnar.GlobalLargeCodeModel}}
}

func (e *encoder) encodeAttributes() {
	a, t, lists := &e.module.Attributes, &e.Attributes, &e.AttributeLists
	for set := range a.SetKinds {
		for i := a.SetFirst[set]; i < a.SetFirst[set+1]; i++ {
			info := &columnar.AttrTable[a.Kind[i]]
			t.Set.Add(e.ids.sets + ID(set))
			if t.IsString.Add(a.Kind[i] == columnar.AttrString); a.Kind[i] == columnar.AttrString {
				t.Name.Add(e.text(a.Key[i]))
			} else {
				t.Name.Add(info.Name)
			}
			t.Number.Add(int64(a.Int[i]), info.Form == columnar.AttrWithInt)
			t.Type.Add(nullUnless(info.Form == columnar.AttrWithType, e.ids.types+ID(a.Int[i])))
			if info.Form == columnar.AttrWithInt {
				t.Text.data = llvmtext.AppendIntArgument(t.Text.data, a.Kind[i], a.Int[i])
			}
			t.Text.Add(e.text(a.Text[i]))
			e.spill(&t.Table)
		}
	}
	for list := range a.ListKinds {
		for slot, set := range a.Sets(columnar.AttrListID(list)) {
			lists.List.Add(e.ids.lists + ID(list))
			lists.AppliesTo.add(min(slot, ofParameter))
			lists.Position.Add(max(slot-ofParameter, -1))
			lists.Set.Add(unlessZero(e.ids.sets, set))
		}
		e.spillAt(list, &lists.Table)
	}
}

// encodeConstants appends a module's constants, whose batch is negative, or a batch's.
func (e *encoder) encodeConstants(constants *columnar.Constants, batch int) {
	for first := 0; first < constants.Len(); first += spillEvery {
		end, id := min(first+spillEvery, constants.Len()), e.ids.of(constants.Value(first))
		for i := first; i < end; i++ {
			e.encodeConstant(id+ID(i-first), constants.At(i))
		}
		repeat(&e.Constants.Batch.narrow, int32(batch), end-first)
		e.appendOperands(e.ConstantOperands.operands(), id, constants.First[first:end+1], constants.Operands, nil)
		e.spill(&e.Constants.Table, &e.ConstantOperands.Table)
	}
}

func (e *encoder) encodeConstant(id ID, c columnar.Const) {
	t, kind := &e.Constants, c.Kind()
	t.ID.Add(id)
	if kind == columnar.ConstMetaTuple && c.Bits() != 0 {
		t.Kind.add(distinctTuple)
	} else {
		t.Kind.add(int(kind))
	}
	t.Type.Add(e.ids.ofType(c.Type()))
	t.Integer.Add(int64(c.Bits()), kind == columnar.ConstInt)
	t.Float.add(floatOf(c))
	if hasData(kind) {
		t.Data.data = append(t.Data.data, c.Data()...)
	} else if kind == columnar.ConstFloat {
		size := len(t.Data.data) + int(e.module.Types.StoreSize(c.Type()))
		t.Data.data = binary.LittleEndian.AppendUint64(t.Data.data, c.Bits())[:size]
	}
	t.Data.endString()
	op, flags, aux := c.Expr()
	flagSet := 0
	if kind == columnar.ConstExpr {
		flagSet = flagSets().number(op, flags)
	} else {
		op = columnar.OpInvalid
	}
	t.Op.add(int(op))
	t.Flags.addIf(kind == columnar.ConstExpr, flagSet)
	t.Predicate.addIf(hasPredicate(op), int(flags.Predicate()))
	t.ElementType.Add(nullUnless(hasElementType(op), e.ids.types+ID(aux)))
}

// floatOf returns the number that a float or a double constant stands for.
func floatOf(c columnar.Const) (float64, bool) {
	switch {
	case c.Kind() == columnar.ConstFloat && c.Type() == columnar.Double:
		return math.Float64frombits(c.Bits()), true
	case c.Kind() == columnar.ConstFloat && c.Type() == columnar.Float:
		return float64(math.Float32frombits(uint32(c.Bits()))), true
	}
	return 0, false
}

// encodeAttachments appends attachments whose owners are values of one kind.
func (e *encoder) encodeAttachments(attachments *columnar.Attachments, owners columnar.ValueKind) {
	t := &e.Attachments
	for i, owner := range attachments.Owner {
		if owner == columnar.None {
			t.Owner.Add(e.ids.module)
		} else {
			t.Owner.Add(e.ids.values[owners] + ID(owner))
		}
		t.Name.Add(e.text(attachments.Name[i]))
		t.Node.Add(e.ids.of(attachments.Node[i]))
		e.spill(&t.Table)
	}
}
