package scev

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// Cost returns about how many simple instructions Expand would add at a place.
// It stops counting once the budget is exceeded.
func (x *Expander) Cost(e Expr, at columnar.Row, budget int) int {
	x.priced = x.priced[:0]
	return x.price(e, at, budget)
}

// IsCheap reports whether e is safe at a place and within a budget there.
func (x *Expander) IsCheap(e Expr, at columnar.Row, budget int) bool {
	return x.Cost(e, at, budget) <= budget && x.IsSafeAt(e, at)
}

const (
	costOfMultiply         = 2
	costOfExtreme          = 2
	costOfPhi              = 3
	costOfConstantDivision = 5
	costOfDivision         = 25
	// costOfEndedLoop is that of a phi in a loop which would run only to give its last value.
	costOfEndedLoop = 100
)

func (x *Expander) price(e Expr, at columnar.Row, budget int) (cost int) {
	kind, operands := x.kind[e], x.Operands(e)
	if len(operands) == 0 || slices.Contains(x.priced, e) {
		return 0
	}
	at = x.hoisted(e, at)
	if x.Existing(e, at) != columnar.NoValue {
		return 0
	}
	x.priced = append(x.priced, e)
	switch kind {
	case PtrToInt, Trunc:
	case ZExt, SExt:
		cost = 1
	case Add:
		cost = len(operands) - 1
	case Mul:
		if t := x.asTerm(e); t.times == 1 {
			cost = costOfMultiply * (len(operands) - 1)
		} else if t.times != -1 {
			cost = 1
		}
	case UDiv:
		if n, isConstant := x.unsigned(operands[1]); !isConstant {
			cost = costOfDivision
		} else if cost = 1; n&(n-1) != 0 {
			cost = costOfConstantDivision
		}
	case Recurrence:
		cost, at = costOfPhi, x.entryOf(x.Loop(e), at)
		if at == columnar.None {
			return costOfEndedLoop
		}
	default:
		cost = costOfExtreme * (len(operands) - 1)
	}
	for _, operand := range operands {
		if cost > budget {
			break
		}
		if kind == Recurrence && x.IsRecurrenceOf(operand, x.Loop(e)) {
			cost += x.price(operand, x.Batch.Terminator(x.Nest.Latch[x.Loop(e)]), budget-cost)
		} else {
			cost += x.price(operand, at, budget-cost)
		}
	}
	return cost
}

// entryOf returns the place before a simple loop that contains at, and otherwise None.
func (x *Expander) entryOf(loop cfg.LoopID, at columnar.Row) columnar.Row {
	if !x.isSimple(loop) || !x.Nest.Contains(loop, x.Nest.BlockOf[at]) {
		return columnar.None
	}
	return x.BeforeLoop(loop)
}
