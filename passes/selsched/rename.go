package selsched

import (
	"math/bits"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
)

// maxOrigins is the most insns that are renamed in order to be unified.
const maxOrigins = 4

// renamer holds the webs of an expression's origins.
type renamer struct {
	webs [maxOrigins]web
	// old is the register of the result in each web.
	old []machine.Reg
	// spare is what renaming may write, and fresh the part of it that the input leaves alone.
	spare, fresh machine.RegSet
	// savable is part of spare only while a loop is timed.
	savable machine.RegSet
	written *machine.RegSet
}

// rename gives result k of the route's origins a register that is free on the whole
// route, at the cost of at most so many copies. Each origin's readers are
// renamed with it, so most need none. The route must be found again afterwards.
func (s *Scheduler) rename(f *fence, k int, copies int32) bool {
	z := &s.renamer
	z.old = z.old[:0]
	for _, l := range s.route.legs {
		if l.origin == noInsn {
			continue
		}
		in := &s.insns[l.origin]
		if len(z.old) == maxOrigins || in.renames >= maxRenames {
			return false
		}
		w := &z.webs[len(z.old)]
		w.block, w.stop = l.block, noInsn
		if l != s.route.legs[len(s.route.legs)-1] && s.blocks[l.block].progress == started {
			w.stop = s.endOf(l.block, true)
		}
		// Two webs in one block could meet.
		for _, earlier := range z.webs[:len(z.old)] {
			if earlier.block == l.block {
				return false
			}
		}
		if !w.trace(s, l.origin, int(s.rows[in.vinsn].results[k].operand)) {
			return false
		}
		// Renaming a copy only to copy it back would never end.
		copies -= int32(len(w.joints))
		if copies < 0 || len(w.joints) > 0 && s.rows[in.vinsn].Kind == Copy {
			return false
		}
		z.old = append(z.old, in.regs[k])
	}

	free := z.spare.Without(s.route.touched).Without(s.liveAfter[s.blocks[f.block].scheduled])
	return s.renameWebs(f, &free)
}

// renameWebs moves the renamer's webs to free registers, if there are any that fit.
func (s *Scheduler) renameWebs(f *fence, free *machine.RegSet) bool {
	z := &s.renamer
	// Fresh registers come first, and those that are yet to be saved last.
	var tiers [3]machine.RegSet
	starts := &s.code.Target.Classes[s.code.ClassOf(z.webs[0].result(s).VReg)].Starts
	for i := range free {
		choices, unsaved := free[i]&starts[i]&^z.webs[0].busy[i], z.savable[i]&^z.written[i]
		tiers[0][i], tiers[1][i], tiers[2][i] = choices&z.fresh[i], choices&^z.fresh[i]&^unsaved, choices&unsaved
	}
	r := machine.NoReg
	for n := 0; n < len(tiers) && r == machine.NoReg; n++ {
		r = s.chooseRegister(f, &tiers[n], free)
	}
	if r == machine.NoReg {
		return false
	}
	for i, old := range z.old {
		s.applyWeb(f, &z.webs[i], r-old)
	}
	s.stats[Renamed]++
	f.isStale = true
	return true
}

// chooseRegister returns the lowest of the choices with which every web fits and
// every instruction keeps its facts. It leaves the new statements in the webs.
func (s *Scheduler) chooseRegister(f *fence, choices, free *machine.RegSet) machine.Reg {
	z := &s.renamer
	const maxRefusals = 4
	refusals := 0
next:
	for r := range choices.All() {
		if f.ready[r] > f.cycle {
			continue
		}
		for i, old := range z.old {
			if !z.webs[i].fits(s.code.Target.Classes, r-old, free) {
				continue next
			}
		}
		for i, old := range z.old {
			if !s.respell(&z.webs[i], r-old) {
				if refusals++; refusals == maxRefusals {
					return machine.NoReg
				}
				continue next
			}
		}
		return r
	}
	return machine.NoReg
}

// result returns a renamed operand of the web's origin that is a result.
func (w *web) result(s *Scheduler) machine.Operand {
	return s.operandOf(w.members[0].insn, bits.Len64(w.members[0].operands)-1)
}

func (s *Scheduler) respell(w *web, shift machine.Reg) bool {
	for n := range w.members {
		m := &w.members[n]
		m.renamed = s.insns[m.insn].statement
		s.expand(&s.scratch, m.renamed.vinsn, m.renamed.regs)
		for operands := m.operands; operands != 0; operands &= operands - 1 {
			s.scratch.Operands[bits.TrailingZeros64(operands)].Reg += shift
		}
		m.renamed.vinsn, m.renamed.regs = s.internVariant(&s.scratch, m.renamed.vinsn)
		if m.renamed.vinsn == noVinsn {
			return false
		}
	}
	return true
}

func (s *Scheduler) applyWeb(f *fence, w *web, shift machine.Reg) {
	top, live := s.insns[w.first.insn].prev, s.liveAfter[w.last.insn]
	for _, m := range w.members {
		s.insns[m.insn].statement = m.renamed
		s.av.caches.release(&s.insns[m.insn])
	}
	s.insns[w.members[0].insn].renames++
	for _, j := range w.joints {
		s.insertJoint(w, j, shift)
	}
	s.refresh(w.block, top, w.last.insn, live)
	for r := range w.units.All() {
		s.renamer.written.Add(r + shift)
	}
	// A value of the web that has been issued already is as late in its new register.
	if top == s.blocks[w.block].scheduled || w.block != f.block {
		return
	}
	for _, m := range w.members[1:] {
		if in := &s.insns[m.insn]; in.isIssued {
			for k, r := range s.rows[in.vinsn].results {
				for i := range machine.Reg(r.width) {
					f.setReady(in.regs[k]+i, max(f.ready[in.regs[k]+i], in.cycle+int32(s.rows[in.vinsn].Timing.Latency)))
				}
			}
		}
	}
}

func (s *Scheduler) insertJoint(w *web, j joint, shift machine.Reg) {
	edit := regalloc.Edit{Value: j.operand.VReg, From: j.operand.Reg, To: j.operand.Reg + shift}
	if j.leaves {
		edit.From, edit.To = edit.To, edit.From
	}
	s.scratch.Operands, s.scratch.Source = s.scratch.Operands[:0], s.insns[j.before].source
	s.scratch.Form = s.formOf(edit, &s.scratch.Operands)
	id, regs := s.intern(&s.scratch, false)
	prev := s.insns[j.before].prev
	i := s.insertAfter(prev, statement{id, regs, s.scratch.Source})
	s.insns[i].priority = s.insns[j.before].priority + 1
	if j.before == w.stop { // the next iteration's value is about to be written below the fence
		s.blocks[w.block].scheduled = i
	}
	s.stats[RenamingCopies]++
}
