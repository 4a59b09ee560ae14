package amdgpu

import (
	"fmt"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// These builtins move data between the lanes of a wave. Most take a value of any type, word by word.

// acrossLanes returns a value of the type of v, whose words are a function of those of v and their positions.
func (s *selector) acrossLanes(v columnar.Value, move func(word value, i int) value) value {
	words := s.appendArgument(nil, v, false)
	for i, word := range words {
		words[i] = move(word, i)
	}
	return s.fromWords(s.b.TypeOf(v), words)
}

// wordOf returns word i of an argument of any type, with an i1 as a number.
func (s *selector) wordOf(v columnar.Value, i int) value {
	return s.appendArgument(nil, v, false)[i]
}

func (s *selector) readFirstLane(args []columnar.Value) value {
	return s.acrossLanes(args[0], func(word value, _ int) value { return s.toScalar(word) })
}

// laneNumber returns the number of a lane, which no instruction takes as a literal.
func (s *selector) laneNumber(v columnar.Value) value {
	lane := s.toScalar(s.value(v))
	if lane.isConstant() {
		return constant(lane.bits() % isa.WaveSize)
	}
	return lane
}

func (s *selector) readLane(args []columnar.Value) value {
	lane := s.laneNumber(args[1])
	return s.acrossLanes(args[0], func(word value, _ int) value {
		if !word.isVector() {
			return word
		}
		return s.compute(isa.VReadlaneB32, word, lane)
	})
}

// writeLane selects, since v_writelane would also write a lane that is off, whose register may hold another value.
func (s *selector) writeLane(args []columnar.Value) value {
	isChosen := s.shift(columnar.OpShl, constant(1), s.laneNumber(args[1]))
	return s.acrossLanes(args[0], func(word value, i int) value {
		return s.compute(isa.VCndmaskB32, s.wordOf(args[2], i), word, isChosen)
	})
}

// permuteBuiltin takes the old value, the source, two words of selectors, and the
// switches for reading lanes that are off and for zeros in their place.
func permuteBuiltin(op isa.Op) *builtin {
	return computed("TTTii11", func(s *selector, args []columnar.Value) value {
		f := form{op: opcodeOf(op), mode: machine.Mode(kernels.Bit(s.isSet(args[4]))|kernels.Bit(s.isSet(args[5]))<<1) << opSelShift}
		return s.acrossLanes(args[1], func(word value, i int) value {
			return s.emit(f, word, s.value(args[2]), s.value(args[3]), s.wordOf(args[0], i))
		})
	})
}

// rowMove returns the move within rows of lanes that the last four arguments of a DPP builtin ask for.
func (s *selector) rowMove(args []columnar.Value) form {
	pattern := s.immediate(args[0])
	controls, exists := isa.EncodeRowControls(uint32(pattern), uint32(s.immediate(args[1])), uint32(s.immediate(args[2])), s.isSet(args[3]))
	if !exists {
		s.trapFor(fmt.Sprintf("the DPP pattern %#x", pattern))
		controls = 0
	}
	return form{op: opcodeOf(isa.VMovB32), mode: withOptions(isa.DPP16), imm: int32(controls)}
}

// updateDPP leaves its first argument in the lanes that the move does not write.
func (s *selector) updateDPP(args []columnar.Value) value {
	move := s.rowMove(args[2:])
	return s.acrossLanes(args[1], func(word value, i int) value { return s.emit(move, s.toVector(word), s.wordOf(args[0], i)) })
}

// moveDPP leaves them their own source.
func (s *selector) moveDPP(args []columnar.Value) value {
	move := s.rowMove(args[1:])
	return s.acrossLanes(args[0], func(word value, _ int) value { return s.emit(move, s.toVector(word), word) })
}

func (s *selector) moveDPP8(args []columnar.Value) value {
	const selectorBits = 8 * 3
	move := form{op: opcodeOf(isa.VMovB32), mode: withOptions(isa.DPP8), imm: int32(s.immediate(args[1]) & (1<<selectorBits - 1))}
	return s.acrossLanes(args[0], func(word value, _ int) value { return s.emit(move, s.toVector(word)) })
}

func (s *selector) shuffle(args []columnar.Value) value {
	address := s.mul(s.value(args[1]), constant(wordBytes)) | isShared
	return s.acrossLanes(args[0], func(word value, _ int) value { return s.compute(isa.DSBpermuteB32, address, word) })
}

func (s *selector) swizzle(args []columnar.Value) value {
	return s.emit(form{op: opcodeOf(isa.DSSwizzleB32), imm: s.shortImmediate(args[1])}, s.value(args[0]))
}

func (s *selector) ballot(args []columnar.Value) value { return s.lanesOf(s.value(args[0])) }

// lanesOf returns the lanes that are on and in a mask, as the current row's result.
func (s *selector) lanesOf(mask value) value {
	return s.resize(s.active(mask), 32, s.bitsOf(s.b.Type[s.current]), false)
}

func (s *selector) ballotOfCompare(args []columnar.Value) value {
	t, p := s.b.TypeOf(args[0]), columnar.Predicate(s.immediate(args[2]))
	switch {
	case floatTypes.Has(t) && p.IsFloat():
		return s.lanesOf(s.compareFloats(p, t, s.float(args[0]), s.float(args[1])))
	case !integerTypes.Has(t) || p < columnar.IntEQ || p > columnar.IntSLE:
		s.refuseRow()
	}
	return s.lanesOf(s.compareOperands(p, args[0], args[1]))
}

func (s *selector) inverseBallot(args []columnar.Value) value {
	return s.copyTo(s.low(s.value(args[0])), classScalar)
}
