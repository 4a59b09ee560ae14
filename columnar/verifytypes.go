package columnar

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The functions named ...Fault return the rule that their subject breaks, or "".

// unless returns rule if holds is false.
func unless(holds bool, rule string) string {
	if holds {
		return ""
	}
	return rule
}

// operationsFault types rows of a table that are not terminators, calls, phis or
// pads, and returns the first faulty one. types lies beside table.Operands.
// Instructions and constant expressions both come here.
func (s *Scope) operationsFault(table *Instructions, rows []Row, types []TypeID) (Row, string) {
	t := &s.Module.Types
	for _, r := range rows {
		op, result, in := table.Op[r], table.Type[r], types[table.First[r]:table.First[r+1]]
		var rule string
		switch op {
		case OpLoad:
			rule = unless(t.isPointer(in[0]) && t.hasSize(result), "it must read a sized type through a pointer")
			if ordering := table.Flags[r].Ordering(); ordering != NotAtomic && rule == "" {
				rule = t.orderingFault(ordering, Release, result)
			}
		case OpStore:
			rule = unless(t.isPointer(in[1]) && t.hasSize(in[0]) && result == Void, "it must write a sized type through a pointer")
			if ordering := table.Flags[r].Ordering(); ordering != NotAtomic && rule == "" {
				rule = t.orderingFault(ordering, Acquire, in[0])
			}
		case OpGetElementPtr:
			rule = s.addressFault(TypeID(table.Aux[r]), result, table.OperandsOf(r), in)
		case OpAlloca:
			rule = unless(t.Kind[in[0]] == TypeInt && t.hasSize(TypeID(table.Aux[r])) && t.isPointer(result),
				"it needs a sized type and an integer count, and gives a pointer")
		case OpAdd, OpSub, OpMul, OpUDiv, OpSDiv, OpURem, OpSRem, OpShl, OpLShr, OpAShr, OpAnd, OpOr, OpXor,
			OpMulHighU, OpMulHighS:
			rule = unless(in[0] == result && in[1] == result && t.laneKind(result) == TypeInt,
				"the operands and the result must have one integer type")
		case OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem, OpFNeg:
			rule = unless(in[0] == result && in[len(in)-1] == result && t.laneKind(result) == TypeFloat,
				"the operands and the result must have one floating-point type")
		case OpICmp, OpFCmp, OpLaneCompare:
			rule = t.comparisonFault(op, table.Flags[r].Predicate(), result, in)
		case OpSelect:
			rule = unless(in[1] == result && in[2] == result && t.isValue(result) && result != Token &&
				(in[0] == I1 || t.isMaskOf(in[0], result)), "it must choose between values of its type by i1")
		case OpFreeze:
			rule = unless(in[0] == result && t.isValue(result), "the result must have the operand's type")
		case OpVAArg:
			rule = unless(t.isPointer(in[0]) && t.isValue(result), "it must read a value through a pointer")
		case OpFence, OpCmpXchg, OpAtomicRMW:
			rule = t.atomicFault(op, table.Flags[r], result, in)
		case OpExtractElement, OpInsertElement, OpShuffleVector:
			rule = s.laneFault(op, result, table.OperandsOf(r), in)
		case OpExtractValue:
			rule = unless(t.memberAt(in[0], table.OperandsOf(r)[1:]) == result,
				"the indexes must lead to a member of the result's type")
		case OpInsertValue:
			rule = unless(in[0] == result && t.memberAt(result, table.OperandsOf(r)[2:]) == in[1],
				"the indexes must lead to a member of the inserted type")
		case OpLaneShift, OpLaneConvert, OpLaneShuffle, OpLaneBuild, OpLaneSigns:
			rule = unless(t.fitsLaneOperation(op, result, in), "the operands do not fit the lanes")
		case OpPart, OpPack:
			rule = unless(t.isValue(result), "it must give a value")
		default:
			rule = unless(t.canCast(op, in[0], result), "it cannot convert between these types")
		}
		if rule != "" {
			return r, rule
		}
	}
	return 0, ""
}

