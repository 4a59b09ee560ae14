package arrowio

import "reflect"

// irTables are the tables that hold the IR. docs/schema.md gives their meaning.
// A change to a name, a type or a meaning needs a new Version.
type irTables struct {
	Modules          moduleTable
	Types            typeTable
	TypeMembers      typeMemberTable
	Globals          globalTable
	Comdats          comdatTable
	Attributes       attributeTable
	AttributeLists   attributeListTable
	Files            fileTable
	Constants        constantTable
	ConstantOperands constantOperandTable
	Attachments      attachmentTable
	Locations        locationTable
	Functions        functionTable
	Parameters       parameterTable
	Blocks           blockTable
	Instructions     instructionTable
	Operands         operandTable
	Calls            callTable
	Bundles          bundleTable
	Atomics          atomicTable
}

// newIRTables returns empty tables, and a list of them.
func newIRTables() (ir *irTables, list []*Table) {
	ir = new(irTables)
	for _, rows := range reflect.ValueOf(ir).Elem().Fields() {
		list = append(list, bind(rows.Addr().Interface().(Rows)))
	}
	return ir, list
}

type moduleTable struct {
	Table         `name:"modules"`
	Name          Text  `name:"name"`
	Path          Text  `name:"path"`
	Status        Text  `name:"status"`
	Error         Text  `name:"error,optional"`
	Cause         Text  `name:"cause,optional"`
	CompileError  Text  `name:"compile_error,optional"`
	SourceFile    Text  `name:"source_file,optional"`
	Triple        Text  `name:"triple,optional"`
	DataLayout    Text  `name:"data_layout,optional"`
	Asm           Text  `name:"asm,optional"`
	Functions     Int64 `name:"function_count"`
	Instructions  Int64 `name:"instruction_count"`
	LastID        Int64 `name:"last_id"`
	Language      Text  `name:"language,optional"`
	PackageSource Text  `name:"package_source,optional"`
	License       Text  `name:"license_expression,optional"`
	Properties    Text  `name:"properties,optional"`
}

type typeTable struct {
	Table      `name:"types"`
	ID         Int64  `name:"type_id"`
	Kind       word   `name:"kind" words:"type"`
	Text       Text   `name:"text,optional"`
	Name       Text   `name:"name,optional"`
	Length     Signed `name:"length,optional"`
	Packed     Bool   `name:"is_packed"`
	Variadic   Bool   `name:"is_variadic"`
	Identified Bool   `name:"is_identified"`
	Opaque     Bool   `name:"is_opaque"`
	Size       Int64  `name:"size,optional" derived:""`
	Align      Int64  `name:"align,optional" derived:""`
}

type typeMemberTable struct {
	Table    `name:"type_members"`
	Type     Int64 `name:"type_id"`
	Position Int32 `name:"position" derived:""`
	Member   Int64 `name:"member_type_id"`
	Offset   Int64 `name:"byte_offset,optional" derived:""`
}

type globalTable struct {
	Table                 `name:"globals"`
	ID                    Int64 `name:"global_id"`
	Kind                  word  `name:"kind" words:"global"`
	Name                  Text  `name:"name,optional"`
	Type                  Int64 `name:"type_id"`
	AddressType           Int64 `name:"address_type_id"`
	Linkage               word  `name:"linkage" words:"linkage"`
	Visibility            word  `name:"visibility" words:"visibility"`
	TLS                   word  `name:"thread_local,optional" words:"tls"`
	UnnamedAddr           word  `name:"unnamed_addr,optional" words:"unnamed_addr"`
	DLLStorage            word  `name:"dll_storage,optional" words:"dll_storage"`
	Defined               Bool  `name:"is_defined"`
	Constant              Bool  `name:"is_constant"`
	DSOLocal              Bool  `name:"is_dso_local"`
	ExternallyInitialized Bool  `name:"is_externally_initialized"`
	LargeCodeModel        Bool  `name:"has_large_code_model"`
	Align                 Int64 `name:"align,optional"`
	Section               Text  `name:"section,optional"`
	Comdat                Int64 `name:"comdat_id,optional"`
	Init                  Int64 `name:"initializer_id,optional"`
	Attrs                 Int64 `name:"attribute_list_id,optional"`
	Conv                  Text  `name:"calling_convention,optional"`
	GC                    Text  `name:"gc,optional"`
	Personality           Int64 `name:"personality_id,optional"`
	Prefix                Int64 `name:"prefix_id,optional"`
	Prologue              Int64 `name:"prologue_id,optional"`
}

type comdatTable struct {
	Table `name:"comdats"`
	ID    Int64 `name:"comdat_id"`
	Name  Text  `name:"name"`
	Kind  word  `name:"selection" words:"comdat"`
}

type attributeTable struct {
	Table    `name:"attributes"`
	Set      Int64  `name:"attribute_set_id"`
	Name     Text   `name:"name"`
	IsString Bool   `name:"is_string"`
	Number   Signed `name:"number,optional"`
	Type     Int64  `name:"type_id,optional"`
	Text     Text   `name:"text,optional"`
}

type attributeListTable struct {
	Table     `name:"attribute_lists"`
	List      Int64 `name:"attribute_list_id"`
	AppliesTo word  `name:"applies_to" words:"applies_to" derived:""`
	Position  Int32 `name:"position,optional" derived:""`
	Set       Int64 `name:"attribute_set_id,optional"`
}

