package structurize

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// arrivalID numbers arrivals in the order of the walk, from 1.
type arrivalID uint32

// arrival is an edge into an original block, with the inputs that it gives the
// block's phis. Arrivals, not operands, describe the phis until the walk ends.
type arrival struct {
	from     columnar.BlockID
	scope    scopeID
	previous arrivalID // at the same block
	values   uint32    // where its inputs start; NoValue stands for poison
	slot     edgeSlot  // of an edge that is still there

	// The rest describe a deferred edge. Parallel edges are deferred as one.
	condition             condition
	fromSwitch, isDefault bool // the condition is yet to be made from slot.branch
	speculated            bool // all lanes of the scope have come past, and not only those that take the edge
	lastCase              uint32
}

type arrivals struct {
	arrival   []arrival
	values    []columnar.Value
	cases     []switchCase // entry 0 ends a list
	newest    []arrivalID  // of each block
	disturbed []bool       // of each block: its arrivals are no longer what its phis say

	list     []arrivalID
	stack    []mergedSoFar
	operands []columnar.Value
	from     []columnar.BlockID
}

type switchCase struct {
	value    columnar.Value
	previous uint32
}

func (a *arrivals) reset(blocks int) {
	a.arrival, a.values, a.cases = append(a.arrival[:0], arrival{from: columnar.None}), a.values[:0], append(a.cases[:0], switchCase{})
	a.newest, a.disturbed = kernels.Zeroed(a.newest, blocks), kernels.Zeroed(a.disturbed, blocks)
}

// mark returns the ID of the next arrival.
func (a *arrivals) mark() arrivalID { return arrivalID(len(a.arrival)) }

// since returns a block's arrivals from mark on, oldest first. The next call reuses the list.
func (a *arrivals) since(block columnar.BlockID, mark arrivalID) []arrivalID {
	a.list = a.list[:0]
	for at := a.newest[block]; at >= max(mark, 1); at = a.arrival[at].previous {
		a.list = append(a.list, at)
	}
	slices.Reverse(a.list)
	return a.list
}

// take is since, and removes those arrivals, of which there must be some.
func (a *arrivals) take(block columnar.BlockID, mark arrivalID) []arrivalID {
	list := a.since(block, mark)
	a.newest[block], a.disturbed[block] = a.arrival[list[0]].previous, true
	return list
}

func (r *rebuilder) arrive(block columnar.BlockID, a arrival) {
	a.scope, a.previous, r.newest[block] = r.current, r.newest[block], r.mark()
	r.arrival = append(r.arrival, a)
}

// phiTypes returns the types of the phis that a block had, replaced ones included.
func (r *rebuilder) phiTypes(block columnar.BlockID) []columnar.TypeID {
	first := r.Batch.Blocks.FirstRow[block]
	return r.Batch.Type[first : first+columnar.Row(r.phis[block])]
}

func (r *rebuilder) orPoison(v columnar.Value, t columnar.TypeID) columnar.Value {
	if v == columnar.NoValue {
		return r.Poison(t)
	}
	return v
}

// inputsAlong records what an original edge gives to the phis of its target.
func (r *rebuilder) inputsAlong(from, to columnar.BlockID) (start uint32) {
	if parallel := &r.arrival[r.newest[to]]; parallel.from == from || r.phis[to] == 0 {
		return parallel.values
	}
	start, r.values = uint32(len(r.values)), r.inputs.Along(r.values, r.Batch, from, to)
	for i, v := range r.values[start:] {
		now := r.visible(v)
		r.disturbed[to] = r.disturbed[to] || now != r.Resolve(v)
		if r.Batch.IsConstKind(now, columnar.ConstPoison) {
			now = columnar.NoValue
		}
		r.values[start+uint32(i)] = now
	}
	return start
}

func (r *rebuilder) keepEdges(block columnar.BlockID) {
	branch, successors := r.Batch.Terminator(block), r.flow.Succ.Of(block)
	first := len(r.Batch.OperandsOf(branch)) - len(successors)
	for i, to := range successors {
		r.arrive(to, arrival{from: block, slot: edgeSlot{branch, uint32(first + i)}, values: r.inputsAlong(block, to)})
	}
}

// deferEdge adds the arrival for an original edge.
func (r *rebuilder) deferEdge(from, to columnar.BlockID, a arrival) {
	if r.newest[to] == 0 {
		r.listEntry(from, to)
	}
	a.values = r.inputsAlong(from, to)
	r.arrive(to, a)
}

