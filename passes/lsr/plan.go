package lsr

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/scev"
)

const (
	// usualTrips is how many iterations are expected to pay for the work before a loop.
	usualTrips = 10
	// temporaries is how many registers are set aside for the values within an iteration.
	temporaries = 3
)

// plan is a choice for each group, and for the exit test.
type plan struct {
	choices [maxGroups]choice
	// tested is the variable that the exit compares, or absent to keep the test.
	tested int
	price  int
}

// choose returns the cheapest plan that it finds, and whether that beats the loop as it is.
// Groups gain by moving together, so it starts from plans that treat all alike, and then changes one group at a time.
func (r *Reducer) choose() (plan, bool) {
	trips := usualTrips
	if most, isBounded := r.x.MaxCount(r.loop); isBounded && most < usualTrips {
		trips = int(most) + 1
	}
	present := plan{tested: absent}
	for i := range r.groups {
		present.choices[i] = keep
	}
	present.price = r.price(&present, trips)
	best := present
	for _, preferred := range [...]choice{oldIndex, newIndex, own} {
		p := present
		for i := range r.groups {
			if forms := &r.groups[i].forms; forms[preferred].variable != absent {
				p.choices[i] = preferred
			} else if forms[own].variable != absent {
				p.choices[i] = own
			}
		}
		r.improve(&p, trips)
		if p.price < best.price {
			best = p
		}
	}
	// A gain of less than half an instruction an iteration is within the error of the prices.
	return best, best.price+trips*sometimes <= present.price
}

func (r *Reducer) improve(p *plan, trips int) {
	r.chooseTest(p, trips)
	for i := range r.groups {
		for _, c := range [...]choice{keep, own, oldIndex, newIndex} {
			if c == p.choices[i] || c != keep && r.groups[i].forms[c].variable == absent {
				continue
			}
			other := *p
			other.choices[i] = c
			r.chooseTest(&other, trips)
			if other.price < p.price || other.price == p.price && c == keep {
				*p = other
			}
		}
	}
}

// chooseTest gives a plan its best exit test, and its price.
func (r *Reducer) chooseTest(p *plan, trips int) {
	p.tested = absent
	p.price = r.price(p, trips)
	other, cheapest := *p, impossible
	other.tested = r.countdown
	for used := r.variablesOf(p); used != 0; used &= used - 1 {
		if i := bits.TrailingZeros64(used); r.variables[i].limitSetup < cheapest {
			other.tested, cheapest = i, r.variables[i].limitSetup
		}
	}
	if other.tested != absent && r.variables[other.tested].limitSetup != impossible {
		other.price = r.price(&other, trips)
		if other.price < p.price {
			*p = other
		}
	}
}

// variablesOf returns the set of the variables that a plan uses.
func (r *Reducer) variablesOf(p *plan) (used uint64) {
	for i := range r.groups {
		if c := p.choices[i]; c != keep {
			used |= 1 << r.groups[i].forms[c].variable
		}
	}
	if p.tested != absent {
		used |= 1 << p.tested
	}
	return used
}

// price returns the weighed instructions of a whole run of the loop that depend on the plan.
func (r *Reducer) price(p *plan, trips int) int {
	x := r.x
	wanted, cost, setup, registers := r.fixed, 0, 0, r.otherRegisters+temporaries
	for i := range r.groups {
		g := &r.groups[i]
		if p.choices[i] == keep {
			wanted.add(&g.needs)
			continue
		}
		f := &g.forms[p.choices[i]]
		cost, setup = cost+f.cost, setup+f.setup
		if f.base != scev.NoExpr {
			registers += r.parts(x.Type(f.base))
		}
	}
	if p.tested == absent {
		wanted.add(&r.testNeeds)
	} else if setup += r.variables[p.tested].limitSetup; p.tested != r.countdown {
		registers++
	}
	for used := r.variablesOf(p); used != 0; used &= used - 1 {
		v := &r.variables[bits.TrailingZeros64(used)]
		if v.member != absent {
			wanted.add(&r.members[v.member].needs)
			continue
		}
		parts := r.parts(x.Type(v.expr))
		cost, setup, registers = cost+always*parts, setup+v.setup, registers+parts
		if x.Kind(x.Step(v.expr)) != scev.Constant {
			registers += parts
		}
	}
	for word, set := range wanted.members {
		for ; set != 0; set &= set - 1 {
			m := &r.members[64*word+bits.TrailingZeros64(set)]
			cost += m.cost
			if r.b.Op[m.row] == columnar.OpPhi {
				registers += r.parts(r.b.Type[m.row])
			}
		}
	}
	registers += bits.OnesCount64(wanted.invariants)
	return trips*(cost+always*max(registers-r.machine.Registers, 0)) + always*(setup+registers)
}
