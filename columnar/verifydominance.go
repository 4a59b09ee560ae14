package columnar

import (
	"slices"

	"github.com/batchc/batchc/kernels"
)

// A place orders the uses of a batch: its block's preorder number in the
// dominator forest, above its index in the operand column. What a definition
// dominates is one interval of places.
type availability struct{ from, length uint64 }

func (a availability) covers(place uint64) bool { return place-a.from < a.length }

const notDominated = "an operand's definition does not dominate this use"

// findAvailability gives each row its block and its places. An unreachable
// block has the preorder number None, beyond every reachable use.
func (v *Verifier) findAvailability() {
	b, flow := v.batch, v.flow
	firstRow, first := b.Blocks.FirstRow, b.First
	spans := kernels.Resize(v.spans, b.NumBlocks())
	blockOf := kernels.Zeroed(v.blockOf, b.Len()+1)
	steps := kernels.Zeroed(v.steps, len(b.Operands)+1)
	var previous uint32
	for block := range spans {
		number := flow.Preorder(BlockID(block))
		spans[block] = availability{uint64(number) << 32, uint64(max(flow.Dominated(BlockID(block)), 1)) << 32}
		blockOf[firstRow[block+1]] = 1
		steps[first[firstRow[block]]] += number - previous
		previous = number
	}
	v.spans, v.blockOf, v.steps = spans, blockOf, steps
	v.available = kernels.Resize(v.available, b.Len()+1)
	v.available[0] = availability{0, 1<<64 - 1}
	placeRows(v.available[1:], blockOf, first[1:], spans)

	for _, r := range v.selectOpcode(OpInvoke) {
		v.available[r+1] = v.afterInvoke(v.blockOf[r])
	}
	// A phi uses its values on the edges, so its own place is made to look unreachable.
	v.phis = append(v.phis[:0], v.selectOpcode(OpPhi)...)
	for _, r := range v.phis {
		toNone := None - flow.Preorder(v.blockOf[r])
		v.steps[b.First[r]] += toNone
		v.steps[b.First[r+1]] -= toNone
	}
}

// placeRows makes each row available from the end of its operands. blockOf comes
// with a 1 at each row that starts the next block.
func placeRows(available []availability, blockOf []BlockID, ends []uint32, spans []availability) {
	available, blockOf = available[:len(ends)], blockOf[:len(ends)]
	var block BlockID
	for r, end := range ends {
		block += blockOf[r]
		span := spans[block]
		available[r], blockOf[r] = availability{span.from + uint64(end), span.length - uint64(end)}, block
	}
}

// afterInvoke returns the places that the normal edge of a block's invoke dominates.
func (v *Verifier) afterInvoke(block BlockID) availability {
	successors := v.flow.Succ.Of(block)
	if len(successors) != 2 || v.flow.Parent[successors[0]] != block {
		return availability{}
	}
	normal := successors[0]
	for _, from := range v.flow.Pred.Of(normal) {
		if from != block && v.flow.Reachable(from) && !v.flow.Dominates(normal, from) {
			return availability{}
		}
	}
	return v.spans[normal]
}

// valueTable is what the values of one kind index, so that a loop over operands
// needs no branch on the kind.
type valueTable struct {
	types []TypeID
	index Value // masks the index, or makes it 0 where one type serves
	row   Value // masks a row's number plus one, and makes any other value 0
}

// checkOperands finds the type of every operand, and checks that it dominates its use.
func (v *Verifier) checkOperands() {
	b := v.batch
	untyped := valueTable{types: []TypeID{Void}}
	tables := [8]valueTable{
		KindRow: {b.Type, MaxIndex, None}, KindConst: {b.Module.Constants.Type, MaxIndex, 0},
		KindLocalConst: {b.Local.Type, MaxIndex, 0}, KindGlobal: {b.Module.Globals.Type, MaxIndex, 0},
		KindBlock: {types: []TypeID{Label}}, KindLiteral: untyped, untyped, untyped,
	}
	operands := b.Operands
	v.operandTypes = kernels.Resize(v.operandTypes, len(operands))
	types, steps, available := v.operandTypes[:len(operands)], v.steps[:len(operands)], v.available
	var block uint64
	for i, operand := range operands {
		table := &tables[operand>>indexBits]
		types[i] = table.types[operand&table.index]
		block += uint64(steps[i]) << 32
		if !available[(operand+1)&table.row].covers(block+uint64(i)) && block != None<<32 {
			v.failUse(i)
			return
		}
	}
}

func (v *Verifier) failUse(operand int) {
	after, _ := slices.BinarySearch(v.batch.First, uint32(operand)+1)
	v.failRow(Row(after-1), notDominated)
}

func (v *Verifier) availableOnEdge(row Row, from, to BlockID) bool {
	const endOfBlock = None - 1
	return v.available[row+1].covers(v.spans[from].from+endOfBlock) || !v.flow.Reachable(from) ||
		row == v.batch.Terminator(from) && v.flow.Succ.Of(from)[0] == to
}
