package loopversion

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// copier copies loops.
type copier struct {
	copies   map[columnar.Value]columnar.Value // of the rows and blocks of one loop
	rows     []columnar.Row
	exits    []columnar.BlockID
	operands []columnar.Value
}

// copyLoop copies a closed loop, and returns the header of the copy. Its phis
// expect the same preheader, and it leaves for the same blocks.
func (c *copier) copyLoop(e *columnar.Editor, nest *cfg.Nest, loop cfg.LoopID) columnar.BlockID {
	if c.copies == nil {
		c.copies = map[columnar.Value]columnar.Value{}
	}
	clear(c.copies)
	c.rows, c.exits = c.rows[:0], c.exits[:0]
	last := slices.Max(nest.Blocks(loop))
	for _, block := range nest.Blocks(loop) {
		last = e.AddBlock(last)
		c.copyBlock(e, block, last)
		for _, to := range nest.Flow.Succ.Of(block) {
			if !nest.Contains(loop, to) && !slices.Contains(c.exits, to) {
				c.exits = append(c.exits, to)
			}
		}
	}
	for _, r := range c.rows {
		for i, v := range e.Operands(r) {
			e.SetOperand(r, uint32(i), c.copyOf(v))
		}
	}
	for _, exit := range c.exits {
		for phi := range e.Phis(exit) {
			c.addInputs(e, phi)
		}
	}
	return c.copyOf(nest.Header[loop].Value()).Block()
}

func (c *copier) copyOf(v columnar.Value) columnar.Value {
	if copied, isCopied := c.copies[v]; isCopied {
		return copied
	}
	return v
}

func (c *copier) copyBlock(e *columnar.Editor, from, to columnar.BlockID) {
	b := e.Batch
	c.copies[from.Value()] = to.Value()
	e.AtEnd(to)
	for r := range e.Rows(from) {
		aux := b.Aux[r]
		if b.Op[r].Is(columnar.IsCall) {
			call := b.Calls.At(columnar.CallID(aux))
			aux = uint32(b.Calls.Add(&call))
		}
		copied := e.Add(b.Op[r], b.Type[r], b.Flags[r], aux, e.Operands(r)...)
		columnar.SetOptional(&b.Location, copied.Row(), columnar.Optional(b.Location, r))
		c.copies[r.Value()], c.rows = copied, append(c.rows, copied.Row())
	}
}

// addInputs gives a phi of an exit block the edges from the copy.
func (c *copier) addInputs(e *columnar.Editor, phi columnar.Row) {
	operands := e.Operands(phi)
	blocks := operands[len(operands)/2:]
	c.operands = c.operands[:0]
	for _, half := range [][]columnar.Value{operands[:len(blocks)], blocks} {
		c.operands = append(c.operands, half...)
		for i, from := range blocks {
			if c.copyOf(from) != from {
				c.operands = append(c.operands, c.copyOf(half[i]))
			}
		}
	}
	e.SetOperands(phi, c.operands...)
}
