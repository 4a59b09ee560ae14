// Package lanetest makes random GPU functions and interprets them, for the tests
// of the passes about divergence.
package lanetest

import (
	"fmt"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// Lanes is the size of a wave.
const Lanes = 8

// Word is a 32-bit value, or Poison.
type Word int64

// Poison is what no lane may branch on or store.
const Poison Word = -1

// Lane interprets one lane of a function from Generate, or of what passes make of it.
type Lane struct {
	Batch  *columnar.Batch
	Number int
	Values []Word // by row
	// Shown lists what the lane has stored and returned.
	Shown []Word
}

// NewLane returns a lane that has yet to run.
func NewLane(b *columnar.Batch, number int) *Lane {
	return &Lane{Batch: b, Number: number, Values: slices.Repeat([]Word{Poison}, b.Len())}
}

// Read returns the value of an operand.
func (l *Lane) Read(v columnar.Value) Word {
	if v.IsRow() {
		return l.Values[v]
	}
	if n, isInt := l.Batch.Int(v); isInt {
		return Word(columnar.ZeroExtend(uint64(n), l.Batch.Module.Types.Len[l.Batch.TypeOf(v)]))
	}
	return Poison
}

// Inputs returns what the phis of a block take along an edge.
func (l *Lane) Inputs(from, to columnar.BlockID) (inputs []Word) {
	b := l.Batch
	for phi := b.Blocks.FirstRow[to]; b.Op[phi] == columnar.OpPhi; phi++ {
		values, blocks := b.Incoming(phi)
		inputs = append(inputs, l.Read(values[slices.Index(blocks, from.Value())]))
	}
	return inputs
}

// Execute runs the rows of a block after its phis, and returns the next block or None.
func (l *Lane) Execute(block columnar.BlockID) columnar.BlockID {
	b := l.Batch
	r, end := b.BlockRows(block)
	for ; r < end-1; r++ {
		if b.Op[r] != columnar.OpPhi {
			l.Values[r] = l.evaluate(r)
		}
	}
	operands, successors := b.OperandsOf(r), b.Successors(r)
	switch {
	case b.Op[r] == columnar.OpRet:
		l.Shown = append(l.Shown, l.Read(operands[0]))
		return columnar.None
	case len(successors) == 0:
		l.Shown = append(l.Shown, Poison)
		return columnar.None
	case len(successors) == 1:
		return successors[0].Block()
	}
	condition := l.Read(operands[0])
	if condition == Poison {
		panic(fmt.Sprintf("lane %d branches on poison in block %d", l.Number, block))
	}
	if b.Op[r] == columnar.OpBr {
		return successors[1-condition].Block()
	}
	values, _, _ := b.Cases(r)
	return successors[1+slices.IndexFunc(values, func(v columnar.Value) bool { return l.Read(v) == condition })].Block()
}

func (l *Lane) evaluate(r columnar.Row) Word {
	b := l.Batch
	const seed = 0x9e3779b9
	switch b.Op[r] {
	case columnar.OpParam:
		return seed
	case columnar.OpIntrinsic:
		return Word(l.Number)
	}
	x, y := l.Read(b.Operand(r, 0)), l.Read(b.Operand(r, 1))
	switch op := b.Op[r]; {
	case op == columnar.OpStore:
		l.Shown = append(l.Shown, x)
		return Poison
	case op == columnar.OpSelect && x != Poison:
		return l.Read(b.Operand(r, uint32(2-x)))
	case x == Poison || y == Poison:
		return Poison
	}
	return arithmetic(b.Op[r], b.Flags[r].Predicate(), uint32(x), uint32(y))
}

func arithmetic(op columnar.Opcode, predicate columnar.Predicate, x, y uint32) Word {
	switch op {
	case columnar.OpAdd:
		return Word(x + y)
	case columnar.OpMul:
		return Word(x * y)
	case columnar.OpLShr:
		return Word(x >> y)
	case columnar.OpAnd:
		return Word(x & y)
	case columnar.OpOr:
		return Word(x | y)
	case columnar.OpXor:
		return Word(x ^ y)
	case columnar.OpICmp:
		if predicate == columnar.IntEQ && x == y || predicate == columnar.IntULT && x < y {
			return 1
		}
		return 0
	}
	panic("lanetest: no rule for " + op.String())
}

// Run runs the lane alone for at most so many blocks, and reports whether it
// ended. It tells visit, if there is one, of each block that it has executed.
func (l *Lane) Run(limit int, visit func(block, next columnar.BlockID)) (ended bool) {
	for block := columnar.BlockID(0); limit > 0; limit-- {
		next := l.Execute(block)
		if visit != nil {
			visit(block, next)
		}
		if next == columnar.None {
			return true
		}
		copy(l.Values[l.Batch.Blocks.FirstRow[next]:], l.Inputs(block, next))
		block = next
	}
	return false
}
