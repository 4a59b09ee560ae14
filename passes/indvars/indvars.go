// Package indvars simplifies induction variables. It widens those that are
// extended, derives simple ones from the loop's counter, merges those that are
// congruent, and computes after a loop the values that were only wanted after it.
package indvars

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/scev"
)

// Simplifier holds the scratch state of the pass. Its zero value is ready to use.
type Simplifier struct {
	x *scev.Expander

	selected   []columnar.Row
	extensions []extension
	reached    []columnar.Row
}

// Run simplifies the loops of a batch. No variable is widened past registerBits.
func (s *Simplifier) Run(b *columnar.Batch, x *scev.Expander, registerBits uint64) {
	s.x = x
	x.Begin(b, scev.Literal)
	if x.Nest.Len() == 0 {
		return
	}
	x.KeepsLCSSA = true
	previous := columnar.FuncID(columnar.None)
	for loop := range x.Loops() {
		if f := x.Nest.Func[loop]; f != previous {
			previous = f
			s.rewriteExitValues(f)
			s.findExtensions(f, registerBits)
		}
		x.ReplaceCongruent(loop)
		s.widen(loop)
		s.deriveFromCounter(loop)
	}
	x.Commit()
}

// deriveFromCounter replaces the variables that one instruction with a constant
// makes of the counter. That instruction takes the place of their increment, and a
// register is no longer held around the loop.
func (s *Simplifier) deriveFromCounter(loop cfg.LoopID) {
	x := s.x
	for phi := range x.Variables(loop) {
		e := x.Of(phi.Value())
		start, startIsConstant := x.Int(x.Start(e))
		step, stepIsConstant := x.Int(x.Step(e))
		if !startIsConstant || !stepIsConstant || (start == 0) == (step == 1) || bits.OnesCount64(uint64(step)) != 1 {
			continue
		}
		counter, next := x.Counter(loop, x.Width(e)), x.Increment(phi)
		if counter == columnar.None || !x.Editor.IsUsed(counter) || !s.isUsedOnlyBy(next.Row(), phi) {
			continue
		}
		x.Mode = scev.Canonical
		x.Redirect(phi, x.ExpandRecurrence(e, x.FirstPlace(x.Nest.Header[loop])))
		x.Mode = scev.Literal
		x.Changed(loop)
	}
}

func (s *Simplifier) isUsedOnlyBy(r, only columnar.Row) bool {
	for user := range s.x.Editor.Uses(r) {
		if user != only {
			return false
		}
	}
	return true
}
