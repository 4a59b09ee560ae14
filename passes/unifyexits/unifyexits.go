// Package unifyexits gives the lanes of a wave one place to leave a function.
//
// An exit is reached uniformly if no path to it passes a divergent branch. The
// other returns and unreachables are merged into one block, with a phi for the
// result. An endless cycle first gets an exit edge that is never taken, so that
// every path has an end. A return that must follow its call stays where it is.
package unifyexits

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/uniformity"
)

// Unifier holds the pass's scratch state. Its zero value is ready for use.
type Unifier struct {
	b       *columnar.Batch
	editor  columnar.Editor
	cycles  cfg.Cycles
	endless []cfg.CycleID

	endlessHeader []bool // of each block
	diverged      []bool // of each block: some path to it passes a divergent branch
	seen          []bool
	pending       []columnar.BlockID

	exits  []columnar.BlockID
	values []columnar.Value
}

// Run unifies the exits of every function, and reports whether it changed any.
// It builds the analysis only if some function has exits to merge.
func (u *Unifier) Run(b *columnar.Batch, target uniformity.Target, analysis *uniformity.Analysis) (changed bool) {
	if target == nil {
		return false
	}
	analysed := false
	return u.Unify(b, func(block columnar.BlockID) bool {
		if !analysed {
			analysed = true
			analysis.Build(b, target)
		}
		return analysis.HasDivergentTerminator(block)
	})
}

// Unify is Run for a caller that knows which branches are divergent. It asks before it edits.
func (u *Unifier) Unify(b *columnar.Batch, divergent func(columnar.BlockID) bool) (changed bool) {
	flow := b.Flow()
	u.b = b
	u.findEndlessCycles()
	u.diverged = kernels.Zeroed(u.diverged, b.NumBlocks())
	for f := range columnar.FuncID(b.NumFuncs()) {
		exits := 0
		for _, block := range flow.FuncOrder(f) {
			if u.isExit(block) {
				exits++
			}
		}
		if exits > 1 {
			u.markDiverged(flow.FuncOrder(f), divergent)
		}
	}
	u.editor.Begin(b)
	for f := range columnar.FuncID(b.NumFuncs()) {
		u.unifyFunction(f)
	}
	return u.editor.Commit()
}

func (u *Unifier) findEndlessCycles() {
	b, flow := u.b, u.b.Flow()
	u.endlessHeader, u.seen = kernels.Zeroed(u.endlessHeader, b.NumBlocks()), kernels.Zeroed(u.seen, b.NumBlocks())
	for _, block := range flow.Order {
		if len(flow.Succ.Of(block)) == 0 {
			u.pending = append(u.pending, block)
		}
	}
	u.flood(u.seen, &flow.Pred)
	if !slices.ContainsFunc(flow.Order, func(block columnar.BlockID) bool { return !u.seen[block] }) {
		return
	}
	u.cycles.Build(flow)
	u.endless = u.cycles.Endless(u.endless[:0], flow)
	for _, cycle := range u.endless {
		header := u.cycles.Header[cycle]
		u.endlessHeader[header] = b.Op[b.Terminator(header)] != columnar.OpCatchSwitch // nothing may precede that
	}
}

// flood marks the pending blocks, and all that they lead to in a graph.
func (u *Unifier) flood(marked []bool, graph *kernels.Graph[columnar.BlockID]) {
	pending := u.pending[:0]
	for _, block := range u.pending {
		if !marked[block] {
			marked[block], pending = true, append(pending, block)
		}
	}
	for i := 0; i < len(pending); i++ {
		for _, next := range graph.Of(pending[i]) {
			if !marked[next] {
				marked[next], pending = true, append(pending, next)
			}
		}
	}
	u.pending = pending[:0]
}

func (u *Unifier) isExit(block columnar.BlockID) bool {
	op := u.b.Op[u.b.Terminator(block)]
	return op == columnar.OpRet || op == columnar.OpUnreachable || u.endlessHeader[block]
}

// isPinned reports whether a block's return must follow a call in it.
func (u *Unifier) isPinned(block columnar.BlockID) bool {
	b := u.b
	for r, end := b.BlockRows(block); r < end; r++ {
		if b.Op[r].Is(columnar.IsCall) &&
			(b.Flags[r].TailKind() == columnar.MustTail || b.IntrinsicOf(r) == columnar.IntrinsicDeoptimize) {
			return true
		}
	}
	return false
}

