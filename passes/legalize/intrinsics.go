package legalize

import (
	"strconv"
	"strings"

	ir "github.com/batchc/batchc/columnar"
)

// canExpand reports whether the legalizer has an expansion for an intrinsic.
func canExpand(id ir.Intrinsic) bool {
	within := func(first, last ir.Intrinsic) bool { return first <= id && id <= last }
	return id.Is(ir.IntrinsicIdentity) || within(ir.IntrinsicExpect, ir.IntrinsicWidenableCondition) ||
		within(ir.IntrinsicMemsetPattern, ir.IntrinsicMemsetAtomic) ||
		within(ir.IntrinsicClearCache, ir.IntrinsicPtrMask) || within(ir.IntrinsicAbs, ir.IntrinsicCttzElements)
}

// leavesIntrinsic reports whether a call of an intrinsic is the target's to compile.
func (l *Legalizer) leavesIntrinsic(r ir.Row) bool {
	id, args := l.b.IntrinsicOf(r), l.b.Args(r)
	if isBlockOperation(id) {
		return l.rules.hasRuntime()
	}
	if !canExpand(id) {
		return !l.returnsBits(r)
	}
	if len(args) == 0 {
		return false
	}
	t := l.b.TypeOf(args[0])
	return l.rules.Intrinsics[id].Has(classOf(l.types, t)) && l.split.IsLegal(t)
}

// selectsIntrinsic reports whether the target selects an intrinsic on each part of a form.
func (l *Legalizer) selectsIntrinsic(id ir.Intrinsic, f form) bool {
	types := l.rules.Intrinsics[id]
	switch id {
	case ir.IntrinsicFMA:
		types |= l.extras().FMA
	case ir.IntrinsicFloor, ir.IntrinsicCeil, ir.IntrinsicTrunc, ir.IntrinsicRint, ir.IntrinsicNearbyInt, ir.IntrinsicRoundEven:
		types |= l.extras().Rounding
	}
	return types.Has(f.part) && (f.isPacked() && !f.isMask() || f.bits == int(l.types.Bits[f.part]))
}

// expandCall returns the result of a call of an intrinsic that the target does not select.
func (l *Legalizer) expandCall(r ir.Row) value {
	b := l.b
	id, operands := b.IntrinsicOf(r), b.Args(r)
	f := voidForm
	if b.Type[r] != ir.Void {
		f = l.formOf(b.Type[r])
	}
	l.fastMath = b.Flags[r] & ir.FastMath
	if result, isHint := l.hint(id, f, operands); isHint {
		return result
	}
	var room [4]value
	args := room[:0]
	for _, v := range operands {
		if b.TypeOf(v) != ir.Metadata {
			args = append(args, l.operand(v))
		}
	}
	switch {
	case id == ir.IntrinsicConstrained:
		result := l.constrained(r, f, args)
		l.e.Intrinsic(ir.IntrinsicFakeUse, ir.Void, result.parts...) // its exceptions count even if its result does not
		return result
	case isBlockOperation(id):
		l.blockOperation(r, args)
		return voidValue
	case id < ir.IntrinsicAbs:
		return l.memoryIntrinsic(r, f, args)
	case id >= ir.IntrinsicReduceAdd:
		return l.vectorIntrinsic(id, f, args)
	case !f.isAggregate():
		return l.intrinsic(id, f, args...)
	case id <= ir.IntrinsicUMulOverflow:
		result, overflows := l.withOverflow(id, args[0], args[1])
		return l.pair(f, result, overflows)
	}
	first, second := l.twoResults(id, args[0], l.formOf(l.types.ElementType(f.element, 1)))
	return l.pair(f, first, second)
}

// memoryIntrinsic expands the intrinsics on memory and pointers, but for the block operations.
func (l *Legalizer) memoryIntrinsic(r ir.Row, f form, args []value) value {
	switch id := l.b.IntrinsicOf(r); id {
	case ir.IntrinsicPtrMask:
		return l.maskPointer(args[0], args[1])
	case ir.IntrinsicLoadRelative:
		address := l.advanceBy(args[0], l.resize(args[1], f.bits, true))
		distance := l.load(l.intForm(32), access{address: address.parts[0], align: ir.AlignOf(4)})
		return l.advanceBy(args[0], l.resize(distance, f.bits, true))
	case ir.IntrinsicClearCache:
		return l.runtimeCall("__clear_cache", f, args...)
	case ir.IntrinsicMemsetPattern:
		flags := either(l.isZero(args[3]), 0, ir.FlagVolatile)
		l.fillPattern(access{address: args[0].parts[0], flags: flags}, args[1], l.b.TypeOf(l.b.Args(r)[1]), args[2])
		return voidValue
	case ir.IntrinsicMemcpyAtomic, ir.IntrinsicMemmoveAtomic, ir.IntrinsicMemsetAtomic:
		size, _ := l.known(args[3].parts[0])
		name := "__llvm_" + strings.ReplaceAll(id.Info().Name, ".", "_") + "_" + strconv.FormatInt(size, 10)
		return l.runtimeCall(name, f, args[0], args[1], l.resize(args[2], l.partBits(), false))
	}
	return l.maskedAccess(r, args)
}

