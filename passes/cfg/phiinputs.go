package cfg

import (
	"sort"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// PhiInputs indexes the operands of phis by the block that they come from, so
// that finding what an edge carries does not search the phis.
type PhiInputs struct {
	phi   []columnar.Row
	value []columnar.Value
	from  []columnar.BlockID

	first   []uint32
	byBlock []uint32
}

// Build indexes the phis of a batch.
func (p *PhiInputs) Build(b *columnar.Batch) {
	p.phi, p.value, p.from = p.phi[:0], p.value[:0], p.from[:0]
	for _, row := range b.Blocks.FirstRow[:b.NumBlocks()] {
		for ; b.Op[row] == columnar.OpPhi; row++ {
			values, blocks := b.Incoming(row)
			p.value = append(p.value, values...)
			for _, block := range blocks {
				p.phi, p.from = append(p.phi, row), append(p.from, block.Block())
			}
		}
	}
	p.first, p.byBlock = kernels.GroupBy(p.first, p.byBlock, p.from, b.NumBlocks())
}

// Along appends the value that each phi of to takes on an edge from from, in
// the order of the phis.
func (p *PhiInputs) Along(dst []columnar.Value, b *columnar.Batch, from, to columnar.BlockID) []columnar.Value {
	next, end := b.BlockRows(to)
	inputs := p.byBlock[p.first[from]:p.first[from+1]]
	if len(inputs) > 0 && p.phi[inputs[0]] < next {
		inputs = inputs[sort.Search(len(inputs), func(i int) bool { return p.phi[inputs[i]] >= next }):]
	}
	for _, input := range inputs {
		if phi := p.phi[input]; phi >= end {
			break
		} else if phi == next { // parallel edges repeat a phi
			dst = append(dst, p.value[input])
			next++
		}
	}
	return dst
}
