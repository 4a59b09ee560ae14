package kernels

import "slices"

// HashIndex finds the rows of a table by content. It stores only hashes and row
// numbers; the caller confirms each candidate against the table. The zero value
// is an empty index.
type HashIndex[I ID] struct {
	slots []uint64 // the hash's low half above row+1; 0 is free
	used  int
}

// Reset empties the index and keeps its storage.
func (h *HashIndex[I]) Reset() {
	if h.used > 0 {
		clear(h.slots)
		h.used = 0
	}
}

// Clone returns a copy of the index.
func (h *HashIndex[I]) Clone() HashIndex[I] { return HashIndex[I]{slices.Clone(h.slots), h.used} }

// Find returns the row with this hash for which equal holds.
func (h *HashIndex[I]) Find(hash uint64, equal func(I) bool) (I, bool) {
	if h.used == 0 {
		return 0, false
	}
	mask := uint32(len(h.slots) - 1)
	for at := uint32(hash) & mask; h.slots[at] != 0; at = (at + 1) & mask {
		if slot := h.slots[at]; uint32(slot>>32) == uint32(hash) && equal(I(slot-1)) {
			return I(slot - 1), true
		}
	}
	return 0, false
}

// Add records that row has this hash.
func (h *HashIndex[I]) Add(hash uint64, row I) {
	if 2*(h.used+1) > len(h.slots) {
		old := h.slots
		h.slots = make([]uint64, max(64, 2*len(old)))
		for _, slot := range old {
			if slot != 0 {
				h.place(slot)
			}
		}
	}
	h.used++
	h.place(hash<<32 | (uint64(row) + 1))
}

func (h *HashIndex[I]) place(slot uint64) {
	mask := uint32(len(h.slots) - 1)
	at := uint32(slot>>32) & mask
	for h.slots[at] != 0 {
		at = (at + 1) & mask
	}
	h.slots[at] = slot
}
