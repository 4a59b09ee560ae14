package selsched

import (
	"math/bits"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// A load that has moved above a store which it may overlap leaves a recheck right
// after the store. That is one instruction until the stream is written, when it
// becomes a comparison of the addresses and a branch to a block that loads again.
//
// Its Imm names the vinsns of the load and the store. Its operands are the load's
// uses, the store's address, the load's result as uses and as results, and temporaries.

// canRecheck reports whether a vinsn is a load that may pass a store by speculation.
func (s *Scheduler) canRecheck(load, store vinsnID) bool {
	l, st := &s.rows[load], &s.rows[store]
	rechecker, isAble := s.target.(Rechecker)
	if !isAble || s.model.Rechecks == 0 || l.Kind != Row || l.Traits&(Loads|Stores) != Loads || st.Traits&(Loads|Stores) != Stores ||
		l.results[0].width == 0 || l.results[1].width > 0 || l.firstWrite < l.endFlag || st.firstWrite < st.endFlag || st.results[0].width > 0 ||
		l.Access.Size == 0 || st.Access.Size == 0 || l.Access.Base == st.Access.Base && s.haveSameAddress(l, st) {
		return false
	}
	s.expand(&s.scratch, load, l.sample)
	s.expand(&s.scratchStore, store, resultRegs{})
	s.recheckPlan, isAble = rechecker.PlanRecheck(&s.scratch, &s.scratchStore)
	return isAble
}

// planRechecks finds the temporaries of the route's rechecks, and reports whether there are enough.
func (s *Scheduler) planRechecks() bool {
	s.rechecks = s.rechecks[:0]
	load := s.insns[s.route.legs[0].origin].statement
	for _, passed := range s.route.rechecks {
		load.vinsn = passed.load
		id := s.internRecheck(load, passed.store)
		if id == noVinsn {
			return false
		}
		s.rechecks = append(s.rechecks, id)
	}
	return true
}

func (s *Scheduler) internRecheck(load statement, store insnID) vinsnID {
	if !s.canRecheck(load.vinsn, s.insns[store].vinsn) {
		return noVinsn
	}
	plan, l, st, in := &s.recheckPlan, &s.rows[load.vinsn], s.vinsnOf(store), &s.scratch
	busy := s.liveAfter[store]
	var flags [8]place
	if plan.Writes&^s.model.Flags != 0 || hasAny(&busy, s.appendImplicit(flags[:0], plan.Writes)) {
		return noVinsn
	}
	s.addTouched(&busy, store)
	s.addResults(&busy, &load)
	addRegs(&busy, s.reads(l))

	s.expand(in, load.vinsn, load.regs)
	results := slices.Clone(in.Operands[l.results[0].operand:])
	in.Operands = in.Operands[:l.results[0].operand]
	for address := st.Access.Address; address != 0; address &= address - 1 {
		in.Operands = append(in.Operands, s.operandsOf(st)[bits.TrailingZeros16(address)])
	}
	for _, role := range [...]machine.Role{machine.UseFixed, machine.DefFixed} {
		for _, op := range results {
			in.Operands = append(in.Operands, machine.Operand{VReg: op.VReg, Role: role, Reg: op.Reg})
		}
	}
	for _, class := range plan.Temporaries {
		free, r := s.code.Target.Classes[class].Starts.Intersect(s.renamer.spare).Without(busy), machine.NoReg
		for r = range free.All() {
			break
		}
		if r == machine.NoReg {
			return noVinsn
		}
		busy.Add(r)
		s.renamer.written.Add(r)
		in.Operands = append(in.Operands, machine.Operand{VReg: s.code.NewVReg(class), Role: machine.DefFixedEarly, Reg: r})
	}
	in.Form = Form{Kind: recheck, Imm: int64(load.vinsn)<<32 | int64(s.insns[store].vinsn)}
	s.facts = Facts{Access: l.Access, Timing: plan.Timing, Traits: Loads | Traps | Pinned, Reads: l.Reads | st.Reads, Writes: plan.Writes}
	id, _ := s.internDescribed(in)
	return id
}

// insertRechecks puts the planned rechecks after their stores.
func (s *Scheduler) insertRechecks(source columnar.Row) {
	for n, id := range s.rechecks {
		store := s.route.rechecks[n].store
		i := s.insertAfter(store, statement{vinsn: id, source: source})
		s.insns[i].priority = s.insns[s.route.legs[0].origin].priority
	}
}

// partsOfRecheck returns the load, the store and the temporaries of a recheck.
func (t *vinsnTable) partsOfRecheck(what *statement) (load, store statement, temporaries []machine.Operand) {
	v := &t.rows[what.vinsn]
	load = statement{vinsn: vinsnID(v.Imm >> 32), source: what.source}
	store = statement{vinsn: vinsnID(v.Imm), source: what.source}
	operands := t.operandsOf(v)
	first := slices.IndexFunc(operands, func(op machine.Operand) bool { return op.Role == machine.DefFixed })
	load.regs[0] = operands[first].Reg
	return load, store, operands[first+int(t.rows[load.vinsn].results[0].width):]
}
