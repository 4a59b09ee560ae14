package amdgpu

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// frame is what the selector knows of a function's private memory. The stack grows
// upwards. A frame holds the incoming arguments, the allocas, and then what the
// emitter adds; a call's arguments lie above it, where the callee's frame starts.
type frame struct {
	isKernel, optimizes bool
	movesStack          bool // it calls, or has allocas of no fixed size
	isDynamic           bool // it has such allocas
	objectBytes         uint32
	outgoingBytes       uint32
	callees             []columnar.GlobalID // None for one that is not known
	vgprs               int                 // its budget
}

// base returns the register that holds the frame's address, which is Null for a kernel's 0.
func (f *frame) base() isa.Operand {
	switch {
	case f.isKernel:
		return isa.Null
	case f.movesStack:
		return framePointer
	}
	return stackPointer
}

// The least budgets. Those of a function that calls or is called hold the convention's registers.
const (
	minRegisters       = 16
	minConventionSGPRs = 40
	minConventionVGPRs = 48
	// laneVGPRs are kept from the allocator, so that scalar values can always be spilled.
	laneVGPRs = 2
)

func (s *selector) startFrame(id columnar.FuncID) {
	b, f := s.b, &s.fn.frame
	f.isKernel, f.optimizes = s.fn.isKernel, s.fn.optimizes
	for row, end := b.FuncRows(id); row < end; row++ {
		switch b.Op[row] {
		case columnar.OpCall:
			f.movesStack = f.movesStack || callsFunction(b, row)
		case columnar.OpAlloca:
			f.isDynamic = f.isDynamic || !s.isStaticAlloca(row)
		case columnar.OpIntrinsic:
			id := b.IntrinsicOf(row)
			f.movesStack = f.movesStack || id == columnar.IntrinsicStackSave || id == columnar.IntrinsicStackRestore
		}
	}
	f.movesStack = f.movesStack || f.isDynamic
}

// finishFrame ends the function with the registers that its budget leaves.
func (s *selector) finishFrame() {
	f, target := &s.fn.frame, s.code.Target
	isAlone := f.isKernel && len(f.callees) == 0
	sgprs, vgprs := max(s.fn.sgprs, minRegisters), max(s.fn.vgprs, minRegisters)
	if !isAlone {
		sgprs, vgprs = max(sgprs, minConventionSGPRs), max(vgprs, minConventionVGPRs)
	}
	usable := machine.Span(0, sgprs).Union(machine.Span(firstVGPR, vgprs))
	if f.movesStack || !f.isKernel {
		usable = usable.Without(machine.SetOf(machine.Reg(stackPointer), machine.Reg(framePointer)))
	}
	for r, kept := firstVGPR+machine.Reg(vgprs-1), 0; kept < laneVGPRs; r-- {
		if len(f.callees) == 0 || target.Preserved.Has(r) {
			usable.Remove(r)
			kept++
		}
	}
	slices.Sort(f.callees)
	f.callees, f.vgprs = slices.Compact(f.callees), vgprs
	s.frames = append(s.frames, *f)
	s.code.EndFunc(machine.Func{Reserved: s.code.AddRegSet(target.Allocatable.Without(usable)), Alone: isAlone})
}
