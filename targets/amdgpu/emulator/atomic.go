package emulator

import "github.com/batchc/batchc/targets/amdgpu/isa"

// An atomicUpdate returns the bits that replace old. Only a compare-and-swap looks at expected.
type atomicUpdate func(w *wave, old, data, expected uint64) uint64

func atomicUpdateOf(in *instruction) atomicUpdate {
	choose := func(condition bool, ifTrue, ifFalse uint64) uint64 {
		if condition {
			return ifTrue
		}
		return ifFalse
	}
	name := stem(in.Op)
	switch name {
	case "swap", "storexchg":
		return func(_ *wave, _, data, _ uint64) uint64 { return data }
	case "cmpswap", "cmpstore":
		return func(_ *wave, old, data, expected uint64) uint64 { return choose(old == expected, data, old) }
	case "inc":
		return func(_ *wave, old, data, _ uint64) uint64 { return choose(old >= data, 0, old+1) }
	case "dec":
		return func(_ *wave, old, data, _ uint64) uint64 { return choose(old == 0 || old > data, data, old-1) }
	}
	// The rest are the vector unit's own operations.
	t, find := in.dataType, integerOperation
	if in.resultType = t; t.IsFloat() {
		find = floatOperation
	}
	operation, widening := find(name, in), newSource(0, t, false, false, false)
	return func(w *wave, old, data, _ uint64) uint64 {
		v := &w.operands[0]
		v.count = 1
		for i, bits := range [...]uint64{old, data} {
			if v.sources[i][0] = widening.widen(bits); t.IsFloat() {
				w.widenFloats(in, t, v.sources[i][:1])
			}
		}
		if operation(v); t.IsFloat() {
			w.narrowFloats(in, v.result[:1])
		}
		return uint64(v.result[0])
	}
}

func (w *wave) updateAtomically(in *instruction, lane int, address uint64, memory []byte) {
	if address%in.dataSize != 0 {
		fail("an atomic operation on %d bytes at %#x, which is not aligned", in.dataSize, address)
	}
	t := in.dataType
	expected := w.laneValue(in.Src[1], t.Registers(), t, lane)
	if in.info.Format == isa.DS {
		expected = w.laneValue(in.Src[2], 0, in.SrcType(2), lane)
	}
	old := littleEndian(memory)
	putLittleEndian(memory, in.update(w, old, w.laneValue(in.Src[1], 0, t, lane), expected))
	for i := range in.DstType().Registers() {
		w.vector(in.Dst, i)[lane] = uint32(old >> (32 * i))
	}
}
