package regalloc

// These methods let a later pass that reorders code build the edits anew.

// ResetEdits empties the edits, both before rows and on edges.
func (a *Allocation) ResetEdits() {
	a.Edits, a.edgeEdits, a.edgeSpans = a.Edits[:0], a.edgeEdits[:0], a.edgeSpans[:0]
}

// AddEdge gives the next edge its edits.
func (a *Allocation) AddEdge(edits []Edit) {
	first := uint32(len(a.edgeEdits))
	a.edgeEdits = append(a.edgeEdits, edits...)
	a.edgeSpans = append(a.edgeSpans, edgeSpan{span: span{first, uint32(len(a.edgeEdits))}})
}

// SwapEdits exchanges the edits of two allocations. Each keeps its slots and frames.
func (a *Allocation) SwapEdits(other *Allocation) {
	*a, *other = *other, *a
	a.Slot, other.Slot = other.Slot, a.Slot
	a.Frames, other.Frames = other.Frames, a.Frames
}
