// Package hoist moves loop-invariant computations out of their loops.
//
// It runs on legal IR, so it also catches what legalization has made. Each
// hoisted value holds a register for the whole loop, so it takes only what runs on
// every iteration, leaves loops with calls alone, and stops at a few values a loop.
package hoist

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
)

const (
	maxPerLoop = 8
	maxLevels  = 4 // that one row rises
)

// loopFacts are about a loop with its inner loops.
type loopFacts struct {
	hasCall, writesMemory bool
	hoisted               int
}

// Hoister holds the scratch state of the pass. Its zero value is ready to use.
type Hoister struct {
	b     *columnar.Batch
	nest  *cfg.Nest
	facts []loopFacts
}

// Run hoists in the functions that wanted accepts.
func (h *Hoister) Run(b *columnar.Batch, e *columnar.Editor, nest *cfg.Nest, wanted func(columnar.FuncID) bool) {
	h.b, h.nest = b, nest
	if nest.Build(b); nest.Len() == 0 {
		return
	}
	h.findFacts()
	e.Begin(b)
	for _, block := range nest.Flow.Order {
		loop := nest.Of[block]
		if loop == cfg.NoLoop || h.facts[loop].hasCall || !wanted(nest.Func[loop]) {
			continue
		}
		// Until the header has had an effect, whatever it does is sure to happen.
		isCertain := block == nest.Header[loop]
		for row, end := b.BlockRows(block); row < end; row++ {
			if to := h.destination(row, block, isCertain); to != block {
				e.Before(b.Terminator(to))
				e.Move(row)
				nest.BlockOf[row] = to
			}
			isCertain = isCertain && !b.Op[row].Is(columnar.HasEffects) && (b.Op[row] != columnar.OpLoad || b.Flags[row].IsSimple())
		}
	}
	e.Commit()
}

func (h *Hoister) findFacts() {
	b, nest := h.b, h.nest
	h.facts = kernels.Zeroed(h.facts, nest.Len())
	for block, loop := range nest.Of {
		for row, end := b.BlockRows(columnar.BlockID(block)); loop != cfg.NoLoop && row < end; row++ {
			facts, op := &h.facts[loop], b.Op[row]
			facts.hasCall = facts.hasCall || op.Is(columnar.IsCall) && op != columnar.OpIntrinsic
			facts.writesMemory = facts.writesMemory || op == columnar.OpLoad && !b.Flags[row].IsSimple() ||
				op.Is(columnar.WritesMemory) && !b.IntrinsicOf(row).Is(columnar.IntrinsicPure)
		}
	}
	for loop, parent := range nest.Parent {
		if parent != cfg.NoLoop {
			inner, outer := &h.facts[loop], &h.facts[parent]
			outer.hasCall, outer.writesMemory = outer.hasCall || inner.hasCall, outer.writesMemory || inner.writesMemory
		}
	}
}

// destination returns the block in which a row should be computed.
func (h *Hoister) destination(row columnar.Row, block columnar.BlockID, isCertain bool) columnar.BlockID {
	b, nest := h.b, h.nest
	levels := maxLevels
	if loop := nest.Of[block]; b.Op[row] == columnar.OpLoad && b.Flags[row].IsSimple() {
		if levels = 1; !isCertain || h.facts[loop].writesMemory || nest.Preheader[loop] == columnar.None {
			return block
		}
	} else if !h.isWorthMoving(row) {
		return block
	}
	for loop := nest.Of[block]; levels > 0 && loop != cfg.NoLoop && h.canLeave(row, block, loop); levels-- {
		h.facts[loop].hoisted++
		block = nest.Entering[loop]
		loop = nest.Of[block]
	}
	return block
}

// isWorthMoving reports whether a row may be computed early, and costs an instruction where it is.
func (h *Hoister) isWorthMoving(row columnar.Row) bool {
	b := h.b
	switch op := b.Op[row]; op {
	case columnar.OpPhi, columnar.OpPart, columnar.OpPack, columnar.OpICmp, columnar.OpFCmp:
		return false
	case columnar.OpIntrinsic:
		return b.IntrinsicOf(row).Is(columnar.IntrinsicLanewise) && !b.Module.Types.IsAggregate(b.Type[row])
	case columnar.OpGetElementPtr:
		_, foldsAway := b.ConstantOffset(columnar.TypeID(b.Aux[row]), b.OperandsOf(row)[1:])
		return !foldsAway
	default:
		return !op.Is(columnar.HasEffects | columnar.MayTrap)
	}
}

func (h *Hoister) canLeave(row columnar.Row, block columnar.BlockID, loop cfg.LoopID) bool {
	b, nest := h.b, h.nest
	entering, latch := nest.Entering[loop], nest.Latch[loop]
	if facts := &h.facts[loop]; facts.hasCall || facts.hoisted >= maxPerLoop || entering == columnar.None ||
		latch == columnar.None || !nest.Flow.Dominates(block, latch) || b.Op[b.Terminator(entering)] != columnar.OpBr ||
		nest.Of[entering] != nest.Parent[loop] {
		return false
	}
	for _, v := range b.OperandsOf(row) {
		if v.IsRow() && nest.Contains(loop, nest.BlockOf[v]) {
			return false
		}
	}
	return true
}
