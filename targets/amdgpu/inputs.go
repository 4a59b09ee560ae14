package amdgpu

import (
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// An input is a fact about the launch that functions pass on to each other in fixed registers.
type input uint8

const (
	dispatchPointer input = iota
	queuePointer
	implicitPointer
	dispatchID
	groupX
	groupY
	groupZ
	kernelID
	workItemIDs // ten bits for each axis
	numInputs
)

// inputTable gives each input's registers, and the attributes that together say that a function does without it.
var inputTable = [numInputs]struct {
	reg        machine.Reg
	words      int
	attributes []string
}{
	dispatchPointer: {4, 2, []string{"amdgpu-no-dispatch-ptr"}},
	queuePointer:    {6, 2, []string{"amdgpu-no-queue-ptr"}},
	implicitPointer: {8, 2, []string{"amdgpu-no-implicitarg-ptr"}},
	dispatchID:      {10, 2, []string{"amdgpu-no-dispatch-id"}},
	groupX:          {12, 1, []string{"amdgpu-no-workgroup-id-x", "amdgpu-no-cluster-id-x"}},
	groupY:          {13, 1, []string{"amdgpu-no-workgroup-id-y", "amdgpu-no-cluster-id-y"}},
	groupZ:          {14, 1, []string{"amdgpu-no-workgroup-id-z", "amdgpu-no-cluster-id-z"}},
	kernelID:        {15, 1, []string{"amdgpu-no-lds-kernel-id"}},
	workItemIDs:     {firstVGPR + argumentVGPRs, 1, []string{"amdgpu-no-workitem-id-x", "amdgpu-no-workitem-id-y", "amdgpu-no-workitem-id-z"}},
}

type inputSet uint16

func (set inputSet) has(in input) bool { return set>>in&1 != 0 }

// inputsOf returns the inputs that a function, or a call, does not say that it can do without.
func inputsOf(m *columnar.Module, set columnar.AttrSetID) (inputs inputSet) {
	for in := range numInputs {
		if slices.ContainsFunc(inputTable[in].attributes, func(key string) bool { return !hasAttribute(m, set, key) }) {
			inputs |= 1 << in
		}
	}
	return inputs
}

// input returns an input, which is undefined in a function that says that it does without it.
func (s *selector) input(in input) value {
	switch {
	case in == implicitPointer && s.fn.isKernel:
		return s.pointerTo(s.implicitPlace())
	case s.fn.inputs[in] != 0:
		return s.fn.inputs[in]
	case inputTable[in].words == 2:
		return s.pair(undefined, undefined)
	}
	return undefined
}

func (s *selector) implicitPlace() place {
	return place{base: s.kernelArguments(nil), offset: int64(s.program.kernelOf(s.fn.global).implicitOffset), space: readOnly}
}

func (s *selector) implicitArguments([]columnar.Value) value {
	if s.fn.isKernel {
		s.setPlace(s.current, s.implicitPlace())
		return s.rows[s.current].home
	}
	return s.input(implicitPointer)
}

func (s *selector) kernelArguments([]columnar.Value) value {
	if s.fn.arguments == 0 {
		return s.wideConstant(0)
	}
	return s.fn.arguments
}

// idBits is the width of a work-item's ID along one axis.
const idBits = 10

func (s *selector) workItemID(axis int) value {
	return s.extend(s.shiftBy(columnar.OpLShr, s.input(workItemIDs), idBits*axis), idBits, false)
}

func (s *selector) localSize([]columnar.Value) value {
	if !s.fn.isKernel {
		s.refuseRow()
	}
	return constant(s.program.local.layouts[s.fn.global].size)
}