// deferEdges deletes a block's branch.
func (r *rebuilder) deferEdges(block columnar.BlockID) {
	b, branch, successors := r.Batch, r.Batch.Terminator(block), r.flow.Succ.Of(block)
	isSwitch, first := b.Op[branch] == columnar.OpSwitch, r.mark()
	r.Delete(branch)
	for i, to := range successors {
		parallel := r.newest[to] >= first
		if !parallel {
			r.deferEdge(block, to, arrival{from: block, slot: edgeSlot{branch: branch}, fromSwitch: isSwitch, isDefault: i == 0})
		}
		switch a := &r.arrival[r.newest[to]]; {
		case isSwitch && i > 0:
			a.lastCase, r.cases = uint32(len(r.cases)), append(r.cases, switchCase{b.Operand(branch, uint32(i)), a.lastCase})
		case parallel || len(successors) == 1:
			a.condition = always
		default:
			a.condition = condition{r.Resolve(b.Operand(branch, 0)), i == 1}
		}
	}
}

// connect ends the tail with a jump that stands for the deferred edges to a block from mark on.
func (r *rebuilder) connect(block columnar.BlockID, mark arrivalID) {
	from := r.settle()
	values := r.mergeValues(block, r.take(block, mark))
	r.AtEnd(from)
	r.arrive(block, arrival{from: from, slot: edgeSlot{r.Jump(block), 0}, values: values})
	r.tail = columnar.None
}

// funnel is the inverse of connect: it leads the edges to a block from mark on to a tail.
func (r *rebuilder) funnel(block columnar.BlockID, mark arrivalID) {
	b, list := r.Batch, r.take(block, mark)
	if only := r.arrival[list[0]]; len(list) == 1 && len(b.OperandsOf(only.slot.branch)) == 1 {
		r.Delete(only.slot.branch)
		r.tail = only.from
		r.arrive(block, arrival{from: r.tail, condition: always, values: only.values})
		return
	}
	r.tail = r.addBlock()
	for _, id := range list {
		slot := r.arrival[id].slot
		r.SetOperand(slot.branch, slot.operand, r.tail.Value())
	}
	start := uint32(len(r.values))
	r.AtEnd(r.tail)
	for i, t := range r.phiTypes(block) {
		values, from := r.phiOperands(list, i, t)
		merged := r.values[r.arrival[list[0]].values+uint32(i)]
		if slices.ContainsFunc(values, func(v columnar.Value) bool { return v != values[0] }) {
			merged = r.own(r.Phi(t, values, from), r.current)
		}
		r.values = append(r.values, merged)
	}
	r.arrive(block, arrival{from: r.tail, condition: always, values: start})
}

func (r *rebuilder) phiOperands(list []arrivalID, phi int, t columnar.TypeID) ([]columnar.Value, []columnar.BlockID) {
	r.operands, r.from = r.operands[:0], r.from[:0]
	for _, id := range list {
		a := &r.arrival[id]
		r.operands, r.from = append(r.operands, r.orPoison(r.values[a.values+uint32(phi)], t)), append(r.from, a.from)
	}
	return r.operands, r.from
}

// rewritePhis makes the phis of a block say what its arrivals do.
func (r *rebuilder) rewritePhis(block columnar.BlockID) {
	list, first := r.since(block, 0), r.Batch.Blocks.FirstRow[block]
	for i, t := range r.phiTypes(block) {
		operands, from := r.phiOperands(list, i, t)
		for _, block := range from {
			operands = append(operands, block.Value())
		}
		r.operands = operands
		r.SetOperands(first+columnar.Row(i), operands...)
	}
}

// replacePhis gives way to the merged inputs in a block that only deferred edges enter.
func (r *rebuilder) replacePhis(block columnar.BlockID) {
	b, made := r.Batch, r.Batch.Len()
	values, first := r.mergeValues(block, r.take(block, 0)), b.Blocks.FirstRow[block]
	for i, t := range r.phiTypes(block) {
		phi, merged := first+columnar.Row(i), r.orPoison(r.values[values+uint32(i)], t)
		if name := columnar.Optional(b.Name, phi); name != 0 && merged.IsRow() && int(merged) >= made {
			columnar.SetOptional(&b.Name, merged, name)
		}
		r.Replace(phi, merged)
	}
}
