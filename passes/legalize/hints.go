package legalize

import ir "github.com/batchc/batchc/columnar"

// hint returns the result of an intrinsic that only advises optimizers.
func (l *Legalizer) hint(id ir.Intrinsic, f form, operands []ir.Value) (value, bool) {
	switch {
	case id.Is(ir.IntrinsicIdentity):
		return l.operand(operands[0]), true
	case id == ir.IntrinsicInvariantStart:
		return l.zero(f), true
	case id == ir.IntrinsicIsConstant:
		v := operands[0]
		return l.truth(f, v.IsConst() && l.b.Const(v).Kind() <= ir.ConstSplat), true
	case id == ir.IntrinsicObjectSize:
		return l.objectSize(f, operands), true
	case id <= ir.IntrinsicWidenableCondition:
		return l.truth(f, true), true
	}
	return value{}, false
}

// objectSize knows the bytes left at a constant offset into an alloca or a variable defined here.
func (l *Legalizer) objectSize(f form, operands []ir.Value) value {
	b, globals := l.b, &l.b.Module.Globals
	base, offset, size := operands[0], int64(0), int64(-1)
	for range 16 {
		if !base.IsRow() || b.Op[base] != ir.OpGetElementPtr {
			break
		}
		step, constant := b.ConstantOffset(ir.TypeID(b.Aux[base]), b.OperandsOf(base.Row())[1:])
		if !constant {
			break
		}
		base, offset = b.Operand(base.Row(), 0), offset+step
	}
	if global, step, folds := b.Address(base); folds && global.Kind() == ir.KindGlobal {
		id := global.Global()
		if linkage := globals.Linkage[id]; globals.Kind[id] == ir.GlobalVariable && globals.IsEmitted(id) &&
			(linkage == ir.External || linkage.IsLocal()) {
			offset, size = offset+step, int64(l.types.Size[globals.ValueType[id]])
		}
	} else if base.IsRow() && b.Op[base] == ir.OpAlloca {
		if count, constant := b.Int(b.Operand(base.Row(), 0)); constant {
			size = count * int64(l.types.Size[b.Aux[base]])
		}
	}
	if size < 0 {
		wantsLeast, _ := b.Int(operands[1])
		return l.integer(f, ^wantsLeast)
	}
	return l.integer(f, either(offset < 0, 0, max(size-offset, 0)))
}
