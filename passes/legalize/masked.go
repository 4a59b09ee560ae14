package legalize

import ir "github.com/batchc/batchc/columnar"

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
	size, align := data.bits/8, l.argAlign(r, pointerAt)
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
		return voidValue
	}
	return l.build(data.form, func(i int) value {
		active := l.lane(mask, i)
		from := place(i, active)
		return l.branch(active, func() value { return l.load(data.scalar, from) }, func() value { return l.lane(data, i) })
	})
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
