package columnar

import (
	"strconv"
	"strings"
)

// AppendIntrinsicName appends the name of an intrinsic with the suffixes that a call of these types gives it.
func AppendIntrinsicName(out []byte, m *Module, intrinsic Intrinsic, result TypeID, args []TypeID) []byte {
	out = append(out, intrinsic.String()...)
	resultLetters, paramLetters, _ := strings.Cut(intrinsic.Info().Signature, "(")
	results := []TypeID{result}
	if strings.HasPrefix(resultLetters, "{") {
		resultLetters, results = resultLetters[1:], m.Types.MembersOf(result)
	}
	var seen [256]bool
	overload := func(letters string, types []TypeID) {
		for i := range min(len(letters), len(types)) {
			if letter := letters[i]; letter-'A' < 26 && letter != 'M' && !seen[letter] {
				out, seen[letter] = AppendTypeSuffix(out, m, types[i]), true
			}
		}
	}
	overload(resultLetters, results)
	overload(paramLetters, args)
	return out
}

// AppendTypeSuffix appends the suffix that stands for a type in the name of an intrinsic.
func AppendTypeSuffix(out []byte, m *Module, t TypeID) []byte {
	return appendMangled(append(out, '.'), m, t)
}

var mangledKeywords = [...]string{Void: "isVoid", Half: "f16", BFloat: "bf16", Float: "f32", Double: "f64",
	X86FP80: "f80", FP128: "f128", PPCFP128: "ppcf128", Metadata: "Metadata", Token: "token", AMX: "x86amx"}

// mangledPrefixes stand before the length of a type.
var mangledPrefixes = [TypeTarget + 1]string{TypeInt: "i", TypePointer: "p", TypeVector: "v",
	TypeScalableVector: "nxv", TypeArray: "a"}

func appendMangled(out []byte, m *Module, t TypeID) []byte {
	types, closing := &m.Types, ""
	switch kind := types.Kind[t]; {
	case int(t) < len(mangledKeywords) && mangledKeywords[t] != "":
		return append(out, mangledKeywords[t]...)
	case mangledPrefixes[kind] != "":
		out = strconv.AppendUint(append(out, mangledPrefixes[kind]...), types.Len[t], 10)
	case types.Name[t] != 0 || types.Flags[t]&TypeIdentified != 0:
		return append(append(append(out, "s_"...), m.Strings.Get(types.Name[t])...), 's')
	case kind == TypeStruct:
		out, closing = append(out, "sl_"...), "s"
	case types.Flags[t]&TypeVariadic != 0:
		out, closing = append(out, "f_"...), "varargf"
	default:
		out, closing = append(out, "f_"...), "f"
	}
	for _, member := range types.MembersOf(t) {
		out = appendMangled(out, m, member)
	}
	return append(out, closing...)
}
