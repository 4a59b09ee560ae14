package columnar

import (
	"slices"

	"github.com/batchc/batchc/kernels"
)

// operationGroup is opcodes that are checked together.
type operationGroup struct {
	opcodes kernels.ByteSet
	// sift, if set, drops from rows those that are plainly right, which is several
	// times cheaper than the full rules and leaves few for them.
	sift func(table *Instructions, types []TypeID, rows []Row) []Row
}

// operationGroups covers the opcodes of Scope.operationsFault.
var operationGroups = func() []operationGroup {
	groups := []operationGroup{
		{kernels.SetOf(OpLoad), siftLoads},
		{kernels.SetOf(OpStore), siftStores},
		{kernels.SetOf(OpICmp), siftComparisons},
		{opcodesWith(IsIntBinary), siftArithmetic},
		{kernels.SetOf(OpBitCast), siftBitCasts},
		{opcodes: kernels.SetOf(OpGetElementPtr)},
		{opcodes: kernels.SetOf(OpAlloca)},
		{opcodes: kernels.SetOf(OpZExt, OpSExt)},
	}
	var rest kernels.ByteSet
	for op := range NumOpcodes {
		grouped := slices.ContainsFunc(groups, func(group operationGroup) bool { return group.opcodes.Has(uint8(op)) })
		if !grouped && !op.Is(IsTerminator|IsPad|IsCall) && op != OpPhi && op != OpParam {
			rest.Add(uint8(op))
		}
	}
	return append(groups, operationGroup{opcodes: rest})
}()

// within reports whether a type is among the built-in ones from I1 to last.
func within(t, last TypeID) bool { return t-I1 <= last-I1 }

func siftLoads(table *Instructions, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		if types[table.First[r]] != Ptr || !within(table.Type[r], V2F64) || table.Flags[r].Ordering() != NotAtomic {
			left = append(left, r)
		}
	}
	return left
}

func siftStores(table *Instructions, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		at := table.First[r]
		if types[at+1] != Ptr || !within(types[at], V2F64) || table.Type[r] != Void || table.Flags[r].Ordering() != NotAtomic {
			left = append(left, r)
		}
	}
	return left
}

func siftComparisons(table *Instructions, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		at := table.First[r]
		if types[at+1] != types[at] || !within(types[at], Ptr) || table.Type[r] != I1 ||
			table.Flags[r].Predicate()-IntEQ > IntSLE-IntEQ {
			left = append(left, r)
		}
	}
	return left
}

func siftArithmetic(table *Instructions, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		if at, result := table.First[r], table.Type[r]; types[at+1] != result || types[at] != result || !within(result, I64) {
			left = append(left, r)
		}
	}
	return left
}

// siftBitCasts drops what is left of casts between typed pointers.
func siftBitCasts(table *Instructions, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		if types[table.First[r]] != Ptr || table.Type[r] != Ptr {
			left = append(left, r)
		}
	}
	return left
}
