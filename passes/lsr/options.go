package lsr

import (
	"math"
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/scev"
)

const (
	maxGroups    = 32
	maxVariables = 64
	// setupBudget is the most instructions that one start, base or limit may take before the loop.
	setupBudget = 12
	impossible  = math.MaxInt32
)

// variable is an induction variable that a plan can use.
type variable struct {
	expr scev.Expr
	// member is the phi that has it already, or absent.
	member int
	setup  int
	// limitSetup prices its value at the exit. It is impossible if the exit cannot test it.
	limitSetup int
}

// form is a way to compute a group: base + variable*scale + shift, where base may be absent.
type form struct {
	variable int // absent if there is no such form
	base     scev.Expr
	scale    int64
	shift    int64

	setup, cost int
}

// choice is what a plan does with a group.
type choice uint8

const (
	own      choice = iota // a variable for this group alone
	oldIndex               // an index that the loop has
	newIndex               // an index from zero
	keep
)

// group holds the uses that are a constant away from expr.
type group struct {
	expr  scev.Expr
	needs needs
	// source is the invariant pointer from which the first use starts, or NoExpr.
	source             scev.Expr
	lowest, highest    int64 // of the addresses' offsets
	hasBare, isDefined bool  // isDefined: it is an address on every way to the exit test
	forms              [keep]form
}

// placement puts a use in a group.
type placement struct {
	group  int // absent if the use must stay as it is
	offset int64
}

// options is what plans choose from.
type options struct {
	groups     []group
	placements []placement // beside uses
	variables  []variable

	count scev.Expr // of the exit test, or NoExpr
	most  uint64    // bounds count
	// countdown is the variable that reaches zero at the exit, or absent.
	countdown int
}

func (r *Reducer) findOptions() bool {
	r.options = options{groups: r.groups[:0], placements: r.placements[:0], variables: r.variables[:0], countdown: absent}
	for i := range r.uses {
		r.placements = append(r.placements, r.place(&r.uses[i]))
	}
	for i := range r.groups {
		g := &r.groups[i]
		g.forms = [keep]form{own: r.ownForm(g), oldIndex: r.oldIndexForm(g), newIndex: r.newIndexForm(g)}
	}
	for i, p := range r.placements {
		if p.group != absent {
			r.priceUse(&r.uses[i], p)
		}
	}
	r.findLimits()
	return len(r.variables) > 0
}

func (r *Reducer) place(u *use) placement {
	x, m := r.x, &r.members[u.member]
	e := x.Of(m.row.Value())
	p := placement{group: absent}
	if x.IsAffine(e, r.loop) && u.IsFree(r.b) {
		p.group = slices.IndexFunc(r.groups, func(g group) (isNear bool) {
			if x.Type(g.expr) == x.Type(e) && x.Step(g.expr) == x.Step(e) {
				p.offset, isNear = x.Distance(x.Start(g.expr), x.Start(e))
			}
			return isNear && (!u.isAddress || r.modeOf(x.Type(e)).takesOffset(p.offset))
		})
		if p.group == absent && len(r.groups) < maxGroups {
			p, r.groups = placement{len(r.groups), 0}, append(r.groups, group{expr: e, source: r.sourceOf(m.row.Value())})
		}
	}
	if p.group == absent {
		r.fixed.add(&m.needs)
		return p
	}
	g := &r.groups[p.group]
	g.needs.add(&m.needs)
	if !u.isAddress {
		g.hasBare = true
		return p
	}
	g.lowest, g.highest = min(g.lowest, p.offset), max(g.highest, p.offset)
	g.isDefined = g.isDefined || r.test != columnar.None && x.Nest.Flow.Dominates(x.BlockOf(u.User), r.exiting)
	return p
}

func (r *Reducer) sourceOf(v columnar.Value) scev.Expr {
	for r.memberOf(v) >= 0 && r.b.Op[v] == columnar.OpGetElementPtr {
		v = r.b.Operand(v.Row(), 0)
		if r.isInvariant(v) {
			return r.x.Of(v)
		}
	}
	return scev.NoExpr
}

