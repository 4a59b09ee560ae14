package legalize

import ir "github.com/batchc/batchc/columnar"

// emit adds a binary operation on parts, unless constants decide it. Splitting
// leaves many of those: the upper parts of extended numbers, and shifts by zero.
func (l *Legalizer) emit(op ir.Opcode, x, y ir.Value) ir.Value {
	t := l.b.TypeOf(x)
	m, leftKnown := l.known(x)
	n, rightKnown := l.known(y)
	if leftKnown && rightKnown {
		if result, folds := foldBinary(op, m, n, l.types.Len[t]); folds {
			return l.e.Int(t, result)
		}
	}
	if leftKnown && !rightKnown && op.Is(ir.Commutative) {
		x, y, n, leftKnown, rightKnown = y, x, m, false, true
	}
	switch {
	case leftKnown && m == 0 && isShift(op):
		return x
	case !rightKnown:
	case n == 0 && (op == ir.OpMul || op == ir.OpMulHighU || op == ir.OpAnd), n == -1 && op == ir.OpOr:
		return y
	case n == 0 && (isShift(op) || op == ir.OpAdd || op == ir.OpSub || op == ir.OpOr || op == ir.OpXor),
		n == -1 && op == ir.OpAnd, n == 1 && op == ir.OpMul:
		return x
	}
	return l.e.Add(op, t, 0, 0, x, y)
}

func foldBinary(op ir.Opcode, m, n int64, width uint64) (int64, bool) {
	left, right := ir.ZeroExtend(uint64(m), width), ir.ZeroExtend(uint64(n), width)
	switch op {
	case ir.OpAdd:
		return m + n, true
	case ir.OpSub:
		return m - n, true
	case ir.OpMul:
		return m * n, true
	case ir.OpAnd:
		return m & n, true
	case ir.OpOr:
		return m | n, true
	case ir.OpXor:
		return m ^ n, true
	case ir.OpShl:
		return m << right, true
	case ir.OpLShr:
		return int64(left >> right), true
	case ir.OpAShr:
		return m >> right, true
	case ir.OpURem:
		return int64(left % max(right, 1)), true
	}
	return 0, false
}

// foldCompare decides a comparison of integer parts if constants or identity do.
func (l *Legalizer) foldCompare(p ir.Predicate, x, y ir.Value) (holds, decided bool) {
	m, leftKnown := l.known(x)
	n, rightKnown := l.known(y)
	less, equal := false, x == y
	switch {
	case leftKnown && rightKnown:
		// Sign extension keeps the unsigned order too.
		less, equal = p.IsSigned() && m < n || !p.IsSigned() && uint64(m) < uint64(n), m == n
	case rightKnown && n == 0 && p == ir.IntULT:
		return false, true
	case !equal:
		return false, false
	}
	switch p {
	case ir.IntEQ, ir.IntNE:
		return equal == (p == ir.IntEQ), true
	case ir.IntULT, ir.IntSLT:
		return less, true
	case ir.IntULE, ir.IntSLE:
		return less || equal, true
	case ir.IntUGT, ir.IntSGT:
		return !less && !equal, true
	}
	return !less, true
}

// emitResize truncates or extends an integer part.
func (l *Legalizer) emitResize(part ir.Value, to ir.TypeID, signed bool) ir.Value {
	if n, constant := l.known(part); constant {
		if !signed {
			n = int64(ir.ZeroExtend(uint64(n), l.types.Len[l.b.TypeOf(part)]))
		}
		return l.e.Int(to, n)
	}
	if l.b.IsUndefined(part) {
		return l.e.Poison(to)
	}
	return l.e.Resize(either(signed, ir.OpSExt, ir.OpZExt), part, to)
}
