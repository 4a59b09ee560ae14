package x86

import (
	"fmt"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/object"
)

// baseNames spells what an address is based on. An r stands for one of the row's operands.
var baseNames = map[mode]string{baseReg: "r", baseTPOff: "r+", baseNone: "0", baseLocal: "locals", baseOutgoing: "outgoing",
	baseIncoming: "incoming", baseGuard: "guard", baseDynamic: "dynamic", baseRBP: "rbp"}

// spell implements machine.Description.Spell.
func (t *tables) spell(out []byte, module *columnar.Module, row machine.Constant) []byte {
	in, m := &t.instructions[row.Op], row.Mode
	out = appendMnemonic(out, in, m)
	if row.Op == opBRANCH || row.Op == opCMOVXMM {
		out = append(append(out, '.'), conditionNames[conditionOf(m)]...)
	}
	switch {
	case row.Op == opMOVIMM:
		out = fmt.Appendf(out, " $%d", row.Imm)
	case in.immediate != immNone:
		out = fmt.Appendf(out, " $%d", row.Imm>>32)
	}
	if m&baseMask == direct {
		return out
	}
	out = append(append(out, " ["...), segmentName(m)...)
	out = append(out, baseNames[m&baseMask]...)
	if suffix, hasSymbol := symbolSuffixes[m&baseMask]; hasSymbol {
		name := "constant"
		if global, isGlobal := object.Symbol(row.Ref).Global(); isGlobal {
			name = module.GlobalString(global)
		} else if row.Op == opCALL || row.Op == opTAILCALL {
			name = "runtime"
		}
		out = append(out, name+suffix...)
	}
	if m&hasIndex != 0 {
		out = fmt.Appendf(out, "+r*%d", 1<<(m>>scaleShift&3))
	}
	if disp := int32(row.Imm); disp != 0 {
		out = fmt.Appendf(out, "%+d", disp)
	}
	return append(out, ']')
}
