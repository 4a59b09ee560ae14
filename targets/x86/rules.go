package x86

import (
	ir "github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/legalize"
)

// Sets of types in the rules.
const (
	wordTypes    legalize.TypeSet = 1<<ir.I32 | 1<<ir.I64
	byteTypes                     = 1<<ir.I8 | 1<<ir.I16 | wordTypes
	integerTypes                  = 1<<ir.I1 | byteTypes
	pointerTypes legalize.TypeSet = 1 << ir.Ptr
	sseFloats    legalize.TypeSet = 1<<ir.Float | 1<<ir.Double
	floatTypes                    = sseFloats | 1<<ir.X86FP80
	halfTypes    legalize.TypeSet = 1<<ir.Half | 1<<ir.BFloat
	scalarTypes                   = integerTypes | pointerTypes | floatTypes | halfTypes | 1<<ir.FP128

	smallLanes     legalize.TypeSet = 1<<ir.V16I8 | 1<<ir.V8I16
	integerVectors                  = smallLanes | 1<<ir.V4I32 | 1<<ir.V2I64
	floatVectors   legalize.TypeSet = 1<<ir.V4F32 | 1<<ir.V2F64
	vectorTypes                     = integerVectors | floatVectors
)

// rules tell the legalizer what the selector handles.
var rules = legalize.Rules{
	Registers: scalarTypes | vectorTypes | 1<<ir.Token,
	PartBits:  64,
	Ops: [ir.NumOpcodes]legalize.TypeSet{
		ir.OpAdd: integerTypes | integerVectors, ir.OpSub: integerTypes | integerVectors,
		ir.OpMul: integerTypes | integerVectors, ir.OpAnd: integerTypes | integerVectors,
		ir.OpOr: integerTypes | integerVectors, ir.OpXor: integerTypes | integerVectors,
		ir.OpUDiv: integerTypes, ir.OpSDiv: integerTypes, ir.OpURem: integerTypes, ir.OpSRem: integerTypes,
		ir.OpShl: integerTypes, ir.OpLShr: integerTypes, ir.OpAShr: integerTypes,
		ir.OpMulHighU: 1 << ir.I64, ir.OpMulHighS: 1 << ir.I64,
		ir.OpFAdd: floatTypes | floatVectors, ir.OpFSub: floatTypes | floatVectors,
		ir.OpFMul: floatTypes | floatVectors, ir.OpFDiv: floatTypes | floatVectors, ir.OpFNeg: floatTypes,
		ir.OpICmp: integerTypes | pointerTypes, ir.OpFCmp: floatTypes, ir.OpLaneCompare: vectorTypes,
		ir.OpSelect: scalarTypes,
		ir.OpLoad:   byteTypes | pointerTypes, ir.OpStore: byteTypes | pointerTypes, ir.OpCmpXchg: byteTypes | pointerTypes,
	},
	LaneShifts:    [...]legalize.TypeSet{integerVectors &^ (1 << ir.V16I8), integerVectors &^ (1 << ir.V16I8), 1<<ir.V8I16 | 1<<ir.V4I32},
	LaneDivisions: 1<<ir.V8I16 | 1<<ir.V4I32,
	Conversions: []legalize.Conversion{
		{Op: ir.OpFPExt, From: floatTypes, To: floatTypes}, {Op: ir.OpFPTrunc, From: floatTypes, To: floatTypes},
		{Op: ir.OpFPToSI, From: floatTypes, To: integerTypes}, {Op: ir.OpFPToUI, From: floatTypes, To: integerTypes},
		{Op: ir.OpSIToFP, From: integerTypes, To: floatTypes}, {Op: ir.OpUIToFP, From: integerTypes, To: floatTypes},
		{Op: ir.OpFPExt, From: floatVectors, To: floatVectors}, {Op: ir.OpFPTrunc, From: floatVectors, To: floatVectors},
		{Op: ir.OpFPToSI, From: floatVectors, To: 1 << ir.V4I32}, {Op: ir.OpSIToFP, From: 1 << ir.V4I32, To: floatVectors},
	},
	Intrinsics: [ir.NumIntrinsics]legalize.TypeSet{
		ir.IntrinsicSAddOverflow: byteTypes, ir.IntrinsicUAddOverflow: byteTypes, ir.IntrinsicSSubOverflow: byteTypes,
		ir.IntrinsicUSubOverflow: byteTypes, ir.IntrinsicSMulOverflow: byteTypes, ir.IntrinsicUMulOverflow: byteTypes,
		ir.IntrinsicAbs:  byteTypes,
		ir.IntrinsicSMax: byteTypes | 1<<ir.V8I16, ir.IntrinsicSMin: byteTypes | 1<<ir.V8I16,
		ir.IntrinsicUMax: byteTypes | 1<<ir.V16I8, ir.IntrinsicUMin: byteTypes | 1<<ir.V16I8,
		ir.IntrinsicCtlz: wordTypes, ir.IntrinsicCttz: wordTypes, ir.IntrinsicBSwap: wordTypes,
		ir.IntrinsicFShl: wordTypes, ir.IntrinsicFShr: wordTypes,
		ir.IntrinsicSAddSat: smallLanes, ir.IntrinsicUAddSat: smallLanes,
		ir.IntrinsicSSubSat: smallLanes, ir.IntrinsicUSubSat: smallLanes,
		ir.IntrinsicSqrt: floatTypes | floatVectors, ir.IntrinsicFAbs: floatTypes,
	},
	RMW:          [len(ir.RMWNames)]legalize.TypeSet{ir.RMWXchg: byteTypes | pointerTypes, ir.RMWAdd: byteTypes, ir.RMWSub: byteTypes},
	UnusedRMW:    [len(ir.RMWNames)]legalize.TypeSet{ir.RMWAnd: byteTypes, ir.RMWOr: byteTypes, ir.RMWXor: byteTypes},
	Extras:       extrasOf,
	Results:      resultRules,
	VarArgs:      legalize.VarArgs{IntegerEnd: 48, VectorEnd: 176},
	MathSuffixes: map[ir.TypeID]string{ir.Float: "f", ir.Double: "", ir.X86FP80: "l", ir.FP128: "f128"},
}

