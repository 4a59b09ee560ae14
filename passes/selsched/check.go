package selsched

import (
	"errors"
	"fmt"
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// checkFunc proves that a scheduled stream computes what its blocks did before.
// The old code is ahead of the code in which latches are delayed, and so is the new.
func checkFunc(s *stream, before *listing, delays []delay) error {
	var after listing
	after.addAll(s)
	old, scheduled := before.blocks(), after.blocks()
	delayed, ahead := slices.Clone(old), make([][]statement, len(old))
	for _, d := range delays {
		delayed[d.latch] = d.stays
		for _, to := range s.succ.Of(d.latch) {
			delayed[to], ahead[to] = slices.Concat(d.moved, delayed[to]), d.moved
		}
	}
	if len(delays) > 0 {
		if err := (&checker{stream: s, old: delayed, new: old, ahead: ahead, trapsAlike: true}).check(); err != nil {
			return fmt.Errorf("delaying a latch, %w", err)
		}
	}
	clear(ahead)
	for _, crossed := range s.ahead {
		ahead[crossed.block] = append(ahead[crossed.block], crossed.statement)
	}
	return (&checker{stream: s, old: delayed, new: scheduled, ahead: ahead}).check()
}

// A checker proves that new code computes what old code with the same graph does.
// It uses none of the scheduler's analyses: only operands, the target's facts, and a
// witness that it does not trust.
//
// The witness says that at the head of each block B the new code is ahead of the old
// by some statements A(B). That holds at the entry, where there are none. It holds
// everywhere if, for each edge from B to C and from any state,
//
//	A(B), then the new B    and    the old B, then A(C)
//
// take the same branch, have the same effects in the same order, agree on memory,
// slots and the registers that the new C needs, and if the former can trap only
// where the latter can. Both sides are run on symbols, so no loop needs a fixpoint.
type checker struct {
	*stream
	old, new, ahead [][]statement // by block
	// trapsAlike also requires that the old code can trap only where the new can.
	trapsAlike bool
	// needs holds, for each block, the registers whose values at its head the new code may read.
	needs []machine.RegSet
}

func (c *checker) check() error {
	if len(c.ahead[0]) > 0 {
		return fmt.Errorf("%s has moved out of the function", c.spell(&c.ahead[0][0]))
	}
	c.findNeeds()
	for b := range blockID(len(c.blocks)) {
		if err := c.checkBlock(b); err != nil {
			return fmt.Errorf("in %s: %w", c.nameOf(b), err)
		}
	}
	return nil
}

func (c *checker) findNeeds() {
	n := len(c.blocks)
	c.needs = make([]machine.RegSet, n)
	overwritten, pending := make([]machine.RegSet, n), make([]blockID, n)
	e := newEvaluator(c.stream)
	for b := range blockID(n) {
		for _, what := range c.new[b] {
			e.decode(what)
			for _, p := range e.inputs {
				if p < firstSlot && !overwritten[b].Has(machine.Reg(p)) {
					c.needs[b].Add(machine.Reg(p))
				}
			}
			addRegs(&overwritten[b], e.outputs)
		}
		pending[b] = b
	}
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, from := range c.pred.Of(b) {
			if more := c.needs[b].Without(overwritten[from]).Without(c.needs[from]); more != (machine.RegSet{}) {
				c.needs[from], pending = c.needs[from].Union(more), append(pending, from)
			}
		}
	}
}

func (c *checker) checkBlock(b blockID) error {
	successors := c.succ.Of(b)
	if len(c.ahead[b]) == 0 && slices.Equal(c.old[b], c.new[b]) &&
		!slices.ContainsFunc(successors, func(to blockID) bool { return len(c.ahead[to]) > 0 }) {
		return nil
	}
	e := newEvaluator(c.stream)
	is, was := newState(), newState()
	e.run(is, c.ahead[b])
	e.run(is, c.new[b])
	e.run(was, c.old[b])
	if len(successors) == 0 {
		return c.compare(e, is, was, &machine.RegSet{})
	}
	for _, to := range successors {
		wanted := was
		if len(c.ahead[to]) > 0 {
			if c.hasFlags(&c.needs[to]) {
				return fmt.Errorf("the flags are live on the way to %s, where edits may clobber them", c.nameOf(to))
			}
			wanted = was.clone()
			e.run(wanted, c.ahead[to])
		}
		if err := c.compare(e, is, wanted, &c.needs[to]); err != nil {
			return fmt.Errorf("on the way to %s, %w", c.nameOf(to), err)
		}
	}
	return nil
}

func (c *checker) compare(e *evaluator, is, wanted *state, needs *machine.RegSet) error {
	switch {
	case e.fault != nil:
		return e.fault
	case is.branches != wanted.branches:
		return errors.New("the branches differ")
	case is.barriers != wanted.barriers || is.memory != wanted.memory:
		return errors.New("the stores or the other effects differ")
	case c.trapsAlike && len(is.traps) != len(wanted.traps):
		return errors.New("what may trap differs")
	}
	for trap, what := range is.traps {
		if _, isWanted := wanted.traps[trap]; !isWanted {
			return fmt.Errorf("%s may trap where it did not run", c.spell(&what))
		}
	}
	scratch := c.code.Target.Allocatable.Union(c.flagRegs).Without(*needs)
	for _, changed := range [...]*state{is, wanted} {
		for p := range changed.values {
			if e.valueAt(is, p) == e.valueAt(wanted, p) {
				continue
			} else if p >= firstSlot {
				return fmt.Errorf("slot%d differs", (p-firstSlot)*slotGrain)
			} else if !scratch.Has(machine.Reg(p)) {
				return fmt.Errorf("%s differs", c.code.Target.RegNames[p])
			}
		}
	}
	return nil
}
