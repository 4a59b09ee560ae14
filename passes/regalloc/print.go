package regalloc

import (
	"fmt"
	"sort"

	"github.com/batchc/batchc/columnar/machine"
)

// AppendEdits appends, for people to read, the edits that run before a row, and
// those on its edge if it is one.
func (a *Allocation) AppendEdits(out []byte, code *machine.Code, row machine.Row) []byte {
	for _, edit := range a.EditsBetween(row, row+1) {
		out = appendEdit(append(out, "    "...), code, edit)
	}
	rows := code.Edges.Row
	if edge := sort.Search(len(rows), func(i int) bool { return rows[i] >= row }); edge < len(rows) && rows[edge] == row {
		for _, edit := range a.OnEdge(machine.EdgeID(edge)) {
			out = appendEdit(append(out, "    on the edge: "...), code, edit)
		}
	}
	return out
}

func appendEdit(out []byte, code *machine.Code, edit Edit) []byte {
	out = code.AppendValue(fmt.Appendf(out, "%s <- ", code.Target.PlaceName(edit.To)), edit.Value)
	if edit.From != machine.NoReg {
		out = fmt.Appendf(out, ":%s", code.Target.PlaceName(edit.From))
	}
	return append(out, '\n')
}
