package selsched

import "github.com/batchc/batchc/columnar/machine"

// sieve decides most insns of a window in one walk down it, so that few have to be moved across each other.
type sieve struct {
	// The registers that have been written so far, by whether the latest writer is a copy.
	computed, copied  machine.RegSet
	hasCopy, hasStore bool
}

// blocks reports whether a vinsn reads what has been computed on the way to it.
func (z *sieve) blocks(s *stream, id vinsnID) bool {
	return overlap(&z.computed, &s.footprints[id].reads)
}

// passes reports whether registers alone say that a vinsn, which is not blocked, can move to the top.
// If not, the set has to move up, for memory, stack slots, fixed results or copies.
func (z *sieve) passes(s *stream, id vinsnID) bool {
	v := &s.rows[id]
	return v.firstWrite == v.firstFlag && !v.readsSlot && v.Traits&Stores == 0 && (v.Traits&Loads == 0 || !z.hasStore) &&
		(!z.hasCopy || !overlap(&z.copied, &s.footprints[id].reads))
}

// add takes the next statement down.
func (z *sieve) add(s *stream, what *statement) {
	v := &s.rows[what.vinsn]
	z.hasStore = z.hasStore || v.Traits&Stores != 0
	s.addWritten(&z.computed, what)
	if v.Kind == Copy {
		bits := v.results[0].bitsAt(what.regs[0])
		*z.computed.Word(what.regs[0]) &^= bits
		*z.copied.Word(what.regs[0]) |= bits
		z.hasCopy = true
	}
}
