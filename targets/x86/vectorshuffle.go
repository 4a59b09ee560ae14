package x86

import (
	"encoding/binary"
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// laneOrder says which lane of two vectors each lane of a shuffle takes, or with a negative number that any will do.
type laneOrder struct {
	lanes int
	from  [16]int8
}

func makeOrder(lanes int, from func(i int) int) laneOrder {
	order := laneOrder{lanes: lanes}
	for i := range lanes {
		order.from[i] = int8(from(i))
	}
	return order
}

func identityOrder(lanes int) laneOrder  { return makeOrder(lanes, func(i int) int { return i }) }
func undefinedOrder(lanes int) laneOrder { return makeOrder(lanes, func(int) int { return -1 }) }

func (o *laneOrder) at(i int) int { return int(o.from[i]) }

func (o *laneOrder) size() mode { return mode(4 - bits.TrailingZeros(uint(o.lanes))) }

// all reports whether a test holds for every defined lane.
func (o *laneOrder) all(test func(i, from int) bool) bool {
	for i := range o.lanes {
		if o.at(i) >= 0 && !test(i, o.at(i)) {
			return false
		}
	}
	return true
}

// mapped returns the order with each defined lane changed.
func (o *laneOrder) mapped(change func(i, from int) int) laneOrder {
	return makeOrder(o.lanes, func(i int) int {
		if o.at(i) < 0 {
			return -1
		}
		return change(i, o.at(i))
	})
}

// widest returns the same shuffle in the widest lanes that can express it.
func (o laneOrder) widest() laneOrder {
	for o.lanes > 2 && o.all(func(i, from int) bool { return from%2 == i%2 && (o.at(i^1) < 0 || o.at(i^1) == from^1) }) {
		o = makeOrder(o.lanes/2, func(i int) int { return max(o.at(2*i), o.at(2*i+1)) >> 1 })
	}
	return o
}

// anyLane returns the last defined lane from first up to end, or -1.
func (o *laneOrder) anyLane(first, end int) int {
	for i := end - 1; i >= first; i-- {
		if o.at(i) >= 0 {
			return o.at(i)
		}
	}
	return -1
}

func (s *selector) selectShuffle(operands []columnar.Value) {
	lanes := len(operands) - 2
	order := makeOrder(lanes, func(i int) int {
		if from := int(operands[2+i].Index()); from < 2*lanes {
			return from
		}
		return -1
	})
	x, y := s.reg(operands[0]), s.reg(operands[1])
	narrowsMasks := lanes >= 8 && order.all(func(i, from int) bool { return from == 2*i }) &&
		s.isMask(operands[0], order.size()+1, 4) && s.isMask(operands[1], order.size()+1, 4)
	if narrowsMasks {
		s.set(s.packed(opPACKSSWB+opcode(order.size()), x, y))
	} else {
		s.set(s.shuffle(x, y, order))
	}
}

// isMask reports whether a few rows show that each lane of a size is all ones or zero.
func (s *selector) isMask(v columnar.Value, size mode, depth int) bool {
	b := s.b
	if v = s.behindBitCast(v); !v.IsRow() || depth == 0 || !isVector(b.Type[v]) || laneSize(b.Type[v]) < size {
		return false
	}
	switch operands := b.OperandsOf(v.Row()); b.Op[v] {
	case columnar.OpAnd, columnar.OpOr, columnar.OpXor, columnar.OpLaneShuffle:
		return s.isMask(operands[0], size, depth-1) && s.isMask(operands[1], size, depth-1)
	}
	return b.Op[v] == columnar.OpLaneCompare
}

// shuffle emits the best sequence that it knows for a shuffle of two registers.
func (s *selector) shuffle(x, y machine.VReg, order laneOrder) machine.VReg {
	if order.all(func(_, from int) bool { return from >= order.lanes }) {
		x = y
	} else if order.all(func(_, from int) bool { return from < order.lanes }) {
		y = x
	}
	if x == y {
		order = order.mapped(func(_, from int) int { return from % order.lanes })
	}
	order = order.widest()
	n := order.lanes
	switch {
	case order.all(func(i, from int) bool { return from == i }):
		return x
	case x == y && n == 2:
		return s.permuted(opPSHUFD, x, 2*order.at(0), 2*order.at(0)+1, 2*order.at(1), 2*order.at(1)+1)
	case x == y && n == 4:
		return s.permuted(opPSHUFD, x, order.at(0), order.at(1), order.at(2), order.at(3))
	}
	if v, found := s.shuffleAtOnce(x, y, order); found {
		return v
	}
	if v, found := s.shuffleAtOnce(y, x, order.mapped(func(_, from int) int { return from ^ n })); found {
		return v
	}
	switch {
	case n == 4:
		return s.shuffleQuarters(x, y, order)
	case x == y && n == 8:
		return s.permuteWords(x, order)
	case x == y:
		return s.permuteBytes(x, order)
	}
	// Put the lanes of each side in place, and blend.
	var mask [16]byte
	side := func(v machine.VReg, second bool) machine.VReg {
		return s.shuffle(v, v, order.mapped(func(_, from int) int {
			if from >= n != second {
				return -1
			}
			return from
		}))
	}
	for i := range mask {
		if order.at(i*n/16) >= n {
			mask[i] = 0xff
		}
	}
	low, high := binary.LittleEndian.Uint64(mask[:]), binary.LittleEndian.Uint64(mask[8:])
	fromX := s.binary(opPAND, 0, classVector, side(x, false), s.poolWords(^low, ^high))
	return s.packed(opPOR, fromX, s.binary(opPAND, 0, classVector, side(y, true), s.poolWords(low, high)))
}

// shuffleAtOnce tries the patterns that one instruction, or a short fixed sequence, gives with x on the left.
func (s *selector) shuffleAtOnce(x, y machine.VReg, order laneOrder) (machine.VReg, bool) {
	n, size := order.lanes, order.size()
	is := func(want func(i int) int) bool {
		return order.all(func(i, from int) bool { return from == want(i) || x == y && from%n == want(i)%n })
	}
	switch {
	case is(func(i int) int { return i%2*n + i/2 }):
		return s.packed(opPUNPCKLBW+opcode(size), x, y), true
	case is(func(i int) int { return i%2*n + i/2 + n/2 }):
		return s.packed(opPUNPCKHBW+opcode(size), x, y), true
	case n <= 4 && order.all(func(i, from int) bool { return from/n == 2*i/n }):
		if n == 2 {
			return s.packedImm(opSHUFPD, x, y, order.at(0)&1|order.at(1)&1<<1), true
		}
		return s.packedImm(opSHUFPS, x, y, selectors(order.at(0), order.at(1), order.at(2), order.at(3))), true
	case n == 4 && is(func(i int) int { return [...]int{4, 1, 2, 3}[i] }):
		return s.packed(opMERGESS, x, y), true
	case n <= 4:
		return 0, false
	}
	for by := 1; by < n; by++ {
		if is(func(i int) int { return i + by }) {
			return s.slide(x, y, order, by), true
		}
	}
	for upper := range 2 {
		if is(func(i int) int { return 2*i + upper }) {
			left := s.isolateHalves(x, size, upper)
			if x != y {
				return s.packed([...]opcode{opPACKUSWB, opPACKSSDW}[size], left, s.isolateHalves(y, size, upper)), true
			}
			return s.packed([...]opcode{opPACKUSWB, opPACKSSDW}[size], left, left), true
		}
	}
	return 0, false
}

// slide returns consecutive lanes of x and then y, from lane by on.
func (s *selector) slide(x, y machine.VReg, order laneOrder, by int) machine.VReg {
	bytes, split := by<<order.size(), order.lanes-by
	switch {
	case order.anyLane(split, order.lanes) < 0:
		return s.shifted(opPSRLDQ, x, bytes)
	case order.anyLane(0, split) < 0:
		return s.shifted(opPSLLDQ, y, 16-bytes)
	}
	return s.packed(opPOR, s.shifted(opPSRLDQ, x, bytes), s.shifted(opPSLLDQ, y, 16-bytes))
}

// isolateHalves extends the lower or upper half of each pair of lanes over the pair, so that packing does not saturate.
func (s *selector) isolateHalves(v machine.VReg, size mode, upper int) machine.VReg {
	switch {
	case size == size8 && upper == 0:
		return s.withPattern(opPAND, v, lowBytes)
	case size == size8:
		return s.shifted(opPSRLWI, v, 8)
	case upper == 0:
		v = s.shifted(opPSLLDI, v, 16)
	}
	return s.shifted(opPSRADI, v, 16)
}

// shuffleQuarters first gathers each half of the result in one register.
func (s *selector) shuffleQuarters(x, y machine.VReg, order laneOrder) machine.VReg {
	sides := [2]machine.VReg{x, y}
	var halves [2]machine.VReg
	var from [4]int
	for half := range halves {
		first, second := order.at(2*half), order.at(2*half+1)
		halves[half], from[2*half], from[2*half+1] = sides[max(first, second, 0)/4], first, second
		if first >= 0 && second >= 0 && first/4 != second/4 {
			halves[half] = s.packedImm(opSHUFPS, sides[first/4], sides[second/4], selectors(first, 0, second, 0))
			from[2*half], from[2*half+1] = 0, 2
		}
	}
	return s.packedImm(opSHUFPS, halves[0], halves[1], selectors(from[0], from[1], from[2], from[3]))
}

// permuteWords brings to each half of the register the two pairs of words that
// it needs, and orders them there. A word from a third pair is inserted alone.
func (s *selector) permuteWords(v machine.VReg, order laneOrder) machine.VReg {
	pairs, within := undefinedOrder(4), undefinedOrder(8)
	staysInHalf := order.all(func(i, from int) bool { return from/4 == i/4 })
	for i := range 8 {
		from := order.at(i)
		for step := 0; step < 2 && from >= 0 && within.at(i) < 0; step++ {
			slot := i/4*2 + (from/2+step)%2
			if staysInHalf || pairs.at(slot) < 0 || pairs.at(slot) == from/2 {
				pairs.from[slot], within.from[i] = int8(from/2), int8(2*slot+from%2)
			}
		}
	}
	result := s.shuffle(v, v, pairs)
	for half, op := range [...]opcode{opPSHUFLW, opPSHUFHW} {
		if !within.all(func(i, from int) bool { return i/4 != half || from == i }) {
			result = s.permuted(op, result, within.at(4*half), within.at(4*half+1), within.at(4*half+2), within.at(4*half+3))
		}
	}
	for i := range 8 {
		if order.at(i) >= 0 && within.at(i) < 0 {
			result = s.packedImm(opPINSRW, result, s.extractWord(v, order.at(i)), i)
		}
	}
	return result
}

// permuteBytes shuffles words that each hold one byte.
func (s *selector) permuteBytes(v machine.VReg, order laneOrder) machine.VReg {
	if order.all(func(i, from int) bool { return from%2 != i%2 && (order.at(i^1) < 0 || order.at(i^1) == from^1) }) {
		v = s.shuffle(v, v, order.mapped(func(_, from int) int { return from ^ 1 }))
		return s.packed(opPOR, s.shifted(opPSRLWI, v, 8), s.shifted(opPSLLWI, v, 8))
	}
	// spread returns the lower and the upper bytes as words, unless no lane needs them.
	spread := func(with machine.VReg) (low, high machine.VReg) {
		low, high = v, v
		if !order.all(func(_, from int) bool { return from >= 8 }) {
			low = s.packed(opPUNPCKLBW, v, with)
		}
		if !order.all(func(_, from int) bool { return from < 8 }) {
			high = s.packed(opPUNPCKHBW, v, with)
		}
		return low, high
	}
	if order.all(func(i, from int) bool { return order.at(i^1) < 0 || order.at(i^1) == from }) {
		low, high := spread(v)
		return s.shuffle(low, high, makeOrder(8, func(i int) int { return order.anyLane(2*i, 2*i+2) }))
	}
	low, high := spread(s.zero(classVector))
	half := func(first int) machine.VReg {
		return s.shuffle(low, high, makeOrder(8, func(i int) int { return order.at(first + i) }))
	}
	return s.packed(opPACKUSWB, half(0), half(8))
}
