package x86

import (
	"math"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// frameLayout says where the areas that frame describes lie.
type frameLayout struct {
	pushed    []machine.Reg // after any frame pointer
	savedXMMs []machine.Reg
	size      int32 // what the prologue takes from rsp after the pushes
	depth     int32 // of rsp below the canonical frame address, after the prologue

	areas          [(baseSymbol - baseLocal) / baseReg]location // by base, from baseLocal
	slots, xmmArea location
}

func (l *frameLayout) area(base mode) *location { return &l.areas[(base-baseLocal)/baseReg] }

func dwarf(r machine.Reg) object.Register { return object.Register(dwarfNumber(r)) }

func (e *emitter) layOutFrame() {
	f, l, allocated := e.frame, &e.layout, &e.allocation.Frames[e.id]
	saved := allocated.Written
	if f.hasBasePointer() {
		saved.Add(basePointer)
	}
	if f.probeSize != 0 {
		saved.Add(probeLimit)
	}
	if saved = saved.Intersect(f.preserves); f.hasFramePointer {
		saved.Remove(rbp)
	}
	l.pushed, l.savedXMMs = l.pushed[:0], l.savedXMMs[:0]
	for r := range saved.All() {
		if r >= xmm0 {
			l.savedXMMs = append(l.savedXMMs, r)
		} else {
			l.pushed = append(l.pushed, r)
		}
	}

	// Offsets from rsp as the prologue leaves it.
	align := int64(f.align)
	xmms := roundUp(f.outgoing, align)
	slots := xmms + 16*int64(len(l.savedXMMs))
	locals := roundUp(slots+int64(allocated.SlotBytes), align)
	size := locals + f.locals
	guard := roundUp(size+f.guarded, align)
	if f.isGuarded {
		size = guard + 8
	}
	pushes := int64(8 * len(l.pushed))
	above := 8 + pushes // with the return address
	if f.hasFramePointer {
		above += 8
	}
	if f.isRealigned {
		size = roundUp(size, align)
	} else if size > 0 || f.hasCalls || f.isDynamic {
		size = roundUp(above+size, stackAlign) - above
	}
	if size > math.MaxInt32/2 || f.isNaked && size > stackAlign {
		panic(e.b.Module.Unsupported(e.b.Funcs.Global[e.id], "a stack frame of more than 1 GiB, or any in a naked function"))
	}
	l.size, l.depth = int32(size), int32(above+size)

	base, bias, incoming := rsp, int64(0), memoryAt(rbp, 16)
	switch {
	case f.hasBasePointer():
		base = basePointer
	case f.isRealigned:
	case f.hasFramePointer:
		base, bias = rbp, -pushes-size
	default:
		incoming = memoryAt(rsp, l.depth)
	}
	l.xmmArea, l.slots = memoryAt(base, int32(bias+xmms)), memoryAt(base, int32(bias+slots))
	*l.area(baseLocal), *l.area(baseGuard) = memoryAt(base, int32(bias+locals)), memoryAt(base, int32(bias+guard))
	*l.area(baseOutgoing), *l.area(baseDynamic) = memoryAt(rsp, 0), memoryAt(rsp, int32(xmms))
	*l.area(baseIncoming), *l.area(baseRBP) = incoming, memoryAt(rbp, 0)
}

func (e *emitter) prologue() {
	f, l, out := e.frame, &e.layout, e.out
	if e.openEntry(); f.isNaked {
		return
	}
	depth := int32(8) // of rsp below the canonical frame address
	push := func(r machine.Reg, movesCFA bool) {
		e.put(opPUSH, 0, r, &noLocation, 0)
		if depth += 8; movesCFA {
			out.DefCFAOffset(depth)
		}
		out.SaveRegister(dwarf(r), -depth)
	}
	if f.hasFramePointer {
		push(rbp, true)
		e.move(rbp, rsp)
		out.DefCFARegister(dwarf(rbp))
	}
	for _, r := range l.pushed {
		push(r, !f.hasFramePointer)
	}
	switch {
	case f.probeSize != 0 && l.size+int32(f.align-stackAlign) > int32(f.probeSize):
		e.putAt(opLEA, size64, probeLimit, memoryAt(rsp, -l.size))
		if f.isRealigned {
			e.putImm(opANDI, size64, probeLimit, -int64(f.align))
		} else if !f.hasFramePointer {
			out.DefCFA(dwarf(probeLimit), depth+l.size)
		}
		if e.probeDownTo(probeLimit); !f.hasFramePointer {
			out.DefCFARegister(dwarf(rsp))
		}
	case f.isRealigned:
		e.putImm(opSUBI, size64, rsp, int64(l.size))
		e.putImm(opANDI, size64, rsp, -int64(f.align))
	case l.size > 0:
		if e.putImm(opSUBI, size64, rsp, int64(l.size)); !f.hasFramePointer {
			out.DefCFAOffset(depth + l.size)
		}
	}
	if f.hasBasePointer() {
		e.move(basePointer, rsp)
	}
	e.moveSavedXMMs(opSTOREUPS)
}

// probeLimit holds the new stack pointer while the prologue probes its way down.
const probeLimit = r11

// probeDownTo lowers rsp to a register, touching the stack at every step so
// that no guard page is skipped.
func (e *emitter) probeDownTo(limit machine.Reg) {
	loop := e.out.NewLabels(1)
	top := memoryAt(rsp, 0)
	e.out.Bind(loop)
	e.put(opORI, size32, 0, &top, 0)
	e.putImm(opSUBI, size64, rsp, int64(e.frame.probeSize))
	e.putRegs(opCMP, size64, rsp, limit)
	e.jumpTo(condA, loop)
	e.move(rsp, limit)
	e.put(opORI, size32, 0, &top, 0)
}

func (e *emitter) moveSavedXMMs(op opcode) {
	for i, r := range e.layout.savedXMMs {
		e.putAt(op, 0, r, memoryAt(e.layout.xmmArea.base, e.layout.xmmArea.disp+16*int32(i)))
	}
}

// leave emits the epilogue, and then the instruction that goes away.
func (e *emitter) leave(row machine.Row, exit func()) {
	f, l, out := e.frame, &e.layout, e.out
	if f.isNaked || l.size == 0 && len(l.pushed) == 0 && !f.hasFramePointer {
		exit()
		return
	}
	hasMore := row+1 < e.code.FirstRow[e.fn.EndBlock] || len(e.stubs) > 0
	if hasMore {
		out.RememberState()
	}
	e.moveSavedXMMs(opMOVUPS)
	depth := 8 + 8*int32(len(l.pushed))
	if f.isDynamic || f.isRealigned {
		e.putAt(opLEA, size64, rsp, memoryAt(rbp, 8-depth))
	} else if l.size > 0 {
		if e.putImm(opADDI, size64, rsp, int64(l.size)); !f.hasFramePointer {
			out.DefCFAOffset(depth)
		}
	}
	for i := len(l.pushed) - 1; i >= 0; i-- {
		e.put(opPOP, 0, l.pushed[i], &noLocation, 0)
		if depth -= 8; !f.hasFramePointer {
			out.DefCFAOffset(depth)
		}
	}
	if f.hasFramePointer {
		e.put(opPOP, 0, rbp, &noLocation, 0)
		out.DefCFA(dwarf(rsp), 8)
	}
	if exit(); hasMore {
		out.RestoreState()
	}
}

// allocate takes size bytes from the stack, above a new area for outgoing arguments.
func (e *emitter) allocate(size, result machine.Reg) {
	e.move(result, rsp)
	e.putRegs(opSUB, size64, result, size)
	e.putImm(opANDI, size64, result, -int64(e.frame.align))
	if e.frame.probeSize != 0 {
		e.probeDownTo(result)
	} else {
		e.move(rsp, result)
	}
	e.putAt(opLEA, size64, result, *e.layout.area(baseDynamic))
}
