package selsched

import "github.com/batchc/batchc/columnar/machine"

// verdict is what registers alone say about moving an insn to the top of a run of insns.
type verdict uint8

const (
	// undecided needs the set to move up, for memory, stack slots, fixed results or copies.
	undecided verdict = iota
	passes
	isBlocked
)

// sieve decides most insns of a window in one walk down it, so that few have to be moved across each other.
type sieve struct {
	// The registers that have been written so far, by whether the latest writer is a copy.
	computed, copied machine.RegSet
	hasStore         bool
	verdicts         []verdict
}

func (z *sieve) reset() { *z = sieve{verdicts: z.verdicts[:0]} }

// add takes the next insn down.
func (z *sieve) add(s *stream, in *insn) {
	v := &s.rows[in.vinsn]
	z.verdicts = append(z.verdicts, z.judge(s, v))
	written, other := &z.computed, &z.copied
	if v.Kind == Copy {
		written, other = other, written
	}
	for k, r := range v.results {
		for i := range machine.Reg(r.width) {
			written.Add(in.regs[k] + i)
			other.Remove(in.regs[k] + i)
		}
	}
	addRegs(&z.computed, s.allWrites(v))
	z.hasStore = z.hasStore || v.Traits&Stores != 0
}

func (z *sieve) judge(s *stream, v *vinsn) verdict {
	judged := passes
	if v.firstWrite < v.firstFlag || v.Traits&Stores != 0 || v.Traits&Loads != 0 && z.hasStore {
		judged = undecided
	}
	for _, p := range s.reads(v) {
		switch r := machine.Reg(p); {
		case p >= firstSlot || z.copied.Has(r):
			judged = undecided
		case z.computed.Has(r):
			return isBlocked
		}
	}
	return judged
}
