package amdgpu

import (
	ir "github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/legalize"
)

// Sets of types in the rules.
const (
	wordTypes    legalize.TypeSet = 1<<ir.I32 | 1<<ir.I64
	smallTypes   legalize.TypeSet = 1<<ir.I8 | 1<<ir.I16 | 1<<ir.I32
	byteTypes                     = smallTypes | wordTypes
	integerTypes                  = 1<<ir.I1 | byteTypes
	pointerTypes legalize.TypeSet = 1 << ir.Ptr
	singleType   legalize.TypeSet = 1 << ir.Float
	doubleType   legalize.TypeSet = 1 << ir.Double
	shortFloats                   = 1<<ir.Half | singleType
	wordFloats                    = singleType | doubleType
	floatTypes                    = shortFloats | doubleType
	scalarTypes                   = integerTypes | pointerTypes | floatTypes | 1<<ir.BFloat
)

// rules tell the legalizer what the selector handles. Vectors go lane by lane.
var rules = legalize.Rules{
	Registers:      scalarTypes | 1<<ir.Token,
	PartBits:       64,
	NarrowPointers: true,
	PairsHalves:    true,
	LaneStacks:     true,
	ResultWords:    resultVGPRs,
	Ops: [ir.NumOpcodes]legalize.TypeSet{
		ir.OpAdd: integerTypes, ir.OpSub: integerTypes, ir.OpMul: integerTypes,
		ir.OpAnd: integerTypes, ir.OpOr: integerTypes, ir.OpXor: integerTypes,
		ir.OpUDiv: integerTypes, ir.OpSDiv: integerTypes, ir.OpURem: integerTypes, ir.OpSRem: integerTypes,
		ir.OpShl: integerTypes, ir.OpLShr: integerTypes, ir.OpAShr: integerTypes, ir.OpMulHighU: wordTypes,
		ir.OpFAdd: floatTypes, ir.OpFSub: floatTypes, ir.OpFMul: floatTypes, ir.OpFDiv: wordFloats, ir.OpFNeg: floatTypes,
		ir.OpICmp: integerTypes | pointerTypes, ir.OpFCmp: floatTypes, ir.OpSelect: scalarTypes,
		ir.OpLoad: byteTypes | pointerTypes, ir.OpStore: byteTypes | pointerTypes, ir.OpCmpXchg: wordTypes | pointerTypes,
	},
	Conversions: []legalize.Conversion{
		{Op: ir.OpFPExt, From: 1 << ir.Half, To: singleType}, {Op: ir.OpFPExt, From: singleType, To: doubleType},
		{Op: ir.OpFPTrunc, From: singleType, To: 1 << ir.Half}, {Op: ir.OpFPTrunc, From: doubleType, To: singleType},
		{Op: ir.OpFPToSI, From: wordFloats, To: byteTypes}, {Op: ir.OpFPToUI, From: wordFloats, To: byteTypes},
		{Op: ir.OpSIToFP, From: integerTypes, To: wordFloats}, {Op: ir.OpUIToFP, From: integerTypes, To: wordFloats},
	},
	Intrinsics: [ir.NumIntrinsics]legalize.TypeSet{
		ir.IntrinsicAbs: smallTypes, ir.IntrinsicSMax: smallTypes, ir.IntrinsicSMin: smallTypes,
		ir.IntrinsicUMax: smallTypes, ir.IntrinsicUMin: smallTypes,
		ir.IntrinsicSAddSat: smallTypes, ir.IntrinsicUAddSat: smallTypes,
		ir.IntrinsicSSubSat: smallTypes, ir.IntrinsicUSubSat: smallTypes,
		ir.IntrinsicCtlz: wordTypes, ir.IntrinsicCttz: wordTypes, ir.IntrinsicCtPop: wordTypes,
		ir.IntrinsicBSwap: wordTypes, ir.IntrinsicBitReverse: wordTypes, ir.IntrinsicFShl: wordTypes, ir.IntrinsicFShr: wordTypes,

		ir.IntrinsicSqrt: wordFloats, ir.IntrinsicFAbs: floatTypes, ir.IntrinsicCopySign: floatTypes,
		ir.IntrinsicFloor: floatTypes, ir.IntrinsicCeil: floatTypes, ir.IntrinsicTrunc: floatTypes, ir.IntrinsicRint: floatTypes,
		ir.IntrinsicMinNum: floatTypes, ir.IntrinsicMaxNum: floatTypes,
		ir.IntrinsicMinimumNum: floatTypes, ir.IntrinsicMaximumNum: floatTypes, ir.IntrinsicFMA: floatTypes,
		ir.IntrinsicLdExp: wordFloats, ir.IntrinsicFrExp: wordFloats, ir.IntrinsicIsFPClass: floatTypes,
		ir.IntrinsicExp: singleType, ir.IntrinsicExp2: singleType, ir.IntrinsicExp10: singleType,
		ir.IntrinsicLog: singleType, ir.IntrinsicLog2: singleType, ir.IntrinsicLog10: singleType,
		ir.IntrinsicSin: singleType, ir.IntrinsicCos: singleType,
	},
	RMW: [len(ir.RMWNames)]legalize.TypeSet{
		ir.RMWXchg: wordTypes | pointerTypes, ir.RMWAdd: wordTypes, ir.RMWSub: wordTypes,
		ir.RMWAnd: wordTypes, ir.RMWOr: wordTypes, ir.RMWXor: wordTypes,
		ir.RMWMax: wordTypes, ir.RMWMin: wordTypes, ir.RMWUMax: wordTypes, ir.RMWUMin: wordTypes,
		ir.RMWUIncWrap: wordTypes, ir.RMWUDecWrap: wordTypes,
	},
}
