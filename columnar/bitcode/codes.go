package bitcode

// The numbers of the bitcode format.

// Block IDs.
const (
	blockInformation    = 0
	blockModule         = 8
	blockAttrLists      = 9
	blockAttrGroups     = 10
	blockConstants      = 11
	blockFunction       = 12
	blockIdentification = 13
	blockValueNames     = 14
	blockMetadata       = 15
	blockAttachments    = 16
	blockTypes          = 17
	blockModulePaths    = 19
	blockSummary        = 20
	blockBundleTags     = 21
	blockMetadataKinds  = 22
	blockStringTable    = 23
	blockSymbolTable    = 25
	blockSyncScopes     = 26
	numBlockIDs         = 27
)

// Records of the identification block.
const (
	identificationProducer = 1
	identificationEpoch    = 2
)

// Records of the module block.
const (
	moduleVersion     = 1
	moduleTriple      = 2
	moduleDataLayout  = 3
	moduleAsm         = 4
	moduleSection     = 5
	moduleLibrary     = 6
	moduleVariable    = 7
	moduleFunction    = 8
	moduleGCName      = 11
	moduleComdat      = 12
	moduleNamesOffset = 13
	moduleAlias       = 14
	moduleSourceFile  = 16
	moduleHash        = 17
	moduleIFunc       = 18
)

// Records of the type block.
const (
	typeCount         = 1
	typeVoid          = 2
	typeFloat         = 3
	typeDouble        = 4
	typeLabel         = 5
	typeOpaque        = 6
	typeInteger       = 7
	typeTypedPointer  = 8
	typeHalf          = 10
	typeArray         = 11
	typeVector        = 12
	typeX86FP80       = 13
	typeFP128         = 14
	typePPCFP128      = 15
	typeMetadata      = 16
	typeMMX           = 17
	typeLiteralStruct = 18
	typeName          = 19
	typeNamedStruct   = 20
	typeFunction      = 21
	typeToken         = 22
	typeBFloat        = 23
	typeAMX           = 24
	typePointer       = 25
	typeTarget        = 26
)

// Records of a constants block.
const (
	constSetType        = 1
	constNull           = 2
	constUndef          = 3
	constInteger        = 4
	constWideInteger    = 5
	constFloat          = 6
	constAggregate      = 7
	constString         = 8
	constCString        = 9
	constBinary         = 10
	constCast           = 11
	constPlainGEP       = 12
	constSelect         = 13
	constExtractElement = 14
	constInsertElement  = 15
	constShuffle        = 16
	constCompare        = 17
	constResizeShuffle  = 19
	constInBoundsGEP    = 20
	constBlockAddress   = 21
	constData           = 22
	constAsmBefore13    = 23
	constInRangeIndex   = 24
	constUnary          = 25
	constPoison         = 26
	constLocalEquiv     = 27
	constAsmBefore14    = 28
	constNoCFI          = 29
	constAsm            = 30
	constInRangeGEP     = 31
	constGEP            = 32
	constPtrAuth        = 33
	constPtrAuth2       = 34
)

// Records of a metadata block. Those not listed are debug information nodes.
const (
	metaValue            = 2
	metaTuple            = 3
	metaName             = 4
	metaDistinctTuple    = 5
	metaKind             = 6
	metaLocation         = 7
	metaNamedNode        = 10
	metaFile             = 16
	metaCompileUnit      = 20
	metaSubprogram       = 21
	metaLexicalBlock     = 22
	metaLexicalBlockFile = 23
	metaStrings          = 35
	metaGlobalAttachment = 36
	metaIndexOffset      = 38
	metaIndex            = 39
)

// Records of a function block.
const (
	funcDeclareBlocks     = 1
	instBinary            = 2
	instCast              = 3
	instExtractElement    = 6
	instInsertElement     = 7
	instShuffle           = 8
	instRet               = 10
	instBr                = 11
	instSwitch            = 12
	instInvoke            = 13
	instUnreachable       = 15
	instPhi               = 16
	instAlloca            = 19
	instLoad              = 20
	instVAArg             = 23
	instExtractValue      = 26
	instInsertValue       = 27
	instCompare           = 28
	instSelect            = 29
	instIndirectBr        = 31
	funcSameLocation      = 33
	instCall              = 34
	funcLocation          = 35
	instFence             = 36
	instAtomicRMWBefore13 = 38
	instResume            = 39
	instAtomicLoad        = 41
	instGEP               = 43
	instStore             = 44
	instAtomicStore       = 45
	instCmpXchg           = 46
	instLandingPad        = 47
	instCleanupRet        = 48
	instCatchRet          = 49
	instCatchPad          = 50
	instCleanupPad        = 51
	instCatchSwitch       = 52
	funcBundle            = 55
	instUnary             = 56
	instCallBr            = 57
	instFreeze            = 58
	instAtomicRMW         = 59
	funcBlockAddressUsers = 60
	funcDebugValue        = 61
	funcDebugDeclare      = 62
	funcDebugAssign       = 63
	funcDebugSimpleValue  = 64
	funcDebugLabel        = 65
	funcDebugDeclareValue = 66
)

// Records of a function's table of names.
const (
	nameOfValue = 1
	nameOfBlock = 2
)
