package scev

import (
	"iter"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// maxChain bounds the rows that are searched between a phi and its value on the back edge.
const maxChain = 24

// PhiInputs returns what a phi in a loop's header takes from outside and along
// the back edges. Either is NoValue unless all such edges agree.
func (a *Analysis) PhiInputs(phi columnar.Row, loop cfg.LoopID) (start, next columnar.Value) {
	values, blocks := a.Batch.Incoming(phi)
	var inputs [2]columnar.Value
	var seen [2]bool
	for i, from := range blocks {
		side := 0
		if a.Nest.Contains(loop, from.Block()) {
			side = 1
		}
		if !seen[side] {
			inputs[side], seen[side] = values[i], true
		} else if !a.isSame(inputs[side], values[i]) {
			inputs[side] = columnar.NoValue
		}
	}
	return inputs[0], inputs[1]
}

// isSame allows for equal constants having different rows.
func (a *Analysis) isSame(x, y columnar.Value) bool {
	m, xIsInt := a.Batch.Int(x)
	n, yIsInt := a.Batch.Int(y)
	return x == y || xIsInt && yIsInt && m == n
}

// soleInput returns the only value but itself that a phi takes, or NoValue.
func (a *Analysis) soleInput(phi columnar.Row) columnar.Value {
	values, _ := a.Batch.Incoming(phi)
	sole := columnar.NoValue
	for _, v := range values {
		if v != phi.Value() && v != sole {
			if sole != columnar.NoValue {
				return columnar.NoValue
			}
			sole = v
		}
	}
	return sole
}

// ofStart returns the expression of a value that a loop starts from. Where each of many
// loops carries on from the last, it cuts the chain short, since every step would rebuild it.
func (a *Analysis) ofStart(start columnar.Value, loop cfg.LoopID) Expr {
	const maxInheritedSize = 6
	e := a.Of(start)
	if a.kind[e] == Recurrence && a.size[e] > maxInheritedSize && !a.Nest.Contains(a.Loop(e), a.Nest.Header[loop]) {
		return a.Unknown(start)
	}
	return e
}

func (a *Analysis) ofPhi(phi columnar.Row) Expr {
	if sole := a.soleInput(phi); sole != columnar.NoValue {
		return a.Of(sole)
	}
	block := a.Nest.BlockOf[phi]
	loop := a.Nest.Of[block]
	if loop == cfg.NoLoop || a.Nest.Header[loop] != block {
		return NoExpr
	}
	start, next := a.PhiInputs(phi, loop)
	if start == columnar.NoValue || !next.IsRow() {
		return NoExpr
	}
	a.facts[phi].expr = a.Unknown(phi.Value()) // for what depends on it meanwhile
	search := chainSearch{phi: phi, loop: loop, fuel: maxChain, steady: noWrapAtAll}
	if !a.findChain(&search, next) {
		return a.ofFollower(phi, loop, start, next)
	}
	if search.step == NoExpr || !a.isStep(search.step, loop) {
		return NoExpr
	}
	e := a.Recurrence(loop, a.ofStart(start, loop), search.step)
	if a.IsAffine(e, loop) {
		facts := &a.facts[phi]
		facts.steady, facts.isTested = search.steady, a.isTestedBy(a.Nest.Latch[loop], next)
		if facts.isTested || a.isTestedAtOnce(block, phi) {
			a.learnNoWrap(e, facts.steady)
		}
	}
	return e
}

// ofFollower describes a phi that is one iteration behind another recurrence.
func (a *Analysis) ofFollower(phi columnar.Row, loop cfg.LoopID, start, next columnar.Value) Expr {
	b := a.Batch
	if op := b.Op[next]; op != columnar.OpPhi && op != columnar.OpGetElementPtr && op != columnar.OpAdd && !op.Is(columnar.IsCast) ||
		op == columnar.OpPhi && a.BlockOf(next.Row()) != a.BlockOf(phi) {
		return NoExpr
	}
	if leader := a.Of(next); a.IsAffine(leader, loop) {
		if e := a.Previous(leader); a.Start(e) == a.Of(start) && a.advancesSafely(e) {
			return e
		}
	}
	return NoExpr
}

// chainSearch follows additions from the value on the back edge to the phi.
type chainSearch struct {
	phi  columnar.Row
	loop cfg.LoopID
	fuel int

	step   Expr   // the sum of what the links add
	steady NoWrap // the orders in which wrapping gives poison
}

// findChain reports whether v is the phi plus something. It describes what is
// added only on the way back, so that a failed search costs no expressions.
func (a *Analysis) findChain(s *chainSearch, v columnar.Value) bool {
	b, r := a.Batch, v.Row()
	if r == s.phi {
		return true
	}
	if s.fuel--; s.fuel < 0 || !v.IsRow() || !a.Nest.Contains(s.loop, a.BlockOf(r)) || a.bitsOf(b.Type[r]) < a.bitsOf(b.Type[s.phi]) ||
		!a.CanDescribe(b.Type[r]) {
		return false
	}
	switch op := b.Op[r]; {
	case op == columnar.OpAdd, op == columnar.OpOr && b.Flags[r]&columnar.FlagDisjoint != 0:
		for side := range uint32(2) {
			if a.findChain(s, b.Operand(r, side)) {
				return a.addLink(s, r, a.Of(b.Operand(r, side^1)))
			}
		}
	case op == columnar.OpSub:
		return a.findChain(s, b.Operand(r, 0)) && a.addLink(s, r, a.Of(b.Operand(r, 1)))
	case op == columnar.OpGetElementPtr:
		return a.findChain(s, b.Operand(r, 0)) && a.addLink(s, r, a.offsetOf(r))
	case op == columnar.OpTrunc, op == columnar.OpZExt, op == columnar.OpSExt: // C's promotion of a narrow counter
		s.steady = 0
		return a.findChain(s, b.Operand(r, 0))
	case op == columnar.OpBitCast, op == columnar.OpPhi && len(b.OperandsOf(r)) == 2:
		return a.findChain(s, b.Operand(r, 0))
	}
	return false
}

func (a *Analysis) addLink(s *chainSearch, r columnar.Row, amount Expr) bool {
	b := a.Batch
	if amount == NoExpr {
		s.fuel = 0
		return false
	}
	if a.isStep(amount, s.loop) {
		s.steady &= a.linkNoWrap(r, amount)
	} else {
		s.steady = 0
	}
	amount = a.Trunc(amount, columnar.IntType(a.bitsOf(b.Type[s.phi])))
	if b.Op[r] == columnar.OpSub {
		amount = a.Scale(amount, -1)
	}
	if s.step != NoExpr {
		if s.steady != 0 {
			if _, fits := a.Range(s.step).plus(a.Range(amount), a.mask(amount)); !fits.Has(Signed) {
				s.steady = 0
			}
		}
		amount = a.Add(s.step, amount)
	}
	s.step = amount
	return true
}

// linkNoWrap returns the orders in which a row that adds or subtracts a signed amount is poison if it wraps.
func (a *Analysis) linkNoWrap(r columnar.Row, amount Expr) NoWrap {
	op, noWrap := a.Batch.Op[r], a.promisedNoWrap(r)
	if op == columnar.OpGetElementPtr && a.Batch.Flags[r]&columnar.FlagNUSW != 0 {
		return noWrap
	}
	if noWrap.Has(Unsigned) && !a.isNonNegative(amount) {
		noWrap &^= Unsigned.bit()
	}
	if op == columnar.OpSub && noWrap.Has(Signed) && a.Range(amount)[Signed].Lo == 0 { // the least number has no negative
		noWrap &^= Signed.bit()
	}
	return noWrap
}

// isTestedBy reports whether a block ends in a branch on a comparison of v, which is undefined if v is poison.
func (a *Analysis) isTestedBy(block columnar.BlockID, v columnar.Value) bool {
	b := a.Batch
	if block == columnar.None || b.Op[b.Terminator(block)] != columnar.OpBr {
		return false
	}
	test := b.Operand(b.Terminator(block), 0)
	return test.IsRow() && b.Op[test] == columnar.OpICmp && (b.Operand(test.Row(), 0) == v || b.Operand(test.Row(), 1) == v)
}

func (a *Analysis) isTestedAtOnce(header columnar.BlockID, phi columnar.Row) bool {
	return a.isTestedBy(header, phi.Value()) && a.runsThrough(header)
}

// Variables yields the original phis of a loop's header that are recurrences of it.
func (a *Analysis) Variables(loop cfg.LoopID) iter.Seq[columnar.Row] {
	return func(yield func(columnar.Row) bool) {
		b := a.Batch
		for phi, _ := b.BlockRows(a.Nest.Header[loop]); b.Op[phi] == columnar.OpPhi; phi++ {
			if a.CanDescribe(b.Type[phi]) && a.IsRecurrenceOf(a.Of(phi.Value()), loop) && !yield(phi) {
				return
			}
		}
	}
}
