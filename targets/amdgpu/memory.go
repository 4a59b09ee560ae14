package amdgpu

import (
	"math/bits"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// The most bytes that one instruction moves.
const (
	maxVectorAccess = 16
	maxScalarLoad   = 32
)

// memoryOps holds an instruction for global and for local memory. Those for flat
// and private addresses lie at fixed distances from the first.
type memoryOps [2]isa.Op

func (ops memoryOps) in(s space) isa.Op {
	switch s {
	case local:
		return ops[1]
	case flat:
		return ops[0] - isa.GlobalLoadU8 + isa.FlatLoadU8
	case private:
		return ops[0] - isa.GlobalLoadU8 + isa.ScratchLoadU8
	}
	return ops[0]
}

// These tables are indexed by bytes.
var (
	loads = [...]memoryOps{1: {isa.GlobalLoadU8, isa.DSLoadU8}, 2: {isa.GlobalLoadU16, isa.DSLoadU16},
		4: {isa.GlobalLoadB32, isa.DSLoadB32}, 8: {isa.GlobalLoadB64, isa.DSLoadB64},
		12: {isa.GlobalLoadB96, isa.DSLoadB96}, 16: {isa.GlobalLoadB128, isa.DSLoadB128}}
	signedLoads = [...]memoryOps{1: {isa.GlobalLoadI8, isa.DSLoadI8}, 2: {isa.GlobalLoadI16, isa.DSLoadI16}}
	stores      = [...]memoryOps{1: {isa.GlobalStoreB8, isa.DSStoreB8}, 2: {isa.GlobalStoreB16, isa.DSStoreB16},
		4: {isa.GlobalStoreB32, isa.DSStoreB32}, 8: {isa.GlobalStoreB64, isa.DSStoreB64},
		12: {isa.GlobalStoreB96, isa.DSStoreB96}, 16: {isa.GlobalStoreB128, isa.DSStoreB128}}
)

// access emits a vector memory instruction. Only some of those for local memory have a second datum.
func (s *selector) access(op isa.Op, f form, p place, data, second value) value {
	address, base, offset := s.reach(op, p)
	if f.op, f.imm = opcodeOf(op), offset; p.space == local {
		return s.emit(f, address, data, second)
	}
	return s.emit(f, address, data, base)
}

// canJoin reports whether one instruction may move so many bytes of several values.
func canJoin(in space, bytes int, align uint64) bool {
	return bytes <= maxVectorAccess && loads[bytes][0] != 0 && (in != local || uint64(bytes) <= align)
}

// ignoresMemory reports whether a row, by its opcode one that may touch memory, can pass any access.
func (s *selector) ignoresMemory(row columnar.Row) bool {
	if id := s.b.IntrinsicOf(row); id != columnar.IntrinsicOther {
		return id.Is(columnar.IntrinsicPure | columnar.IntrinsicNoCode)
	}
	entry := s.builtinOf(row)
	return entry != nil && !entry.orders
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

// rootOf returns a pointer as a constant distance from another.
func (s *selector) rootOf(pointer columnar.Value) (root columnar.Value, offset int64) {
	const maxSteps = 4
	b := s.b
	for range maxSteps {
		if !pointer.IsRow() {
			if base, step, folds := b.Address(pointer); folds && base != columnar.NoValue {
				return base, offset + step
			}
			break
		} else if b.Op[pointer] != columnar.OpGetElementPtr {
			break
		}
		operands := b.OperandsOf(pointer.Row())
		step, isConstant := b.ConstantOffset(columnar.TypeID(b.Aux[pointer]), operands[1:])
		if !isConstant {
			break
		}
		pointer, offset = operands[0], offset+step
	}
	return pointer, offset
}

func (s *selector) bytesOf(t columnar.TypeID) int { return (s.bitsOf(t) + 7) / 8 }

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
			if bytes += s.bytesOf(b.Type[row]); bytes > limit {
				break
			}
			run, last = append(run, row), row
		}
	}
	return run
}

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
	if p.base.is(s.fn.arguments) || p.base.is(s.fn.inputs[implicitPointer]) {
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

// longestRun returns as many loads as one instruction can do, and at least the first.
func (s *selector) longestRun(run []columnar.Row, fits func(bytes int) bool) (_ []columnar.Row, bytes int) {
	count, total := 0, 0
	for i, row := range run {
		if total += s.bytesOf(s.b.Type[row]); i == 0 || fits(total) {
			count, bytes = i+1, total
		}
	}
	return run[:count], bytes
}

func (s *selector) asList(v value) value {
	if v.kind() != inList {
		return s.list(v)
	}
	return v
}

// distribute gives loads their results from a list of words, from some byte on.
func (s *selector) distribute(run []columnar.Row, words value, offset int) {
	for _, row := range run {
		t := s.b.Type[row]
		s.set(row, s.field(words, 8*offset, s.bitsOf(t)))
		offset += s.bytesOf(t)
	}
}

// field returns some bits of a list of words, as a value of that width.
func (s *selector) field(words value, offset, width int) value {
	if width > 32 {
		return s.pair(s.field(words, offset, 32), s.field(words, offset+32, width-32))
	}
	word, shift := s.item(words, offset/32)|isShared, constant(uint32(offset%32))
	switch {
	case offset%32+width > 32:
		return s.funnel(s.item(words, offset/32+1), word, shift)
	case width == 1:
		return s.toMask(s.shift(columnar.OpLShr, word, shift))
	}
	return s.shift(columnar.OpLShr, word, shift)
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

// suitsScalarLoad reports whether all lanes read one address, whose content the scalar cache cannot have missed.
func (s *selector) suitsScalarLoad(pointer columnar.Value, p place) bool {
	isFresh := p.space == readOnly || p.space == global && (p.isInvariant || s.fn.isKernel && !s.fn.mayBeStale)
	return isFresh && !s.isDivergent(pointer)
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

// makesStale reports whether a later scalar load could miss a store, by this row or by another wave that it waits for.
func (s *selector) makesStale(row columnar.Row) bool {
	b := s.b
	switch op := b.Op[row]; op {
	case columnar.OpLoad:
		return b.Flags[row].Ordering() != columnar.NotAtomic
	case columnar.OpStore:
		return s.spaceOf(b.TypeOf(b.Operand(row, 1))).isWide()
	default:
		return op.Is(columnar.WritesMemory) && !s.ignoresMemory(row)
	}
}

// findStaleBlocks marks the blocks of a kernel that such a row leads to.
func (s *selector) findStaleBlocks(id columnar.FuncID) {
	if !s.fn.isKernel {
		return
	}
	s.pending = s.pending[:0]
	for _, block := range s.layout.Of(id) {
		for row, end := s.b.BlockRows(block); row < end; row++ {
			if s.makesStale(row) {
				s.pending = append(s.pending, block)
				break
			}
		}
	}
	for i := 0; i < len(s.pending); i++ {
		for _, to := range s.b.Flow().Succ.Of(s.pending[i]) {
			if !s.blocks[to].mayBeStale {
				s.blocks[to].mayBeStale, s.pending = true, append(s.pending, to)
			}
		}
	}
}
