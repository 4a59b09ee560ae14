package emulator

import (
	"math"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

const (
	quietBit     = 1 << 51
	infinityBits = 0x7ff << 52
)

func asFloat(bits int64) float64 { return math.Float64frombits(uint64(bits)) }
func asBits(x float64) int64     { return int64(math.Float64bits(x)) }

func quietNaN() float64           { return asFloat(infinityBits | quietBit) }
func quieted(x float64) float64   { return asFloat(asBits(x) | quietBit) }
func isSignalling(x float64) bool { return math.IsNaN(x) && asBits(x)&quietBit == 0 }

func smallestNormal(t isa.Type) float64 {
	switch t {
	case isa.F16:
		return 0x1p-14
	case isa.F32:
		return 0x1p-126
	}
	return 0x1p-1022
}

// widenFloat returns the number that bits stand for in type t. A signalling NaN stays one.
func widenFloat(bits uint64, t isa.Type) float64 {
	switch t {
	case isa.F32:
		if x := math.Float32frombits(uint32(bits)); !math.IsNaN(float64(x)) {
			return float64(x)
		}
		return math.Float64frombits(bits>>31<<63 | infinityBits | bits&(1<<23-1)<<29)
	case isa.F16:
		if bits&0x7c00 == 0x7c00 {
			return math.Float64frombits(bits>>15<<63 | infinityBits | bits&(1<<10-1)<<42)
		}
		return math.Float64frombits(bits>>15<<63|bits&0x7fff<<42) * 0x1p1008 // the difference of the biases
	}
	return math.Float64frombits(bits)
}

// narrowFloat returns the bits of x rounded to nearest even in type t. A NaN becomes quiet.
func narrowFloat(x float64, t isa.Type) uint64 {
	switch {
	case t == isa.F32:
		return uint64(math.Float32bits(float32(x)))
	case t == isa.F16:
		return narrowToHalf(x)
	case math.IsNaN(x):
		x = quieted(x)
	}
	return math.Float64bits(x)
}

func narrowToHalf(x float64) uint64 {
	const infinity, quiet, overflow = 0x7c00, 0x200, 65520
	sign, magnitude := math.Float64bits(x)>>63<<15, math.Abs(x)
	switch {
	case math.IsNaN(x):
		return sign | infinity | quiet | math.Float64bits(x)>>42&0x3ff
	case magnitude >= overflow:
		return sign | infinity
	}
	// The leading bit of the significand adds the one that the exponent field lacks.
	exponent := math.Ilogb(max(magnitude, smallestNormal(isa.F16)))
	return sign | (uint64(exponent+14)<<10 + uint64(math.RoundToEven(math.Ldexp(magnitude, 10-exponent))))
}

func halfTowardZero(x float64) uint64 {
	bits := narrowToHalf(x)
	if math.Abs(widenFloat(bits, isa.F16)) > math.Abs(x) {
		bits--
	}
	return bits
}

// flushed returns the bits of a number of type t, or those of a zero of its sign if it is denormal.
func flushed(bits uint64, t isa.Type, smallest uint64) uint64 {
	if sign := uint64(1) << (t.Bits() - 1); bits&^sign < smallest {
		return bits & sign
	}
	return bits
}

// flushLimit returns the bits of the smallest number of type t that survives as the instruction's
// source or result: side is isa.KeepDenormalSources or isa.KeepDenormalResults.
func (w *wave) flushLimit(in *instruction, t isa.Type, side uint8) uint64 {
	keeps := w.mode.denormals(t)&side != 0
	switch in.Op {
	case isa.VExpF32, isa.VLogF32, isa.VRcpF32, isa.VRcpIflagF32, isa.VRsqF32, isa.VSqrtF32:
		keeps = false
	case isa.VCmpClassF16, isa.VCmpClassF32, isa.VCmpClassF64, isa.VCmpxClassF16, isa.VCmpxClassF32, isa.VCmpxClassF64,
		isa.VDivFmasF32, isa.VDivFmasF64:
		keeps = keeps || side == isa.KeepDenormalSources
	}
	if keeps {
		return 0
	}
	return narrowFloat(smallestNormal(t), t)
}

// widenFloats turns sources of type t, integer or floating-point, into float64.
func (w *wave) widenFloats(in *instruction, t isa.Type, lanes []int64) {
	if !t.IsFloat() {
		for i, n := range lanes {
			lanes[i] = asBits(float64(n))
		}
		return
	}
	if limit := w.flushLimit(in, t, isa.KeepDenormalSources); limit != 0 {
		for i, bits := range lanes {
			lanes[i] = int64(flushed(uint64(bits), t, limit))
		}
	}
	for i, bits := range lanes {
		if x := float64(math.Float32frombits(uint32(bits))); t == isa.F32 && !math.IsNaN(x) { // spares the call
			lanes[i] = asBits(x)
		} else {
			lanes[i] = asBits(widenFloat(uint64(bits), t))
		}
	}
	if w.mode&ieeeMode == 0 && in.info.Format != isa.VOPC { // every NaN then acts as a quiet one
		for i, bits := range lanes {
			lanes[i] = int64(narrowFloat(asFloat(bits), isa.F64))
		}
	}
}

// narrowFloats applies the output modifiers to float64 results, and turns them into the result type.
func (w *wave) narrowFloats(in *instruction, lanes []int64) {
	t := in.resultType
	switch {
	case !t.IsFloat():
		least, greatest := integerRange(t)
		for i, bits := range lanes {
			if lanes[i] = 0; !math.IsNaN(asFloat(bits)) {
				lanes[i] = int64(min(max(asFloat(bits), float64(least)), float64(greatest)))
			}
		}
		return
	case in.Omod != 0 || in.Has(isa.Clamp):
		for i, bits := range lanes {
			lanes[i] = asBits(w.modifyOutput(in, asFloat(bits)))
		}
	}
	for i, bits := range lanes {
		if t == isa.F32 { // spares the call
			lanes[i] = int64(math.Float32bits(float32(asFloat(bits))))
		} else {
			lanes[i] = int64(narrowFloat(asFloat(bits), t))
		}
	}
	if limit := w.flushLimit(in, t, isa.KeepDenormalResults); limit != 0 {
		for i, bits := range lanes {
			lanes[i] = int64(flushed(uint64(bits), t, limit))
		}
	}
}

func (w *wave) modifyOutput(in *instruction, x float64) float64 {
	x *= [...]float64{1, 2, 4, 0.5}[in.Omod]
	switch {
	case !in.Has(isa.Clamp):
		return x
	case math.IsNaN(x) && w.mode&dx10Clamp != 0:
		return 0
	}
	return min(max(x, 0), 1)
}
