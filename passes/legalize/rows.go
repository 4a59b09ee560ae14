package legalize

import ir "github.com/batchc/batchc/columnar"

// rewrite legalizes one old row.
func (l *Legalizer) rewrite(r ir.Row) {
	b := l.b
	op, t, operands := b.Op[r], b.Type[r], b.OperandsOf(r)
	if op == ir.OpIntrinsic && b.IntrinsicOf(r).Is(ir.IntrinsicNoCode) {
		if !l.arePlain(operands) {
			l.e.Delete(r)
		}
		return
	}
	selected := l.isSelected(r)
	if selected && (op == ir.OpLandingPad || l.arePlain(operands)) {
		l.bindWhole(r, r)
		return
	}
	if op == ir.OpExtractValue && l.extractInPlace(r) {
		return
	}
	origin := l.origin
	for b.Blocks.FirstRow[origin+1] <= r {
		origin++
	}
	l.moveBefore(r, origin)
	switch {
	case op == ir.OpPhi:
		l.splitPhi(r)
	case op == ir.OpIntrinsic && l.returnsBits(r):
		l.finish(r, l.callForBits(r))
	case op == ir.OpIntrinsic && !selected:
		l.finish(r, l.expandCall(r))
	case op.Is(ir.IsCall):
		l.call(r)
	case op == ir.OpRet:
		l.ret(r)
	case op == ir.OpSwitch && !selected:
		l.switchOnIllegal(r)
	case selected:
		for i, v := range operands {
			if !l.isPlain(v) {
				l.e.SetOperand(r, uint32(i), l.plainOperand(op, v))
			}
		}
		l.bindWhole(r, r)
	default:
		l.fastMath = b.Flags[r] & op.Info().Flags & ir.FastMath
		l.finish(r, l.compute(op, t, b.Flags[r], b.Aux[r], operands))
	}
}

func (l *Legalizer) arePlain(operands []ir.Value) bool {
	for _, v := range operands {
		if !l.isPlain(v) {
			return false
		}
	}
	return true
}

// plainOperand returns a legal operand for a row that stays. Only indexes and
// counts can have an illegal type there.
func (l *Legalizer) plainOperand(op ir.Opcode, v ir.Value) ir.Value {
	if l.split.IsLegal(l.b.TypeOf(v)) {
		return l.operand(v).parts[0]
	}
	return l.resize(l.operand(v), l.partBits(), op == ir.OpGetElementPtr).parts[0]
}

// isSelected reports whether the target takes a row once its operands are plain.
func (l *Legalizer) isSelected(r ir.Row) bool {
	b := l.b
	op, t, flags := b.Op[r], b.Type[r], b.Flags[r]
	first := ir.Void
	if operands := b.OperandsOf(r); len(operands) > 0 {
		first = b.TypeOf(operands[0])
	}
	switch op {
	case ir.OpParam, ir.OpLandingPad, ir.OpBr, ir.OpIndirectBr, ir.OpUnreachable, ir.OpFence:
		return true
	case ir.OpRet:
		return l.function.result == ir.NoValue
	case ir.OpCall, ir.OpInvoke, ir.OpCallBr:
		return !l.hasHiddenResult(r)
	case ir.OpIntrinsic:
		return l.leavesIntrinsic(r)
	case ir.OpSwitch, ir.OpFreeze:
		return l.split.IsLegal(first)
	case ir.OpPhi:
		return l.split.IsLegal(t)
	case ir.OpAlloca, ir.OpGetElementPtr:
		if source := ir.TypeID(b.Aux[r]); !l.types.IsSized(source) {
			l.refuse("%s of a type without a fixed size, such as a scalable vector", op)
		}
		return l.split.IsLegal(t)
	case ir.OpLoad, ir.OpStore:
		if op == ir.OpStore {
			t = first
		}
		l.formOf(b.TypeOf(b.Operands[b.First[r+1]-1]))
		return l.split.IsLegal(t) && (flags.Ordering() == ir.NotAtomic || l.isAtomicIn(l.rules.Ops[op], t, flags))
	case ir.OpCmpXchg:
		l.formOf(first)
		return l.isAtomicIn(l.rules.Ops[op], b.TypeOf(b.Operand(r, 1)), flags) && !l.isOnLaneStack(b.Operand(r, 0))
	case ir.OpAtomicRMW:
		l.formOf(first)
		return l.isAtomicIn(l.rules.RMW[flags.RMW()], t, flags) && !l.isOnLaneStack(b.Operand(r, 0)) ||
			l.isAtomicIn(l.rules.UnusedRMW[flags.RMW()], t, flags) && !l.isUsed(r)
	case ir.OpSelect:
		return first == ir.I1 && l.selects(op, t)
	}
	if op.Is(ir.IsCast) {
		return l.selectsCast(op, first, t)
	}
	return l.selects(op, first)
}

