package arrowio

import (
	"sync"

	"github.com/batchc/batchc/columnar"
)

// vocabulary is the dictionary of an enumeration. Files hold the words, so the
// codes and the Go constants may change from release to release.
type vocabulary struct {
	words     []string // by code, distinct
	codes     []int16  // by Go constant
	constants []int    // by code: the first that has the word
	byWord    map[string]int16
}

const noCode int16 = -1

// newVocabulary takes the word of each Go constant, or "" if it has none.
func newVocabulary(names ...string) *vocabulary {
	v := &vocabulary{byWord: make(map[string]int16, len(names))}
	for constant, name := range names {
		code, seen := v.byWord[name]
		if name == "" {
			code = noCode
		} else if !seen {
			code = int16(len(v.words))
			v.words, v.constants, v.byWord[name] = append(v.words, name), append(v.constants, constant), code
		}
		v.codes = append(v.codes, code)
	}
	return v
}

// Enumerations that only the stored form has, or that it extends.
const (
	kindParameter = int(columnar.KindLiteral) + 1 + iota
	kindNull
)

const distinctTuple = int(columnar.ConstMetaDebugInfo) + 1

const (
	ofFunction = iota
	ofResult
	ofParameter
)

// Sets of global flags of which at most one is set, with their words in the same order.
var (
	unnamedAddrFlags = []columnar.GlobalFlags{0, columnar.GlobalUnnamedAddr, columnar.GlobalLocalUnnamedAddr}
	dllStorageFlags  = []columnar.GlobalFlags{0, columnar.GlobalDLLImport, columnar.GlobalDLLExport}
)

var vocabularies = sync.OnceValue(func() map[string]*vocabulary {
	var opcodes []string
	for op := range columnar.NumOpcodes {
		if opcodes = append(opcodes, op.String()); op.Is(columnar.IsInternal) {
			opcodes[op] = ""
		}
	}
	tlsModels := columnar.TLSModelNames
	tlsModels[columnar.GeneralDynamic] = "generaldynamic"
	return map[string]*vocabulary{
		"opcode":       newVocabulary(opcodes...),
		"flags":        newVocabulary(flagSets().names...),
		"predicate":    newVocabulary(columnar.PredicateNames[:]...),
		"ordering":     newVocabulary(columnar.OrderingNames[:]...),
		"rmw":          newVocabulary(columnar.RMWNames[:]...),
		"tail":         newVocabulary(columnar.TailKindNames[:]...),
		"linkage":      newVocabulary(columnar.LinkageNames[:]...),
		"visibility":   newVocabulary(columnar.VisibilityNames[:]...),
		"tls":          newVocabulary(tlsModels[:]...),
		"comdat":       newVocabulary(columnar.ComdatKindNames[:]...),
		"unnamed_addr": newVocabulary("", "unnamed_addr", "local_unnamed_addr"),
		"dll_storage":  newVocabulary("", "dllimport", "dllexport"),
		"applies_to":   newVocabulary([]string{ofFunction: "function", ofResult: "result", ofParameter: "parameter"}...),
		"global": newVocabulary([]string{columnar.GlobalVariable: "variable", columnar.GlobalFunction: "function",
			columnar.GlobalAlias: "alias", columnar.GlobalIFunc: "ifunc"}...),
		"operand": newVocabulary([]string{columnar.KindRow: "instruction", columnar.KindConst: "constant",
			columnar.KindLocalConst: "constant", columnar.KindGlobal: "global", columnar.KindBlock: "block",
			columnar.KindLiteral: "literal", kindParameter: "parameter", kindNull: "null"}...),
		"type": newVocabulary([]string{columnar.TypeVoid: "void", columnar.TypeInt: "integer", columnar.TypeFloat: "float",
			columnar.TypePointer: "pointer", columnar.TypeVector: "vector", columnar.TypeScalableVector: "scalable_vector",
			columnar.TypeArray: "array", columnar.TypeStruct: "struct", columnar.TypeFunction: "function",
			columnar.TypeLabel: "label", columnar.TypeMetadata: "metadata", columnar.TypeToken: "token",
			columnar.TypeAMX: "x86_amx", columnar.TypeTarget: "target"}...),
		"constant": newVocabulary([]string{columnar.ConstInt: "integer", columnar.ConstFloat: "float",
			columnar.ConstZero: "zero", columnar.ConstUndef: "undef", columnar.ConstPoison: "poison",
			columnar.ConstData: "data", columnar.ConstAggregate: "aggregate", columnar.ConstSplat: "splat",
			columnar.ConstExpr: "expression", columnar.ConstBlockAddress: "blockaddress",
			columnar.ConstLocalEquiv: "dso_local_equivalent", columnar.ConstNoCFI: "no_cfi", columnar.ConstAsm: "asm",
			columnar.ConstMetaString: "metadata_string", columnar.ConstMetaTuple: "metadata_tuple",
			columnar.ConstMetaValue: "metadata_value", columnar.ConstMetaDebugInfo: "metadata_debug_info",
			distinctTuple: "metadata_distinct_tuple"}...),
	}
})
