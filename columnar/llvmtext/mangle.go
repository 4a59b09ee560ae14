package llvmtext

import (
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// appendIntrinsicName appends the name of an intrinsic with the suffixes that a call of these types gives it.
func appendIntrinsicName(out []byte, m *columnar.Module, intrinsic columnar.Intrinsic, result columnar.TypeID, args []columnar.TypeID) []byte {
	out = append(out, intrinsic.String()...)
	resultLetters, paramLetters, _ := strings.Cut(intrinsic.Info().Signature, "(")
	results := []columnar.TypeID{result}
	if strings.HasPrefix(resultLetters, "{") {
		resultLetters, results = resultLetters[1:], m.Types.MembersOf(result)
	}
	var seen [256]bool
	overload := func(letters string, types []columnar.TypeID) {
		for i := range min(len(letters), len(types)) {
			if letter := letters[i]; letter-'A' < 26 && letter != 'M' && !seen[letter] {
				out, seen[letter] = appendSuffix(out, m, types[i]), true
			}
		}
	}
	overload(resultLetters, results)
	overload(paramLetters, args)
	return out
}

func appendSuffix(out []byte, m *columnar.Module, t columnar.TypeID) []byte {
	return appendMangled(append(out, '.'), m, t)
}

var mangledKeywords = [...]string{columnar.Void: "isVoid", columnar.Half: "f16", columnar.BFloat: "bf16", columnar.Float: "f32", columnar.Double: "f64",
	columnar.X86FP80: "f80", columnar.FP128: "f128", columnar.PPCFP128: "ppcf128", columnar.Metadata: "Metadata", columnar.Token: "token", columnar.AMX: "x86amx"}

// mangledPrefixes stand before the length of a type.
var mangledPrefixes = [columnar.TypeTarget + 1]string{columnar.TypeInt: "i", columnar.TypePointer: "p", columnar.TypeVector: "v",
	columnar.TypeScalableVector: "nxv", columnar.TypeArray: "a"}

func appendMangled(out []byte, m *columnar.Module, t columnar.TypeID) []byte {
	types, closing := &m.Types, ""
	switch kind := types.Kind[t]; {
	case int(t) < len(mangledKeywords) && mangledKeywords[t] != "":
		return append(out, mangledKeywords[t]...)
	case mangledPrefixes[kind] != "":
		out = strconv.AppendUint(append(out, mangledPrefixes[kind]...), types.Len[t], 10)
	case types.Name[t] != 0 || types.Flags[t]&columnar.TypeIdentified != 0:
		return append(append(append(out, "s_"...), m.Strings.Get(types.Name[t])...), 's')
	case kind == columnar.TypeStruct:
		out, closing = append(out, "sl_"...), "s"
	case types.Flags[t]&columnar.TypeVariadic != 0:
		out, closing = append(out, "f_"...), "varargf"
	default:
		out, closing = append(out, "f_"...), "f"
	}
	for _, member := range types.MembersOf(t) {
		out = appendMangled(out, m, member)
	}
	return append(out, closing...)
}
