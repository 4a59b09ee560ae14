package arrowio

import "github.com/batchc/batchc/columnar"

// space says which table an ID was found in. The first are the kinds of value, plus one.
type space uint8

const (
	inType space = space(columnar.KindLiteral) + 1 + iota
	inSet
	inList
	inComdat
	inFile
	inLocation
)

func spaceOf(kind columnar.ValueKind) space { return space(kind) + 1 }

// slot is what an ID stands for.
type slot struct {
	index uint32
	// owner is the function of a row or a block, and the batch of a batch's constant or location.
	owner uint32
	space space
}

// resolver turns IDs back into row numbers. Its methods panic with a *columnar.Error.
type resolver struct {
	first ID
	slots []slot
	// owners has, by space, the owner whose rows may be named now.
	owners [inLocation + 1]uint32
}

// countIDs returns how many IDs a module has, unless that is more than its rows can explain.
func countIDs(module *manifestModule, last ID) int {
	const unusedIDs = 1 << 12 // such as those of built-in types
	most := ID(unusedIDs)
	for _, rows := range module.Rows {
		most += 2 * ID(min(rows, columnar.MaxIndex))
	}
	require(module.ID > 0 && last >= module.ID && last-module.ID <= most, "a module's last ID does not fit its rows")
	return int(last - module.ID + 1)
}

// require refuses a dataset that breaks a rule.
func require(holds bool, fault string) {
	if !holds {
		panic(&columnar.Error{Cause: damagedPrefix + fault})
	}
}

func (r *resolver) slotOf(id ID) *slot {
	require(uint64(id-r.first) < uint64(len(r.slots)), "an ID is missing, or lies outside its module")
	return &r.slots[id-r.first]
}

func (r *resolver) define(id ID, in space, index int) {
	s := r.slotOf(id)
	require(s.space == 0 && index <= columnar.MaxIndex, "two rows have one ID")
	*s = slot{uint32(index), r.owners[in], in}
}

const misdirected = "an ID names no row of the right table, or one that is out of reach"

func (r *resolver) find(id ID, in space) uint32 {
	s := r.slotOf(id)
	require(s.space == in && s.owner == r.owners[in], misdirected)
	return s.index
}

// findOr is find for an optional reference.
func (r *resolver) findOr(id ID, in space, null uint32) uint32 {
	if id == noID {
		return null
	}
	return r.find(id, in)
}

func (r *resolver) typeOf(id ID) columnar.TypeID { return columnar.TypeID(r.find(id, inType)) }

// value returns any value that is in reach, or NoValue for a null.
func (r *resolver) value(id ID) columnar.Value {
	if id == noID {
		return columnar.NoValue
	}
	s := r.slotOf(id)
	require(s.space != 0 && s.space < inType && s.owner == r.owners[s.space], misdirected)
	return columnar.MakeValue(columnar.ValueKind(s.space-1), s.index)
}

// operand returns a row of a table of operands.
func (r *resolver) operand(value ID, literal int32) columnar.Value {
	if literal >= 0 {
		require(literal <= columnar.MaxIndex, "a literal is too large")
		return columnar.Literal(uint32(literal))
	}
	return r.value(value)
}

// run is a cursor over a table whose rows come in the order of those that they belong to.
type run struct {
	keys []ID
	row  int
}

// take returns the half-open range of the next rows that have this key.
func (r *run) take(key ID) (first, end int) {
	for first = r.row; r.row < len(r.keys) && r.keys[r.row] == key; {
		r.row++
	}
	return first, r.row
}

// reach makes sure that a table holds the rows up to a key, if the keys ascend. It drops those that were taken.
func (r *run) reach(key ID, t *Table, keys *Int64, more *cursor) {
	for more != nil && more.left > 0 && (r.isDone() || r.keys[len(r.keys)-1] <= key) {
		if r.row > 0 {
			t.dropRows(r.row)
		}
		if err := more.appendChunk(t); err != nil {
			panic(err)
		}
		*r = run{keys: keys.wide}
	}
}

func (r *run) isDone() bool { return r.row == len(r.keys) }

// batchRun returns a cursor over a column of batch numbers.
func batchRun(c *Int32) run {
	keys := make([]ID, len(c.narrow))
	for i, batch := range c.narrow {
		keys[i] = ID(batch)
	}
	return run{keys: keys}
}