type fileTable struct {
	Table     `name:"files"`
	ID        Int64 `name:"file_id"`
	Name      Text  `name:"name"`
	Directory Text  `name:"directory"`
}

type constantTable struct {
	Table       `name:"constants"`
	ID          Int64  `name:"constant_id"`
	Kind        word   `name:"kind" words:"constant"`
	Type        Int64  `name:"type_id"`
	Integer     Signed `name:"int_value,optional"`
	Float       float  `name:"float_value,optional" derived:""`
	Data        Bytes  `name:"data,optional"`
	Op          word   `name:"opcode,optional" words:"opcode"`
	Flags       word   `name:"flags,optional" words:"flags"`
	Predicate   word   `name:"predicate,optional" words:"predicate"`
	ElementType Int64  `name:"element_type_id,optional"`
	Batch       Int32  `name:"batch,optional"`
}

// operandColumns are the columns that both tables of operands have.
type operandColumns struct {
	user     *Int64
	position *Int32
	kind     *word
	value    *Int64
	literal  *Int32
}

type constantOperandTable struct {
	Table    `name:"constant_operands"`
	User     Int64 `name:"constant_id"`
	Position Int32 `name:"position" derived:""`
	Kind     word  `name:"kind" words:"operand" derived:""`
	Value    Int64 `name:"value_id,optional"`
	Literal  Int32 `name:"literal,optional"`
}

func (t *constantOperandTable) operands() operandColumns {
	return operandColumns{&t.User, &t.Position, &t.Kind, &t.Value, &t.Literal}
}

type operandTable struct {
	Table    `name:"operands"`
	User     Int64 `name:"instruction_id"`
	Position Int32 `name:"position" derived:""`
	Kind     word  `name:"kind" words:"operand" derived:""`
	Value    Int64 `name:"value_id,optional"`
	Literal  Int32 `name:"literal,optional"`
}

func (t *operandTable) operands() operandColumns {
	return operandColumns{&t.User, &t.Position, &t.Kind, &t.Value, &t.Literal}
}

type attachmentTable struct {
	Table `name:"attachments"`
	Owner Int64 `name:"owner_id"`
	Name  Text  `name:"name"`
	Node  Int64 `name:"node_id"`
}

type locationTable struct {
	Table  `name:"locations"`
	ID     Int64 `name:"location_id"`
	File   Int64 `name:"file_id"`
	Line   Int64 `name:"line"`
	Column Int64 `name:"col"`
	Batch  Int32 `name:"batch"`
}

type functionTable struct {
	Table        `name:"functions"`
	ID           Int64 `name:"function_id"`
	Name         Text  `name:"name,optional" derived:""`
	Type         Int64 `name:"type_id" derived:""`
	Hash         Int64 `name:"structural_hash" derived:""`
	Blocks       Int32 `name:"block_count" derived:""`
	Instructions Int32 `name:"instruction_count" derived:""`
	Location     Int64 `name:"location_id,optional"`
	Batch        Int32 `name:"batch"`
}

type parameterTable struct {
	Table    `name:"parameters"`
	ID       Int64 `name:"parameter_id"`
	Function Int64 `name:"function_id"`
	Position Int32 `name:"position" derived:""`
	Type     Int64 `name:"type_id"`
	Name     Text  `name:"name,optional"`
}

type blockTable struct {
	Table        `name:"blocks"`
	ID           Int64 `name:"block_id"`
	Function     Int64 `name:"function_id"`
	Position     Int32 `name:"position" derived:""`
	Name         Text  `name:"name,optional"`
	Instructions Int32 `name:"instruction_count" derived:""`
}

type instructionTable struct {
	Table       `name:"instructions"`
	ID          Int64 `name:"instruction_id"`
	Function    Int64 `name:"function_id" derived:""`
	Block       Int64 `name:"block_id"`
	Op          word  `name:"opcode" words:"opcode"`
	Type        Int64 `name:"type_id"`
	Name        Text  `name:"name,optional"`
	Callee      Text  `name:"callee,optional" derived:""`
	Flags       word  `name:"flags,optional" words:"flags"`
	Predicate   word  `name:"predicate,optional" words:"predicate"`
	Align       Int64 `name:"align,optional"`
	ElementType Int64 `name:"element_type_id,optional"`
	Location    Int64 `name:"location_id,optional"`
}

type callTable struct {
	Table       `name:"calls"`
	Instruction Int64 `name:"instruction_id"`
	Signature   Int64 `name:"function_type_id,optional"`
	Args        Int32 `name:"argument_count"`
	Attrs       Int64 `name:"attribute_list_id,optional"`
	Conv        Text  `name:"calling_convention"`
	Tail        word  `name:"tail,optional" words:"tail"`
}

type bundleTable struct {
	Table       `name:"bundles"`
	Instruction Int64 `name:"instruction_id"`
	Tag         Text  `name:"tag"`
	First       Int32 `name:"first_operand" derived:""`
	Size        Int32 `name:"operand_count"`
}

type atomicTable struct {
	Table       `name:"atomics"`
	Instruction Int64 `name:"instruction_id"`
	Ordering    word  `name:"ordering" words:"ordering"`
	Failure     word  `name:"failure_ordering,optional" words:"ordering"`
	Operation   word  `name:"operation,optional" words:"rmw"`
	Scope       Text  `name:"sync_scope,optional"`
}
