package legalize

import ir "github.com/batchc/batchc/columnar"

// nextArgument expands va_arg.
func (l *Legalizer) nextArgument(list value, t ir.TypeID) value {
	const word, saveArea, stackArea = 8, 16, 8
	f, size := l.formOf(t), int(l.types.Size[t])
	if l.rules.VarArgs == (VarArgs{}) || l.b.Module.Globals.Conv[l.global()] == ir.ConvWin64 ||
		f.isAggregate() || size > vectorBytes || f.lanes > 0 && (f.isMask() || l.carrier(t) != f) {
		l.refuse("va_arg of type %s", l.b.Module.TypeString(t))
	}
	fields := access{address: list.parts[0], align: ir.AlignOf(word)}
	pointer, step := l.formOf(ir.Ptr), ceilDiv(size, word)*word
	fromStack := func() value {
		address := l.load(pointer, fields.plus(stackArea))
		if align := int64(l.types.Align[t].Bytes()); align > word {
			address = l.maskPointer(l.advance(address, int(align-1)), l.integer(l.intForm(pointer.bits), -align))
		}
		l.store(l.advance(address, step), fields.plus(stackArea))
		return address
	}
	if t == ir.X86FP80 {
		return l.load(f, access{address: fromStack().parts[0], align: ir.AlignOf(word)})
	}
	counter, taken, end := fields, step, l.rules.VarArgs.IntegerEnd
	if f.isFloat() || f.lanes > 0 {
		counter, taken, end = fields.plus(4), vectorBytes, l.rules.VarArgs.VectorEnd
	}
	offset := l.load(l.intForm(32), counter)
	address := l.branch(l.compare(ir.IntULE, offset, l.i32(end-taken)), func() value {
		l.store(l.add(offset, l.i32(taken)), counter)
		return l.advanceBy(l.load(pointer, fields.plus(saveArea)), offset)
	}, fromStack)
	return l.load(f, access{address: address.parts[0], align: ir.AlignOf(word)})
}
