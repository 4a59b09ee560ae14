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
	case isa.SSendmsg:
		if in.Imm != isa.ReleaseVGPRs {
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

// A floatMode is the hardware register MODE.
type floatMode uint32

const (
	roundModes         floatMode = 0xf
	denormShift32                = 4
	denormShift16And64           = 6
	dx10Clamp          floatMode = 1 << 8
	ieeeMode           floatMode = 1 << 9
	halfOverflow       floatMode = 1 << 23
)

func initialMode(d *isa.Descriptor) floatMode {
	get := func(field isa.DescriptorField) floatMode { return floatMode(d.Get(field)) }
	return get(isa.RoundMode32) | get(isa.RoundMode16And64)<<2 |
		get(isa.DenormMode32)<<denormShift32 | get(isa.DenormMode16And64)<<denormShift16And64 |
		get(isa.DX10Clamp)*dx10Clamp | get(isa.IEEEMode)*ieeeMode | get(isa.FP16Overflow)*halfOverflow
}

// denormals returns the denormal mode that applies to a type.
func (m floatMode) denormals(t isa.Type) uint8 {
	if t == isa.F32 {
		return uint8(m >> denormShift32 & 3)
	}
	return uint8(m >> denormShift16And64 & 3)
}

func (w *wave) setMode(mode floatMode) {
	if mode&(roundModes|halfOverflow) != 0 {
		fail("only rounding to nearest even, with overflow to infinity, is emulated")
	}
	w.mode = mode
}

func (w *wave) accessMode(in *instruction) {
	const modeRegister = 1
	shift, mask, value := in.Imm>>6&31, floatMode(1<<(in.Imm>>11&31+1)-1), uint64(in.Imm)
	switch {
	case in.Op == isa.SRoundMode:
		shift, mask = 0, 0xf
	case in.Op == isa.SDenormMode:
		shift, mask = denormShift32, 0xf
	case in.Imm&63 != modeRegister:
		fail("of the hardware registers, only MODE is emulated")
	case in.Op == isa.SGetregB32:
		w.setScalar(in.Dst, isa.U32, uint64(w.mode>>shift&mask))
		return
	default:
		value = w.scalar(in.Src[0], isa.U32, in.Literal)
	}
	w.setMode(w.mode&^(mask<<shift) | floatMode(value)&mask<<shift)
}
