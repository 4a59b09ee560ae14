package legalize

import (
	"slices"
	"strings"

	ir "github.com/batchc/batchc/columnar"
)

// constrained computes a constrained operation as the plain one, so later passes
// must not fold or move floating-point rows in a strictfp function. It goes lane
// by lane, since the spare lanes of a register could raise exceptions.
func (l *Legalizer) constrained(r ir.Row, f form, args []value) value {
	b := l.b
	name, predicate := b.Module.GlobalName(b.Operand(r, 0).Global()), -1
	op, id := ir.ConstrainedOperation(name)
	if operands := b.Args(r); op == ir.OpFCmp && len(operands) > 2 && b.IsConstKind(operands[2], ir.ConstMetaString) {
		predicate = slices.Index(ir.PredicateNames[:ir.FloatTrue], b.Const(operands[2]).Text())
	}
	if id == ir.NotIntrinsic && predicate < 0 && !op.Is(ir.IsFloatBinary|ir.IsCast) {
		l.refuse("intrinsic %s", name)
	}
	return l.lanewise(f, args, func(scalar form, lanes []value) value {
		switch {
		case id != ir.NotIntrinsic:
			return l.intrinsic(id, scalar, lanes...)
		case predicate >= 0:
			if strings.Contains(name, ".fcmps.") {
				l.raiseInvalidIf(l.compare(ir.FloatUNO, lanes[0], lanes[1]))
			}
			return l.compare(ir.Predicate(predicate), lanes[0], lanes[1])
		case op == ir.OpFPToUI && scalar.bits == 64:
			return l.toUnsignedExactly(lanes[0])
		case op.Is(ir.IsFloatBinary):
			return l.binary(op, lanes[0], lanes[1])
		}
		return l.cast(op, lanes[0], scalar)
	})
}

// raiseInvalidIf raises the exception of an invalid operation, and no other, by multiplying zero and infinity.
func (l *Legalizer) raiseInvalidIf(condition value) {
	f := l.formOf(ir.Float)
	factor := l.choose(condition, l.power(f, f.bias()+1, false), l.zero(f))
	l.e.Intrinsic(ir.IntrinsicFakeUse, ir.Void, l.binary(ir.OpFMul, factor, l.zero(f)).parts...)
}

// toUnsignedExactly converts to 64 bits by one signed conversion, so that a number in range raises no exception of its own.
func (l *Legalizer) toUnsignedExactly(v value) value {
	if v.bits == 16 {
		v = l.toFloat(v)
	}
	half := l.power(v.form, 63, false)
	isHigh := l.compare(ir.FloatOGE, v, half)
	low := l.floatToInt(l.binary(ir.OpFSub, v, l.choose(isHigh, half, l.zero(v.form))), 64, true)
	return l.xor(low, l.shl(l.resize(isHigh, 64, false), 63))
}
