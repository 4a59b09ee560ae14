package x86

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// x87Operand is an input on the x87 stack.
type x87Operand struct {
	t        columnar.TypeID
	value    machine.VReg
	isPopped bool // by the assembly
}

// addX87Operand gives an operand its depth. One that may have any lies below those that name theirs.
func (s *selector) addX87Operand(a *asmStatement, operand *asmOperand) {
	if operand.number == anyDepth {
		operand.number = 0
		for i := range a.operands {
			other := &a.operands[i]
			if other != operand && other.kind == asmX87 && (other.isOutput == operand.isOutput || other.isShared) {
				operand.number = max(operand.number, other.number+1)
			}
		}
	}
	if operand.number >= x87Depth {
		s.refuse("inline assembly with more than %d operands on the x87 stack", x87Depth)
	}
	if !operand.isOutput {
		s.addX87Input(a, operand, operand.number, a.x87Clobbers>>operand.number&1 != 0)
		return
	}
	a.x87Outputs = append(a.x87Outputs, make([]*asmOperand, max(0, int(operand.number)+1-len(a.x87Outputs)))...)
	a.x87Outputs[operand.number] = operand
}

func (s *selector) addX87Input(a *asmStatement, input *asmOperand, depth int64, isPopped bool) {
	values, t := s.asmInput(input)
	a.x87Inputs = append(a.x87Inputs, make([]x87Operand, max(0, int(depth)+1-len(a.x87Inputs)))...)
	a.x87Inputs[depth] = x87Operand{t, values[0], isPopped}
}

func (s *selector) pushAsmInputs(a *asmStatement) {
	if slices.Contains(a.x87Inputs, x87Operand{}) || slices.Contains(a.x87Outputs, nil) {
		s.refuse("inline assembly whose operands leave a gap in the x87 stack")
	}
	for _, input := range slices.Backward(a.x87Inputs) {
		s.pushScalar(input.t, input.value)
	}
}
