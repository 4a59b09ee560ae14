package legalize

import ir "github.com/batchc/batchc/columnar"

// TypeSet is a set of the named built-in types. Ptr stands for every legal
// pointer type.
type TypeSet uint32

// Types returns the set of these types.
func Types(types ...ir.TypeID) TypeSet {
	var set TypeSet
	for _, t := range types {
		set |= 1 << t
	}
	return set
}

// Has reports whether t is in the set.
func (s TypeSet) Has(t ir.TypeID) bool { return s>>t&1 != 0 }

// Rules describe a target to the legalizer.
//
// Every target selects, on its legal types: control flow, calls, phi, freeze,
// alloca, getelementptr, loads and stores, casts among integers and pointers,
// and bitcasts between an integer and a floating-point type or between vectors.
// On its widest integer it selects add, sub, mul, the shifts, the bitwise
// operations, icmp and select. On vectors it selects OpLaneShuffle, OpLaneBuild,
// OpLaneSigns, and extractelement and insertelement at a constant index.
// The tables list the rest.
type Rules struct {
	// Registers holds the legal types: those that one register holds. It must
	// have i1, i8, i16, i32, float and double.
	Registers TypeSet
	// PartBits is the width of the widest legal integer, 32 or 64. No wider pointer is legal.
	PartBits uint64
	// NarrowPointers makes pointers legal that are narrower than PartBits.
	NarrowPointers bool
	// PairsHalves makes a vector of 16-bit lanes that no register holds cross a call as two lanes to an i32.
	PairsHalves bool
	// LaneStacks says that each lane has its own stack, which no atomic instruction reaches.
	LaneStacks bool

	// Ops holds the operand types for which the target selects each binary
	// operation, fneg, icmp, fcmp, select (on a scalar condition) and
	// OpLaneCompare, and those that it loads, stores and compare-exchanges
	// atomically. An integer operation that a type lacks is done in a wider one.
	Ops [ir.NumOpcodes]TypeSet
	// LaneShifts holds the vectors for OpLaneShift, by OpShl, OpLShr and OpAShr in turn.
	LaneShifts [3]TypeSet
	// LaneDivisions holds the vectors for which quotients and remainders are
	// selected if the divisor is a constant of at least two, the same in every lane.
	LaneDivisions TypeSet
	// Conversions lists the selected casts to and from floating point. Those of
	// vectors become OpLaneConvert.
	Conversions []Conversion
	// Intrinsics holds the types of the first argument for which the target selects
	// an intrinsic that the legalizer could expand. All others are left to the target.
	Intrinsics [ir.NumIntrinsics]TypeSet

	// RMW holds the types for which each atomicrmw is selected, and UnusedRMW
	// those for which it is if nothing uses its result.
	RMW, UnusedRMW [len(ir.RMWNames)]TypeSet
	// Extras, if not nil, returns what one function has beyond these tables.
	Extras func(m *ir.Module, function ir.GlobalID) Extras

	// Results says how many parts a result can have in a convention. Each part takes
	// the lowest free register of the first rule that has its type and a register free.
	Results func(ir.CallConv) []ResultRule
	// ResultWords stands in for Results where every 32 bits take one of so many registers.
	ResultWords uint64
	// VarArgs is the zero value on a target without va_arg.
	VarArgs VarArgs
	// MathSuffixes holds what the C library adds to the name of a function, such
	// as sin, for each floating-point type. It is nil on a target that has neither
	// that library nor GCC's runtime, where what needs them is inlined or refused.
	MathSuffixes map[ir.TypeID]string
}

// Extras are the operations that depend on a function's processor.
type Extras struct {
	WideCmpXchg bool // of 128 bits
	// FMA holds the types for which fma is selected, and Rounding those for floor,
	// ceil, trunc, rint, nearbyint and roundeven.
	FMA, Rounding TypeSet
}

// Conversion says that a cast is selected from each of some types to each of others.
type Conversion struct {
	Op       ir.Opcode
	From, To TypeSet
}

// ResultRule gives some types a set of registers, as bits in any numbering.
type ResultRule struct {
	Types     TypeSet
	Registers uint64
}

// VarArgs describes a System V va_list: two 32-bit offsets into the saved
// registers, the address of the next stack argument, and that of the registers.
type VarArgs struct {
	// IntegerEnd and VectorEnd are the offsets at which each kind of register runs out.
	IntegerEnd, VectorEnd int
}

func (r *Rules) converts(op ir.Opcode, from, to ir.TypeID) bool {
	for _, c := range r.Conversions {
		if c.Op == op && c.From.Has(from) && c.To.Has(to) {
			return true
		}
	}
	return false
}

func (r *Rules) hasRuntime() bool { return r.MathSuffixes != nil }

// returns reports whether the result registers hold these parts.
func (r *Rules) returns(parts []ir.TypeID, conv ir.CallConv, types *ir.Types) bool {
	var taken uint64
	if r.ResultWords != 0 {
		for _, part := range parts {
			taken += (types.Bits[part] + 31) / 32
		}
		return taken <= r.ResultWords
	}
	rules := r.Results(conv)
	for _, part := range parts {
		var free uint64
		for _, rule := range rules {
			if free == 0 && rule.Types.Has(classOf(types, part)) {
				free = rule.Registers &^ taken
			}
		}
		if free == 0 {
			return false
		}
		taken |= free & -free
	}
	return true
}

// classOf returns the member of a TypeSet that stands for a type.
func classOf(types *ir.Types, t ir.TypeID) ir.TypeID {
	if types.Kind[t] == ir.TypePointer {
		return ir.Ptr
	}
	return t
}
