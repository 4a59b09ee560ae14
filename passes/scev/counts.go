package scev

import (
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/cfg"
)

// maxExits bounds the exits of one loop that are counted.
const maxExits = 32

type progress uint8

const (
	notBegun progress = iota
	underWay
	finished
)

type loopFacts struct {
	counting    progress
	triedGuards bool
	limit
}

// limit says after how many back edges an exit, or the first of several, is taken.
type limit struct {
	exact Expr   // NoExpr if unknown
	bound Expr   // not below exact; NoExpr if unknown
	most  uint64 // not below exact, if there is a bound
	never bool   // the exit is not taken at all
}

// Count returns how often a loop's back edge is taken, as an unsigned number, or NoExpr.
func (a *Analysis) Count(loop cfg.LoopID) Expr { return a.limitOf(loop).exact }

// Bound returns an upper bound on Count from those exits that can be counted, or NoExpr.
func (a *Analysis) Bound(loop cfg.LoopID) Expr { return a.limitOf(loop).bound }

// MaxCount returns a constant upper bound on Count. Without one it returns the greatest number.
func (a *Analysis) MaxCount(loop cfg.LoopID) (uint64, bool) {
	l := a.limitOf(loop)
	if l.bound == NoExpr {
		return math.MaxUint64, false
	}
	if facts := &a.loops[loop]; !facts.triedGuards && a.kind[l.bound] != Constant && a.depth < maxDepth {
		facts.triedGuards = true
		a.depth++
		var g guards
		a.findGuards(&g, loop)
		facts.most = min(facts.most, a.rangeUnder(l.bound, &g)[Unsigned].Hi)
		a.depth--
	}
	return a.loops[loop].most, true
}

// ExitCount returns in which iteration a block would leave its loop if no other exit came first, or NoExpr.
func (a *Analysis) ExitCount(loop cfg.LoopID, block columnar.BlockID) Expr {
	if exiting := a.Nest.Exiting(loop); len(exiting) == 1 && exiting[0] == block && !a.Nest.HasDeepExit[loop] {
		return a.Count(loop)
	}
	c := counter{Analysis: a, loop: loop}
	return c.ofExit(block).exact
}

// BoundAssuming is Bound under assumptions, which it appends. They can be checked before the loop.
func (a *Analysis) BoundAssuming(assumptions []Assumption, loop cfg.LoopID) (Expr, []Assumption) {
	if bound := a.Bound(loop); bound != NoExpr {
		return bound, assumptions
	}
	c := counter{Analysis: a, loop: loop, mayAssume: true, assumptions: assumptions}
	return c.ofLoop().bound, c.assumptions
}

func (a *Analysis) limitOf(loop cfg.LoopID) limit {
	facts := &a.loops[loop]
	switch {
	case facts.counting == underWay:
		a.provisional++
	case facts.counting == notBegun && a.depth < maxDepth:
		facts.counting = underWay
		a.depth++
		provisional, c := a.provisional, counter{Analysis: a, loop: loop}
		facts.limit = c.ofLoop()
		a.depth--
		facts.counting, a.provisional = finished, provisional
	}
	return facts.limit
}

// counter works out the limits of one loop.
type counter struct {
	*Analysis
	loop cfg.LoopID

	mayAssume   bool
	assumptions []Assumption

	knowsGuards bool
	guards      guards
	// isSoleTest says that the comparison at hand is the only way for a branch to leave the loop.
	isSoleTest bool
}

func (c *counter) entryGuards() *guards {
	if !c.knowsGuards {
		c.knowsGuards = true
		c.findGuards(&c.guards, c.loop)
	}
	return &c.guards
}

func (c *counter) ofLoop() limit {
	exiting := c.Nest.Exiting(c.loop)
	all := limit{never: !c.Nest.HasDeepExit[c.loop] && len(exiting) <= maxExits}
	for _, block := range exiting[:min(len(exiting), maxExits)] {
		all = c.sooner(UMinSeq, all, c.ofExit(block))
	}
	return all
}

// sooner returns the limit of whichever of two exits is taken first.
func (c *counter) sooner(minimum Kind, x, y limit) limit {
	switch {
	case x.never:
		return y
	case y.never:
		return x
	case x.bound == NoExpr:
		return limit{bound: y.bound, most: y.most}
	case y.bound == NoExpr:
		return limit{bound: x.bound, most: x.most}
	}
	t := columnar.IntType(max(c.Width(x.bound), c.Width(y.bound)))
	both := limit{bound: c.Combine(minimum, c.Extend(Unsigned, x.bound, t), c.Extend(Unsigned, y.bound, t)), most: min(x.most, y.most)}
	if c.size[both.bound] > maxCountSize {
		both.bound = x.bound
	} else if x.exact != NoExpr && y.exact != NoExpr {
		both.exact = both.bound
	}
	return both
}

func (c *counter) exactly(count Expr, most uint64) limit {
	if count == NoExpr || c.size[count] > maxCountSize || c.traits[count]&hasUndef != 0 {
		return limit{}
	}
	if n, isConstant := c.unsigned(count); isConstant {
		most = n
	}
	return limit{exact: count, bound: count, most: min(most, c.mask(count))}
}

