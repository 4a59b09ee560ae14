package regalloc

import (
	"fmt"
	"maps"
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// Check proves an allocation right without trusting liveness or the allocator.
// It runs each function symbolically, tracking which values every register and
// slot is known to hold on all paths, and requires that each use finds its value
// and that each operand's constraint is met. Its time grows with blocks times
// live values, so it is for tests and for --verify.
func Check(code *machine.Code, allocation *Allocation) error {
	c := checker{code: code, allocation: allocation, entry: make([]contents, code.NumBlocks()),
		firstEdit: make([]int, code.NumBlocks()), lastUse: lastUses(code)}
	edit := 0
	for block, row := range code.FirstRow[:code.NumBlocks()] {
		for edit < len(allocation.Edits) && allocation.Edits[edit].Before < row {
			edit++
		}
		c.firstEdit[block] = edit
	}
	for i, f := range code.Funcs {
		c.usable = code.Target.Allocatable.Without(code.RegSets[f.Reserved])
		c.frame = &allocation.Frames[i]
		if err := c.checkFunc(f); err != nil {
			return err
		}
	}
	return nil
}

// place is a grain of a register or of the slots.
type place uint32

const slotGrain = 4

// piece is a grain of a value.
type piece struct {
	value machine.VReg
	index uint32
}

// contents maps each place to the values that it is known to hold. Several
// values may be equal, such as an argument and the parameter that it became.
type contents map[place][]piece

type checker struct {
	code       *machine.Code
	allocation *Allocation
	frame      *Frame
	usable     machine.RegSet
	entry      []contents
	firstEdit  []int
	lastUse    []machine.BlockID
	changed    []bool
	fault      error
}

// lastUses returns for each value the last block from which control can reach a use of it.
func lastUses(code *machine.Code) []machine.BlockID {
	reach := make([]machine.BlockID, code.NumBlocks())
	for edge, to := range code.Edges.To {
		reach[to] = max(reach[to], code.Edges.From[edge])
	}
	// A backward edge lets its source reach all that follows its target.
	var furthest machine.BlockID
	for block := range reach {
		furthest = max(furthest, reach[block], machine.BlockID(block))
		reach[block] = furthest
	}
	for block := len(reach) - 1; block >= 0; block-- {
		reach[block] = reach[reach[block]]
	}
	last := make([]machine.BlockID, len(code.Class))
	for block := range machine.BlockID(code.NumBlocks()) {
		for _, op := range code.Operands[code.BlockStart(block):code.BlockStart(block+1)] {
			if op.Role.IsUse() && !op.VReg.IsConstant() {
				last[op.VReg] = reach[block]
			}
		}
	}
	return last
}

func (c *checker) checkFunc(f machine.Func) error {
	c.entry[f.FirstBlock] = contents{}
	c.changed = make([]bool, f.EndBlock-f.FirstBlock)
	c.changed[0] = true
	for again := true; again; {
		again = false
		for block := f.FirstBlock; block < f.EndBlock && c.fault == nil; block++ {
			if c.changed[block-f.FirstBlock] {
				c.changed[block-f.FirstBlock], again = false, true
				c.runBlock(block, f.FirstBlock)
			}
		}
	}
	return c.fault
}

func (c *checker) fail(row machine.Row, format string, args ...any) {
	if c.fault == nil {
		c.fault = &RowError{row, fmt.Errorf("wrong allocation at %s: %s",
			c.code.AppendRow(nil, row), fmt.Sprintf(format, args...))}
	}
}

func (c *checker) runBlock(block, entry machine.BlockID) {
	code, state := c.code, maps.Clone(c.entry[block])
	edits := c.allocation.Edits[c.firstEdit[block]:]
	firstEdge, endEdge := code.Edges.Out(block)
	edge := firstEdge
	for row, end := code.BlockRows(block); row < end; row++ {
		for ; len(edits) > 0 && edits[0].Before == row; edits = edits[1:] {
			c.checkLanes(block, edits[0])
			c.runEdit(state, edits[0])
		}
		switch {
		case code.Op[row] == machine.OpPhi:
		case code.Traits(row)&machine.IsEdge != 0:
			leaving := maps.Clone(state)
			if other := firstEdge + endEdge - 1 - edge; c.allocation.IsHarmless(other) {
				for _, edit := range c.allocation.OnEdge(other) {
					c.runEdit(leaving, edit)
				}
			}
			if c.runEdge(leaving, edge) {
				c.changed[code.Edges.To[edge]-entry] = true
			}
			edge++
		default:
			c.runRow(state, row)
		}
	}
}

// checkLanes requires that an edit within a block runs for all of the block's lanes, and no others.
func (c *checker) checkLanes(block machine.BlockID, edit Edit) {
	code, row := c.code, edit.Before
	if !code.Target.Classes[code.ClassOf(edit.Value)].PerLane {
		return
	}
	// settled is the first row that runs under the block's own mask.
	settled := code.FirstRow[block]
	if code.Op[settled] == machine.OpPhi {
		settled++
	}
	if code.BlockFlags[block]&machine.Rejoins != 0 {
		settled++
	}
	if row < settled || row > settled && code.Traits(row-1)&machine.SetsMask != 0 {
		c.fail(row, "v%d is copied under another mask than its block's", edit.Value)
	}
}

// grainsPerReg is the most that a register holds.
const grainsPerReg = 16

// places returns where the pieces of a value lie when it is in reg.
func (c *checker) places(v machine.VReg, reg machine.Reg) []place {
	first := place(reg) * grainsPerReg
	if reg == machine.InSlot {
		first = place(machine.MaxRegs*grainsPerReg) + place(c.allocation.Slot[v])/slotGrain
	}
	places := make([]place, c.code.Target.Classes[c.code.ClassOf(v)].SlotSize/slotGrain)
	for i := range places {
		places[i] = first + place(i)
	}
	return places
}

func (c *checker) holds(state contents, places []place, v machine.VReg) bool {
	for i, p := range places {
		if !slices.Contains(state[p], piece{v, uint32(i)}) {
			return false
		}
	}
	return true
}

// erase empties a register or a slot, and checks that the function may write it.
func (c *checker) erase(state contents, row machine.Row, v machine.VReg, reg machine.Reg) {
	class := &c.code.Target.Classes[c.code.ClassOf(v)]
	if reg == machine.InSlot {
		if c.allocation.Slot[v]+class.SlotSize > c.frame.SlotBytes {
			c.fail(row, "the slot of v%d is outside the frame", v)
		}
		return
	}
	if !reg.IsReg() || !class.Starts.Has(reg) {
		c.fail(row, "register %d is not in class %s", reg, class.Name)
		return
	}
	if !c.usable.Has(reg) || !c.frame.Written.Has(reg) {
		c.fail(row, "register %d is reserved, or not reported as written", reg)
	}
	eraseUnit(state, reg)
}

func eraseUnit(state contents, unit machine.Reg) {
	for grain := range place(grainsPerReg) {
		delete(state, place(unit)*grainsPerReg+grain)
	}
}

func (c *checker) write(state contents, row machine.Row, v machine.VReg, reg machine.Reg) {
	c.erase(state, row, v, reg)
	for i, p := range c.places(v, reg) {
		state[p] = []piece{{v, uint32(i)}}
	}
}

func (c *checker) runEdit(state contents, edit Edit) {
	if edit.From == machine.NoReg {
		c.write(state, edit.Before, edit.Value, edit.To)
		return
	}
	var moved [][]piece
	for _, p := range c.places(edit.Value, edit.From) {
		moved = append(moved, state[p])
	}
	c.erase(state, edit.Before, edit.Value, edit.To)
	for i, p := range c.places(edit.Value, edit.To) {
		state[p] = moved[i]
	}
}

func (c *checker) runRow(state contents, row machine.Row) {
	operands := c.code.OperandsOf(row)
	c.checkConstraints(row, operands)
	uses, tiedSlots := 0, 0
	for _, op := range operands {
		if op.Role == machine.TiedSlot {
			tiedSlots++
		} else if op.Role.IsUse() {
			uses++
			if !c.holds(state, c.places(op.VReg, op.Reg), op.VReg) {
				c.fail(row, "operand %d is not where the row reads it", uses-1)
			}
		}
	}
	for _, op := range operands[uses:] {
		if op.Role == machine.TiedSlot {
			if !c.holds(state, c.places(op.VReg, op.Reg), operands[uses-tiedSlots].VReg) {
				c.fail(row, "the slot of v%d lacks the value that it is tied to", op.VReg)
			}
			tiedSlots--
		}
	}
	for _, op := range operands[uses:] {
		if op.Role == machine.Clobber {
			for unit := range c.code.RegSets[op.VReg].All() {
				eraseUnit(state, unit)
			}
		} else if op.Role.IsDef() {
			c.write(state, row, op.VReg, op.Reg)
		}
	}
}

// checkConstraints checks the roles of a row's operands against their places.
func (c *checker) checkConstraints(row machine.Row, operands []machine.Operand) {
	traits := c.code.Traits(row)
	var read, readFreely, written, early machine.RegSet
	for i, op := range operands {
		if simple := op.Role <= machine.UseAny || op.Role == machine.Def || op.Role == machine.Tied; !simple &&
			traits&(machine.Constrained|machine.HasTuples) == 0 {
			c.fail(row, "operand %d needs the Constrained trait", i)
		}
		if class, index := op.Tuple(); class != 0 && (op.Reg != operands[i-index].Reg+machine.Reg(index) ||
			!c.code.Target.Classes[class].Starts.Has(operands[i-index].Reg)) {
			c.fail(row, "operand %d is not in its place in a tuple", i)
		}
		if op.Role == machine.Clobber && traits&machine.ClobbersEarly != 0 {
			early = early.Union(c.code.RegSets[op.VReg])
		}
		if op.Role >= machine.Clobber {
			continue
		}
		wantsSlot := op.Role == machine.UseSlot || op.Role == machine.DefSlot || op.Role == machine.TiedSlot
		if op.Role != machine.UseAny && wantsSlot == op.Reg.IsReg() || op.Role == machine.Tied && op.Reg != operands[op.Tie].Reg {
			c.fail(row, "operand %d is in the wrong kind of place", i)
		}
		if !op.Reg.IsReg() {
			continue
		}
		units := machine.SetOf(op.Reg)
		switch {
		case op.Role == machine.UseFixed:
			read = read.Union(units)
		case op.Role.IsUse():
			read, readFreely = read.Union(units), readFreely.Union(units)
		case overlap(units, written), op.Role == machine.DefEarly && overlap(units, read.Union(early)):
			c.fail(row, "result %d shares its register", i)
		case op.Role == machine.DefFixedEarly, op.Role == machine.DefFixed && traits&machine.ClobbersEarly != 0:
			early = early.Union(units)
			fallthrough
		default:
			written = written.Union(units)
		}
	}
	if overlap(readFreely, early) {
		c.fail(row, "a use is in a register that the row destroys early")
	}
}

func overlap(a, b machine.RegSet) bool { return a.Intersect(b) != machine.RegSet{} }

// runEdge takes an edge, and reports whether its target's entry state changed.
func (c *checker) runEdge(state contents, edge machine.EdgeID) bool {
	code := c.code
	row, to := code.Edges.Row[edge], code.Edges.To[edge]
	if code.BlockFlags[to]&machine.LandingPad != 0 {
		for unit := range code.Target.Arriving.All() {
			state[place(unit)*grainsPerReg] = []piece{{machine.NoVReg, 0}}
		}
	}
	for _, edit := range c.allocation.OnEdge(edge) {
		c.runEdit(state, edit)
	}
	if code.BlockFlags[to]&machine.LandingPad != 0 {
		for unit := range code.Target.Arriving.All() {
			if !slices.Contains(state[place(unit)*grainsPerReg], piece{machine.NoVReg, 0}) {
				c.fail(row, "the edge overwrites what the unwinder delivers")
			}
		}
	}

	params, args := code.Params(to), code.OperandsOf(row)
	redefined := make(map[machine.VReg]bool, len(params))
	for i, param := range params {
		redefined[param.VReg] = true
		if param.Reg != machine.NoReg && !c.holds(state, c.places(param.VReg, param.Reg), args[i].VReg) {
			c.fail(row, "argument %d does not reach its parameter", i)
		}
	}
	// What an earlier iteration left of a value that is yet to be defined is
	// dropped by the meet with the path that has not defined it.
	old := c.entry[to]
	for p, pieces := range state {
		pieces = slices.DeleteFunc(slices.Clone(pieces), func(held piece) bool {
			return held.value.IsConstant() || redefined[held.value] || c.lastUse[held.value] < to ||
				old != nil && !slices.Contains(old[p], held)
		})
		if state[p] = pieces; len(pieces) == 0 {
			delete(state, p)
		}
	}
	for _, param := range params {
		if param.Reg != machine.NoReg {
			c.write(state, row, param.VReg, param.Reg)
		}
	}
	c.entry[to] = state
	return old == nil || !maps.EqualFunc(old, state, func(a, b []piece) bool { return len(a) == len(b) })
}
