package bitcode

import "github.com/batchc/batchc/columnar"

// kindPending is a kind of value that only this package has. Its index is the
// file's number of a value that may not be defined yet.
const kindPending = columnar.KindLiteral + 1

func pending(number uint64) columnar.Value {
	if number > columnar.MaxIndex {
		panic(errNoSuchValue)
	}
	return columnar.MakeValue(kindPending, uint32(number))
}

// debugIntrinsic stands for the llvm.dbg functions, which are dropped with their
// calls. It is pending for ever, so that any other use of it is an error.
const debugIntrinsic = columnar.Value(kindPending)<<29 | columnar.MaxIndex

// pendingOrNone decodes a field that is a value's number plus one, or zero for none.
func pendingOrNone(field uint64) columnar.Value {
	if field == 0 {
		return columnar.NoValue
	}
	return pending(field - 1)
}

// slot is what one of the file's value numbers stands for.
type slot struct {
	value columnar.Value
	typ   columnar.TypeID
}

// valueTable numbers values as the file does: globals, the module's constants,
// and within a function its parameters, constants and results.
type valueTable struct {
	slots []slot
	// constants is where new constants go: the module's table or a batch's.
	constants *columnar.Constants
	// depths says how deep each row of constants nests. It is zero until the row is linked.
	depths         []uint16
	blockAddresses []uint32 // rows of constants that are still to be checked
	probe          cursor   // looks into the bodies that they name
}

func (t *valueTable) define(v columnar.Value, typ columnar.TypeID) {
	t.slots = append(t.slots, slot{v, typ})
}

func (t *valueTable) at(number uint64) slot {
	if number >= uint64(len(t.slots)) {
		panic(errNoSuchValue)
	}
	return t.slots[number]
}

// resolvePending replaces the pending values of a column.
func (t *valueTable) resolvePending(column []columnar.Value) {
	for i, v := range column {
		if v.Kind() == kindPending {
			if column[i] = t.at(uint64(v.Index())).value; column[i] == debugIntrinsic {
				panic(errNoSuchValue)
			}
		}
	}
}
