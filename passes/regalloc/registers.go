package regalloc

import (
	"iter"
	"math/bits"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// heldForRow is the occupant of a register that only the current row needs.
const heldForRow = machine.NoVReg

// registerFile tracks which value each register unit holds.
type registerFile struct {
	target  *machine.Description
	classes []class
	widest  []machine.Class // for each class, the one with the largest slot among those with the same registers
	words   int             // of a RegSet that the target uses

	usable  machine.RegSet // in this function
	free    machine.RegSet // the usable units that hold nothing
	avoid   machine.RegSet // units that the current row rules out
	written machine.RegSet
	// occupant is meaningful for units that are usable and not free.
	occupant [machine.MaxRegs]machine.VReg
	held     []machine.Reg // the units that are heldForRow
}

// class is a machine.ClassInfo with the range of RegSet words that it spans.
type class struct {
	starts             machine.RegSet
	firstWord, endWord int
	width              machine.Reg
}

func (f *registerFile) describe(target *machine.Description) {
	if f.target == target {
		return
	}
	f.target, f.classes, f.widest, f.words = target, f.classes[:0], f.widest[:0], 0
	for id, info := range target.Classes {
		for other, rival := range target.Classes {
			if rival.Width == info.Width && rival.Starts == info.Starts && rival.SlotSize > target.Classes[id].SlotSize {
				id = other
			}
		}
		f.widest = append(f.widest, machine.Class(id))
		c := class{starts: info.Starts, firstWord: len(info.Starts), width: machine.Reg(info.Width)}
		for i, word := range info.Starts {
			if word != 0 {
				c.firstWord, c.endWord = min(c.firstWord, i), i+1
			}
		}
		f.classes, f.words = append(f.classes, c), max(f.words, c.endWord)
	}
}

func (f *registerFile) startFunc(reserved *machine.RegSet) {
	f.usable = f.target.Allocatable.Without(*reserved)
	f.free, f.avoid, f.written, f.held = f.usable, machine.RegSet{}, machine.RegSet{}, f.held[:0]
}

// units returns the bits of a register within its word.
func (c *class) units(r machine.Reg) uint64 { return (1<<(c.width&63) - 1) << (r & 63) }

// startsIn returns the starts in a word whose units are all in available.
func (c *class) startsIn(word int, available uint64) uint64 {
	starts := c.starts[word] & available
	for i := machine.Reg(1); i < c.width; i++ {
		starts &= available >> i
	}
	return starts
}

// overlaps reports whether a register has a unit in set.
func (c *class) overlaps(r machine.Reg, set *machine.RegSet) bool { return set[r>>6]&c.units(r) != 0 }

func (c *class) addTo(set *machine.RegSet, r machine.Reg) { set[r>>6] |= c.units(r) }

// isAvailable reports whether r, which may be NoReg, can take a value of the class.
func (f *registerFile) isAvailable(c *class, r machine.Reg) bool {
	if !r.IsReg() {
		return false
	}
	units := c.units(r)
	return c.starts.Has(r) && f.free[r>>6]&^f.avoid[r>>6]&units == units
}

// findFree returns a free register or NoReg. It prefers one that calls
// preserve if preserved is set, and one that they do not otherwise.
func (f *registerFile) findFree(c *class, preserved bool) machine.Reg {
	fallback := machine.NoReg
	for word := c.firstWord; word < c.endWord; word++ {
		starts := c.startsIn(word, f.free[word]&^f.avoid[word])
		preferred := starts &^ f.target.Preserved[word]
		if preserved {
			preferred ^= starts
		}
		if preferred != 0 {
			return machine.Reg(word<<6 + bits.TrailingZeros64(preferred))
		}
		if starts != 0 && fallback == machine.NoReg {
			fallback = machine.Reg(word<<6 + bits.TrailingZeros64(starts))
		}
	}
	return fallback
}

// findPreserved returns a free register that calls preserve, or NoReg.
func (f *registerFile) findPreserved(c *class) machine.Reg {
	if r := f.findFree(c, true); r.IsReg() && f.isPreserved(r) {
		return r
	}
	return machine.NoReg
}

// anyUsable returns some register of the class, free or not.
func (f *registerFile) anyUsable(id machine.Class) machine.Reg {
	c := &f.classes[id]
	word := c.firstWord
	for c.startsIn(word, f.usable[word]) == 0 {
		word++
	}
	return machine.Reg(word<<6 + bits.TrailingZeros64(c.startsIn(word, f.usable[word])))
}

func (f *registerFile) isPreserved(r machine.Reg) bool { return f.target.Preserved.Has(r) }

func (f *registerFile) occupy(c *class, r machine.Reg, v machine.VReg) {
	units := c.units(r)
	f.free[r>>6] &^= units
	f.written[r>>6] |= units
	f.occupant[r] = v
	for i := machine.Reg(1); i < c.width; i++ {
		f.occupant[r+i] = v
	}
}

// hold keeps a register from other values until releaseHeld.
func (f *registerFile) hold(c *class, r machine.Reg) {
	f.occupy(c, r, heldForRow)
	for i := range c.width {
		f.held = append(f.held, r+i)
	}
}

func (f *registerFile) releaseHeld() {
	for _, r := range f.held {
		f.free.Add(r)
	}
	f.held = f.held[:0]
}

// occupiedIn yields the units of set that hold a value when their turn comes.
func (f *registerFile) occupiedIn(set *machine.RegSet) iter.Seq2[machine.Reg, machine.VReg] {
	return func(yield func(machine.Reg, machine.VReg) bool) {
		for word := range f.words {
			for units := set[word] & f.usable[word] &^ f.free[word]; units != 0; units &= units - 1 {
				r := machine.Reg(word<<6 + bits.TrailingZeros64(units))
				if v := f.occupant[r]; v != heldForRow && f.free[word]&units&-units == 0 && !yield(r, v) {
					return
				}
			}
		}
	}
}

func (a *Allocator) classOf(state *value) *class { return &a.file.classes[state.class] }

// assign makes a free register the home of v.
func (a *Allocator) assign(v machine.VReg, state *value, r machine.Reg) {
	state.reg = r
	a.file.occupy(a.classOf(state), r, v)
}

// release takes a value out of its register.
func (a *Allocator) release(state *value) {
	a.classOf(state).addTo(&a.file.free, state.reg)
	state.reg = machine.NoReg
}

// spill gives a value a slot, to be filled right after its definition.
func (a *Allocator) spill(v machine.VReg) {
	if state := &a.values[v]; !state.spilled {
		state.spilled = true
		a.slots.spilled = append(a.slots.spilled, v)
	}
}

// evict leaves a live value in its slot only.
func (a *Allocator) evict(v machine.VReg) {
	a.spill(v)
	a.release(&a.values[v])
}

// move makes another register the home of a value, before the current row.
func (a *Allocator) move(v machine.VReg, state *value, to machine.Reg) {
	a.edit(v, state.reg, to)
	a.release(state)
	a.assign(v, state, to)
}

// take returns a free register of the class, evicting to make one if need be.
func (a *Allocator) take(c *class, preserved bool) machine.Reg {
	if r := a.file.findFree(c, preserved); r.IsReg() {
		return r
	}
	r := a.cheapestToEvict(c)
	if !r.IsReg() {
		panic(&RowError{a.row, ErrTooManyOperands})
	}
	a.clear(c, r)
	return r
}

// clear evicts whatever is in the way of a register.
func (a *Allocator) clear(c *class, r machine.Reg) {
	for unit := r; unit < r+c.width; unit++ {
		if !a.file.free.Has(unit) {
			a.evict(a.file.occupant[unit])
		}
	}
}

// cheapestToEvict returns the register whose values are needed last, or NoReg.
// Values that the current row still needs are never chosen.
func (a *Allocator) cheapestToEvict(c *class) machine.Reg {
	f, best, furthest := &a.file, machine.NoReg, uint64(0)
	for word := c.firstWord; word < c.endWord; word++ {
		for starts := c.startsIn(word, f.usable[word]&^f.avoid[word]); starts != 0; starts &= starts - 1 {
			r := machine.Reg(word<<6 + bits.TrailingZeros64(starts))
			nearest := ^uint64(0)
			for unit := r; unit < r+c.width; unit++ {
				switch v := f.occupant[unit]; {
				case f.free.Has(unit):
				case v == heldForRow || a.values[v].next < a.rowEnd:
					nearest = 0
				default:
					nearest = min(nearest, a.distance(&a.values[v]))
				}
			}
			if nearest > furthest {
				best, furthest = r, nearest
			}
		}
	}
	return best
}

// distance ranks a value for eviction: by its next use, where a value that the
// next iteration of the loop uses comes before any that only follow the loop,
// and one that is already stored goes first among equals. It is never zero.
func (a *Allocator) distance(state *value) uint64 {
	next := uint64(state.next) + 1
	if start, end := a.loops.around(a.block); state.next >= end {
		if state.defined < start && state.previous >= start {
			next = uint64(end) + uint64(state.previous-start) + 1
		} else {
			next += uint64(liveness.Never) * 2
		}
	}
	if state.spilled {
		return next<<1 | 1
	}
	return next << 1
}
