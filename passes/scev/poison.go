package scev

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// isNeverPoison reports whether a value is known to be defined by its kind alone.
func (a *Analysis) isNeverPoison(v columnar.Value) bool {
	b, m := a.Batch, a.Batch.Module
	if !v.IsRow() {
		return !b.IsUndefined(v)
	}
	if b.Op[v] == columnar.OpParam {
		function := b.Funcs.Global[b.FindFunc(a.BlockOf(v.Row()))]
		return m.Attributes.Has(m.Attributes.OfParam(m.Globals.Attrs[function], int(b.Aux[v])), columnar.AttrNoUndef)
	}
	return b.Op[v] == columnar.OpFreeze || b.Op[v] == columnar.OpAlloca
}

// spreadsPoison reports whether e is poison whenever the value v is, once the
// back edge of the loop repeated has been taken. That may be NoLoop.
func (a *Analysis) spreadsPoison(e Expr, v columnar.Value, repeated cfg.LoopID) bool {
	operands := a.Operands(e)
	switch a.kind[e] {
	case Unknown:
		return a.Value(e) == v
	case UMinSeq:
		operands = operands[:1]
	case Recurrence:
		if a.Loop(e) == repeated && a.spreadsPoison(a.Step(e), v, cfg.NoLoop) {
			return true
		}
		operands = operands[:1]
	}
	return slices.ContainsFunc(operands, func(operand Expr) bool { return a.spreadsPoison(operand, v, repeated) })
}

// PoisonImplies reports whether y is poison whenever x is.
func (a *Analysis) PoisonImplies(x, y Expr) bool { return a.implies(x, y, cfg.NoLoop) }

func (a *Analysis) implies(x, y Expr, repeated cfg.LoopID) bool {
	switch {
	case x == y:
		return true
	case a.kind[x] == Unknown:
		return a.isNeverPoison(a.Value(x)) || a.spreadsPoison(y, a.Value(x), repeated)
	case a.kind[x] == Recurrence:
		return a.implies(a.Start(x), y, repeated) && a.implies(a.Step(x), y, a.Loop(x))
	}
	return !slices.ContainsFunc(a.Operands(x), func(operand Expr) bool { return !a.implies(operand, y, repeated) })
}

// advancesSafely reports whether a recurrence plus its step is poison only where Next is.
func (a *Analysis) advancesSafely(e Expr) bool { return a.PoisonImplies(a.Start(e), a.Next(e)) }
