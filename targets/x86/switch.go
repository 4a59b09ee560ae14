package x86

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

const (
	minTableCases = 4
	// maxTableSpread is how many entries a jump table may have for each case.
	maxTableSpread = 8
)

type switchCase struct {
	value int64
	block columnar.Value
	to    destination
}

// jumpTables holds a batch's tables. An entry counts the edges after the table's row.
type jumpTables struct {
	first   []uint32
	entries []uint32
	edgeOf  []uint32 // scratch, by IR block
}

func (t *jumpTables) reset() { t.first, t.entries = append(t.first[:0], 0), t.entries[:0] }

// switchLowering is the state of one switch.
type switchLowering struct {
	value     machine.VReg // sign-extended to size
	size      mode
	otherwise destination
}

func (s *selector) selectSwitch(row columnar.Row) {
	b := s.b
	values, blocks, otherwise := b.Cases(row)
	operand := b.Operand(row, 0)
	size := max(infoOf(b.TypeOf(operand)).size, size32)
	l := switchLowering{value: s.extend(operand, true, size), size: size}

	s.edgeArgs, s.cases = s.edgeArgs[:0], s.cases[:0]
	for i, v := range values {
		if n, _ := b.Int(v); blocks[i] != otherwise {
			s.cases = append(s.cases, switchCase{value: n, block: blocks[i], to: s.toward(blocks[i])})
		}
	}
	slices.SortFunc(s.cases, func(a, b switchCase) int { return cmp.Compare(a.value, b.value) })
	l.otherwise = s.toward(otherwise)
	if l.otherwise.first == l.otherwise.end || len(s.cases) < minTableCases {
		s.dispatch(&l, s.cases)
		return
	}
	// Many leaves may go to the default, so they share one edge that has the arguments.
	withArgs := l.otherwise
	l.otherwise = s.local()
	s.dispatch(&l, s.cases)
	s.continueAt(l.otherwise.label)
	s.jump(withArgs)
}

// dispatch ends the open block with a search among sorted cases. Its depth is logarithmic.
func (s *selector) dispatch(l *switchLowering, cases []switchCase) {
	n := len(cases)
	switch {
	case n == 0:
		s.jump(l.otherwise)
	case n < minTableCases:
		for _, c := range cases[:n-1] {
			s.compareWith(l.value, c.value, l.size)
			s.leaveIf(condE, c.to)
		}
		s.compareWith(l.value, cases[n-1].value, l.size)
		s.branch(condE, cases[n-1].to, l.otherwise)
	case uint64(cases[n-1].value-cases[0].value) < uint64(n)*maxTableSpread && !s.fn.facts.noJumpTables:
		s.jumpTable(l, cases)
	default:
		// Splitting at the widest gap near the middle tends to leave dense runs whole.
		gap := func(i int) uint64 { return uint64(cases[i].value - cases[i-1].value) }
		split := n / 2
		for i := max(n/4, 1); i < n-n/4; i++ {
			if gap(i) > gap(split) {
				split = i
			}
		}
		upper := s.local()
		s.compareWith(l.value, cases[split].value, l.size)
		s.leaveIf(condGE, upper)
		s.dispatch(l, cases[:split])
		s.continueAt(upper.label)
		s.dispatch(l, cases[split:])
	}
}

func (s *selector) compareWith(v machine.VReg, n int64, size mode) {
	if fitsInt32(n) {
		s.inspect(opCMPI, size, inReg(v), int32(n))
	} else {
		s.consume(opCMP, size, v, inReg(s.intConstant(n, size)))
	}
}

func (s *selector) jumpTable(l *switchLowering, cases []switchCase) {
	low, high := cases[0].value, cases[len(cases)-1].value
	var index machine.VReg
	if fitsInt32(-low) {
		index = s.unary(opLEA, l.size, classInt, at(l.value, int32(-low)))
	} else {
		index = s.intOp(opSUB, l.size, l.value, s.intConstant(low, l.size))
	}
	s.compareWith(index, high-low, l.size)
	s.leaveIf(condA, l.otherwise)

	t := &s.tables
	s.use(index)
	s.result(classInt, machine.DefEarly, machine.NoReg)
	s.def(classInt)
	s.row(opJUMPTABLE, 0, int32(len(t.first)-1))

	// Edge 0 is the default, and each block that the cases name has one more.
	s.edge(machine.OpEdge, 0, 0, l.otherwise)
	start, edges := len(t.entries), uint32(1)
	t.entries = append(t.entries, make([]uint32, high-low+1)...)
	t.first, t.edgeOf = append(t.first, uint32(len(t.entries))), slices.Grow(t.edgeOf[:0], len(s.seen))[:len(s.seen)]
	s.stamp++
	for _, c := range cases {
		if s.isNew(c.block) {
			s.edge(machine.OpEdge, 0, 0, c.to)
			t.edgeOf[c.block.Block()] = edges
			edges++
		}
		t.entries[start+int(c.value-low)] = t.edgeOf[c.block.Block()]
	}
}
