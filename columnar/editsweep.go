package columnar

import "github.com/batchc/batchc/kernels"

// sweepScratch is what Sweep reuses.
type sweepScratch struct {
	isNeeded      []bool
	pure, pending []Row
}

// Sweep deletes the rows of some functions that only compute a value which
// nothing needs, cycles of phis included.
func (e *Editor) Sweep(funcs []FuncID) {
	b, s := e.Batch, &e.sweep
	s.isNeeded, s.pure = kernels.Zeroed(s.isNeeded, b.Len()), s.pure[:0]
	for _, f := range funcs {
		for block := range e.Blocks(f) {
			for r := e.FirstRow(block); r != None; r = e.Next(r) {
				if op := b.Op[r]; op != OpParam && op != OpAlloca && !op.Is(HasEffects|ReadsMemory) || b.IntrinsicOf(r).Is(IntrinsicLanewise) {
					s.pure = append(s.pure, r)
				} else {
					s.isNeeded[r], s.pending = true, append(s.pending, r)
				}
			}
		}
	}
	for len(s.pending) > 0 {
		r := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		for _, v := range b.OperandsOf(r) {
			if v = e.Resolve(v); v.IsRow() && !s.isNeeded[v] {
				s.isNeeded[v], s.pending = true, append(s.pending, v.Row())
			}
		}
	}
	for _, r := range s.pure {
		if !s.isNeeded[r] {
			e.Delete(r)
		}
	}
}
