package legalize

import ir "github.com/batchc/batchc/columnar"

// pendingPhi is an old phi whose incoming values are legalized when the function
// ends. Its parts are the phis from first on, or itself if its type is legal.
type pendingPhi struct{ old, first ir.Row }

func (l *Legalizer) splitPhi(r ir.Row) {
	t, first := l.b.Type[r], r
	if !l.split.IsLegal(t) {
		first = ir.Row(l.b.Len())
		shape := l.undefined(t)
		l.checkGrowth(shape.count * len(l.b.OperandsOf(r)))
		l.finish(r, l.partwise(shape.form, func(i int) ir.Value {
			return l.e.Add(ir.OpPhi, l.b.TypeOf(shape.parts[i]), 0, 0, l.b.OperandsOf(r)...)
		}))
	}
	l.function.phis = append(l.function.phis, pendingPhi{r, first})
}

func (l *Legalizer) fillPhi(phi pendingPhi) {
	values, blocks := l.b.Incoming(phi.old)
	count, origin := ir.Row(l.countParts(l.b.Type[phi.old])), l.origin
	for i, v := range values {
		// Edges from one block must bring one value.
		from := blocks[i].Block()
		if seen := l.edges[from]; seen.phi == phi.old+1 {
			for part := phi.first; part < phi.first+count; part++ {
				l.e.SetOperand(part, uint32(i), l.b.Operand(part, seen.position))
			}
			continue
		}
		l.edges[from] = phiEdge{phi.old + 1, uint32(i)}
		if l.isPlain(v) {
			continue
		}
		l.moveBefore(l.e.LastRow(l.exitOf(from)), from)
		for j, part := range l.canonical(l.operand(v)).parts {
			l.e.SetOperand(phi.first+ir.Row(j), uint32(i), part)
		}
	}
	l.origin = origin
}

// phiEdge says which phi, plus one, last took a value from a block, and at which position.
type phiEdge struct {
	phi      ir.Row
	position uint32
}
