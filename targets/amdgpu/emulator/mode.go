package emulator

import "github.com/batchc/batchc/targets/amdgpu/isa"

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
