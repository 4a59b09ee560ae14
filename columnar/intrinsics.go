package columnar

import (
	"strings"
	"sync"
)

// IntrinsicTraits are facts about an intrinsic.
type IntrinsicTraits uint8

// The intrinsic traits.
const (
	IntrinsicPure     IntrinsicTraits = 1 << iota // it may be removed if its result is unused
	IntrinsicLanewise                             // on vectors, it works on each lane alone
	IntrinsicIdentity                             // it returns its first argument
	IntrinsicNoCode                               // a hint that compiles to nothing

	lanewise = IntrinsicPure | IntrinsicLanewise
	identity = IntrinsicPure | IntrinsicIdentity
)

// IntrinsicInfo is a row of the intrinsic table.
type IntrinsicInfo struct {
	// Name lacks the "llvm." prefix and the type suffixes.
	Name string
	// Signature is result(parameters) as of LLVM 22, a letter for each type, or
	// empty if it varies. A capital is overloaded and adds a suffix to the name,
	// in order of first appearance: I and J are integers or vectors of them, F is
	// floating-point or a vector of it, P and Q are pointers, T and U are
	// anything. The rest are fixed: v void, 1 i1, b i8, s i16, i i32, l i64,
	// d double, p ptr, k token, M metadata, and a dot for further arguments.
	// Three derive from the first overloaded type: e is its element, m is i1 in
	// its shape, and o is the struct of it and m. Braces make a struct.
	Signature string
	Traits    IntrinsicTraits
}

// Info returns the intrinsic's row of the intrinsic table.
func (i Intrinsic) Info() *IntrinsicInfo { return &intrinsicTable[i] }

// Is reports whether the intrinsic has any of the traits.
func (i Intrinsic) Is(traits IntrinsicTraits) bool { return intrinsicTable[i].Traits&traits != 0 }

func (i Intrinsic) String() string { return intrinsicPrefix + intrinsicTable[i].Name }

const intrinsicPrefix = "llvm."

var intrinsicsByName = sync.OnceValue(func() map[string]Intrinsic {
	byName := make(map[string]Intrinsic, NumIntrinsics)
	for id := IntrinsicOther + 1; id < NumIntrinsics; id++ {
		byName[intrinsicTable[id].Name] = id
	}
	return byName
})

// LookupIntrinsic returns the intrinsic that a function's name denotes.
func LookupIntrinsic(name string) Intrinsic {
	name, found := strings.CutPrefix(name, intrinsicPrefix)
	if !found {
		return NotIntrinsic
	}
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '.') {
		if id, found := intrinsicsByName()[name[:end]]; found {
			return id
		}
	}
	return IntrinsicOther
}

// ConstrainedOperation returns what the constrained intrinsic with this name
// computes: an intrinsic, or else an opcode, which is OpIntrinsic if it is not known.
func ConstrainedOperation(name string) (Opcode, Intrinsic) {
	name, _, _ = strings.Cut(strings.TrimPrefix(name, IntrinsicConstrained.String()+"."), ".")
	if id := intrinsicsByName()[name]; IntrinsicSqrt <= id && id <= IntrinsicLdExp {
		return OpIntrinsic, id
	}
	if name == "fcmp" || name == "fcmps" {
		return OpFCmp, NotIntrinsic
	}
	for op := OpFAdd; op <= OpFPExt; op++ {
		if op.String() == name && op.Is(IsFloatBinary|IsCast) {
			return op, NotIntrinsic
		}
	}
	return OpIntrinsic, NotIntrinsic
}