// selects reports whether Rules.Ops has an operation for a type.
func (l *Legalizer) selects(op ir.Opcode, t ir.TypeID) bool {
	return l.rules.Ops[op].Has(classOf(l.types, t)) && l.split.IsLegal(t)
}

func (l *Legalizer) selectsCast(op ir.Opcode, from, to ir.TypeID) bool {
	types := l.types
	switch {
	case !l.split.IsLegal(from) || !l.split.IsLegal(to):
		return false
	case types.IsVector(from) || types.IsVector(to):
		return op == ir.OpBitCast && (types.IsVector(from) == types.IsVector(to) || from == ir.V2I64 || to == ir.V2I64)
	case op == ir.OpBitCast:
		return types.Kind[from] != ir.TypeFloat || types.Kind[to] != ir.TypeFloat
	}
	return types.Kind[from] != ir.TypeFloat && types.Kind[to] != ir.TypeFloat || l.rules.converts(op, from, to)
}

func (l *Legalizer) isUsed(r ir.Row) bool {
	if len(l.used) == 0 {
		l.used = append(l.used, make([]bool, l.b.Len())...)
		for _, v := range l.b.Operands {
			if v.IsRow() {
				l.used[v] = true
			}
		}
	}
	return l.used[r]
}

// compute returns the result of an instruction or a constant expression.
func (l *Legalizer) compute(op ir.Opcode, t ir.TypeID, flags ir.Flags, aux uint32, operands []ir.Value) value {
	f := voidForm
	if t != ir.Void {
		f = l.formOf(t)
	}
	arg := func(i int) value { return l.operand(operands[i]) }
	switch {
	case op.Is(ir.IsIntBinary | ir.IsFloatBinary):
		return l.binary(op, arg(0), arg(1))
	case op == ir.OpUIToFP && flags&ir.FlagNonNeg != 0:
		return l.cast(ir.OpSIToFP, arg(0), f)
	case op.Is(ir.IsCast):
		return l.cast(op, arg(0), f)
	}
	switch op {
	case ir.OpFNeg:
		return l.negateFloat(arg(0))
	case ir.OpICmp, ir.OpFCmp:
		return l.compare(flags.Predicate(), arg(0), arg(1))
	case ir.OpSelect:
		return l.choose(arg(0), arg(1), arg(2))
	case ir.OpFreeze:
		return l.freeze(arg(0), t)
	case ir.OpGetElementPtr:
		return l.elementPointer(f, flags, aux, operands)
	case ir.OpExtractValue:
		return l.extractValue(operands[0], operands[1:])
	case ir.OpInsertValue:
		result := l.copyOf(arg(0))
		_, before := l.memberOf(t, operands[2:], l.countParts)
		copy(result.parts[before:], l.canonical(arg(1)).parts)
		return result
	case ir.OpExtractElement:
		return l.extractElement(arg(0), arg(1))
	case ir.OpInsertElement:
		return l.insertElement(arg(0), arg(1), arg(2))
	case ir.OpShuffleVector:
		return l.shuffle(arg(0), arg(1), f.lanes, func(i int) int { return l.maskElement(operands[2], i) })
	case ir.OpLoad:
		return l.loadTyped(t, l.accessAt(arg(0), flags, aux))
	case ir.OpStore:
		l.storeTyped(arg(0), l.b.TypeOf(operands[0]), l.accessAt(arg(1), flags, aux))
	case ir.OpCmpXchg:
		old, swapped := l.compareExchange(l.accessAt(arg(0), flags, aux), arg(1), arg(2))
		return l.pair(f, old, swapped)
	case ir.OpAtomicRMW:
		return l.readModifyWrite(l.accessAt(arg(0), flags, aux), arg(1))
	case ir.OpVAArg:
		return l.nextArgument(arg(0), t)
	case ir.OpResume:
		exception := arg(0)
		if exception.count == 0 {
			l.refuse("resume of an empty value")
		}
		l.runtimeCall("_Unwind_Resume", voidForm, l.wrap(exception.parts[0]))
		l.e.Add(ir.OpUnreachable, ir.Void, 0, 0)
	case ir.OpCleanupPad, ir.OpCatchPad, ir.OpCatchSwitch, ir.OpCleanupRet, ir.OpCatchRet:
		l.refuse("funclet exception handling (%s)", op)
	default:
		l.refuse("%s of type %s", op, l.b.Module.TypeString(t))
	}
	return voidValue
}

