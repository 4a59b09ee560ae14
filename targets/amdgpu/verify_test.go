package amdgpu

import (
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// The code is a divergent loop that makes a scalar, and then one instruction that reads it or a lane's ID.
func TestLaneCheckerFindsFaults(t *testing.T) {
	const id, counted, result machine.VReg = 0, 1, 2
	b := irtest.Load(t, "define void @f() { ret void }")
	for _, test := range []struct {
		op     isa.Op
		source machine.VReg
		fault  string
	}{
		{isa.VMovB32, id, ""},
		{isa.VMovB32, counted, "left a loop"},
		{isa.VReadfirstlaneB32, id, "one lane of a divergent value"},
	} {
		var code machine.Code
		code.Reset(description())
		code.Class = []machine.Class{id: classVector, counted: classScalar, result: classVector}
		row := func(op machine.Opcode, target uint32, operands ...machine.Operand) {
			code.Operands = append(code.Operands, operands...)
			code.EndRow(op, 0, 0, target, 0)
		}
		code.Bind(code.NewLabels(3))
		row(opEntry, 0, machine.Operand{VReg: id, Role: machine.DefFixed, Reg: firstVGPR})
		row(machine.OpJump, 1)
		code.EndBlock(0)
		code.Bind(1)
		row(opCopyExec, 0, machine.Operand{VReg: counted, Role: machine.Def})
		row(opRepeat, 1)
		row(machine.OpJump, 2)
		code.EndBlock(0)
		code.Bind(2)
		row(opcodeOf(test.op), 0, machine.Operand{VReg: test.source}, machine.Operand{VReg: result, Role: machine.Def})
		code.EndBlock(0)
		code.EndFunc(machine.Func{})

		err := new(laneChecker).CheckSelection(b, &code)
		if (err == nil) != (test.fault == "") || err != nil && !strings.Contains(err.Error(), test.fault) {
			t.Errorf("%s of register %d gives %v, want %q", test.op, test.source, err, test.fault)
		}
	}
}
