package upgrade

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// isRetired reports whether constant i is an expression that LLVM 22 has only as an instruction.
func isRetired(table *columnar.Constants, i int) bool {
	if table.Kind[i] != columnar.ConstExpr {
		return false
	}
	switch columnar.Opcode(table.Bits[i]) {
	case columnar.OpAdd, columnar.OpSub, columnar.OpXor, columnar.OpTrunc, columnar.OpPtrToInt, columnar.OpPtrToAddr,
		columnar.OpIntToPtr, columnar.OpBitCast, columnar.OpAddrSpaceCast, columnar.OpGetElementPtr,
		columnar.OpExtractElement, columnar.OpInsertElement, columnar.OpShuffleVector:
		return false
	}
	return true
}

// findRetired marks the constants of a table that are or hold a retired expression.
// It returns an empty column if there can be none.
func (p *Plan) findRetired(marks []bool, table *columnar.Constants) []bool {
	possible := len(p.retired) > 0
	for i := 0; !possible && i < table.Len(); i++ {
		possible = isRetired(table, i)
	}
	if !possible {
		return marks[:0]
	}
	marks = kernels.Zeroed(marks, 2*table.Len())
	marks, seen := marks[:table.Len()], marks[table.Len():]
	var visit func(i int) bool
	visit = func(i int) bool {
		if kind := table.Kind[i]; seen[i] || kind != columnar.ConstExpr && kind != columnar.ConstAggregate {
			return marks[i]
		}
		seen[i], marks[i] = true, isRetired(table, i)
		for _, operand := range table.Operands[table.First[i]:table.First[i+1]] {
			if index := int(operand.Index()); operand == table.Value(index) {
				marks[i] = visit(index) || marks[i]
			} else if operand.Kind() == columnar.KindConst && len(p.retired) > 0 {
				marks[i] = p.retired[index] || marks[i]
			}
		}
		return marks[i]
	}
	for i := range marks {
		visit(i)
	}
	return marks
}

// expander turns retired expressions into instructions before each of their uses.
type expander struct {
	plan  *Plan
	e     *columnar.Editor
	local []bool // as Plan.retired, for the batch's constants
	// made has the rows of the use in hand, so that a shared operand is computed once.
	made  map[columnar.Value]columnar.Value
	stack []columnar.Value
	// edges has the block that now stands on the edge from each predecessor of the block in hand.
	edges map[columnar.Value]columnar.BlockID
	// allowance is the work left. Past it expressions stay constants, which the tables also allow.
	allowance int
}

const (
	workPerOperand = 16
	workPerBatch   = 1 << 14
)

func (x *expander) holdsRetired(v columnar.Value) bool {
	marks := x.local
	if v.Kind() == columnar.KindConst {
		marks = x.plan.retired
	}
	return v.IsConst() && int(v.Index()) < len(marks) && marks[v.Index()] && x.allowance > 0
}

func (x *expander) expandAll(p *Plan, e *columnar.Editor) {
	b := e.Batch
	x.plan, x.e, x.allowance = p, e, workPerBatch+workPerOperand*len(b.Operands)
	if !slices.ContainsFunc(b.Operands, x.holdsRetired) {
		return
	}
	for block := range columnar.BlockID(b.NumBlocks()) {
		first, end := b.BlockRows(block)
		x.edges = nil
		for r := first; r < end; r++ {
			for i := range uint32(len(b.OperandsOf(r))) {
				v := b.Operand(r, i)
				if !x.holdsRetired(v) || b.Op[r].Is(columnar.IsPad) || b.Op[r] == columnar.OpSwitch && i > 0 {
					continue
				}
				if b.Op[r] != columnar.OpPhi {
					e.Before(r)
					x.made = nil
					e.SetOperand(r, i, x.expand(v))
				} else {
					x.expandIncoming(block, r, i)
				}
			}
		}
	}
}

// expandIncoming computes a phi's value i in a block of its own on the edge. Where the
// edge cannot be split, or has a twin, the expression stays a constant.
func (x *expander) expandIncoming(block columnar.BlockID, phi columnar.Row, i uint32) {
	e, b := x.e, x.e.Batch
	values, blocks := b.Incoming(phi)
	v, from := values[i], blocks[i]
	middle, isSplit := x.edges[from]
	if !isSplit {
		terminator := e.LastRow(from.Block())
		successors := b.Successors(terminator)
		first, end := b.BlockRows(block)
		x.allowance -= (len(successors) + int(b.First[end]-b.First[first])) / workPerOperand
		at, op := slices.Index(successors, block.Value()), b.Op[terminator]
		if at < 0 || slices.Contains(successors[at+1:], block.Value()) ||
			op != columnar.OpBr && op != columnar.OpSwitch && (op != columnar.OpInvoke || at != 0) {
			return
		}
		if middle = e.SplitEdge(from.Block(), at); x.edges == nil {
			x.edges = map[columnar.Value]columnar.BlockID{}
		}
		x.edges[middle.Value()] = middle // the phis now name it
	}
	e.Before(e.LastRow(middle))
	x.made = nil
	e.SetOperand(phi, i, x.expand(v))
}

// expand adds the rows that compute v, and returns the last.
func (x *expander) expand(v columnar.Value) columnar.Value {
	if made, found := x.made[v]; found {
		return made
	}
	if !x.holdsRetired(v) {
		return v
	}
	e, c, base := x.e, x.e.Batch.Const(v), len(x.stack)
	x.allowance -= len(c.Operands())
	for _, operand := range c.Operands() {
		operand = x.expand(operand)
		x.stack = append(x.stack, operand)
	}
	var result columnar.Value
	if operands := x.stack[base:]; c.Kind() == columnar.ConstExpr {
		op, flags, aux := c.Expr()
		result = e.Add(op, c.Type(), flags, aux, operands...)
	} else {
		result = e.Poison(c.Type())
		for i, element := range operands {
			if e.Batch.Module.Types.IsVector(c.Type()) {
				result = e.Add(columnar.OpInsertElement, c.Type(), 0, 0, result, element, e.Int(columnar.I32, int64(i)))
			} else {
				result = e.Add(columnar.OpInsertValue, c.Type(), 0, 0, result, element, columnar.Literal(uint32(i)))
			}
		}
	}
	if x.stack = x.stack[:base]; x.made == nil {
		x.made = map[columnar.Value]columnar.Value{}
	}
	x.made[v] = result
	return result
}