func (l *Legalizer) unary(id ir.Intrinsic, v value) value { return l.intrinsic(id, v.form, v) }

// intrinsic computes a lanewise intrinsic that has one result, of form f.
func (l *Legalizer) intrinsic(id ir.Intrinsic, f form, args ...value) value {
	x := args[0]
	switch {
	case l.selectsIntrinsic(id, x.form) && f.count == x.count && (f.isFloat() || f.bits == x.bits) && !l.isTrivialFunnel(id, args):
		return l.partwise(f, func(i int) ir.Value {
			var room [4]ir.Value
			operands := room[:0]
			for _, arg := range args {
				operands = append(operands, arg.parts[min(i, arg.count-1)])
			}
			call := l.e.Intrinsic(id, f.part, operands...)
			l.b.Flags[call] = either(f.isFloat(), l.fastMath, 0)
			return call
		})
	case x.lanes > 0 && !x.isPacked(), x.isMask():
	default:
		if result, expanded := l.expandInline(id, f, args); expanded {
			return result
		}
	}
	switch {
	case x.lanes > 0:
		return l.lanewise(f, args, func(scalar form, lanes []value) value { return l.intrinsic(id, scalar, lanes...) })
	case id == ir.IntrinsicCLMul:
		return l.carrylessMultiply(x, args[1])
	}
	return l.libraryMath(id, f, args)
}

// isTrivialFunnel reports whether a funnel shift of scalars is better done by one plain shift, or none.
func (l *Legalizer) isTrivialFunnel(id ir.Intrinsic, args []value) bool {
	if id != ir.IntrinsicFShl && id != ir.IntrinsicFShr || args[0].lanes > 0 {
		return false
	}
	n, constant := l.known(args[2].parts[0])
	return constant && (n%int64(args[0].bits) == 0 || l.isZero(args[0]) || l.isZero(args[1]))
}

// expandInline has the expansions that need no control flow and no library, and so also serve packed vectors.
func (l *Legalizer) expandInline(id ir.Intrinsic, f form, args []value) (value, bool) {
	x, y := args[0], args[min(1, len(args)-1)]
	switch id {
	case ir.IntrinsicAbs:
		return l.negateWhere(x, l.signs(x)), true
	case ir.IntrinsicSMax, ir.IntrinsicSMin, ir.IntrinsicUMax, ir.IntrinsicUMin:
		return l.extreme(id, x, y), true
	case ir.IntrinsicSCmp, ir.IntrinsicUCmp:
		return l.threeWay(either(id == ir.IntrinsicSCmp, ir.IntSGT, ir.IntUGT), f, x, y), true
	case ir.IntrinsicBSwap, ir.IntrinsicBitReverse:
		return l.reverse(id, x), true
	case ir.IntrinsicCtPop:
		return l.countOnes(x), true
	case ir.IntrinsicCtlz, ir.IntrinsicCttz:
		return l.expandCountZeros(id, x), true
	case ir.IntrinsicFShl, ir.IntrinsicFShr:
		return l.funnelShift(id == ir.IntrinsicFShl, x, y, args[2]), true
	case ir.IntrinsicSAddSat, ir.IntrinsicUAddSat, ir.IntrinsicSSubSat, ir.IntrinsicUSubSat,
		ir.IntrinsicSShlSat, ir.IntrinsicUShlSat:
		return l.saturate(id, x, y), true
	case ir.IntrinsicSMulFix, ir.IntrinsicSMulFixSat, ir.IntrinsicUMulFix, ir.IntrinsicUMulFixSat,
		ir.IntrinsicSDivFix, ir.IntrinsicSDivFixSat, ir.IntrinsicUDivFix, ir.IntrinsicUDivFixSat:
		return l.fixedPoint(id, x, y, args[2]), true
	case ir.IntrinsicFAbs:
		return l.bitcast(l.magnitudeBits(x), f), true
	case ir.IntrinsicCopySign:
		return l.copySign(x, y), true
	case ir.IntrinsicCanonicalize:
		return l.binary(ir.OpFMul, x, l.power(f, 0, false)), true
	case ir.IntrinsicMinNum, ir.IntrinsicMaxNum, ir.IntrinsicMinimum, ir.IntrinsicMaximum,
		ir.IntrinsicMinimumNum, ir.IntrinsicMaximumNum:
		return l.floatExtreme(id, x, y), true
	case ir.IntrinsicFMulAdd:
		if l.selectsIntrinsic(ir.IntrinsicFMA, f) {
			return l.intrinsic(ir.IntrinsicFMA, f, args...), true
		}
		return l.binary(ir.OpFAdd, l.binary(ir.OpFMul, x, y), args[2]), true
	case ir.IntrinsicFPToSISat, ir.IntrinsicFPToUISat:
		return l.saturateToInt(x, f, id == ir.IntrinsicFPToSISat), true
	case ir.IntrinsicIsFPClass:
		return l.isInClass(x, y), true
	case ir.IntrinsicConvertToFP16:
		return l.toInteger(l.convertFloat(x, l.formOf(ir.Half))), true
	case ir.IntrinsicConvertFromFP16:
		return l.convertFloat(l.fromInteger(x, l.formOf(ir.Half)), f), true
	}
	return value{}, false
}
