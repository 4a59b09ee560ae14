package llvmtext

import (
	"slices"

	"github.com/batchc/batchc/columnar"
)

// dropped is the number of a node that is not printed.
const dropped = columnar.None

// metadataNumbers divides the numbers of nodes so that batches need not agree on
// them: first the module's tuples, then the compile unit, its version, the files, and a
// subprogram for each global. The batches take turns at the rest.
type metadataNumbers struct {
	tuples                                         []uint32 // beside the module's constants
	unit, version, firstFile, firstSubprogram, end uint32
}

func (p *Printer) numberMetadata() {
	m, n := p.m, &p.metadata
	lists := map[columnar.Value]bool{}
	for _, i := range p.attachments[columnar.None] {
		lists[m.Attachments.Node[i]] = true
	}
	scope := columnar.Scope{Module: m}
	n.tuples = keptTuples(&scope, &m.Constants, func(columnar.Value) bool { return false })
	for i, number := range n.tuples {
		if n.tuples[i] = dropped; number != dropped && !lists[m.Constants.Value(i)] {
			n.tuples[i] = n.end
			n.end++
		}
	}
	if files := uint32(len(m.Files.Name)); files > 0 {
		n.unit, n.version, n.firstFile, n.firstSubprogram = n.end, n.end+1, n.end+2, n.end+2+files
		n.end = n.firstSubprogram + uint32(m.Globals.Len())
	}
}

func (s *Speller) numberLocalTuples() {
	s.localTuples = keptTuples(&s.b.Scope, &s.b.Local, s.isDropped)
	next := s.p.metadata.end + uint32(s.index)
	for i, number := range s.localTuples {
		if number != dropped {
			s.localTuples[i] = next
			next += uint32(s.m.Bodies.Batches())
		}
	}
}

// isLoopID reports whether a tuple starts with itself. Such a tuple outlives its
// operands that are dropped, because a loop's hints stand beside its locations.
func isLoopID(v columnar.Value, operands []columnar.Value) bool {
	return len(operands) > 0 && operands[0] == v
}

// keptTuples returns a column beside table that is zero for the tuples to print,
// and else dropped. It is nil if there are no tuples. A tuple is dropped if it
// leads to debug information, or to a node of another table for which isDropped holds.
func keptTuples(scope *columnar.Scope, table *columnar.Constants, isDropped func(columnar.Value) bool) []uint32 {
	if !slices.Contains(table.Kind, columnar.ConstMetaTuple) {
		return nil
	}
	kept := make([]uint32, table.Len())
	// Each operand that is a tuple of this table links to the previous use of that tuple.
	type use struct{ user, previous uint32 }
	uses, lastUse := []use{{}}, make([]uint32, table.Len())
	var work []uint32
	for i, kind := range table.Kind {
		self := table.Value(i)
		if kind != columnar.ConstMetaTuple {
			kept[i] = dropped
			continue
		}
		operands := scope.Const(self).Operands()
		if isLoopID(self, operands) {
			continue
		}
		for _, operand := range operands {
			if operand.Kind() == self.Kind() && scope.IsConstKind(operand, columnar.ConstMetaTuple) {
				uses = append(uses, use{uint32(i), lastUse[operand.Index()]})
				lastUse[operand.Index()] = uint32(len(uses) - 1)
			} else if scope.IsConstKind(operand, columnar.ConstMetaDebugInfo) || isDropped(operand) {
				work = append(work, uint32(i))
			}
		}
	}
	for len(work) > 0 {
		tuple := work[len(work)-1]
		if work = work[:len(work)-1]; kept[tuple] == dropped {
			continue
		}
		kept[tuple] = dropped
		for at := lastUse[tuple]; at != 0; at = uses[at].previous {
			work = append(work, uses[at].user)
		}
	}
	return kept
}

func (s *Speller) tupleNumber(v columnar.Value) uint32 {
	if v.Kind() == columnar.KindLocalConst {
		return s.localTuples[v.Index()]
	}
	return s.p.metadata.tuples[v.Index()]
}

func (s *Speller) isDropped(v columnar.Value) bool {
	return s.b.IsConstKind(v, columnar.ConstMetaDebugInfo) ||
		s.b.IsConstKind(v, columnar.ConstMetaTuple) && s.tupleNumber(v) == dropped
}

// node appends a reference to a node. One that is dropped but must be passed becomes empty.
func (s *Speller) node(v columnar.Value) *Speller {
	if s.isDropped(v) {
		return s.put("!{}")
	}
	return s.nodeNumber(s.tupleNumber(v))
}

func (s *Speller) nodeNumber(number uint32) *Speller { return s.put("!").number(uint64(number)) }

// metadataName escapes in place the bytes that other names would need quotes for.
func (s *Speller) metadataName(id columnar.StringID) *Speller {
	s.put("!")
	for i, c := range []byte(s.m.Strings.Get(id)) {
		if nameBytes[c] && (i > 0 || !isDigit(c)) {
			s.out = append(s.out, c)
		} else {
			s.out = appendHex(append(s.out, '\\'), uint64(c), 2)
		}
	}
	return s
}

func (s *Speller) attachment(separator string, table *columnar.Attachments, i int) {
	if !s.isDropped(table.Node[i]) {
		s.put(separator).metadataName(table.Name[i]).put(" ").value(table.Node[i])
	}
}

// tupleOperands appends the operands that are not dropped, and ends the line.
func (s *Speller) tupleOperands(tuple columnar.Value) {
	s.put("!{")
	count := 0
	for _, operand := range s.b.Const(tuple).Operands() {
		switch {
		case s.isDropped(operand):
			continue
		case operand == columnar.NoValue:
			s.comma(count).put("null")
		case s.b.TypeOf(operand) == columnar.Metadata:
			s.comma(count).value(operand)
		default:
			s.comma(count).typed(operand)
		}
		count++
	}
	s.put("}\n")
}

// tuples appends the definitions of the tuples of a table that have numbers.
func (s *Speller) tuples(table *columnar.Constants, numbers []uint32) {
	for i, number := range numbers {
		if number != dropped {
			s.paragraph("tuples").nodeNumber(number).put(" = ").word(table.Bits[i] != 0, "distinct").tupleOperands(table.Value(i))
		}
	}
}

func (s *Speller) moduleMetadata() {
	m := s.m
	for _, i := range s.p.attachments[columnar.None] {
		if m.Strings.Get(m.Attachments.Name[i]) != compileUnitsName {
			s.paragraph("named").metadataName(m.Attachments.Name[i]).put(" = ").tupleOperands(m.Attachments.Node[i])
		}
	}
	s.tuples(&m.Constants, s.p.metadata.tuples)
	if len(m.Files.Name) > 0 {
		s.compileUnit()
	}
}
