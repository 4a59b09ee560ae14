package emulator

import (
	"math/bits"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// values holds a widened number for each lane: an integer, or the bits of a float64.
type values [isa.WaveSize]int64

// operands is the workspace of one operation. The scalar unit uses only the first lane.
type operands struct {
	count   int // lanes from here on are switched off
	sources [3]values
	result  values
	written laneMask // the lanes that take their result
	flags   laneMask // the second result
}

// An operation computes the result from the sources.
type operation func(*operands)

// A flagRule gives a lane's carry, or SCC, from its sources and its result before narrowing.
type flagRule func(a, b, c, result int64) bool

// arithmetic is how an instruction of the scalar or vector unit computes.
type arithmetic struct {
	sources     []source
	highSources []source // of a packed instruction's second half
	operation   operation
	flagRule    flagRule
	isFloat     bool     // the operation works on float64
	resultType  isa.Type // of one element
	resultHalf  halves
}

// A source is where an operand comes from and how it is widened: the bits are shifted down, masked
// (which applies abs), flipped (neg), and moved by a bias that extends the sign.
type source struct {
	operand          isa.Operand
	slot, element    isa.Type
	shift            uint8
	mask, flip, bias uint64
	literal          uint32
}

func newSource(o isa.Operand, slot isa.Type, isHigh, abs, neg bool) source {
	s := source{operand: o, slot: slot, element: slot.Element()}
	sign := uint64(1) << (s.element.Bits() - 1)
	s.mask = sign<<1 - 1
	if isHigh && s.element.Bits() == 16 {
		s.shift = 16
	}
	if abs {
		s.mask &^= sign
	}
	if neg {
		s.flip = sign
	}
	if slot.IsSigned() {
		s.flip, s.bias = s.flip^sign, sign
	}
	return s
}

func (s *source) widen(raw uint64) int64 { return int64(raw>>(s.shift&63)&s.mask ^ s.flip - s.bias) }

// prepareArithmetic orders the sources as the operations expect them: the table's, the immediate,
// the old result, EXEC, and SCC last of the three.
func (in *instruction) prepareArithmetic() {
	info := in.info
	in.listSources()
	implicit := func(o isa.Operand, t isa.Type, isHigh bool) {
		in.sources = append(in.sources, newSource(o, t, isHigh, false, false))
	}
	if info.Has(isa.Immediate) {
		implicit(isa.Literal, max(info.Dst.Type, info.Src[0].Type), false)
		in.sources[len(in.sources)-1].literal = uint32(in.Imm)
	}
	if info.Has(isa.ReadsDst) && !info.Has(isa.Mixed) {
		implicit(in.Dst, info.Dst.Type, in.OpSel&isa.DstHigh != 0)
	}
	if info.Has(isa.WritesExec) && info.Format.IsSALU() {
		implicit(isa.Exec, isa.U32, false)
	}
	if info.Has(isa.ReadsSCC) {
		implicit(isa.SCC, isa.U32, false)
	}

	in.resultType, in.resultHalf = info.Dst.Type.Element(), in.half(info.Dst.Type, in.OpSel&isa.DstHigh != 0)
	if info.Has(isa.LowHalf | isa.HighHalf) {
		in.resultHalf = in.dataHalf()
	}
	name := stem(in.Op)
	if info.Dst.Type.IsFloat() || info.Src[0].Type.IsFloat() {
		in.operation = floatOperation(name, in)
		in.isFloat = in.operation != nil
	}
	if !in.isFloat {
		in.operation = integerOperation(name, in)
	}
	if info.Carry.Type != isa.None || info.Has(isa.WritesSCC) {
		in.flagRule = flagRuleOf(name, in)
	}
	switch {
	case in.operation == nil:
		fail("%s is not emulated", in.Op)
	case info.Format.IsSALU():
		in.execute = (*wave).executeScalar
	case info.Has(isa.EarlyClobber) && in.Dst == in.Src[2]+1:
		in.execute = (*wave).executeClobbering
	case in.highSources != nil:
		in.execute = (*wave).executePacked
	default:
		in.execute = (*wave).executeVector
	}
}

func (in *instruction) listSources() {
	for i, slot := range in.info.Src {
		if slot.Type == isa.None {
			break
		}
		has := func(modifier uint8) bool { return modifier>>i&1 != 0 }
		o, t, abs, neg := in.Src[i], slot.Type, has(in.Abs), has(in.Neg)
		switch {
		case t != t.Element():
			high := newSource(o, t, has(in.OpSelHi), false, abs)
			high.literal, abs = in.Literal, false
			in.highSources = append(in.highSources, high)
		case in.info.Has(isa.Mixed) && has(in.OpSelHi):
			t = isa.F16
		case in.info.Format == isa.VOP3P && !in.info.Has(isa.Mixed): // a dot product has its own use for neg
			abs, neg = false, false
		}
		s := newSource(o, t, has(in.OpSel), abs, neg)
		s.literal = in.Literal
		in.sources = append(in.sources, s)
	}
}

func (w *wave) executeScalar(in *instruction) {
	v := &w.operands[0]
	v.count = 1
	for i := range in.sources {
		s := &in.sources[i]
		v.sources[i][0] = s.widen(w.scalar(s.operand, s.slot, s.literal))
	}
	in.operation(v)
	result := uint64(v.result[0])
	if in.flagRule != nil {
		w.scalars[isa.SCC] = uint32(toInt(in.flagRule(v.sources[0][0], v.sources[1][0], v.sources[2][0], v.result[0])))
	}
	if in.info.Has(isa.WritesExec) {
		old := w.scalars[isa.Exec]
		w.scalars[isa.Exec] = uint32(result)
		if in.Op != isa.SAndNot0WrexecB32 && in.Op != isa.SAndNot1WrexecB32 {
			result = uint64(old)
		}
	}
	if in.resultType != isa.None {
		w.setScalar(in.Dst, in.resultType, result)
	}
}

func (w *wave) executeVector(in *instruction) { w.executeInto(in, &w.operands[0]) }

// executeClobbering runs an instruction whose result starts on the high half of a source, which the
// hardware may overwrite before it is read.
func (w *wave) executeClobbering(in *instruction) {
	for lane := range w.exec().lanes {
		w.vector(in.Dst, 0)[lane] = poisonWord
	}
	w.executeVector(in)
}

func (w *wave) executePacked(in *instruction) {
	w.compute(in, in.sources, &w.operands[0])
	w.compute(in, in.highSources, &w.operands[1])
	w.commit(in, lowHalf, &w.operands[0])
	w.commit(in, highHalf, &w.operands[1])
}

func (w *wave) executePair(in *instruction) {
	w.compute(in, in.sources, &w.operands[0])
	w.executeInto(in.partner, &w.operands[1])
	w.commit(in, bothHalves, &w.operands[0])
}

func (w *wave) executeInto(in *instruction, v *operands) {
	w.compute(in, in.sources, v)
	w.commit(in, in.resultHalf, v)
}

// compute works out a vector instruction's results, and changes no register.
func (w *wave) compute(in *instruction, sources []source, v *operands) {
	v.written = w.exec()
	v.count = bits.Len32(uint32(v.written))
	isShuffled := in.Has(isa.DPP16 | isa.DPP8)
	if isShuffled {
		v.count = isa.WaveSize
	}
	for i := range sources {
		lanes := v.sources[i][:v.count]
		w.read(&sources[i], lanes)
		if i == 0 && isShuffled {
			shuffle(&in.Inst, &sources[0], v)
		}
		if in.isFloat {
			w.widenFloats(in, sources[i].element, lanes)
		}
	}
	if in.info.Has(isa.ReadsVCC) {
		v.flags = laneMask(w.scalars[isa.VCC])
	}
	in.operation(v)
	if in.flagRule != nil {
		v.flags = 0
		for lane := range v.written.lanes {
			v.flags |= laneMask(toInt(in.flagRule(v.sources[0][lane], v.sources[1][lane], v.sources[2][lane], v.result[lane]))) << lane
		}
	}
	switch results := v.result[:v.count]; {
	case in.info.Format == isa.VOPC:
	case in.isFloat:
		w.narrowFloats(in, results)
	case in.Has(isa.Clamp):
		least, greatest := integerRange(in.resultType)
		for i, result := range results {
			results[i] = min(max(result, least), greatest)
		}
	}
}

// read widens a source into the first lanes.
func (w *wave) read(from *source, lanes []int64) {
	s := *from // a copy stays in registers
	switch {
	case s.slot == isa.Mask:
		mask := w.scalar(s.operand, isa.Mask, 0)
		for lane := range lanes {
			lanes[lane] = int64(mask >> (lane & 63) & 1)
		}
	case s.operand < isa.V0:
		fill(lanes, s.widen(w.scalar(s.operand, s.slot, s.literal)))
	case s.slot.Bits() == 64:
		high := w.vector(s.operand, 1)[:len(lanes)]
		for lane, low := range w.vector(s.operand, 0)[:len(lanes)] {
			lanes[lane] = s.widen(uint64(low) | uint64(high[lane])<<32)
		}
	case s.mask == 1<<32-1 && s.flip == 0: // the commonest case by far
		for lane, raw := range w.vector(s.operand, 0)[:len(lanes)] {
			lanes[lane] = int64(raw)
		}
	default:
		for lane, raw := range w.vector(s.operand, 0)[:len(lanes)] {
			lanes[lane] = s.widen(uint64(raw))
		}
	}
}

// commit writes what compute worked out. A lane mask gets 0 for the lanes that are switched off.
func (w *wave) commit(in *instruction, half halves, v *operands) {
	if in.info.Format == isa.VOPC {
		var mask laneMask
		for lane, result := range v.result[:v.count] {
			mask |= laneMask(toInt(result != 0)) << (lane & 31)
		}
		target := in.Dst
		if in.info.Has(isa.WritesExec) {
			target = isa.Exec
		}
		w.setScalar(target, isa.Mask, uint64(mask&v.written))
		return
	}
	if in.flagRule != nil {
		w.setScalar(in.Carry, isa.Mask, uint64(v.flags))
	}
	for part := range in.resultType.Registers() {
		register, shift := w.vector(in.Dst, part), 32*part&63
		switch {
		case half != bothHalves:
			for lane := range v.written.lanes {
				register[lane] = half.insert(register[lane], uint32(v.result[lane]))
			}
		case v.written == 1<<isa.WaveSize-1:
			for lane := range register {
				register[lane] = uint32(v.result[lane] >> shift)
			}
		default:
			for lane := range v.written.lanes {
				register[lane] = uint32(v.result[lane] >> shift)
			}
		}
	}
}

// insert returns word with these halves replaced by the low bits of value.
func (h halves) insert(word, value uint32) uint32 {
	if h == bothHalves {
		return value
	}
	return word&^(0xffff<<h.shift()) | value&0xffff<<h.shift()
}

func (w *wave) executeSwap(in *instruction) {
	first, second := in.writes[0], in.writes[1]
	a, b := w.vector(first.register, 0), w.vector(second.register, 0)
	for lane := range w.exec().lanes {
		fromA, fromB := a[lane]>>first.halves.shift(), b[lane]>>second.halves.shift()
		a[lane] = first.halves.insert(a[lane], fromB)
		b[lane] = second.halves.insert(b[lane], fromA)
	}
}
