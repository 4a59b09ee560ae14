package columnar

// AttrKind names an attribute, numbered as in bitcode.
type AttrKind uint8

// The attribute kinds. AttrString is a "key"="value" attribute.
const (
	AttrString AttrKind = iota
	AttrAlignment
	AttrAlwaysInline
	AttrByVal
	AttrInlineHint
	AttrInReg
	AttrMinSize
	AttrNaked
	AttrNest
	AttrNoAlias
	AttrNoBuiltin
	AttrNoCapture
	AttrNoDuplicate
	AttrNoImplicitFloat
	AttrNoInline
	AttrNonLazyBind
	AttrNoRedZone
	AttrNoReturn
	AttrNoUnwind
	AttrOptimizeForSize
	AttrReadNone
	AttrReadOnly
	AttrReturned
	AttrReturnsTwice
	AttrSExt
	AttrStackAlignment
	AttrStackProtect
	AttrStackProtectReq
	AttrStackProtectStrong
	AttrStructRet
	AttrSanitizeAddress
	AttrSanitizeThread
	AttrSanitizeMemory
	AttrUWTable
	AttrZExt
	AttrBuiltin
	AttrCold
	AttrOptimizeNone
	AttrInAlloca
	AttrNonNull
	AttrJumpTable
	AttrDereferenceable
	AttrDereferenceableOrNull
	AttrConvergent
	AttrSafeStack
	AttrArgMemOnly
	AttrSwiftSelf
	AttrSwiftError
	AttrNoRecurse
	AttrInaccessibleMemOnly
	AttrInaccessibleOrArgMemOnly
	AttrAllocSize
	AttrWriteOnly
	AttrSpeculatable
	AttrStrictFP
	AttrSanitizeHWAddress
	AttrNoCfCheck
	AttrOptForFuzzing
	AttrShadowCallStack
	AttrSpeculativeLoadHardening
	AttrImmArg
	AttrWillReturn
	AttrNoFree
	AttrNoSync
	AttrSanitizeMemTag
	AttrPreallocated
	AttrNoMerge
	AttrNullPointerIsValid
	AttrNoUndef
	AttrByRef
	AttrMustProgress
	AttrNoCallback
	AttrHot
	AttrNoProfile
	AttrVScaleRange
	AttrSwiftAsync
	AttrNoSanitizeCoverage
	AttrElementType
	AttrDisableSanitizerInstrumentation
	AttrNoSanitizeBounds
	AttrAllocAlign
	AttrAllocatedPointer
	AttrAllocKind
	AttrPresplitCoroutine
	AttrFnRetThunkExtern
	AttrSkipProfile
	AttrMemory
	AttrNoFPClass
	AttrOptimizeForDebugging
	AttrWritable
	AttrCoroDestroyOnlyWhenComplete
	AttrDeadOnUnwind
	AttrRange
	AttrSanitizeNumericalStability
	AttrInitializes
	AttrHybridPatchable
	AttrSanitizeRealtime
	AttrSanitizeRealtimeBlocking
	AttrCoroElideSafe
	AttrNoExt
	AttrNoDivergenceSource
	AttrSanitizeType
	AttrCaptures
	AttrDeadOnReturn
	AttrSanitizeAllocToken
	AttrNoCreateUndefOrPoison
	NumAttrKinds
)

// AttrForm says what argument an attribute takes.
type AttrForm uint8

// The forms of attribute.
const (
	AttrPlain    AttrForm = iota
	AttrWithInt           // Int, encoded as in LLVM 22 bitcode; alignments are in bytes
	AttrWithType          // Int is a TypeID
	AttrWithText          // Text is what LLVM text has between the parentheses
)

// AttrInfo is a row of the attribute table.
type AttrInfo struct {
	Name string
	Form AttrForm
}

