package legalize

import ir "github.com/batchc/batchc/columnar"

// countRegisters returns how many parts a type has when it crosses a call.
func (l *Legalizer) countRegisters(t ir.TypeID) int { return len(l.split.Parts(t)) }

// goesThroughMemory reports whether a result is too big for the result registers.
func (l *Legalizer) goesThroughMemory(t ir.TypeID, conv ir.CallConv) bool {
	if t == ir.Void || l.split.IsLegal(t) {
		return false
	}
	l.formOf(t)
	return !l.split.FitsResultRegisters(t, conv)
}

func (l *Legalizer) hasHiddenResult(r ir.Row) bool {
	b := l.b
	return l.goesThroughMemory(b.Type[r], b.Calls.Conv[b.Aux[r]]) && b.IntrinsicOf(r) == ir.NotIntrinsic && !b.IsConstKind(b.Operand(r, 0), ir.ConstAsm)
}

func (l *Legalizer) resultSlot(address ir.Value, t ir.TypeID) access {
	return access{address: address, align: l.types.Align[t]}
}

// call packs the illegal operands of a call that stays.
func (l *Legalizer) call(r ir.Row) {
	b, t := l.b, l.b.Type[r]
	l.packArguments(r)
	if !l.hasHiddenResult(r) {
		l.bindWhole(r, r)
		return
	}
	slot, result := l.function.result, ir.Void
	if b.Flags[r].TailKind() == ir.MustTail && slot != ir.NoValue {
		result = b.Type[slot]
	} else {
		slot = l.allocate(t, l.types.Align[t])
		l.e.SetFlags(r, b.Flags[r]&^ir.NoTail.Flags())
	}
	operands := b.OperandsOf(r)
	heir := l.e.SetOperands(r, append([]ir.Value{operands[0], slot}, operands[1:]...)...)
	b.Calls.NumArgs[b.Aux[r]]++
	l.e.Overwrite(heir, b.Op[heir], result, b.Flags[heir]&^ir.FastMath|ir.FlagHiddenResult, b.Aux[heir])
	l.bindings[r] = binding{state: inMemory, at: uint32(slot)}
}

func (l *Legalizer) packArguments(r ir.Row) {
	for i, v := range l.b.OperandsOf(r) {
		if !l.isPlain(v) {
			l.e.SetOperand(r, uint32(i), l.argument(r, i-1, v))
		}
	}
}

// goesAsBits reports whether a call is of a target's intrinsic, and takes or gives
// this type as one integer because it is a vector of i1.
func (l *Legalizer) goesAsBits(r ir.Row, t ir.TypeID) bool {
	return l.b.IntrinsicOf(r) == ir.IntrinsicOther && l.types.IsVector(t) && l.types.Elem(t) == ir.I1 && l.types.Len[t] <= l.rules.PartBits
}

func (l *Legalizer) returnsBits(r ir.Row) bool { return l.goesAsBits(r, l.b.Type[r]) }

// callForBits repeats a call for which returnsBits holds, with an integer as its result.
func (l *Legalizer) callForBits(r ir.Row) value {
	b, f := l.b, l.formOf(l.b.Type[r])
	l.packArguments(r)
	b.Calls.Signature[b.Aux[r]] = ir.NoType
	bits := l.intForm(f.lanes)
	return l.fromInteger(l.single(bits, l.e.Add(ir.OpIntrinsic, bits.part, 0, b.Aux[r], b.OperandsOf(r)...)), f)
}

// argument returns the legal form of argument i of a call.
func (l *Legalizer) argument(r ir.Row, i int, v ir.Value) ir.Value {
	b, attributes := l.b, &l.b.Module.Attributes
	l.checkGrowth(0)
	arg, t := l.operand(v), b.TypeOf(v)
	switch id := b.IntrinsicOf(r); {
	case l.split.IsLegal(t):
		return arg.parts[0]
	case isBlockOperation(id):
		b.Calls.Signature[b.Aux[r]] = ir.NoType
		return l.resize(arg, l.partBits(), false).parts[0]
	case l.goesAsBits(r, t):
		b.Calls.Signature[b.Aux[r]] = ir.NoType
		return l.toInteger(arg).parts[0]
	case i < 0:
		l.refuse("a call through %s", b.Module.TypeString(t))
	}
	arg = l.extendAs(arg, b.ArgAttrs(r, i))
	if callee := b.Operand(r, 0); callee.Kind() == ir.KindGlobal {
		arg = l.extendAs(arg, attributes.OfParam(b.Module.Globals.Attrs[callee.Global()], i))
	}
	return l.pack(arg, t)
}

// extendAs fills the parts of an integer as a signext or zeroext attribute asks.
func (l *Legalizer) extendAs(v value, set ir.AttrSetID) value {
	attributes := &l.b.Module.Attributes
	signed := attributes.Has(set, ir.AttrSExt)
	if v.kind == ir.TypeInt && v.lanes == 0 && (signed || attributes.Has(set, ir.AttrZExt)) {
		return l.fill(v, signed)
	}
	return v
}

