package llvmtext

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
)

// This file holds the rules of syntax that the parser and the printer share.

func hasPredicate(op columnar.Opcode) bool {
	return op == columnar.OpICmp || op == columnar.OpFCmp || op == columnar.OpLaneCompare
}

// sharesOperandType reports whether text states one type for both operands of an instruction.
func sharesOperandType(op columnar.Opcode) bool {
	return op.Is(columnar.IsIntBinary|columnar.IsFloatBinary) || hasPredicate(op)
}

// dataWidth returns the size of an element of a ConstData, or zero for a type that cannot be one.
func dataWidth(types *columnar.Types, element columnar.TypeID) int {
	switch element {
	case columnar.I8, columnar.I16, columnar.I32, columnar.I64, columnar.Half, columnar.BFloat, columnar.Float, columnar.Double:
		return int(types.Len[element] / 8)
	}
	return 0
}

// aggregateBrackets returns the brackets around the elements of a constant, or none if the type has no elements.
func aggregateBrackets(types *columnar.Types, t columnar.TypeID) (open, closing string) {
	switch kind := types.Kind[t]; {
	case kind == columnar.TypeArray:
		return "[", "]"
	case kind == columnar.TypeVector:
		return "<", ">"
	case kind != columnar.TypeStruct:
		return "", ""
	case types.Flags[t]&columnar.TypePacked != 0:
		return "<{", "}>"
	}
	return "{", "}"
}

// asmFlagWords spells each of the AsmFlags, by its bit's position.
var asmFlagWords = []string{"sideeffect", "alignstack", "inteldialect", "unwind"}

// globalFlagWords spells the flags that are a word each, by their bit's position.
var globalFlagWords = [...]string{2: "dso_local", "unnamed_addr", "local_unnamed_addr", "externally_initialized",
	"dllimport", "dllexport"}

func globalFlagWord(flag columnar.GlobalFlags) string {
	return globalFlagWords[bits.TrailingZeros16(uint16(flag))]
}

// globalKindWords spells each kind of global after its name.
var globalKindWords = []string{columnar.GlobalVariable: "global", columnar.GlobalAlias: "alias", columnar.GlobalIFunc: "ifunc"}

// impliesLocal reports whether a global is dso_local without saying so.
func impliesLocal(linkage columnar.Linkage, visibility columnar.Visibility) bool {
	return linkage.IsLocal() || visibility != columnar.DefaultVisibility && linkage != columnar.ExternWeak
}
