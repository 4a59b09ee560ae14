package indvars

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/scev"
)

// extension is a sext or a zext, inside a loop, of a phi of its header plus a constant.
type extension struct {
	loop     cfg.LoopID
	phi, row columnar.Row
}

// maxWidened bounds the variables of one loop that are widened.
const maxWidened = 8

var extendingOps = kernels.SetOf(columnar.OpSExt, columnar.OpZExt)

// findExtensions lists those of a function, in the order in which its loops come up.
func (s *Simplifier) findExtensions(f columnar.FuncID, registerBits uint64) {
	x, b, n := s.x, s.x.Batch, &s.x.Nest
	first, end := b.FuncRows(f)
	s.selected, s.extensions = kernels.SelectIn(s.selected, b.Op[first:end], &extendingOps), s.extensions[:0]
	for _, r := range s.selected {
		r += first
		if n.Of[n.BlockOf[r]] == cfg.NoLoop || !x.CanDescribe(b.Type[r]) || b.Module.Types.Bits[b.Type[r]] > registerBits {
			continue
		}
		v := b.Operand(r, 0)
		if v.IsRow() && b.Op[v] == columnar.OpAdd && b.Operand(v.Row(), 1).IsConst() {
			v = b.Operand(v.Row(), 0)
		}
		if !v.IsRow() || b.Op[v] != columnar.OpPhi || !x.IsOriginal(v.Row()) {
			continue
		}
		if loop := n.Of[n.BlockOf[v]]; loop != cfg.NoLoop && n.Header[loop] == n.BlockOf[v] && n.Contains(loop, n.BlockOf[r]) {
			s.extensions = append(s.extensions, extension{loop, v.Row(), r})
		}
	}
	slices.SortStableFunc(s.extensions, func(p, q extension) int { return cmp.Or(cmp.Compare(q.loop, p.loop), cmp.Compare(p.phi, q.phi)) })
}

// widen takes the extensions of a loop off the list, phi by phi.
func (s *Simplifier) widen(loop cfg.LoopID) {
	for tries := 0; len(s.extensions) > 0 && s.extensions[0].loop >= loop; tries++ {
		first := s.extensions[0]
		count := slices.IndexFunc(s.extensions, func(e extension) bool { return e.phi != first.phi })
		if count < 0 {
			count = len(s.extensions)
		}
		if first.loop == loop && tries < maxWidened {
			s.widenPhi(loop, first.phi, s.extensions[:count])
		}
		s.extensions = s.extensions[count:]
	}
}

// widenPhi replaces a phi by a wider one, so that its extensions need no
// instruction. It changes nothing if the narrow one would have to stay.
func (s *Simplifier) widenPhi(loop cfg.LoopID, phi columnar.Row, extensions []extension) {
	x, n := s.x, &s.x.Nest
	narrow, next := x.Of(phi.Value()), x.Increment(phi)
	if !x.IsAffine(narrow, loop) || !x.IsOriginal(next.Row()) || x.Batch.Op[next] == columnar.OpPhi || n.Of[n.BlockOf[next]] != loop {
		return
	}
	wide := s.wideForm(narrow, extensions)
	const setupBudget = 4
	if before := x.BeforeLoop(loop); wide == scev.NoExpr || !x.IsCheap(x.Start(wide), before, setupBudget) || !x.IsCheap(x.Step(wide), before, setupBudget) {
		return
	}
	checkpoint := x.Editor.Checkpoint()
	x.SetIncrementPlace(loop, next.Row())
	defer x.SetIncrementPlace(cfg.NoLoop, columnar.None)
	widePhi := x.Phi(wide)
	for _, each := range extensions {
		e := x.Of(each.row.Value())
		if x.Type(e) != x.Type(wide) {
			continue
		}
		if offset, isNear := x.Distance(wide, e); isNear && e == x.Next(wide) {
			x.SetPostIncrement(loop)
			x.Redirect(each.row, x.Expand(e, each.row))
			x.SetPostIncrement()
		} else if isNear {
			x.Redirect(each.row, x.Expand(x.Offset(x.Unknown(widePhi.Value()), offset), each.row))
		}
	}
	x.ReplaceCongruent(loop)
	if x.Editor.IsUsed(phi) {
		x.Editor.Rollback(checkpoint)
	}
}

// wideForm returns a recurrence whose low bits are narrow, and from which an extension is a constant away.
func (s *Simplifier) wideForm(narrow scev.Expr, extensions []extension) scev.Expr {
	x := s.x
	for _, each := range extensions {
		e := x.Of(each.row.Value())
		if offset, isNear := x.Distance(x.Of(x.Batch.Operand(each.row, 0)), narrow); isNear && x.IsAffine(e, each.loop) {
			return x.Offset(e, offset)
		}
	}
	return scev.NoExpr
}
