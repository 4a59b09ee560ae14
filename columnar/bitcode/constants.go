package bitcode

import (
	"encoding/binary"
	"unsafe"

	"github.com/batchc/batchc/columnar"
)

// readConstants reads a constants block of the module or of a function.
func (t *valueTable) readConstants(r *reader, c *cursor) {
	table, types := t.constants, &r.module.Types
	firstSlot, firstOperand := len(t.slots), len(table.Operands)
	typ, maxData := columnar.I32, min(dataAllowance+maxExpansion*c.bytes(), maxFileSize)
	for {
		var v columnar.Value
		switch code, fields := c.next(); code {
		case endOfBlock:
			if len(table.Operands) > firstOperand {
				t.linkConstants(r, firstSlot)
			}
			return
		case subBlock:
			continue
		case constSetType:
			need(fields, 1)
			typ = r.typeAt(fields[0])
			if kind := types.Kind[typ]; kind == columnar.TypeVoid || kind == columnar.TypeFunction ||
				kind == columnar.TypeLabel || kind == columnar.TypeMetadata {
				panic(damaged("a constant has a type that has no values"))
			}
			continue
		case constNull:
			v = table.AddZero(types, typ)
		case constUndef:
			v = table.Add(columnar.ConstUndef, typ, 0)
		case constPoison:
			v = table.Add(columnar.ConstPoison, typ, 0)
		case constInteger, constWideInteger, constFloat:
			need(fields, 1)
			if code == constInteger && typ-columnar.I1 <= columnar.I64-columnar.I1 {
				v = table.Add(columnar.ConstInt, typ, uint64(columnar.SignExtend(uint64(unrotate(fields[0])), types.Len[typ])))
			} else if v = addNumber(table, types, types.Scalar(typ), code, fields); types.IsVector(typ) {
				v = table.Add(columnar.ConstSplat, typ, 0, v)
			}
			if len(table.Data) > maxData {
				panic(unsupported("wide integers that are over %d times the size of their records", maxExpansion))
			}
		case constString, constCString:
			v = addString(table, types, typ, c.text(fields), code == constCString)
		case constData:
			v = addElements(table, types, typ, fields)
		case constAggregate:
			if kind := types.Kind[typ]; kind != columnar.TypeVector && !types.IsAggregate(typ) ||
				types.ElementCount(typ) != uint64(len(fields)) {
				panic(damaged("an aggregate constant does not fit its type"))
			}
			for _, field := range fields {
				table.Operands = append(table.Operands, pending(field))
			}
			v = table.Add(columnar.ConstAggregate, typ, 0)
		case constAsm, constAsmBefore14, constAsmBefore13:
			if code == constAsm && len(fields) > 0 {
				fields = fields[1:] // the signature, which each call repeats
			}
			v = addAsm(table, c, fields)
		default:
			v = r.addSymbolic(table, typ, code, fields)
		}
		t.define(v, typ)
	}
}

// dataAllowance is the data that any block of constants may stand for. A short record can ask for a megabyte.
const dataAllowance = 4 << 20

// addNumber adds an integer or a floating-point number.
func addNumber(table *columnar.Constants, types *columnar.Types, typ columnar.TypeID, code uint64, fields []uint64) columnar.Value {
	width, start := types.Len[typ], len(table.Data)
	switch kind := types.Kind[typ]; {
	case code == constFloat && kind == columnar.TypeFloat:
		if width <= 64 {
			return table.Add(columnar.ConstFloat, typ, columnar.ZeroExtend(fields[0], width))
		}
		need(fields, 2)
		low, high := fields[0], fields[1]
		if typ == columnar.X86FP80 { // stored as its top 64 bits, then its lowest 16
			low, high = low<<16|high&0xffff, low>>48
		}
		table.Data = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(table.Data, low), high)
	case code == constFloat || kind != columnar.TypeInt:
		panic(damaged("a number does not fit its type"))
	case width <= 64 || code == constInteger:
		return table.AddInt(types, typ, unrotate(fields[0]))
	default:
		for i := 0; uint64(i)*64 < width; i++ {
			word := columnar.ZeroExtend(uint64(unrotate(optional(fields, i))), min(width-uint64(i)*64, 64))
			table.Data = binary.LittleEndian.AppendUint64(table.Data, word)
		}
	}
	table.Data = table.Data[:start+int(width+7)/8]
	return table.Add(columnar.ConstData, typ, table.SpanFrom(start))
}

// elementBytes returns the size of the count numbers that a constant of this type must hold.
func elementBytes(types *columnar.Types, typ columnar.TypeID, count int) int {
	if kind := types.Kind[typ]; (kind == columnar.TypeArray || kind == columnar.TypeVector) && types.Len[typ] == uint64(count) {
		switch element := types.Elem(typ); element {
		case columnar.I8, columnar.I16, columnar.I32, columnar.I64, columnar.Half, columnar.BFloat, columnar.Float, columnar.Double:
			return int(types.Len[element] / 8)
		}
	}
	panic(damaged("constant data does not fit its type"))
}

func addString(table *columnar.Constants, types *columnar.Types, typ columnar.TypeID, text []byte, terminate bool) columnar.Value {
	start := len(table.Data)
	if table.Data = append(table.Data, text...); terminate {
		table.Data = append(table.Data, 0)
	}
	if elementBytes(types, typ, len(table.Data)-start) != 1 {
		panic(damaged("a string does not fit its type"))
	}
	return table.Add(columnar.ConstData, typ, table.SpanFrom(start))
}

func addElements(table *columnar.Constants, types *columnar.Types, typ columnar.TypeID, fields []uint64) columnar.Value {
	size, start, data := elementBytes(types, typ, len(fields)), len(table.Data), table.Data
	if start+size*len(fields) > maxFileSize {
		panic(unsupported("2 GiB or more of constant data"))
	}
	for _, field := range fields {
		data = binary.LittleEndian.AppendUint64(data, field)[:len(data)+size]
	}
	table.Data = data
	return table.Add(columnar.ConstData, typ, table.SpanFrom(start))
}

// maxConstraints bounds the work for each call of inline assembly.
const maxConstraints = 1 << 14

// addAsm adds inline assembly from its flags, its counted text and its counted constraints.
func addAsm(table *columnar.Constants, c *cursor, fields []uint64) columnar.Value {
	need(fields, 3)
	text, rest := counted(fields[1:])
	constraints, _ := counted(rest)
	if len(constraints) > maxConstraints {
		panic(unsupported("inline assembly with over %d bytes of constraints", maxConstraints))
	}
	chars := c.text(fields[2:]) // the second count lies between the two
	view := unsafe.String(unsafe.SliceData(chars), len(chars))
	return table.AddAsm(columnar.InlineAsm{
		Text: view[:len(text)], Constraints: view[len(text)+1:][:len(constraints)], Flags: columnar.AsmFlags(fields[0] & 15),
	})
}

// counted splits off a list that starts with its length.
func counted(fields []uint64) (list, rest []uint64) {
	if len(fields) == 0 || fields[0] >= uint64(len(fields)) {
		panic(errShortRecord)
	}
	return fields[1 : 1+fields[0]], fields[1+fields[0]:]
}
