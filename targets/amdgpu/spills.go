package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/passes/regalloc"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// spillArea is the emitter's part of a frame.
//
// A vector value is spilled to private memory. A scalar one takes a cell: a lane of
// a vector register that the allocator has not used, or once those run out, a word of
// lane 0's memory. Such a register is written whatever lanes are on, so a function
// saves it for all of them.
type spillArea struct {
	// places gives each of the allocator's slots, by word, one more than its offset or its cell.
	places []uint32

	savedSGPRs, savedVGPRs []isa.Operand
	laneVGPRs              []isa.Operand
	laneCells              uint32 // the last of laneVGPRs holds none if some cells are in memory
	cellsAt, savesAt, size uint32
	spills                 [2]uint32 // values, by class
}

// Registers that no row holds a value in.
const (
	spareAddress = isa.VCCHi
	spareMask    = isa.M0
)

func (e *emitter) layOutFrame(edits []regalloc.Edit) {
	a, allocated, target := &e.area, &e.allocation.Frames[e.id], e.code.Target
	a.savedSGPRs, a.savedVGPRs, a.laneVGPRs, a.spills = a.savedSGPRs[:0], a.savedVGPRs[:0], a.laneVGPRs[:0], [2]uint32{}
	if !e.frame.isKernel {
		saved := allocated.Written.Intersect(target.Preserved)
		if e.frame.movesStack {
			saved.Add(machine.Reg(framePointer))
		}
		for r := range saved.All() {
			if r < firstVGPR {
				a.savedSGPRs = append(a.savedSGPRs, isa.Operand(r))
			} else {
				a.savedVGPRs = append(a.savedVGPRs, isa.Operand(r))
			}
		}
	}
	a.size = uint32(columnar.AlignOf(wordBytes).Up(uint64(e.frame.objectBytes)))
	cells := e.placeSlots(edits, uint32(len(a.savedSGPRs)))
	for r := firstVGPR; r < firstVGPR+machine.Reg(e.frame.vgprs) && uint32(len(a.laneVGPRs))*isa.WaveSize < cells; r++ {
		if !allocated.Written.Has(r) {
			a.laneVGPRs = append(a.laneVGPRs, isa.Operand(r))
		}
	}
	a.laneCells, a.cellsAt = uint32(len(a.laneVGPRs))*isa.WaveSize, a.size
	if a.laneCells < cells {
		a.laneCells -= isa.WaveSize
		a.size += wordBytes * (cells - a.laneCells)
	}
	a.savesAt = a.size
	if !e.frame.isKernel {
		a.size += wordBytes * uint32(len(a.laneVGPRs)+len(a.savedVGPRs))
	}
	if e.frame.movesStack {
		a.size = uint32(columnar.AlignOf(stackAlign).Up(uint64(a.size)))
	}
}

// placeSlots gives a place to each slot that an edit fills, and returns the number of cells.
func (e *emitter) placeSlots(edits []regalloc.Edit, cells uint32) uint32 {
	a := &e.area
	a.places = kernels.Zeroed(a.places, int(e.allocation.Frames[e.id].SlotBytes/wordBytes))
	place := func(edits []regalloc.Edit) {
		for _, edit := range edits {
			if edit.To != machine.InSlot {
				continue
			}
			class := e.code.ClassOf(edit.Value)
			a.spills[class]++
			switch place := &a.places[e.allocation.Slot[edit.Value]/wordBytes]; {
			case *place != 0:
			case class == classScalar:
				cells++
				*place = cells
			default:
				*place = a.size + 1
				a.size += wordBytes
			}
		}
	}
	if len(a.places) > 0 {
		place(edits)
		for edge := e.code.Edges.FirstOut[e.fn.FirstBlock]; edge < e.code.Edges.FirstOut[e.fn.EndBlock]; edge++ {
			place(e.allocation.OnEdge(edge))
		}
	}
	return cells
}

// emitEdit leaves SCC as it is.
func (e *emitter) emitEdit(edit *regalloc.Edit) {
	class := e.code.ClassOf(edit.Value)
	switch {
	case edit.From == machine.NoReg:
		if recipe := e.code.ConstantOf(edit.Value); recipe.Op != opUndefined {
			e.put(&isa.Inst{Op: moves[class], Dst: isa.Operand(edit.To), Src: [3]isa.Operand{fixedSource(recipe.Imm, 0)},
				Literal: uint32(recipe.Imm)})
		}
		return
	case edit.From.IsReg() && edit.To.IsReg():
		e.putOp(moves[class], isa.Operand(edit.To), isa.Operand(edit.From))
		return
	}
	place, isStore := e.area.places[e.allocation.Slot[edit.Value]/wordBytes]-1, edit.To == machine.InSlot
	reg := isa.Operand(min(edit.From, edit.To))
	if class == classScalar {
		e.moveCell(reg, place, isStore)
	} else {
		e.moveWord(reg, place, isStore)
	}
}

// moveWord stores a vector register in the frame, or loads it.
func (e *emitter) moveWord(reg isa.Operand, offset uint32, isStore bool) {
	in := isa.Inst{Op: isa.ScratchLoadB32, Dst: reg, Src: [3]isa.Operand{isa.Null, reg, e.base}, Imm: int32(offset)}
	if isStore {
		in.Op = isa.ScratchStoreB32
	}
	if _, greatest := in.Op.ImmRange(); in.Imm > greatest {
		if e.base == isa.Null {
			e.putNumber(isa.SMovB32, spareAddress, offset)
		} else { // SCC rides in the lowest bit of the sum
			e.putNumber(isa.SAddcU32, spareAddress, offset, e.base)
			e.putOp(isa.SBitcmp1B32, isa.Null, spareAddress, isa.Zero)
			e.putOp(isa.SBitset0B32, spareAddress, isa.Zero)
		}
		in.Src[2], in.Imm = spareAddress, 0
	}
	e.put(&in)
}

// moveCell stores a scalar register in a cell, or loads it.
func (e *emitter) moveCell(reg isa.Operand, cell uint32, isStore bool) {
	a := &e.area
	holder, lane, isInMemory := a.laneVGPRs[min(cell, a.laneCells)/isa.WaveSize], isa.Zero+isa.Operand(cell%isa.WaveSize), cell >= a.laneCells
	if isInMemory {
		lane = isa.Zero
	}
	if isStore {
		e.putOp(isa.VWritelaneB32, holder, reg, lane)
	}
	if isInMemory {
		e.withLanes(1, func() { e.moveWord(holder, a.cellsAt+wordBytes*(cell-a.laneCells), isStore) })
	}
	if !isStore {
		e.putOp(isa.VReadlaneB32, reg, holder, lane)
	}
}

// withLanes emits code for the lanes of a mask, and leaves SCC as it is.
func (e *emitter) withLanes(mask uint32, emit func()) {
	e.putOp(isa.SMovB32, spareMask, isa.Exec)
	e.putNumber(isa.SMovB32, isa.Exec, mask)
	emit()
	e.putOp(isa.SMovB32, isa.Exec, spareMask)
}
