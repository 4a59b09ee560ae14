package amdgpu

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// The codes that s_trap passes to the runtime's handler.
const (
	trapCode      = 2
	debugTrapCode = 3
)

// intrinsic returns the result of a call of an intrinsic, if it has one.
func (s *selector) intrinsic(row columnar.Row) value {
	id, args := s.b.IntrinsicOf(row), s.b.Args(row)
	switch {
	case id.Is(columnar.IntrinsicNoCode), id == columnar.IntrinsicPrefetch, id == columnar.IntrinsicVAEnd:
	case id == columnar.IntrinsicOther:
		return s.selectBuiltin(row)
	case columnar.IntrinsicAbs <= id && id < columnar.IntrinsicSqrt:
		return s.integerIntrinsic(id, s.bitsOf(s.b.Type[row]), args)
	case columnar.IntrinsicSqrt <= id && id < columnar.IntrinsicConstrained:
		return s.floatIntrinsic(id, args)
	case id == columnar.IntrinsicTrap, id == columnar.IntrinsicUBSanTrap:
		s.emit(form{op: opcodeOf(isa.STrap), imm: trapCode})
	case id == columnar.IntrinsicDebugTrap:
		s.emit(form{op: opcodeOf(isa.STrap), imm: debugTrapCode})
	case id == columnar.IntrinsicStackSave:
		return s.copyTo(fixed(stackPointer), classScalar)
	case id == columnar.IntrinsicStackRestore:
		s.emit(form{op: opSetStack, discard: true}, s.value(args[0]))
	case id == columnar.IntrinsicVAStart:
		s.startList(args[0])
	case id == columnar.IntrinsicVACopy:
		s.copyList(args[0], args[1])
	case id == columnar.IntrinsicReadRegister, id == columnar.IntrinsicReadVolatileRegister:
		return s.resize(s.readRegister(registerName(s.b, row)), 32, s.bitsOf(s.b.Type[row]), false)
	case id == columnar.IntrinsicReadSteadyCounter:
		return s.emit(form{op: opcodeOf(isa.SSendmsgRtnB64), imm: isa.GetRealTime})
	case id == columnar.IntrinsicReadCycleCounter:
		return s.widen(s.readHardware(isa.HardwareField(isa.CycleRegister, 0, isa.CycleBits)), false)
	default:
		s.refuseRow()
	}
	return 0
}

// registerName returns the register that a call of llvm.read_register names.
func registerName(b *columnar.Batch, row columnar.Row) string {
	return metadataText(&b.Scope, b.Tuple(b.Args(row)[0]), 0)
}

func (s *selector) readRegister(name string) value {
	switch name {
	case "exec", "exec_lo":
		return s.currentLanes()
	case "exec_hi":
		return zero
	}
	s.refuse("llvm.read_register of %q", name)
	return 0
}

// readHardware reads a field of a hardware register. That may be a clock, so nothing moves across it.
func (s *selector) readHardware(field int32) value {
	s.await(0)
	defer s.await(0)
	return s.emit(form{op: opcodeOf(isa.SGetregB32), imm: field})
}

