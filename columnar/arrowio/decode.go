package arrowio

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// decoder rebuilds a module from its rows. It makes sure of all that the
// verifiers take for granted, so no rows can make them or a pass index out of range.
type decoder struct {
	*storedRows
	resolver
	m          *columnar.Module
	options    columnar.ReadOptions
	keepsNames bool // in the function at hand
	strings    map[string]columnar.StringID

	// These have the rows that the tables lack as yet, or are nil.
	moreInstructions, moreOperands *cursor

	constants, constantOperands, attachments, locations run
	functions, parameters, blocks, instructions         run
	operands, calls, bundles, atomics                   run
}

func (d *decoder) decode(name string, module *manifestModule) (_ *columnar.Module, err error) {
	defer columnar.Catch(&err)
	t, m := d.irTables, columnar.NewModule(name)
	m.SourceFile, m.Triple = t.Modules.SourceFile.textAt(0), cmp.Or(d.options.Triple, t.Modules.Triple.textAt(0))
	m.DataLayout, m.Asm = t.Modules.DataLayout.textAt(0), t.Modules.Asm.textAt(0)
	d.spareSlots = kernels.Zeroed(d.spareSlots, countIDs(module, t.Modules.LastID.wide[0]))
	d.m, d.strings, d.resolver = m, map[string]columnar.StringID{}, resolver{first: module.ID, slots: d.spareSlots}
	d.constants, d.locations, d.functions = batchRun(&t.Constants.Batch), batchRun(&t.Locations.Batch), batchRun(&t.Functions.Batch)
	d.constantOperands.keys, d.attachments.keys = t.ConstantOperands.User.wide, t.Attachments.Owner.wide
	d.parameters.keys, d.blocks.keys = t.Parameters.Function.wide, t.Blocks.Function.wide
	d.instructions.keys, d.operands.keys = t.Instructions.Block.wide, t.Operands.User.wide
	d.calls.keys, d.bundles.keys, d.atomics.keys = t.Calls.Instruction.wide, t.Bundles.Instruction.wide, t.Atomics.Instruction.wide

	d.decodeTypes()
	d.decodeAttributes()
	for i, id := range t.Globals.ID.wide {
		d.define(id, spaceOf(columnar.KindGlobal), i)
	}
	d.decodeConstants(&m.Constants, -1)
	d.decodeGlobals()
	d.decodeModuleAttachments()
	if err := m.Freeze(); err != nil {
		return nil, damaged("%v", err)
	}
	m.Bodies = d.decodeBodies()
	d.instructions.reach(math.MaxInt64, &t.Instructions.Table, &t.Instructions.Block, d.moreInstructions)
	d.operands.reach(math.MaxInt64, &t.Operands.Table, &t.Operands.User, d.moreOperands)
	for _, rest := range []*run{&d.constants, &d.constantOperands, &d.attachments, &d.locations, &d.functions,
		&d.parameters, &d.blocks, &d.instructions, &d.operands, &d.calls, &d.bundles, &d.atomics} {
		require(rest.isDone(), "a row belongs to nothing, or is out of order")
	}
	return m, nil
}

// own adds a row of text to the module's strings.
func (d *decoder) own(c *Text, row int) columnar.StringID {
	return d.m.Strings.AddBytes(c.bytesAt(row))
}

// shared is own for text that many rows repeat.
func (d *decoder) shared(c *Text, row int) columnar.StringID {
	id, found := d.strings[string(c.bytesAt(row))]
	if !found {
		id = d.own(c, row)
		d.strings[c.textAt(row)] = id
	}
	return id
}

func (d *decoder) decodeTypes() {
	t, members := &d.Types, run{keys: d.TypeMembers.Type.wide}
	var parts []columnar.TypeID
	for row, id := range t.ID.wide {
		parts = parts[:0]
		for i, end := members.take(id); i < end; i++ {
			parts = append(parts, d.typeOf(d.TypeMembers.Member.wide[i]))
		}
		d.define(id, inType, int(d.addType(row, parts)))
	}
	require(members.isDone(), "a member belongs to no type")
}