// AttrTable describes each AttrKind.
var AttrTable = [NumAttrKinds]AttrInfo{
	AttrAlignment:                       {"align", AttrWithInt},
	AttrAlwaysInline:                    {"alwaysinline", AttrPlain},
	AttrByVal:                           {"byval", AttrWithType},
	AttrInlineHint:                      {"inlinehint", AttrPlain},
	AttrInReg:                           {"inreg", AttrPlain},
	AttrMinSize:                         {"minsize", AttrPlain},
	AttrNaked:                           {"naked", AttrPlain},
	AttrNest:                            {"nest", AttrPlain},
	AttrNoAlias:                         {"noalias", AttrPlain},
	AttrNoBuiltin:                       {"nobuiltin", AttrPlain},
	AttrNoCapture:                       {"nocapture", AttrPlain},
	AttrNoDuplicate:                     {"noduplicate", AttrPlain},
	AttrNoImplicitFloat:                 {"noimplicitfloat", AttrPlain},
	AttrNoInline:                        {"noinline", AttrPlain},
	AttrNonLazyBind:                     {"nonlazybind", AttrPlain},
	AttrNoRedZone:                       {"noredzone", AttrPlain},
	AttrNoReturn:                        {"noreturn", AttrPlain},
	AttrNoUnwind:                        {"nounwind", AttrPlain},
	AttrOptimizeForSize:                 {"optsize", AttrPlain},
	AttrReadNone:                        {"readnone", AttrPlain},
	AttrReadOnly:                        {"readonly", AttrPlain},
	AttrReturned:                        {"returned", AttrPlain},
	AttrReturnsTwice:                    {"returns_twice", AttrPlain},
	AttrSExt:                            {"signext", AttrPlain},
	AttrStackAlignment:                  {"alignstack", AttrWithInt},
	AttrStackProtect:                    {"ssp", AttrPlain},
	AttrStackProtectReq:                 {"sspreq", AttrPlain},
	AttrStackProtectStrong:              {"sspstrong", AttrPlain},
	AttrStructRet:                       {"sret", AttrWithType},
	AttrSanitizeAddress:                 {"sanitize_address", AttrPlain},
	AttrSanitizeThread:                  {"sanitize_thread", AttrPlain},
	AttrSanitizeMemory:                  {"sanitize_memory", AttrPlain},
	AttrUWTable:                         {"uwtable", AttrWithInt},
	AttrZExt:                            {"zeroext", AttrPlain},
	AttrBuiltin:                         {"builtin", AttrPlain},
	AttrCold:                            {"cold", AttrPlain},
	AttrOptimizeNone:                    {"optnone", AttrPlain},
	AttrInAlloca:                        {"inalloca", AttrWithType},
	AttrNonNull:                         {"nonnull", AttrPlain},
	AttrJumpTable:                       {"jumptable", AttrPlain},
	AttrDereferenceable:                 {"dereferenceable", AttrWithInt},
	AttrDereferenceableOrNull:           {"dereferenceable_or_null", AttrWithInt},
	AttrConvergent:                      {"convergent", AttrPlain},
	AttrSafeStack:                       {"safestack", AttrPlain},
	AttrArgMemOnly:                      {"argmemonly", AttrPlain},
	AttrSwiftSelf:                       {"swiftself", AttrPlain},
	AttrSwiftError:                      {"swifterror", AttrPlain},
	AttrNoRecurse:                       {"norecurse", AttrPlain},
	AttrInaccessibleMemOnly:             {"inaccessiblememonly", AttrPlain},
	AttrInaccessibleOrArgMemOnly:        {"inaccessiblemem_or_argmemonly", AttrPlain},
	AttrAllocSize:                       {"allocsize", AttrWithInt},
	AttrWriteOnly:                       {"writeonly", AttrPlain},
	AttrSpeculatable:                    {"speculatable", AttrPlain},
	AttrStrictFP:                        {"strictfp", AttrPlain},
	AttrSanitizeHWAddress:               {"sanitize_hwaddress", AttrPlain},
	AttrNoCfCheck:                       {"nocf_check", AttrPlain},
	AttrOptForFuzzing:                   {"optforfuzzing", AttrPlain},
	AttrShadowCallStack:                 {"shadowcallstack", AttrPlain},
	AttrSpeculativeLoadHardening:        {"speculative_load_hardening", AttrPlain},
	AttrImmArg:                          {"immarg", AttrPlain},
	AttrWillReturn:                      {"willreturn", AttrPlain},
	AttrNoFree:                          {"nofree", AttrPlain},
	AttrNoSync:                          {"nosync", AttrPlain},
	AttrSanitizeMemTag:                  {"sanitize_memtag", AttrPlain},
	AttrPreallocated:                    {"preallocated", AttrWithType},
	AttrNoMerge:                         {"nomerge", AttrPlain},
	AttrNullPointerIsValid:              {"null_pointer_is_valid", AttrPlain},
	AttrNoUndef:                         {"noundef", AttrPlain},
	AttrByRef:                           {"byref", AttrWithType},
	AttrMustProgress:                    {"mustprogress", AttrPlain},
	AttrNoCallback:                      {"nocallback", AttrPlain},
	AttrHot:                             {"hot", AttrPlain},
	AttrNoProfile:                       {"noprofile", AttrPlain},
	AttrVScaleRange:                     {"vscale_range", AttrWithInt},
	AttrSwiftAsync:                      {"swiftasync", AttrPlain},
	AttrNoSanitizeCoverage:              {"nosanitize_coverage", AttrPlain},
	AttrElementType:                     {"elementtype", AttrWithType},
	AttrDisableSanitizerInstrumentation: {"disable_sanitizer_instrumentation", AttrPlain},
	AttrNoSanitizeBounds:                {"nosanitize_bounds", AttrPlain},
	AttrAllocAlign:                      {"allocalign", AttrPlain},
	AttrAllocatedPointer:                {"allocptr", AttrPlain},
	AttrAllocKind:                       {"allockind", AttrWithInt},
	AttrPresplitCoroutine:               {"presplitcoroutine", AttrPlain},
	AttrFnRetThunkExtern:                {"fn_ret_thunk_extern", AttrPlain},
	AttrSkipProfile:                     {"skipprofile", AttrPlain},
	AttrMemory:                          {"memory", AttrWithInt},
	AttrNoFPClass:                       {"nofpclass", AttrWithInt},
	AttrOptimizeForDebugging:            {"optdebug", AttrPlain},
	AttrWritable:                        {"writable", AttrPlain},
	AttrCoroDestroyOnlyWhenComplete:     {"coro_only_destroy_when_complete", AttrPlain},
	AttrDeadOnUnwind:                    {"dead_on_unwind", AttrPlain},
	AttrRange:                           {"range", AttrWithText},
	AttrSanitizeNumericalStability:      {"sanitize_numerical_stability", AttrPlain},
	AttrInitializes:                     {"initializes", AttrWithText},
	AttrHybridPatchable:                 {"hybrid_patchable", AttrPlain},
	AttrSanitizeRealtime:                {"sanitize_realtime", AttrPlain},
	AttrSanitizeRealtimeBlocking:        {"sanitize_realtime_blocking", AttrPlain},
	AttrCoroElideSafe:                   {"coro_elide_safe", AttrPlain},
	AttrNoExt:                           {"noext", AttrPlain},
	AttrNoDivergenceSource:              {"nodivergencesource", AttrPlain},
	AttrSanitizeType:                    {"sanitize_type", AttrPlain},
	AttrCaptures:                        {"captures", AttrWithInt},
	AttrDeadOnReturn:                    {"dead_on_return", AttrPlain},
	AttrSanitizeAllocToken:              {"sanitize_alloc_token", AttrPlain},
	AttrNoCreateUndefOrPoison:           {"nocreateundeforpoison", AttrPlain},
}
