package regalloc

import (
	"slices"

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
	const holdingsPerBlock = 12
	b.holdings = kernels.Resize(b.holdings, holdingsPerBlock*blocks)[:0]
	b.entry, b.exit = kernels.Resize(b.entry, blocks), kernels.Resize(b.exit, blocks)
}

func (b *boundaries) of(s span) []holding { return b.holdings[s.first:s.end] }

// snapshot records the registers of the values defined before a position.
func (a *Allocator) snapshot(definedBefore liveness.Position) span {
	first := len(a.boundaries.holdings)
	for v, state := range a.valuesIn(&a.file.usable) {
		if state.defined < definedBefore {
			a.boundaries.holdings = append(a.boundaries.holdings, holding{v, state.reg})
		}
	}
	return span{uint32(first), uint32(len(a.boundaries.holdings))}
}

// leaveBlock records the state in which the block ends, empties the registers,
// and reconciles the edges that lead back.
func (a *Allocator) leaveBlock() {
	f, values, holdings := &a.file, a.values, a.boundaries.holdings
	first := len(holdings)
	for word := range f.words {
		for units := f.usable[word&wordMask] &^ f.free[word&wordMask]; units != 0; units &= units - 1 {
			r := regAt(word, units)
			v := a.occupantOf(r)
			holdings, values[v].reg = append(holdings, holding{v, r}), machine.NoReg
		}
		f.free[word&wordMask] = f.usable[word&wordMask]
	}
	a.boundaries.holdings, a.boundaries.exit[a.block] = holdings, span{uint32(first), uint32(len(holdings))}
	for edge, end := a.code.Edges.Out(a.block); edge < end; edge++ {
		if to := a.code.Edges.To[edge]; to <= a.block {
			a.reconcile(edge, a.boundaries.of(a.boundaries.entry[to]), a.code.Params(to))
			a.out.edgeSpans[edge].isHarmless = a.isHarmless(edge)
		}
	}
}

// isHarmless decides Allocation.IsHarmless for one of the current block's two edges.
func (a *Allocator) isHarmless(edge machine.EdgeID) bool {
	code, edits := a.code, a.out.OnEdge(edge)
	first, end := code.Edges.Out(a.block)
	other := first + end - 1 - edge
	if len(edits) == 0 || end-first != 2 || code.Edges.To[other] <= a.block || code.Op[code.Edges.Row[first]] == machine.OpEdge {
		return false
	}
	var needed machine.RegSet
	for _, h := range a.boundaries.of(a.boundaries.exit[a.block]) {
		if state := &a.values[h.value]; state.liveOut == a.liveStamp || state.flags&liveness.InMemory != 0 {
			needed.Add(h.reg)
		}
	}
	for _, arg := range code.OperandsOf(code.Edges.Row[other]) {
		if arg.Reg.IsReg() {
			needed.Add(arg.Reg)
		}
	}
	return !slices.ContainsFunc(edits, func(edit Edit) bool {
		return !edit.To.IsReg() || needed.Has(edit.To) || code.Target.Classes[code.ClassOf(edit.Value)].PerLane
	})
}

// enterBlock settles the state in which the block starts, and returns its first
// row after the parameters.
func (a *Allocator) enterBlock(first machine.Row, liveOut []machine.VReg) machine.Row {
	code := a.code
	incoming := code.Edges.In(a.block)
	if len(incoming) > 1 || code.Op[first] == machine.OpPhi {
		a.row = first
		return a.enterJoin(incoming, liveOut)
	}
	values := a.values
	for _, h := range a.boundaries.of(a.boundaries.exit[code.Edges.From[incoming[0]]]) {
		state := &values[h.value]
		a.restoreIf(a.liveBit(state, state.next), h, state)
	}
	return first
}

// restoreIf gives a value back the register that it had, if keep is 1, and without a branch.
func (a *Allocator) restoreIf(keep uint32, h holding, state *value) {
	state.reg, a.file.occupant[int(h.reg)%machine.MaxRegs] = h.reg|machine.Reg(keep-1), h.value
	*a.file.free.Word(h.reg) &^= uint64(keep) << (h.reg & 63)
}

