package columnar

// Opcode says what a row computes.
type Opcode uint8

// The opcodes. Each comment lists the operands, then what Aux and Flags hold.
// A terminator's successors are always its last operands.
const (
	OpInvalid Opcode = iota
	OpParam          // Aux: the parameter's position. Parameters are the first rows of the entry block.

	OpRet         // [value] or none
	OpBr          // [block] or [condition, true block, false block]
	OpSwitch      // [value, case values..., default block, case blocks...]
	OpIndirectBr  // [address, blocks...]
	OpInvoke      // as OpCall, then [normal block, unwind block]
	OpCallBr      // as OpCall, then [default block, indirect blocks...]
	OpResume      // [exception]
	OpUnreachable //
	OpCleanupRet  // [pad] or [pad, unwind block]
	OpCatchRet    // [pad, block]
	OpCatchSwitch // [parent pad, handler blocks..., unwind block unless FlagUnwindsToCaller]

	OpAdd // every binary operation: [left, right]
	OpSub
	OpMul
	OpUDiv
	OpSDiv
	OpURem
	OpSRem
	OpShl
	OpLShr
	OpAShr
	OpAnd
	OpOr
	OpXor
	OpFAdd
	OpFSub
	OpFMul
	OpFDiv
	OpFRem
	OpFNeg // [value]

	OpTrunc // every cast: [value]
	OpZExt
	OpSExt
	OpFPToUI
	OpFPToSI
	OpUIToFP
	OpSIToFP
	OpFPTrunc
	OpFPExt
	OpPtrToInt
	OpIntToPtr
	OpBitCast
	OpAddrSpaceCast
	OpPtrToAddr

	OpAlloca        // [count]; Aux: the element's TypeID; Align
	OpLoad          // [address]; Align, Ordering; Aux: SyncScope
	OpStore         // [value, address]; Align, Ordering; Aux: SyncScope
	OpGetElementPtr // [base, indexes...]; Aux: the source element's TypeID
	OpFence         // Ordering; Aux: SyncScope
	OpCmpXchg       // [address, expected, new]; Align, Ordering, FailureOrdering; Aux: SyncScope
	OpAtomicRMW     // [address, value]; RMW, Align, Ordering; Aux: SyncScope

	OpICmp           // [left, right]; Predicate
	OpFCmp           // [left, right]; Predicate
	OpPhi            // [values..., blocks...], one pair for each incoming edge
	OpSelect         // [condition, if true, if false]
	OpCall           // [callee, arguments..., bundle operands...]; Aux: CallID; TailKind
	OpIntrinsic      // an OpCall whose Calls.Intrinsic is not NotIntrinsic
	OpVAArg          // [list]
	OpExtractElement // [vector, index]
	OpInsertElement  // [vector, element, index]
	OpShuffleVector  // [left, right, constant mask]
	OpExtractValue   // [aggregate, literal indexes...]
	OpInsertValue    // [aggregate, element, literal indexes...]
	OpLandingPad     // [clauses...], a filter if of array type and else a catch; FlagCleanup
	OpCleanupPad     // [parent pad, arguments...]
	OpCatchPad       // [catchswitch, arguments...]
	OpFreeze         // [value]

	// The rest are not LLVM's. The legalizer makes them.

	OpPart        // [whole], and a literal to ignore if it was an extractvalue; Aux: which of its register-sized parts
	OpPack        // [parts...]: the whole that a call, a return or an atomic takes
	OpMulHighU    // [left, right]: the upper half of the unsigned product
	OpMulHighS    // [left, right]: the upper half of the signed product
	OpLaneCompare // [left, right]; Predicate: integer lanes as wide as the operands', all ones or zero
	OpLaneShift   // [vector, i32 amount for every lane]; Aux: OpShl, OpLShr or OpAShr
	OpLaneConvert // [vector]; Aux: a cast's Opcode. It converts the lanes that both types have; any others are undefined.
	OpLaneShuffle // [left, right, a literal for each lane], all of one type; a literal past both is an undefined lane
	OpLaneBuild   // [a scalar for each lane]
	OpLaneSigns   // [integer vector]: an i32 whose bit i is the sign of lane i

	NumOpcodes
)

// Traits are facts about an opcode.
type Traits uint16

// The traits.
const (
	IsTerminator Traits = 1 << iota
	IsIntBinary
	IsFloatBinary
	IsCast
	IsCall      // Aux is a CallID
	IsPad       // must be the first row of its block after the phis
	IsInternal  // not part of LLVM IR
	HasEffects  // must stay even if its result is unused (for a load, see Flags.IsSimple)
	MayTrap     // pure, but undefined for some operands, so it cannot be speculated
	Commutative // its two operands may be swapped
	ReadsMemory
	WritesMemory
)

// OpcodeInfo is a row of the opcode table.
type OpcodeInfo struct {
	Name   string // LLVM's spelling
	Traits Traits
	Flags  Flags // the single-bit flags that the opcode accepts
}

const (
	terminates = IsTerminator | HasEffects
	calls      = IsCall | HasEffects | ReadsMemory | WritesMemory
	updates    = HasEffects | ReadsMemory | WritesMemory
	wraps      = FlagNUW | FlagNSW
)

