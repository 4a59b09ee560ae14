package legalize

import (
	"encoding/binary"
	"slices"

	ir "github.com/batchc/batchc/columnar"
)

// This file moves lanes into vectors and out of them.

const (
	maxLanes = vectorBits / 8
	// undefinedLane is the literal of an OpLaneShuffle for a lane that may hold anything.
	undefinedLane = 2 * maxLanes
	// maxSelectedLanes is the longest unpacked vector that a variable index reaches by selects.
	maxSelectedLanes = 32
)

// isNew reports whether v is a row that this pass made, and so has legal operands.
func (l *Legalizer) isNew(v ir.Value) bool { return v.IsRow() && v.Row() >= l.oldRows }

// trace follows a lane of a vector part back through a few rows that only move
// lanes. It returns the scalar if it finds one, or else a part and its lane.
func (l *Legalizer) trace(part ir.Value, lane int) (source ir.Value, at int, isScalar bool) {
	b := l.b
	for steps := 0; steps < 8 && l.isNew(part); steps++ {
		operands := b.OperandsOf(part.Row())
		switch b.Op[part] {
		case ir.OpLaneBuild:
			return operands[lane], 0, true
		case ir.OpInsertElement:
			if index, _ := l.known(operands[2]); int(index) == lane {
				return operands[1], 0, true
			}
			part = operands[0]
		case ir.OpLaneShuffle:
			from, lanes := int(operands[2+lane].Index()), len(operands)-2
			if from == undefinedLane {
				return l.e.Poison(l.types.Elem(b.Type[part])), 0, true
			}
			part, lane = operands[from/lanes], from%lanes
		default:
			return part, lane, false
		}
	}
	if part.IsRow() {
		return part, lane, false
	}
	element := l.formOf(l.types.Elem(b.TypeOf(part)))
	switch c := b.Const(part); c.Kind() {
	case ir.ConstData:
		return l.fromBytes(element, c.Data()[lane*element.bits/8:]).parts[0], 0, true
	case ir.ConstZero:
		return l.zero(element).parts[0], 0, true
	}
	return l.e.Poison(element.part), 0, true
}

// lane returns one lane of a vector.
func (l *Legalizer) lane(v value, i int) value {
	scalar := v.scalar
	if !v.isPacked() {
		return value{scalar, v.parts[i*scalar.count:][:scalar.count:scalar.count]}
	}
	source, at, isScalar := l.trace(v.parts[i/v.lanesPerPart()], i%v.lanesPerPart())
	if !isScalar {
		source = l.e.Add(ir.OpExtractElement, l.types.Elem(v.part), 0, 0, source, l.e.Int(ir.I32, int64(at)))
	}
	held := l.wrap(source)
	if v.isFloat() {
		return held
	}
	return l.fromInteger(l.resize(held, v.bits, false), scalar)
}

// uniform returns the scalar that every defined lane of a packed integer vector is known to hold.
func (l *Legalizer) uniform(v value) (value, bool) {
	if !v.isPacked() {
		return value{}, false
	}
	first, firstAt, found := ir.NoValue, 0, 0
	for i := range v.lanes {
		source, at, _ := l.trace(v.parts[i/v.lanesPerPart()], i%v.lanesPerPart())
		switch {
		case l.b.IsUndefined(source):
		case first == ir.NoValue:
			first, firstAt, found = source, at, i
		case at != firstAt || !l.isSame(source, first):
			return value{}, false
		}
	}
	return l.lane(v, found), true
}

func (l *Legalizer) isSame(x, y ir.Value) bool {
	m, leftKnown := l.known(x)
	n, rightKnown := l.known(y)
	return x == y || leftKnown && rightKnown && m == n
}

// asLane returns a scalar as the lanes of a packed vector hold it.
func (l *Legalizer) asLane(scalar value, f form) ir.Value {
	if l.b.IsUndefined(scalar.parts[0]) {
		return l.e.Poison(l.types.Elem(f.part))
	}
	if !scalar.isFloat() {
		scalar = l.resize(l.toInteger(scalar), f.laneBits(), true)
	}
	return scalar.parts[0]
}

// build makes a vector from each of its lanes, in order.
func (l *Legalizer) build(f form, lane func(i int) value) value {
	if !f.isPacked() {
		result, filled := l.blank(f), 0
		for i := range f.lanes {
			filled += copy(result.parts[filled:], lane(i).parts)
		}
		return result
	}
	return l.partwise(f, func(part int) ir.Value {
		var room [maxLanes]ir.Value
		scalars := room[:f.lanesPerPart()]
		for j := range scalars {
			if i := part*len(scalars) + j; i < f.lanes {
				scalars[j] = l.asLane(lane(i), f)
			} else {
				scalars[j] = l.e.Poison(l.types.Elem(f.part))
			}
		}
		return l.buildPart(f.part, scalars)
	})
}

