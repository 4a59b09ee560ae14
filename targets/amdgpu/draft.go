package amdgpu

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/kernels"
)

// piece is a block of the draft.
type piece struct {
	label machine.Label
	flags machine.BlockFlags
	end   machine.Row
}

// commit moves the function's draft to the code, less the rows that nothing needs.
// A definition comes before its uses, so one walk backwards finds them all.
func (s *selector) commit() {
	draft, code := &s.draft, s.code
	s.neededRegs = append(s.neededRegs, make([]bool, len(code.Class)-len(s.neededRegs))...)
	s.neededRows = kernels.Zeroed(s.neededRows, draft.Len())
	var live machine.Implicit
	for row := draft.Len() - 1; row >= 0; row-- {
		const stays = machine.IsEdge | machine.HasEffects | machine.WritesMemory | machine.SetsMask
		info, operands := &code.Target.Ops[draft.Op[row]], draft.OperandsOf(machine.Row(row))
		needed := info.Traits&stays != 0 || info.Writes&live != 0 || draft.Mode[row]&isKept != 0 || draft.Op[row] == machine.OpPhi
		for i := len(operands) - 1; !needed && i >= 0 && operands[i].Role.IsDef(); i-- {
			needed = s.neededRegs[operands[i].VReg]
		}
		if !needed {
			continue
		}
		s.neededRows[row], live = true, live&^info.Writes|info.Reads
		for _, op := range operands {
			if op.Role.IsUse() && !op.VReg.IsConstant() {
				s.neededRegs[op.VReg] = true
			}
		}
	}
	row := machine.Row(0)
	for _, p := range s.pieces {
		for code.Bind(p.label); row < p.end; row++ {
			if s.neededRows[row] {
				code.Operands = append(code.Operands, draft.OperandsOf(row)...)
				code.EndRow(draft.Op[row], draft.Mode[row], draft.Imm[row], draft.Ref[row], draft.Source[row])
			}
		}
		code.EndBlock(p.flags)
	}
}

func (s *selector) startBlock(label machine.Label) {
	s.label, s.blockFirstReg = label, machine.VReg(len(s.made))
	s.cache = blockCache{}
}

func (s *selector) endBlock() {
	s.pieces = append(s.pieces, piece{s.label, s.flags, machine.Row(s.draft.Len())})
	s.flags &^= machine.Rejoins
}

// continueAt ends the open block, whose edges are in place, and opens another for the same IR block.
func (s *selector) continueAt(label machine.Label) {
	s.endBlock()
	s.startBlock(label)
}
