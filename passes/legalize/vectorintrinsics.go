package legalize

import ir "github.com/batchc/batchc/columnar"

// reducers gives the step of each reduction, from IntrinsicReduceAdd on.
var reducers = [...]combiner{
	{op: ir.OpAdd}, {op: ir.OpMul}, {op: ir.OpAnd}, {op: ir.OpOr}, {op: ir.OpXor},
	{id: ir.IntrinsicSMax}, {id: ir.IntrinsicSMin}, {id: ir.IntrinsicUMax}, {id: ir.IntrinsicUMin},
	{op: ir.OpFAdd}, {op: ir.OpFMul}, {id: ir.IntrinsicMaxNum}, {id: ir.IntrinsicMinNum},
	{id: ir.IntrinsicMaximum}, {id: ir.IntrinsicMinimum},
}

// vectorIntrinsic expands the intrinsics that work across lanes.
func (l *Legalizer) vectorIntrinsic(id ir.Intrinsic, f form, args []value) value {
	if id == ir.IntrinsicStepVector {
		return l.steps(f)
	}
	v := args[0]
	switch id {
	case ir.IntrinsicReduceFAdd, ir.IntrinsicReduceFMul:
		step, terms := reducers[id-ir.IntrinsicReduceAdd], args[1]
		if l.fastMath&ir.FlagReassoc != 0 {
			return l.combine(step, v, l.reduce(step, terms))
		}
		return l.accumulate(step, v, terms, 0)
	case ir.IntrinsicVectorReverse:
		return l.shuffle(v, v, v.lanes, func(i int) int { return v.lanes - 1 - i })
	case ir.IntrinsicVectorExtract:
		first, _ := l.smallConstant(args[1], v.lanes)
		return l.slice(v, first, f.lanes)
	case ir.IntrinsicVectorInsert:
		first, _ := l.smallConstant(args[2], v.lanes)
		return l.shuffle(v, l.slice(args[1], 0, v.lanes), v.lanes, func(i int) int {
			return either(first <= i && i < first+args[1].lanes, v.lanes+i-first, i)
		})
	case ir.IntrinsicVectorCompress:
		return l.compress(v, args[1], args[2])
	case ir.IntrinsicActiveLaneMask:
		left := l.intrinsic(ir.IntrinsicUSubSat, v.form, args[1], v)
		lefts := l.splat(l.resize(left, max(left.bits, 16), false), f.lanes)
		return l.compare(ir.IntULT, l.steps(lefts.form), lefts)
	case ir.IntrinsicCttzElements:
		return l.resize(l.countZeros(ir.IntrinsicCttz, l.toInteger(l.isNonZero(v))), f.bits, false)
	}
	return l.reduce(reducers[id-ir.IntrinsicReduceAdd], v)
}

// steps returns the vector whose lanes hold their own numbers.
func (l *Legalizer) steps(f form) value {
	return l.build(f, func(i int) value { return l.integer(f.scalar, int64(i)) })
}

// reduce combines the lanes of a vector in any order.
func (l *Legalizer) reduce(step combiner, v value) value {
	if v.isMask() && step.op == ir.OpOr {
		return l.isNonZero(l.toInteger(v))
	}
	if v.isMask() && step.op == ir.OpAnd {
		bits := l.toInteger(v)
		return l.compare(ir.IntEQ, bits, l.integer(bits.form, -1))
	}
	for v.isPacked() && v.lanes%2 == 0 {
		half := v.lanes / 2
		v = l.combine(step, l.slice(v, 0, half), l.slice(v, half, half))
	}
	return l.accumulate(step, l.lane(v, 0), v, 1)
}

// accumulate combines a scalar with each lane from first on, in order.
func (l *Legalizer) accumulate(step combiner, total, v value, first int) value {
	for i := first; i < v.lanes; i++ {
		total = l.combine(step, total, l.lane(v, i))
	}
	return total
}