func (l *Legalizer) freeze(v value, t ir.TypeID) value {
	result, filled := l.freezeParts(v), 0
	l.eachLeafOf(result, t, func(leaf value, _ ir.TypeID, _ int) {
		if leaf.isMask() { // a poison lane may hold any bits
			copy(result.parts[filled:], l.isNegative(l.maskLanes(leaf)).parts)
		}
		filled += leaf.count
	})
	return result
}

func (l *Legalizer) extractValue(aggregate ir.Value, indexes []ir.Value) value {
	t := l.b.TypeOf(aggregate)
	if aggregate.IsRow() && l.bindings[aggregate].state == inWhole {
		member, before := l.memberOf(t, indexes, l.countRegisters)
		return l.unpack(ir.Value(l.bindings[aggregate].at), member, before)
	}
	whole := l.operand(aggregate)
	member, before := l.memberOf(t, indexes, l.countParts)
	f := l.formOf(member)
	return value{f, whole.parts[before:][:f.count]}
}

// extractInPlace turns the extraction of a legal member of a whole into an OpPart.
func (l *Legalizer) extractInPlace(r ir.Row) bool {
	operands, t := l.b.OperandsOf(r), l.b.Type[r]
	whole := operands[0]
	if len(operands) != 2 || !whole.IsRow() || l.bindings[whole].state != inWhole || !l.split.IsLegal(t) {
		return false
	}
	_, before := l.memberOf(l.b.Type[whole], operands[1:], l.countRegisters)
	l.e.Overwrite(r, ir.OpPart, t, 0, uint32(before))
	return true
}

// elementPointer computes a getelementptr, lane by lane if it yields a vector.
func (l *Legalizer) elementPointer(f form, flags ir.Flags, source uint32, operands []ir.Value) value {
	args := make([]value, len(operands))
	for i, v := range operands {
		args[i] = l.operand(v)
	}
	return l.lanewise(f, args, func(scalar form, lanes []value) value {
		parts := make([]ir.Value, len(lanes))
		for i, v := range lanes {
			if v.kind == ir.TypeInt && v.bits != int(l.types.Bits[v.part]) {
				v = l.resize(v, l.partBits(), true)
			}
			parts[i] = v.parts[0]
		}
		return l.single(scalar, l.e.Add(ir.OpGetElementPtr, scalar.part, flags, source, parts...))
	})
}
