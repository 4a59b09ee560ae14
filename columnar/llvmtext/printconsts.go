package llvmtext

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/batchc/batchc/columnar"
)

func (s *Speller) constant(v columnar.Value) *Speller {
	c := s.b.Const(v)
	switch t := c.Type(); c.Kind() {
	case columnar.ConstInt, columnar.ConstFloat:
		s.scalar(t, c.Bits())
	case columnar.ConstZero:
		s.zero(c)
	case columnar.ConstUndef:
		s.put("undef")
	case columnar.ConstPoison:
		s.put("poison")
	case columnar.ConstData:
		s.data(c)
	case columnar.ConstAggregate:
		open, closing := aggregateBrackets(&s.m.Types, t)
		padded := s.m.Types.Kind[t] == columnar.TypeStruct && len(c.Operands()) > 0
		s.put(open).word(padded, "").typedList(c.Operands()).word(padded, "").put(closing)
	case columnar.ConstSplat:
		s.put("splat (").typedList(c.Operands()).put(")")
	case columnar.ConstExpr:
		s.expression(c)
	case columnar.ConstBlockAddress:
		s.put("blockaddress(").value(c.Operands()[0]).put(", %" + originPrefix).value(c.Operands()[1]).put(")")
	case columnar.ConstLocalEquiv:
		s.put("dso_local_equivalent ").value(c.Operands()[0])
	case columnar.ConstNoCFI:
		s.put("no_cfi ").value(c.Operands()[0])
	case columnar.ConstAsm:
		asm := c.Asm()
		s.put("asm ")
		for i, word := range asmFlagWords {
			s.word(asm.Flags>>i&1 != 0, word)
		}
		s.quoted(asm.Text).put(", ").quoted(asm.Constraints)
	case columnar.ConstExternal:
		s.helper(c.Text(), columnar.Void, nil)
	case columnar.ConstMetaString:
		s.put("!").quoted(c.Text())
	case columnar.ConstMetaValue:
		s.typed(c.Operands()[0])
	case columnar.ConstMetaTuple, columnar.ConstMetaDebugInfo:
		s.node(v)
	}
	return s
}

// scalar appends an integer or floating-point number of at most 64 bits.
func (s *Speller) scalar(t columnar.TypeID, encoding uint64) *Speller {
	switch t {
	case columnar.I1:
		s.out = strconv.AppendBool(s.out, encoding != 0)
	case columnar.Half, columnar.BFloat:
		s.out = appendHex(append(s.out, '0', 'x', floatFormats[t].letter), encoding, 4)
	case columnar.Float:
		s.out = appendDouble(s.out, widenFloat(uint32(encoding)))
	case columnar.Double:
		s.out = appendDouble(s.out, encoding)
	default:
		s.out = strconv.AppendInt(s.out, columnar.SignExtend(encoding, s.m.Types.Len[t]), 10)
	}
	return s
}

func appendHex(out []byte, n uint64, digits int) []byte {
	for shift := 4 * (digits - 1); shift >= 0; shift -= 4 {
		out = append(out, "0123456789ABCDEF"[n>>shift&15])
	}
	return out
}

// appendDouble uses six significant decimal digits if they are exact, and else hexadecimal.
func appendDouble(out []byte, encoding uint64) []byte {
	if value := math.Float64frombits(encoding); !math.IsNaN(value) && !math.IsInf(value, 0) {
		decimal := strconv.AppendFloat(out, value, 'e', 5, 64)
		if back, err := strconv.ParseFloat(string(decimal[len(out):]), 64); err == nil && back == value {
			return slices.Insert(decimal, bytes.LastIndexByte(decimal, 'e'), '0')
		}
	}
	return appendHex(append(out, "0x"...), encoding, 16)
}

// appendInteger appends an integer constant of any width as a signed decimal.
func appendInteger(out []byte, types *columnar.Types, c columnar.Const) []byte {
	if c.Kind() != columnar.ConstData {
		return strconv.AppendInt(out, int64(c.Bits()), 10)
	}
	bigEndian := slices.Clone(c.Data())
	slices.Reverse(bigEndian)
	n, width := new(big.Int).SetBytes(bigEndian), uint(types.Len[c.Type()])
	if uint(n.BitLen()) == width {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), width))
	}
	return n.Append(out, 10)
}

func (s *Speller) wideFloat(t columnar.TypeID, data []byte) {
	s.out = append(s.out, '0', 'x', floatFormats[t].letter)
	for i := range int(s.m.Types.Len[t] / 8) {
		s.out = appendHex(s.out, uint64(data[wideFloatByte(t, i)]), 2)
	}
}

func (s *Speller) zero(c columnar.Const) {
	switch s.m.Types.Kind[c.Type()] {
	case columnar.TypePointer:
		s.put("null")
	case columnar.TypeToken:
		s.put("none")
	case columnar.TypeInt:
		s.put("0")
	case columnar.TypeFloat:
		s.wideFloat(c.Type(), make([]byte, 16))
	default:
		s.put("zeroinitializer")
	}
}

func (s *Speller) data(c columnar.Const) {
	types, t, data := &s.m.Types, c.Type(), c.Data()
	switch kind := types.Kind[t]; {
	case kind == columnar.TypeInt:
		s.out = appendInteger(s.out, types, c)
		return
	case kind == columnar.TypeFloat:
		s.wideFloat(t, data)
		return
	case kind == columnar.TypeArray && types.Elem(t) == columnar.I8:
		s.put("c").quoted(c.Text())
		return
	}
	element := types.Elem(t)
	width := dataWidth(types, element)
	open, closing := aggregateBrackets(types, t)
	if types.IsVector(t) && bytes.Equal(data[width:], data[:len(data)-width]) {
		open, closing, data = "splat (", ")", data[:width]
	}
	s.put(open)
	var word [8]byte
	for at := 0; at < len(data); at += width {
		copy(word[:], data[at:at+width])
		s.comma(at).typ(element).put(" ").scalar(element, binary.LittleEndian.Uint64(word[:]))
	}
	s.put(closing)
}

func (s *Speller) expression(c columnar.Const) {
	op, flags, aux := c.Expr()
	s.opcode(op, flags).put(" (")
	if op == columnar.OpGetElementPtr {
		s.typ(columnar.TypeID(aux)).put(", ")
	}
	if s.typedList(c.Operands()); op.Is(columnar.IsCast) {
		s.put(" to ").typ(c.Type())
	}
	s.put(")")
}

// helper appends the name of a function that a pass calls. Unless the module has
// a global of that name, it has the trailer declare it.
func (s *Speller) helper(name string, result columnar.TypeID, params []columnar.TypeID) {
	if !s.p.declared()[name] {
		start := len(s.out)
		s.put("declare ").typ(result).put(" @")
		s.out = append(columnar.AppendName(s.out, name), '(')
		for i, param := range params {
			s.comma(i).typ(param)
		}
		s.p.declareHelper(name, string(s.put(")\n").out[start:]))
		s.out = s.out[:start]
	}
	s.out = columnar.AppendName(append(s.out, '@'), name)
}
