package selsched

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// term is a symbolic value. Two are equal if they are built alike, and 0 is the empty list.
type term uint32

// state is what some statements have made of an unknown state.
type state struct {
	values map[place]term
	// Each of these is a list of all that has happened: stores and barriers, barriers alone, and branches.
	memory, barriers, branches term
	traps                      map[term]statement
}

func newState() *state { return &state{values: map[place]term{}, traps: map[term]statement{}} }

func (s *state) clone() *state {
	c := *s
	c.values, c.traps = maps.Clone(s.values), maps.Clone(s.traps)
	return &c
}

// evaluator runs statements on symbols, for the checker.
type evaluator struct {
	*stream
	terms map[node]term
	forms map[Form]term
	// stores describes each version of memory that a store has made.
	stores map[term]storeTerm
	// masked describes each term that is good only in the lanes of a mask.
	masked map[term]maskedTerm
	fault  error

	// The statement that was last decoded.
	current         Instruction
	known           Facts
	inputs, outputs []place
}

// node is a pair of terms, or one of the kinds below with a number.
type node struct{ left, right term }

const (
	initialValue = ^term(0) - iota
	outputNumber
	formNumber
	maskTag
)

type storeTerm struct {
	earlier, address term
	access           Access
}

type maskedTerm struct{ value, mask term }

func newEvaluator(s *stream) *evaluator {
	return &evaluator{stream: s, terms: map[node]term{}, forms: map[Form]term{}, stores: map[term]storeTerm{}, masked: map[term]maskedTerm{}}
}

func (e *evaluator) pair(left, right term) term {
	t, isKnown := e.terms[node{left, right}]
	if !isKnown {
		t = term(len(e.terms) + 1)
		e.terms[node{left, right}] = t
	}
	return t
}

func (e *evaluator) valueAt(s *state, p place) term {
	if t, isWritten := s.values[p]; isWritten {
		return t
	}
	return e.pair(initialValue, term(p))
}

// decode asks the target afresh about a statement, with the registers that it has now.
func (e *evaluator) decode(what statement) {
	e.expand(&e.current, what.vinsn, what.regs)
	e.known = e.rows[what.vinsn].Facts
	if e.current.Kind != recheck {
		if !e.describe(&e.current) && e.known.Traits&Barrier == 0 && e.fault == nil {
			e.fault = fmt.Errorf("the target refuses %s", e.spell(&what))
		}
		e.known = e.facts
		if e.rows[what.vinsn].Traits&isInPlace != 0 {
			e.decodeInPlace(what)
		}
	}
	e.inputs, e.outputs = e.inputs[:0], e.outputs[:0]
	for _, op := range e.current.Operands {
		if op.Role.IsUse() || op.Role == machine.ReadPhysical {
			e.inputs = e.appendPlaces(e.inputs, op)
		} else {
			e.outputs = e.appendPlaces(e.outputs, op)
		}
	}
	e.inputs, e.outputs = e.appendImplicit(e.inputs, e.known.Reads), e.appendImplicit(e.outputs, e.known.Writes)
	if err := e.checkOperands(); err != nil && e.current.Kind != recheck && e.fault == nil {
		e.fault = fmt.Errorf("%s: %w", e.spell(&what), err)
	}
}

// decodeInPlace adds what the second form of the current instruction spoils, and checks that it has one.
func (e *evaluator) decodeInPlace(what statement) {
	isOverwritten := func(op machine.Operand) bool { return op.Role.IsUse() && op.Reg == what.regs[0] }
	if (e.known.InPlace == Timing{} || !slices.ContainsFunc(e.current.Operands, isOverwritten)) && e.fault == nil {
		e.fault = fmt.Errorf("%s cannot work in place", e.spell(&what))
	}
	e.known = e.known.inPlace(e.model)
}

// checkOperands checks the registers of the current instruction against their roles.
func (e *evaluator) checkOperands() error {
	operands := e.current.Operands
	for i, op := range operands {
		if !isFreeToRename(op.Role) || !op.Reg.IsReg() {
			continue
		}
		t := e.tupleAround(operands, i)
		first := operands[t.first].Reg
		isEarlyInput := op.Role == machine.DefEarly && slices.Contains(e.inputs, place(op.Reg))
		if !e.code.Target.Classes[t.class].Starts.Has(first) || op.Reg != first+machine.Reg(i-t.first) ||
			op.Role == machine.Tied && op.Reg != operands[op.Tie].Reg || isEarlyInput {
			return fmt.Errorf("operand %d is in a register that it may not have", i)
		}
	}
	return nil
}

// maskOf returns the mask that the current instruction runs under, or 0.
func (e *evaluator) maskOf(s *state) term {
	if mask := e.known.Reads & e.model.Mask; mask != 0 {
		return e.valueAt(s, place(e.code.Target.Implicit[bits.TrailingZeros8(uint8(mask))]))
	}
	return 0
}

