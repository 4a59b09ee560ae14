package amdgpu

import (
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// A register's unit is its number as an isa.Operand.
const (
	firstVGPR = machine.Reg(isa.V0)

	returnAddress machine.Reg = 30 // and the next
	stackPointer  isa.Operand = 32
	framePointer  isa.Operand = 33
)

// Every value is one word of the first two classes. The others describe tuples.
const (
	classScalar machine.Class = iota
	classVector
	classScalar2
	classScalar4
	classScalar8
	classVector2
	classVector3
	classVector4
)

const wordBytes = 4

// tupleClasses is indexed by a word's class and the number of words.
var tupleClasses = [2][9]machine.Class{
	classScalar: {2: classScalar2, 4: classScalar4, 8: classScalar8},
	classVector: {2: classVector2, 3: classVector3, 4: classVector4},
}

// The implicit registers.
const (
	scc machine.Implicit = 1 << iota
	exec
	vcc
)

func describeClass(name string, isVector bool, width int) machine.ClassInfo {
	class := machine.ClassInfo{Name: name, Width: uint8(width), SlotSize: wordBytes * uint32(width), PerLane: isVector}
	first, count, align := 0, isa.NumSGPRs, min(width, 4)
	if isVector {
		first, count, align = int(firstVGPR), isa.NumVGPRs, 1
	}
	for n := 0; n+width <= count; n += align {
		if n%64+width <= 64 {
			class.Starts.Add(machine.Reg(first + n))
		}
	}
	return class
}

// preserved returns the registers that a callee saves in LLVM's convention: from
// s32 and v40 on, every other run of eight, and the last ten scalar ones.
func preserved() machine.RegSet {
	const run = 8
	set := machine.Span(96, isa.NumSGPRs-96)
	for first := machine.Reg(32); first < 96; first += 2 * run {
		set = set.Union(machine.Span(first, run))
	}
	for first := machine.Reg(40); first < isa.NumVGPRs; first += 2 * run {
		set = set.Union(machine.Span(firstVGPR+first, run))
	}
	return set
}

func describeRegisters(d *machine.Description) {
	d.Classes = []machine.ClassInfo{
		classScalar: describeClass("s", false, 1), classVector: describeClass("v", true, 1),
		classScalar2: describeClass("s2", false, 2), classScalar4: describeClass("s4", false, 4),
		classScalar8: describeClass("s8", false, 8), classVector2: describeClass("v2", true, 2),
		classVector3: describeClass("v3", true, 3), classVector4: describeClass("v4", true, 4),
	}
	d.Implicit = []machine.Reg{machine.Reg(isa.SCC), machine.Reg(isa.Exec), machine.Reg(isa.VCC)}
	d.Allocatable, d.Preserved = d.Classes[classScalar].Starts.Union(d.Classes[classVector].Starts), preserved()
	d.RegNames = make([]string, machine.MaxRegs)
	for r := range d.RegNames {
		if o := isa.Operand(r); o.Place()&(isa.InSGPR|isa.InVGPR) != 0 {
			d.RegNames[r] = o.String()
		}
	}
}