func (d *decoder) addType(row int, members []columnar.TypeID) columnar.TypeID {
	const mostAddressSpaces = 1 << 24
	t := &d.Types
	described := columnar.Type{Kind: columnar.TypeKind(t.Kind.at(row)), Members: members}
	flagIf := func(c *Bool, flag columnar.TypeFlags) {
		if c.marks[row] {
			described.Flags |= flag
		}
	}
	length, sound := uint64(t.Length.wide[row]), len(members) == 0
	switch described.Kind {
	case columnar.TypeFloat:
		id := columnar.TypeID(slices.Index(columnar.TypeKeywords[:], t.Text.textAt(row)))
		require(id.IsBuiltin() && d.m.Types.Kind[id] == columnar.TypeFloat, "a floating-point type is unknown")
		return id
	case columnar.TypeInt:
		described.Len, sound = length, sound && length > 0
	case columnar.TypePointer:
		described.Len, sound = length, sound && length < mostAddressSpaces
	case columnar.TypeVector, columnar.TypeScalableVector, columnar.TypeArray:
		described.Len, sound = length, len(members) == 1
	case columnar.TypeFunction:
		flagIf(&t.Variadic, columnar.TypeVariadic)
		sound = len(members) > 0
	case columnar.TypeStruct:
		flagIf(&t.Packed, columnar.TypePacked)
		if flagIf(&t.Identified, columnar.TypeIdentified); t.Identified.marks[row] {
			flagIf(&t.Opaque, columnar.TypeOpaque)
			described.Name = d.own(&t.Name, row)
		}
		sound = sound || !t.Opaque.marks[row]
	case columnar.TypeTarget:
		described.Name = d.shared(&t.Name, row)
	}
	require(sound, "a type's length or members do not fit its kind")
	return d.m.Types.Add(described)
}

var attributeKinds = sync.OnceValue(func() map[string]columnar.AttrKind {
	kinds := map[string]columnar.AttrKind{}
	for kind, info := range columnar.AttrTable {
		if info.Name != "" {
			kinds[info.Name] = columnar.AttrKind(kind)
		}
	}
	return kinds
})

func (d *decoder) decodeAttributes() {
	var set []columnar.Attribute
	for sets := (run{keys: d.Attributes.Set.wide}); !sets.isDone(); set = set[:0] {
		id := sets.keys[sets.row]
		for row, end := sets.take(id); row < end; row++ {
			set = append(set, d.attribute(row))
		}
		d.define(id, inSet, int(d.m.Attributes.AddSet(set)))
	}
	var list []columnar.AttrSetID
	for lists := (run{keys: d.AttributeLists.List.wide}); !lists.isDone(); list = list[:0] {
		id := lists.keys[lists.row]
		for row, end := lists.take(id); row < end; row++ {
			list = append(list, columnar.AttrSetID(d.findOr(d.AttributeLists.Set.wide[row], inSet, 0)))
		}
		d.define(id, inList, int(d.m.Attributes.AddList(list)))
	}
}

func (d *decoder) attribute(row int) columnar.Attribute {
	t := &d.Attributes
	a := columnar.Attribute{Int: uint64(t.Number.wide[row])}
	if t.IsString.marks[row] {
		a.Key, a.Text = d.shared(&t.Name, row), d.shared(&t.Text, row)
		return a
	}
	a.Kind = attributeKinds()[string(t.Name.bytesAt(row))]
	require(a.Kind != columnar.AttrString, "an attribute is unknown")
	switch columnar.AttrTable[a.Kind].Form {
	case columnar.AttrWithType:
		a.Int = uint64(d.typeOf(t.Type.wide[row]))
	case columnar.AttrWithText:
		a.Text = d.shared(&t.Text, row)
	}
	return a
}