func (t *Types) fitsLaneOperation(op Opcode, result TypeID, in []TypeID) bool {
	lanes := int(t.Len[result])
	switch {
	case op == OpLaneSigns:
		return result == I32 && t.IsVector(in[0])
	case !t.IsVector(result):
		return false
	case op == OpLaneShift:
		return in[0] == result && in[1] == I32
	case op == OpLaneShuffle:
		return len(in) == 2+lanes && in[0] == result && in[1] == result
	case op == OpLaneBuild:
		return len(in) == lanes && !slices.ContainsFunc(in, func(lane TypeID) bool { return lane != t.Elem(result) })
	}
	return t.IsVector(in[0])
}

func (t *Types) isPointer(id TypeID) bool { return t.Kind[id] == TypePointer }

// laneKind returns the kind of a scalar, or of a vector's element.
func (t *Types) laneKind(id TypeID) TypeKind { return t.Kind[t.Scalar(id)] }

// isValue reports whether a row may have this type and be used.
func (t *Types) isValue(id TypeID) bool {
	const others = 1<<TypeVoid | 1<<TypeFunction | 1<<TypeLabel | 1<<TypeMetadata
	return others>>t.Kind[id]&1 == 0
}

// sameShape reports whether two types are both scalars, or vectors of one length.
func (t *Types) sameShape(a, b TypeID) bool {
	return !t.IsVector(a) && !t.IsVector(b) || t.Kind[a] == t.Kind[b] && t.Len[a] == t.Len[b]
}

// isMaskOf reports whether mask is i1 in the shape of id.
func (t *Types) isMaskOf(mask, id TypeID) bool { return t.Scalar(mask) == I1 && t.sameShape(mask, id) }

// hasSize is LLVM's notion of a sized type, which includes sizes known only at run time.
func (t *Types) hasSize(id TypeID) bool { return t.IsSized(id) || t.hasRunTimeSize(id) }

func (t *Types) hasRunTimeSize(id TypeID) bool {
	if !t.isValue(id) || id == Token || t.Flags[id]&TypeOpaque != 0 {
		return false
	}
	// Following one member keeps this linear. Such a type is never compiled.
	for _, member := range t.MembersOf(id) {
		if !t.IsSized(member) {
			return t.hasRunTimeSize(member)
		}
	}
	return true
}

func (t *Types) comparisonFault(op Opcode, predicate Predicate, result TypeID, in []TypeID) string {
	kind := t.laneKind(in[0])
	switch {
	case in[0] != in[1]:
		return "the operands must have one type"
	case PredicateNames[predicate] == "" || op != OpLaneCompare && predicate.IsFloat() != (op == OpFCmp):
		return "unknown predicate"
	case predicate.IsFloat() && kind != TypeFloat:
		return "the operands must be floating-point"
	case !predicate.IsFloat() && kind != TypeInt && kind != TypePointer:
		return "the operands must be integers or pointers"
	case op == OpLaneCompare:
		return unless(t.laneKind(result) == TypeInt && t.sameShape(result, in[0]) && t.Bits[result] == t.Bits[in[0]],
			"the result must be integer lanes as wide as the operands'")
	}
	return unless(t.isMaskOf(result, in[0]), "the result must be i1 in the operands' shape")
}

func (t *Types) canCast(op Opcode, whole, wholeResult TypeID) bool {
	from, to := t.Scalar(whole), t.Scalar(wholeResult)
	converts := func(fromKind, toKind TypeKind) bool {
		return t.Kind[from] == fromKind && t.Kind[to] == toKind && t.sameShape(whole, wholeResult)
	}
	switch op {
	case OpTrunc:
		return converts(TypeInt, TypeInt) && t.Len[from] > t.Len[to]
	case OpZExt, OpSExt:
		return converts(TypeInt, TypeInt) && t.Len[from] < t.Len[to]
	case OpFPTrunc:
		return converts(TypeFloat, TypeFloat) && t.Len[from] > t.Len[to]
	case OpFPExt:
		return converts(TypeFloat, TypeFloat) && t.Len[from] < t.Len[to]
	case OpFPToUI, OpFPToSI:
		return converts(TypeFloat, TypeInt)
	case OpUIToFP, OpSIToFP:
		return converts(TypeInt, TypeFloat)
	case OpPtrToInt, OpPtrToAddr:
		return converts(TypePointer, TypeInt)
	case OpIntToPtr:
		return converts(TypeInt, TypePointer)
	case OpAddrSpaceCast:
		return converts(TypePointer, TypePointer) && from != to
	}
	return op == OpBitCast && t.canBitCast(whole, wholeResult)
}

