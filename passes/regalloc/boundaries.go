package regalloc

import (
	"math/bits"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/liveness"
)

// holding says that a value is in a register.
type holding struct {
	value machine.VReg
	reg   machine.Reg
}

// boundaries keeps the state of the registers where blocks start and end.
type boundaries struct {
	holdings []holding
	// entry omits the block's parameters, and is kept only for a block with edges to reconcile.
	entry, exit []span
}

func (b *boundaries) reset(blocks int) {
	b.holdings, b.entry, b.exit = b.holdings[:0], kernels.Resize(b.entry, blocks), kernels.Resize(b.exit, blocks)
}

func (b *boundaries) of(s span) []holding { return b.holdings[s.first:s.end] }

// snapshot records the registers of the values defined before a position.
func (a *Allocator) snapshot(definedBefore liveness.Position) span {
	f, holdings := &a.file, a.boundaries.holdings
	first := len(holdings)
	for word := range f.words {
		for units := f.usable[word] &^ f.free[word]; units != 0; units &= units - 1 {
			r := machine.Reg(word<<6 + bits.TrailingZeros64(units))
			if v := f.occupant[r]; a.values[v].reg == r && a.values[v].defined < definedBefore {
				holdings = append(holdings, holding{v, r})
			}
		}
	}
	a.boundaries.holdings = holdings
	return span{uint32(first), uint32(len(holdings))}
}

// leaveBlock records the state in which the block ends, empties the registers,
// and reconciles the edges that lead back.
func (a *Allocator) leaveBlock() {
	exit := a.snapshot(liveness.Never)
	a.boundaries.exit[a.block] = exit
	for _, h := range a.boundaries.of(exit) {
		a.values[h.value].reg = machine.NoReg
	}
	a.file.free = a.file.usable
	for edge, end := a.code.Edges.Out(a.block); edge < end; edge++ {
		if a.code.Edges.To[edge] <= a.block {
			a.reconcile(edge)
		}
	}
}

// enterBlock settles the state in which the block starts, and returns its first
// row after the parameters.
func (a *Allocator) enterBlock(liveOut []machine.VReg) machine.Row {
	code, block := a.code, a.block
	incoming := code.Edges.In(block)
	primary := incoming[0]
	if len(incoming) > 1 {
		primary = a.primaryEdge(incoming)
	}
	firstCall := a.live.FirstCall[block]
	for _, h := range a.boundaries.of(a.boundaries.exit[code.Edges.From[primary]]) {
		state := &a.values[h.value]
		// Other edges should not load a value only for a call to evict it again.
		wasted := state.spilled && state.next > firstCall && len(incoming) > 1 && !a.file.isPreserved(h.reg)
		if a.isLiveFrom(state, state.next) && !wasted {
			a.assign(h.value, state, h.reg)
		}
	}
	a.row = code.FirstRow[block]
	params := code.Params(block)
	if len(incoming) == 1 && len(params) == 0 {
		return a.row
	}

	start := code.First[a.row]
	a.rowEnd = start + liveness.Position(len(params))
	if code.BlockFlags[block]&machine.LandingPad != 0 {
		a.file.avoid = code.Target.Arriving
	}
	l := a.loops.of(block)
	if l.header == block {
		a.clearForLoop(l)
	}
	a.placeParams(params, code.OperandsOf(code.Edges.Row[primary]), start, l.header == block)
	if l.header == block {
		a.loadForLoop(l, liveOut)
	}
	a.file.avoid = machine.RegSet{}
	a.boundaries.entry[block] = a.snapshot(start)
	for _, edge := range incoming {
		if code.Edges.From[edge] < block {
			a.reconcile(edge)
		}
	}
	if len(params) > 0 {
		return a.row + 1
	}
	return a.row
}