// The bits of a ResultRule are rax, rdx, rcx and r8; xmm0 to xmm3; st0 and st1.
const firstXMMResult, xmmResults = 4, 0b00_1111_0000

var (
	cResults = []legalize.ResultRule{
		{Types: integerTypes | pointerTypes, Registers: 0b00_0000_0111},
		{Types: vectorTypes, Registers: 0b00_1111_0000},
		{Types: halfTypes, Registers: 0b00_0111_0000},
		{Types: sseFloats | 1<<ir.FP128, Registers: 0b00_0011_0000},
		{Types: floatTypes, Registers: 0b11_0000_0000},
	}
	fastResults  = append([]legalize.ResultRule{{Types: sseFloats, Registers: 0b00_0111_0000}}, cResults...)
	swiftResults = append([]legalize.ResultRule{
		{Types: integerTypes | pointerTypes, Registers: 0b00_0000_1111},
		{Types: sseFloats | 1<<ir.FP128, Registers: 0b00_1111_0000},
	}, cResults...)
)

func resultRules(conv ir.CallConv) []legalize.ResultRule {
	switch conv {
	case ir.ConvFast, ir.ConvTail:
		return fastResults
	case ir.ConvSwift, ir.ConvSwiftTail:
		return swiftResults
	}
	return cResults
}

func extrasOf(m *ir.Module, function ir.GlobalID) legalize.Extras {
	f := featuresOf(m, m.FunctionAttrs(function))
	extras := legalize.Extras{WideCmpXchg: f.hasCmpXchg16b}
	if f.level >= withSSE41 {
		extras.Rounding = sseFloats | floatVectors
	}
	if f.level >= withFMA {
		extras.FMA = sseFloats | floatVectors
	}
	return extras
}
