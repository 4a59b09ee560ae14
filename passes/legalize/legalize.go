// Package legalize rewrites a batch so that a target's selector sees only the
// types and operations that the target has, as its [Rules] describe them.
//
// Afterwards every row has a legal type or void, with two exceptions. A row
// that yields a whole (a parameter, a call, a landing pad, a cmpxchg, an
// intrinsic that the target selects) is used only by OpPart rows, or by the ret
// that follows a musttail call. An OpPack makes the whole that a call, a ret or a
// 128-bit cmpxchg takes. [Splitter.Parts] lists the parts of both. Constant
// operands are numbers, zero, undef, poison, or addresses that Scope.Address folds.
// An intrinsic of the target takes and gives a vector of i1 as an integer.
//
// Inside the pass a value is a list of parts and a form that says how they hold
// it. Forms are not types, so a step may use a width or a length that the module
// never mentions. Each operation on values emits rows where the target selects
// it, and otherwise is written in terms of other operations on values. So one
// expansion serves odd widths, wide integers and vectors alike, and the pass
// visits each row once.
package legalize

import (
	ir "github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/kernels"
)

// Limits on what is legalized.
const (
	// MaxParts bounds the registers of one value, and the lanes of a vector.
	MaxParts = 4096
	// MaxGrowth bounds the operands that legalizing adds to a batch, beyond
	// growthPerRow for each row that it had.
	MaxGrowth    = 1 << 22
	growthPerRow = 64
)

// Legalizer holds the pass's storage. The zero value is ready.
type Legalizer struct {
	rules    *Rules
	types    *ir.Types
	b        *ir.Batch
	e        ir.Editor
	split    Splitter
	scan     scanner
	forms    []form                  // by type; zero until needed
	intForms [maxCachedBits + 1]form // by width, likewise

	oldRows   ir.Row
	sizeLimit int
	bindings  []binding  // by old row
	bound     []ir.Value // the parts that bindings name
	scratch   []ir.Value // the parts of the values made for the present row
	exprs     map[ir.Value]value
	used      []bool       // by old row; empty until needed
	needed    []bool       // by new row
	exits     []ir.BlockID // the last piece of each old block that was split; optional
	edges     []phiEdge    // by old block

	function functionState
	// New rows go before place, in block, which is a piece of origin.
	place         ir.Row
	block, origin ir.BlockID
	fastMath      ir.Flags
}

// functionState is what the pass keeps while it is in one function.
type functionState struct {
	id        ir.FuncID
	result    ir.Value // the address of a result that goes through memory, or NoValue
	temporary ir.Value // an alloca for values in transit, or NoValue
	wasSplit  bool
	extras    Extras // if hasExtras
	hasExtras bool
	phis      []pendingPhi
	early     []earlyUse
}

// Run legalizes a batch, which must be valid IR.
func (l *Legalizer) Run(b *ir.Batch, rules *Rules) (err error) {
	defer ir.Catch(&err)
	l.b = b
	if l.types != &b.Module.Types || l.rules != rules {
		if l.rules != rules {
			clear(l.intForms[:])
		}
		l.rules, l.types = rules, &b.Module.Types
		l.split.Reset(b.Module, rules)
		l.forms = kernels.Zeroed(l.forms, l.types.Count())
		l.prepareScan()
	}
	l.e.Begin(b)
	if l.selectRows(); l.reshapeFlow() {
		l.selectRows()
	}
	l.oldRows, l.origin = ir.Row(b.Len()), 0
	l.bindings, l.bound = kernels.Zeroed(l.bindings, b.Len()), l.bound[:0]
	l.edges = kernels.Zeroed(l.edges, b.NumBlocks())
	l.used, l.exits = l.used[:0], l.exits[:0]
	l.sizeLimit = len(b.Operands) + b.Len()*growthPerRow + MaxGrowth
	rows := l.scan.rows
	for f := range ir.FuncID(b.NumFuncs()) {
		l.beginFunction(f)
		for _, end := b.FuncRows(f); len(rows) > 0 && rows[0] < end; rows = rows[1:] {
			l.rewrite(rows[0])
		}
		l.endFunction()
	}
	l.sweep()
	l.e.Commit()
	return nil
}