// primaryEdge picks the earlier predecessor whose state the block inherits: a
// hot one with the most values in registers, since it has met the fewest calls.
func (a *Allocator) primaryEdge(incoming []machine.EdgeID) (best machine.EdgeID) {
	var bestScore uint32
	for _, edge := range incoming {
		from := a.code.Edges.From[edge]
		if from >= a.block {
			break
		}
		score := a.boundaries.exit[from].end - a.boundaries.exit[from].first
		if a.code.BlockFlags[from]&machine.Cold == 0 {
			score += uint32(machine.MaxRegs)
		}
		if score >= bestScore {
			best, bestScore = edge, score
		}
	}
	return best
}

// placeParams gives each parameter a register, if it can the one that its
// argument has on the primary edge, and else a slot.
func (a *Allocator) placeParams(params, args []machine.Operand, start liveness.Position, isHeader bool) {
	f := &a.file
	for i := range params {
		param, state := &params[i], &a.values[params[i].VReg]
		c, next := a.classOf(state), a.live.NextUse[start+liveness.Position(i)]
		r := args[i].Reg
		switch {
		case next == liveness.Never:
			param.Reg = machine.NoReg
		case f.isAvailable(c, r) && (!state.crossesCall || f.isPreserved(r) || !f.findPreserved(c).IsReg()):
			param.Reg = r
			f.hold(c, r)
		default:
			param.Reg = machine.InSlot
		}
	}
	var exhausted [256]bool
	for i := range params {
		param, state := &params[i], &a.values[params[i].VReg]
		if param.Reg != machine.InSlot || exhausted[state.class] {
			continue
		}
		c := a.classOf(state)
		r := f.findFree(c, state.crossesCall)
		if !r.IsReg() && isHeader { // a loop's parameter in a slot costs a store on every iteration
			if r = a.cheapestToEvict(c); r.IsReg() {
				a.clear(c, r)
			}
		}
		if exhausted[state.class] = !r.IsReg(); r.IsReg() {
			param.Reg = r
			f.hold(c, r)
		}
	}
	f.releaseHeld()
	for i := range params {
		a.define(&params[i], start+liveness.Position(i))
		if params[i].Reg.IsReg() {
			a.values[params[i].VReg].wanted = params[i].Reg
		}
	}
}

// reconcile finds the edits that take an edge from the state in which its
// source ended to the state in which its target starts.
func (a *Allocator) reconcile(edge machine.EdgeID) {
	code, m := a.code, &a.moves
	to, row := code.Edges.To[edge], code.Edges.Row[edge]
	exit, entry := a.boundaries.of(a.boundaries.exit[code.Edges.From[edge]]), a.boundaries.of(a.boundaries.entry[to])

	// Both lists are in register order, so what stays in place pairs up in one walk.
	located, at := false, 0
	for _, h := range entry {
		for at < len(exit) && exit[at].reg < h.reg {
			at++
		}
		if at < len(exit) && exit[at] == h {
			continue
		}
		if !located {
			m.locate(exit)
			located = true
		}
		m.add(a, h.value, m.whereIs(h.value), h.value, h.reg)
	}
	if located {
		m.forget(exit)
	}
	params := code.Params(to)
	for i, arg := range code.OperandsOf(row) {
		param := params[i]
		if param.Reg == machine.InSlot {
			a.slots.touch(param.VReg, code.First[row])
			a.slots.touch(param.VReg, code.First[row+1])
		}
		if param.Reg != machine.NoReg {
			m.add(a, arg.VReg, arg.Reg, param.VReg, param.Reg)
		}
	}
	if len(m.moves) == 0 {
		return
	}

	m.busy = code.Target.Arriving
	for _, h := range entry {
		a.classOf(&a.values[h.value]).addTo(&m.busy, h.reg)
	}
	for _, param := range params {
		if param.Reg.IsReg() {
			a.classOf(&a.values[param.VReg]).addTo(&m.busy, param.Reg)
		}
	}
	first := len(a.out.edgeEdits)
	m.sequence(a, row)
	a.out.edgeSpans[edge] = span{uint32(first), uint32(len(a.out.edgeEdits))}
}
