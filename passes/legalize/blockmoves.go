package legalize

import ir "github.com/batchc/batchc/columnar"

// A target without the C library gets memcpy, memmove and memset as loads and stores.
const (
	blockWord = 4
	// blockChunk is what a loop moves in one round, and inlineBlock the most that is moved without a loop.
	blockChunk  = 16 * blockWord
	inlineBlock = 2 * blockChunk
)

func isBlockOperation(id ir.Intrinsic) bool {
	return ir.IntrinsicMemcpy <= id && id <= ir.IntrinsicMemsetInline
}

// blockMove is one such operation. The source of a memset is its byte, in every byte of a word.
type blockMove struct {
	to, from access
	fill     value
}

// blockOperation expands a call whose arguments are the destination, the source, the length and whether it is volatile.
func (l *Legalizer) blockOperation(r ir.Row, args []value) {
	id := l.b.IntrinsicOf(r)
	end := func(i int) access {
		return access{address: args[i].parts[0], align: min(l.argAlign(r, i), ir.AlignOf(blockChunk)),
			flags: either(l.isZero(args[3]), 0, ir.FlagVolatile)}
	}
	m := blockMove{to: end(0), fill: voidValue}
	if id >= ir.IntrinsicMemset {
		m.fill = l.mul(l.resize(args[1], 32, false), l.i32(0x01010101))
	} else {
		m.from = end(1)
	}
	length := l.resize(args[2], args[0].bits, false)
	bytes, isKnown := l.known(length.parts[0])
	switch {
	case isKnown && uint64(bytes) <= inlineBlock:
		l.moveBytes(m, int(bytes))
	case id == ir.IntrinsicMemmove:
		l.branch(l.overlapsBehind(args[0], args[1]), func() value {
			l.moveBackwards(m, length)
			return voidValue
		}, func() value {
			l.moveForwards(m, length)
			return voidValue
		})
	default:
		l.moveForwards(m, length)
	}
}

// overlapsBehind reports whether a source may start before its destination, in the same memory.
func (l *Legalizer) overlapsBehind(to, from value) value {
	if to.part != from.part {
		flat := l.formOf(ir.Ptr)
		widen := func(v value) value {
			if v.part == ir.Ptr {
				return v
			}
			return l.cast(ir.OpAddrSpaceCast, v, flat)
		}
		to, from = widen(to), widen(from)
	}
	return l.compare(ir.IntULT, from, to)
}

// moveBytes reads all the bytes before it writes any.
func (l *Legalizer) moveBytes(m blockMove, bytes int) {
	var pieces []value
	eachPiece(bytes, blockWord, func(offset, size int) {
		if m.fill.count > 0 {
			pieces = append(pieces, l.resize(m.fill, 8*size, false))
		} else {
			pieces = append(pieces, l.load(l.intForm(8*size), m.from.plus(offset)))
		}
	})
	eachPiece(bytes, blockWord, func(offset, _ int) {
		l.store(pieces[0], m.to.plus(offset))
		pieces = pieces[1:]
	})
}

// at returns the move that starts at an offset, which is a multiple of step.
func (l *Legalizer) at(m blockMove, offset value, step int) blockMove {
	advance := func(a *access) {
		a.address, a.align = l.advanceBy(l.wrap(a.address), offset).parts[0], min(a.align, ir.AlignOf(uint64(step)))
	}
	if advance(&m.to); m.fill.count == 0 {
		advance(&m.from)
	}
	return m
}

// moveSteps moves the bytes between two offsets, upwards or downwards, a step at a time.
func (l *Legalizer) moveSteps(m blockMove, first, last value, step int, downwards bool) {
	stride := l.integer(first.form, int64(either(downwards, -step, step)))
	l.when(l.compare(ir.IntNE, first, last), func() {
		l.loop(func() value {
			next := l.add(first, stride)
			l.moveBytes(l.at(m, either(downwards, next, first), step), step)
			first = next
			return l.compare(ir.IntNE, first, last)
		}, &first)
	})
}

func (l *Legalizer) roundDown(length value, unit int) value {
	return l.and(length, l.integer(length.form, int64(-unit)))
}

func (l *Legalizer) moveForwards(m blockMove, length value) {
	chunks, words := l.roundDown(length, blockChunk), l.roundDown(length, blockWord)
	l.moveSteps(m, l.zero(length.form), chunks, blockChunk, false)
	if bytes, isKnown := l.known(length.parts[0]); isKnown {
		l.moveBytes(l.at(m, chunks, blockChunk), int(uint64(bytes)%blockChunk))
		return
	}
	l.moveSteps(m, chunks, words, blockWord, false)
	l.moveSteps(m, words, length, 1, false)
}

func (l *Legalizer) moveBackwards(m blockMove, length value) {
	words := l.roundDown(length, blockWord)
	l.moveSteps(m, length, words, 1, true)
	l.moveSteps(m, words, l.zero(length.form), blockWord, true)
}

// fillPattern expands memset.pattern.
func (l *Legalizer) fillPattern(to access, pattern value, t ir.TypeID, count value) {
	l.when(l.isNonZero(count), func() {
		pointer := l.wrap(to.address)
		l.loopTimes(count, func() {
			l.storeTyped(pattern, t, access{address: pointer.parts[0], align: ir.AlignOf(1), flags: to.flags})
			pointer = l.advance(pointer, int(l.types.Size[t]))
		}, &pointer)
	})
}
