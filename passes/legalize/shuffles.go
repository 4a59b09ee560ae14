package legalize

import (
	"encoding/binary"

	ir "github.com/batchc/batchc/columnar"
)

// maskElement returns element i of a shufflevector's mask, or -1 if it is undefined.
func (l *Legalizer) maskElement(mask ir.Value, i int) int {
	c := l.b.Const(mask)
	switch c.Kind() {
	case ir.ConstZero:
		return 0
	case ir.ConstData:
		return int(binary.LittleEndian.Uint32(c.Data()[4*i:]))
	case ir.ConstAggregate, ir.ConstSplat:
		if n, defined := l.known(c.Operands()[min(i, len(c.Operands())-1)]); defined {
			return int(n)
		}
	}
	return -1
}

// slice returns so many lanes from first on. Those past the end are undefined.
func (l *Legalizer) slice(v value, first, lanes int) value {
	return l.shuffle(v, v, lanes, func(i int) int { return either(first+i < v.lanes, first+i, -1) })
}

// shuffle picks each lane from those of a and then b, or leaves it undefined for a negative number.
func (l *Legalizer) shuffle(a, b value, lanes int, pick func(i int) int) value {
	f := l.vectorForm(a.scalar, lanes)
	// source returns the vector that lane i comes from, and its place there.
	source := func(i int) (v value, at int, defined bool) {
		if i >= lanes {
			return value{}, 0, false
		}
		at = pick(i)
		return either(at < a.lanes, a, b), at % a.lanes, at >= 0 && at < 2*a.lanes
	}
	if !a.isPacked() || !f.isPacked() {
		return l.build(f, func(i int) value {
			if v, at, defined := source(i); defined {
				return l.lane(v, at)
			}
			return l.poison(f.scalar)
		})
	}
	if a.isMask() {
		b, f = l.remask(b, a.part), maskForm(f, a.part)
	}
	width := f.lanesPerPart()
	return l.partwise(f, func(part int) ir.Value {
		var picks [maxLanes]laneSource
		for j := range width {
			picks[j].part = ir.NoValue
			if v, at, defined := source(part*width + j); defined && !l.b.IsUndefined(v.parts[at/width]) {
				picks[j] = laneSource{v.parts[at/width], at % width}
			}
		}
		return l.gather(f.part, picks[:width])
	})
}

// laneSource names a lane of a part, or with NoValue none.
type laneSource struct {
	part ir.Value
	lane int
}

// gather makes a part from lanes of others, taking in one more with each shuffle.
func (l *Legalizer) gather(t ir.TypeID, picks []laneSource) ir.Value {
	for {
		var room [maxLanes]int
		order, sources := room[:len(picks)], [2]ir.Value{ir.NoValue, ir.NoValue}
		complete := true
		for i, pick := range picks {
			order[i] = -1
			for j := 0; j < len(sources) && order[i] < 0 && pick.part != ir.NoValue; j++ {
				if sources[j] == ir.NoValue || sources[j] == pick.part {
					sources[j], order[i] = pick.part, j*len(picks)+pick.lane
				}
			}
			complete = complete && (order[i] >= 0 || pick.part == ir.NoValue)
		}
		if sources[0] == ir.NoValue {
			return l.e.Poison(t)
		}
		merged := l.shufflePart(sources[0], either(sources[1] == ir.NoValue, sources[0], sources[1]), func(i int) int { return order[i] })
		if complete {
			return merged
		}
		for i := range picks {
			if order[i] >= 0 {
				picks[i] = laneSource{merged, i}
			}
		}
	}
}

// shufflePart adds an OpLaneShuffle, unless it would leave x as it is.
func (l *Legalizer) shufflePart(x, y ir.Value, pick func(i int) int) ir.Value {
	t := l.b.TypeOf(x)
	var room [2 + maxLanes]ir.Value
	operands, moves := append(room[:0], x, y), false
	for i := range lanesOf(t) {
		from := pick(i)
		moves = moves || from >= 0 && from != i
		operands = append(operands, ir.Literal(uint32(either(from < 0, undefinedLane, from))))
	}
	if !moves {
		return x
	}
	return l.e.Add(ir.OpLaneShuffle, t, 0, 0, operands...)
}
