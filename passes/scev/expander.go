package scev

import (
	"iter"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/loopform"
)

// Mode says how an [Expander] computes a recurrence.
type Mode uint8

// The modes.
const (
	// Canonical computes it from the loop's counter {0,+,1}, which is made if it is missing.
	Canonical Mode = iota
	// Literal gives it a phi, unless a phi of the loop has it already, wider or negated.
	Literal
	// Reduced is Literal for strength reduction: a phi serves only if it is exactly
	// the recurrence, and is increased by one row or has been marked as chained.
	// Loops other than that of SetIncrementPlace get no new phi if they count in ones.
	Reduced
)

// Expander turns expressions into rows. A pass calls Begin, works through Loops,
// and calls Commit. The zero value is ready, and keeps its storage.
//
// A place for new rows is an original row, neither a phi nor a pad, before which
// they go. So that places and answers stand, a pass deletes no row and changes
// no edge while it expands: it redirects uses, and Commit removes what is dead.
// An expansion is undone, flags and all, by the editor's Rollback.
type Expander struct {
	Analysis
	Editor columnar.Editor
	Closer loopform.Closer

	Mode Mode
	// KeepsLCSSA makes every value that an expansion takes out of a loop pass through a phi.
	KeepsLCSSA bool

	postIncrement []cfg.LoopID
	incrementLoop cfg.LoopID
	incrementAt   columnar.Row
	chained       []columnar.Row

	simplifier loopform.Simplifier
	changed    []columnar.FuncID
	anchors    []columnar.Row // of each new row: the original row that it precedes, plus one
	firstPlace columnar.Row   // the latest answer of FirstPlace
	visited    []source
	priced     []Expr
	congruence congruence
}

// Begin gives the loops of a batch their preheaders, and starts to analyse and edit it.
func (x *Expander) Begin(b *columnar.Batch, mode Mode) {
	x.simplifier.Preheaders(b, &x.Editor, &x.Nest, func(loop cfg.LoopID) bool { return b.MayOptimize(x.Nest.Func[loop]) })
	x.forget(b)
	x.Closer.Begin(&x.Editor, &x.Nest)
	x.editor, x.Mode, x.KeepsLCSSA, x.incrementLoop = &x.Editor, mode, false, cfg.NoLoop
	x.postIncrement, x.chained, x.changed, x.anchors = x.postIncrement[:0], x.chained[:0], x.changed[:0], x.anchors[:0]
	x.congruence.leaders, x.firstPlace = x.congruence.leaders[:0], columnar.None
}

// Loops yields the loops that have a preheader and one latch in functions that
// may be optimized, each after the loops that dominate it.
func (x *Expander) Loops() iter.Seq[cfg.LoopID] {
	return func(yield func(cfg.LoopID) bool) {
		for loop := range x.Nest.OuterFirst() {
			if x.isSimple(loop) && x.Batch.MayOptimize(x.Nest.Func[loop]) && !yield(loop) {
				return
			}
		}
	}
}

func (x *Expander) isSimple(loop cfg.LoopID) bool {
	return x.Nest.Preheader[loop] != columnar.None && x.Nest.Latch[loop] != columnar.None
}

// Changed marks the function of a loop as one in which Commit looks for dead rows.
func (x *Expander) Changed(loop cfg.LoopID) {
	if f := x.Nest.Func[loop]; len(x.changed) == 0 || x.changed[len(x.changed)-1] != f {
		x.changed = append(x.changed, f)
	}
}

// Commit removes the dead arithmetic of the changed functions, and applies the edits.
func (x *Expander) Commit() {
	if len(x.changed) > 0 {
		x.Editor.Sweep(x.changed)
	}
	x.Editor.Commit()
}

