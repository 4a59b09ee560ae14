package legalize

import (
	"slices"

	ir "github.com/batchc/batchc/columnar"
)

// reshapeFlow makes the rare changes to edges that the rest of the pass relies
// on, and reports whether there were any.
func (l *Legalizer) reshapeFlow() bool {
	b, changed := l.b, false
	var jumps []ir.Row
	for _, r := range l.scan.rows {
		switch b.Op[r] {
		case ir.OpPhi:
			changed = l.splitResultEdges(r) || changed
		case ir.OpIndirectBr:
			jumps = append(jumps, r)
		}
	}
	for len(jumps) > 0 {
		f := b.FindFunc(b.FindBlock(jumps[0]))
		_, end := b.FuncRows(f)
		count, _ := slices.BinarySearch(jumps, end)
		if count > 1 {
			l.leaveOneIndirectBranch(f, jumps[:count])
			changed = true
		}
		jumps = jumps[count:]
	}
	if changed {
		l.e.Commit()
	}
	return changed
}

// splitResultEdges makes room to take apart a whole that an invoke or a callbr
// passes straight to a phi.
func (l *Legalizer) splitResultEdges(phi ir.Row) (changed bool) {
	b := l.b
	values, blocks := b.Incoming(phi)
	for i, v := range values {
		if v.IsRow() && !l.isPlain(v) && b.Op[v].Is(ir.IsTerminator) && b.FindBlock(v.Row()) == blocks[i].Block() {
			l.e.SplitEdge(blocks[i].Block(), slices.Index(b.Successors(v.Row()), b.FindBlock(phi).Value()))
			changed = true
		}
	}
	return changed
}

// leaveOneIndirectBranch joins the indirect branches that have the longest list
// of targets. Joining others would add paths that definitions do not dominate,
// so those become switches.
func (l *Legalizer) leaveOneIndirectBranch(f ir.FuncID, jumps []ir.Row) {
	b := l.b
	targets := b.Successors(slices.MaxFunc(jumps, func(x, y ir.Row) int { return len(b.Successors(x)) - len(b.Successors(y)) }))
	var alike []ir.Row
	for _, r := range jumps {
		if slices.Equal(b.Successors(r), targets) && len(targets) > 0 {
			alike = append(alike, r)
		} else {
			l.switchOnAddress(f, r)
		}
	}
	if len(alike) > 1 {
		l.funnel(alike, targets)
	}
}

func (l *Legalizer) switchOnAddress(f ir.FuncID, r ir.Row) {
	b, e := l.b, &l.e
	address, targets := b.Operand(r, 0), b.Successors(r)
	if e.Before(r); len(targets) == 0 {
		e.Add(ir.OpUnreachable, ir.Void, 0, 0)
		e.Delete(r)
		return
	}
	operands := []ir.Value{e.Int(ir.I32, 0)}
	for i, target := range targets[1:] {
		number := e.Int(ir.I32, int64(i+1))
		label := b.Local.Add(ir.ConstBlockAddress, b.TypeOf(address), 0,
			b.Funcs.Global[f].Value(), ir.Literal(b.Blocks.Origin[target.Block()]))
		operands[0] = e.Select(e.Compare(ir.IntEQ, address, label), number, operands[0])
		operands = append(operands, number)
	}
	e.Add(ir.OpSwitch, ir.Void, 0, 0, append(operands, targets...)...)
	e.Delete(r)
}

// funnel sends indirect branches with the same targets through one.
func (l *Legalizer) funnel(jumps []ir.Row, targets []ir.Value) {
	b, e := l.b, &l.e
	from, addresses := make([]ir.BlockID, len(jumps)), make([]ir.Value, len(jumps))
	for i, r := range jumps {
		from[i], addresses[i] = b.FindBlock(r), b.Operand(r, 0)
	}
	joint := e.AddBlock(from[len(from)-1])
	for _, r := range jumps {
		e.Before(r)
		e.Jump(joint)
		e.Delete(r)
	}
	e.AtEnd(joint)
	address := e.Phi(b.TypeOf(addresses[0]), addresses, from)
	for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
		for phi := range e.Phis(target.Block()) {
			l.funnelPhi(phi, from, joint)
		}
	}
	e.Add(ir.OpIndirectBr, ir.Void, 0, 0, append([]ir.Value{address}, targets...)...)
}

// funnelPhi moves the edges that a phi has from some blocks, which are in order,
// to a new phi at the cursor in joint.
func (l *Legalizer) funnelPhi(phi ir.Row, from []ir.BlockID, joint ir.BlockID) {
	var keptValues, keptBlocks []ir.Value
	moved, edges := make([]ir.Value, len(from)), 0
	values, blocks := l.b.Incoming(phi)
	for i, block := range blocks {
		if at, found := slices.BinarySearch(from, block.Block()); found {
			moved[at] = values[i]
			edges++
		} else {
			keptValues, keptBlocks = append(keptValues, values[i]), append(keptBlocks, block)
		}
	}
	merged := l.e.Phi(l.b.Type[phi], moved, from)
	for range edges / len(from) {
		keptValues, keptBlocks = append(keptValues, merged), append(keptBlocks, joint.Value())
	}
	l.e.SetOperands(phi, append(keptValues, keptBlocks...)...)
}
