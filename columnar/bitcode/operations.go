package bitcode

import "github.com/batchc/batchc/columnar"

// The encodings of operations and their flags, which instructions and constant expressions share.

var (
	intOpcodes = [...]columnar.Opcode{
		columnar.OpAdd, columnar.OpSub, columnar.OpMul, columnar.OpUDiv, columnar.OpSDiv, columnar.OpURem, columnar.OpSRem,
		columnar.OpShl, columnar.OpLShr, columnar.OpAShr, columnar.OpAnd, columnar.OpOr, columnar.OpXor,
	}
	floatOpcodes = [len(intOpcodes)]columnar.Opcode{
		0: columnar.OpFAdd, 1: columnar.OpFSub, 2: columnar.OpFMul, 4: columnar.OpFDiv, 6: columnar.OpFRem,
	}
)

func (r *reader) binaryOpcode(field uint64, typ columnar.TypeID) columnar.Opcode {
	if field >= uint64(len(intOpcodes)) {
		panic(r.unknown("binary operation", field))
	}
	if types := &r.module.Types; typ <= columnar.I64 || types.Kind[types.Scalar(typ)] != columnar.TypeFloat {
		return intOpcodes[field]
	}
	if floatOpcodes[field] == columnar.OpInvalid {
		panic(damaged("%s on floating-point numbers", intOpcodes[field]))
	}
	return floatOpcodes[field]
}

func (r *reader) castOpcode(field uint64) columnar.Opcode {
	// The opcodes are in the file's order.
	return columnar.OpTrunc + columnar.Opcode(r.known(field, int(columnar.OpPtrToAddr-columnar.OpTrunc)+1, "cast"))
}

func comparison(field uint64) (columnar.Opcode, columnar.Flags) {
	if field >= uint64(len(columnar.PredicateNames)) || columnar.PredicateNames[field] == "" {
		panic(damaged("unknown comparison %d", field))
	}
	predicate := columnar.Predicate(field)
	if predicate.IsFloat() {
		return columnar.OpFCmp, predicate.Flags()
	}
	return columnar.OpICmp, predicate.Flags()
}

// arithmeticFlags decodes the optional flags of an operation. Their meaning follows
// from the flags that the opcode accepts: fast-math, the two wraps, or a single one.
func arithmeticFlags(op columnar.Opcode, field uint64) columnar.Flags {
	const single = columnar.FlagExact | columnar.FlagDisjoint | columnar.FlagNonNeg | columnar.FlagSameSign
	accepted := op.Info().Flags
	if accepted&columnar.FastMath != 0 {
		return fastMath(field)
	}
	return accepted & (columnar.Flags(field)&(columnar.FlagNUW|columnar.FlagNSW) | -columnar.Flags(field&1)&single)
}

// fastMath decodes fast-math flags. Bit 0 is the old spelling of all of them,
// bits 1 to 6 are in the order of the columns, and bit 7 is reassoc.
func fastMath(field uint64) columnar.Flags {
	bits := columnar.Flags(field)
	return bits>>1&63*columnar.FlagNoNaNs | bits>>7&1*columnar.FlagReassoc | bits&1*columnar.FastMath
}

// gepFlags is indexed by the bits inbounds, nusw and nuw.
var gepFlags = [8]columnar.Flags{
	0, inBounds, columnar.FlagNUSW, inBounds,
	columnar.FlagNUW, columnar.FlagNUW | inBounds, columnar.FlagNUW | columnar.FlagNUSW, columnar.FlagNUW | inBounds,
}

const inBounds = columnar.FlagInBounds | columnar.FlagNUSW