func (l *Legalizer) ret(r ir.Row) {
	b, result := l.b, l.b.Operand(r, 0)
	t, slot := b.TypeOf(result), l.function.result
	var from binding
	if result.IsRow() {
		from = l.bindings[result]
	}
	switch {
	case slot != ir.NoValue && from == binding{state: inMemory, at: uint32(slot)}:
		// A musttail call has filled the slot, and returns its address.
	case slot != ir.NoValue:
		l.storeTyped(l.operand(result), t, l.resultSlot(slot, t))
		l.e.SetOperand(r, 0, slot)
	case l.split.IsLegal(t):
		l.e.SetOperand(r, 0, l.operand(result).parts[0])
	case from.state == inWhole && b.Op[result] == ir.OpCall && b.Flags[result].TailKind() == ir.MustTail:
	default:
		attributes := b.Module.Attributes.OfResult(b.Module.Globals.Attrs[l.global()])
		l.e.SetOperand(r, 0, l.pack(l.extendAs(l.operand(result), attributes), t))
	}
}

// carrier returns the vector in whose registers a vector of type t crosses a
// call. It has no lanes if they go one by one.
func (l *Legalizer) carrier(t ir.TypeID) form {
	f := l.formOf(t)
	part, count := l.split.vectorParts(t)
	switch {
	case count == 0:
		return voidForm
	case f.isPacked() && !f.isMask():
		return f
	case part == ir.I32:
		return l.vectorForm(l.intForm(32), int(count))
	}
	return l.vectorForm(l.intForm(vectorBits/lanesOf(part)), int(count)*lanesOf(part))
}

// pack returns the whole of a value of an illegal type.
func (l *Legalizer) pack(v value, t ir.TypeID) ir.Value {
	parts := l.blankParts(l.countRegisters(t))[:0]
	l.eachLeafOf(v, t, func(leaf value, t ir.TypeID, _ int) {
		if leaf.lanes > 0 {
			switch carrier := l.carrier(t); {
			case carrier.lanes == 0:
				for i := range leaf.lanes {
					parts = append(parts, l.lane(leaf, i).parts...)
				}
				return
			case carrier.part == ir.I32:
				leaf = l.pairLanes(leaf, carrier)
			case leaf.isFloat() && !leaf.isPacked():
				leaf = l.bitcast(l.slice(leaf, 0, carrier.lanes), carrier)
			case leaf.kind == ir.TypeInt:
				leaf = l.resize(leaf, carrier.bits, leaf.isMask())
			}
		}
		parts = append(parts, leaf.parts...)
	})
	return l.e.Add(ir.OpPack, t, 0, 0, parts...)
}

// pairLanes puts two 16-bit lanes in each of a carrier's.
func (l *Legalizer) pairLanes(v value, carrier form) value {
	return l.build(carrier, func(i int) value {
		pair := l.resize(l.toInteger(l.lane(v, 2*i)), 32, false)
		if 2*i+1 < v.lanes {
			l.deposit(pair, 16, l.toInteger(l.lane(v, 2*i+1)))
		}
		return pair
	})
}

// unpack returns the member of type t whose first part in a whole is next.
func (l *Legalizer) unpack(whole ir.Value, t ir.TypeID, next int) value {
	take := func(f form) value {
		return l.partwise(f, func(int) ir.Value {
			next++
			return l.e.Add(ir.OpPart, f.part, 0, uint32(next-1), whole)
		})
	}
	return l.fromLeaves(t, func(t ir.TypeID, _ int) value {
		f := l.formOf(t)
		if f.lanes == 0 {
			return take(f)
		}
		switch carrier := l.carrier(t); {
		case carrier.lanes == 0:
			return l.build(f, func(int) value { return take(f.scalar) })
		case carrier == f:
			return take(f)
		case carrier.part == ir.I32:
			pairs := take(carrier)
			return l.build(f, func(i int) value { return l.fromInteger(l.field(l.lane(pairs, i/2), i%2*16, 16), f.scalar) })
		case f.isFloat():
			return l.bitcast(l.slice(take(carrier), 0, f.lanes), f)
		default:
			return l.resize(take(carrier), f.bits, false)
		}
	})
}

// runtimeCall calls a function of the runtime library. Arguments and result are
// legal or i128; the zero form is void.
func (l *Legalizer) runtimeCall(name string, result form, args ...value) value {
	if !l.rules.hasRuntime() {
		l.refuse("an operation that needs the library function %s", name)
	}
	operands := l.blankParts(len(args))
	for i, arg := range args {
		if operands[i] = arg.parts[0]; arg.count > 1 {
			operands[i] = l.pack(arg, intOf(uint64(arg.bits)))
		}
	}
	switch result.count {
	case 0:
		l.e.Call(ir.Void, l.e.External(name), operands...)
		return voidValue
	case 1:
		return l.single(result, l.e.Call(result.part, l.e.External(name), operands...))
	}
	t := intOf(uint64(result.bits))
	return l.unpack(l.e.Call(t, l.e.External(name), operands...), t, 0)
}
