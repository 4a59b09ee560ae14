package emulator

import (
	"math/bits"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

func (w *wave) executeCrossLane(in *instruction) {
	scalar := func(i int) uint32 { return uint32(w.scalar(in.Src[i], isa.U32, in.Literal)) }
	first := w.vector(in.Src[0], 0)
	switch in.Op {
	case isa.VReadfirstlaneB32: // with no lane on, the first is read
		w.setScalar(in.Dst, isa.U32, uint64(first[bits.TrailingZeros32(uint32(w.exec()))%isa.WaveSize]))
	case isa.VReadlaneB32:
		w.setScalar(in.Dst, isa.U32, uint64(first[scalar(1)%isa.WaveSize]))
	case isa.VWritelaneB32:
		w.vector(in.Dst, 0)[scalar(1)%isa.WaveSize] = scalar(0)
	case isa.VPermlane16B32, isa.VPermlanex16B32:
		selectors, otherRow := uint64(scalar(1))|uint64(scalar(2))<<32, 16*int(toInt(in.Op == isa.VPermlanex16B32))
		fetchesInactive, fillsZero := in.OpSel&1 != 0, in.OpSel&2 != 0
		w.gather(in, first, fetchesInactive, fillsZero, func(lane int) int {
			return (lane&16 ^ otherRow) | int(selectors>>(lane%16*4)&15)
		})
	case isa.DSSwizzleB32:
		w.gather(in, first, false, true, swizzlePattern(int(in.Imm)))
	case isa.DSBpermuteB32:
		w.gather(in, w.vector(in.Src[1], 0), false, true, func(lane int) int { return addressedLane(first[lane], in.Imm) })
	case isa.DSPermuteB32:
		var received vgpr
		for lane := range w.exec().lanes {
			received[addressedLane(first[lane], in.Imm)] = w.vector(in.Src[1], 0)[lane]
		}
		w.gather(in, &received, true, false, func(lane int) int { return lane })
	}
	if in.queues != 0 {
		w.expectLoad(in, in.queues)
	}
}

func addressedLane(address uint32, offset int32) int {
	return int((address + uint32(offset)) / 4 % isa.WaveSize)
}

// gather gives each active lane of the result the value of the lane that pattern names. If that lane
// is off and is not fetched all the same, the result is zero or stays as it was.
func (w *wave) gather(in *instruction, from *vgpr, fetchesInactive, fillsZero bool, pattern func(lane int) int) {
	result := *w.vector(in.Dst, 0)
	for lane := range w.exec().lanes {
		if other := pattern(lane); fetchesInactive || w.exec().has(other) {
			result[lane] = from[other]
		} else if fillsZero {
			result[lane] = 0
		}
	}
	*w.vector(in.Dst, 0) = result
}

func swizzlePattern(control int) func(lane int) int {
	const quadMode, rotateMode, fftMode = 0x8000, 0xc000, 0xe000
	and, or, xor := control&31, control>>5&31, control>>10&31
	switch {
	case control < quadMode:
		return func(lane int) int { return (lane&and | or) ^ xor }
	case control < rotateMode:
		return func(lane int) int { return quadLane(lane, control) }
	case control >= fftMode:
		fail("the FFT mode of ds_swizzle_b32 is not emulated")
	}
	if control>>10&1 != 0 {
		or = -or
	}
	return func(lane int) int { return lane&and | (lane+or)&^and&31 }
}

func quadLane(lane, selectors int) int { return lane&^3 | selectors>>(lane%4*2)&3 }

// shuffle applies DPP to the first source, and switches off the lanes that it leaves unwritten.
func shuffle(in *isa.Inst, s *source, v *operands) {
	unshuffled, active, controls := v.sources[0], v.written, in.RowControls()
	for lane := range active.lanes {
		other, isWritten, fillsZero := lane&^7|int(in.DPP>>(lane%8*3)&7), true, true
		if in.Has(isa.DPP16) {
			other, fillsZero = rowLane(lane, controls), controls.ZeroFill
			isWritten = controls.RowMask>>(lane/16)&(controls.BankMask>>(lane%16/4))&1 != 0
		}
		if other >= 0 && (active.has(other) || in.Has(isa.FetchInactive)) {
			v.sources[0][lane] = unshuffled[other]
		} else {
			v.sources[0][lane], isWritten = s.widen(0), isWritten && fillsZero
		}
		if !isWritten {
			v.written &^= 1 << lane
		}
	}
}

// rowLane returns the lane that a lane reads under DPP16, or -1 if that would lie outside its row.
func rowLane(lane int, controls isa.RowControls) int {
	position, amount := lane%16, int(controls.Amount)
	switch controls.Pattern {
	case isa.QuadPermute:
		return quadLane(lane, amount)
	case isa.RowShiftLeft:
		position += amount
	case isa.RowShiftRight:
		position -= amount
	case isa.RowRotateRight:
		position = (position - amount) & 15
	case isa.RowMirror:
		position ^= 15 >> amount
	case isa.RowShare:
		position = amount
	case isa.RowXor:
		position ^= amount
	default:
		fail("gfx1100 has no such DPP pattern")
	}
	if position < 0 || position > 15 {
		return -1
	}
	return lane&16 | position
}