// Inserted yields the rows that have been added since Begin, and not rolled back.
func (x *Expander) Inserted() iter.Seq[columnar.Row] {
	return func(yield func(columnar.Row) bool) {
		for r := x.originals; int(r) < x.Batch.Len(); r++ {
			if x.Batch.Op[r] != columnar.OpInvalid && !yield(r) {
				return
			}
		}
	}
}

// InsertedVariables yields those of them that are induction variables.
func (x *Expander) InsertedVariables() iter.Seq[columnar.Row] {
	return func(yield func(columnar.Row) bool) {
		for r := range x.Inserted() {
			if x.Batch.Op[r] == columnar.OpPhi && x.kind[x.Of(r.Value())] == Recurrence && !yield(r) {
				return
			}
		}
	}
}

// SetPostIncrement makes a recurrence of these loops the increment of a phi
// that is one step behind, and not a phi of its own. Canonical mode ignores it.
func (x *Expander) SetPostIncrement(loops ...cfg.LoopID) {
	x.postIncrement = append(x.postIncrement[:0], loops...)
}

// SetIncrementPlace makes the increments of a loop go at a place that dominates
// its latch, and its recurrences come from phis even if other rows have them.
func (x *Expander) SetIncrementPlace(loop cfg.LoopID, at columnar.Row) {
	x.incrementLoop, x.incrementAt, x.chained = loop, at, x.chained[:0]
}

// SetChained lets Reduced mode use a phi of that loop although several rows increase it.
func (x *Expander) SetChained(phi columnar.Row) { x.chained = append(x.chained, phi) }

// BeforeLoop returns the place at the end of a loop's preheader.
func (x *Expander) BeforeLoop(loop cfg.LoopID) columnar.Row {
	return x.Batch.Terminator(x.Nest.Preheader[loop])
}

// FirstPlace returns the first place in a block. If that is a catchswitch, no row can go there.
func (x *Expander) FirstPlace(block columnar.BlockID) columnar.Row {
	b := x.Batch
	r, end := b.BlockRows(block)
	if x.firstPlace >= r && x.firstPlace < end { // a block may have any number of phis
		return x.firstPlace
	}
	for r < end-1 && (b.Op[r] == columnar.OpParam || b.Op[r] == columnar.OpPhi || b.Op[r].Is(columnar.IsPad)) {
		r++
	}
	x.firstPlace = r
	return r
}

// Expand returns a value that has e at a place for which IsSafeAt holds. It may
// take flags from rows that it reuses. It moves the editor's cursor.
func (x *Expander) Expand(e Expr, at columnar.Row) columnar.Value {
	switch x.kind[e] {
	case Constant:
		return x.Editor.Int(x.typ[e], int64(x.payload[e]))
	case Unknown:
		return x.closed(x.Value(e), at)
	}
	early := x.hoisted(e, at)
	v := x.Existing(e, early)
	if v != columnar.NoValue {
		x.dropFlagsOfVisited()
	} else if v = x.emit(e, early); v.IsRow() && !x.IsOriginal(v.Row()) {
		x.remember(v.Row(), e)
	}
	return x.closed(v, at)
}

// ExpandAs is Expand with a cast to a type of the same width.
func (x *Expander) ExpandAs(e Expr, t columnar.TypeID, at columnar.Row) columnar.Value {
	if t == x.IntType(e) {
		e = x.ToInt(e)
	}
	v := x.Expand(e, at)
	if x.typ[e] != t {
		v = x.cast(at, columnar.OpIntToPtr, t, v)
	}
	return v
}

func (x *Expander) closed(v columnar.Value, at columnar.Row) columnar.Value {
	if x.KeepsLCSSA {
		return x.Closer.Close(v, x.Nest.BlockOf[at])
	}
	return v
}

