package amdgpu

import (
	"fmt"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// laneChecker finds the uniformity of selected code afresh, and checks the two
// places where the selector has relied on that of the IR:
//
//   - A word that goes from a vector to a scalar register must be the same in every lane.
//   - A scalar register that a divergent loop writes must not serve the lanes after it,
//     which left in different iterations.
//
// It implements uniformity.MachineTarget.
type laneChecker struct {
	b        *columnar.Batch
	analysis uniformity.MachineAnalysis
}

// CheckSelection implements targets.SelectionChecker.
func (c *laneChecker) CheckSelection(b *columnar.Batch, code *machine.Code) error {
	c.b = b
	c.analysis.Build(code, c)
	for f, fn := range code.Funcs {
		for row := code.FirstRow[fn.FirstBlock]; row < code.FirstRow[fn.EndBlock]; row++ {
			if fault := c.faultOf(code, row); fault != "" {
				return fmt.Errorf("in %s, row %d, %s %s", b.Module.GlobalString(b.Funcs.Global[f]), row, code.Target.Ops[code.Op[row]].Name, fault)
			}
		}
	}
	return nil
}

func (c *laneChecker) faultOf(code *machine.Code, row machine.Row) string {
	op, _ := instructionOf(code.Op[row])
	// A builtin, or a call through pointers that differ, may itself ask for the first lane.
	if op == isa.VReadfirstlaneB32 && !c.b.Op[code.Source[row]].Is(columnar.IsCall) && c.analysis.IsDivergentUse(row, 0) {
		return "reads one lane of a divergent value"
	}
	info := op.Info()
	if op == 0 || info.Format.IsSALU() {
		return ""
	}
	// A mask, which comes last, has a bit of its own for each lane.
	uses := code.OperandsOf(row)
	for len(uses) > 0 && !uses[len(uses)-1].Role.IsUse() {
		uses = uses[:len(uses)-1]
	}
	if info.Src[2].Type == isa.Mask && fixedSource(code.Imm[row], 2) == 0 {
		uses = uses[:len(uses)-1]
	}
	for i, use := range uses {
		if code.ClassOf(use.VReg) == classScalar && c.analysis.IsDivergentUse(row, uint32(i)) {
			return "reads a scalar register that lanes have left a loop with"
		}
	}
	return ""
}

func (c *laneChecker) RowRule(code *machine.Code, row machine.Row) uniformity.Rule {
	op, _ := instructionOf(code.Op[row])
	switch info := op.Info(); {
	case code.Op[row] == opEntry, code.Op[row] == opCall, code.Op[row] == opSkip, code.Op[row] == opRepeat,
		op == isa.VMbcntLoU32B32, info.IsAtomic():
		return uniformity.AlwaysDivergent
	case op == isa.DSBpermuteB32: // uniform if either the lane or the data is
		return uniformity.Custom
	}
	return uniformity.FollowsOperands
}

func (*laneChecker) ValueRule(code *machine.Code, v machine.VReg) uniformity.Rule {
	if code.ClassOf(v) == classScalar {
		return uniformity.AlwaysUniform
	}
	return uniformity.FollowsOperands
}

func (*laneChecker) IsUniform(_ *machine.Code, _ machine.Row, divergent func(operand uint32) bool) bool {
	return !divergent(0) || !divergent(1)
}

// Conditions has none, since SCC is the same for the whole wave.
func (*laneChecker) Conditions() machine.Implicit { return 0 }
