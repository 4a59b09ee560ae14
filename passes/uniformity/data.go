package uniformity

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// dataFlow spreads divergence from operands to users. One sweep decides most
// rows. Only a row that is uniform so far is entered as a watcher of its
// operands, so there is no index of all uses and no second sweep.
type dataFlow struct {
	rules  []Rule
	reason []Reason
	cause  []columnar.Row // valid where reason is not Uniform
	dense  []uint64       // a bit for each divergent row

	firstWatcher []uint32
	watchers     []watcher // entry 0 ends a list
	unannounced  []columnar.Row
	// terminators are divergent, and their effect on control flow is yet to be followed.
	terminators []columnar.Row
	found       []uint32
}

type watcher struct {
	user columnar.Row
	next uint32
}

func (a *Analysis) sweep() {
	b := a.batch
	n := b.Len()
	a.reason, a.cause = kernels.Zeroed(a.reason, n), kernels.Resize(a.cause, n)
	a.firstWatcher, a.watchers = kernels.Zeroed(a.firstWatcher, n), append(a.watchers[:0], watcher{})

	reason, first := a.reason[:n], b.First[:n+1]
	cause, firstWatcher, rules, operands := a.cause[:n], a.firstWatcher[:n], a.rules[:n], b.Operands
rows:
	for r := range reason {
		// Most rows have a divergent operand and no watcher yet.
		if rules[r] == FollowsOperands && firstWatcher[r] == 0 {
			for _, v := range operands[first[r]:first[r+1]] {
				if int(v) < len(reason) && reason[v] != Uniform {
					reason[r], cause[r] = Operand, v.Row()
					continue rows
				}
			}
			a.watch(columnar.Row(r))
		} else {
			a.decide(columnar.Row(r))
		}
	}
	a.terminators = a.terminators[:0]
	for _, end := range b.Blocks.FirstRow[1:] {
		if reason[end-1] != Uniform {
			a.terminators = append(a.terminators, end-1)
		}
	}
}

func (a *Analysis) decide(r columnar.Row) {
	operands := a.batch.OperandsOf(r)
	if a.rules[r] == AlwaysDivergent {
		a.mark(r, Source, columnar.None)
	} else if i := slices.IndexFunc(operands, a.IsDivergent); i >= 0 && a.yields(r) {
		a.mark(r, Operand, operands[i].Row())
	} else if a.rules[r] != AlwaysUniform {
		a.watch(r)
	}
}

func (a *Analysis) watch(r columnar.Row) {
	for _, v := range a.batch.OperandsOf(r) {
		if int(v) < len(a.firstWatcher) {
			a.watchers = append(a.watchers, watcher{r, a.firstWatcher[v]})
			a.firstWatcher[v] = uint32(len(a.watchers) - 1)
		}
	}
}

func (a *Analysis) isCustomUniform(r columnar.Row) bool {
	return a.target.IsUniform(a.batch, r, func(i uint32) bool { return a.IsDivergentUse(r, i) })
}

// mark makes a uniform row divergent, and with it all that watch it.
func (a *Analysis) mark(r columnar.Row, reason Reason, cause columnar.Row) {
	a.set(r, reason, cause)
	for len(a.unannounced) > 0 {
		r := a.unannounced[len(a.unannounced)-1]
		a.unannounced = a.unannounced[:len(a.unannounced)-1]
		for at := a.firstWatcher[r]; at != 0; at = a.watchers[at].next {
			if user := a.watchers[at].user; a.yields(user) {
				a.set(user, Operand, r)
			}
		}
	}
}

func (a *Analysis) set(r columnar.Row, reason Reason, cause columnar.Row) {
	a.reason[r], a.cause[r] = reason, cause
	if a.firstWatcher[r] != 0 {
		a.unannounced = append(a.unannounced, r)
	}
	if a.batch.Op[r].Is(columnar.IsTerminator) {
		a.terminators = append(a.terminators, r)
	}
}

// yields reports whether a row must now turn divergent, given that one more of its operands has.
func (a *Analysis) yields(r columnar.Row) bool {
	return a.reason[r] == Uniform && (a.rules[r] == FollowsOperands || a.rules[r] == Custom && !a.isCustomUniform(r))
}

// force makes a row divergent whatever its operands, unless it is always uniform.
func (a *Analysis) force(r columnar.Row, reason Reason, cause columnar.Row) {
	if a.reason[r] == Uniform && a.rules[r] != AlwaysUniform {
		a.mark(r, reason, cause)
	}
}

// SoleInput returns the value of a phi whose inputs are all one value or
// undefined. It is NoValue if every input is undefined.
func SoleInput(b *columnar.Batch, phi columnar.Row) (sole columnar.Value, ok bool) {
	values, _ := b.Incoming(phi)
	sole = columnar.NoValue
	for _, v := range values {
		switch {
		case v == sole || b.IsUndefined(v):
		case sole == columnar.NoValue:
			sole = v
		case !v.IsConst() || !sole.IsConst() || !sameScalar(b.Const(v), b.Const(sole)):
			return columnar.NoValue, false
		}
	}
	return sole, true
}

// sameScalar compares two constants of one type, which the tables need not share.
func sameScalar(x, y columnar.Const) bool {
	kind := x.Kind()
	return kind == y.Kind() && x.Bits() == y.Bits() &&
		(kind == columnar.ConstInt || kind == columnar.ConstFloat || kind == columnar.ConstZero)
}
