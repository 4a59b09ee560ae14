package selsched

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/columnar/machine"
)

// Trace is a function before and after scheduling. Both have the same blocks.
type Trace struct {
	Before []TimedBlock `json:"before"`
	After  []TimedBlock `json:"after"`
}

// TimedBlock is a block as the model runs it, which in a loop is in the steady state.
type TimedBlock struct {
	// Name is that of a block of the input, such as b3, or of an edge, such as b3>b1.
	Name         string      `json:"block"`
	Cycles       int32       `json:"cycles"`
	Instructions []TimedLine `json:"instructions"`
}

// TimedLine is an instruction with the cycle of its issue, from the start of its block.
type TimedLine struct {
	Cycle int32  `json:"cycle"`
	Text  string `json:"text"`
}

// timeFunc lists the blocks that can be scheduled.
func (s *Scheduler) timeFunc() (blocks []TimedBlock) {
	cycles := make([]int32, len(s.blocks))
	for r := range s.loops.regions(All) {
		s.open(r)
		s.timeLoop()
		for _, b := range r.blocks {
			f := s.fenceOf(b)
			cycles[b] = f.cycle + min(f.issued, 1)
		}
	}
	for b := range blockID(len(s.blocks)) {
		if s.blocks[b].isFrozen {
			continue
		}
		timed := TimedBlock{Name: s.nameOf(b), Cycles: cycles[b], Instructions: []TimedLine{}}
		for i := range s.in(b) {
			if in := &s.insns[i]; s.rows[in.vinsn].Form != (Form{Op: machine.OpJump}) {
				timed.Instructions = append(timed.Instructions, TimedLine{in.cycle, s.spell(&in.statement)})
			}
		}
		blocks = append(blocks, timed)
	}
	return blocks
}

func (s *stream) nameOf(b blockID) string {
	name := fmt.Sprint("b", s.blocks[b].origin-s.blocks[0].origin)
	if s.blocks[b].isEdge {
		return name + ">" + s.nameOf(s.succ.Of(b)[0])
	}
	return name
}

var kindNames = [...]string{Copy: "copy", Spill: "spill", Reload: "reload", recheck: "recheck"}

// spell writes a statement as its results, its opcode and its sources.
func (s *stream) spell(what *statement) string {
	var in Instruction
	s.instructionOf(&in, *what)
	var results, sources []string
	for _, op := range in.Operands {
		switch {
		case op.Role == machine.Clobber:
		case op.Role.IsUse() || op.Role == machine.ReadPhysical:
			sources = append(sources, s.spellPlace(op))
		default:
			results = append(results, s.spellPlace(op))
		}
	}
	text := kindNames[in.Kind]
	if text == "" {
		name, constants := s.target.Spell(&in)
		text, sources = name, append(sources, constants...)
	}
	if len(results) > 0 {
		text = strings.Join(results, ", ") + " = " + text
	}
	return strings.TrimSpace(text + " " + strings.Join(sources, ", "))
}

func (s *stream) spellPlace(op machine.Operand) string {
	if op.Reg == machine.InSlot {
		return fmt.Sprintf("slot%d", s.slots[op.VReg])
	}
	return s.code.Target.RegNames[op.Reg]
}

// AppendText appends the two versions side by side.
func (t *Trace) AppendText(out []byte) []byte {
	column := func(b *TimedBlock, n int) string {
		if n >= len(b.Instructions) {
			return ""
		}
		return fmt.Sprintf("%5d  %s", b.Instructions[n].Cycle, b.Instructions[n].Text)
	}
	for i := range t.Before {
		before, after := &t.Before[i], &t.After[i]
		lines := max(len(before.Instructions), len(after.Instructions))
		width := 0
		for n := range lines {
			width = max(width, len(column(before, n)))
		}
		if lines > 0 {
			out = fmt.Appendf(out, "%s: %d cycles before, %d after\n", before.Name, before.Cycles, after.Cycles)
		}
		for n := range lines {
			out = append(out, strings.TrimRight(fmt.Sprintf("%-*s | %s", width, column(before, n), column(after, n)), " ")...)
			out = append(out, '\n')
		}
	}
	return out
}
