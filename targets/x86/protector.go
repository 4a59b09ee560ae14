package x86

import (
	"github.com/batchc/batchc/columnar"
)

// guardReason says why an alloca might call for a stack protector, from the weakest reason.
type guardReason uint8

const (
	guardsNothing guardReason = iota
	guardsAddress             // its address may escape
	guardsArray
	guardsBuffer // it holds a large array of bytes, or its size is not known
)

func (s *selector) needsGuard() bool {
	facts := s.fn.facts
	for row, end := s.b.FuncRows(s.fn.id); row < end && facts.protector != protectAlways; row++ {
		if s.b.Op[row] != columnar.OpAlloca {
			continue
		}
		if reason := s.guardReason(row); reason == guardsBuffer || reason != guardsNothing && facts.protector == protectStrongly {
			return true
		}
	}
	return facts.protector == protectAlways
}

func (s *selector) guardReason(row columnar.Row) guardReason {
	element := columnar.TypeID(s.b.Aux[row])
	count, _ := s.b.Int(s.b.Operand(row, 0))
	switch size, isKnown := s.allocaSize(row); {
	case !isKnown || count != 1 && uint64(size) >= s.fn.facts.bufferSize:
		return guardsBuffer
	case count != 1:
		return guardsArray
	case s.isFolded(row) && !s.b.Module.Types.IsAggregate(element):
		return guardsNothing
	}
	switch bytes := s.longestBuffer(element); {
	case bytes == noArray:
		return guardsAddress
	case bytes > 0 && uint64(bytes) >= s.fn.facts.bufferSize:
		return guardsBuffer
	}
	return guardsArray
}

const noArray = -1

// longestBuffer returns the size of the longest array of bytes that a type is or has
// as a field, 0 if it has only other arrays, or else noArray.
func (s *selector) longestBuffer(t columnar.TypeID) int64 {
	types := &s.b.Module.Types
	switch {
	case types.Kind[t] == columnar.TypeArray && types.Elem(t) == columnar.I8:
		return int64(types.Size[t])
	case types.Kind[t] == columnar.TypeArray:
		return 0
	case types.Kind[t] != columnar.TypeStruct:
		return noArray
	}
	longest, isKnown := s.module.buffers[t] // a struct may hold another along exponentially many paths
	if !isKnown {
		longest = noArray
		for _, field := range types.MembersOf(t) {
			longest = max(longest, s.longestBuffer(field))
		}
		s.module.buffers[t] = longest
	}
	return longest
}

var guardSlot = place{mode: baseGuard | volatile}

func (s *selector) loadGuard() place {
	guard := s.module.guard
	if name := s.module.guardSymbol; name != "" {
		guard = at(s.recipe(opMOV, classInt, size64, place{mode: baseGOT, symbol: uint32(s.out.External(name))}), 0)
	}
	guard.mode |= volatile
	return guard
}

func (s *selector) storeGuard() {
	if s.fn.frame.isGuarded {
		s.store(columnar.Ptr, s.load(columnar.Ptr, s.loadGuard()), guardSlot)
	}
}

// checkGuard comes before each exit from the function.
func (s *selector) checkGuard() {
	if !s.fn.frame.isGuarded {
		return
	}
	if s.fn.smashed == 0 {
		s.fn.smashed = s.code.NewLabels(1)
	}
	s.consume(opCMP, size64, s.load(columnar.Ptr, s.loadGuard()), guardSlot)
	s.leaveIf(condNE, destination{label: s.fn.smashed})
}

// emitSmashed adds the block that a failed check leads to.
func (s *selector) emitSmashed() {
	if s.fn.smashed == 0 {
		return
	}
	s.startBlock(s.fn.smashed)
	s.callRuntime("__stack_chk_fail")
	s.row(opUD2, 0, 0)
	s.endBlock()
}
