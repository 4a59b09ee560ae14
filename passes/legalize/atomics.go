package legalize

import ir "github.com/batchc/batchc/columnar"

// isAtomicIn reports whether a type is in a set, and an access to it is aligned.
func (l *Legalizer) isAtomicIn(set TypeSet, t ir.TypeID, flags ir.Flags) bool {
	return set.Has(classOf(l.types, t)) && l.split.IsLegal(t) && flags.Align().Bytes() >= l.types.StoreSize(t)
}

// atomicForm returns the integer that stands for a value in atomic operations.
func (l *Legalizer) atomicForm(f form) form { return l.intForm(8 * ceilDiv(f.totalBits(), 8)) }

func (l *Legalizer) toAtomic(v value) value {
	return l.resize(l.toInteger(v), l.atomicForm(v.form).bits, false)
}

func (l *Legalizer) fromAtomic(v value, f form) value {
	return l.fromInteger(l.resize(v, f.totalBits(), false), f)
}

// hasAtomic reports whether the target itself does a load, a store or a cmpxchg of an integer.
func (l *Legalizer) hasAtomic(op ir.Opcode, f form, at access) bool {
	if f.bits == 128 && op == ir.OpCmpXchg {
		return at.align.Bytes() >= 16 && l.extras().WideCmpXchg
	}
	t := intOf(uint64(f.bits))
	return t != ir.NoType && l.isAtomicIn(l.rules.Ops[op], t, at.rowFlags())
}

// ordered returns the access for a cmpxchg that stands in for another operation.
func (a access) ordered() access {
	success := max(a.flags.Ordering(), ir.Monotonic)
	failure := success
	switch success {
	case ir.Release:
		failure = ir.Monotonic
	case ir.AcqRel:
		failure = ir.Acquire
	}
	a.flags = a.flags&ir.FlagVolatile | success.Flags() | failure.FailureFlags()
	return a
}

// atomicCall calls libatomic with the size, the address, further addresses and the orderings.
func (l *Legalizer) atomicCall(name string, result, f form, at access, buffers []access, orderings ...ir.Ordering) value {
	args := []value{l.integer(l.intForm(l.partBits()), int64(f.bits/8)), l.wrap(at.address)}
	for _, buffer := range buffers {
		args = append(args, l.wrap(l.addressOf(buffer)))
	}
	for _, ordering := range orderings {
		args = append(args, l.i32([...]int{ir.Acquire: 2, ir.Release: 3, ir.AcqRel: 4, ir.SeqCst: 5}[ordering]))
	}
	return l.runtimeCall("__atomic_"+name, result, args...)
}

func (l *Legalizer) atomicLoad(f form, from access) value {
	integer := l.atomicForm(f)
	switch {
	case l.hasAtomic(ir.OpLoad, integer, from):
		return l.fromAtomic(l.loadPart(integer.part, from), f)
	case l.hasAtomic(ir.OpCmpXchg, integer, from):
		old, _ := l.compareExchange(from.ordered(), l.zero(integer), l.zero(integer))
		return l.fromAtomic(old, f)
	}
	slot := l.temporary(integer.bits / 8)
	l.atomicCall("load", voidForm, integer, from, []access{slot}, from.flags.Ordering())
	return l.load(f, slot)
}

func (l *Legalizer) atomicStore(v value, to access) {
	switch v = l.toAtomic(v); {
	case l.hasAtomic(ir.OpStore, v.form, to):
		l.storePart(v.parts[0], to)
	case l.hasAtomic(ir.OpCmpXchg, v.form, to):
		l.exchangeLoop(to, v.form, func(value) value { return v })
	default:
		slot := l.temporary(v.bits / 8)
		l.store(v, slot)
		l.atomicCall("store", voidForm, v.form, to, []access{slot}, to.flags.Ordering())
	}
}

func (l *Legalizer) compareExchange(at access, expected, desired value) (old, swapped value) {
	f := expected.form
	expected, desired = l.toAtomic(expected), l.toAtomic(desired)
	if l.isOnLaneStack(at.address) {
		at.flags &= ir.FlagVolatile
		old = l.load(expected.form, at)
		swapped = l.compare(ir.IntEQ, old, expected)
		l.store(l.choose(swapped, desired, old), at)
		return l.fromAtomic(old, f), swapped
	}
	if l.hasAtomic(ir.OpCmpXchg, expected.form, at) {
		t, x, y := intOf(uint64(expected.bits)), expected.parts[0], desired.parts[0]
		if expected.count > 1 {
			x, y = l.pack(expected, t), l.pack(desired, t)
		}
		whole := l.e.Add(ir.OpCmpXchg, ir.Flagged(t), at.rowFlags(), at.scope, at.address, x, y)
		return l.fromAtomic(l.unpack(whole, t, 0), f), l.unpack(whole, ir.I1, expected.count)
	}
	if l.fitsAtomicWord(expected.form, at) {
		old, swapped = l.exchangeField(at, expected, desired)
		return l.fromAtomic(old, f), swapped
	}
	size := ceilDiv(expected.bits, vectorBits) * vectorBytes
	slot := l.temporary(2 * size)
	l.store(expected, slot)
	l.store(desired, slot.plus(size))
	swapped = l.atomicCall("compare_exchange", l.intForm(1), expected.form, at, []access{slot, slot.plus(size)},
		at.flags.Ordering(), at.flags.FailureOrdering())
	return l.load(f, slot), swapped
}

