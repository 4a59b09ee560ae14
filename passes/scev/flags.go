package scev

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// This file draws what follows from the flags of rows. It holds only for the row
// in question, and only where that is not poison.

// promisedNoWrap returns the orders in which a row is poison if its arithmetic wraps.
func (a *Analysis) promisedNoWrap(r columnar.Row) (noWrap NoWrap) {
	flags := a.Batch.Flags[r]
	switch a.Batch.Op[r] {
	case columnar.OpAdd, columnar.OpSub, columnar.OpMul, columnar.OpShl, columnar.OpTrunc:
		if flags&columnar.FlagNUW != 0 {
			noWrap |= Unsigned.bit()
		}
		if flags&columnar.FlagNSW != 0 {
			noWrap |= Signed.bit()
		}
	case columnar.OpOr:
		if flags&columnar.FlagDisjoint != 0 {
			noWrap = noWrapAtAll
		}
	case columnar.OpGetElementPtr:
		if flags&(columnar.FlagNUSW|columnar.FlagNUW) != 0 {
			noWrap = Unsigned.bit()
		}
	}
	return noWrap
}

// extendFor resizes an integer that a row uses.
func (a *Analysis) extendFor(user columnar.Row, order Order, v columnar.Value, to columnar.TypeID) Expr {
	narrow := a.Of(v)
	plain := a.Resize(order, narrow, to)
	if a.Width(narrow) >= a.Width(plain) || a.kind[plain] == Recurrence {
		return plain
	}
	if e := a.Trunc(a.extendValue(order, v), to); e != plain && a.size[e] <= maxValueSize {
		a.facts[user].leans = true
		return e
	}
	return plain
}

// extendValue extends a value to 64 bits, through the rows that promise not to wrap.
func (a *Analysis) extendValue(order Order, v columnar.Value) Expr {
	narrow := a.Of(v)
	if !v.IsRow() || !a.IsOriginal(v.Row()) || a.depth >= maxDepth || a.Width(narrow) == maxWidth || a.kind[narrow] == Unknown {
		return a.Extend(order, narrow, columnar.I64)
	}
	if known := columnar.Optional(a.extended[order], v); known != NoExpr {
		return known
	}
	a.depth++
	e := a.extendRow(order, v.Row())
	a.depth--
	if e == NoExpr || a.size[e] > maxValueSize {
		e = a.Extend(order, narrow, columnar.I64)
	}
	columnar.SetOptional(&a.extended[order], v, e)
	return e
}

func (a *Analysis) extendRow(order Order, r columnar.Row) Expr {
	b, narrow := a.Batch, a.Of(r.Value())
	op := b.Op[r]
	if op == columnar.OpPhi && a.facts[r].steady.Has(order) {
		start, _ := a.PhiInputs(r, a.Loop(narrow))
		return a.Recurrence(a.Loop(narrow), a.extendValue(order, start), a.Extend(Signed, a.Step(narrow), columnar.I64))
	}
	if op == columnar.OpZExt || op == columnar.OpSExt && order == Signed {
		return a.extendValue(Order(op-columnar.OpZExt), b.Operand(r, 0))
	}
	if !a.promisedNoWrap(r).Has(order) {
		return NoExpr
	}
	if op == columnar.OpTrunc {
		if !a.CanDescribe(b.TypeOf(b.Operand(r, 0))) {
			return NoExpr
		}
		return a.extendValue(order, b.Operand(r, 0))
	}
	left, right := b.Operand(r, 0), b.Operand(r, 1)
	n, isConstant := b.Int(right)
	if a.traits[narrow]&hasRecurrence == 0 && (op != columnar.OpAdd || !isConstant) {
		return NoExpr // nothing is gained, and the row could no longer stand for its expression
	}
	switch x := a.extendValue(order, left); op {
	case columnar.OpAdd, columnar.OpOr:
		return a.Add(x, a.extendValue(order, right))
	case columnar.OpSub:
		return a.Sub(x, a.extendValue(order, right))
	case columnar.OpMul:
		return a.Mul(x, a.extendValue(order, right))
	case columnar.OpShl:
		if isConstant && uint64(n) < a.Width(narrow) {
			return a.Scale(x, 1<<n)
		}
	}
	return NoExpr
}

// steadyIn returns the orders in which a value that is affine in a loop is poison from when it wraps.
func (a *Analysis) steadyIn(loop cfg.LoopID, v columnar.Value) NoWrap {
	b, steady := a.Batch, noWrapAtAll
	for range maxChain {
		if !v.IsRow() || !a.IsOriginal(v.Row()) || !a.IsAffine(a.Of(v), loop) {
			return 0
		}
		r := v.Row()
		switch op := b.Op[r]; op {
		case columnar.OpPhi:
			return steady & a.facts[r].steady
		case columnar.OpZExt: // a narrow number cannot get round the wide circle
			return steady
		case columnar.OpSExt:
			return steady & Signed.bit()
		case columnar.OpBitCast:
			v = b.Operand(r, 0)
		case columnar.OpAdd, columnar.OpOr, columnar.OpSub, columnar.OpGetElementPtr:
			steady, v = steady&a.promisedNoWrap(r), b.Operand(r, 0)
			if op.Is(columnar.Commutative) && a.IsInvariant(a.Of(v), loop) {
				v = b.Operand(r, 1)
			}
			if from := a.Of(v); !a.IsAffine(from, loop) || a.Step(from) != a.Step(a.Of(r.Value())) {
				return 0
			}
		default:
			return 0
		}
	}
	return 0
}

// poisonFlags are the flags that can make poison of a row with an expression.
const poisonFlags = columnar.FlagNUW | columnar.FlagNSW | columnar.FlagExact | columnar.FlagDisjoint |
	columnar.FlagNonNeg | columnar.FlagSameSign | columnar.FlagInBounds

// forgetFlags must be called when a row, or the increment of a phi, has lost flags.
func (a *Analysis) forgetFlags(r columnar.Row) {
	for _, column := range a.extended {
		if int(r) < len(column) {
			column[r] = NoExpr
		}
	}
	if int(r) < len(a.facts) {
		a.facts[r].steady = 0
	}
}
