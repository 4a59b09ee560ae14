package arrowio

import "github.com/batchc/batchc/columnar"

// numbering gives IDs to the rows of a module, and of one of its batches. Each
// field is the ID of a table's row 0. Readers rely on none of this order.
type numbering struct {
	module                             ID
	types, sets, lists, comdats, files ID
	locations                          ID
	values                             [8]ID // by ValueKind
	last                               ID
}

func numberModule(id ID, m *columnar.Module) numbering {
	n := numbering{module: id, last: id}
	n.types = n.take(m.Types.Count())
	n.values[columnar.KindGlobal] = n.take(m.Globals.Len())
	n.comdats, n.files = n.take(len(m.Comdats.Name)), n.take(len(m.Files.Name))
	n.sets, n.lists = n.take(len(m.Attributes.SetKinds)), n.take(len(m.Attributes.ListKinds))
	n.values[columnar.KindConst] = n.take(m.Constants.Len())
	return n
}

// enter moves on to the module's next batch.
func (n *numbering) enter(b *columnar.Batch) {
	n.values[columnar.KindLocalConst] = n.take(b.Local.Len())
	n.locations = n.take(len(b.Locations.File))
	n.values[columnar.KindBlock], n.values[columnar.KindRow] = n.take(b.NumBlocks()), n.take(b.Len())
}

func (n *numbering) take(rows int) (first ID) {
	n.last += ID(rows)
	return n.last - ID(rows) + 1
}

func (n *numbering) ofType(t columnar.TypeID) ID { return n.types + ID(t) }

// of returns the ID of a value, or noID for a literal or for NoValue.
func (n *numbering) of(v columnar.Value) ID {
	if v.Kind() >= columnar.KindLiteral {
		return noID
	}
	return n.values[v.Kind()] + ID(v.Index())
}

// unlessZero returns the ID of a row of a table whose row 0 stands for none.
func unlessZero[T ~uint32](first ID, row T) ID {
	if row == 0 {
		return noID
	}
	return first + ID(row)
}

// nullUnless returns n, or the null of an optional number.
func nullUnless[T int | int64](known bool, n T) T {
	if known {
		return n
	}
	return -1
}
