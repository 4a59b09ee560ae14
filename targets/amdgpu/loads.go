package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

func (s *selector) selectLoad(row columnar.Row) {
	b := s.b
	flags, pointer := b.Flags[row], b.Operand(row, 0)
	if s.rows[row].home != 0 || s.rows[row].uses == 0 && flags.IsSimple() { // it has joined an earlier one, or is not needed
		return
	}
	p := s.placeOf(pointer)
	if !flags.IsSimple() {
		s.orderedAccess(row, p, func(mode machine.Mode) { s.loadAlone(row, p, mode|isKept) })
		return
	}
	var room [maxScalarLoad]columnar.Row
	run, align, skew := append(room[:0], row), flags.Align().Bytes(), 0
	// The arguments start at a whole word, which says nothing of an address with an index.
	if p.index == 0 && (p.base.is(s.fn.arguments) || p.base.is(s.fn.inputs[implicitPointer])) {
		align, skew = wordBytes, int(p.offset&(wordBytes-1))
	}
	if align >= wordBytes && s.suitsScalarLoad(pointer, p) {
		run, bytes := s.longestRun(s.adjacentLoads(run, maxScalarLoad-skew), func(bytes int) bool {
			return bits.OnesCount(uint(skew+bytes+wordBytes-1)/wordBytes) == 1
		})
		// Only a misaligned argument of two words can need three.
		if words := (skew + bytes + wordBytes - 1) / wordBytes; words != 3 {
			s.distribute(run, s.loadScalars(p.plus(-skew), words), skew)
			return
		}
	}
	run, bytes := s.longestRun(s.adjacentLoads(run[:1], maxVectorAccess), func(bytes int) bool { return canJoin(p.space, bytes, align) })
	if len(run) == 1 {
		s.loadAlone(row, p, 0)
		return
	}
	s.distribute(run, s.asList(s.access(loads[bytes].in(p.space), form{}, p, 0, 0)), 0)
}

// adjacentLoads appends to a run of one load those that soon follow it, in the block and in memory.
func (s *selector) adjacentLoads(run []columnar.Row, limit int) []columnar.Row {
	b, last := s.b, run[0]
	patience := columnar.Row(4)
	if s.fn.optimizes {
		patience = 24
	}
	in := s.spaceOf(b.TypeOf(b.Operand(last, 0)))
	root, start := s.rootOf(b.Operand(last, 0))
	bytes := s.bytesOf(b.Type[last])
	for row := last + 1; row < s.blockEnd && row <= last+patience; row++ {
		if b.Op[row] != columnar.OpLoad || !b.Flags[row].IsSimple() {
			if s.holdsBack(row, in) {
				break
			}
		} else if other, at := s.rootOf(b.Operand(row, 0)); other == root && at == start+int64(bytes) && s.rows[row].home == 0 {
			bytes += s.bytesOf(b.Type[row])
			if bytes > limit {
				break
			}
			run, last = append(run, row), row
		}
	}
	return run
}

// holdsBack reports whether a later load from an address space must stay after a row.
func (s *selector) holdsBack(row columnar.Row, in space) bool {
	b := s.b
	switch op := b.Op[row]; {
	case op != columnar.OpLoad && op != columnar.OpStore:
		return op.Is(columnar.HasEffects) && !s.ignoresMemory(row)
	case b.Flags[row].Ordering() != columnar.NotAtomic:
		return true
	case op == columnar.OpLoad || in == readOnly:
		return false
	}
	to := s.spaceOf(b.TypeOf(b.Operand(row, 1)))
	return to == in || to == flat || in == flat
}

// longestRun returns as many loads as one instruction can do, and at least the first.
func (s *selector) longestRun(run []columnar.Row, fits func(bytes int) bool) (_ []columnar.Row, bytes int) {
	count, total := 0, 0
	for i, row := range run {
		total += s.bytesOf(s.b.Type[row])
		if i == 0 || fits(total) {
			count, bytes = i+1, total
		}
	}
	return run[:count], bytes
}

// distribute gives loads their results from a list of words, from some byte on.
func (s *selector) distribute(run []columnar.Row, words value, offset int) {
	for _, row := range run {
		t := s.b.Type[row]
		s.set(row, s.field(words, 8*offset, s.bitsOf(t)))
		offset += s.bytesOf(t)
	}
}

func (s *selector) loadAlone(row columnar.Row, p place, mode machine.Mode) {
	t, state := s.b.Type[row], &s.rows[row]
	bytes := s.bytesOf(t)
	if bytes < wordBytes && t != columnar.I1 && state.uses == 1 && s.b.Op[state.user] == columnar.OpSExt {
		s.set(row, s.access(signedLoads[bytes].in(p.space), form{mode: mode}, p, 0, 0)|signedByte<<(bytes-1))
		return
	}
	v := s.access(loads[bytes].in(p.space), form{mode: mode}, p, 0, 0).within(8 * bytes)
	if t == columnar.I1 {
		v = s.toMask(v)
	}
	s.set(row, v)
}

// loadScalars returns a list of a power of two of words.
func (s *selector) loadScalars(p place, words int) value {
	op := isa.SLoadB32 + isa.Op(bits.TrailingZeros(uint(words)))
	// The hardware drops the low bits of the base and of the offset before it adds them.
	if _, greatest := op.ImmRange(); p.index != 0 || p.offset < 0 || p.offset > int64(greatest) || p.offset%wordBytes != 0 {
		p = s.settle(p)
	}
	return s.asList(s.emit(form{op: opcodeOf(op), imm: int32(p.offset)}, p.base, null))
}
