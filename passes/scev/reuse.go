package scev

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

const (
	maxCandidates = 8  // values of one expression that are tried
	maxVisited    = 32 // rows that are searched for poison
	maxLookBack   = 6  // rows before a place that are searched for an equal one
)

// Existing returns a value that Expand would reuse for e at a place, or NoValue.
// It knows the rows that have been analysed or expanded, and changes nothing.
func (x *Expander) Existing(e Expr, at columnar.Row) columnar.Value {
	if x.kind[e] == Recurrence && x.Mode != Canonical && (x.Loop(e) == x.incrementLoop || slices.Contains(x.postIncrement, x.Loop(e))) {
		return columnar.NoValue
	}
	next := x.newestValue[e]
	for tries := 0; next != 0 && tries < maxCandidates; tries++ {
		r := next - 1
		if x.IsAvailable(r.Value(), at) && x.canStandFor(r, e) {
			return r.Value()
		}
		next = x.facts[r].older
	}
	return columnar.NoValue
}

// source is a row that poison could come from.
type source struct {
	row columnar.Row
	// repeated is the loop along whose back edge it would come, or NoLoop.
	repeated cfg.LoopID
}

// canStandFor reports whether a row whose expression is e would be poison only
// where e is, once the rows that it leaves in visited have lost their flags.
func (x *Expander) canStandFor(r columnar.Row, e Expr) bool {
	x.visited = x.visited[:0]
	if !x.IsOriginal(r) && x.Of(r.Value()) == e {
		return true
	}
	ok := x.visit(r.Value(), cfg.NoLoop, e)
	for i := 0; ok && i < len(x.visited); i++ {
		ok = x.visitOperands(x.visited[i], e)
	}
	return ok
}

// CanReuse reports whether a row could stand for its expression, at the price of some flags.
func (x *Expander) CanReuse(r columnar.Row) bool { return x.canStandFor(r, x.Of(r.Value())) }

// claim makes a row fit to stand for e, if it can be.
func (x *Expander) claim(v columnar.Value, e Expr) bool {
	if !v.IsRow() || x.Of(v) != e || !x.canStandFor(v.Row(), e) {
		return false
	}
	x.dropFlagsOfVisited()
	return true
}

func (x *Expander) visitOperands(s source, e Expr) bool {
	b := x.Batch
	operands := b.OperandsOf(s.row)
	switch b.Op[s.row] {
	case columnar.OpIntrinsic:
		operands = b.Args(s.row)
	case columnar.OpPhi:
		if sole := x.soleInput(s.row); sole != columnar.NoValue {
			return x.visit(sole, s.repeated, e)
		}
		loop := x.Nest.Of[x.BlockOf(s.row)]
		if loop == cfg.NoLoop || x.Nest.Header[loop] != x.BlockOf(s.row) {
			return false
		}
		start, next := x.PhiInputs(s.row, loop)
		return start != columnar.NoValue && next != columnar.NoValue &&
			x.visit(start, s.repeated, e) && (x.facts[s.row].isTested || x.visit(next, loop, e))
	}
	return !slices.ContainsFunc(operands, func(v columnar.Value) bool { return !x.visit(v, s.repeated, e) })
}

// visit reports whether v cannot bring poison that e lacks, or has been noted for a search of its operands.
func (x *Expander) visit(v columnar.Value, repeated cfg.LoopID, e Expr) bool {
	b, r := x.Batch, v.Row()
	if x.isNeverPoison(v) || x.spreadsPoison(e, v, repeated) ||
		slices.ContainsFunc(x.visited, func(s source) bool { return s.row == r && (s.repeated == repeated || s.repeated == cfg.NoLoop) }) {
		return true
	}
	if !v.IsRow() || len(x.visited) == maxVisited {
		return false
	}
	if b.Op[r] != columnar.OpICmp { // that of a minimum or a maximum
		if !x.CanDescribe(b.Type[r]) {
			return false
		}
		if own := x.Of(v); x.kind[own] == Unknown && x.Value(own) == v || x.leans(r) {
			return false
		}
		if b.Op[r] == columnar.OpIntrinsic && b.Module.Attributes.OfResult(b.Calls.Attrs[b.Aux[r]]) != 0 {
			return false
		}
	}
	x.visited = append(x.visited, source{r, repeated})
	return true
}

func (x *Expander) leans(r columnar.Row) bool { return x.IsOriginal(r) && x.facts[r].leans }

func (x *Expander) dropFlagsOfVisited() {
	for _, s := range x.visited {
		x.dropFlags(s.row)
	}
}

// dropFlags takes from a row the flags that can make poison.
func (x *Expander) dropFlags(r columnar.Row) {
	flags, op := x.Batch.Flags[r], x.Batch.Op[r]
	if lost := flags & poisonFlags & op.Info().Flags; lost != 0 {
		x.Editor.SetFlags(r, flags&^lost)
	}
	x.forgetFlags(r)
}

// row returns a row without flags at a place: an equal one from just before it, or a new one.
func (x *Expander) row(at columnar.Row, op columnar.Opcode, t columnar.TypeID, aux uint32, operands ...columnar.Value) columnar.Value {
	b, e := x.Batch, &x.Editor
	for r, steps := e.Previous(at), 0; r != columnar.None && steps < maxLookBack; r, steps = e.Previous(r), steps+1 {
		if b.Op[r] == op && b.Type[r] == t && b.Aux[r] == aux && b.Flags[r] == 0 && !x.leans(r) &&
			slices.EqualFunc(b.OperandsOf(r), operands, x.isSame) {
			return r.Value()
		}
	}
	e.Before(at)
	return e.Add(op, t, 0, aux, operands...)
}

// cast returns a cast of v at a place, an existing one if that dominates it.
func (x *Expander) cast(at columnar.Row, op columnar.Opcode, t columnar.TypeID, v columnar.Value) columnar.Value {
	b, tries := x.Batch, 0
	if v.IsRow() && x.IsOriginal(v.Row()) {
		for user := range x.Editor.Uses(v.Row()) {
			if b.Op[user] == op && b.Type[user] == t && !x.leans(user) && x.IsAvailable(user.Value(), at) {
				x.dropFlags(user)
				return x.closed(user.Value(), at)
			}
			if tries++; tries == maxVisited {
				break
			}
		}
	}
	return x.row(at, op, t, 0, v)
}
