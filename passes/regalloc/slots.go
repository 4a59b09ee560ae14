package regalloc

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/liveness"
)

// slots places a function's spilled values. Two share a slot if the ranges of
// positions over which they need it are apart.
type slots struct {
	spilled []machine.VReg
	// Values that a TiedSlot joins have one owner, whose range covers them all.
	owner  []machine.VReg // of each virtual register, plus one; 0 if it owns its slot
	extent []extent       // of each virtual register; empty until touched

	byEnd []machine.VReg
	free  [][]uint32 // offsets, by class
}

// extent is a half-open range of positions.
type extent struct{ start, end liveness.Position }

func (s *slots) reset(vregs, classes int) {
	s.owner, s.extent = kernels.Zeroed(s.owner, vregs), kernels.Zeroed(s.extent, vregs)
	for len(s.free) < classes {
		s.free = append(s.free, nil)
	}
}

func (s *slots) startFunc() {
	s.spilled = s.spilled[:0]
	for class := range s.free {
		s.free[class] = s.free[class][:0]
	}
}

func (s *slots) ownerOf(v machine.VReg) machine.VReg {
	if owner := s.owner[v]; owner != 0 {
		return owner - 1
	}
	return v
}

func (s *slots) share(v, with machine.VReg) { s.owner[v] = s.ownerOf(with) + 1 }

// touch makes the range of a value's slot include a position.
func (s *slots) touch(v machine.VReg, at liveness.Position) {
	if e := &s.extent[s.ownerOf(v)]; e.end == 0 {
		*e = extent{at, at + 1}
	} else {
		*e = extent{min(e.start, at), max(e.end, at+1)}
	}
}

// scratchSlot returns a new virtual register whose slot is needed only on one edge.
func (a *Allocator) scratchSlot(class machine.Class, row machine.Row) machine.VReg {
	v, s := a.code.NewVReg(class), &a.slots
	s.owner, s.extent, s.spilled = append(s.owner, 0), append(s.extent, extent{}), append(s.spilled, v)
	a.out.Slot = append(a.out.Slot, 0)
	s.touch(v, a.code.First[row])
	s.touch(v, a.code.First[row+1])
	return v
}

// finishFunc places the slots, and merges the stores that fill them into the edits.
func (a *Allocator) finishFunc(f *machine.Func) {
	frame := Frame{Written: a.file.written, Spilled: uint32(len(a.slots.spilled))}
	edits := a.edits
	if len(a.slots.spilled) > 0 {
		edits = a.storeSpilled(f)
		frame.SlotBytes = a.placeSlots(f)
	}
	a.out.Edits, a.out.Frames = append(a.out.Edits, edits...), append(a.out.Frames, frame)
}

// storeSpilled outputs a store after the definition of each spilled value, amid
// the other edits, and returns the edits that follow the last store. It also
// completes the ranges of the slots.
func (a *Allocator) storeSpilled(f *machine.Func) []Edit {
	code, s, edits := a.code, &a.slots, a.edits
	definedAt := func(v machine.VReg) liveness.Position {
		if int(v) >= len(a.values) {
			return liveness.Never
		}
		return a.values[v].defined
	}
	slices.SortFunc(s.spilled, func(v, w machine.VReg) int { return cmp.Compare(definedAt(v), definedAt(w)) })
	a.late = a.late[:0]
	for _, v := range s.spilled {
		if int(v) >= len(a.values) {
			break
		}
		state := &a.values[v]
		s.touch(v, code.First[state.defRow])
		s.touch(v, max(code.First[state.defRow+1], a.live.LastUse[v]))
		if state.flags&liveness.InMemory != 0 {
			s.touch(v, code.BlockStart(f.EndBlock))
		} else if state.liveOut != 0 {
			s.touch(v, code.BlockStart(state.liveOut))
		}
		if r := code.Operands[state.defined].Reg; r.IsReg() {
			store := Edit{state.defRow + 1, v, r, machine.InSlot}
			if len(a.late) > 0 && a.late[0].Before <= store.Before {
				edits, a.late = a.insertStores(edits, a.late...), a.late[:0]
			}
			if code.Op[state.defRow] == machine.OpPhi && code.Target.Classes[state.class].PerLane && a.widensMask(store.Before) {
				store.Before++
				a.late = append(a.late, store)
			} else {
				edits = a.insertStores(edits, store)
			}
		}
	}
	if len(a.late) > 0 {
		edits = a.insertStores(edits, a.late...)
	}
	return edits
}

// widensMask reports whether a row is the one that switches lanes on where they rejoin.
func (a *Allocator) widensMask(row machine.Row) bool {
	block, _ := slices.BinarySearch(a.code.FirstRow, row)
	return a.code.BlockFlags[block-1]&machine.Rejoins != 0
}

// insertStores outputs the edits of earlier rows and then some stores for one row, and returns the other edits.
func (a *Allocator) insertStores(edits []Edit, stores ...Edit) []Edit {
	n := 0
	for n < len(edits) && edits[n].Before < stores[0].Before {
		n++
	}
	a.out.Edits = append(append(a.out.Edits, edits[:n]...), stores...)
	return edits[n:]
}

// placeSlots assigns offsets by a linear scan, and returns the bytes used.
func (a *Allocator) placeSlots(f *machine.Func) uint32 {
	code, s := a.code, &a.slots
	slices.SortFunc(s.spilled, func(v, w machine.VReg) int { return cmp.Compare(s.extent[v].start, s.extent[w].start) })
	s.byEnd = s.byEnd[:0]
	for _, v := range s.spilled {
		if s.owner[v] == 0 && !f.Reentered {
			s.byEnd = append(s.byEnd, v)
		}
	}
	slices.SortFunc(s.byEnd, func(v, w machine.VReg) int { return cmp.Compare(s.extent[v].end, s.extent[w].end) })

	size, largest, ended := uint32(0), uint32(1), s.byEnd
	roundUp := func(n, unit uint32) uint32 { return (n + unit - 1) / unit * unit }
	for _, v := range s.spilled {
		if s.owner[v] != 0 {
			continue
		}
		for ; len(ended) > 0 && s.extent[ended[0]].end <= s.extent[v].start; ended = ended[1:] {
			class := code.Class[ended[0]]
			s.free[class] = append(s.free[class], a.out.Slot[ended[0]])
		}
		class := code.Class[v]
		if free := s.free[class]; len(free) > 0 {
			a.out.Slot[v], s.free[class] = free[len(free)-1], free[:len(free)-1]
			continue
		}
		bytes := code.Target.Classes[class].SlotSize
		a.out.Slot[v] = roundUp(size, bytes)
		size, largest = a.out.Slot[v]+bytes, max(largest, bytes)
	}
	for _, v := range s.spilled {
		a.out.Slot[v] = a.out.Slot[s.ownerOf(v)]
	}
	return roundUp(size, largest)
}
