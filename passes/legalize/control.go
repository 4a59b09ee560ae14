package legalize

import ir "github.com/batchc/batchc/columnar"

// An expansion that needs control flow cuts the present block into pieces. The
// phis of old blocks go on naming the first piece until the function ends.

func (l *Legalizer) exitOf(block ir.BlockID) ir.BlockID {
	if exit := ir.Optional(l.exits, block); exit != 0 {
		return exit
	}
	return block
}

// enter goes on in a new block, once the present one has its terminator.
func (l *Legalizer) enter(block ir.BlockID) {
	l.e.MoveRest(l.block, block)
	l.e.Before(l.place)
	l.block, l.function.wasSplit = block, true
	ir.SetOptional(&l.exits, l.origin, block)
}

func (l *Legalizer) renameSplitBlocks() {
	for block, end := l.b.FuncBlocks(l.function.id); block < end; block++ {
		for phi := range l.e.Phis(block) {
			_, from := l.b.Incoming(phi)
			for i, v := range from {
				from[i] = l.exitOf(v.Block()).Value()
			}
		}
	}
}

// branch runs one of two arms and returns its value, which may be empty.
func (l *Legalizer) branch(condition value, ifTrue, ifFalse func() value) value {
	if n, constant := l.known(condition.parts[0]); constant {
		return either(n != 0, ifTrue, ifFalse)()
	}
	join := l.e.AddBlock(l.block)
	second := l.e.AddBlock(l.block)
	first := l.e.AddBlock(l.block)
	l.e.Branch(condition.parts[0], first, second)
	arm := func(block ir.BlockID, body func() value) (value, ir.BlockID) {
		l.enter(block)
		v := l.canonical(body())
		l.e.Jump(join)
		return v, l.block
	}
	x, fromFirst := arm(first, ifTrue)
	y, fromSecond := arm(second, ifFalse)
	l.enter(join)
	return l.partwise(x.form, func(i int) ir.Value {
		return l.e.Phi(x.part, []ir.Value{x.parts[i], y.parts[i]}, []ir.BlockID{fromFirst, fromSecond})
	})
}

// when runs body if a condition holds.
func (l *Legalizer) when(condition value, body func()) {
	l.branch(condition, func() value {
		body()
		return voidValue
	}, func() value { return voidValue })
}

// loop runs body until it returns false. The state is scalars, which body reads
// and assigns; afterwards they hold what the last round left.
func (l *Legalizer) loop(body func() (again value), state ...*value) {
	before := l.block
	after := l.e.AddBlock(before)
	head := l.e.AddBlock(before)
	l.e.Jump(head)
	l.enter(head)
	phi := ir.Row(l.b.Len())
	for _, v := range state {
		*v = l.partwise(v.form, func(i int) ir.Value {
			return l.e.Phi(v.part, []ir.Value{v.parts[i], ir.NoValue}, []ir.BlockID{before, head})
		})
	}
	l.e.Branch(body().parts[0], head, after)
	for _, v := range state {
		for _, part := range v.parts {
			l.e.SetOperand(phi, 1, part)
			l.e.SetOperand(phi, 3, l.block.Value())
			phi++
		}
	}
	l.enter(after)
}

// loopTimes runs body a positive number of times.
func (l *Legalizer) loopTimes(times value, body func(), state ...*value) {
	l.loop(func() value {
		body()
		times = l.add(times, l.integer(times.form, -1))
		return l.isNonZero(times)
	}, append(state, &times)...)
}

// switchOnIllegal switches on an extended value, or on the number of the case that a wide one equals.
func (l *Legalizer) switchOnIllegal(r ir.Row) {
	cases, _, _ := l.b.Cases(r)
	tested := l.fill(l.operand(l.b.Operand(r, 0)), false)
	key := tested
	if tested.count > 1 {
		key = l.i32(len(cases))
	}
	for i, v := range cases {
		l.checkGrowth(0)
		label := l.fill(l.operand(v), false)
		if tested.count > 1 {
			key, label = l.choose(l.compare(ir.IntEQ, tested, label), l.i32(i), key), l.i32(i)
		}
		l.e.SetOperand(r, uint32(1+i), label.parts[0])
	}
	l.e.SetOperand(r, 0, key.parts[0])
}
