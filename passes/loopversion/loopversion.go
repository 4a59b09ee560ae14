// Package loopversion makes narrow indexes affine by checking before the loop that they do not wrap.
//
// An index such as zext(k + i) in 32 bits may wrap, so each iteration must compute
// and extend it. Where a check is cheap beside what that costs, the loop is
// copied. One version, which runs if the check passes, counts in the wide type,
// and strength reduction then folds that into its addresses. The other stays as it was.
package loopversion

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/loopform"
	"github.com/batchc/batchc/passes/lsr"
	"github.com/batchc/batchc/passes/scev"
)

const (
	maxRows        = 128 // of a loop that is copied
	maxExitEntries = 32  // edges into one of its exit blocks
	maxAssumptions = 8
	// A loop must save one instruction in rowsPerSaving, and repay its check within paybackTrips.
	rowsPerSaving = 10
	paybackTrips  = 16
)

// index is an operand of a getelementptr that the fast version takes from a wide variable.
type index struct {
	loopform.Use
	wide  scev.Expr
	value columnar.Value
}

// version is a loop that is to be copied.
type version struct {
	loop       cfg.LoopID
	fails      columnar.Value // the check
	firstIndex int
	endIndex   int
}

// Versioner holds the scratch state of the pass. Its zero value is ready to use.
type Versioner struct {
	x       *scev.Expander
	machine *lsr.Machine

	assumptions []scev.Assumption
	indexes     []index
	versions    []version
	isChosen    []bool // by loop
	copier
}

// Run versions the innermost loops of a batch in which that pays. It does not where an
// address takes several registers, since a wide variable then costs more than it saves.
func (v *Versioner) Run(b *columnar.Batch, x *scev.Expander, machine *lsr.Machine) {
	v.x, v.machine, v.indexes, v.versions = x, machine, v.indexes[:0], v.versions[:0]
	x.Begin(b, scev.Literal)
	if x.Nest.Len() == 0 {
		return
	}
	x.KeepsLCSSA, v.isChosen = true, kernels.Zeroed(v.isChosen, x.Nest.Len())
	for loop := range x.Loops() {
		if x.Nest.IsInnermost[loop] {
			v.consider(loop)
		}
	}
	// The analysis knows nothing of copies, so they are made last.
	for i, each := range v.versions {
		if f := x.Nest.Func[each.loop]; i == 0 || f != x.Nest.Func[v.versions[i-1].loop] {
			x.Closer.CloseFunc(f, func(loop cfg.LoopID) bool { return v.isChosen[loop] })
		}
	}
	for _, each := range v.versions {
		v.split(each)
	}
	x.Commit()
}

// consider expands the check and the wide variables of a loop, if that pays.
func (v *Versioner) consider(loop cfg.LoopID) {
	first := len(v.indexes)
	v.assumptions = v.assumptions[:0]
	rows, canCopy := v.measure(loop)
	if !canCopy {
		return
	}
	if saved := v.findIndexes(loop); saved <= v.machine.IdleSlots || saved*rowsPerSaving < rows || !v.expand(loop, first, saved*paybackTrips) {
		v.indexes = v.indexes[:first]
	}
}

// measure counts a loop's rows, and reports whether they are few and may be copied.
func (v *Versioner) measure(loop cfg.LoopID) (rows int, canCopy bool) {
	b, m, n := v.x.Batch, v.x.Batch.Module, &v.x.Nest
	attributes := m.FunctionAttrs(b.Funcs.Global[n.Func[loop]])
	if m.Attributes.Has(attributes, columnar.AttrOptimizeForSize) || m.Attributes.Has(attributes, columnar.AttrMinSize) {
		return 0, false
	}
	for _, block := range n.Blocks(loop) {
		r, end := b.BlockRows(block)
		rows += int(end - r)
		if rows > maxRows || b.Op[end-1] != columnar.OpBr && b.Op[end-1] != columnar.OpSwitch ||
			slices.ContainsFunc(n.Flow.Succ.Of(block), func(to columnar.BlockID) bool { return len(n.Flow.Pred.Of(to)) > maxExitEntries }) {
			return 0, false
		}
		for ; r < end; r++ {
			if op := b.Op[r]; op == columnar.OpAlloca || op.Is(columnar.IsCall) && (!b.IntrinsicOf(r).Is(columnar.IntrinsicLanewise) || b.Calls.HasBundles(columnar.CallID(b.Aux[r]))) {
				return 0, false
			}
		}
	}
	return rows, true
}

