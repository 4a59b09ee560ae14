package regalloc

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// parallelMove orders the moves of an edge, which must act as if all at once,
// in time linear in their number.
type parallelMove struct {
	moves []move
	ready []uint32
	// cells has a row for each register unit, and then one for each slot.
	cells []cell
	spare cell
	busy  machine.RegSet // registers that cannot serve as scratch
	// knowsBusy says that busy also holds the registers in which the target block starts.
	knowsBusy bool
	row       machine.Row
	to        machine.BlockID

	located []location // of each virtual register
}

// location says which register held a value at the end of a block.
type location struct {
	exit machine.BlockID // one more than the block
	reg  machine.Reg
}

// end is the source or the destination of a move.
type end struct {
	value machine.VReg
	reg   machine.Reg // NoReg for a constant
}

type move struct {
	from, to end
	class    machine.Class
	done     bool
}

type cell struct {
	readers uint32 // moves yet to read it
	writer  uint32 // one more than the move yet to write it, or 0
}

func (m *parallelMove) reset(vregs int) {
	m.located = kernels.Zeroed(m.located, vregs)
	// The cells are back at rest after each edge.
	if len(m.cells) < machine.MaxRegs+vregs {
		m.cells = kernels.Zeroed(m.cells, machine.MaxRegs+vregs)
	}
}

func (m *parallelMove) add(a *Allocator, source machine.VReg, from machine.Reg, target machine.VReg, to machine.Reg) {
	if from != to || from == machine.InSlot && a.slots.ownerOf(source) != a.slots.ownerOf(target) {
		m.moves = append(m.moves, move{from: end{source, from}, to: end{target, to}, class: a.values[target].class})
	}
}

// cellOf returns the cell of one end of a move. A constant has none, and a
// scratch slot needs none since nothing else writes it: they share a spare cell.
func (m *parallelMove) cellOf(a *Allocator, e end) *cell {
	switch {
	case e.reg.IsReg():
		return &m.cells[e.reg]
	case e.reg == machine.InSlot && int(e.value) < len(a.values):
		return &m.cells[machine.MaxRegs+int(a.slots.ownerOf(e.value))]
	}
	return &m.spare
}

// sequence appends the moves to the edge edits. A move is ready once nothing
// needs what it overwrites; when none is, a cycle is broken through scratch.
func (m *parallelMove) sequence(a *Allocator, row machine.Row, to machine.BlockID) {
	m.row, m.to, m.busy, m.knowsBusy = row, to, a.code.Target.Arriving, false
	if mv := &m.moves[0]; len(m.moves) == 1 {
		m.copy(a, mv.from, mv.to, mv.class)
		m.moves = m.moves[:0]
		return
	}
	for i := range m.moves {
		mv := &m.moves[i]
		m.startReading(a, mv)
		m.cellOf(a, mv.to).writer = uint32(i + 1)
	}
	for i := len(m.moves) - 1; i >= 0; i-- {
		m.ready = append(m.ready, uint32(i))
	}
	for stuck := 0; ; stuck++ {
		for len(m.ready) > 0 {
			mv := &m.moves[m.ready[len(m.ready)-1]]
			m.ready = m.ready[:len(m.ready)-1]
			if !mv.done && m.cellOf(a, mv.to).readers == 0 {
				m.perform(a, mv)
			}
		}
		for stuck < len(m.moves) && (m.moves[stuck].done || m.moves[stuck].from.reg == machine.NoReg) {
			stuck++
		}
		if stuck == len(m.moves) {
			break
		}
		m.divert(a, &m.moves[stuck])
	}
	m.moves = m.moves[:0]
}

func (m *parallelMove) startReading(a *Allocator, mv *move) {
	m.cellOf(a, mv.from).readers++
	if mv.from.reg.IsReg() {
		m.busy.Add(mv.from.reg)
	}
}

func (m *parallelMove) stopReading(a *Allocator, mv *move) {
	c := m.cellOf(a, mv.from)
	if c.readers--; c.readers == 0 && c.writer != 0 {
		m.ready = append(m.ready, c.writer-1)
	}
}

func (m *parallelMove) perform(a *Allocator, mv *move) {
	m.copy(a, mv.from, mv.to, mv.class)
	mv.done = true
	m.cellOf(a, mv.to).writer = 0
	m.stopReading(a, mv)
}

// divert makes a move read from a copy of its source, so that the source may be overwritten.
func (m *parallelMove) divert(a *Allocator, mv *move) {
	scratch := end{mv.to.value, m.spareReg(a, mv.class)}
	if !scratch.reg.IsReg() {
		scratch = end{a.scratchSlot(mv.class, m.row), machine.InSlot}
	}
	m.copy(a, mv.from, scratch, mv.class)
	m.stopReading(a, mv)
	mv.from = scratch
	m.startReading(a, mv)
}

// spareReg returns a register that holds nothing that the edge needs, or NoReg.
func (m *parallelMove) spareReg(a *Allocator, id machine.Class) machine.Reg {
	f := &a.file
	if !m.knowsBusy {
		m.knowsBusy = true
		a.addEntryRegs(&m.busy, m.to)
	}
	free := f.free
	f.free = f.usable.Without(m.busy)
	r := f.findFree(f.classes[id], false)
	if f.free = free; r.IsReg() {
		f.written.Add(r)
	}
	return r
}

// copy emits one move. One that has no register at either end goes through a
// spare register, or failing that through one that it saves and restores.
func (m *parallelMove) copy(a *Allocator, from, to end, id machine.Class) {
	emit := func(v machine.VReg, from, to machine.Reg) {
		a.out.edgeEdits = append(a.out.edgeEdits, Edit{m.row, v, from, to})
	}
	switch {
	case to.reg.IsReg():
		emit(from.value, from.reg, to.reg)
	case from.reg.IsReg():
		emit(to.value, from.reg, machine.InSlot)
	default:
		r, saved := m.spareReg(a, id), machine.NoVReg
		if !r.IsReg() {
			r, saved = a.file.anyUsable(a.file.classes[id]), a.scratchSlot(a.file.classes[id].widest, m.row)
			emit(saved, r, machine.InSlot)
		}
		emit(from.value, from.reg, r)
		emit(to.value, r, machine.InSlot)
		if saved != machine.NoVReg {
			emit(saved, machine.InSlot, r)
		}
	}
}
