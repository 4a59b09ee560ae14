package selsched

import (
	"slices"

	"github.com/batchc/batchc/columnar/machine"
)

// web is the operands of one block that must change their registers together: a
// result, its readers, and whatever ties and tuples bind to those. Where a value
// leaves the web, or enters it, a copy joins the old register to the new.
type web struct {
	block blockID
	// stop is an insn that the web must stay above, or noInsn.
	stop insnID

	members []member
	tuples  []webTuple
	joints  []joint
	units   machine.RegSet // the old registers
	busy    machine.RegSet // all that are in use while the web is live
	// first and last bound the insns that renaming changes the liveness of.
	first, last position

	pending []mention
}

// position is an insn with its distance from the web's origin.
type position struct {
	insn     insnID
	distance int32
}

type mention struct {
	position
	operand int
}

// member is an insn with a bit for each of its operands that is in the web.
type member struct {
	insn     insnID
	operands uint64
	renamed  statement
}

type webTuple struct {
	first machine.Reg
	class machine.Class
}

// joint is a copy that must stand before an insn.
type joint struct {
	before  insnID
	operand machine.Operand
	leaves  bool // it copies the new register to the old
}

// maxWebMembers bounds the time that one renaming takes.
const maxWebMembers = 48

// trace finds the web of a result of an insn, and reports whether it is small enough.
func (w *web) trace(s *Scheduler, origin insnID, operand int) bool {
	w.members, w.tuples, w.joints, w.pending = w.members[:0], w.tuples[:0], w.joints[:0], w.pending[:0]
	w.units, w.busy = machine.RegSet{}, machine.RegSet{}
	w.first = position{origin, 0}
	w.last = w.first
	w.claim(w.first, operand)
	for len(w.pending) > 0 && len(w.members) <= maxWebMembers {
		m := w.pending[len(w.pending)-1]
		w.pending = w.pending[:len(w.pending)-1]
		w.spread(s, m)
	}
	return len(w.members) <= maxWebMembers
}

func (w *web) claim(at position, operand int) {
	n := 0
	for n < len(w.members) && w.members[n].insn != at.insn {
		n++
	}
	if n == len(w.members) {
		w.members = append(w.members, member{})
		w.members[n].insn = at.insn
	}
	if m := &w.members[n]; m.operands>>operand&1 == 0 {
		m.operands |= 1 << operand
		w.pending = append(w.pending, mention{at, operand})
	}
}

// cover notes that the new registers are in use at an insn.
func (w *web) cover(s *Scheduler, at position) {
	addAll(&w.busy, &s.liveAfter[at.insn])
	s.addTouched(&w.busy, at.insn)
	w.reach(at)
	s.effort--
}

// coverNext is cover for the insn after one that is covered, where only what it writes is new.
func (w *web) coverNext(s *Scheduler, at position) {
	s.addWritten(&w.busy, &s.insns[at.insn].statement)
	w.reach(at)
	s.effort--
}

func (w *web) reach(at position) {
	if at.distance < w.first.distance {
		w.first = at
	} else if at.distance > w.last.distance {
		w.last = at
	}
}

// spread claims all that an operand is bound to.
func (w *web) spread(s *Scheduler, m mention) {
	operands, op := s.operandsOf(s.vinsnOf(m.insn)), s.operandOf(m.insn, m.operand)
	w.units.Add(op.Reg)
	w.cover(s, m.position)
	t := s.tupleAround(operands, m.operand)
	if t.first == m.operand {
		w.tuples = append(w.tuples, webTuple{op.Reg, t.class})
	}
	for i := range t.width {
		w.claim(m.position, t.first+i)
	}
	for i, other := range operands {
		if other.Role == machine.Tied && (i == m.operand || int(other.Tie) == m.operand) {
			w.claim(m.position, i)
			w.claim(m.position, int(other.Tie))
		}
	}
	if op.Role.IsDef() {
		w.findReaders(s, m.position, op)
	} else {
		w.findWriter(s, m.position, op)
	}
}

// endsWebs reports whether no value may have a new register across an insn.
func endsWebs(v *vinsn) bool { return v.closesBlock || v.Traits&Barrier != 0 }

func isFreeToRename(role machine.Role) bool {
	return role <= machine.UseAny || role == machine.Def || role == machine.Tied || role == machine.DefEarly
}

func (w *web) findReaders(s *Scheduler, writer position, op machine.Operand) {
	for at := writer; s.liveAfter[at.insn].Has(op.Reg); {
		at = position{s.insns[at.insn].next, at.distance + 1}
		if at.insn == s.blocks[w.block].head {
			return
		}
		v := s.vinsnOf(at.insn)
		isRead := s.footprints[s.insns[at.insn].vinsn].reads.Has(op.Reg)
		if at.insn == w.stop || endsWebs(v) || at.distance-writer.distance > s.model.FarWindow || isRead && (v.isPinned() ||
			slices.ContainsFunc(s.operandsOf(v), func(use machine.Operand) bool { return use.Role == machine.UseFixed && use.Reg == op.Reg })) {
			w.joints = append(w.joints, joint{at.insn, op, true})
			w.reach(at)
			return
		}
		w.coverNext(s, at)
		if isRead {
			for i, use := range s.operandsOf(v) {
				if use.Role.IsUse() && use.Reg == op.Reg {
					w.claim(at, i)
				}
			}
		}
		if s.writesPlace(&s.insns[at.insn].statement, place(op.Reg)) {
			return
		}
	}
}

func (w *web) findWriter(s *Scheduler, reader position, op machine.Operand) {
	for at := reader; reader.distance-at.distance < s.model.FarWindow; {
		at = position{s.insns[at.insn].prev, at.distance - 1}
		v := s.vinsnOf(at.insn)
		if at.insn == s.blocks[w.block].head || endsWebs(v) {
			break
		}
		if !s.writesPlace(&s.insns[at.insn].statement, place(op.Reg)) {
			continue
		}
		for i := range s.operandsOf(v) {
			if def := s.operandOf(at.insn, i); def.Reg == op.Reg && def.Role.IsDef() && isFreeToRename(def.Role) && !v.isPinned() {
				w.claim(at, i)
				return
			}
		}
		break
	}
	addAll(&w.busy, &s.liveAfter[s.insns[reader.insn].prev])
	w.joints = append(w.joints, joint{reader.insn, op, false})
}

// fits reports whether the web can move so many registers up, into free ones.
func (w *web) fits(classes []machine.ClassInfo, shift machine.Reg, free *machine.RegSet) bool {
	for r := range w.units.All() {
		r += shift
		if !r.IsReg() || !free.Has(r) || w.busy.Has(r) {
			return false
		}
	}
	return !slices.ContainsFunc(w.tuples, func(t webTuple) bool { return !classes[t.class].Starts.Has(t.first + shift) })
}
