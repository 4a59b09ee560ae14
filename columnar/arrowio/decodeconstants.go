package arrowio

import (
	"slices"

	"github.com/batchc/batchc/columnar"
)

// decodeConstants fills the module's constants, whose batch is negative, or a batch's.
func (d *decoder) decodeConstants(constants *columnar.Constants, batch int) {
	t, operands := &d.Constants, &d.ConstantOperands
	first, end := d.constants.take(ID(batch))
	for row := first; row < end; row++ {
		d.define(t.ID.wide[row], spaceOf(constants.Value(0).Kind()), row-first)
	}
	var parts []columnar.Value
	for row := first; row < end; row++ {
		parts = parts[:0]
		for i, end := d.constantOperands.take(t.ID.wide[row]); i < end; i++ {
			parts = append(parts, d.operand(operands.Value.wide[i], operands.Literal.narrow[i]))
		}
		d.addConstant(constants, row, parts)
	}
}

func isLiteral(v columnar.Value) bool { return v.Kind() == columnar.KindLiteral }

func isConstant(v columnar.Value) bool { return v.IsConst() || v.Kind() == columnar.KindGlobal }

func (d *decoder) addConstant(constants *columnar.Constants, row int, parts []columnar.Value) {
	t := &d.Constants
	kind, typ, data := columnar.ConstKind(t.Kind.at(row)), d.typeOf(t.Type.wide[row]), t.Data.bytesAt(row)
	var content uint64
	if t.Kind.at(row) == distinctTuple {
		kind, content = columnar.ConstMetaTuple, 1
	}
	sound, width := len(parts) == 0, d.m.Types.Len[typ]
	switch kind {
	case columnar.ConstInt:
		content = uint64(t.Integer.wide[row])
		sound = sound && width-1 < 64 && content == uint64(columnar.SignExtend(content, width))
	case columnar.ConstFloat:
		for i, b := range data {
			content |= uint64(b) << (8 * i)
		}
		sound = sound && uint64(8*len(data)) == width
	case columnar.ConstZero:
		sound = sound && (width > 64 || d.m.Types.Kind[typ] != columnar.TypeInt && d.m.Types.Kind[typ] != columnar.TypeFloat)
	case columnar.ConstExpr:
		op := columnar.Opcode(t.Op.at(row))
		var aux columnar.TypeID
		if hasElementType(op) {
			aux = d.typeOf(t.ElementType.wide[row])
		}
		flags := flagsOf(op, &t.Flags, &t.Predicate, row)
		require(flags < columnar.FlagVolatile, "a constant has an instruction's flags")
		constants.AddExpr(op, typ, flags, uint32(aux), parts...)
		return
	case columnar.ConstAggregate, columnar.ConstSplat, columnar.ConstLocalEquiv, columnar.ConstNoCFI:
		sound = true // the verifier's to check
	case columnar.ConstBlockAddress:
		sound = len(parts) == 2 && isLiteral(parts[1])
	case columnar.ConstAsm:
		sound = len(parts) == 2 && isLiteral(parts[0]) && isLiteral(parts[1]) && int(parts[0].Index()) <= len(data)
	case columnar.ConstMetaValue:
		sound = len(parts) == 1 && isConstant(parts[0])
	case columnar.ConstMetaTuple:
		sound = !slices.ContainsFunc(parts, isLiteral)
	}
	require(sound, "a constant's content does not fit its kind")
	if hasData(kind) {
		constants.AddData(kind, typ, data, parts...)
	} else {
		constants.Add(kind, typ, content, parts...)
	}
}

func checkBlockAddresses(constants *columnar.Constants, blockCounts []uint32) {
	for i, kind := range constants.Kind {
		if kind == columnar.ConstBlockAddress {
			parts := constants.At(i).Operands()
			require(parts[0].Kind() == columnar.KindGlobal && parts[1].Index() < blockCounts[parts[0].Global()],
				"a block address names no block")
		}
	}
}
