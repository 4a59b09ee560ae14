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
	return l.build(f, func(i int) value { return l.integer(l.scalarOf(f), int64(i)) })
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

// compress writes the chosen lanes over the start of rest, in memory.
func (l *Legalizer) compress(v, mask, rest value) value {
	lanes, size := l.addressable(v), ceilDiv(v.bits, 8)
	slot := l.temporary(v.lanes * size)
	l.store(l.addressable(rest), slot)
	next := l.wrap(slot.address)
	for i := range v.lanes {
		active := l.lane(mask, i)
		l.when(active, func() { l.store(l.lane(lanes, i), access{address: next.parts[0], align: ir.AlignOf(1)}) })
		next = l.advanceIf(active, next, size)
	}
	return l.resize(l.load(lanes.form, slot), v.bits, false)
}

func (l *Legalizer) advanceIf(condition, pointer value, bytes int) value {
	return l.advanceBy(pointer, l.choose(condition, l.i32(bytes), l.i32(0)))
}

// maskedAccess expands the masked loads and stores, with a branch for each lane.
func (l *Legalizer) maskedAccess(r ir.Row, args []value) value {
	b := l.b
	id := b.IntrinsicOf(r)
	stores := id == ir.IntrinsicMaskedStore || id == ir.IntrinsicMaskedScatter || id == ir.IntrinsicMaskedCompressStore
	pointerAt := either(stores, 1, 0)
	pointer, mask, data := args[pointerAt], args[pointerAt+1], args[either(stores, 0, 2)]
	if data.bits%8 != 0 && pointer.lanes == 0 {
		l.refuse("%s of lanes that are not whole bytes", id)
	}
	size, attributes := data.bits/8, &b.Module.Attributes
	bytes, _ := attributes.IntOf(attributes.OfParam(b.Calls.Attrs[b.Aux[r]], pointerAt), ir.AttrAlignment)
	align := ir.AlignOf(max(bytes, 1))
	// place must be called for each lane in turn.
	place := func(i int, active value) access {
		switch id {
		case ir.IntrinsicMaskedGather, ir.IntrinsicMaskedScatter:
			return access{address: l.lane(pointer, i).parts[0], align: align}
		case ir.IntrinsicMaskedLoad, ir.IntrinsicMaskedStore:
			return access{address: pointer.parts[0], offset: i * size, align: align}
		}
		here := access{address: pointer.parts[0], align: min(align, ir.AlignOf(uint64(size&-size)))}
		pointer = l.advanceIf(active, pointer, size)
		return here
	}
	if stores {
		for i := range data.lanes {
			active := l.lane(mask, i)
			to := place(i, active)
			l.when(active, func() { l.store(l.lane(data, i), to) })
		}
		return value{}
	}
	return l.build(data.form, func(i int) value {
		active := l.lane(mask, i)
		from := place(i, active)
		return l.branch(active, func() value { return l.load(l.scalarOf(data.form), from) }, func() value { return l.lane(data, i) })
	})
}
