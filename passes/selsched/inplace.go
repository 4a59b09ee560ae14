package selsched

import "slices"

// Some instructions have a second form, which is faster but writes over a source and
// spoils the flags, as add is to lea on an in-order x86. Motion works on the first form,
// which is the freer. The second is chosen as an insn issues, when its registers and
// the flags around it are known, and so only by a sweep that moves nothing that has issued.

// fitsInPlace reports whether a vinsn with these results could issue at a fence in its second form.
func (s *Scheduler) fitsInPlace(f *fence, v *vinsn, regs resultRegs) bool {
	return v.InPlace != Timing{} && s.style == scheduling && slices.Contains(s.reads(v), place(regs[0])) &&
		!s.hasFlags(&s.liveAfter[s.blocks[f.block].scheduled])
}

// timingAt returns the timing with which a vinsn would issue at a fence.
func (s *Scheduler) timingAt(f *fence, v *vinsn, regs resultRegs) *Timing {
	if s.fitsInPlace(f, v, regs) {
		return &v.InPlace
	}
	return &v.Timing
}

// putInPlace gives an insn its second form.
func (s *Scheduler) putInPlace(i insnID) {
	in := &s.insns[i]
	first := in.vinsn
	if s.rows[first].otherForm == noVinsn {
		s.expand(&s.scratch, first, in.regs)
		s.facts = s.rows[first].inPlace(s.model)
		second, _ := s.internDescribed(&s.scratch)
		s.rows[first].otherForm, s.rows[second].otherForm = second, first
	}
	in.vinsn = s.rows[first].otherForm
	s.av.caches.release(in)
	s.stats[InPlace]++
}

// takeOutOfPlace gives the insns of a block their first forms again.
func (s *Scheduler) takeOutOfPlace(b blockID) {
	for i := range s.in(b) {
		if v := s.vinsnOf(i); v.Traits&isInPlace != 0 {
			s.insns[i].vinsn = v.otherForm
			s.stats[InPlace]--
		}
	}
}

// inPlace returns the facts of an instruction's second form.
func (facts Facts) inPlace(model *Model) Facts {
	facts.Timing, facts.InPlace = facts.InPlace, Timing{}
	facts.Traits, facts.Writes = facts.Traits|isInPlace, facts.Writes|model.Flags
	return facts
}

// instructionOf makes in the instruction that a statement is for the target. It reuses in's operands.
func (t *vinsnTable) instructionOf(in *Instruction, what statement) {
	t.expand(in, what.vinsn, what.regs)
	in.Source = what.source
	if t.rows[what.vinsn].Traits&isInPlace != 0 {
		t.target.(InPlacer).PutInPlace(in)
	}
}