// variableFor returns the position of a recurrence among the variables, or absent if it cannot be one.
func (r *Reducer) variableFor(e scev.Expr) int {
	x := r.x
	if i := slices.IndexFunc(r.variables, func(v variable) bool { return v.expr == e }); i >= 0 || len(r.variables) == maxVariables {
		return i
	}
	v := variable{expr: e, member: slices.IndexFunc(r.phis(), func(m member) bool { return x.Of(m.row.Value()) == e }), limitSetup: impossible}
	if v.member != absent && (r.members[v.member].overlaps || !x.CanReuse(r.members[v.member].row)) {
		v.member = absent
	}
	if v.member == absent {
		v.setup = 1 + r.setupOf(x.Start(e)) + r.setupOf(x.Step(e))
		if v.setup >= impossible {
			return absent
		}
	}
	r.variables = append(r.variables, v)
	return len(r.variables) - 1
}

// phis returns the members that are phis, which come first.
func (r *Reducer) phis() []member {
	count := slices.IndexFunc(r.members, func(m member) bool { return r.b.Op[m.row] != columnar.OpPhi })
	if count < 0 {
		return r.members
	}
	return r.members[:count]
}

// takesShift reports whether a group's addresses can absorb a further constant.
func (r *Reducer) takesShift(g *group, shift int64) bool {
	if !r.x.IsPointer(g.expr) {
		return true
	}
	mode := r.modeOf(r.x.Type(g.expr))
	return shift == int64(int32(shift)) && mode.takesOffset(g.lowest+shift) && mode.takesOffset(g.highest+shift)
}

// trimmed moves a constant from an invariant pointer into the group's offsets, so that the pointer is one that exists.
func (r *Reducer) trimmed(g *group, e scev.Expr) (scev.Expr, int64) {
	rest, shift := r.x.SplitOffset(e)
	if g.source != scev.NoExpr {
		if distance, isNear := r.x.Distance(g.source, e); isNear {
			rest, shift = g.source, distance
		}
	}
	if g.hasBare || !r.takesShift(g, shift) {
		return e, 0
	}
	return rest, shift
}

func (r *Reducer) ownForm(g *group) form {
	x := r.x
	for _, phi := range r.phis() {
		if e := x.Of(phi.row.Value()); x.Type(e) == x.Type(g.expr) && x.Step(e) == x.Step(g.expr) {
			if shift, isNear := x.Distance(x.Start(e), x.Start(g.expr)); isNear && r.takesShift(g, shift) {
				return form{variable: r.variableFor(e), shift: shift}
			}
		}
	}
	start, shift := r.trimmed(g, x.Start(g.expr))
	return form{variable: r.variableFor(x.Recurrence(r.loop, start, x.Step(g.expr))), shift: shift}
}

// scaleFor returns by what an index with this step is scaled to move as a group does, or 0 if addresses cannot do that.
func (r *Reducer) scaleFor(g *group, step scev.Expr) int64 {
	x := r.x
	if !x.IsPointer(g.expr) || x.Type(step) != x.IntType(g.expr) {
		return 0
	}
	for scales := r.modeOf(x.Type(g.expr)).Scales; scales != 0; scales &= scales - 1 {
		scale := int64(1) << bits.TrailingZeros64(scales)
		if (scale == 1 || x.ElementOfSize(scale) != columnar.I8) && x.IsMultiple(x.Step(g.expr), step, scale) {
			return scale
		}
	}
	return 0
}

func (r *Reducer) indexedForm(g *group, index scev.Expr, scale int64) form {
	x := r.x
	f := form{variable: r.variableFor(index), scale: scale}
	f.base, f.shift = r.trimmed(g, x.Sub(x.Start(g.expr), x.Scale(x.Start(index), scale)))
	f.setup = r.setupOf(f.base)
	if f.setup == impossible {
		f.variable = absent
	}
	return f
}

func (r *Reducer) oldIndexForm(g *group) form {
	x := r.x
	for _, phi := range r.phis() {
		if e := x.Of(phi.row.Value()); !x.IsPointer(e) {
			if scale := r.scaleFor(g, x.Step(e)); scale != 0 && x.PoisonImplies(e, g.expr) {
				return r.indexedForm(g, e, scale)
			}
		}
	}
	return form{variable: absent}
}

// newIndexForm takes the smallest of the groups' steps that serves, so that as many as can share it.
func (r *Reducer) newIndexForm(g *group) form {
	x := r.x
	step, scale := scev.NoExpr, int64(0)
	for i := range r.groups {
		if other := r.groups[i].expr; x.IsPointer(other) {
			if s := r.scaleFor(g, x.Step(other)); s > scale {
				step, scale = x.Step(other), s
			}
		}
	}
	if scale == 0 {
		return form{variable: absent}
	}
	return r.indexedForm(g, x.Recurrence(r.loop, x.Const(x.Type(step), 0), step), scale)
}
