package amdgpu

import (
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// moveVGPRs saves registers, or restores them, from some word of the saves on.
func (e *emitter) moveVGPRs(regs []isa.Operand, first int, isStore bool) {
	for i, reg := range regs {
		e.moveWord(reg, e.area.savesAt+wordBytes*uint32(first+i), isStore)
	}
}

func (e *emitter) moveLaneVGPRs(isStore bool) {
	if len(e.area.laneVGPRs) > 0 {
		e.withLanes(1<<isa.WaveSize-1, func() { e.moveVGPRs(e.area.laneVGPRs, 0, isStore) })
	}
}

func (e *emitter) moveSaved(isStore bool) {
	e.moveVGPRs(e.area.savedVGPRs, len(e.area.laneVGPRs), isStore)
	for cell, reg := range e.area.savedSGPRs {
		e.moveCell(reg, uint32(cell), isStore)
	}
}

func (e *emitter) prologue() {
	if !e.frame.isKernel {
		// By the convention a callee waits for what its caller has started, except stores.
		e.put(&isa.Inst{Op: isa.SWaitcnt})
		e.waits.assumeStores()
		e.base = stackPointer
		e.moveLaneVGPRs(true)
		e.moveSaved(true)
	}
	e.base = e.frame.base()
	switch {
	case !e.frame.movesStack:
	case e.frame.isKernel:
		e.putNumber(isa.SMovB32, stackPointer, e.area.size)
	default:
		e.putOp(isa.SMovB32, framePointer, stackPointer)
		e.putNumber(isa.SAddI32, stackPointer, e.area.size, stackPointer)
	}
}

func (e *emitter) epilogue() {
	if e.frame.movesStack {
		e.putOp(isa.SMovB32, stackPointer, framePointer)
	}
	e.base = stackPointer
	e.moveSaved(false)
	e.moveLaneVGPRs(false)
	e.base = e.frame.base()
	e.awaitQueues(memoryQueues &^ (1 << vectorStores))
	e.putOp(isa.SSetpcB64, isa.Null, isa.Operand(returnAddress))
}
