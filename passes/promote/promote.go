// Package promote turns allocas into SSA values, so that unoptimized IR keeps its
// variables in registers.
//
// An alloca qualifies if it is only loaded and stored, at constant offsets, and
// any two accesses are the same or apart; each distinct access is a variable.
// Phis go on the iterated dominance frontiers of the stores (Cytron et al.), and
// only those that a load needs are made. Frontiers can be quadratic in size, so a
// function that overruns a budget is left as it is.
package promote

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// budgetPerRow bounds the frontier entries and phi operands of a function.
const (
	baseBudget   = 1 << 14
	budgetPerRow = 32
)

// definition is a value of a variable: a Value, or a phi that may never be made.
type definition struct {
	value columnar.Value // NoValue for a phi or for a variable not yet stored
	phi   uint32         // one more than a row of Promoter.phis, or 0
}

var undefined = definition{value: columnar.NoValue}

type phi struct {
	variable variableID
	first    uint32         // in inputs, which has one for each predecessor
	row      columnar.Value // NoValue until a load needs it
}

// Promoter holds the scratch state of the pass. Its zero value is ready to use.
type Promoter struct {
	b    *columnar.Batch
	e    *columnar.Editor
	flow *columnar.Flow

	// By row.
	pointers   []pointer
	variableOf []variableID // of a load or a store
	escapes    []bool       // of an alloca
	loaded     []definition

	accesses  []access
	variables []variable
	budget    int

	// Blocks are numbered from the function's entry.
	entry    columnar.BlockID
	pairs    struct{ keys, items, rows []uint32 } // to be grouped by key
	frontier kernels.Graph[uint32]
	stores   kernels.Graph[uint32] // the blocks that store each variable
	isShared []bool                // of each variable: some block loads it before storing it
	stamps   []struct{ frontier, hasPhi, queued uint32 }
	pending  []uint32

	phis      []phi
	phiBlock  []uint32
	phisFirst []uint32
	phisOf    []uint32
	inputs    []definition
	order     []columnar.BlockID
	undo      []overwritten
	values    []columnar.Value
}

// overwritten is the value that a variable has again once renaming leaves what block dominates.
type overwritten struct {
	block    columnar.BlockID
	variable variableID
	was      definition
}

// Run promotes the allocas of the functions that wanted accepts.
func (p *Promoter) Run(b *columnar.Batch, e *columnar.Editor, wanted func(columnar.FuncID) bool) {
	p.b, p.e, p.flow = b, e, b.Flow()
	rows := b.Len()
	p.pointers, p.variableOf = kernels.Resize(p.pointers, rows), kernels.Resize(p.variableOf, rows)
	p.escapes, p.loaded = kernels.Resize(p.escapes, rows), kernels.Resize(p.loaded, rows)
	e.Begin(b)
	for f := range columnar.FuncID(b.NumFuncs()) {
		first, end := b.FuncRows(f)
		p.entry, p.budget = b.Funcs.FirstBlock[f], baseBudget+budgetPerRow*int(end-first)
		if slices.Contains(b.Op[first:b.Terminator(p.entry)], columnar.OpAlloca) && wanted(f) &&
			p.findVariables(f) && p.findFrontiers(f) && p.placePhis(f) {
			p.rename(f)
			p.rewrite(first, end)
		}
	}
	e.Commit()
}

func (p *Promoter) addPair(key, item uint32) {
	p.pairs.keys, p.pairs.items = append(p.pairs.keys, key), append(p.pairs.items, item)
}

// groupPairs moves the pairs into a graph from keys to items.
func (p *Promoter) groupPairs(g *kernels.Graph[uint32], keys int) {
	g.First, p.pairs.rows = kernels.GroupBy(g.First, p.pairs.rows, p.pairs.keys, keys)
	g.To = kernels.Gather(g.To, p.pairs.items, p.pairs.rows)
	p.pairs.keys, p.pairs.items = p.pairs.keys[:0], p.pairs.items[:0]
}

