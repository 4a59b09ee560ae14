package amdgpu

import (
	"slices"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

func (e *emitter) labelOf(block machine.BlockID) label { return label(block - e.fn.FirstBlock) }

// stubLabel returns the label of an edge's edits, if they have no place in line and go at the end of the function.
func (e *emitter) stubLabel(edge machine.EdgeID) label {
	return e.labelOf(e.fn.EndBlock) + label(edge-e.code.Edges.FirstOut[e.fn.FirstBlock])
}

// isBypassed reports whether a block only leads on to a later one that has rows of its own. It is then left out.
func (e *emitter) isBypassed(block machine.BlockID) bool {
	code := e.code
	first, end := code.BlockRows(block)
	if end-first != 1 || code.Op[first] != machine.OpJump {
		return false
	}
	edge := code.Edges.FirstOut[block]
	to := code.Edges.To[edge]
	return to > block && code.FirstRow[to+1]-code.FirstRow[to] > 1 && !e.hasEdits(edge, classScalar) && !e.hasEdits(edge, classVector)
}

// targetOf returns the block at which code goes on after an edge.
func (e *emitter) targetOf(edge machine.EdgeID) machine.BlockID {
	to := e.code.Edges.To[edge]
	if e.isBypassed(to) {
		return e.code.Edges.To[e.code.Edges.FirstOut[to]]
	}
	return to
}

// isNext reports whether a block's code follows the current block's.
func (e *emitter) isNext(block machine.BlockID) bool {
	const maxBypassed = 4
	next := e.block + 1
	for next < min(block, e.block+maxBypassed) && e.isBypassed(next) {
		next++
	}
	return next == block
}

// hasEdits reports whether an edge needs code for a class of registers.
func (e *emitter) hasEdits(edge machine.EdgeID, class machine.Class) bool {
	return slices.ContainsFunc(e.allocation.OnEdge(edge), func(edit regalloc.Edit) bool {
		return e.code.ClassOf(edit.Value) == class && (edit.From != machine.NoReg || e.code.ConstantOf(edit.Value).Op != opUndefined)
	})
}

// hasWaveEdits reports whether an edge needs code when the wave takes it.
func (e *emitter) hasWaveEdits(edge machine.EdgeID) bool {
	return e.hasEdits(edge, classScalar) || e.code.Op[e.code.Edges.Row[edge]] != opSkip && e.hasEdits(edge, classVector)
}

func (e *emitter) emitEditsOf(edge machine.EdgeID, class machine.Class) {
	edits := e.allocation.OnEdge(edge)
	for i := range edits {
		if e.code.ClassOf(edits[i].Value) == class {
			e.emitEdit(&edits[i])
		}
	}
}

// emitEdgeEdits emits the code for a wave that takes an edge.
func (e *emitter) emitEdgeEdits(edge machine.EdgeID) {
	e.emitEditsOf(edge, classScalar)
	if e.code.Op[e.code.Edges.Row[edge]] != opSkip {
		e.emitEditsOf(edge, classVector)
	}
}

// branch emits a jump to a block.
func (e *emitter) branch(op isa.Op, to machine.BlockID) {
	e.flowTo(to)
	e.jumpTo(op, e.labelOf(to))
}

func (e *emitter) jumpTo(op isa.Op, l label) {
	e.mark(markFar, op, uint32(l))
	e.pairing.end = 0
}

// mayRunEarly reports whether an edge's edits may come before the branch that decides whether
// it is taken. Those of a repeat's vector registers always may, as they run for only the lanes that take it.
func (e *emitter) mayRunEarly(edge machine.EdgeID) bool {
	return e.allocation.IsHarmless(edge) || e.code.Op[e.code.Edges.Row[edge]] == opRepeat && !e.hasEdits(edge, classScalar)
}

// flowTo reconciles what is in flight with what a block's code allows for.
func (e *emitter) flowTo(to machine.BlockID) {
	switch l := e.labelOf(to); {
	case to > e.block:
		e.waits.flowTo(l)
	case e.mayRepeat:
		e.mustRepeat = e.waits.flowTo(l) || e.mustRepeat
	default:
		e.settleFor(l)
	}
}

// savingInLine estimates the taken branches that are saved if an edge follows the
// conditional branch and is not its target. An edge back is taken most often.
func (e *emitter) savingInLine(edge machine.EdgeID) (saving int) {
	const loopWeight = 8
	to := e.targetOf(edge)
	if e.hasWaveEdits(edge) {
		saving += 2
	}
	if e.isNext(to) { // which is slightly more likely
		saving += 3
	}
	if to <= e.block {
		saving *= loopWeight
	}
	return saving
}

// emitEdges ends a block, whose last edge is a jump.
func (e *emitter) emitEdges(taken, last machine.EdgeID) {
	switch op := e.branchOf(taken); {
	case op == 0:
	case e.mayRunEarly(taken) && e.hasWaveEdits(taken):
		e.emitEdgeEdits(taken)
		e.branch(op, e.targetOf(taken))
	case e.mayRunEarly(last) && e.hasWaveEdits(last) && !e.hasWaveEdits(taken):
		e.emitEdgeEdits(last)
		e.branch(inverse(op), e.targetOf(last))
		last = taken
	default:
		if e.savingInLine(taken) > e.savingInLine(last) {
			op, taken, last = inverse(op), last, taken
		}
		if to := e.targetOf(taken); !e.hasWaveEdits(taken) {
			e.branch(op, to)
		} else {
			e.waits.flowTo(e.stubLabel(taken))
			if to > e.block || e.mayRepeat {
				e.flowTo(to)
			}
			e.jumpTo(op, e.stubLabel(taken))
			e.stubs = append(e.stubs, taken)
		}
	}
	e.emitEdgeEdits(last)
	if e.isNext(e.targetOf(last)) {
		e.flowTo(e.targetOf(last))
	} else {
		e.branch(isa.SBranch, e.targetOf(last))
	}
}

// branchOf returns the instruction that takes a block's first edge, or 0 if it needs none. It emits
// the vector edits of a skip, for the lanes that skip, whether or not the wave does.
func (e *emitter) branchOf(edge machine.EdgeID) isa.Op {
	switch row := e.code.Edges.Row[edge]; e.code.Op[row] {
	case opBranch:
		return isa.SCbranchScc0 + isa.Op(e.code.Imm[row])
	case opRepeat:
		return isa.SCbranchExecnz
	case opSkip:
		if e.hasEdits(edge, classVector) {
			e.putOp(isa.SXorB32, isa.Exec, isa.Exec, e.savedMask)
			e.emitEditsOf(edge, classVector)
			e.putOp(isa.SXorB32, isa.Exec, isa.Exec, e.savedMask)
		}
		if !e.runsEmpty(e.code.Edges.To[edge]) {
			return isa.SCbranchExecz
		}
	}
	return 0
}

// maxEmptyRun is the most rows that are cheaper to run for no lane than to branch around.
const maxEmptyRun = 12

// runsEmpty reports whether the region from the next block to a join is short, and does nothing if no lane is on.
func (e *emitter) runsEmpty(join machine.BlockID) bool {
	code := e.code
	first, end := code.FirstRow[e.block+1], code.FirstRow[join]
	if join <= e.block || end-first > maxEmptyRun {
		return false
	}
	for edge := code.Edges.FirstOut[e.block]; edge < code.Edges.FirstOut[join]; edge++ {
		if to := code.Edges.To[edge]; to <= code.Edges.From[edge] || to > join {
			return false
		}
	}
	for row := first; row < end; row++ {
		op, _ := instructionOf(code.Op[row])
		switch info := op.Info(); {
		case code.Op[row] == machine.OpJump, code.Op[row] == machine.OpPhi, code.Op[row] == opSkip:
		case op == 0, code.Op[row] == opAny, code.Traits(row)&machine.HasEffects != 0, info.Has(isa.CrossesLanes), info.Latency > isa.LatencyTrans:
			return false
		}
	}
	return true
}
