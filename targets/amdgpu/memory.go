package amdgpu

import (
	"github.com/batchc/batchc/columnar"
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
	f.op, f.imm = opcodeOf(op), offset
	if p.space == local {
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