func (t *Types) canBitCast(from, to TypeID) bool {
	if !t.isValue(from) || !t.isValue(to) || t.IsAggregate(from) || t.IsAggregate(to) {
		return false
	}
	if t.laneKind(from) == TypePointer || t.laneKind(to) == TypePointer {
		if t.Scalar(from) != t.Scalar(to) {
			return false
		}
	}
	return from == AMX || to == AMX ||
		(t.Kind[from] == TypeScalableVector) == (t.Kind[to] == TypeScalableVector) && t.leastBits(from) == t.leastBits(to)
}

// leastBits returns the bits of a scalar, or of a vector at its least length.
func (t *Types) leastBits(id TypeID) uint64 {
	if t.IsVector(id) {
		return t.Len[id] * t.Bits[t.Elem(id)]
	}
	return t.Bits[id]
}

// addressFault types a getelementptr. As in LLVM, a struct's index may be a
// vector of equal constants.
func (s *Scope) addressFault(source, result TypeID, operands []Value, in []TypeID) string {
	t := &s.Module.Types
	if len(in) > 1 && !t.hasSize(source) {
		return "the source type has no size"
	}
	base, vectors := in[0], t.IsVector(in[0])
	if base != Ptr || result != Ptr {
		if !t.isPointer(t.Scalar(base)) || t.Scalar(result) != t.Scalar(base) || vectors && !t.sameShape(base, result) {
			return "the base and the result must be pointers of one shape and address space"
		}
	}
	for i := 1; i < len(in); i++ {
		index := in[i]
		if !within(index, I64) {
			if t.laneKind(index) != TypeInt || t.IsVector(index) && !t.sameShape(index, result) {
				return "an index must be an integer, or a vector of them as long as the result"
			}
			vectors, index = vectors || t.IsVector(index), t.Scalar(index)
		}
		if i == 1 {
			continue
		}
		member := t.First[source]
		switch t.Kind[source] {
		case TypeStruct:
			field, constant := s.Int(operands[i])
			if !constant {
				field, constant = s.uniformInt(operands[i])
			}
			if !constant || index != I32 || uint64(field) >= uint64(t.First[source+1]-member) {
				return "a struct's index must be an i32 constant that names a field"
			}
			member += uint32(field)
		case TypeArray, TypeVector, TypeScalableVector:
		default:
			return "it has more indexes than its type has levels"
		}
		source = t.Members[member]
	}
	return unless(vectors || result == base, "the result must be a vector only if an operand is")
}

// uniformInt returns the lane of a constant vector of equal i32.
func (s *Scope) uniformInt(v Value) (value int64, uniform bool) {
	seen := false
	uniform = s.everyLane(v, func(lane uint64, defined bool) bool {
		same := defined && (!seen || int64(lane) == value)
		value, seen = int64(lane), true
		return same
	})
	return value, uniform
}

// everyLane reports whether v is a constant vector of i32 whose lanes all pass a
// test. Lanes that are alike by construction are tested once.
func (s *Scope) everyLane(v Value, test func(lane uint64, defined bool) bool) bool {
	if !v.IsConst() {
		return false
	}
	switch c := s.Const(v); c.Kind() {
	case ConstInt:
		return test(c.Bits(), true)
	case ConstZero:
		return test(0, true)
	case ConstUndef, ConstPoison:
		return test(0, false)
	case ConstData:
		for data := c.Data(); len(data) >= 4; data = data[4:] {
			if !test(uint64(binary.LittleEndian.Uint32(data)), true) {
				return false
			}
		}
		return true
	case ConstAggregate, ConstSplat:
		for _, lane := range c.Operands() {
			if !s.everyLane(lane, test) {
				return false
			}
		}
		return true
	}
	return false
}

