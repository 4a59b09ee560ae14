package columnar

import "strconv"

// TypeString spells a type as LLVM text does.
func (m *Module) TypeString(id TypeID) string { return string(m.AppendType(nil, id)) }

// AppendType appends the spelling of a type. An identified struct without a
// name is numbered by its ID. Module.Freeze bounds the nesting.
func (m *Module) AppendType(out []byte, id TypeID) []byte {
	t := &m.Types
	if id < firstOtherInt && TypeKeywords[id] != "" {
		return append(out, TypeKeywords[id]...)
	}
	switch t.Kind[id] {
	case TypeInt:
		return strconv.AppendUint(append(out, 'i'), t.Len[id], 10)
	case TypePointer:
		if id == Ptr {
			return append(out, "ptr"...)
		}
		return append(strconv.AppendUint(append(out, "ptr addrspace("...), t.Len[id], 10), ')')
	case TypeVector:
		return m.appendSequence(out, id, "<", '>')
	case TypeScalableVector:
		return m.appendSequence(out, id, "<vscale x ", '>')
	case TypeArray:
		return m.appendSequence(out, id, "[", ']')
	case TypeFunction:
		out = m.appendTypes(append(m.AppendType(out, t.Elem(id)), " ("...), t.Params(id))
		if t.Flags[id]&TypeVariadic != 0 {
			if len(t.Params(id)) > 0 {
				out = append(out, ", "...)
			}
			out = append(out, "..."...)
		}
		return append(out, ')')
	case TypeTarget:
		return append(out, m.Strings.Get(t.Name[id])...)
	}
	switch {
	case t.Flags[id]&TypeIdentified == 0:
		return m.AppendStructBody(out, id)
	case t.Name[id] == 0:
		return strconv.AppendUint(append(out, '%'), uint64(id), 10)
	}
	return AppendName(append(out, '%'), m.Strings.Get(t.Name[id]))
}

// AppendStructBody appends the fields of a struct in their braces.
func (m *Module) AppendStructBody(out []byte, id TypeID) []byte {
	flags, fields := m.Types.Flags[id], m.Types.MembersOf(id)
	if flags&TypeOpaque != 0 {
		return append(out, "opaque"...)
	}
	if flags&TypePacked != 0 {
		out = append(out, '<')
	}
	if len(fields) == 0 {
		out = append(out, "{}"...)
	} else {
		out = append(m.appendTypes(append(out, "{ "...), fields), " }"...)
	}
	if flags&TypePacked != 0 {
		out = append(out, '>')
	}
	return out
}

func (m *Module) appendSequence(out []byte, id TypeID, open string, closing byte) []byte {
	out = strconv.AppendUint(append(out, open...), m.Types.Len[id], 10)
	return append(m.AppendType(append(out, " x "...), m.Types.Elem(id)), closing)
}

func (m *Module) appendTypes(out []byte, ids []TypeID) []byte {
	for i, id := range ids {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = m.AppendType(out, id)
	}
	return out
}

// IsNameByte reports whether c may stand in a name without quotes.
func IsNameByte(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '.' || c == '_' || c == '-' || c == '$'
}

// AppendName appends a name as LLVM text spells it after its sigil.
func AppendName(out []byte, name string) []byte {
	plain := name != "" && name[0]-'0' >= 10
	for i := 0; plain && i < len(name); i++ {
		plain = IsNameByte(name[i])
	}
	if plain {
		return append(out, name...)
	}
	return AppendQuoted(out, name)
}

// AppendQuoted appends text as an LLVM string literal.
func AppendQuoted(out []byte, text string) []byte {
	const digits = "0123456789ABCDEF"
	out = append(out, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\\':
			out = append(out, `\\`...)
		case c < ' ' || c > '~' || c == '"':
			out = append(out, '\\', digits[c>>4], digits[c&15])
		default:
			out = append(out, c)
		}
	}
	return append(out, '"')
}
