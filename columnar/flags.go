package columnar

import "math/bits"

// Flags packs an instruction's modifiers: single bits, and the fields that the
// methods below read. Fields that no opcode has together share bits.
type Flags uint32

// The single-bit flags.
const (
	FlagNUW Flags = 1 << iota
	FlagNSW
	FlagExact
	FlagDisjoint
	FlagNonNeg
	FlagSameSign
	FlagInBounds // always comes with FlagNUSW
	FlagReassoc
	FlagNoNaNs
	FlagNoInfs
	FlagNoSignedZeros
	FlagReciprocal
	FlagContract
	FlagApproxFunc

	FlagNUSW = FlagNSW
	FastMath = FlagReassoc | FlagNoNaNs | FlagNoInfs | FlagNoSignedZeros | FlagReciprocal | FlagContract | FlagApproxFunc
)

// The single-bit flags above the fields.
const (
	FlagVolatile Flags = 1 << (26 + iota)
	FlagWeak
	FlagCleanup
	FlagInAlloca
	FlagSwiftError
	// FlagHiddenResult marks a result that the legalizer moved to memory. A
	// call with it takes the address as an extra first argument, and a function
	// receives it in an extra first parameter. Attributes and the positions of
	// the other parameters do not count it.
	FlagHiddenResult

	FlagUnwindsToCaller = FlagCleanup
)

const (
	orderingShift = 7  // 3 bits
	failureShift  = 10 // 3 bits
	variantShift  = 14 // 6 bits: Predicate, RMW or TailKind
	alignShift    = 20 // 6 bits
)

// Align is a power-of-two alignment, stored as its logarithm plus one. Zero
// means unspecified; readers leave no instruction's alignment unspecified.
type Align uint8

// AlignOf returns the alignment of so many bytes, a power of two or zero.
func AlignOf(bytes uint64) Align { return Align(bits.Len64(bytes)) }

// Bytes returns the alignment in bytes, or zero if it is unspecified.
func (a Align) Bytes() uint64 { return 1 << a >> 1 }

// Up rounds offset up to the alignment, which must be specified.
func (a Align) Up(offset uint64) uint64 { return (offset + a.Bytes() - 1) &^ (a.Bytes() - 1) }

// Flags returns the alignment as a field of Flags.
func (a Align) Flags() Flags { return Flags(a) << alignShift }

// Align returns the alignment of a memory access or an alloca.
func (f Flags) Align() Align { return Align(f >> alignShift & 63) }

// Ordering is an atomic memory ordering, numbered as in bitcode.
type Ordering uint8

// The orderings.
const (
	NotAtomic Ordering = iota
	Unordered
	Monotonic
	Acquire
	Release
	AcqRel
	SeqCst
)

// OrderingNames spells each Ordering.
var OrderingNames = [...]string{"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"}

// Flags returns the ordering as a field of Flags.
func (o Ordering) Flags() Flags { return Flags(o) << orderingShift }

// FailureFlags returns the ordering as the failure field of a cmpxchg.
func (o Ordering) FailureFlags() Flags { return Flags(o) << failureShift }

// Ordering returns the ordering of a memory access or a fence.
func (f Flags) Ordering() Ordering { return Ordering(f >> orderingShift & 7) }

// FailureOrdering returns the ordering of a cmpxchg that fails.
func (f Flags) FailureOrdering() Ordering { return Ordering(f >> failureShift & 7) }

// IsSimple reports whether a load or store is neither volatile nor atomic.
func (f Flags) IsSimple() bool { return f&(FlagVolatile|7<<orderingShift) == 0 }

// SyncScope is the scope of an atomic operation: the StringID of its name among
// the module's strings, and so 0 for the whole system.
type SyncScope = StringID

// Predicate is a comparison, numbered as in bitcode. The bits of a floating
// predicate are, from the lowest: equal, greater, less, unordered.
type Predicate uint8

// The floating-point predicates.
const (
	FloatFalse Predicate = iota
	FloatOEQ
	FloatOGT
	FloatOGE
	FloatOLT
	FloatOLE
	FloatONE
	FloatORD
	FloatUNO
	FloatUEQ
	FloatUGT
	FloatUGE
	FloatULT
	FloatULE
	FloatUNE
	FloatTrue
)

