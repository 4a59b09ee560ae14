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
	sift func(b *Batch, types []TypeID, rows []Row) []Row
}

// operationGroups covers the opcodes of Scope.operationsFault.
var operationGroups = func() []operationGroup {
	groups := []operationGroup{
		{kernels.SetOf(OpLoad), siftLoads},
		{kernels.SetOf(OpStore), siftStores},
		{kernels.SetOf(OpICmp), siftComparisons},
		{opcodesWith(IsIntBinary), siftArithmetic},
		{kernels.SetOf(OpBitCast), siftBitCasts},
		{kernels.SetOf(OpGetElementPtr), siftAddresses},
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

func siftLoads(b *Batch, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		if types[b.First[r]] != Ptr || !within(b.Type[r], V2F64) || b.Flags[r].Ordering() != NotAtomic {
			left = append(left, r)
		}
	}
	return left
}

func siftStores(b *Batch, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		at := b.First[r]
		if types[at+1] != Ptr || !within(types[at], V2F64) || b.Type[r] != Void || b.Flags[r].Ordering() != NotAtomic {
			left = append(left, r)
		}
	}
	return left
}

func siftComparisons(b *Batch, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		at := b.First[r]
		if types[at+1] != types[at] || !within(types[at], Ptr) || b.Type[r] != I1 ||
			b.Flags[r].Predicate()-IntEQ > IntSLE-IntEQ {
			left = append(left, r)
		}
	}
	return left
}

func siftArithmetic(b *Batch, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		if at, result := b.First[r], b.Type[r]; types[at+1] != result || types[at] != result || !within(result, I64) {
			left = append(left, r)
		}
	}
	return left
}

// siftBitCasts drops what is left of casts between typed pointers.
func siftBitCasts(b *Batch, types []TypeID, rows []Row) []Row {
	left := rows[:0]
	for _, r := range rows {
		if types[b.First[r]] != Ptr || b.Type[r] != Ptr {
			left = append(left, r)
		}
	}
	return left
}

// siftAddresses drops a step over whole elements, alone or followed by one to a field.
func siftAddresses(b *Batch, types []TypeID, rows []Row) []Row {
	left, t := rows[:0], &b.Module.Types
	for _, r := range rows {
		at, source := b.First[r], TypeID(b.Aux[r])
		count := b.First[r+1] - at
		isPlain := count-2 <= 1 && types[at] == Ptr && b.Type[r] == Ptr && within(types[at+1], I64) && t.IsSized(source)
		if isPlain && count == 3 {
			field, isConstant := b.Int(b.Operands[at+2])
			isPlain = isConstant && types[at+2] == I32 && t.Kind[source] == TypeStruct && uint64(field) < uint64(t.First[source+1]-t.First[source])
		}
		if !isPlain {
			left = append(left, r)
		}
	}
	return left
}
