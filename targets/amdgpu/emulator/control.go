package emulator

import "github.com/batchc/batchc/targets/amdgpu/isa"

// executeControl runs the instructions that steer the wave rather than compute. Hints do nothing.
func (w *wave) executeControl(in *instruction) {
	const debugTrap = 3
	switch in.Op {
	case isa.SWaitcnt, isa.SWaitcntVscnt, isa.SWaitcntVmcnt, isa.SWaitcntLgkmcnt:
		w.executeWait(in)
	case isa.SWaitcntDepctr:
		if awaitsVectorResults(in) {
			w.clock = max(w.clock, w.latestResult)
		}
	case isa.SNop:
		w.clock += uint64(in.Imm & 0xf)
	case isa.SDcacheInv:
		w.memory.epoch++
	case isa.SBarrier:
		w.state = atBarrier
	case isa.SEndpgm:
		w.drain()
		w.state = ended
	case isa.SSendmsg, isa.SSendmsgRtnB32, isa.SSendmsgRtnB64:
		if in.Op.AsksHardware() || in.Imm != isa.ReleaseVGPRs {
			fail("this message is not supported")
		}
		w.vgprCount = 0
	case isa.STrap, isa.SSethalt:
		if in.Op == isa.SSethalt || in.Imm != debugTrap { // with no debugger, a debug trap does nothing
			fail("the kernel trapped")
		}
	case isa.SCodeEnd:
		fail("the wave ran past the end of the code")
	case isa.SGetpcB64:
		w.setScalar(in.Dst, isa.U64, w.next)
	case isa.SRoundMode, isa.SDenormMode, isa.SGetregB32, isa.SSetregB32, isa.SSetregImm32B32:
		w.accessMode(in)
	default:
		if in.info.Has(isa.Jumps) && w.isTaken(in.Op) {
			w.jump(in)
		}
	}
}

func (w *wave) isTaken(op isa.Op) bool {
	switch op {
	case isa.SCbranchScc0, isa.SCbranchScc1:
		return (w.scalars[isa.SCC] == 0) == (op == isa.SCbranchScc0)
	case isa.SCbranchVccz, isa.SCbranchVccnz:
		return (w.scalars[isa.VCC] == 0) == (op == isa.SCbranchVccz)
	case isa.SCbranchExecz, isa.SCbranchExecnz:
		return (w.exec() == 0) == (op == isa.SCbranchExecz)
	}
	return true
}

func (w *wave) jump(in *instruction) {
	target := w.next + 4*uint64(in.Imm)
	if !in.info.Has(isa.Immediate) {
		target = w.scalar(in.Src[0], isa.U64, 0)
	}
	if w.program.code.slice(target, 4) == nil || target%4 != 0 {
		fail("a jump to %#x, where there is no instruction", target)
	}
	if in.info.Dst.Type != isa.None {
		w.setScalar(in.Dst, isa.U64, w.next)
	}
	w.next = target
	w.clock += uint64(in.info.Latency.Cycles()) - 1
}