func (u *Unifier) markDiverged(blocks []columnar.BlockID, divergent func(columnar.BlockID) bool) {
	flow := u.b.Flow()
	for _, block := range blocks {
		if successors := flow.Succ.Of(block); len(successors) > 1 && divergent(block) {
			u.pending = append(u.pending, successors...)
		}
	}
	u.flood(u.diverged, &flow.Succ)
}

func (u *Unifier) unifyFunction(f columnar.FuncID) {
	b, e := u.b, &u.editor
	first, end := b.FuncBlocks(f)
	u.exits = u.exits[:0]
	for block := first; block < end; block++ {
		switch {
		case u.endlessHeader[block] && u.diverged[block]:
			u.exits = append(u.exits, u.addWayOut(block))
		case u.endlessHeader[block]:
			u.addWayOut(block)
		case u.diverged[block] && u.isExit(block) && !u.isPinned(block):
			u.exits = append(u.exits, block)
		}
	}
	if len(u.exits) < 2 {
		return
	}
	// The result's type is taken from a return, since the legalizer may have changed it.
	model := columnar.Row(columnar.None)
	for _, block := range u.exits {
		if last := e.LastRow(block); b.Op[last] == columnar.OpRet {
			model = last
		}
	}
	unified := e.AddBlock(end - 1)
	e.NameBlock(unified, "unified.exit")
	e.AtEnd(unified)
	switch {
	case model == columnar.None:
		e.Add(columnar.OpUnreachable, columnar.Void, 0, 0)
	case len(b.OperandsOf(model)) == 0:
		e.Add(columnar.OpRet, columnar.Void, 0, 0)
	default:
		e.Add(columnar.OpRet, columnar.Void, 0, 0, u.mergeResults(b.Operand(model, 0)))
	}
	for _, block := range u.exits {
		last := e.LastRow(block)
		if pack := u.packOf(last); pack != columnar.None {
			e.Delete(pack)
		}
		e.After(last)
		e.Jump(unified)
		e.Delete(last)
	}
}

// addWayOut lets the header of an endless cycle branch, on a constant, to a new
// exit, which it returns.
func (u *Unifier) addWayOut(header columnar.BlockID) columnar.BlockID {
	b, e := u.b, &u.editor
	last := e.LastRow(header)
	if b.Op[last] != columnar.OpBr || len(b.OperandsOf(last)) > 1 {
		e.SplitBlock(last)
		last = e.LastRow(header)
	}
	exit := e.AddBlock(header)
	e.NameBlock(exit, "endless.exit")
	e.SetOperands(last, e.Bool(true), b.Operand(last, 0), exit.Value())
	e.AtEnd(exit)
	e.Add(columnar.OpUnreachable, columnar.Void, 0, 0)
	return exit
}

// packOf returns the row with which a legalized return packs its result, or None.
func (u *Unifier) packOf(exit columnar.Row) columnar.Row {
	if operands := u.b.OperandsOf(exit); len(operands) > 0 && operands[0].IsRow() && u.b.Op[operands[0]] == columnar.OpPack {
		return operands[0].Row()
	}
	return columnar.None
}

// mergeResults adds the value that the unified block returns, which is like model.
func (u *Unifier) mergeResults(model columnar.Value) columnar.Value {
	b := u.b
	if !model.IsRow() || b.Op[model] != columnar.OpPack {
		return u.addPhi(b.TypeOf(model), func(ret columnar.Row) columnar.Value { return b.Operand(ret, 0) })
	}
	parts := make([]columnar.Value, len(b.OperandsOf(model.Row())))
	for i := range uint32(len(parts)) {
		parts[i] = u.addPhi(b.TypeOf(b.Operand(model.Row(), i)), func(ret columnar.Row) columnar.Value {
			return b.Operand(u.packOf(ret), i)
		})
	}
	return u.editor.Add(columnar.OpPack, b.Type[model], 0, 0, parts...)
}

func (u *Unifier) addPhi(t columnar.TypeID, returned func(ret columnar.Row) columnar.Value) columnar.Value {
	e := &u.editor
	u.values = u.values[:0]
	for _, block := range u.exits {
		if last := e.LastRow(block); u.b.Op[last] == columnar.OpRet {
			u.values = append(u.values, returned(last))
		} else {
			u.values = append(u.values, e.Poison(t))
		}
	}
	return e.Phi(t, u.values, u.exits)
}
