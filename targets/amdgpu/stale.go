package amdgpu

import "github.com/batchc/batchc/columnar"

// The scalar cache does not see stores, so a scalar load is only for memory that none can have changed.

// suitsScalarLoad reports whether all lanes read one address, whose content the scalar cache cannot have missed.
func (s *selector) suitsScalarLoad(pointer columnar.Value, p place) bool {
	isFresh := p.space == readOnly || p.space == global && (p.isInvariant || s.fn.isKernel && !s.fn.mayBeStale)
	return isFresh && !s.isDivergent(pointer)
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
		return op.Is(columnar.WritesMemory) && !s.ignoresMemory(row) && (s.fn.sharesStores || !s.joinsGroup(row))
	}
}

// joinsGroup reports whether a row is a barrier, or a fence that reaches no further than the work-group.
func (s *selector) joinsGroup(row columnar.Row) bool {
	switch b := s.b; b.Op[row] {
	case columnar.OpFence:
		return s.scopeOf(row) <= groupScope
	case columnar.OpIntrinsic:
		return b.IntrinsicOf(row) == columnar.IntrinsicOther && s.builtinOf(row) == builtins()["s.barrier"]
	}
	return false
}

// findStaleBlocks marks the blocks of a kernel in which a scalar load could miss a store.
func (s *selector) findStaleBlocks(id columnar.FuncID) {
	if !s.fn.isKernel {
		return
	}
	s.spreadStaleness(id)
	if s.fn.sharesStores = s.mayShareStores(id); s.fn.sharesStores {
		s.spreadStaleness(id)
	}
}

// mayShareStores reports whether a wave can make a store known to another of its group. It cannot
// if all that makes memory stale is plain stores, and none of those leads to a barrier or a fence.
func (s *selector) mayShareStores(id columnar.FuncID) bool {
	b := s.b
	for _, block := range s.layout.Of(id) {
		isStale := s.blocks[block].mayBeStale
		for row, end := b.BlockRows(block); row < end; row++ {
			if s.makesStale(row) {
				if isStale = true; b.Op[row] != columnar.OpStore || !b.Flags[row].IsSimple() {
					return true
				}
			} else if isStale && s.joinsGroup(row) {
				return true
			}
		}
	}
	return false
}

// spreadStaleness marks the blocks that a row which makes memory stale leads to.
func (s *selector) spreadStaleness(id columnar.FuncID) {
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
