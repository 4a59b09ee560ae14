package x86

import (
	"encoding/binary"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// This file moves scalars into and out of vectors. A float or a double is in
// the first lane of its register already, but its slot is too small for a
// vector, so it serves as an operand and never as a row's whole result.

func (s *selector) laneIndex(v columnar.Value) int {
	n, isConstant := s.b.Int(v)
	if !isConstant {
		s.refuseRow()
	}
	return int(n)
}

func (s *selector) reclass(v machine.VReg, class machine.Class) machine.VReg {
	s.use(v)
	v = s.def(class)
	s.row(opRECLASS, 0, 0)
	return v
}

// intoLane returns a register with a scalar in its first lane. Above an i32 or an i64, it is zero.
func (s *selector) intoLane(v columnar.Value) machine.VReg {
	switch info := infoOf(s.b.TypeOf(v)); {
	case info.class != classInt && s.canFoldLoad(v):
		return s.unary(info.load, 0, classVector, s.source(v))
	case info.class != classInt:
		return s.reg(v)
	case info.size == size64:
		return s.unary(opMOVQTOX, 0, classVector, s.source(v))
	case info.size == size32:
		return s.unary(opMOVDTOX, 0, classVector, s.source(v))
	}
	return s.unary(opMOVDTOX, 0, classVector, inReg(s.reg(v)))
}

func (s *selector) extractLane(vector columnar.Value, i int) {
	t, v := s.b.TypeOf(vector), s.reg(vector)
	switch size := laneSize(t); {
	case size <= size16:
		word := s.extractWord(v, i<<size/2)
		if size == size8 && i%2 != 0 {
			word = s.modify(opSHRI, size32, word, 8)
		}
		s.setClean(word, 16)
	case hasFloatLanes(t) && i == 0:
		s.set(s.reclass(v, classFloat))
	case hasFloatLanes(t):
		first := i << (size - size32)
		s.set(s.unaryImm(opPSHUFD, 0, classFloat, inReg(v), int32(selectors(first, first+1, 2, 3))))
	default:
		if first := i << (size - size32); i > 0 {
			v = s.permuted(opPSHUFD, v, first, first+1, 2, 3)
		}
		s.setSized(s.extract([...]opcode{size32: opMOVDFROMX, size64: opMOVQFROMX}[size], v), size)
	}
}

func (s *selector) extractWord(v machine.VReg, i int) machine.VReg {
	return s.unaryImm(opPEXTRW, 0, classInt, inReg(v), int32(i))
}

func (s *selector) insertLane(size mode, v machine.VReg, scalar columnar.Value, i int) machine.VReg {
	switch size {
	case size8:
		other := s.modify(opANDI, size32, s.extractWord(v, i/2), 0xff00>>(i%2*8))
		return s.packedImm(opPINSRW, v, s.intOp(opOR, size32, other, s.placeByte(scalar, i)), i/2)
	case size16:
		return s.packedImm(opPINSRW, v, s.reg(scalar), i)
	}
	order := identityOrder(16 >> size)
	order.from[i] = int8(order.lanes)
	return s.shuffle(v, s.intoLane(scalar), order)
}

// placeByte returns lane i of a byte vector where its word has it, with the other byte zero.
func (s *selector) placeByte(v columnar.Value, i int) machine.VReg {
	if i%2 == 0 {
		return s.extend(v, false, size32)
	}
	return s.modify(opSHLI, size32, s.reg(v), 8)
}

func (s *selector) buildLanes(size mode, scalars []columnar.Value) machine.VReg {
	first, count := columnar.NoValue, 0
	order := undefinedOrder(len(scalars))
	for i, v := range scalars {
		if !s.b.IsUndefined(v) {
			if first == columnar.NoValue || v != first {
				first, count = v, count+1
			}
			order.from[i] = 0
		}
	}
	var v machine.VReg
	switch base, constants := s.constantLanes(scalars); {
	case constants > 0 && 2*constants >= len(scalars):
		v = s.insertInto(base, size, scalars)
	case count == 1:
		v = s.intoLane(first)
		v = s.shuffle(v, v, order)
	case size >= size32:
		v = s.interleave(size, scalars)
	default:
		v = s.buildWords(size, scalars)
	}
	if s.code.ClassOf(v) != classVector {
		return s.reclass(v, classVector)
	}
	return v
}

// constantLanes returns the bytes of the lanes that are numbers, and how many those are.
func (s *selector) constantLanes(scalars []columnar.Value) (data [16]byte, count int) {
	width := len(data) / len(scalars)
	for i, v := range scalars {
		if s.isNumber(v) {
			var word [8]byte
			binary.LittleEndian.PutUint64(word[:], s.b.Const(v).Bits())
			copy(data[i*width:], word[:width])
			count++
		}
	}
	return data, count
}

// insertInto puts the lanes that are not constants into a constant.
func (s *selector) insertInto(base [16]byte, size mode, scalars []columnar.Value) machine.VReg {
	v, isZero := s.zero(classVector), base == [16]byte{}
	if !isZero {
		v = s.recipe(opMOVAPS, classVector, 0, s.poolBytes(base[:]))
	}
	for i, scalar := range scalars {
		switch {
		case s.b.IsUndefined(scalar) || s.isNumber(scalar):
		case i == 0 && isZero && size >= size32 && infoOf(s.b.TypeOf(scalar)).class == classInt:
			v = s.intoLane(scalar)
		default:
			v = s.insertLane(size, v, scalar, i)
		}
	}
	return v
}

// interleave builds the first lanes of a register, two or four, by halves.
func (s *selector) interleave(size mode, scalars []columnar.Value) machine.VReg {
	half := len(scalars) / 2
	switch {
	case half == 0:
		return s.intoLane(scalars[0])
	case !slices.ContainsFunc(scalars[half:], s.isDefined):
		return s.interleave(size, scalars[:half])
	}
	upper := s.interleave(size, scalars[half:])
	return s.packed(opPUNPCKLBW+opcode(size)+opcode(half/2), s.interleave(size, scalars[:half]), upper)
}

func (s *selector) isNumber(v columnar.Value) bool {
	return s.b.IsConstKind(v, columnar.ConstInt) || s.b.IsConstKind(v, columnar.ConstFloat)
}

func (s *selector) isDefined(v columnar.Value) bool { return !s.b.IsUndefined(v) }

// buildWords inserts 16 bits at a time.
func (s *selector) buildWords(size mode, scalars []columnar.Value) machine.VReg {
	v, perWord := s.zero(classVector), 2>>size
	for i := range 8 {
		lanes := scalars[i*perWord:][:perWord]
		if !slices.ContainsFunc(lanes, s.isDefined) {
			continue
		}
		word := s.reg(lanes[0])
		if size == size8 && s.isDefined(lanes[1]) {
			word = s.intOp(opOR, size32, s.placeByte(lanes[0], 0), s.placeByte(lanes[1], 1))
		}
		v = s.packedImm(opPINSRW, v, word, i)
	}
	return v
}
