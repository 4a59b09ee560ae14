package regalloc

import (
	"iter"
	"math/bits"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

// class is a machine.ClassInfo with the range of RegSet words that it spans.
type class struct {
	starts             machine.RegSet
	firstWord, endWord int
	width              machine.Reg
	// widest is the class with the largest slot among those with the same registers.
	widest machine.Class
}

// startsIn returns the starts in a word whose units are all in available.
func (c *class) startsIn(word int, available uint64) uint64 {
	starts := c.starts[word&wordMask] & available
	for rest := c.width; rest > 1; rest-- {
		available >>= 1
		starts &= available
	}
	return starts
}

// unitsAt returns the bits of a register or a tuple that starts at r, within r's word of a RegSet.
func (c *class) unitsAt(r machine.Reg) uint64 { return (1<<(c.width&63) - 1) << (r & 63) }

// wordMask stands in for the bounds check of an index into a RegSet.
const wordMask = len(machine.RegSet{}) - 1

func regAt(word int, units uint64) machine.Reg {
	return machine.Reg(word<<6 + bits.TrailingZeros64(units))
}

// registerFile tracks what each register unit holds. A usable unit is free, or
// held for the current row, or else the home of a value.
type registerFile struct {
	target  *machine.Description
	classes [256]*class
	words   int // of a RegSet that the target uses

	usable, free, held machine.RegSet
	avoid              machine.RegSet // units that the current row rules out
	preserved          machine.RegSet
	written            machine.RegSet
	// occupant is stale for a unit that holds no value.
	occupant [machine.MaxRegs]machine.VReg
}

func (f *registerFile) describe(target *machine.Description) {
	f.target, f.words = target, 0
	for id, info := range target.Classes {
		c := &class{starts: info.Starts, firstWord: wordMask, width: machine.Reg(info.Width), widest: machine.Class(id)}
		for i, word := range info.Starts {
			if word != 0 {
				c.firstWord, c.endWord = min(c.firstWord, i), i+1
			}
		}
		for other, rival := range target.Classes {
			if rival.Width == info.Width && rival.Starts == info.Starts && rival.SlotSize > target.Classes[c.widest].SlotSize {
				c.widest = machine.Class(other)
			}
		}
		f.classes[id], f.words = c, max(f.words, c.endWord)
	}
}

func (f *registerFile) startFunc(reserved *machine.RegSet, isAlone bool) {
	if f.preserved = f.target.Preserved; isAlone {
		f.preserved = machine.RegSet{}
	}
	for word := range f.words {
		f.usable[word] = f.target.Allocatable[word] &^ reserved[word]
	}
	f.free, f.held, f.avoid, f.written = f.usable, machine.RegSet{}, machine.RegSet{}, machine.RegSet{}
}

// isAvailable reports whether r, which may be NoReg, can take a value of the class.
func (f *registerFile) isAvailable(c *class, r machine.Reg) bool {
	return r.IsReg() && c.unitsAt(r)&^(*f.free.Word(r)&^*f.avoid.Word(r)) == 0 && c.starts.Has(r)
}

// findFree returns a free register or NoReg. It prefers one that calls
// preserve if preserved is set, and one that they do not otherwise.
func (f *registerFile) findFree(c *class, preserved bool) machine.Reg {
	fallback := machine.NoReg
	for word := c.firstWord; word < c.endWord; word++ {
		starts := c.startsIn(word, f.free[word&wordMask]&^f.avoid[word&wordMask])
		preferred := starts &^ f.preserved[word&wordMask]
		if preserved {
			preferred ^= starts
		}
		if preferred != 0 {
			return regAt(word, preferred)
		}
		if starts != 0 && fallback == machine.NoReg {
			fallback = regAt(word, starts)
		}
	}
	return fallback
}

// findPreserved returns a free register that calls preserve, or NoReg.
func (f *registerFile) findPreserved(c *class) machine.Reg {
	if r := f.findFree(c, true); r.IsReg() && f.preserved.Has(r) {
		return r
	}
	return machine.NoReg
}

// anyUsable returns some register of the class, free or not.
func (f *registerFile) anyUsable(c *class) machine.Reg {
	word := c.firstWord
	for c.startsIn(word, f.usable[word]) == 0 {
		word++
	}
	return regAt(word, c.startsIn(word, f.usable[word]))
}

// hold keeps a register from other values until releaseHeld.
func (f *registerFile) hold(r machine.Reg) {
	f.free.Remove(r)
	f.held.Add(r)
}

func (f *registerFile) releaseHeld() {
	for word := range f.words {
		held := f.held[word&wordMask]
		f.free[word&wordMask] |= held
		f.written[word&wordMask] |= held
		f.held[word&wordMask] = 0
	}
}

// taken returns the units of a word that hold values.
func (f *registerFile) taken(word int) uint64 {
	return f.usable[word&wordMask] &^ (f.free[word&wordMask] | f.held[word&wordMask])
}

// occupantOf returns the value in a taken unit.
func (a *Allocator) occupantOf(r machine.Reg) machine.VReg {
	return a.file.occupant[int(r)%machine.MaxRegs]
}

// valuesIn yields the values whose registers are in set. The caller may move or evict each.
func (a *Allocator) valuesIn(set *machine.RegSet) iter.Seq2[machine.VReg, *value] {
	return func(yield func(machine.VReg, *value) bool) {
		for word := range a.file.words {
			for units := set[word&wordMask] & a.file.taken(word); units != 0; units &= units - 1 {
				if v := a.occupantOf(regAt(word, units)); !yield(v, &a.values[v]) {
					return
				}
			}
		}
	}
}

func (a *Allocator) classOf(state *value) *class { return a.file.classes[state.class] }

// assign makes a free register the home of v, which is about to be written there.
func (a *Allocator) assign(v machine.VReg, state *value, r machine.Reg) {
	state.reg, a.file.occupant[int(r)%machine.MaxRegs] = r, v
	a.file.free.Remove(r)
	a.file.written.Add(r)
}

// release takes a value out of its register.
func (a *Allocator) release(state *value) {
	a.file.free.Add(state.reg)
	state.reg = machine.NoReg
}

// spill gives a value a slot, to be filled right after its definition.
func (a *Allocator) spill(v machine.VReg) {
	if state := &a.values[v]; state.flags&spilled == 0 {
		state.flags |= spilled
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
	r := a.file.findFree(c, preserved)
	if !r.IsReg() {
		if r = a.evictCheapest(c); !r.IsReg() {
			panic(&RowError{a.row, errTooManyOperands})
		}
	}
	return r
}

// evictCheapest frees and returns the register whose values are needed last, or
// NoReg. Values that the current row still needs are never chosen.
func (a *Allocator) evictCheapest(c *class) machine.Reg {
	f, best, furthest := &a.file, machine.NoReg, uint64(0)
	for word := c.firstWord; word < c.endWord; word++ {
		for starts := c.startsIn(word, f.usable[word]&^(f.avoid[word]|f.held[word])); starts != 0; starts &= starts - 1 {
			r, nearest := regAt(word, starts), ^uint64(0)
			for units := c.unitsAt(r) & f.taken(word); units != 0; units &= units - 1 {
				nearest = min(nearest, a.distance(&a.values[a.occupantOf(regAt(word, units))]))
			}
			if nearest > furthest {
				best, furthest = r, nearest
			}
		}
	}
	for unit := best; best.IsReg() && unit < best+c.width; unit++ {
		if !f.free.Has(unit) {
			a.evict(a.occupantOf(unit))
		}
	}
	return best
}

// distance ranks a value for eviction: by its next use, where a value that the
// next iteration of the loop uses comes before any that only follow the loop,
// and one that is already stored goes first among equals. It is zero for a
// value that the current row needs.
func (a *Allocator) distance(state *value) uint64 {
	if state.next < a.rowEnd {
		return 0
	}
	next := uint64(state.next) + 1
	if l := a.loops.of(a.block); state.next >= l.end {
		if state.defined < l.start && state.previous >= l.start {
			next = uint64(l.end) + uint64(state.previous-l.start) + 1
		} else {
			next += uint64(liveness.Never) * 2
		}
	}
	if state.flags&spilled != 0 {
		return next<<1 | 1
	}
	return next << 1
}