// The integer predicates.
const (
	IntEQ Predicate = 32 + iota
	IntNE
	IntUGT
	IntUGE
	IntULT
	IntULE
	IntSGT
	IntSGE
	IntSLT
	IntSLE
)

// PredicateNames spells each Predicate, and is empty for other numbers.
var PredicateNames = [64]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	IntEQ: "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

// IsFloat reports whether p belongs to fcmp.
func (p Predicate) IsFloat() bool { return p <= FloatTrue }

// IsSigned reports whether p orders integers as signed.
func (p Predicate) IsSigned() bool { return p >= IntSGT }

// Inverse returns the predicate that holds exactly when p does not.
func (p Predicate) Inverse() Predicate {
	switch {
	case p.IsFloat():
		return p ^ FloatTrue
	case p <= IntNE:
		return p ^ 1
	}
	return IntUGT + ((p - IntUGT) ^ 3)
}

// Swapped returns the predicate that gives p's result for exchanged operands.
func (p Predicate) Swapped() Predicate {
	switch {
	case p.IsFloat():
		return p&^(FloatOGT|FloatOLT) | p&FloatOGT<<1 | p&FloatOLT>>1
	case p <= IntNE:
		return p
	}
	return IntUGT + ((p - IntUGT) ^ 2)
}

// Flags returns the predicate as a field of Flags.
func (p Predicate) Flags() Flags { return Flags(p) << variantShift }

// Predicate returns the predicate of a comparison.
func (f Flags) Predicate() Predicate { return Predicate(f >> variantShift & 63) }

// RMW is the operation of an atomicrmw, numbered as in bitcode.
type RMW uint8

// The atomicrmw operations.
const (
	RMWXchg RMW = iota
	RMWAdd
	RMWSub
	RMWAnd
	RMWNand
	RMWOr
	RMWXor
	RMWMax
	RMWMin
	RMWUMax
	RMWUMin
	RMWFAdd
	RMWFSub
	RMWFMax
	RMWFMin
	RMWUIncWrap
	RMWUDecWrap
	RMWUSubCond
	RMWUSubSat
	RMWFMaximum
	RMWFMinimum
)

// RMWNames spells each RMW.
var RMWNames = [...]string{"xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
	"fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat", "fmaximum", "fminimum"}

// Flags returns the operation as a field of Flags.
func (r RMW) Flags() Flags { return Flags(r) << variantShift }

// RMW returns the operation of an atomicrmw.
func (f Flags) RMW() RMW { return RMW(f >> variantShift & 63) }

// TailKind is a call's tail marker.
type TailKind uint8

// The tail markers.
const (
	NoTailMarker TailKind = iota
	Tail
	MustTail
	NoTail
)

// TailKindNames spells each TailKind.
var TailKindNames = [...]string{"", "tail", "musttail", "notail"}

// Flags returns the marker as a field of Flags.
func (t TailKind) Flags() Flags { return Flags(t) << variantShift }

// TailKind returns the tail marker of a call.
func (f Flags) TailKind() TailKind { return TailKind(f >> variantShift & 3) }

// FlagName is the spelling of a single-bit flag.
type FlagName struct {
	Flag Flags
	Name string
}

// FlagNames spells the arithmetic flags, in the order that LLVM prints them.
// Two spellings are left to the text format: FlagNSW is "nusw" on a
// getelementptr, where "inbounds" implies it, and all of FastMath is "fast".
var FlagNames = [...]FlagName{
	{FlagInBounds, "inbounds"}, {FlagNUW, "nuw"}, {FlagNSW, "nsw"}, {FlagExact, "exact"},
	{FlagDisjoint, "disjoint"}, {FlagNonNeg, "nneg"}, {FlagSameSign, "samesign"},
	{FlagReassoc, "reassoc"}, {FlagNoNaNs, "nnan"}, {FlagNoInfs, "ninf"}, {FlagNoSignedZeros, "nsz"},
	{FlagReciprocal, "arcp"}, {FlagContract, "contract"}, {FlagApproxFunc, "afn"},
}
