// Package regalloc assigns registers and stack slots to machine code in SSA form.
//
// The allocator walks a function once, in block order, and knows at each row
// which value every register holds. A value is in at most one register. When
// none is free it evicts the value whose next use is furthest. An evicted value
// is "spilled": it is stored once, right after its definition, so its slot is
// good wherever it is live, and evicting it again costs nothing. Constants have
// no home at all and are built where they are used.
//
// Values stay in their registers across blocks. A block starts from the state
// in which one of its predecessors ended, and its other edges get the moves
// that bring their states in line. A loop header also prepares for the loop: it
// drops what the loop does not use if registers are short, loads what it does
// use, and moves values out of the way of its calls. So a live range is split
// wherever pressure demands, without a pass that splits it.
//
// On a machine with lanes, the same walk serves registers that each lane has for
// itself. A lane follows one path through the graph, and the edits on that path are
// the only ones that touch it: see [machine.Rejoins].
//
// The rows are not rewritten. Each operand gets its register, and the moves come
// as lists of edits, which [Check] can prove right and an emitter merges in.
package regalloc

import (
	"sort"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/liveness"
)

// Edit copies a value. One of From and To may be InSlot, the slot of Value.
// From is NoReg if Value is a constant to build.
type Edit struct {
	Before   machine.Row
	Value    machine.VReg
	From, To machine.Reg
}

// Frame is what a function's allocation needs from its stack frame.
type Frame struct {
	SlotBytes uint32         // a multiple of the largest slot's size, which is also its alignment
	Spilled   uint32         // values that have a slot
	Written   machine.RegSet // registers that the function assigns or clobbers
}

// Allocation is the result for one batch, beside the Reg of each operand.
type Allocation struct {
	// Edits run before their rows. They are in the order in which they run.
	Edits []Edit
	// Slot is the byte offset of each spilled virtual register among its function's slots.
	Slot   []uint32
	Frames []Frame

	edgeEdits []Edit
	edgeSpans []edgeSpan
}

// EditsBetween returns the edits that stand before the rows from first up to end.
func (a *Allocation) EditsBetween(first, end machine.Row) []Edit {
	position := func(row machine.Row) int {
		return sort.Search(len(a.Edits), func(i int) bool { return a.Edits[i].Before >= row })
	}
	return a.Edits[position(first):position(end)]
}

// OnEdge returns the edits that run when control takes an edge.
func (a *Allocation) OnEdge(edge machine.EdgeID) []Edit {
	return a.edgeEdits[a.edgeSpans[edge].first:a.edgeSpans[edge].end]
}

// IsHarmless reports whether the edits of a backward edge overwrite nothing that
// the block's other edges need, so that they may run before the branch.
func (a *Allocation) IsHarmless(edge machine.EdgeID) bool { return a.edgeSpans[edge].isHarmless }

type span struct{ first, end uint32 }

type edgeSpan struct {
	span
	isHarmless bool
}

var errTooManyOperands = &columnar.Error{Cause: "an instruction needs more registers than there are"}

// RowError is a failure to allocate one row.
type RowError struct {
	Row machine.Row
	Err error
}

func (e *RowError) Error() string { return e.Err.Error() }
func (e *RowError) Unwrap() error { return e.Err }

// value is the state of one virtual register.
type value struct {
	next     liveness.Position // its next use in block order
	previous liveness.Position // its latest use or its definition
	liveOut  machine.BlockID   // one more than the latest block that it is live out of
	defined  liveness.Position
	defRow   machine.Row
	// param is a block parameter that the value is passed to, or NoVReg.
	param machine.VReg
	// reg is where the value is now. For a parameter, wanted is where it starts,
	// or before then where its first argument is.
	reg, wanted machine.Reg
	class       machine.Class
	flags       liveness.Flags
}

// spilled is a flag of the allocator's own beside those of liveness: the value has a slot.
const spilled liveness.Flags = 1 << 7

func (v *value) crossesCall() bool { return v.flags&liveness.CrossesCall != 0 }

// Allocator holds the scratch state of allocation. Its zero value is ready to use.
type Allocator struct {
	code *machine.Code
	live *liveness.Liveness
	out  *Allocation

	traits []machine.Traits // by opcode
	file   registerFile
	values []value
	cursor liveness.Cursor

	// Where the walk is.
	block            machine.BlockID
	liveStamp        machine.BlockID // the liveOut of the values that are live out of the block
	row              machine.Row
	rowEnd, blockEnd liveness.Position

	boundaries boundaries
	loops      loops
	moves      parallelMove
	slots      slots
	pending    []uint32 // operands of the row that wait for their fixed registers
	edits      []Edit   // of the function, less the stores after definitions
	late       []Edit   // stores of parameters that wait until every lane is switched on
}