func (s *Scope) laneFault(op Opcode, result TypeID, operands []Value, in []TypeID) string {
	t := &s.Module.Types
	if !t.IsVector(in[0]) {
		return "the first operand must be a vector"
	}
	element := t.Elem(in[0])
	switch op {
	case OpExtractElement:
		return unless(result == element && t.Kind[in[1]] == TypeInt, "it must give an element at an integer index")
	case OpInsertElement:
		return unless(result == in[0] && in[1] == element && t.Kind[in[2]] == TypeInt,
			"it must put an element at an integer index")
	}
	if in[1] != in[0] || t.Kind[result] != t.Kind[in[0]] || t.Elem(result) != element ||
		t.Scalar(in[2]) != I32 || !t.sameShape(in[2], result) {
		return "it must pick lanes from two vectors of one type by a vector of i32"
	}
	lanes := 2 * t.Len[in[0]]
	return unless(s.everyLane(operands[2], func(lane uint64, _ bool) bool { return lane < lanes }),
		"the mask must be a constant that names lanes of the operands")
}

// memberAt returns the type that literal indexes lead to, or NoType.
func (t *Types) memberAt(aggregate TypeID, indexes []Value) TypeID {
	for _, index := range indexes {
		n := uint64(index.Index())
		if index.Kind() != KindLiteral || !t.IsAggregate(aggregate) || n >= t.ElementCount(aggregate) {
			return NoType
		}
		aggregate = t.ElementType(aggregate, n)
	}
	return aggregate
}

// orderingFault checks an atomic load or a store, which cannot have one half of AcqRel.
func (t *Types) orderingFault(ordering, forbidden Ordering, value TypeID) string {
	if ordering == forbidden || ordering == AcqRel || ordering > SeqCst {
		return "it cannot have this ordering"
	}
	return t.atomicValueFault(value)
}

func (t *Types) atomicValueFault(value TypeID) string {
	kind, width := t.laneKind(value), t.Bits[value]
	return unless((kind == TypeInt || kind == TypeFloat || kind == TypePointer) && width >= 8 && bits.OnesCount64(width) == 1,
		"an atomic value must be a number or a pointer whose size is a power of two bytes")
}

func (t *Types) atomicFault(op Opcode, flags Flags, result TypeID, in []TypeID) string {
	ordering := flags.Ordering()
	if ordering < Monotonic || ordering > SeqCst || op == OpFence && ordering == Monotonic {
		return "it cannot have this ordering"
	}
	if op == OpFence {
		return unless(result == Void, "it has no result")
	}
	if !t.isPointer(in[0]) {
		return "the address must be a pointer"
	}
	value := in[1]
	if op == OpCmpXchg {
		if failure := flags.FailureOrdering(); failure != Monotonic && failure != Acquire && failure != SeqCst {
			return "it cannot have this failure ordering"
		}
		if in[2] != value || t.Kind[value] != TypeInt && !t.isPointer(value) || !t.isPair(result, value, I1) {
			return "it must exchange integers or pointers of one type, and give that type and i1"
		}
		return t.atomicValueFault(value)
	}
	var fits bool
	switch rmw := flags.RMW(); rmw {
	case RMWXchg:
		fits = !t.IsVector(value)
	case RMWFAdd, RMWFSub, RMWFMax, RMWFMin, RMWFMaximum, RMWFMinimum:
		fits = t.laneKind(value) == TypeFloat
	default:
		fits = t.Kind[value] == TypeInt && int(rmw) < len(RMWNames)
	}
	if !fits || result != value {
		return "the operand and the result must have one type that suits the operation"
	}
	return t.atomicValueFault(value)
}

// isPair reports whether id is a struct of these two fields.
func (t *Types) isPair(id, first, second TypeID) bool {
	fields := t.MembersOf(id)
	return t.Kind[id] == TypeStruct && len(fields) == 2 && fields[0] == first && fields[1] == second
}
