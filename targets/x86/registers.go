package x86

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/machine"
)

// The registers. The low four bits of each are its number in the encoding.
const (
	rax machine.Reg = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15
	xmm0

	eflags = xmm0 + 16
	x87    = eflags + 1 // the floating-point stack as a whole
)

// The implicit operands, as rows of Description.Implicit.
const (
	usesFlags machine.Implicit = 1 << iota
	usesX87
	usesRSP
)

// The register classes.
const (
	classInt machine.Class = iota
	classFloat
	// classVector also holds fp128, and x86_fp80 between x87 instructions, which
	// read and write its stack slot.
	classVector
)

var (
	intRegs     = machine.Span(rax, 16).Without(machine.SetOf(rsp))
	xmmRegs     = machine.Span(xmm0, 16)
	allocatable = intRegs.Union(xmmRegs)
	calleeSaved = machine.SetOf(rbx, rbp, r12, r13, r14, r15)
	callerSaved = allocatable.Without(calleeSaved)
)

// gprNames spells the general registers, by size.
var gprNames = [4][16]string{
	{"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil", "r8b", "r9b", "r10b", "r11b", "r12b", "r13b", "r14b", "r15b"},
	{"ax", "cx", "dx", "bx", "sp", "bp", "si", "di", "r8w", "r9w", "r10w", "r11w", "r12w", "r13w", "r14w", "r15w"},
	{"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi", "r8d", "r9d", "r10d", "r11d", "r12d", "r13d", "r14d", "r15d"},
	{"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"},
}

var xmmNames = [16]string{"xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
	"xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"}

// dwarfNumbers gives the general registers their numbers in unwind tables and stack maps.
var dwarfNumbers = [16]uint8{0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15}

// typeInfo says how a legal type is held.
type typeInfo struct {
	class machine.Class
	size  mode  // of an integer
	bits  uint8 // of an integer
	// load and store move it between a register and memory. They are unset for
	// the types that take more than one instruction.
	load, store opcode
}

// otherPointers stands in typeInfos for pointers outside address space 0, which
// are the only legal types with higher IDs but for tokens, and those carry nothing.
const otherPointers = columnar.I128

var typeInfos = [otherPointers + 1]typeInfo{
	columnar.I1:      {classInt, size8, 1, opMOVZXB, opSTORE},
	columnar.I8:      {classInt, size8, 8, opMOVZXB, opSTORE},
	columnar.I16:     {classInt, size16, 16, opMOVZXW, opSTORE},
	columnar.I32:     {classInt, size32, 32, opMOV, opSTORE},
	columnar.I64:     {classInt, size64, 64, opMOV, opSTORE},
	columnar.Ptr:     {classInt, size64, 64, opMOV, opSTORE},
	otherPointers:    {classInt, size64, 64, opMOV, opSTORE},
	columnar.Float:   {class: classFloat, load: opMOVSS, store: opSTORESS},
	columnar.Double:  {class: classFloat, load: opMOVSD, store: opSTORESD},
	columnar.Half:    {class: classFloat},
	columnar.BFloat:  {class: classFloat},
	columnar.X86FP80: {class: classVector},
	columnar.FP128:   vectorInfo,
	columnar.V16I8:   vectorInfo,
	columnar.V8I16:   vectorInfo,
	columnar.V4I32:   vectorInfo,
	columnar.V2I64:   vectorInfo,
	columnar.V4F32:   vectorInfo,
	columnar.V2F64:   vectorInfo,
}

var vectorInfo = typeInfo{class: classVector, load: opMOVUPS, store: opSTOREUPS}

func infoOf(t columnar.TypeID) *typeInfo { return &typeInfos[min(t, otherPointers)] }

func isVector(t columnar.TypeID) bool { return t-columnar.V16I8 <= columnar.V2F64-columnar.V16I8 }
