package isa

// A Counter counts a wave's memory instructions that have not finished.
type Counter uint8

// The counters. Those on one counter finish in order, except that a scalar load may pass anything.
const (
	VMCount   Counter = iota // vector memory instructions that return data
	LGKMCount                // local and scalar memory
	VSCount                  // vector memory instructions that return nothing
	NumCounters
)

// NoWait is the largest value of every counter, so waiting for it never waits.
const NoWait = 63

// Counts reports whether the instruction adds one to the counter until it finishes. A Flat
// instruction is on two counters, because its address may lie in local memory.
func (in *Inst) Counts(c Counter) bool {
	format := in.Op.Info().Format
	if c == LGKMCount {
		return format == SMEM || format == DS || format == Flat || in.Op.AsksHardware()
	}
	return format.IsFlat() && (c == VMCount) == (in.DstType() != None)
}

// AsksHardware reports whether op sends a message whose answer arrives as a scalar load does.
func (op Op) AsksHardware() bool { return op == SSendmsgRtnB32 || op == SSendmsgRtnB64 }

// Wait returns the s_waitcnt that waits until VMCount is at most vm and LGKMCount at most lgkm.
func Wait(vm, lgkm int) Inst {
	const noExportWait = 7
	return Inst{Op: SWaitcnt, Imm: int32(vm<<10 | lgkm<<4 | noExportWait)}
}

// Awaited returns the value to which the instruction waits for the counter to fall, or NoWait.
func (in *Inst) Awaited(c Counter) int {
	switch {
	case in.Op == SWaitcnt && c == VMCount:
		return int(in.Imm>>10) & NoWait
	case in.Op == SWaitcnt && c == LGKMCount:
		return int(in.Imm>>4) & NoWait
	case in.Op == [...]Op{VMCount: SWaitcntVmcnt, LGKMCount: SWaitcntLgkmcnt, VSCount: SWaitcntVscnt}[c]:
		return int(in.Imm) & NoWait
	}
	return NoWait
}

// namesNull reports whether op waits on one counter. Such an instruction has a register field that must say Null.
func (op Op) namesNull() bool { return SWaitcntVscnt <= op && op <= SWaitcntLgkmcnt }

// Values of Imm with a meaning of their own.
const (
	// AwaitVectorResults makes s_waitcnt_depctr wait until every vector instruction has written its result.
	AwaitVectorResults = 0x0f9f
	// ReleaseVGPRs makes s_sendmsg hand the wave's vector registers back ahead of s_endpgm.
	ReleaseVGPRs = 3
	// GetRealTime makes s_sendmsg_rtn_b64 read the clock of constant rate.
	GetRealTime = 0x83
)