func (s *selector) integerIntrinsic(id columnar.Intrinsic, width int, args []columnar.Value) value {
	x := s.value(args[0]) | isShared
	switch id {
	case columnar.IntrinsicAbs:
		if x = s.extend(x, width, true); !x.isVector() {
			return s.compute(isa.SAbsI32, x)
		}
		return s.minMax(columnar.IntrinsicSMax, x, s.sub(zero, x))
	case columnar.IntrinsicSMax, columnar.IntrinsicSMin, columnar.IntrinsicUMax, columnar.IntrinsicUMin:
		isSigned := id <= columnar.IntrinsicSMin
		return s.minMax(id, s.extend(x, width, isSigned), s.extend(s.value(args[1]), width, isSigned))
	case columnar.IntrinsicSAddSat, columnar.IntrinsicUAddSat, columnar.IntrinsicSSubSat, columnar.IntrinsicUSubSat:
		// A narrow integer saturates as a word does once it is in the word's highest bits.
		variant := id - columnar.IntrinsicSAddSat
		op := [...]isa.Op{isa.VAddNcI32, isa.VAddNcU32, isa.VSubNcI32, isa.VSubNcU32}[variant]
		result := s.emit(form{op: opcodeOf(op), mode: withOptions(isa.Clamp)},
			s.shiftBy(columnar.OpShl, x, 32-width), s.shiftBy(columnar.OpShl, s.value(args[1]), 32-width))
		return s.shiftBy(columnar.OpLShr, result, 32-width)
	case columnar.IntrinsicFShl, columnar.IntrinsicFShr:
		return s.funnelShift(id == columnar.IntrinsicFShl, x, s.value(args[1]), s.low(s.value(args[2])))
	case columnar.IntrinsicBSwap:
		return s.reversed(x, func(word value) value { return s.compute(isa.VPermB32, zero, word, constant(0x00010203)) })
	case columnar.IntrinsicBitReverse:
		return s.reversed(x, func(word value) value { return s.unary(isa.SBrevB32, isa.VBfrevB32, word) })
	case columnar.IntrinsicCtPop:
		return s.resize(s.countOnes(x), 32, width, false)
	case columnar.IntrinsicCtlz, columnar.IntrinsicCttz:
		return s.resize(s.countZeros(x, id == columnar.IntrinsicCtlz, s.value(args[1]).is(zero)), 32, width, false)
	}
	s.refuseRow()
	return 0
}

// minMax computes smax, smin, umax or umin of words.
func (s *selector) minMax(id columnar.Intrinsic, a, b value) value {
	ops := [...][3]isa.Op{{isa.SMaxI32, isa.VMaxI32, isa.VMax3I32}, {isa.SMinI32, isa.VMinI32, isa.VMin3I32},
		{isa.SMaxU32, isa.VMaxU32, isa.VMax3U32}, {isa.SMinU32, isa.VMinU32, isa.VMin3U32}}[id-columnar.IntrinsicSMax]
	width := max(a.width(), b.width())
	if id == columnar.IntrinsicUMin {
		width = min(a.width(), b.width())
	}
	return s.fuse(ops[0], ops[1], a, b, fusion{ops[1], ops[2]}).within(width) | a&b&(signedByte|signedShort)
}

// reversed exchanges the words of a value of one or two, and maps each.
func (s *selector) reversed(v value, reverse func(value) value) value {
	if v.kind() == inList {
		v = s.pair(s.item(v, 1), s.item(v, 0))
	}
	return s.eachWord(v, reverse)
}

// countBits is the width of a count of bits.
const countBits = 7

func (s *selector) countOnes(v value) value {
	count := zero
	for _, word := range s.appendWords(nil, v) {
		if word.isVector() {
			count = s.compute(isa.VBcntU32B32, word, count)
		} else {
			count = s.add(s.compute(isa.SBcnt1I32B32, word), count)
		}
	}
	return count.within(countBits)
}

// countZeros counts from the top or from the bottom. The instructions give all ones for zero.
func (s *selector) countZeros(v value, fromTop, mayBeZero bool) value {
	scalarOp, vectorOp := isa.SCtzI32B32, isa.VCtzI32B32
	if fromTop {
		scalarOp, vectorOp = isa.SClzI32U32, isa.VClzI32U32
		v = s.reversed(v, func(word value) value { return word })
	}
	count := s.unary(scalarOp, vectorOp, s.low(v))
	if v.kind() == inList {
		count = s.minMax(columnar.IntrinsicUMin, count, s.or(s.unary(scalarOp, vectorOp, s.item(v, 1)), constant(32)))
	}
	if mayBeZero {
		return s.minMax(columnar.IntrinsicUMin, count, constant(uint32(32*wordsIn(v))))
	}
	return count
}
