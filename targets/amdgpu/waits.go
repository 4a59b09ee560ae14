package amdgpu

import (
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// A queue is a stream of instructions whose results the hardware does not wait for by itself.
type queue uint8

const (
	vectorLoads queue = iota
	localAccesses
	// These three may finish in any order, so only a wait for all says anything about one.
	scalarLoads
	flatLoads
	vectorStores
	// transcendentals counts every vector instruction, since a result is safe once transWindow more have issued.
	transcendentals
	numQueues
)

const transWindow = 6

type queueSet uint8

const memoryQueues queueSet = 1<<transcendentals - 1

// An entry says that a register awaits an instruction of a queue, after which so many more have issued.
type entry struct {
	reg   isa.Operand
	queue queue
	age   uint8
}

// latest stands in an entry for the newest instruction of a queue, whether or not that has a result.
const latest = isa.Literal

const numOperands = isa.V0 + isa.NumVGPRs

// waits follows what is in flight along the code, so that each instruction waits for no more than it needs.
type waits struct {
	issued, awaited [numQueues]uint32
	tickets         [numOperands][numQueues]uint32 // places in the queues, counted like issued
	queues          [numOperands]queueSet          // in which a register may have a ticket that is not awaited
	busy            []isa.Operand                  // the registers for which that set may not be empty
	isListed        [numOperands]bool

	atLabel [][]entry // what may be in flight where each label is reached
	index   [numOperands][numQueues]uint16
}

// needs holds, for each queue, one more than the number of its instructions that may stay in flight, or 0.
type needs [numQueues]uint8

func (w *waits) expect(reg isa.Operand, q queue, ticket uint32) {
	w.tickets[reg][q] = ticket
	if !w.isListed[reg] {
		w.isListed[reg], w.busy = true, append(w.busy, reg)
	}
	w.queues[reg] |= 1 << q
}

// assumeStores notes that any number of stores may be in flight.
func (w *waits) assumeStores() { w.issue(vectorStores, 0, 0) }

// assumeStoresAt makes a label that nothing flows to yet allow for stores.
func (w *waits) assumeStoresAt(l label) {
	w.atLabel[l] = append(w.atLabel[l][:0], entry{latest, vectorStores, 0}, entry{latest, localAccesses, 0})
}

func (w *waits) issue(q queue, first isa.Operand, count int) {
	w.issued[q]++
	w.expect(latest, q, w.issued[q])
	for reg := range isa.Operand(count) {
		w.expect(first+reg, q, w.issued[q])
	}
}

// age returns how many instructions have followed the one that a register awaits, if it does.
func (w *waits) age(reg isa.Operand, q queue) (age uint8, isPending bool) {
	if w.queues[reg]>>q&1 == 0 {
		return 0, false
	}
	if w.tickets[reg][q] <= w.awaited[q] {
		w.queues[reg] &^= 1 << q
		return 0, false
	}
	return uint8(min(w.issued[q]-w.tickets[reg][q], isa.NoWait-1)), true
}

func (w *waits) followsTranscendental() bool {
	_, isPending := w.age(latest, transcendentals)
	return isPending
}

func (w *waits) need(n *needs, first isa.Operand, count int, queues queueSet) {
	for reg := first; reg < first+isa.Operand(count); reg++ {
		for q := queue(0); w.queues[reg]&queues>>q != 0; q++ {
			if age, isPending := w.age(reg, q); isPending && queues>>q&1 != 0 && (n[q] == 0 || age < n[q]) {
				n[q] = age + 1
			}
		}
	}
}

// queueOf returns the queue of a memory instruction.
func queueOf(in *isa.Inst, format isa.Format) queue {
	switch {
	case format == isa.SMEM:
		return scalarLoads
	case format == isa.DS:
		return localAccesses
	case in.DstType() == isa.None:
		return vectorStores
	case format == isa.Flat:
		return flatLoads
	}
	return vectorLoads
}

func isRegister(o isa.Operand) bool { return o < isa.NumSGPRs || o >= isa.V0 }

func isMemory(format isa.Format) bool {
	return format == isa.SMEM || format == isa.DS || format.IsFlat()
}

// prepare emits the waits that an instruction needs, and notes what it starts and which registers it uses.
func (e *emitter) prepare(in *isa.Inst) {
	w, info := &e.waits, in.Op.Info()
	var n needs
	reads, writes := memoryQueues, memoryQueues
	if info.Format.IsVALU() {
		reads |= 1 << transcendentals
	} else if q := queueOf(in, info.Format); isMemory(info.Format) && q <= localAccesses {
		writes &^= 1 << q // its result arrives after those before it
	}
	touch := func(first isa.Operand, t isa.Type, queues queueSet) int {
		count := t.Registers()
		if count == 0 || !isRegister(first) {
			e.usesVCC = e.usesVCC || count > 0 && first|1 == isa.VCCHi
			return 0
		}
		e.useRegisters(first, count)
		if count > 1 || w.queues[first] != 0 {
			w.need(&n, first, count, queues)
		}
		return count
	}
	for i := range in.Src {
		if info.Src[i].Type != isa.None {
			touch(in.Src[i], in.SrcType(i), reads)
		}
	}
	if info.Has(isa.ReadsDst) || in.Has(isa.DPP16) {
		writes |= reads
	}
	results := touch(in.Dst, in.DstType(), writes)
	touch(in.Carry, info.Carry.Type, writes)
	if n != (needs{}) {
		e.emitWaits(&n)
	}
	w.start(in, results)
}

// start notes that an instruction with so many words of result has issued.
func (w *waits) start(in *isa.Inst, results int) {
	switch info := in.Op.Info(); {
	case info.Format.IsVALU():
		if w.issued[transcendentals]++; w.issued[transcendentals] > w.awaited[transcendentals]+transWindow {
			w.awaited[transcendentals]++
		}
		if info.IsTranscendental() {
			for reg := range isa.Operand(results) {
				w.expect(in.Dst+reg, transcendentals, w.issued[transcendentals])
			}
			w.expect(latest, transcendentals, w.issued[transcendentals])
		}
	case in.Op.AsksHardware():
		w.issue(scalarLoads, in.Dst, results)
	case isMemory(info.Format):
		w.issue(queueOf(in, info.Format), in.Dst, results)
		if info.Format == isa.Flat {
			w.issue(scalarLoads, 0, 0) // it may be a local access, out of order
		}
		if info.Format != isa.SMEM { // it waits for the vector unit
			w.awaited[transcendentals] = w.issued[transcendentals]
		}
	}
}

// awaitQueues waits until some queues are empty.
func (e *emitter) awaitQueues(queues queueSet) {
	var n needs
	e.waits.need(&n, latest, 1, queues)
	e.emitWaits(&n)
}

func (e *emitter) emitWaits(n *needs) {
	w, vm, lgkm := &e.waits, isa.NoWait, isa.NoWait
	switch {
	case n[flatLoads] != 0:
		vm = 0
	case n[vectorLoads] != 0:
		vm = int(n[vectorLoads] - 1)
	}
	switch {
	case n[flatLoads]|n[scalarLoads] != 0:
		lgkm = 0
	case n[localAccesses] != 0:
		lgkm = int(n[localAccesses] - 1)
	}
	reach := func(q queue, left int) {
		if left != isa.NoWait && w.issued[q]-w.awaited[q] > uint32(left) {
			w.awaited[q] = w.issued[q] - uint32(left)
		}
	}
	if vm != isa.NoWait || lgkm != isa.NoWait {
		wait := isa.Wait(vm, lgkm)
		e.write(&wait, "")
		reach(vectorLoads, vm)
		reach(localAccesses, lgkm)
		if lgkm == 0 {
			reach(scalarLoads, 0)
		}
		if vm == 0 && lgkm == 0 {
			reach(flatLoads, 0)
		}
	}
	if n[vectorStores] != 0 {
		e.write(&isa.Inst{Op: isa.SWaitcntVscnt}, "")
		reach(vectorStores, 0)
	}
	if n[transcendentals] != 0 {
		e.write(&isa.Inst{Op: isa.SWaitcntDepctr, Imm: isa.AwaitVectorResults}, "")
		reach(transcendentals, 0)
	}
}

// forget makes nothing be in flight.
func (w *waits) forget() {
	for _, reg := range w.busy {
		w.queues[reg], w.isListed[reg] = 0, false
	}
	// An entry that is assumed gets a ticket between the two.
	w.busy, w.awaited = w.busy[:0], [numQueues]uint32{}
	for q := range w.issued {
		w.issued[q] = isa.NoWait
	}
	w.awaited[transcendentals] = isa.NoWait - transWindow
}

// enter starts from what may be in flight at a label.
func (w *waits) enter(l label) {
	w.forget()
	for _, pending := range w.atLabel[l] {
		w.expect(pending.reg, pending.queue, w.issued[pending.queue]-uint32(pending.age))
	}
}

// compare calls visit for everything in flight that a label does not allow for,
// with the place of its entry there, or the number of entries if it has none.
func (w *waits) compare(l label, visit func(pending entry, at int)) {
	known := w.atLabel[l]
	for i, pending := range known {
		w.index[pending.reg][pending.queue] = uint16(i + 1)
	}
	for _, reg := range w.busy {
		for q := queue(0); w.queues[reg]>>q != 0; q++ {
			age, isPending := w.age(reg, q)
			if scalarLoads <= q && q <= vectorStores {
				age = 0
			}
			if at := int(w.index[reg][q]) - 1; isPending && at < 0 {
				visit(entry{reg, q, age}, len(w.atLabel[l]))
			} else if isPending && age < known[at].age {
				visit(entry{reg, q, age}, at)
			}
		}
	}
	for _, pending := range known {
		w.index[pending.reg][pending.queue] = 0
	}
}

// flowTo makes a label allow for what is in flight, and reports whether that is news to it.
func (w *waits) flowTo(l label) (changed bool) {
	w.compare(l, func(pending entry, at int) {
		changed = true
		if at == len(w.atLabel[l]) {
			w.atLabel[l] = append(w.atLabel[l], pending)
		} else {
			w.atLabel[l][at] = pending
		}
	})
	return changed
}

// settleFor waits for what a label does not allow for.
func (e *emitter) settleFor(l label) {
	var n needs
	e.waits.compare(l, func(pending entry, _ int) { n[pending.queue] = 1 })
	e.emitWaits(&n)
}
