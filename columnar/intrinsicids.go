package columnar

// Intrinsic names a function of the "llvm." namespace.
type Intrinsic uint16

// The intrinsics.
const (
	NotIntrinsic Intrinsic = iota
	// IntrinsicOther is one that the table lacks. Targets find their own by name.
	IntrinsicOther

	// Hints.

	IntrinsicAssume
	IntrinsicDoNothing
	IntrinsicSideEffect
	IntrinsicLifetimeStart
	IntrinsicLifetimeEnd
	IntrinsicInvariantEnd
	IntrinsicNoAliasScopeDecl
	IntrinsicVarAnnotation
	IntrinsicCodeViewAnnotation
	IntrinsicPseudoProbe
	IntrinsicFakeUse
	IntrinsicPCMarker
	IntrinsicExpect
	IntrinsicExpectWithProbability
	IntrinsicAnnotation
	IntrinsicPtrAnnotation
	IntrinsicLaunderInvariantGroup
	IntrinsicStripInvariantGroup
	IntrinsicSSACopy
	IntrinsicArithmeticFence
	IntrinsicPreserveStaticOffset
	IntrinsicInvariantStart
	IntrinsicIsConstant
	IntrinsicObjectSize
	IntrinsicAllowRuntimeCheck
	IntrinsicAllowUBSanCheck
	IntrinsicWidenableCondition

	// Memory.

	IntrinsicMemcpy
	IntrinsicMemcpyInline
	IntrinsicMemmove
	IntrinsicMemset
	IntrinsicMemsetInline
	IntrinsicMemsetPattern
	IntrinsicMemcpyAtomic
	IntrinsicMemmoveAtomic
	IntrinsicMemsetAtomic
	IntrinsicPrefetch
	IntrinsicClearCache
	IntrinsicMaskedLoad
	IntrinsicMaskedStore
	IntrinsicMaskedGather
	IntrinsicMaskedScatter
	IntrinsicMaskedExpandLoad
	IntrinsicMaskedCompressStore
	IntrinsicLoadRelative
	IntrinsicPtrMask
	IntrinsicThreadLocalAddress
	IntrinsicThreadPointer

	// Frames and control.

	IntrinsicVAStart
	IntrinsicVAEnd
	IntrinsicVACopy
	IntrinsicStackSave
	IntrinsicStackRestore
	IntrinsicStackAddress
	IntrinsicDynamicAreaOffset
	IntrinsicFrameAddress
	IntrinsicReturnAddress
	IntrinsicAddressOfReturnAddress
	IntrinsicStackGuard
	IntrinsicStackProtector
	IntrinsicTrap
	IntrinsicDebugTrap
	IntrinsicUBSanTrap
	IntrinsicEHTypeID
	IntrinsicEHUnwindInit
	IntrinsicEHDwarfCFA
	IntrinsicEHReturn
	IntrinsicBuiltinSetjmp
	IntrinsicBuiltinLongjmp
	IntrinsicInitTrampoline
	IntrinsicAdjustTrampoline
	IntrinsicReadRegister
	IntrinsicReadVolatileRegister
	IntrinsicWriteRegister
	IntrinsicReadCycleCounter
	IntrinsicReadSteadyCounter
	IntrinsicGetRounding
	IntrinsicSetRounding
	IntrinsicCallBrLandingPad

	// Integers.

	IntrinsicAbs
	IntrinsicSMax
	IntrinsicSMin
	IntrinsicUMax
	IntrinsicUMin
	IntrinsicSCmp
	IntrinsicUCmp
	IntrinsicBSwap
	IntrinsicBitReverse
	IntrinsicCtPop
	IntrinsicCtlz
	IntrinsicCttz
	IntrinsicFShl
	IntrinsicFShr
	IntrinsicCLMul
	IntrinsicSAddOverflow
	IntrinsicUAddOverflow
	IntrinsicSSubOverflow
	IntrinsicUSubOverflow
	IntrinsicSMulOverflow
	IntrinsicUMulOverflow
	IntrinsicSAddSat
	IntrinsicUAddSat
	IntrinsicSSubSat
	IntrinsicUSubSat
	IntrinsicSShlSat
	IntrinsicUShlSat
	IntrinsicSMulFix
	IntrinsicSMulFixSat
	IntrinsicUMulFix
	IntrinsicUMulFixSat
	IntrinsicSDivFix
	IntrinsicSDivFixSat
	IntrinsicUDivFix
	IntrinsicUDivFixSat

	// Floating point.

	IntrinsicSqrt
	IntrinsicFAbs
	IntrinsicFloor
	IntrinsicCeil
	IntrinsicTrunc
	IntrinsicRint
	IntrinsicNearbyInt
	IntrinsicRound
	IntrinsicRoundEven
	IntrinsicCanonicalize
	IntrinsicSin
	IntrinsicCos
	IntrinsicTan
	IntrinsicASin
	IntrinsicACos
	IntrinsicATan
	IntrinsicSinH
	IntrinsicCosH
	IntrinsicTanH
	IntrinsicExp
	IntrinsicExp2
	IntrinsicExp10
	IntrinsicLog
	IntrinsicLog2
	IntrinsicLog10
	IntrinsicPow
	IntrinsicATan2
	IntrinsicCopySign
	IntrinsicMinNum
	IntrinsicMaxNum
	IntrinsicMinimum
	IntrinsicMaximum
	IntrinsicMinimumNum
	IntrinsicMaximumNum
	IntrinsicFMA
	IntrinsicFMulAdd
	IntrinsicLRound
	IntrinsicLLRound
	IntrinsicLRint
	IntrinsicLLRint
	IntrinsicPowI
	IntrinsicLdExp
	IntrinsicFrExp
	IntrinsicModF
	IntrinsicSinCos
	IntrinsicFPToSISat
	IntrinsicFPToUISat
	IntrinsicIsFPClass
	IntrinsicConvertToFP16
	IntrinsicConvertFromFP16
	IntrinsicConstrained

	// Vectors.

	IntrinsicReduceAdd
	IntrinsicReduceMul
	IntrinsicReduceAnd
	IntrinsicReduceOr
	IntrinsicReduceXor
	IntrinsicReduceSMax
	IntrinsicReduceSMin
	IntrinsicReduceUMax
	IntrinsicReduceUMin
	IntrinsicReduceFAdd
	IntrinsicReduceFMul
	IntrinsicReduceFMax
	IntrinsicReduceFMin
	IntrinsicReduceFMaximum
	IntrinsicReduceFMinimum
	IntrinsicVectorReverse
	IntrinsicVectorExtract
	IntrinsicVectorInsert
	IntrinsicVectorCompress
	IntrinsicStepVector
	IntrinsicActiveLaneMask
	IntrinsicCttzElements

	// Garbage collection and patching.

	IntrinsicStatepoint
	IntrinsicGCResult
	IntrinsicGCRelocate
	IntrinsicDeoptimize
	IntrinsicStackMap
	IntrinsicPatchPoint

	NumIntrinsics
)
