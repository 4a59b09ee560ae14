package structurize

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// openLoop starts to rebuild a cycle as a loop with one latch. Its back edges and
// exits are all deferred to the end of the iteration.
func (r *rebuilder) openLoop(node cfg.Node, cycle cfg.CycleID) {
	header := r.cycles.Header[cycle]
	first := cfg.Node(header)
	if r.cycles.Irreducible[cycle] {
		first = r.levels.NodeOf(cycle, cfg.StartNode)
		r.addHeader(node, header)
		r.linearize(first)
	} else {
		if !r.hasLooseEnd() {
			r.funnel(header, 0)
		}
		r.connect(header, 0)
		r.open(scope{branch: header, isLoop: true})
	}
	r.push(closeLoop, node)
	r.deferRegion(first)
}

// entryLists holds, for each irreducible cycle, the blocks that deferred edges
// enter it at. A block is listed for the outermost such cycle that is yet to open.
type entryLists struct {
	firstEntry []columnar.BlockID // of each cycle
	nextEntry  []columnar.BlockID // of each block
	entries    []columnar.BlockID
}

// listEntry must be told of the first deferred edge to a block.
func (r *rebuilder) listEntry(from, to columnar.BlockID) {
	if cycle := r.cycles.Left(to, from); cycle != cfg.NoCycle && r.cycles.Irreducible[cycle] {
		r.firstEntry[cycle], r.nextEntry[to] = to, r.firstEntry[cycle]
	}
}

// gatherEntries leaves one arrival at each entry of an irreducible cycle, and returns the entries.
func (r *rebuilder) gatherEntries(node cfg.Node) []columnar.BlockID {
	_, cycle := r.levels.Kind(node)
	r.entries = r.entries[:0]
	for block := r.firstEntry[cycle]; block != columnar.None; block = r.nextEntry[block] {
		list := r.take(block, 0)
		r.arrive(block, arrival{from: r.tail, condition: r.mergeConditions(list), values: r.mergeValues(block, list)})
		r.entries = append(r.entries, block)
	}
	return r.entries
}

// addHeader gives an irreducible cycle a single entry, whose phis say where each
// lane is bound. From the second iteration on, that is the old header.
func (r *rebuilder) addHeader(node cfg.Node, old columnar.BlockID) {
	preheader, outside := r.settle(), r.current
	entries := r.gatherEntries(node)
	header := r.addBlock()
	r.place(header)
	r.open(scope{branch: header, isLoop: true})
	addPhi := func(t columnar.TypeID, initial, again columnar.Value) columnar.Value {
		r.AtEnd(header)
		return r.own(r.Phi(t, []columnar.Value{initial, again}, []columnar.BlockID{preheader, header}), r.current)
	}
	// The old header's phis come first, where closeLoop looks for them.
	values := r.arrival[r.newest[old]].values
	for i, t := range r.phiTypes(old) {
		slot := &r.values[values+uint32(i)]
		*slot = addPhi(t, r.orPoison(*slot, t), columnar.NoValue)
	}
	for _, entry := range entries {
		r.listEntry(old, entry)
		a := &r.arrival[r.newest[entry]]
		bound := r.valueOf(a.condition, preheader, outside)
		a.from, a.scope, a.condition = header, r.current, condition{value: addPhi(columnar.I1, bound, r.Bool(entry == old))}
	}
}

// closeLoop adds the latch. The lanes that have deferred a back edge go round again.
func (r *rebuilder) closeLoop(node cfg.Node, mark arrivalID) {
	latch, old, header := r.settle(), r.entryOf(node), r.scope[r.current].branch
	list := r.take(old, mark)
	again, values := r.mergeConditions(list), r.mergeValues(old, list)
	back, exit := r.branch(again, header)
	if header == old {
		r.arrive(old, arrival{from: latch, slot: back, values: values})
	} else {
		types := r.phiTypes(old)
		for phi := range r.Phis(header) {
			if len(types) > 0 {
				r.SetOperand(phi, 1, r.orPoison(r.values[values], types[0]))
				values, types = values+1, types[1:]
			}
			r.SetOperand(phi, 3, latch.Value())
		}
	}
	r.scope[r.current].tail, r.leaks = latch, true
	r.loose, r.joins = exit, r.close()
}
