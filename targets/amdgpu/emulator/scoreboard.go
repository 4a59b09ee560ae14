package emulator

import "github.com/batchc/batchc/targets/amdgpu/isa"

// A queue is a stream of memory instructions that finish in order. The first three are the
// hardware's counters. Scalar loads share the counter of local memory but may pass anything, so only
// a wait for zero says anything about them.
type queue uint8

const (
	vectorLoads  = queue(isa.VMCount)
	localAccess  = queue(isa.LGKMCount)
	vectorStores = queue(isa.VSCount)
	scalarLoads  = queue(isa.NumCounters)
	numQueues    = scalarLoads + 1
)

var waitNames = [numQueues]string{vectorLoads: "vmcnt", localAccess: "lgkmcnt", scalarLoads: "lgkmcnt(0)"}

type queueSet uint8

func (s queueSet) has(q queue) bool { return s>>q&1 != 0 }

func queuesOf(in *isa.Inst) (set queueSet) {
	if in.Op.Info().Format == isa.SMEM {
		return 1 << scalarLoads
	}
	for c := range isa.NumCounters {
		if in.Counts(c) {
			set |= 1 << c
		}
	}
	return set
}

// A ticket is an instruction's position in a queue, from 1.
type ticket uint64

// A scoreboard follows what a wave has in flight. Tickets and times only grow, so it carries over
// unchanged to the wave that next uses the same slot.
type scoreboard struct {
	issued, awaited [numQueues]ticket
	finishTimes     [numQueues][isa.NoWait + 1]uint64 // of the latest tickets
	latestResult    uint64                            // when every result of the vector unit is ready

	readyTimes [isa.V0 + isa.NumVGPRs]uint64 // by operand number, as are the next two
	isLoading  [isa.V0 + isa.NumVGPRs]bool   // false if all its loads are known to be awaited
	loads      [isa.V0 + isa.NumVGPRs][2][numQueues]ticket

	stores []storeSpan // the latest to global memory, oldest first
}

// issue checks that the instruction's registers await no load, and moves the clock past its issue.
func (w *wave) issue(in *instruction) {
	if in.Op == isa.SDelayAlu { // only a hint about stalls that are counted anyway
		return
	}
	start := w.clock
	for _, use := range in.reads {
		start = max(start, w.readyTimes[use.register])
		if w.isLoading[use.register] {
			w.checkAwaited(in, use, 0, "read")
		}
	}
	finish := start + uint64(in.info.Latency.Cycles())
	w.clock = start + 1
	for _, use := range in.writes {
		if w.isLoading[use.register] {
			w.checkAwaited(in, use, in.queues&^(1<<scalarLoads), "written")
		}
		if in.queues == 0 {
			w.readyTimes[use.register] = finish
		}
	}
	if in.info.Format.IsVALU() {
		w.latestResult = max(w.latestResult, finish)
	}
	for q := queue(0); in.queues>>q != 0; q++ {
		if in.queues.has(q) {
			previous := *w.finishTime(q, w.issued[q])
			w.issued[q]++
			*w.finishTime(q, w.issued[q]) = max(finish, previous)
		}
	}
}

func (s *scoreboard) finishTime(q queue, t ticket) *uint64 {
	return &s.finishTimes[q][t%(isa.NoWait+1)]
}

// checkAwaited fails if a load to the register may be in flight, other than in the queues that keep
// it ahead of the instruction.
func (s *scoreboard) checkAwaited(in *instruction, use registerUse, ordered queueSet, verb string) {
	if in.info.Format.IsVALU() { // a load to one half may rewrite the other, which only the vector unit can see
		use.halves = bothHalves
	}
	s.isLoading[use.register] = false
	for half, tickets := range &s.loads[use.register] {
		for q := range numQueues {
			if tickets[q] <= s.awaited[q] {
				continue
			}
			s.isLoading[use.register] = true
			if use.halves>>half&1 != 0 && !ordered.has(q) {
				fail("%s is %s before its load has been waited for with %s", use.register, verb, waitNames[q])
			}
		}
	}
}

// expectLoad records that the results of the instruction just issued arrive through these queues.
func (s *scoreboard) expectLoad(in *instruction, queues queueSet) {
	for _, use := range in.writes {
		s.isLoading[use.register] = true
		for q := range numQueues {
			for half := range 2 {
				if queues.has(q) && use.halves>>half&1 != 0 {
					s.loads[use.register][half][q] = s.issued[q]
				}
			}
		}
	}
}

// await waits until no more than count instructions are left in the queue.
func (w *wave) await(q queue, count int) {
	if count == isa.NoWait || w.issued[q] <= w.awaited[q]+ticket(count) {
		return
	}
	w.awaited[q] = w.issued[q] - ticket(count)
	w.clock = max(w.clock, *w.finishTime(q, w.awaited[q]))
}

func (w *wave) executeWait(in *instruction) {
	for c := range isa.NumCounters {
		w.await(queue(c), in.Awaited(c))
	}
	if in.Awaited(isa.LGKMCount) == 0 {
		w.await(scalarLoads, 0)
	}
}

// drain waits for everything in flight.
func (w *wave) drain() {
	for q := range numQueues {
		w.await(q, 0)
	}
	w.clock = max(w.clock, w.latestResult)
}
