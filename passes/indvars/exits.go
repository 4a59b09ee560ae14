package indvars

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/loopform"
	"github.com/batchc/batchc/passes/scev"
)

const (
	// exitBudget is the instructions that may be spent, once, on a value that the loop then need not compute.
	exitBudget = 16
	maxReached = 16
)

// rewriteExitValues gives uses outside a loop the closed form of what they take from it.
func (s *Simplifier) rewriteExitValues(f columnar.FuncID) {
	x, b, n := s.x, s.x.Batch, &s.x.Nest
	for use := range loopform.Escapes(b, n, f) {
		v := use.Value(b)
		if op := b.Op[v]; op.Is(columnar.ReadsMemory) || !x.CanDescribe(b.Type[v]) || !use.IsFree(b) {
			continue
		}
		loop, block := n.Of[n.BlockOf[v]], n.BlockOf[use.User]
		e := x.Of(v)
		if !x.HasEnded(block, e) {
			continue
		}
		if last := x.SeenFrom(block, e); !x.HasEnded(block, last) && x.IsInvariant(last, loop) {
			s.rewriteExitValue(use, last, loop)
		}
	}
}

func (s *Simplifier) rewriteExitValue(use loopform.Use, last scev.Expr, loop cfg.LoopID) {
	x, b := s.x, s.x.Batch
	at, isClosing := use.Place(b), b.Op[use.User] == columnar.OpPhi && len(b.OperandsOf(use.User)) == 2
	if isClosing { // compute it after the loop, not before
		at = x.FirstPlace(x.BlockOf(use.User))
	}
	if x.Kind(last) != scev.Constant &&
		(b.Op[at].Is(columnar.IsPad) || !x.IsCheap(last, at, exitBudget) || s.isNeededInside(use.Value(b).Row(), loop)) {
		return
	}
	v := x.Expand(last, at)
	x.Changed(loop)
	if isClosing {
		x.Redirect(use.User, v)
	} else {
		x.Editor.SetOperand(use.User, use.Operand, v)
	}
}

// isNeededInside reports whether the loop would compute a row even if nothing outside wanted it.
func (s *Simplifier) isNeededInside(r columnar.Row, loop cfg.LoopID) bool {
	x := s.x
	s.reached = append(s.reached[:0], r)
	fuel := 4 * maxReached
	for i := 0; i < len(s.reached); i++ {
		for user := range x.Editor.Uses(s.reached[i]) {
			if fuel--; fuel == 0 {
				return true
			}
			if !x.Nest.Contains(loop, x.BlockOf(user)) || slices.Contains(s.reached, user) {
				continue
			}
			if x.Batch.Op[user].Is(columnar.HasEffects|columnar.ReadsMemory) || len(s.reached) == maxReached {
				return true
			}
			s.reached = append(s.reached, user)
		}
	}
	return false
}