var intrinsicTable = [NumIntrinsics]IntrinsicInfo{
	IntrinsicAssume:                {"assume", "v(1)", IntrinsicNoCode},
	IntrinsicDoNothing:             {"donothing", "v()", IntrinsicNoCode},
	IntrinsicSideEffect:            {"sideeffect", "v()", IntrinsicNoCode},
	IntrinsicLifetimeStart:         {"lifetime.start", "v(P)", IntrinsicNoCode},
	IntrinsicLifetimeEnd:           {"lifetime.end", "v(P)", IntrinsicNoCode},
	IntrinsicInvariantEnd:          {"invariant.end", "v(plP)", IntrinsicNoCode},
	IntrinsicNoAliasScopeDecl:      {"experimental.noalias.scope.decl", "v(M)", IntrinsicNoCode},
	IntrinsicVarAnnotation:         {"var.annotation", "v(PQQiQ)", IntrinsicNoCode},
	IntrinsicCodeViewAnnotation:    {"codeview.annotation", "v(M)", IntrinsicNoCode},
	IntrinsicPseudoProbe:           {"pseudoprobe", "v(llil)", IntrinsicNoCode},
	IntrinsicFakeUse:               {"fake.use", "v(.)", IntrinsicNoCode},
	IntrinsicPCMarker:              {"pcmarker", "v(i)", IntrinsicNoCode},
	IntrinsicExpect:                {"expect", "I(II)", identity},
	IntrinsicExpectWithProbability: {"expect.with.probability", "I(IId)", identity},
	IntrinsicAnnotation:            {"annotation", "I(IPPi)", identity},
	IntrinsicPtrAnnotation:         {"ptr.annotation", "P(PQQiQ)", identity},
	IntrinsicLaunderInvariantGroup: {"launder.invariant.group", "P(P)", identity},
	IntrinsicStripInvariantGroup:   {"strip.invariant.group", "P(P)", identity},
	IntrinsicSSACopy:               {"ssa.copy", "T(T)", identity},
	IntrinsicArithmeticFence:       {"arithmetic.fence", "F(F)", identity},
	IntrinsicPreserveStaticOffset:  {"preserve.static.offset", "p(p)", identity},
	IntrinsicInvariantStart:        {"invariant.start", "p(lP)", IntrinsicPure},
	IntrinsicIsConstant:            {"is.constant", "1(T)", IntrinsicPure},
	IntrinsicObjectSize:            {"objectsize", "I(P111)", IntrinsicPure},
	IntrinsicAllowRuntimeCheck:     {"allow.runtime.check", "1(M)", IntrinsicPure},
	IntrinsicAllowUBSanCheck:       {"allow.ubsan.check", "1(b)", IntrinsicPure},
	IntrinsicWidenableCondition:    {"experimental.widenable.condition", "1()", IntrinsicPure},

	IntrinsicMemcpy:              {"memcpy", "v(PQI1)", 0},
	IntrinsicMemcpyInline:        {"memcpy.inline", "v(PQI1)", 0},
	IntrinsicMemmove:             {"memmove", "v(PQI1)", 0},
	IntrinsicMemset:              {"memset", "v(PbI1)", 0},
	IntrinsicMemsetInline:        {"memset.inline", "v(PbI1)", 0},
	IntrinsicMemsetPattern:       {"experimental.memset.pattern", "v(PTI1)", 0},
	IntrinsicMemcpyAtomic:        {"memcpy.element.unordered.atomic", "v(PQIi)", 0},
	IntrinsicMemmoveAtomic:       {"memmove.element.unordered.atomic", "v(PQIi)", 0},
	IntrinsicMemsetAtomic:        {"memset.element.unordered.atomic", "v(PbIi)", 0},
	IntrinsicPrefetch:            {"prefetch", "v(Piii)", 0},
	IntrinsicClearCache:          {"clear_cache", "v(pp)", 0},
	IntrinsicMaskedLoad:          {"masked.load", "T(PmT)", 0},
	IntrinsicMaskedStore:         {"masked.store", "v(TPm)", 0},
	IntrinsicMaskedGather:        {"masked.gather", "T(UmT)", 0},
	IntrinsicMaskedScatter:       {"masked.scatter", "v(TUm)", 0},
	IntrinsicMaskedExpandLoad:    {"masked.expandload", "T(pmT)", 0},
	IntrinsicMaskedCompressStore: {"masked.compressstore", "v(Tpm)", 0},
	IntrinsicLoadRelative:        {"load.relative", "p(pI)", 0},
	IntrinsicPtrMask:             {"ptrmask", "T(TI)", lanewise},
	IntrinsicThreadLocalAddress:  {"threadlocal.address", "P(P)", IntrinsicPure},
	IntrinsicThreadPointer:       {"thread.pointer", "P()", IntrinsicPure},

	IntrinsicVAStart:                {"va_start", "v(P)", 0},
	IntrinsicVAEnd:                  {"va_end", "v(P)", 0},
	IntrinsicVACopy:                 {"va_copy", "v(PP)", 0},
	IntrinsicStackSave:              {"stacksave", "P()", 0},
	IntrinsicStackRestore:           {"stackrestore", "v(P)", 0},
	IntrinsicStackAddress:           {"stackaddress", "P()", 0},
	IntrinsicDynamicAreaOffset:      {"get.dynamic.area.offset", "I()", 0},
	IntrinsicFrameAddress:           {"frameaddress", "P(i)", 0},
	IntrinsicReturnAddress:          {"returnaddress", "p(i)", 0},
	IntrinsicAddressOfReturnAddress: {"addressofreturnaddress", "P()", 0},
	IntrinsicStackGuard:             {"stackguard", "p()", 0},
	IntrinsicStackProtector:         {"stackprotector", "v(pp)", 0},
	IntrinsicTrap:                   {"trap", "v()", 0},
	IntrinsicDebugTrap:              {"debugtrap", "v()", 0},
	IntrinsicUBSanTrap:              {"ubsantrap", "v(b)", 0},
	IntrinsicEHTypeID:               {"eh.typeid.for", "i(P)", 0},
	IntrinsicEHUnwindInit:           {"eh.unwind.init", "v()", 0},
	IntrinsicEHDwarfCFA:             {"eh.dwarf.cfa", "p(i)", 0},
	IntrinsicEHReturn:               {"eh.return.i64", "v(lp)", 0},
	IntrinsicBuiltinSetjmp:          {"eh.sjlj.setjmp", "i(p)", 0},
	IntrinsicBuiltinLongjmp:         {"eh.sjlj.longjmp", "v(p)", 0},
	IntrinsicInitTrampoline:         {"init.trampoline", "v(ppp)", 0},
	IntrinsicAdjustTrampoline:       {"adjust.trampoline", "p(p)", 0},
	IntrinsicReadRegister:           {"read_register", "I(M)", 0},
	IntrinsicReadVolatileRegister:   {"read_volatile_register", "I(M)", 0},
	IntrinsicWriteRegister:          {"write_register", "v(MI)", 0},
	IntrinsicReadCycleCounter:       {"readcyclecounter", "l()", 0},
	IntrinsicReadSteadyCounter:      {"readsteadycounter", "l()", 0},
	IntrinsicGetRounding:            {"get.rounding", "i()", 0},
	IntrinsicSetRounding:            {"set.rounding", "v(i)", 0},
	IntrinsicCallBrLandingPad:       {"callbr.landingpad", "T(T)", identity},

	IntrinsicAbs:          {"abs", "I(I1)", lanewise},
	IntrinsicSMax:         {"smax", "I(II)", lanewise},
	IntrinsicSMin:         {"smin", "I(II)", lanewise},
	IntrinsicUMax:         {"umax", "I(II)", lanewise},
	IntrinsicUMin:         {"umin", "I(II)", lanewise},
	IntrinsicSCmp:         {"scmp", "I(JJ)", lanewise},
	IntrinsicUCmp:         {"ucmp", "I(JJ)", lanewise},
	IntrinsicBSwap:        {"bswap", "I(I)", lanewise},
	IntrinsicBitReverse:   {"bitreverse", "I(I)", lanewise},
	IntrinsicCtPop:        {"ctpop", "I(I)", lanewise},
	IntrinsicCtlz:         {"ctlz", "I(I1)", lanewise},
	IntrinsicCttz:         {"cttz", "I(I1)", lanewise},
	IntrinsicFShl:         {"fshl", "I(III)", lanewise},
	IntrinsicFShr:         {"fshr", "I(III)", lanewise},
	IntrinsicCLMul:        {"clmul", "I(II)", lanewise},
	IntrinsicSAddOverflow: {"sadd.with.overflow", "o(II)", lanewise},
	IntrinsicUAddOverflow: {"uadd.with.overflow", "o(II)", lanewise},
	IntrinsicSSubOverflow: {"ssub.with.overflow", "o(II)", lanewise},
	IntrinsicUSubOverflow: {"usub.with.overflow", "o(II)", lanewise},
	IntrinsicSMulOverflow: {"smul.with.overflow", "o(II)", lanewise},
	IntrinsicUMulOverflow: {"umul.with.overflow", "o(II)", lanewise},
	IntrinsicSAddSat:      {"sadd.sat", "I(II)", lanewise},
	IntrinsicUAddSat:      {"uadd.sat", "I(II)", lanewise},
	IntrinsicSSubSat:      {"ssub.sat", "I(II)", lanewise},
	IntrinsicUSubSat:      {"usub.sat", "I(II)", lanewise},
	IntrinsicSShlSat:      {"sshl.sat", "I(II)", lanewise},
	IntrinsicUShlSat:      {"ushl.sat", "I(II)", lanewise},
	IntrinsicSMulFix:      {"smul.fix", "I(IIi)", lanewise},
	IntrinsicSMulFixSat:   {"smul.fix.sat", "I(IIi)", lanewise},
	IntrinsicUMulFix:      {"umul.fix", "I(IIi)", lanewise},
	IntrinsicUMulFixSat:   {"umul.fix.sat", "I(IIi)", lanewise},
	IntrinsicSDivFix:      {"sdiv.fix", "I(IIi)", lanewise},
	IntrinsicSDivFixSat:   {"sdiv.fix.sat", "I(IIi)", lanewise},
	IntrinsicUDivFix:      {"udiv.fix", "I(IIi)", lanewise},
	IntrinsicUDivFixSat:   {"udiv.fix.sat", "I(IIi)", lanewise},

	IntrinsicSqrt:            {"sqrt", "F(F)", lanewise},
	IntrinsicFAbs:            {"fabs", "F(F)", lanewise},
	IntrinsicFloor:           {"floor", "F(F)", lanewise},
	IntrinsicCeil:            {"ceil", "F(F)", lanewise},
	IntrinsicTrunc:           {"trunc", "F(F)", lanewise},
	IntrinsicRint:            {"rint", "F(F)", lanewise},
	IntrinsicNearbyInt:       {"nearbyint", "F(F)", lanewise},
	IntrinsicRound:           {"round", "F(F)", lanewise},
	IntrinsicRoundEven:       {"roundeven", "F(F)", lanewise},
	IntrinsicCanonicalize:    {"canonicalize", "F(F)", lanewise},
	IntrinsicSin:             {"sin", "F(F)", lanewise},
	IntrinsicCos:             {"cos", "F(F)", lanewise},
	IntrinsicTan:             {"tan", "F(F)", lanewise},
	IntrinsicASin:            {"asin", "F(F)", lanewise},
	IntrinsicACos:            {"acos", "F(F)", lanewise},
	IntrinsicATan:            {"atan", "F(F)", lanewise},
	IntrinsicSinH:            {"sinh", "F(F)", lanewise},
	IntrinsicCosH:            {"cosh", "F(F)", lanewise},
	IntrinsicTanH:            {"tanh", "F(F)", lanewise},
	IntrinsicExp:             {"exp", "F(F)", lanewise},
	IntrinsicExp2:            {"exp2", "F(F)", lanewise},
	IntrinsicExp10:           {"exp10", "F(F)", lanewise},
	IntrinsicLog:             {"log", "F(F)", lanewise},
	IntrinsicLog2:            {"log2", "F(F)", lanewise},
	IntrinsicLog10:           {"log10", "F(F)", lanewise},
	IntrinsicPow:             {"pow", "F(FF)", lanewise},
	IntrinsicATan2:           {"atan2", "F(FF)", lanewise},
	IntrinsicCopySign:        {"copysign", "F(FF)", lanewise},
	IntrinsicMinNum:          {"minnum", "F(FF)", lanewise},
	IntrinsicMaxNum:          {"maxnum", "F(FF)", lanewise},
	IntrinsicMinimum:         {"minimum", "F(FF)", lanewise},
	IntrinsicMaximum:         {"maximum", "F(FF)", lanewise},
	IntrinsicMinimumNum:      {"minimumnum", "F(FF)", lanewise},
	IntrinsicMaximumNum:      {"maximumnum", "F(FF)", lanewise},
	IntrinsicFMA:             {"fma", "F(FFF)", lanewise},
	IntrinsicFMulAdd:         {"fmuladd", "F(FFF)", lanewise},
	IntrinsicLRound:          {"lround", "I(F)", lanewise},
	IntrinsicLLRound:         {"llround", "I(F)", lanewise},
	IntrinsicLRint:           {"lrint", "I(F)", lanewise},
	IntrinsicLLRint:          {"llrint", "I(F)", lanewise},
	IntrinsicPowI:            {"powi", "F(FI)", lanewise},
	IntrinsicLdExp:           {"ldexp", "F(FI)", lanewise},
	IntrinsicFrExp:           {"frexp", "{FI}(F)", lanewise},
	IntrinsicModF:            {"modf", "{FF}(F)", lanewise},
	IntrinsicSinCos:          {"sincos", "{FF}(F)", lanewise},
	IntrinsicFPToSISat:       {"fptosi.sat", "I(F)", lanewise},
	IntrinsicFPToUISat:       {"fptoui.sat", "I(F)", lanewise},
	IntrinsicIsFPClass:       {"is.fpclass", "m(Fi)", lanewise},
	IntrinsicConvertToFP16:   {"convert.to.fp16", "s(F)", IntrinsicPure},
	IntrinsicConvertFromFP16: {"convert.from.fp16", "F(s)", IntrinsicPure},
	IntrinsicConstrained:     {"experimental.constrained", "", 0},

	IntrinsicReduceAdd:      {"vector.reduce.add", "e(I)", IntrinsicPure},
	IntrinsicReduceMul:      {"vector.reduce.mul", "e(I)", IntrinsicPure},
	IntrinsicReduceAnd:      {"vector.reduce.and", "e(I)", IntrinsicPure},
	IntrinsicReduceOr:       {"vector.reduce.or", "e(I)", IntrinsicPure},
	IntrinsicReduceXor:      {"vector.reduce.xor", "e(I)", IntrinsicPure},
	IntrinsicReduceSMax:     {"vector.reduce.smax", "e(I)", IntrinsicPure},
	IntrinsicReduceSMin:     {"vector.reduce.smin", "e(I)", IntrinsicPure},
	IntrinsicReduceUMax:     {"vector.reduce.umax", "e(I)", IntrinsicPure},
	IntrinsicReduceUMin:     {"vector.reduce.umin", "e(I)", IntrinsicPure},
	IntrinsicReduceFAdd:     {"vector.reduce.fadd", "e(eF)", IntrinsicPure},
	IntrinsicReduceFMul:     {"vector.reduce.fmul", "e(eF)", IntrinsicPure},
	IntrinsicReduceFMax:     {"vector.reduce.fmax", "e(F)", IntrinsicPure},
	IntrinsicReduceFMin:     {"vector.reduce.fmin", "e(F)", IntrinsicPure},
	IntrinsicReduceFMaximum: {"vector.reduce.fmaximum", "e(F)", IntrinsicPure},
	IntrinsicReduceFMinimum: {"vector.reduce.fminimum", "e(F)", IntrinsicPure},
	IntrinsicVectorReverse:  {"vector.reverse", "T(T)", IntrinsicPure},
	IntrinsicVectorExtract:  {"vector.extract", "T(Ul)", IntrinsicPure},
	IntrinsicVectorInsert:   {"vector.insert", "T(TUl)", IntrinsicPure},
	IntrinsicVectorCompress: {"experimental.vector.compress", "T(TmT)", IntrinsicPure},
	IntrinsicStepVector:     {"stepvector", "I()", IntrinsicPure},
	IntrinsicActiveLaneMask: {"get.active.lane.mask", "I(JJ)", IntrinsicPure},
	IntrinsicCttzElements:   {"experimental.cttz.elts", "I(J1)", IntrinsicPure},

	IntrinsicStatepoint: {"experimental.gc.statepoint", "k(liPii.)", 0},
	IntrinsicGCResult:   {"experimental.gc.result", "T(k)", 0},
	IntrinsicGCRelocate: {"experimental.gc.relocate", "T(kii)", 0},
	IntrinsicDeoptimize: {"experimental.deoptimize", "T(.)", 0},
	IntrinsicStackMap:   {"experimental.stackmap", "v(li.)", 0},
	IntrinsicPatchPoint: {"experimental.patchpoint", "T(lipi.)", 0},
}