// findFrontiers reports whether the dominance frontiers fit the budget.
func (p *Promoter) findFrontiers(f columnar.FuncID) bool {
	blocks := int(p.b.Funcs.FirstBlock[f+1] - p.entry)
	p.stamps = kernels.Zeroed(p.stamps, blocks)
	for _, join := range p.flow.FuncOrder(f) {
		stamp := uint32(join-p.entry) + 1
		for _, block := range p.flow.Pred.Of(join) {
			for ; p.budget > 0 && p.flow.Reachable(block) && block != p.flow.Parent[join] &&
				p.stamps[block-p.entry].frontier != stamp; block = p.flow.Parent[block] {
				p.stamps[block-p.entry].frontier = stamp
				p.addPair(uint32(block-p.entry), stamp-1)
				p.budget--
			}
		}
	}
	p.groupPairs(&p.frontier, blocks)
	return p.budget > 0
}

// findStores lists the blocks that store each variable.
func (p *Promoter) findStores(f columnar.FuncID) {
	p.isShared = kernels.Zeroed(p.isShared, len(p.variables))
	storedIn := kernels.Filled(p.pending, len(p.variables), kernels.None)
	for _, block := range p.flow.FuncOrder(f) {
		local := uint32(block - p.entry)
		for row, end := p.b.BlockRows(block); row < end; row++ {
			switch v := p.variableOf[row]; {
			case v == noVariable || storedIn[v] == local:
			case p.b.Op[row] == columnar.OpStore:
				storedIn[v] = local
				p.addPair(uint32(v), local)
			default:
				p.isShared[v] = true
			}
		}
	}
	p.pending = storedIn
	p.groupPairs(&p.stores, len(p.variables))
}

// placePhis plans the phis, and reports whether they fit the budget.
func (p *Promoter) placePhis(f columnar.FuncID) bool {
	p.findStores(f)
	p.phis, p.phiBlock = p.phis[:0], p.phiBlock[:0]
	inputs := 0
	for v := range uint32(len(p.variables)) {
		if !p.isShared[v] {
			continue
		}
		p.pending = append(p.pending[:0], p.stores.Of(v)...)
		for _, block := range p.pending {
			p.stamps[block].queued = v + 1
		}
		for i := 0; i < len(p.pending); i++ {
			joins := p.frontier.Of(p.pending[i])
			if p.budget -= len(joins); p.budget < inputs {
				return false
			}
			for _, join := range joins {
				stamps := &p.stamps[join]
				if stamps.hasPhi == v+1 {
					continue
				}
				p.phis, p.phiBlock = append(p.phis, phi{variableID(v), uint32(inputs), columnar.NoValue}), append(p.phiBlock, join)
				inputs += len(p.flow.Pred.Of(p.entry + columnar.BlockID(join)))
				if stamps.hasPhi = v + 1; stamps.queued != v+1 {
					stamps.queued, p.pending = v+1, append(p.pending, join)
				}
			}
		}
	}
	p.phisFirst, p.phisOf = kernels.GroupBy(p.phisFirst, p.phisOf, p.phiBlock, len(p.stamps))
	if inputs > p.budget {
		return false
	}
	p.inputs = kernels.Filled(p.inputs, inputs, undefined)
	return true
}

func (p *Promoter) phisAt(block columnar.BlockID) []uint32 {
	return p.phisOf[p.phisFirst[block-p.entry]:p.phisFirst[block-p.entry+1]]
}

