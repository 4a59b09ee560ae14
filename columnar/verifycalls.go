package columnar

import (
	"slices"
	"strings"
)

// callFault checks a call, an invoke or a callbr. in omits the successors.
func (v *Verifier) callFault(r Row, in []TypeID) string {
	b := v.batch
	t := &b.Module.Types
	id := b.Aux[r]
	signature, intrinsic, count := b.Calls.Signature[id], b.Calls.Intrinsic[id], int(b.Calls.NumArgs[id])
	if count >= len(in) {
		return "it lacks arguments"
	}
	args, result := in[1:1+count], b.Type[r]
	hidden := v.AfterPass && b.Flags[r]&FlagHiddenResult != 0
	if hidden {
		if count == 0 || !t.isPointer(args[0]) {
			return "a hidden result needs an address"
		}
		args = args[1:]
	}
	if !t.isPointer(in[0]) && (intrinsic == NotIntrinsic || b.Operand(r, 0) != NoValue) {
		return "the callee must be a pointer"
	}
	fixed := 0
	if signature != NoType {
		if t.Kind[signature] != TypeFunction || t.Elem(signature) != result && !hidden {
			return "the result differs from the signature"
		}
		params := t.Params(signature)
		fixed = len(params)
		if len(args) < fixed || len(args) > fixed && t.Flags[signature]&TypeVariadic == 0 || !slices.Equal(args[:fixed], params) {
			return "the arguments differ from the signature"
		}
	}
	for _, other := range in[1+count-(len(args)-fixed):] {
		if !t.isValue(other) && other != Metadata {
			return "an argument or a bundle's operand is not a value"
		}
	}
	if attrs := b.Calls.Attrs[id]; b.Module.Attributes.ListKinds[attrs].Overlaps(&memoryAttrs) {
		if rule := b.Module.paramAttrsFault(attrs, args); rule != "" {
			return rule
		}
	}
	if b.Op[r] != OpInvoke && b.Op[r] != OpCallBr {
		if (b.Op[r] == OpIntrinsic) != (intrinsic != NotIntrinsic) {
			return "its opcode and its callee disagree on whether it calls an intrinsic"
		}
		if b.Flags[r].TailKind() == MustTail && !v.AfterPass && !b.returnsAtOnce(r) {
			return "a musttail call must be followed by a return of its result"
		}
	}
	if intrinsic != NotIntrinsic {
		return v.intrinsicFault(r, args)
	}
	return unless(result != Token && !slices.Contains(args, Token), "only an intrinsic can take or give a token")
}

// returnsAtOnce reports whether the rows after a call only return its result.
func (b *Batch) returnsAtOnce(call Row) bool {
	last := call
	if b.Op[last+1] == OpBitCast && b.Operand(last+1, 0) == call.Value() {
		last++
	}
	returned := b.OperandsOf(last + 1)
	return b.Op[last+1] == OpRet && (len(returned) == 0 || returned[0] == last.Value() || b.IsUndefined(returned[0]))
}

// memoryAttrs are the attributes that pass a parameter's pointee.
var memoryAttrs = MaskOf(AttrByVal, AttrByRef, AttrStructRet, AttrInAlloca, AttrPreallocated)

func (m *Module) paramAttrsFault(list AttrListID, params []TypeID) string {
	a := &m.Attributes
	for i, param := range params {
		if a.SetKinds[a.OfParam(list, i)].Overlaps(&memoryAttrs) && !m.Types.isPointer(param) {
			return "only a pointer can be byval, byref, sret, inalloca or preallocated"
		}
	}
	return ""
}

// intrinsicFault checks a call against the intrinsic table. As in LLVM, a
// declaration that nothing calls may have any type.
func (v *Verifier) intrinsicFault(r Row, types []TypeID) string {
	b := v.batch
	m := b.Module
	intrinsic, signature := b.Calls.Intrinsic[b.Aux[r]], b.Calls.Signature[b.Aux[r]]
	if v.matched[intrinsic] != signature || signature == NoType {
		if !m.Types.matchIntrinsic(intrinsic, b.Type[r], types) {
			return "these are not the types of " + intrinsic.String()
		}
		v.matched[intrinsic] = signature
	}
	if intrinsic == IntrinsicConstrained {
		name := m.GlobalName(b.Operand(r, 0).Global())
		return unless(m.Types.matchConstrained(name, b.Type[r], types), "these are not the types of "+name)
	}
	var declared AttrListID
	if callee := b.Operand(r, 0); callee.Kind() == KindGlobal && intrinsic == IntrinsicOther && !v.AfterPass {
		declared = m.Globals.Attrs[callee.Global()]
	}
	for i, arg := range b.Args(r) {
		immediate := immediateArgs[intrinsic]>>i&1 != 0 ||
			declared != 0 && m.Attributes.Has(m.Attributes.OfParam(declared, i), AttrImmArg)
		if immediate && (!arg.IsConst() || b.IsUndefined(arg) || b.IsConstKind(arg, ConstExpr)) {
			return "an immediate argument of an intrinsic must be a number"
		}
	}
	return ""
}

