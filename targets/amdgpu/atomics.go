package amdgpu

import (
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// scope says which threads an atomic operation synchronizes with. The code follows
// the memory model of AMDGPUUsage for work-groups that span two compute units.
type scope uint8

const (
	waveScope scope = iota
	groupScope
	deviceScope
)

func (s *selector) scopeOf(row columnar.Row) scope {
	name := s.b.Module.Strings.Get(columnar.SyncScope(s.b.Aux[row]))
	switch strings.TrimSuffix(strings.TrimSuffix(name, "one-as"), "-") {
	case "singlethread", "wavefront":
		return waveScope
	case "workgroup":
		if s.fn.isOneWave() {
			return waveScope
		}
		return groupScope
	case "", "agent", "cluster":
	default:
		s.refuse("the synchronization scope %q", name)
	}
	return deviceScope
}

// await waits for the accesses in some queues. Even for none, it keeps later passes from moving any across it.
func (s *selector) await(queues queueSet) { s.endRow(opAwait, 0, int64(queues), 0) }

// release waits until other threads of a scope can see all that the wave has done.
func (s *selector) release(within scope) {
	if within == waveScope {
		s.await(0)
	} else {
		s.await(memoryQueues)
	}
}

// acquire waits for the same, and then empties the caches that others of the scope do not share.
func (s *selector) acquire(within scope) {
	s.release(within)
	if within == deviceScope {
		s.compute(isa.BufferGl1Inv)
	}
	if within != waveScope {
		s.compute(isa.BufferGl0Inv)
	}
}

// barrier has no code in a group of one wave, whose lanes run in step.
func (s *selector) barrier([]columnar.Value) value {
	if s.fn.isOneWave() {
		s.await(0)
		return 0
	}
	return s.compute(isa.SBarrier)
}

func (s *selector) selectFence(row columnar.Row) {
	if s.b.Flags[row].Ordering() == columnar.Release {
		s.release(s.scopeOf(row))
	} else {
		s.acquire(s.scopeOf(row))
	}
}

// orderedAccess emits a volatile or atomic access, with the waits and cache controls that it needs.
func (s *selector) orderedAccess(row columnar.Row, p place, access func(machine.Mode)) {
	op, flags := s.b.Op[row], s.b.Flags[row]
	ordering, within := flags.Ordering(), waveScope
	if ordering != columnar.NotAtomic && p.space != private {
		within = s.scopeOf(row)
		if p.space == local {
			within = min(within, groupScope)
		}
	}
	failure := columnar.NotAtomic
	if op == columnar.OpCmpXchg {
		failure = flags.FailureOrdering()
	}
	var options isa.Options
	isVolatile := flags&columnar.FlagVolatile != 0 && p.space != local && (op == columnar.OpLoad || op == columnar.OpStore)
	if isVolatile {
		options = isa.DLC
	}
	if op == columnar.OpLoad && p.space != local && (isVolatile || within != waveScope && ordering != columnar.Unordered) {
		options |= isa.GLC
	}
	if ordering >= columnar.Release || failure == columnar.SeqCst {
		s.release(within)
	}
	access(withOptions(options))
	switch {
	case op != columnar.OpStore && (ordering >= columnar.Acquire && ordering != columnar.Release || failure >= columnar.Acquire):
		s.acquire(within)
	case isVolatile:
		s.await(memoryQueues)
	default:
		s.await(0)
	}
}

// atomicOps holds an operation's instructions for one word and for two. Those for
// local memory return the old value.
type atomicOps [2]memoryOps

var (
	compareExchanges = atomicOps{{isa.GlobalAtomicCmpswapB32, isa.DSCmpstoreRtnB32}, {isa.GlobalAtomicCmpswapB64, isa.DSCmpstoreRtnB64}}
	modifications    = [len(columnar.RMWNames)]atomicOps{
		columnar.RMWXchg:     {{isa.GlobalAtomicSwapB32, isa.DSStorexchgRtnB32}, {isa.GlobalAtomicSwapB64, isa.DSStorexchgRtnB64}},
		columnar.RMWAdd:      {{isa.GlobalAtomicAddU32, isa.DSAddRtnU32}, {isa.GlobalAtomicAddU64, isa.DSAddRtnU64}},
		columnar.RMWSub:      {{isa.GlobalAtomicSubU32, isa.DSSubRtnU32}, {isa.GlobalAtomicSubU64, isa.DSSubRtnU64}},
		columnar.RMWAnd:      {{isa.GlobalAtomicAndB32, isa.DSAndRtnB32}, {isa.GlobalAtomicAndB64, isa.DSAndRtnB64}},
		columnar.RMWOr:       {{isa.GlobalAtomicOrB32, isa.DSOrRtnB32}, {isa.GlobalAtomicOrB64, isa.DSOrRtnB64}},
		columnar.RMWXor:      {{isa.GlobalAtomicXorB32, isa.DSXorRtnB32}, {isa.GlobalAtomicXorB64, isa.DSXorRtnB64}},
		columnar.RMWMax:      {{isa.GlobalAtomicMaxI32, isa.DSMaxRtnI32}, {isa.GlobalAtomicMaxI64, isa.DSMaxRtnI64}},
		columnar.RMWMin:      {{isa.GlobalAtomicMinI32, isa.DSMinRtnI32}, {isa.GlobalAtomicMinI64, isa.DSMinRtnI64}},
		columnar.RMWUMax:     {{isa.GlobalAtomicMaxU32, isa.DSMaxRtnU32}, {isa.GlobalAtomicMaxU64, isa.DSMaxRtnU64}},
		columnar.RMWUMin:     {{isa.GlobalAtomicMinU32, isa.DSMinRtnU32}, {isa.GlobalAtomicMinU64, isa.DSMinRtnU64}},
		columnar.RMWUIncWrap: {{isa.GlobalAtomicIncU32, isa.DSIncRtnU32}, {isa.GlobalAtomicIncU64, isa.DSIncRtnU64}},
		columnar.RMWUDecWrap: {{isa.GlobalAtomicDecU32, isa.DSDecRtnU32}, {isa.GlobalAtomicDecU64, isa.DSDecRtnU64}},
	}
)

// selectAtomic selects an atomicrmw or a cmpxchg.
func (s *selector) selectAtomic(row columnar.Row) {
	b := s.b
	p, ops, data := s.placeOf(b.Operand(row, 0)), &compareExchanges, s.operand(1)
	size, isExchange := wordsIn(data)-1, b.Op[row] == columnar.OpCmpXchg
	var expected value
	if !isExchange {
		ops = &modifications[b.Flags[row].RMW()]
	} else if expected, data = data, s.operand(2); p.space != local {
		data = s.list(s.appendWords(s.appendWords(nil, data), expected)...)
	}
	op, f := ops[size].in(p.space), form{discard: s.rows[row].uses == 0}
	switch {
	case p.space != local && !f.discard:
		f.mode = withOptions(isa.GLC)
	case p.space == local && f.discard:
		if silent := op - isa.DSAddRtnU32 + isa.DSAddU32; silent.Info().IsAtomic() {
			op = silent
		} else {
			f.discard = false
		}
	}
	var old value
	s.orderedAccess(row, p, func(machine.Mode) { old = s.access(op, f, p, data, expected) })
	if isExchange && !f.discard {
		old = s.list(old|isShared, s.compare(columnar.IntEQ, old, expected))
	}
	s.set(row, old)
}