func (c *counter) ofExit(block columnar.BlockID) limit {
	b, n := c.Batch, &c.Nest
	terminator := b.Terminator(block)
	c.isSoleTest = len(n.Exiting(c.loop)) == 1 && !n.HasDeepExit[c.loop]
	alwaysRuns := n.Latch[c.loop] != columnar.None && n.Flow.Dominates(block, n.Latch[c.loop])
	switch b.Op[terminator] {
	case columnar.OpBr:
		test, stays := b.Operand(terminator, 0), n.Contains(c.loop, b.Operand(terminator, 1).Block())
		if alwaysRuns {
			return c.ofCondition(test, stays, 0)
		}
		value, isConstant := b.Int(test)
		return limit{never: isConstant && value != 0 == stays}
	case columnar.OpSwitch:
		if alwaysRuns {
			return c.ofSwitch(terminator)
		}
	}
	return limit{}
}

// ofSwitch counts a switch that leaves the loop by one case.
func (c *counter) ofSwitch(r columnar.Row) limit {
	b := c.Batch
	values, blocks, otherwise := b.Cases(r)
	leaving := columnar.NoValue
	for i, to := range blocks {
		if !c.Nest.Contains(c.loop, to.Block()) {
			if leaving != columnar.NoValue {
				return limit{}
			}
			leaving = values[i]
		}
	}
	if !c.Nest.Contains(c.loop, otherwise.Block()) || !c.CanDescribe(b.TypeOf(leaving)) {
		return limit{}
	}
	return c.ofComparison(comparison{relation: unequal, less: c.Of(b.Operand(r, 0)), more: c.Of(leaving)}, b.Operand(r, 0), leaving)
}

// ofCondition counts a loop that goes on as long as a condition has the value stays.
func (c *counter) ofCondition(test columnar.Value, stays bool, depth int) limit {
	b := c.Batch
	if value, isConstant := b.Int(test); isConstant {
		if value != 0 == stays {
			return limit{never: true}
		}
		return c.exactly(c.Const(columnar.I1, 0), 0)
	}
	if c.isComparison(test) {
		compared, less, more := c.comparisonOf(test.Row(), stays), b.Operand(test.Row(), 0), b.Operand(test.Row(), 1)
		if compared.isSwapped {
			less, more = more, less
		}
		return c.ofComparison(compared, less, more)
	}
	if !test.IsRow() || depth == maxLogicDepth {
		return limit{}
	}
	if b.Op[test] == columnar.OpXor {
		if n, isConstant := b.Int(b.Operand(test.Row(), 1)); isConstant && n == -1 {
			return c.ofCondition(b.Operand(test.Row(), 0), !stays, depth+1)
		}
	}
	first, second, isLazy, ok := c.conjuncts(test, stays)
	if !ok {
		return limit{}
	}
	minimum := UMin
	c.isSoleTest = false
	if isLazy {
		minimum = UMinSeq
	}
	return c.sooner(minimum, c.ofCondition(first, stays, depth+1), c.ofCondition(second, stays, depth+1))
}

// maxSearchedBlocks bounds the loops that are searched for calls, so that deep nests stay linear.
const maxSearchedBlocks = 64

// MustReachExit reports whether a loop has no way to end, or to stop, but by its one exiting block.
func (a *Analysis) MustReachExit(loop cfg.LoopID) bool {
	blocks := a.Nest.Blocks(loop)
	if len(a.Nest.Exiting(loop)) != 1 || a.Nest.HasDeepExit[loop] || len(blocks) > maxSearchedBlocks && !a.Nest.IsInnermost[loop] {
		return false
	}
	for _, block := range blocks {
		if !a.runsThrough(block) {
			return false
		}
	}
	return true
}

// runsThrough reports whether every call in a block returns.
func (a *Analysis) runsThrough(block columnar.BlockID) bool {
	b := a.Batch
	for r, end := b.BlockRows(block); r < end; r++ {
		if b.Op[r].Is(columnar.IsCall) && !b.IntrinsicOf(r).Is(columnar.IntrinsicPure|columnar.IntrinsicNoCode) &&
			(!a.callHas(r, columnar.AttrWillReturn) || !a.callHas(r, columnar.AttrNoUnwind)) {
			return false
		}
	}
	return true
}

func (a *Analysis) callHas(r columnar.Row, kind columnar.AttrKind) bool {
	b, m := a.Batch, a.Batch.Module
	callee := b.Operand(r, 0)
	return m.Attributes.Has(m.Attributes.OfFunction(b.Calls.Attrs[b.Aux[r]]), kind) ||
		callee.Kind() == columnar.KindGlobal && m.Attributes.Has(m.FunctionAttrs(callee.Global()), kind)
}

// isFinite reports whether the attributes of a loop's function rule out that it runs for ever.
func (a *Analysis) isFinite(loop cfg.LoopID) bool {
	b, m := a.Batch, a.Batch.Module
	attributes := m.FunctionAttrs(b.Funcs.Global[a.Nest.Func[loop]])
	if m.Attributes.Has(attributes, columnar.AttrWillReturn) {
		return true
	}
	if !m.Attributes.Has(attributes, columnar.AttrMustProgress) {
		return false
	}
	for _, block := range a.Nest.Blocks(loop) {
		for r, end := b.BlockRows(block); r < end-1; r++ {
			if op := b.Op[r]; op == columnar.OpLoad || op == columnar.OpStore {
				if !b.Flags[r].IsSimple() {
					return false
				}
			} else if op.Is(columnar.HasEffects) && !b.IntrinsicOf(r).Is(columnar.IntrinsicPure) {
				return false
			}
		}
		if b.Op[b.Terminator(block)].Is(columnar.IsCall) {
			return false
		}
	}
	return true
}