// Run allocates every function of the batch. It may add virtual registers,
// which stand for scratch slots.
func (a *Allocator) Run(code *machine.Code, live *liveness.Liveness, out *Allocation) (err error) {
	defer columnar.Catch(&err)
	a.code, a.live, a.out = code, live, out
	room := code.Len()
	a.edits, out.Edits = kernels.Resize(a.edits, room), kernels.Resize(out.Edits, room)[:0]
	out.edgeEdits, out.Frames = kernels.Resize(out.edgeEdits, room)[:0], out.Frames[:0]
	out.edgeSpans = kernels.Zeroed(out.edgeSpans, len(code.Edges.Row))
	out.Slot = kernels.Resize(out.Slot, len(code.Class))
	if a.file.target != code.Target {
		a.file.describe(code.Target)
		a.traits = a.traits[:0]
		for _, op := range code.Target.Ops {
			a.traits = append(a.traits, op.Traits)
		}
	}
	a.startValues()
	a.boundaries.reset(code.NumBlocks())
	a.loops.find(code, live)
	a.moves.reset(len(code.Class))
	a.slots.reset(len(code.Class), len(code.Target.Classes))
	a.cursor.Start(live)
	for i := range code.Funcs {
		a.allocateFunc(&code.Funcs[i])
	}
	return nil
}

func (a *Allocator) startValues() {
	code := a.code
	a.values = kernels.Resize(a.values, len(code.Class))
	values, flags := a.values[:len(code.Class)], a.live.Flags[:len(code.Class)]
	for v, class := range code.Class {
		state := &values[v]
		state.liveOut, state.defined, state.param = 0, liveness.Never, machine.NoVReg
		state.reg, state.wanted = machine.NoReg, machine.NoReg
		state.class, state.flags = class, flags[v]
	}
	for edge, row := range code.Edges.Row {
		if code.First[row] != code.First[row+1] {
			params := code.Params(code.Edges.To[edge])
			for i, arg := range code.OperandsOf(row) {
				if !arg.VReg.IsConstant() {
					a.values[arg.VReg].param = params[i].VReg
				}
			}
		}
	}
}

func (a *Allocator) allocateFunc(f *machine.Func) {
	code := a.code
	a.file.startFunc(&code.RegSets[f.Reserved], f.Alone)
	a.edits = a.edits[:0]
	a.slots.startFunc()
	for block := f.FirstBlock; block < f.EndBlock; block++ {
		first, end := code.BlockRows(block)
		a.block, a.blockEnd, a.liveStamp = block, code.First[end], block+1
		values, liveOut := a.values, a.cursor.Next()
		for _, v := range liveOut {
			values[v].liveOut = block + 1
		}
		if block != f.FirstBlock {
			first = a.enterBlock(first, liveOut)
		}
		a.allocateRows(first)
		a.leaveBlock()
	}
	a.finishFunc(f)
}

func (a *Allocator) allocateRows(first machine.Row) {
	code := a.code
	start := code.First[first]
	// Most blocks end in edges without operands, which the loop need not reach.
	for row := first; start < a.blockEnd; row++ {
		rowEnd := code.First[row+1]
		if start == rowEnd {
			continue
		}
		a.row, a.rowEnd = row, rowEnd
		switch operands, traits := code.Operands[start:rowEnd:rowEnd], a.traits[code.Op[row]]; {
		case traits&(machine.Constrained|machine.IsEdge|machine.HasTuples) == 0:
			a.allocateRow(operands, start, traits)
		case traits&machine.IsEdge != 0:
			a.locateArgs(operands, start)
		case traits&machine.HasTuples != 0:
			a.allocateTuples(operands, start)
		default:
			a.allocateConstrained(operands, start, traits)
		}
		start = rowEnd
	}
}

func (a *Allocator) edit(v machine.VReg, from, to machine.Reg) {
	a.edits = append(a.edits, Edit{a.row, v, from, to})
}

// isLiveFrom reports whether a value is needed later, given its next use.
func (a *Allocator) isLiveFrom(state *value, next liveness.Position) bool {
	return a.liveBit(state, next) != 0
}

// liveBit is isLiveFrom as 0 or 1.
func (a *Allocator) liveBit(state *value, next liveness.Position) uint32 {
	return kernels.Bit(next < a.blockEnd) | kernels.Bit(state.liveOut == a.liveStamp)
}

// survives reports whether a value is needed after the current row.
func (a *Allocator) survives(state *value) bool {
	next := state.next
	for next < a.rowEnd {
		next = a.live.NextUse[next]
	}
	return a.isLiveFrom(state, next)
}