// alignOf returns the alignment of so many bytes, which is unspecified for a null.
func alignOf(bytes int64) columnar.Align {
	require(bytes < 0 || bits.OnesCount64(uint64(bytes)) == 1 && bytes <= 1<<32, "an alignment is not a power of two up to 2^32")
	return columnar.AlignOf(uint64(max(bytes, 0)))
}

func conventionOf(name []byte) columnar.CallConv {
	if conv := slices.Index(columnar.CallConvNames[:], string(name)); conv >= 0 && len(name) > 0 {
		return columnar.CallConv(conv)
	}
	conv, err := strconv.ParseUint(strings.TrimPrefix(string(name), "cc "), 10, 16)
	require(err == nil, "a calling convention is unknown")
	return columnar.CallConv(conv)
}

func (d *decoder) decodeGlobals() {
	for row, id := range d.Comdats.ID.wide {
		d.define(id, inComdat, int(d.m.Comdats.Add(d.own(&d.Comdats.Name, row), columnar.ComdatKind(d.Comdats.Kind.at(row)))))
	}
	for row, id := range d.Files.ID.wide {
		d.define(id, inFile, int(d.m.Files.Add(d.own(&d.Files.Name, row), d.shared(&d.Files.Directory, row))))
	}
	t := &d.Globals
	for row := range t.rows() {
		g := columnar.Global{
			Kind: columnar.GlobalKind(t.Kind.at(row)), Name: d.own(&t.Name, row),
			Type: d.typeOf(t.AddressType.wide[row]), ValueType: d.typeOf(t.Type.wide[row]),
			Linkage: columnar.Linkage(t.Linkage.at(row)), Visibility: columnar.Visibility(t.Visibility.at(row)),
			TLS:   columnar.TLSModel(t.TLS.at(row)),
			Flags: unnamedAddrFlags[t.UnnamedAddr.at(row)] | dllStorageFlags[t.DLLStorage.at(row)],
			Align: alignOf(t.Align.wide[row]), Section: d.shared(&t.Section, row), GC: d.shared(&t.GC, row),
			Comdat: columnar.ComdatID(d.findOr(t.Comdat.wide[row], inComdat, columnar.None)),
			Attrs:  columnar.AttrListID(d.findOr(t.Attrs.wide[row], inList, 0)),
			Init:   d.value(t.Init.wide[row]), Personality: d.value(t.Personality.wide[row]),
			Prefix: d.value(t.Prefix.wide[row]), Prologue: d.value(t.Prologue.wide[row]),
		}
		for _, flag := range t.flagColumns() {
			if flag.column.marks[row] {
				g.Flags |= flag.flag
			}
		}
		if g.Kind == columnar.GlobalFunction {
			g.Conv = conventionOf(t.Conv.bytesAt(row))
		}
		d.m.Globals.Add(&g)
	}
}

// decodeModuleAttachments takes those that come before the instructions'.
func (d *decoder) decodeModuleAttachments() {
	for rest := &d.attachments; !rest.isDone(); rest.row++ {
		owner := d.slotOf(rest.keys[rest.row])
		switch {
		case owner.space == spaceOf(columnar.KindGlobal):
			d.attach(&d.m.Attachments, &columnar.Scope{Module: d.m}, owner.index, rest.row)
		case rest.keys[rest.row] == d.first:
			d.attach(&d.m.Attachments, &columnar.Scope{Module: d.m}, columnar.None, rest.row)
		default:
			return
		}
	}
}

func (d *decoder) attach(to *columnar.Attachments, scope *columnar.Scope, owner uint32, row int) {
	node := d.value(d.Attachments.Node.wide[row])
	require(scope.IsConstKind(node, columnar.ConstMetaTuple) || owner != columnar.None && scope.ConstType(node) == columnar.Metadata,
		"what is attached is not a metadata node")
	to.Add(owner, d.shared(&d.Attachments.Name, row), node)
}