// fitsAtomicWord reports whether a narrow integer lies within one word that the target can compare-exchange.
func (l *Legalizer) fitsAtomicWord(f form, at access) bool {
	return f.bits < 32 && at.align.Bytes() >= uint64(f.bits/8) && l.rules.Ops[ir.OpCmpXchg].Has(ir.I32)
}

// exchangeField compare-exchanges part of a word, and tries again while only the rest of the word differs.
func (l *Legalizer) exchangeField(at access, expected, desired value) (old, swapped value) {
	pointer := l.wrap(at.address)
	address := l.cast(ir.OpPtrToInt, pointer, l.intForm(32))
	shift := l.shl(l.and(address, l.i32(3)), 3)
	place := func(v value) value { return l.shift(ir.OpShl, l.resize(v, 32, false), shift) }
	outside, from, to := l.not(place(l.integer(expected.form, -1))), place(expected), place(desired)
	at.address, at.align = l.maskPointer(pointer, l.i32(-4)).parts[0], ir.AlignOf(4)
	at.flags &^= ir.FlagWeak
	word := l.load(address.form, access{address: at.address, align: at.align})
	l.loop(func() value {
		rest := l.and(word, outside)
		word, swapped = l.compareExchange(at, l.or(rest, from), l.or(rest, to))
		return l.compare(ir.IntNE, l.and(word, outside), rest)
	}, &word)
	return l.resize(l.shift(ir.OpLShr, word, shift), expected.bits, false), swapped
}

// isOnLaneStack reports whether an address is known to be in memory that only one lane sees.
func (l *Legalizer) isOnLaneStack(address ir.Value) bool {
	return l.rules.LaneStacks && l.types.Len[l.b.TypeOf(address)] == l.b.Module.Layout.AllocaSpace
}

// exchangeLoop atomically replaces a value by a function of it, and returns what it was.
func (l *Legalizer) exchangeLoop(at access, f form, update func(old value) value) value {
	// A torn first guess only costs a round.
	old := l.load(l.atomicForm(f), access{address: at.address, align: at.align})
	l.loop(func() value {
		var swapped value
		old, swapped = l.compareExchange(at.ordered(), old, l.toAtomic(update(l.fromAtomic(old, f))))
		return l.not(swapped)
	}, &old)
	return l.fromAtomic(old, f)
}

func (l *Legalizer) readModifyWrite(at access, v value) value {
	operation, integer := at.flags.RMW(), l.atomicForm(v.form)
	if t := intOf(uint64(integer.bits)); operation == ir.RMWXchg && t != ir.NoType && !l.isOnLaneStack(at.address) &&
		l.isAtomicIn(l.rules.RMW[operation], t, at.rowFlags()) {
		old := l.e.Add(ir.OpAtomicRMW, t, at.rowFlags(), at.scope, at.address, l.toAtomic(v).parts[0])
		return l.fromAtomic(l.wrap(old), v.form)
	}
	return l.exchangeLoop(at, v.form, func(old value) value { return l.modify(operation, old, v) })
}

var modifiers = [len(ir.RMWNames)]combiner{
	ir.RMWAdd: {op: ir.OpAdd}, ir.RMWSub: {op: ir.OpSub}, ir.RMWAnd: {op: ir.OpAnd}, ir.RMWOr: {op: ir.OpOr},
	ir.RMWXor: {op: ir.OpXor}, ir.RMWFAdd: {op: ir.OpFAdd}, ir.RMWFSub: {op: ir.OpFSub},
	ir.RMWMax: {id: ir.IntrinsicSMax}, ir.RMWMin: {id: ir.IntrinsicSMin},
	ir.RMWUMax: {id: ir.IntrinsicUMax}, ir.RMWUMin: {id: ir.IntrinsicUMin},
	ir.RMWFMax: {id: ir.IntrinsicMaxNum}, ir.RMWFMin: {id: ir.IntrinsicMinNum},
	ir.RMWFMaximum: {id: ir.IntrinsicMaximum}, ir.RMWFMinimum: {id: ir.IntrinsicMinimum},
	ir.RMWUSubSat: {id: ir.IntrinsicUSubSat},
}

// modify returns what an atomicrmw writes.
func (l *Legalizer) modify(operation ir.RMW, old, v value) value {
	switch operation {
	case ir.RMWXchg:
		return v
	case ir.RMWNand:
		return l.not(l.and(old, v))
	case ir.RMWUIncWrap:
		return l.choose(l.compare(ir.IntUGE, old, v), l.zero(v.form), l.add(old, l.integer(v.form, 1)))
	case ir.RMWUDecWrap:
		// Zero wraps to the greatest number, which is not below v.
		return l.intrinsic(ir.IntrinsicUMin, v.form, l.sub(old, l.integer(v.form, 1)), v)
	case ir.RMWUSubCond:
		return l.choose(l.compare(ir.IntUGE, old, v), l.sub(old, v), old)
	}
	return l.combine(modifiers[operation], old, v)
}
