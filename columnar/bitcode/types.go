package bitcode

import (
	"strconv"

	"github.com/batchc/batchc/columnar"
)

const (
	maxIntWidth     = 1 << 23
	maxAddressSpace = 1<<24 - 1
	// unresolved marks a type whose record has not been turned into a row yet.
	unresolved = columnar.NoType
)

// typeTable maps the file's type numbers to rows, which are fewer: all typed
// pointers of one address space share a row.
type typeTable struct {
	types []columnar.TypeID
	// The records stay, for the old forms that take a type from a typed pointer.
	typeRecords   []typeRecord
	typeFields    []uint64
	typedPointers bool
	memberStack   []columnar.TypeID
}

type typeRecord struct {
	code       uint32
	name       columnar.StringID
	first, end uint32
}

func (t *typeTable) typeAt(number uint64) columnar.TypeID {
	if number >= uint64(len(t.types)) {
		panic(errNoSuchType)
	}
	return t.types[number]
}

func (t *typeTable) fieldsOfType(number uint64) []uint64 {
	record := t.typeRecords[number]
	return t.typeFields[record.first:record.end]
}

// paramPointee returns what parameter i of a function type points to, if it is a typed pointer.
func (t *typeTable) paramPointee(signature uint64, i int) (columnar.TypeID, bool) {
	params := t.fieldsOfType(signature)[2:]
	if i < 0 || i >= len(params) || t.typeRecords[params[i]].code != typeTypedPointer {
		return columnar.NoType, false
	}
	return t.typeAt(t.fieldsOfType(params[i])[0]), true
}

func (r *reader) readTypes(c *cursor) {
	var name columnar.StringID
	for code, fields := range c.records {
		switch code {
		case typeCount:
		case typeName:
			name = r.module.Strings.AddBytes(c.text(fields))
		default:
			r.spend(uint64(8 * len(fields)))
			first := len(r.typeFields)
			r.typeFields = append(r.typeFields, fields...)
			r.typeRecords = append(r.typeRecords, typeRecord{uint32(code), name, uint32(first), uint32(len(r.typeFields))})
			r.types, name = append(r.types, unresolved), 0
		}
	}
	for number := range r.types {
		r.resolveType(uint64(number), 0)
	}
}

// resolveType returns the row of a type, adding its members first: with typed
// pointers, a struct can be used before its record.
func (r *reader) resolveType(number uint64, depth int) columnar.TypeID {
	if r.typeAt(number) == unresolved {
		if depth > columnar.MaxNesting {
			panic(damaged("a type contains itself, or nests deeper than the limit of %d", columnar.MaxNesting))
		}
		r.types[number] = r.buildType(number, depth+1)
	}
	return r.types[number]
}

var keywordTypes = [...]columnar.TypeID{
	typeFloat: columnar.Float, typeDouble: columnar.Double, typeLabel: columnar.Label, typeHalf: columnar.Half,
	typeX86FP80: columnar.X86FP80, typeFP128: columnar.FP128, typePPCFP128: columnar.PPCFP128,
	typeMetadata: columnar.Metadata, typeToken: columnar.Token, typeBFloat: columnar.BFloat, typeAMX: columnar.AMX,
}

