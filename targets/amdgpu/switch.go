package amdgpu

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
)

type switchCase struct {
	value uint64
	to    destination
}

// selectSwitch selects a uniform switch.
func (s *selector) selectSwitch(row columnar.Row) {
	b := s.b
	values, blocks, otherwise := b.Cases(row)
	width := s.bitsOf(b.TypeOf(b.Operand(row, 0)))
	key := s.eachWord(s.extend(s.operand(0), width, false), s.toScalar)
	s.edgeArgs, s.cases = s.edgeArgs[:0], s.cases[:0]
	for i, v := range values {
		if n, _ := b.Int(v); blocks[i] != otherwise {
			s.cases = append(s.cases, switchCase{columnar.ZeroExtend(uint64(n), uint64(width)), s.toward(blocks[i], false)})
		}
	}
	slices.SortFunc(s.cases, func(a, b switchCase) int { return cmp.Compare(a.value, b.value) })
	withArgs := s.toward(otherwise, false)
	if withArgs.first == withArgs.end || len(s.cases) <= maxLinearCases {
		s.dispatch(key, s.cases, withArgs)
		return
	}
	// Many leaves go to the default, so they share one edge that has the arguments.
	shared := s.newBlock()
	s.dispatch(key, s.cases, shared)
	s.continueAt(shared.label)
	s.jump(withArgs)
}

// maxLinearCases is how many cases are tried in turn, since a branch costs much less if it is not taken.
const maxLinearCases = 8

// dispatch ends the open block with a search among sorted cases. Its depth is logarithmic.
func (s *selector) dispatch(key value, cases []switchCase, otherwise destination) {
	leaveIf := func(p columnar.Predicate, n uint64, to destination) {
		s.test(s.compare(p, key, s.like(key, n)))
		s.edge(opBranch, 1, to)
	}
	goOn := func() {
		next := s.newBlock()
		s.jump(next)
		s.continueAt(next.label)
	}
	if half := len(cases) / 2; len(cases) > maxLinearCases {
		upper := s.newBlock()
		leaveIf(columnar.IntUGE, cases[half].value, upper)
		goOn()
		s.dispatch(key, cases[:half], otherwise)
		s.continueAt(upper.label)
		s.dispatch(key, cases[half:], otherwise)
		return
	}
	for i, c := range cases {
		leaveIf(columnar.IntEQ, c.value, c.to)
		if i+1 < len(cases) {
			goOn()
		}
	}
	s.jump(otherwise)
}