// immediateArgs has a bit for each argument of an intrinsic that must be a constant.
var immediateArgs = [NumIntrinsics]uint8{
	IntrinsicMemcpy: 1 << 3, IntrinsicMemcpyInline: 1 << 3, IntrinsicMemmove: 1 << 3,
	IntrinsicMemset: 1 << 3, IntrinsicMemsetInline: 1 << 3, IntrinsicMemsetPattern: 1 << 3,
	IntrinsicMemcpyAtomic: 1 << 3, IntrinsicMemmoveAtomic: 1 << 3, IntrinsicMemsetAtomic: 1 << 3,
	IntrinsicInvariantStart: 1 << 0, IntrinsicInvariantEnd: 1 << 1, IntrinsicExpectWithProbability: 1 << 2,
	IntrinsicPrefetch: 0b1110, IntrinsicObjectSize: 0b1110,
	IntrinsicFrameAddress: 1 << 0, IntrinsicReturnAddress: 1 << 0,
	IntrinsicUBSanTrap: 1 << 0, IntrinsicAllowUBSanCheck: 1 << 0,
	IntrinsicAbs: 1 << 1, IntrinsicCtlz: 1 << 1, IntrinsicCttz: 1 << 1, IntrinsicCttzElements: 1 << 1,
	IntrinsicSMulFix: 1 << 2, IntrinsicSMulFixSat: 1 << 2, IntrinsicUMulFix: 1 << 2, IntrinsicUMulFixSat: 1 << 2,
	IntrinsicSDivFix: 1 << 2, IntrinsicSDivFixSat: 1 << 2, IntrinsicUDivFix: 1 << 2, IntrinsicUDivFixSat: 1 << 2,
	IntrinsicIsFPClass: 1 << 1, IntrinsicVectorExtract: 1 << 1, IntrinsicVectorInsert: 1 << 2,
	IntrinsicStatepoint: 0b11011, IntrinsicGCRelocate: 0b110, IntrinsicStackMap: 0b11, IntrinsicPatchPoint: 0b1011,
}

// matchConstrained reports whether a result and arguments fit the operation that a constrained intrinsic names.
func (t *Types) matchConstrained(name string, result TypeID, args []TypeID) bool {
	if metadata := slices.Index(args, Metadata); metadata >= 0 {
		if slices.ContainsFunc(args[metadata:], func(arg TypeID) bool { return arg != Metadata }) {
			return false
		}
		args = args[:metadata]
	}
	switch op, intrinsic := ConstrainedOperation(name); {
	case intrinsic != NotIntrinsic:
		return t.matchIntrinsic(intrinsic, result, args)
	case op == OpFCmp:
		return len(args) == 2 && t.comparisonFault(op, FloatOEQ, result, args) == ""
	case op.Is(IsCast):
		return len(args) == 1 && t.canCast(op, args[0], result)
	case op.Is(IsFloatBinary):
		return t.laneKind(result) == TypeFloat && slices.Equal(args, []TypeID{result, result})
	}
	return true // no target compiles it
}

// matchIntrinsic reports whether a result and arguments fit an intrinsic's signature.
func (t *Types) matchIntrinsic(intrinsic Intrinsic, result TypeID, args []TypeID) bool {
	signature := intrinsic.Info().Signature
	if signature == "" {
		return true
	}
	resultLetters, argLetters, _ := strings.Cut(signature[:len(signature)-1], "(")
	argLetters, variadic := strings.CutSuffix(argLetters, ".")
	results := []TypeID{result}
	if resultLetters[0] == '{' {
		if t.Kind[result] != TypeStruct {
			return false
		}
		resultLetters, results = resultLetters[1:len(resultLetters)-1], t.MembersOf(result)
	}
	if len(results) != len(resultLetters) || len(args) < len(argLetters) || len(args) > len(argLetters) && !variadic {
		return false
	}
	var letters [16]byte
	var types [len(letters)]TypeID
	count := copy(letters[:], resultLetters)
	copy(types[copy(types[:], results):], args)
	count += copy(letters[count:], argLetters)

	overloaded := NoType
	if at := strings.IndexAny(viewOf(letters[:count]), "IJFPQTU"); at >= 0 {
		overloaded = types[at]
	}
	for i, letter := range letters[:count] {
		// Equal letters stand for equal types.
		if types[slices.Index(letters[:], letter)] != types[i] || !t.matchLetter(letter, types[i], overloaded) {
			return false
		}
		// All lanes correspond, but powi raises them to one power.
		if intrinsic.Is(IntrinsicLanewise) && 'A' <= letter && letter <= 'Z' && !t.sameShape(types[i], overloaded) &&
			(intrinsic != IntrinsicPowI || t.IsVector(types[i])) {
			return false
		}
	}
	return true
}

func (t *Types) matchLetter(letter byte, id, overloaded TypeID) bool {
	switch letter {
	case 'I', 'J':
		return t.laneKind(id) == TypeInt
	case 'F':
		return t.laneKind(id) == TypeFloat
	case 'P', 'Q':
		return t.isPointer(id)
	case 'T', 'U':
		return true
	case 'e':
		return id == t.Scalar(overloaded)
	case 'm':
		return t.isMaskOf(id, overloaded)
	case 'o':
		fields := t.MembersOf(id)
		return len(fields) == 2 && t.isPair(id, overloaded, fields[1]) && t.isMaskOf(fields[1], overloaded)
	}
	fixed := [...]TypeID{Void, I1, I8, I16, I32, I64, Double, Ptr, Token, Metadata}
	return id == fixed[strings.IndexByte("v1bsildpkM", letter)]
}