// sweep deletes the new rows that nothing needs, such as the upper half of a
// product that is truncated.
func (l *Legalizer) sweep() {
	b := l.b
	l.needed = kernels.Zeroed(l.needed, b.Len()-int(l.oldRows))
	if len(l.needed) == 0 {
		return
	}
	need := func(values ...ir.Value) {
		for _, v := range values {
			if v = l.e.Resolve(v); l.isNew(v) {
				l.needed[v.Row()-l.oldRows] = true
			}
		}
	}
	for _, r := range l.scan.rows {
		if need(r.Value()); b.Op[r] != ir.OpInvalid {
			need(b.OperandsOf(r)...)
		}
	}
	// Only phis and stand-ins lead to later rows.
	for r := l.oldRows; int(r) < b.Len(); r++ {
		switch b.Op[r] {
		case ir.OpPhi:
			need(b.OperandsOf(r)...)
		case ir.OpInvalid:
			need(r.Value())
		}
	}
	for i := len(l.needed) - 1; i >= 0; i-- {
		r := l.oldRows + ir.Row(i)
		switch op := b.Op[r]; {
		case l.needed[i], op == ir.OpParam, op == ir.OpLoad && !b.Flags[r].IsSimple(),
			op.Is(ir.HasEffects) && !b.IntrinsicOf(r).Is(ir.IntrinsicPure):
			need(b.OperandsOf(r)...)
		default:
			l.e.Delete(r)
		}
	}
}

func (l *Legalizer) beginFunction(f ir.FuncID) {
	l.function = functionState{id: f, result: ir.NoValue, temporary: ir.NoValue,
		phis: l.function.phis[:0], early: l.function.early[:0]}
	if g := &l.b.Module.Globals; l.goesThroughMemory(l.types.Elem(g.ValueType[l.global()]), g.Conv[l.global()]) {
		l.e.AtStart(l.b.Funcs.FirstBlock[f])
		l.function.result = l.e.Add(ir.OpParam, l.stackPointerType(), ir.FlagHiddenResult, 0)
	}
}

func (l *Legalizer) endFunction() {
	for _, phi := range l.function.phis {
		l.fillPhi(phi)
	}
	for _, use := range l.function.early {
		l.settle(use)
	}
	if l.function.wasSplit {
		l.renameSplitBlocks()
	}
}

// moveBefore starts the code for a row of an old block, or for its terminator.
func (l *Legalizer) moveBefore(r ir.Row, origin ir.BlockID) {
	l.checkGrowth(0)
	l.place, l.origin, l.block = r, origin, l.exitOf(origin)
	l.scratch, l.fastMath = l.scratch[:0], 0
	if len(l.exprs) > 0 {
		l.exprs = nil
	}
	l.e.Before(r)
}

// checkGrowth refuses a batch that is too big, or would be with more operands.
func (l *Legalizer) checkGrowth(more int) {
	if len(l.b.Operands)+len(l.bound)+more > l.sizeLimit {
		l.refuse("code that grows by more than %d operands when its values are split", MaxGrowth)
	}
}

// extras reads the function's features when something first depends on them.
func (l *Legalizer) extras() *Extras {
	if f := &l.function; !f.hasExtras && l.rules.Extras != nil {
		f.extras, f.hasExtras = l.rules.Extras(l.b.Module, l.global()), true
	}
	return &l.function.extras
}

func (l *Legalizer) global() ir.GlobalID { return l.b.Funcs.Global[l.function.id] }

func (l *Legalizer) refuse(format string, args ...any) {
	panic(l.b.Module.Unsupported(l.global(), format, args...))
}