var opcodeTable = [256]OpcodeInfo{
	OpInvalid: {"invalid", IsInternal, 0},
	OpParam:   {"param", IsInternal, FlagHiddenResult},

	OpRet:         {"ret", terminates, 0},
	OpBr:          {"br", terminates, 0},
	OpSwitch:      {"switch", terminates, 0},
	OpIndirectBr:  {"indirectbr", terminates, 0},
	OpInvoke:      {"invoke", terminates | calls, FlagHiddenResult},
	OpCallBr:      {"callbr", terminates | calls, 0},
	OpResume:      {"resume", terminates, 0},
	OpUnreachable: {"unreachable", terminates, 0},
	OpCleanupRet:  {"cleanupret", terminates, 0},
	OpCatchRet:    {"catchret", terminates, 0},
	OpCatchSwitch: {"catchswitch", terminates | IsPad, FlagUnwindsToCaller},

	OpAdd:  {"add", IsIntBinary | Commutative, wraps},
	OpSub:  {"sub", IsIntBinary, wraps},
	OpMul:  {"mul", IsIntBinary | Commutative, wraps},
	OpUDiv: {"udiv", IsIntBinary | MayTrap, FlagExact},
	OpSDiv: {"sdiv", IsIntBinary | MayTrap, FlagExact},
	OpURem: {"urem", IsIntBinary | MayTrap, 0},
	OpSRem: {"srem", IsIntBinary | MayTrap, 0},
	OpShl:  {"shl", IsIntBinary, wraps},
	OpLShr: {"lshr", IsIntBinary, FlagExact},
	OpAShr: {"ashr", IsIntBinary, FlagExact},
	OpAnd:  {"and", IsIntBinary | Commutative, 0},
	OpOr:   {"or", IsIntBinary | Commutative, FlagDisjoint},
	OpXor:  {"xor", IsIntBinary | Commutative, 0},
	OpFAdd: {"fadd", IsFloatBinary | Commutative, FastMath},
	OpFSub: {"fsub", IsFloatBinary, FastMath},
	OpFMul: {"fmul", IsFloatBinary | Commutative, FastMath},
	OpFDiv: {"fdiv", IsFloatBinary, FastMath},
	OpFRem: {"frem", IsFloatBinary, FastMath},
	OpFNeg: {"fneg", 0, FastMath},

	OpTrunc:         {"trunc", IsCast, wraps},
	OpZExt:          {"zext", IsCast, FlagNonNeg},
	OpSExt:          {"sext", IsCast, 0},
	OpFPToUI:        {"fptoui", IsCast, 0},
	OpFPToSI:        {"fptosi", IsCast, 0},
	OpUIToFP:        {"uitofp", IsCast, FlagNonNeg},
	OpSIToFP:        {"sitofp", IsCast, 0},
	OpFPTrunc:       {"fptrunc", IsCast, FastMath},
	OpFPExt:         {"fpext", IsCast, FastMath},
	OpPtrToInt:      {"ptrtoint", IsCast, 0},
	OpIntToPtr:      {"inttoptr", IsCast, 0},
	OpBitCast:       {"bitcast", IsCast, 0},
	OpAddrSpaceCast: {"addrspacecast", IsCast, 0},
	OpPtrToAddr:     {"ptrtoaddr", IsCast, 0},

	OpAlloca:        {"alloca", MayTrap, FlagInAlloca | FlagSwiftError},
	OpLoad:          {"load", ReadsMemory | MayTrap, FlagVolatile},
	OpStore:         {"store", HasEffects | WritesMemory, FlagVolatile},
	OpGetElementPtr: {"getelementptr", 0, FlagInBounds | FlagNUSW | FlagNUW},
	OpFence:         {"fence", updates, 0},
	OpCmpXchg:       {"cmpxchg", updates, FlagWeak | FlagVolatile},
	OpAtomicRMW:     {"atomicrmw", updates, FlagVolatile},

	OpICmp:           {"icmp", 0, FlagSameSign},
	OpFCmp:           {"fcmp", 0, FastMath},
	OpPhi:            {"phi", 0, FastMath},
	OpSelect:         {"select", 0, FastMath},
	OpCall:           {"call", calls, FastMath | FlagHiddenResult},
	OpIntrinsic:      {"call", calls, FastMath},
	OpVAArg:          {"va_arg", updates, 0},
	OpExtractElement: {"extractelement", 0, 0},
	OpInsertElement:  {"insertelement", 0, 0},
	OpShuffleVector:  {"shufflevector", 0, 0},
	OpExtractValue:   {"extractvalue", 0, 0},
	OpInsertValue:    {"insertvalue", 0, 0},
	OpLandingPad:     {"landingpad", IsPad | HasEffects, FlagCleanup},
	OpCleanupPad:     {"cleanuppad", IsPad | HasEffects, 0},
	OpCatchPad:       {"catchpad", IsPad | HasEffects, 0},
	OpFreeze:         {"freeze", 0, 0},

	OpPart:        {"part", IsInternal, 0},
	OpPack:        {"pack", IsInternal, 0},
	OpMulHighU:    {"umulhi", IsInternal | IsIntBinary | Commutative, 0},
	OpMulHighS:    {"smulhi", IsInternal | IsIntBinary | Commutative, 0},
	OpLaneCompare: {"lanecmp", IsInternal, 0},
	OpLaneShift:   {"laneshift", IsInternal, 0},
	OpLaneConvert: {"laneconvert", IsInternal, 0},
	OpLaneShuffle: {"laneshuffle", IsInternal, 0},
	OpLaneBuild:   {"lanebuild", IsInternal, 0},
	OpLaneSigns:   {"lanesigns", IsInternal, 0},
}

// Info returns the opcode's row of the opcode table.
func (op Opcode) Info() *OpcodeInfo { return &opcodeTable[op] }

// Is reports whether the opcode has any of the traits.
func (op Opcode) Is(traits Traits) bool { return opcodeTable[op].Traits&traits != 0 }

func (op Opcode) String() string { return opcodeTable[op].Name }
