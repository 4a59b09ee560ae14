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
	spans := kernels.Resize(v.spans, b.NumBlocks())
	blockOf := kernels.Zeroed(v.blockOf, b.Len()+1)
	steps := kernels.Zeroed(v.steps, len(b.Operands)+1)
	var previous uint32
	for block := range BlockID(len(spans)) {
		number := flow.Preorder(block)
		spans[block] = availability{uint64(number) << 32, uint64(max(flow.Dominated(block), 1)) << 32}
		blockOf[b.Blocks.FirstRow[block+1]] = 1
		steps[b.First[b.Blocks.FirstRow[block]]] += number - previous
		previous = number
	}
	available := kernels.Resize(v.available, b.Len()+1)
	available[0] = availability{0, 1<<64 - 1}
	var block BlockID
	for r, next := range b.First[1:] {
		block += blockOf[r]
		blockOf[r] = block
		span := spans[block]
		available[r+1] = availability{span.from + uint64(next), span.length - uint64(next)}
	}
	v.spans, v.blockOf, v.steps, v.available = spans, blockOf, steps, available

	for _, r := range v.selectOpcode(OpInvoke) {
		available[r+1] = v.afterInvoke(blockOf[r])
	}
	// A phi uses its values on the edges, so its own place is made to look unreachable.
	v.phis = append(v.phis[:0], v.selectOpcode(OpPhi)...)
	for _, r := range v.phis {
		toNone := None - flow.Preorder(blockOf[r])
		steps[b.First[r]] += toNone
		steps[b.First[r+1]] -= toNone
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

// availabilityRow returns the row of Verifier.available to test a use against,
// which is 0 unless the value is a row and the use's block is reachable.
func availabilityRow(value Value, preorder uint32) uint32 {
	isRow, unreachable := uint32((int64(value)-(MaxIndex+1))>>63), uint32(int32(preorder)>>31)
	return uint32(value+1) & isRow &^ unreachable
}

// checkOperands finds the type of every operand, and checks that it dominates its use.
func (v *Verifier) checkOperands() {
	b := v.batch
	label, void := []TypeID{Label}, []TypeID{Void}
	tables := [8][]TypeID{b.Type, b.Module.Constants.Type, b.Local.Type, b.Module.Globals.Type, label, void, void, void}
	masks := [8]Value{MaxIndex, MaxIndex, MaxIndex, MaxIndex}
	operands := b.Operands
	v.operandTypes = kernels.Resize(v.operandTypes, len(operands))
	types, steps, available := v.operandTypes[:len(operands)], v.steps[:len(operands)], v.available
	for i, operand := range operands {
		kind := operand >> indexBits
		types[i] = tables[kind][operand&masks[kind]]
	}
	var preorder uint32
	for i, operand := range operands {
		preorder += steps[i]
		if !available[availabilityRow(operand, preorder)].covers(uint64(preorder)<<32 | uint64(i)) {
			after, _ := slices.BinarySearch(b.First, uint32(i)+1)
			v.failRow(Row(after-1), notDominated)
		}
	}
}

func (v *Verifier) availableOnEdge(value Value, from, to BlockID) bool {
	const endOfBlock = None - 1
	preorder := v.flow.Preorder(from)
	return v.available[availabilityRow(value, preorder)].covers(uint64(preorder)<<32|endOfBlock) ||
		value.Row() == v.batch.Terminator(from) && v.flow.Succ.Of(from)[0] == to
}