// findIndexes lists the indexes that an assumption would make affine, and returns how many instructions that saves in an iteration.
func (v *Versioner) findIndexes(loop cfg.LoopID) (saved int) {
	x, b, n := v.x, v.x.Batch, &v.x.Nest
	for _, block := range n.Blocks(loop) {
		for r, end := b.BlockRows(block); r < end && n.Flow.Dominates(block, n.Latch[loop]); r++ {
			if b.Op[r] != columnar.OpGetElementPtr || !x.CanDescribe(b.Type[r]) || b.Module.Types.Bits[b.Type[r]] > v.machine.RegisterBits {
				continue
			}
			for i := uint32(1); int(i) < len(b.OperandsOf(r)); i++ {
				saved += v.addIndex(loop, loopform.Use{User: r, Operand: i})
			}
		}
	}
	return saved
}

func (v *Versioner) addIndex(loop cfg.LoopID, use loopform.Use) (saved int) {
	x, b := v.x, v.x.Batch
	value, order, t := use.Value(b), scev.Signed, columnar.IntType(b.Module.Types.Bits[b.Type[use.User]])
	if value.IsRow() && b.Type[value] == t && (b.Op[value] == columnar.OpZExt || b.Op[value] == columnar.OpSExt) {
		if b.Op[value] == columnar.OpZExt {
			order = scev.Unsigned
		}
		value = b.Operand(value.Row(), 0)
	}
	if !value.IsRow() || b.Module.Types.Bits[b.Type[value]] >= b.Module.Types.Bits[t] || b.Op[value].Is(columnar.ReadsMemory) {
		return 0
	}
	narrow := x.Of(value)
	if !x.IsAffine(narrow, loop) || x.IsAffine(x.Of(use.Value(b)), loop) && use.Value(b) != value || x.IsAffine(x.Of(use.User.Value()), loop) {
		return 0
	}
	if assumption := scev.AssumeNoWrap(narrow, order); !slices.Contains(v.assumptions, assumption) {
		if len(v.assumptions) == maxAssumptions {
			return 0
		}
		// Targets compute a narrow result with its upper bits clear, so zext costs only where nothing else does.
		v.assumptions, saved = append(v.assumptions, assumption), 1
		if order == scev.Signed && b.Op[value] != columnar.OpPhi {
			saved++
		}
	}
	v.indexes = append(v.indexes, index{Use: use, wide: x.ExtendRecurrence(order, narrow, t)})
	return saved
}

// expand adds the check and the wide variables, unless they take more than budget instructions before the loop.
func (v *Versioner) expand(loop cfg.LoopID, firstIndex, budget int) bool {
	x, before := v.x, v.x.BeforeLoop(loop)
	var bound scev.Expr
	bound, v.assumptions = x.BoundAssuming(v.assumptions, loop)
	if most, _ := x.MaxCount(loop); bound == scev.NoExpr || most < paybackTrips || v.isRemainder(loop) {
		return false
	}
	budget /= v.unrolling(bound)
	if x.CheckCost(v.assumptions, bound, before, budget) > budget {
		return false
	}
	fails := x.ExpandCheck(v.assumptions, bound, before)
	for i := range v.indexes[firstIndex:] {
		each := &v.indexes[firstIndex+i]
		each.value = x.Phi(each.wide).Value()
	}
	v.versions, v.isChosen[loop] = append(v.versions, version{loop, fails, firstIndex, len(v.indexes)}), true
	x.Changed(loop)
	return true
}

// isRemainder reports whether a loop looks like the few iterations that an
// unrolled one leaves over: a variable starts from a choice between two ways to it.
func (v *Versioner) isRemainder(loop cfg.LoopID) bool {
	x, n := v.x, &v.x.Nest
	for phi := range x.Variables(loop) {
		start, _ := x.PhiInputs(phi, loop)
		if !start.IsRow() || x.Batch.Op[start] != columnar.OpPhi || x.Kind(x.Of(start)) != scev.Unknown {
			continue
		}
		if block := x.BlockOf(start.Row()); n.Of[block] == cfg.NoLoop || n.Header[n.Of[block]] != block {
			return true
		}
	}
	return false
}

// unrolling guesses from its count how many times a loop was unrolled or vectorized, which leaves it fewer iterations to repay a check.
func (v *Versioner) unrolling(count scev.Expr) int {
	const most = 8
	if v.x.Kind(count) == scev.UDiv {
		if divisor, isConstant := v.x.Int(v.x.Operands(count)[1]); isConstant && divisor > 0 {
			return int(min(divisor, most))
		}
	}
	return 1
}

// split leaves the loop itself as the fast version, and makes the check lead to a copy.
func (v *Versioner) split(each version) {
	x := v.x
	slow := v.copyLoop(&x.Editor, &x.Nest, each.loop)
	x.Editor.SetOperands(x.BeforeLoop(each.loop), each.fails, slow.Value(), x.Nest.Header[each.loop].Value())
	for _, index := range v.indexes[each.firstIndex:each.endIndex] {
		x.Editor.SetOperand(index.User, index.Operand, index.value)
	}
}