// rename finds what each load reads and each phi merges, in a walk of the dominator tree.
func (p *Promoter) rename(f columnar.FuncID) {
	b, flow := p.b, p.flow
	for i := range p.variables {
		p.variables[i].current = undefined
	}
	for row, end := b.FuncRows(f); row < end; row++ {
		p.loaded[row] = undefined // for the loads that nothing reaches
	}
	p.order, p.undo = append(p.order[:0], flow.FuncOrder(f)...), p.undo[:0]
	slices.SortFunc(p.order, func(x, y columnar.BlockID) int { return cmp.Compare(flow.Preorder(x), flow.Preorder(y)) })
	for _, block := range p.order {
		for n := len(p.undo); n > 0 && !flow.Dominates(p.undo[n-1].block, block); n-- {
			p.variables[p.undo[n-1].variable].current, p.undo = p.undo[n-1].was, p.undo[:n-1]
		}
		set := func(v variableID, now definition) {
			p.undo, p.variables[v].current = append(p.undo, overwritten{block, v, p.variables[v].current}), now
		}
		for _, i := range p.phisAt(block) {
			set(p.phis[i].variable, definition{columnar.NoValue, i + 1})
		}
		for row, end := b.BlockRows(block); row < end; row++ {
			if v := p.variableOf[row]; v == noVariable {
				continue
			} else if b.Op[row] == columnar.OpLoad {
				p.loaded[row] = p.variables[v].current
			} else if stored := b.Operand(row, 0); stored.IsRow() && p.variableOf[stored] != noVariable {
				set(v, p.loaded[stored])
			} else {
				set(v, definition{value: stored})
			}
		}
		p.fillInputs(block)
	}
}

// fillInputs gives the phis of a block's successors the values at its end.
func (p *Promoter) fillInputs(block columnar.BlockID) {
	for _, to := range p.flow.Succ.Of(block) {
		phis := p.phisAt(to)
		if len(phis) == 0 {
			continue
		}
		// Parallel edges all read the input of the first.
		edge, _ := slices.BinarySearch(p.flow.Pred.Of(to), block)
		for _, i := range phis {
			p.inputs[int(p.phis[i].first)+edge] = p.variables[p.phis[i].variable].current
		}
	}
}

// rewrite replaces the loads, and deletes what else touched the promoted allocas.
func (p *Promoter) rewrite(first, end columnar.Row) {
	b, e := p.b, p.e
	p.pending = p.pending[:0]
	for row := first; row < end; row++ {
		switch v, alloca := p.variableOf[row], p.pointers[row].alloca; {
		case v != noVariable && b.Op[row] == columnar.OpLoad:
			e.Replace(row, p.realize(p.loaded[row], v))
		case v != noVariable, alloca != columnar.None && !p.escapes[alloca]:
			e.Delete(row)
		case isLifetimeMarker(b, row):
			if alloca := p.pointerOf(b.Args(row)[0]).alloca; alloca != columnar.None && !p.escapes[alloca] {
				e.Delete(row)
			}
		}
	}
	for i := 0; i < len(p.pending); i++ {
		made := p.phis[p.pending[i]]
		sources, edge := p.flow.Pred.Of(p.entry+columnar.BlockID(p.phiBlock[p.pending[i]])), 0
		for operand, from := range sources {
			if from != sources[edge] {
				edge = operand
			}
			e.SetOperand(made.row.Row(), uint32(operand), p.realize(p.inputs[int(made.first)+edge], made.variable))
		}
	}
}

// realize returns a definition as a value. A phi that it makes waits in pending for its operands.
func (p *Promoter) realize(d definition, v variableID) columnar.Value {
	t := p.variables[v].t
	if d == undefined {
		return p.b.Local.Add(columnar.ConstUndef, t, 0)
	} else if d.phi == 0 {
		return d.value
	}
	planned := &p.phis[d.phi-1]
	if planned.row == columnar.NoValue {
		block := p.entry + columnar.BlockID(p.phiBlock[d.phi-1])
		sources := p.flow.Pred.Of(block)
		p.values = kernels.Filled(p.values, len(sources), columnar.NoValue)
		p.e.AtStart(block)
		planned.row, p.pending = p.e.Phi(t, p.values, sources), append(p.pending, d.phi-1)
	}
	return planned.row
}
