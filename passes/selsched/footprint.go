package selsched

import "github.com/batchc/batchc/columnar/machine"

// footprint holds the registers that a vinsn reads, and those that it writes besides its results.
//
// Walks down a block spend their time on the functions below. Each takes every word
// of a set in turn, spelled out, since a loop over an insn's few places has an end
// that the processor cannot predict.
type footprint struct{ reads, writes machine.RegSet }

// bitsAt returns the bits of a result in the word of its first register. No tuple straddles two words.
func (r result) bitsAt(first machine.Reg) uint64 { return (1<<(r.width&63) - 1) << (first & 63) }

// addResults adds the registers of a statement's results to a set.
func (s *stream) addResults(set *machine.RegSet, what *statement) {
	results := &s.rows[what.vinsn].results
	*set.Word(what.regs[0]) |= results[0].bitsAt(what.regs[0])
	if results[1].width > 0 {
		*set.Word(what.regs[1]) |= results[1].bitsAt(what.regs[1])
	}
}

// addWritten adds the registers that a statement writes to a set.
func (s *stream) addWritten(set *machine.RegSet, what *statement) {
	if s.rows[what.vinsn].writeSignature != 0 {
		addAll(set, &s.footprints[what.vinsn].writes)
	}
	s.addResults(set, what)
}

// addTouched adds the registers that an insn reads or writes to a set.
func (s *stream) addTouched(set *machine.RegSet, i insnID) {
	what := &s.insns[i].statement
	addAll(set, &s.footprints[what.vinsn].reads)
	s.addWritten(set, what)
}

// stepBack finds what is live before an insn from what is live after it. The two may be one set.
func (s *stream) stepBack(before, after *machine.RegSet, i insnID) {
	in := &s.insns[i]
	r, w := &s.footprints[in.vinsn].reads, &s.footprints[in.vinsn].writes
	before[0] = after[0]&^w[0] | r[0]
	before[1] = after[1]&^w[1] | r[1]
	before[2] = after[2]&^w[2] | r[2]
	before[3] = after[3]&^w[3] | r[3]
	before[4] = after[4]&^w[4] | r[4]
	before[5] = after[5]&^w[5] | r[5]
	before[6] = after[6]&^w[6] | r[6]
	before[7] = after[7]&^w[7] | r[7]
	results := &s.rows[in.vinsn].results
	*before.Word(in.regs[0]) &^= results[0].bitsAt(in.regs[0]) &^ *r.Word(in.regs[0])
	if results[1].width > 0 {
		*before.Word(in.regs[1]) &^= results[1].bitsAt(in.regs[1]) &^ *r.Word(in.regs[1])
	}
}

// The words of a set and the results of a vinsn are spelled out in this file.
var (
	_ [8]uint64      = machine.RegSet{}
	_ [2]machine.Reg = resultRegs{}
)

func addAll(set, other *machine.RegSet) {
	set[0] |= other[0]
	set[1] |= other[1]
	set[2] |= other[2]
	set[3] |= other[3]
	set[4] |= other[4]
	set[5] |= other[5]
	set[6] |= other[6]
	set[7] |= other[7]
}

func overlap(a, b *machine.RegSet) bool {
	return a[0]&b[0]|a[1]&b[1]|a[2]&b[2]|a[3]&b[3]|a[4]&b[4]|a[5]&b[5]|a[6]&b[6]|a[7]&b[7] != 0
}