// enterJoin is enterBlock for a block whose edges may need edits.
func (a *Allocator) enterJoin(incoming []machine.EdgeID, liveOut []machine.VReg) machine.Row {
	code, block, b := a.code, a.block, &a.boundaries
	primary, firstCall := a.primaryEdge(incoming), a.live.FirstCall[block]
	values, holdings := a.values, b.holdings
	for _, h := range b.of(b.exit[code.Edges.From[primary]]) {
		// Other edges should not load a value only for a call to evict it again.
		state := &values[h.value]
		isWasted := kernels.Bit(state.flags&spilled != 0) & kernels.Bit(state.next > firstCall) &^ kernels.Bit(a.file.preserved.Has(h.reg))
		keep := a.liveBit(state, state.next) &^ isWasted
		a.restoreIf(keep, h, state)
		holdings = append(holdings, h)[:len(holdings)+int(keep)]
	}
	b.entry[block], b.holdings = span{uint32(len(b.holdings)), uint32(len(holdings))}, holdings

	params, start, l := code.Params(block), code.First[a.row], a.loops.of(block)
	isHeader := l.header == block
	if a.rowEnd = start + liveness.Position(len(params)); isHeader || len(params) > 0 {
		if code.BlockFlags[block]&machine.LandingPad != 0 {
			a.file.avoid = code.Target.Arriving
		}
		if isHeader {
			a.clearForLoop(l)
		}
		a.placeParams(params, code.OperandsOf(code.Edges.Row[primary]), start, isHeader)
		if isHeader {
			a.loadForLoop(l, liveOut)
			b.entry[block] = a.snapshot(start)
		}
		a.file.avoid = machine.RegSet{}
	}
	entry := b.of(b.entry[block])
	for _, edge := range incoming {
		if edge == primary && !isHeader {
			a.reconcile(edge, nil, params)
		} else if code.Edges.From[edge] < block {
			a.reconcile(edge, entry, params)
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
	// Edits for the lanes that have waited cost two changes of the mask.
	if a.code.BlockFlags[a.block]&machine.Rejoins != 0 {
		return incoming[0]
	}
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
		case f.isAvailable(c, r) && (!state.crossesCall() || f.preserved.Has(r) || !f.findPreserved(c).IsReg()):
			param.Reg = r
			f.hold(r)
		default:
			param.Reg = machine.InSlot
		}
	}
	var exhausted uint64 // a bit for each class, modulo 64, that has no register left
	for i := range params {
		param, state := &params[i], &a.values[params[i].VReg]
		if param.Reg != machine.InSlot || exhausted>>(state.class&63)&1 != 0 {
			continue
		}
		c := a.classOf(state)
		r := f.findFree(c, state.crossesCall())
		if !r.IsReg() && isHeader { // a loop's parameter in a slot costs a store on every iteration
			r = a.evictCheapest(c)
		}
		if r.IsReg() {
			param.Reg = r
			f.hold(r)
		} else {
			exhausted |= 1 << (state.class & 63)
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
// source ended to the given holdings and parameters of its target.
func (a *Allocator) reconcile(edge machine.EdgeID, entry []holding, params []machine.Operand) {
	code, m := a.code, &a.moves
	if len(entry) > 0 {
		a.reconcileHoldings(code.Edges.From[edge], entry)
	}
	row := code.Edges.Row[edge]
	for i, param := range params {
		if param.Reg == machine.InSlot {
			a.slots.touch(param.VReg, code.First[row])
			a.slots.touch(param.VReg, code.First[row+1])
		}
		if arg := code.Operands[int(code.First[row])+i]; param.Reg != machine.NoReg {
			m.add(a, arg.VReg, arg.Reg, param.VReg, param.Reg)
		}
	}
	if len(m.moves) > 0 {
		first := len(a.out.edgeEdits)
		m.sequence(a, row, code.Edges.To[edge])
		a.out.edgeSpans[edge].span = span{uint32(first), uint32(len(a.out.edgeEdits))}
	}
}

// reconcileHoldings adds the moves from the state in which a block ended to the given holdings.
func (a *Allocator) reconcileHoldings(from machine.BlockID, entry []holding) {
	m, exit := &a.moves, a.boundaries.of(a.boundaries.exit[from])
	for _, h := range exit {
		m.located[h.value] = location{from + 1, h.reg}
	}
	for _, h := range entry {
		if at := m.located[h.value]; at.exit != from+1 {
			m.add(a, h.value, machine.InSlot, h.value, h.reg)
		} else if at.reg != h.reg {
			m.add(a, h.value, at.reg, h.value, h.reg)
		}
	}
}

// addEntryRegs adds the registers that hold values when a block starts.
func (a *Allocator) addEntryRegs(set *machine.RegSet, block machine.BlockID) {
	for _, h := range a.boundaries.of(a.boundaries.entry[block]) {
		set.Add(h.reg)
	}
	for _, param := range a.code.Params(block) {
		if param.Reg.IsReg() {
			set.Add(param.Reg)
		}
	}
}