func (r *reader) buildType(number uint64, depth int) columnar.TypeID {
	record, fields, table := r.typeRecords[number], r.fieldsOfType(number), &r.module.Types
	var t columnar.Type
	var members []uint64
	switch record.code {
	case typeVoid:
		return columnar.Void
	case typeMMX:
		return table.Add(columnar.VectorOf(1, columnar.I64))
	case typeTypedPointer:
		need(fields, 1)
		r.typedPointers = true
		return r.pointerType(optional(fields, 1))
	case typePointer:
		return r.pointerType(optional(fields, 0))
	case typeInteger:
		if t.Kind, t.Len = columnar.TypeInt, optional(fields, 0); t.Len == 0 || t.Len > maxIntWidth {
			panic(damaged("an integer type of %d bits", t.Len))
		}
	case typeArray, typeVector:
		need(fields, 2)
		t.Kind, t.Len, members = columnar.TypeArray, fields[0], fields[1:2]
		if record.code == typeVector {
			t.Kind = columnar.TypeVector + columnar.TypeKind(optional(fields, 2)&1)
		}
	case typeOpaque:
		t = columnar.Type{Kind: columnar.TypeStruct, Flags: columnar.TypeIdentified | columnar.TypeOpaque, Name: record.name}
	case typeLiteralStruct, typeNamedStruct:
		need(fields, 1)
		t.Kind, t.Flags, members = columnar.TypeStruct, flagIf(fields[0] != 0, columnar.TypePacked), fields[1:]
		if record.code == typeNamedStruct {
			t.Flags, t.Name = t.Flags|columnar.TypeIdentified, record.name
		}
	case typeFunction:
		need(fields, 2)
		t.Kind, t.Flags, members = columnar.TypeFunction, flagIf(fields[0] != 0, columnar.TypeVariadic), fields[1:]
	case typeTarget:
		t.Kind, t.Name = columnar.TypeTarget, r.spellTargetType(record.name, fields, depth)
	default:
		if int(record.code) >= len(keywordTypes) || keywordTypes[record.code] == columnar.Void {
			panic(r.unknown("type code", uint64(record.code)))
		}
		return keywordTypes[record.code]
	}
	base := len(r.memberStack)
	for _, member := range members {
		id := r.resolveType(member, depth)
		r.memberStack = append(r.memberStack, id)
	}
	t.Members, r.memberStack = r.memberStack[base:], r.memberStack[:base]
	checkMembers(table, &t)
	return table.Add(t)
}

// checkMembers refuses the types that have no layout, which must not reach Freeze.
func checkMembers(table *columnar.Types, t *columnar.Type) {
	for i, member := range t.Members {
		kind, valid := table.Kind[member], false
		switch t.Kind {
		case columnar.TypeVector, columnar.TypeScalableVector:
			valid = t.Len-1 < 1<<32-1 && (kind == columnar.TypeInt || kind == columnar.TypeFloat ||
				kind == columnar.TypePointer || kind == columnar.TypeTarget)
		case columnar.TypeFunction:
			valid = kind != columnar.TypeFunction && kind != columnar.TypeLabel &&
				(i > 0 && member != columnar.Void || i == 0 && member != columnar.Metadata)
		default:
			valid = kind != columnar.TypeFunction && member != columnar.Void &&
				member != columnar.Label && member != columnar.Metadata && member != columnar.Token
		}
		if !valid {
			panic(damaged("a type has a member or a length that its kind does not allow"))
		}
	}
}

func (r *reader) pointerType(space uint64) columnar.TypeID {
	if space == 0 {
		return columnar.Ptr
	}
	if space > maxAddressSpace {
		panic(damaged("address space %d is out of range", space))
	}
	return r.module.Types.Add(columnar.Type{Kind: columnar.TypePointer, Len: space})
}

// spellTargetType returns the text of a target type, whose fields are a count of
// types, those types, and numbers.
func (r *reader) spellTargetType(name columnar.StringID, fields []uint64, depth int) columnar.StringID {
	need(fields, 1)
	m := r.module
	text := columnar.AppendQuoted([]byte("target("), m.Strings.Get(name))
	for i, field := range fields[1:] {
		text = append(text, ", "...)
		if uint64(i) >= fields[0] {
			text = strconv.AppendUint(text, field, 10)
			continue
		}
		param := r.resolveType(field, depth)
		r.spendOnSpelling(param, depth)
		text = m.AppendType(text, param)
	}
	return m.Strings.AddBytes(append(text, ')'))
}

// spendOnSpelling charges for spelling a type, which can take time exponential in its record count.
func (r *reader) spendOnSpelling(id columnar.TypeID, depth int) {
	const perType = 16
	types := &r.module.Types
	r.spend(perType + uint64(len(r.module.Strings.Get(types.Name[id]))))
	if depth > columnar.MaxNesting {
		panic(damaged("types nest deeper than the limit of %d", columnar.MaxNesting))
	}
	if types.Flags[id]&columnar.TypeIdentified == 0 {
		for _, member := range types.MembersOf(id) {
			r.spendOnSpelling(member, depth+1)
		}
	}
}

// flagIf returns flag if the condition holds, and else no flags.
func flagIf[T ~uint8 | ~uint16 | ~uint32](condition bool, flag T) T {
	if condition {
		return flag
	}
	return 0
}
