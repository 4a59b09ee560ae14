package emulator

import (
	"cmp"
	"slices"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// In work-group processor mode the waves of a group may sit behind different caches, so a barrier
// orders a store to global memory only if the wave has waited for it first. Local memory has one
// order for all waves and needs no such check.

const maxStoreSize = 16

// A storeSpan is what one lane has stored.
type storeSpan struct {
	address, size uint64
	ticket        ticket
	wave          int
}

// recordStore notes a lane's part of the store just issued.
func (w *wave) recordStore(address, size uint64) {
	if len(w.waves) == 1 || w.kernel.descriptor.Get(isa.WGPMode) == 0 {
		return
	}
	if len(w.stores) == cap(w.stores) {
		w.forgetFinishedStores()
		w.stores = slices.Grow(w.stores, len(w.stores))
	}
	w.stores = append(w.stores, storeSpan{address, size, w.issued[vectorStores], w.index})
}

// forgetFinishedStores drops the stores that have been awaited, or are older than the counter can hold.
func (s *scoreboard) forgetFinishedStores() {
	upTo := max(s.awaited[vectorStores], max(s.issued[vectorStores], isa.NoWait)-isa.NoWait)
	s.stores = slices.DeleteFunc(s.stores, func(span storeSpan) bool { return span.ticket <= upTo })
}

// unfinishedStores are the stores that were in flight at the latest barrier, in order of address.
type unfinishedStores []storeSpan

func (u *unfinishedStores) collect(waves []*wave) {
	*u = (*u)[:0]
	for _, w := range waves {
		w.forgetFinishedStores()
		*u = append(*u, w.stores...)
	}
	slices.SortFunc(*u, func(a, b storeSpan) int { return cmp.Compare(a.address, b.address) })
}

// checkLoad fails if the wave loads what another wave's unfinished store wrote.
func (u unfinishedStores) checkLoad(w *wave, address, size uint64) {
	first, _ := slices.BinarySearchFunc(u, address-maxStoreSize, func(span storeSpan, a uint64) int { return cmp.Compare(span.address, a) })
	for _, span := range u[first:] {
		if span.address >= address+size {
			break
		}
		if span.address+span.size > address && span.wave != w.index {
			fail("wave %d did not wait with vscnt before the barrier for its store to %s",
				span.wave, w.memory.nearest(address).describe(address))
		}
	}
}