// read returns the value of a place as the lanes of a mask see it.
func (e *evaluator) read(s *state, p place, mask term) term {
	t := e.valueAt(s, p)
	if m, isMasked := e.masked[t]; isMasked && m.mask == mask {
		return m.value
	}
	return t
}

func (e *evaluator) run(s *state, statements []statement) {
	for _, what := range statements {
		e.decode(what)
		switch e.current.Kind {
		case Copy:
			e.runCopy(s)
		case recheck:
			e.runRecheck(s, what)
		default:
			e.runOperation(s, what)
		}
	}
}

func (e *evaluator) runCopy(s *state) {
	mask, values := e.maskOf(s), make([]term, len(e.outputs))
	for i := range values {
		values[i] = e.read(s, e.inputs[i], mask)
		if mask != 0 && e.masked[values[i]].mask != mask {
			value := values[i]
			values[i] = e.pair(e.pair(maskTag, mask), value)
			e.masked[values[i]] = maskedTerm{value, mask}
		}
	}
	for i, p := range e.outputs {
		s.values[p] = values[i]
	}
}

// operation returns a term for the current instruction with all that it reads but
// memory. That includes the barriers so far, which may change what it means.
func (e *evaluator) operation(s *state) term {
	t, isKnown := e.forms[e.current.Form]
	if !isKnown {
		t = e.pair(formNumber, term(len(e.forms)))
		e.forms[e.current.Form] = t
	}
	mask := e.maskOf(s)
	for _, p := range e.inputs {
		t = e.pair(t, e.read(s, p, mask))
	}
	return e.pair(t, s.barriers)
}

// address returns a term for the operands of the current instruction's address.
func (e *evaluator) address(s *state) (t term) {
	for operands := e.known.Access.Address; operands != 0; operands &= operands - 1 {
		t = e.pair(t, e.read(s, place(e.current.Operands[bits.TrailingZeros16(operands)].Reg), e.maskOf(s)))
	}
	return t
}

// versionSeen returns the latest version of memory that can matter to the current instruction, a load.
func (e *evaluator) versionSeen(memory, address term) term {
	if e.known.Access.Areas == 0 {
		return 0
	}
	for {
		store, isStore := e.stores[memory]
		if !isStore || store.access.mayOverlap(&e.known.Access, store.address == address) {
			return memory
		}
		memory = store.earlier
	}
}

func (e *evaluator) runOperation(s *state, what statement) {
	t, traits := e.operation(s), e.known.Traits
	if traits&Traps != 0 {
		s.traps[t] = what
	}
	if e.rows[what.vinsn].isEdge {
		s.branches = e.pair(s.branches, t)
	}
	switch {
	case traits&Barrier != 0:
		t = e.pair(t, s.memory)
		s.memory, s.barriers = t, t
	case traits&Stores != 0:
		t = e.pair(t, s.memory)
		e.stores[t], s.memory = storeTerm{s.memory, e.address(s), e.known.Access}, t
	case traits&Loads != 0:
		t = e.pair(t, e.versionSeen(s.memory, e.address(s)))
	}
	e.define(s, t, e.outputs)
}

func (e *evaluator) output(t term, n int) term { return e.pair(t, e.pair(outputNumber, term(n))) }

func (e *evaluator) define(s *state, t term, outputs []place) {
	mask := e.maskOf(s)
	for n, p := range outputs {
		s.values[p] = e.output(t, n)
		if mask != 0 {
			e.masked[s.values[p]] = maskedTerm{s.values[p], mask}
		}
	}
}

// runRecheck brings a load's result up to date, if it has missed no store but the one that it is compared with.
func (e *evaluator) runRecheck(s *state, what statement) {
	spoiled, garbage := slices.Clone(e.outputs), e.operation(s)
	load, store, _ := e.partsOfRecheck(&what)
	e.decode(store)
	compared := storeTerm{address: e.address(s), access: e.known.Access}
	e.decode(load)
	t, address := e.operation(s), e.address(s)
	version := e.versionSeen(s.memory, address)
	holds := func(version term) bool {
		return !slices.ContainsFunc(e.outputs, func(p place) bool {
			return e.valueAt(s, p) != e.output(e.pair(t, version), int(p-e.outputs[0]))
		})
	}
	missed, isStore := e.stores[version]
	compared.earlier = missed.earlier
	isRight := holds(version) || isStore && missed == compared && holds(e.versionSeen(missed.earlier, address))
	e.define(s, garbage, spoiled)
	if isRight {
		e.define(s, e.pair(t, version), e.outputs)
	}
	s.traps[t] = what
}
