package scev

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// congruence is the scratch state of ReplaceCongruent.
type congruence struct {
	phis    []columnar.Row
	types   []columnar.TypeID
	leaders []columnar.Row // the phi that has each recurrence in its low bits, plus one
}

// ReplaceCongruent redirects each phi of a simple loop that repeats another, or
// the low bits of another, to that one. It returns how many there were.
func (x *Expander) ReplaceCongruent(loop cfg.LoopID) (replaced int) {
	b, c := x.Batch, &x.congruence
	c.phis, c.types = c.phis[:0], c.types[:0]
	for phi := range x.Editor.Phis(x.Nest.Header[loop]) {
		if t := b.Type[phi]; x.CanDescribe(t) && x.IsRecurrenceOf(x.Of(phi.Value()), loop) {
			c.phis = append(c.phis, phi)
			if !x.IsPointer(x.Of(phi.Value())) && !slices.Contains(c.types, t) {
				c.types = append(c.types, t)
			}
		}
	}
	if len(c.phis) < 2 {
		return 0
	}
	slices.SortStableFunc(c.phis, func(p, q columnar.Row) int { return cmp.Compare(x.seniority(q), x.seniority(p)) })
	for _, phi := range c.phis {
		e := x.Of(phi.Value())
		if leader := columnar.Optional(c.leaders, e); leader != 0 && x.replacePhi(phi, leader-1) {
			x.Changed(loop)
			replaced++
			continue
		}
		for _, t := range c.types {
			if !x.IsPointer(e) && x.bitsOf(t) < x.Width(e) {
				columnar.SetOptional(&c.leaders, x.Trunc(e, t), phi+1)
			}
		}
		columnar.SetOptional(&c.leaders, e, phi+1)
	}
	return replaced
}

// seniority puts the wider phis first, and among equals those that cost least to keep.
func (x *Expander) seniority(phi columnar.Row) uint64 {
	rank := 4 * x.bitsOf(x.Batch.Type[phi])
	if x.isExpanded(phi) || slices.Contains(x.chained, phi) {
		rank += 2
	}
	if x.facts[phi].isTested {
		rank++
	}
	return rank
}

func (x *Expander) replacePhi(phi, leader columnar.Row) bool {
	b, e, wide := x.Batch, x.Of(phi.Value()), x.Of(leader.Value())
	if phi == leader || b.Op[leader] != columnar.OpPhi || !x.IsOriginal(phi) || !x.PoisonImplies(wide, e) || !x.claim(leader.Value(), wide) {
		return false
	}
	if old := x.Increment(phi); old.IsRow() && x.IsOriginal(old.Row()) && b.Op[old] != columnar.OpPhi && x.Of(old) == x.Next(e) {
		x.replaceIncrement(old.Row(), leader)
	}
	x.Editor.After(x.FirstPlace(x.BlockOf(phi)) - 1)
	x.redirectToLowBits(phi, leader.Value())
	return true
}

// replaceIncrement redirects a row that is the low bits of a phi's next value to that phi's increment.
func (x *Expander) replaceIncrement(old, leader columnar.Row) {
	b, wide := x.Batch, x.Of(leader.Value())
	next := x.HoistIncrement(leader, old)
	if !next.IsRow() || !x.IsAvailable(next, old) || x.Nest.Of[x.BlockOf(next.Row())] != x.Loop(wide) ||
		!x.PoisonImplies(x.Next(wide), x.Of(old.Value())) || !x.claim(next, x.Next(wide)) {
		return
	}
	if b.Op[next] == columnar.OpAdd && x.isExpanded(leader) {
		x.Editor.SetFlags(next.Row(), x.provenFlags(wide))
	}
	x.Editor.Before(old)
	x.redirectToLowBits(old, next)
}

// redirectToLowBits adds a trunc at the cursor if one is needed.
func (x *Expander) redirectToLowBits(r columnar.Row, wide columnar.Value) {
	v := x.Editor.Cast(columnar.OpTrunc, wide, x.Batch.Type[r])
	x.remember(v.Row(), x.Of(r.Value()))
	x.Redirect(r, v)
}
