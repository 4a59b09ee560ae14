package x86

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// stub is an edge whose edits have no place in line. It goes at the end of the function.
type stub struct {
	label object.Label
	edge  machine.EdgeID
}

// entryOf returns the label to jump to in order to take an edge.
func (e *emitter) entryOf(edge machine.EdgeID) object.Label {
	if len(e.allocation.OnEdge(edge)) == 0 && !e.needsMark(edge) {
		return e.labelBeyond(edge)
	}
	return e.newStub(edge)
}

// labelBeyond returns the label of an edge's target, or if that block does
// nothing but jump, the label that it jumps to.
func (e *emitter) labelBeyond(edge machine.EdgeID) object.Label {
	code, to := e.code, e.code.Edges.To[edge]
	if row := code.FirstRow[to]; e.frame.isOptimized && code.Op[row] == machine.OpJump && code.BlockFlags[to]&machine.LandingPad == 0 {
		if onward := code.Edges.FirstOut[to]; len(e.allocation.OnEdge(onward)) == 0 {
			to = code.Edges.To[onward]
		}
	}
	return e.labelOf(to)
}

func (e *emitter) newStub(edge machine.EdgeID) object.Label {
	label := e.out.NewLabels(1)
	e.stubs = append(e.stubs, stub{label, edge})
	return label
}

// needsMark reports whether an edge must start with endbr64, since the unwinder takes it by an indirect jump.
func (e *emitter) needsMark(edge machine.EdgeID) bool {
	return e.frame.isBranchTarget && e.code.BlockFlags[e.code.Edges.To[edge]]&machine.LandingPad != 0
}

// emitEdges ends a block. The row before an OpEdge has dealt with it.
func (e *emitter) emitEdges(first, end machine.EdgeID) {
	code, last := e.code, end-1
	if code.Op[code.Edges.Row[last]] != machine.OpJump {
		return
	}
	if row := code.Edges.Row[first]; code.Op[row] == opBRANCH {
		c, taken := conditionOf(code.Mode[row]), first
		if e.claimOnLine(taken) > e.claimOnLine(last) {
			c, taken, last = c.inverse(), last, taken
		}
		if e.allocation.IsHarmless(taken) {
			e.emitEdgeEdits(taken, false)
			e.jumpTo(c, e.labelBeyond(taken))
		} else {
			e.jumpTo(c, e.entryOf(taken))
		}
	}
	e.emitEdgeEdits(last, true)
	if code.Edges.To[last] != e.block+1 {
		e.jumpTo(always, e.labelBeyond(last))
	}
}

// claimOnLine ranks the two edges of a branch for the place after it, which saves
// an edge with edits a second jump, and one to the next block its only jump.
func (e *emitter) claimOnLine(edge machine.EdgeID) int {
	to, hasEdits := e.code.Edges.To[edge], len(e.allocation.OnEdge(edge)) > 0
	switch {
	case e.allocation.IsHarmless(edge):
		return -1
	case hasEdits && to <= e.block:
		return 3
	case to == e.block+1:
		return 2
	case hasEdits:
		return 1
	}
	return 0
}

func (e *emitter) emitEdgeEdits(edge machine.EdgeID, flagsAreDead bool) {
	edits := e.allocation.OnEdge(edge)
	for i := range edits {
		e.emitEdit(&edits[i], flagsAreDead)
	}
}

func (e *emitter) emitStubs() {
	code := e.code
	for _, s := range e.stubs {
		e.out.Bind(s.label)
		if row := code.Edges.Row[s.edge]; code.Mode[row]&namesBlock != 0 {
			e.out.BlockAddress(uint32(code.Imm[row]))
		}
		if e.needsMark(s.edge) {
			e.put(opENDBR, 0, 0, &noLocation, 0)
		}
		e.emitEdgeEdits(s.edge, true)
		e.jumpTo(always, e.labelBeyond(s.edge))
	}
}

// emitIndirectBranch makes the address of each block that an indirectbr names be the start of its edge.
func (e *emitter) emitIndirectBranch(target machine.Reg) {
	code := e.code
	e.putRegs(opJMPRM, e.untracked(), 0, target)
	for edge, end := code.Edges.Out(e.block); edge < end; edge++ {
		if to := code.Edges.To[edge]; to <= e.block || len(e.allocation.OnEdge(edge)) > 0 {
			e.newStub(edge)
		} else {
			if e.named == nil {
				e.named = map[machine.BlockID]uint32{}
			}
			e.named[to] = uint32(code.Imm[code.Edges.Row[edge]])
		}
	}
}

// untracked returns the mode of a jump within the function, whose targets have no endbr64.
func (e *emitter) untracked() mode {
	if e.frame.isBranchTarget {
		return untracked
	}
	return 0
}

func (e *emitter) emitJumpTable(table int64, index, base, target machine.Reg) {
	first, end := e.code.Edges.Out(e.block)
	e.labels = e.labels[:0]
	for edge := first; edge < end; edge++ {
		e.labels = append(e.labels, e.entryOf(edge))
	}
	for _, entry := range e.tables.entries[e.tables.first[table]:e.tables.first[table+1]] {
		e.labels = append(e.labels, e.labels[entry])
	}
	e.putAt(opLEA, size64, base, location{mode: baseSymbol, symbol: e.out.JumpTable(e.labels[end-first:])})
	e.putAt(opMOVSXD, 0, target, location{mode: baseReg | hasIndex | 2<<scaleShift, base: base, index: index})
	e.putRegs(opADD, size64, target, base)
	e.putRegs(opJMPRM, e.untracked(), 0, target)
}
