package selsched

// These methods say where the blocks of edges are written, which decides the branches that are taken.

// staysOnEdge reports whether a block of an edge can be written as the edge's edits.
func (s *stream) staysOnEdge(b blockID) bool {
	if !s.blocks[b].isEdge {
		return false
	}
	for i := range s.in(b) {
		if v := s.vinsnOf(i); v.Kind == recheck || v.Kind == Row && !v.isEdge {
			return false
		}
	}
	return true
}

// isRotated reports whether a block of a back edge goes right before the loop's
// header. The loop then needs no jump, and is entered by one instead.
func (s *stream) isRotated(b blockID) bool {
	if !s.model.Rotates || !s.blocks[b].isEdge {
		return false
	}
	header := s.succ.Of(b)[0]
	from := s.pred.Of(header)
	return header < b && from[len(from)-1] == b && !s.staysOnEdge(b)
}

// isInLine reports whether a block of an edge goes right after the edge's source.
// That is the place for one that closes a loop, or else one that leads to the next block.
func (s *stream) isInLine(b blockID) bool {
	from := s.pred.Of(b)[0]
	for _, other := range s.succ.Of(from) {
		if s.blocks[other].isEdge && !s.isBare(other) && s.succ.Of(other)[0] <= from {
			return other == b
		}
	}
	return s.leadsToNext(b, s.succ.Of(b)[0])
}

// leadsToNext reports whether an edge ends in the block that follows its source in the input.
func (s *stream) leadsToNext(from, to blockID) bool {
	return s.blocks[to].origin == s.blocks[from].origin+1
}

// isTaken reports whether control pays for a taken branch between two blocks.
func (s *stream) isTaken(from, to blockID) bool {
	switch {
	case s.isRotated(from), s.isRotated(to):
		return s.isRotated(to)
	case s.blocks[to].isEdge:
		return !s.isBare(to) && !s.isInLine(to)
	case s.blocks[from].isEdge && !s.isBare(from) && !s.isInLine(from):
		return true
	}
	return !s.leadsToNext(from, to)
}