func (l *Legalizer) buildPart(t ir.TypeID, scalars []ir.Value) ir.Value {
	var data [vectorBytes + 8]byte
	defined := false
	for i, v := range scalars {
		switch {
		case l.b.IsConstKind(v, ir.ConstInt) || l.b.IsConstKind(v, ir.ConstFloat):
			at := i * vectorBytes / len(scalars)
			binary.LittleEndian.PutUint64(data[at:], ir.ZeroExtend(l.b.Const(v).Bits(), uint64(vectorBits/len(scalars))))
			defined = true
		case !l.b.IsUndefined(v):
			return l.e.Add(ir.OpLaneBuild, t, 0, 0, scalars...)
		}
	}
	if !defined {
		return l.e.Poison(t)
	}
	return l.b.Local.AddData(ir.ConstData, t, data[:vectorBytes])
}

// splat returns a vector of one scalar, or for no lanes the scalar.
func (l *Legalizer) splat(scalar value, lanes int) value {
	if lanes == 0 {
		return scalar
	}
	f := l.vectorForm(scalar.form, lanes)
	if !f.isPacked() {
		return l.build(f, func(int) value { return scalar })
	}
	var room [maxLanes]ir.Value
	scalars, held := room[:f.lanesPerPart()], l.asLane(scalar, f)
	for i := range scalars {
		scalars[i] = held
	}
	return l.repeat(f, l.buildPart(f.part, scalars))
}

// lanewise applies a scalar operation to each lane. Scalar arguments serve every lane.
func (l *Legalizer) lanewise(f form, args []value, operation func(scalar form, lanes []value) value) value {
	lanes := slices.Clone(args)
	if f.lanes == 0 {
		return operation(f, lanes)
	}
	return l.build(f, func(i int) value {
		for j, arg := range args {
			if arg.lanes > 0 {
				lanes[j] = l.lane(arg, i)
			}
		}
		return operation(f.scalar, lanes)
	})
}

// withLane returns a vector with one lane replaced.
func (l *Legalizer) withLane(v value, i int, scalar value) value {
	result := l.copyOf(v)
	if !v.isPacked() {
		copy(result.parts[i*scalar.count:], scalar.parts)
		return result
	}
	part, at, held := &result.parts[i/v.lanesPerPart()], i%v.lanesPerPart(), l.asLane(scalar, v.form)
	// A chain of insertions into a constant becomes one OpLaneBuild.
	if replaced, _, _ := l.trace(*part, at); replaced.IsRow() || part.IsRow() && l.b.Op[*part] != ir.OpLaneBuild {
		*part = l.e.Add(ir.OpInsertElement, v.part, 0, 0, *part, held, l.e.Int(ir.I32, int64(at)))
		return result
	}
	var room [maxLanes]ir.Value
	scalars := room[:v.lanesPerPart()]
	for j := range scalars {
		scalars[j], _, _ = l.trace(*part, j)
	}
	scalars[at] = held
	*part = l.buildPart(v.part, scalars)
	return result
}

func (l *Legalizer) extractElement(v, index value) value {
	if i, constant := l.smallConstant(index, v.lanes); constant {
		return l.lane(v, i%v.lanes)
	}
	if !v.isPacked() && v.lanes <= maxSelectedLanes {
		result := l.lane(v, 0)
		for i := 1; i < v.lanes; i++ {
			result = l.choose(l.indexIs(index, i), l.lane(v, i), result)
		}
		return result
	}
	spilled := l.addressable(v)
	_, element := l.spill(spilled, index)
	return l.resize(l.load(spilled.scalar, element), v.bits, false)
}

func (l *Legalizer) insertElement(v, scalar, index value) value {
	if i, constant := l.smallConstant(index, v.lanes); constant {
		return l.withLane(v, i%v.lanes, scalar)
	}
	if !v.isPacked() && v.lanes <= maxSelectedLanes {
		return l.build(v.form, func(i int) value { return l.choose(l.indexIs(index, i), scalar, l.lane(v, i)) })
	}
	spilled := l.addressable(v)
	whole, element := l.spill(spilled, index)
	l.store(l.addressable(scalar), element)
	return l.resize(l.load(spilled.form, whole), v.bits, false)
}

func (l *Legalizer) indexIs(index value, i int) value {
	return l.compare(ir.IntEQ, l.resize(index, 32, false), l.i32(i))
}

// addressable widens integer lanes to whole bytes.
func (l *Legalizer) addressable(v value) value { return l.resize(v, 8*ceilDiv(v.bits, 8), true) }

// spill stores a vector, and returns where it is and where a lane is. An index
// out of range stays within the memory.
func (l *Legalizer) spill(v, index value) (whole, element access) {
	room, size := int(ceilPow2(uint64(v.lanes))), v.bits/8
	whole = l.temporary(room * size)
	l.store(v, whole)
	offset := l.mul(l.and(l.resize(index, 32, false), l.i32(room-1)), l.i32(size))
	address := l.advanceBy(l.wrap(whole.address), offset)
	return whole, access{address: address.parts[0], align: min(whole.align, ir.AlignOf(uint64(size&-size)))}
}
