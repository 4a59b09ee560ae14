package loopform

import (
	"iter"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

// Use is an operand of a row.
type Use struct {
	User    columnar.Row
	Operand uint32
}

// Value returns what the operand holds.
func (u Use) Value(b *columnar.Batch) columnar.Value { return b.Operand(u.User, u.Operand) }

// Place returns the row before which the value is needed: the user itself, or
// for a phi the terminator of the block that the value comes from.
func (u Use) Place(b *columnar.Batch) columnar.Row {
	if b.Op[u.User] != columnar.OpPhi {
		return u.User
	}
	_, blocks := b.Incoming(u.User)
	return b.Terminator(blocks[u.Operand].Block())
}

// IsFree reports whether the operand can be given a value of its own, computed at
// its Place. That of a phi cannot if its edge may have a twin, or leaves a call.
func (u Use) IsFree(b *columnar.Batch) bool {
	if b.Op[u.User] != columnar.OpPhi {
		return true
	}
	branch := u.Place(b)
	operands := b.OperandsOf(branch)
	return b.Op[branch] == columnar.OpBr && (len(operands) == 1 || operands[1] != operands[2])
}

// Escapes yields the reachable uses, in a function with loops, of values whose
// loop does not contain the user. It looks only at the rows that nest knows.
func Escapes(b *columnar.Batch, nest *cfg.Nest, f columnar.FuncID) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		known := columnar.Value(len(nest.BlockOf))
		for _, block := range nest.Flow.FuncOrder(f) {
			user, end := b.BlockRows(block)
			local, size, start := user.Value(), (end - user).Value(), b.First[user]
			for i, v := range b.Operands[start:b.First[end]] {
				if v >= known || v-local < size {
					continue
				}
				if loop := nest.Of[nest.BlockOf[v]]; loop == cfg.NoLoop || nest.Contains(loop, block) {
					continue
				}
				slot := start + uint32(i)
				for b.First[user+1] <= slot {
					user++
				}
				use := Use{user, slot - b.First[user]}
				if b.Op[user] != columnar.OpInvalid && nest.Flow.Reachable(nest.BlockOf[use.Place(b)]) && !yield(use) {
					return
				}
			}
		}
	}
}

// Closer keeps loops closed: a value leaves its loop only through a phi.
//
// Every path from a loop to a use passes a gate, the last dominator of the use
// that lies outside the loop while its own immediate dominator lies inside. A phi
// there closes the value, so no search for merge points is needed.
type Closer struct {
	editor *columnar.Editor
	nest   *cfg.Nest

	dominators      kernels.Ancestors[columnar.BlockID]
	knowsDominators bool
	phis            map[gate]columnar.Value
	open            []columnar.Row // new phis with inputs yet to be closed
	values          []columnar.Value
}

type gate struct {
	block columnar.BlockID
	value columnar.Value
}

// Begin starts work on the editor's batch, whose control flow must stay as nest describes it.
func (c *Closer) Begin(e *columnar.Editor, nest *cfg.Nest) {
	c.editor, c.nest, c.knowsDominators = e, nest, false
	clear(c.phis)
}

// Run closes the loops of a batch that wanted accepts.
func (c *Closer) Run(b *columnar.Batch, e *columnar.Editor, nest *cfg.Nest, wanted func(cfg.LoopID) bool) {
	nest.Build(b)
	e.Begin(b)
	c.Begin(e, nest)
	for f := range nest.Funcs() {
		c.CloseFunc(f, wanted)
	}
	e.Commit()
}

// CloseFunc closes the loops of a function that wanted accepts.
func (c *Closer) CloseFunc(f columnar.FuncID, wanted func(cfg.LoopID) bool) {
	b, n := c.editor.Batch, c.nest
	for use := range Escapes(b, n, f) {
		if v := use.Value(b); wanted(n.Of[n.BlockOf[v]]) {
			if closed := c.close(v, n.BlockOf[use.Place(b)], wanted); closed != v {
				c.editor.SetOperand(use.User, use.Operand, closed)
			}
		}
	}
}

// Close returns what stands for v in a block that it dominates: v itself, or a
// phi outside the loops that lie between them. It keeps the editor's cursor.
func (c *Closer) Close(v columnar.Value, block columnar.BlockID) columnar.Value {
	return c.close(v, block, func(cfg.LoopID) bool { return true })
}

func (c *Closer) close(v columnar.Value, block columnar.BlockID, wanted func(cfg.LoopID) bool) columnar.Value {
	e, cursor := c.editor, c.editor.Cursor()
	v = c.leave(v, block, wanted)
	for len(c.open) > 0 {
		phi := c.open[len(c.open)-1]
		c.open = c.open[:len(c.open)-1]
		values, blocks := e.Batch.Incoming(phi)
		for i, from := range blocks {
			e.SetOperand(phi, uint32(i), c.leave(values[i], from.Block(), wanted))
		}
	}
	e.Restore(cursor)
	return v
}

// leave is Close without the inputs of the phis that it makes.
func (c *Closer) leave(v columnar.Value, block columnar.BlockID, wanted func(cfg.LoopID) bool) columnar.Value {
	n := c.nest
	if !v.IsRow() || c.editor.Batch.Type[v] == columnar.Token {
		return v
	}
	if !n.Flow.Reachable(block) {
		return c.editor.Poison(c.editor.Batch.Type[v])
	}
	for loop := n.Of[c.editor.BlockOf(v.Row())]; loop != cfg.NoLoop && !n.Contains(loop, block) && wanted(loop); {
		at := c.findGate(loop, block)
		v, loop = c.phiAt(gate{at, v}), n.Of[at]
	}
	return v
}

func (c *Closer) findGate(loop cfg.LoopID, block columnar.BlockID) columnar.BlockID {
	n, flow := c.nest, c.nest.Flow
	if !c.knowsDominators {
		c.knowsDominators = true
		c.dominators.Reset(flow.Succ.Len())
		for _, node := range flow.Order {
			c.dominators.Attach(node, flow.Parent[node])
		}
	}
	return c.dominators.Highest(block, func(above columnar.BlockID) bool {
		return !n.Contains(loop, above) && flow.Dominates(n.Header[loop], above)
	})
}

func (c *Closer) phiAt(g gate) columnar.Value {
	e := c.editor
	if phi, known := c.phis[g]; known && e.Batch.Op[phi] == columnar.OpPhi { // it may have been rolled back
		return phi
	}
	if c.phis == nil {
		c.phis = map[gate]columnar.Value{}
	}
	from := c.nest.Flow.Pred.Of(g.block)
	c.values = kernels.Filled(c.values, len(from), g.value)
	e.AtStart(g.block)
	phi := e.Phi(e.Batch.Type[g.value], c.values, from)
	c.phis[g], c.open = phi, append(c.open, phi.Row())
	return phi
}