// hoisted returns the place before the outermost loop in which e does not vary.
// A division stays where it is wanted, behind whatever guards that place.
func (x *Expander) hoisted(e Expr, at columnar.Row) columnar.Row {
	n := &x.Nest
	loop := n.Of[n.BlockOf[at]]
	isInvariant := func(loop cfg.LoopID) bool { return x.IsInvariant(e, loop) }
	if loop == cfg.NoLoop || x.traits[e]&hasDivision != 0 || !isInvariant(loop) {
		return at
	}
	for _, loop := range [...]cfg.LoopID{n.Highest(loop, isInvariant), loop} {
		if n.Preheader[loop] != columnar.None {
			return x.BeforeLoop(loop)
		}
	}
	return at
}

// IsSafe reports whether e can be computed wherever its operands exist: it has
// no divisor that may be zero, and its loops have a preheader and one latch.
func (x *Expander) IsSafe(e Expr) bool {
	return !x.anyPart(e, func(part Expr) bool {
		return x.kind[part] == UDiv && x.Range(x.operand(part, 1))[Unsigned].Lo == 0 ||
			x.kind[part] == Recurrence && !x.isSimple(x.Loop(part))
	})
}

// IsSafeAt reports whether e is safe, and its operands exist at a place.
func (x *Expander) IsSafeAt(e Expr, at columnar.Row) bool {
	return x.IsSafe(e) && !x.anyPart(e, func(part Expr) bool {
		return x.kind[part] == Unknown && !x.IsAvailable(x.Value(part), at) ||
			x.kind[part] == Recurrence && !x.reaches(x.scope[part], x.Nest.BlockOf[at])
	})
}

// IsAvailable reports whether a value dominates a place.
func (x *Expander) IsAvailable(v columnar.Value, at columnar.Row) bool {
	if !v.IsRow() {
		return true
	}
	b, flow, r := x.Batch, x.Nest.Flow, v.Row()
	if b.Op[r] == columnar.OpInvalid {
		return false
	}
	home, block := x.BlockOf(r), x.Nest.BlockOf[at]
	switch {
	case b.Op[r].Is(columnar.IsTerminator): // its result exists on its first edge alone
		next := flow.Succ.Of(home)[0]
		return len(flow.Pred.Of(next)) == 1 && x.reaches(next, block)
	case home != block:
		return x.reaches(home, block)
	case x.IsOriginal(r):
		return r < at
	}
	return b.Op[r] == columnar.OpPhi || x.placeOf(r) <= at
}

// maxClosedLoops bounds the loops that an expansion takes one value out of, since each costs a phi.
const maxClosedLoops = 8

// reaches reports whether the values of one block can be used in another.
func (x *Expander) reaches(home, block columnar.BlockID) bool {
	n, left := &x.Nest, 0
	for loop := n.Of[home]; x.KeepsLCSSA && loop != cfg.NoLoop && !n.Contains(loop, block); loop = n.Parent[loop] {
		if left++; left > maxClosedLoops {
			return false
		}
	}
	return n.Flow.Dominates(home, block)
}

// placeOf returns the first original row from r on.
func (x *Expander) placeOf(r columnar.Row) columnar.Row {
	last := r
	for !x.IsOriginal(last) && columnar.Optional(x.anchors, last-x.originals) == 0 {
		last = x.Editor.Next(last)
	}
	place := last
	if !x.IsOriginal(last) {
		place = x.anchors[last-x.originals] - 1
	}
	for ; r != last; r = x.Editor.Next(r) {
		columnar.SetOptional(&x.anchors, r-x.originals, place+1)
	}
	return place
}

// Redirect makes the users of r use v, which must dominate the original ones.
// A new row that may come before v stays as it is.
func (x *Expander) Redirect(r columnar.Row, v columnar.Value) {
	b := x.Batch
	isNew := func(r columnar.Row) bool { return r.Value().IsRow() && !x.IsOriginal(r) && b.Op[r] != columnar.OpPhi }
	for user, i := range x.Editor.Uses(r) {
		if !isNew(user) || !isNew(v.Row()) || x.placeOf(user) != x.placeOf(v.Row()) {
			x.Editor.SetOperand(user, i, v)
		}
	}
}
