package report

import (
	"strings"

	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/uniformity"
)

type uniformityRecord struct {
	subject
	Divergent         []string         `json:"divergent"`
	DivergentBranches []string         `json:"divergent_branches"`
	DivergentExits    []string         `json:"divergent_exit_cycles"`
	DivergentEntries  []string         `json:"divergent_entry_cycles"`
	Temporal          []temporalRecord `json:"temporal"`
	Approximate       bool             `json:"approximate,omitempty"`
}

type temporalRecord struct {
	Value string `json:"value"`
	Cycle string `json:"cycle"`
	Block string `json:"used_in"`
}

// reasons gives each reason a word for JSON, and a phrase that the cause follows.
var reasons = [...]struct{ word, phrase string }{
	uniformity.Uniform:          {"uniform", "is uniform"},
	uniformity.Source:           {"source", "is a source of divergence"},
	uniformity.Operand:          {"operand", "uses"},
	uniformity.Join:             {"join", "joins the paths from"},
	uniformity.Temporal:         {"temporal", "uses a value of a cycle that lanes leave at different times, because of"},
	uniformity.IrreducibleCycle: {"irreducible", "is in a cycle that lanes may enter at different places, because of"},
	uniformity.Assumed:          {"assumed", "counts as divergent, since the paths are too many to follow from"},
}

// ReasonWord returns the word for a reason in JSON and in tables.
func ReasonWord(reason uniformity.Reason) string { return reasons[reason].word }

func (r *findings) describeUniformity() error {
	a := r.FindUniformity()
	if r.Why != "" {
		return r.explainDivergence(a)
	}
	records := r.uniformityRecords(a)
	for f, about := range r.functions() {
		if records[f].subject = about; !r.JSON {
			r.listDivergence(a, f, &records[f])
		} else if err := r.record(&records[f]); err != nil {
			return err
		}
	}
	return nil
}

func (r *findings) uniformityRecords(a *uniformity.Analysis) []uniformityRecord {
	b, names := r.IR, r.Spell()
	records := make([]uniformityRecord, b.NumFuncs())
	rows := a.Values.ToArray()
	divergent := make([]string, 0, len(rows))
	for f := range records {
		first := len(divergent)
		for _, end := b.FuncRows(columnar.FuncID(f)); len(rows) > 0 && columnar.Row(rows[0]) < end; rows = rows[1:] {
			if b.Type[rows[0]] != columnar.Void {
				divergent = append(divergent, names.Name(columnar.Value(rows[0])))
			}
		}
		records[f] = uniformityRecord{Divergent: divergent[first:], DivergentBranches: []string{}, DivergentExits: []string{},
			DivergentEntries: []string{}, Temporal: []temporalRecord{}, Approximate: a.Approximate}
	}
	add := func(set *roaring.Bitmap, blockOf func(uint32) columnar.BlockID, list func(*uniformityRecord) *[]string) {
		for _, member := range set.ToArray() {
			block := blockOf(member)
			to := list(&records[b.FindFunc(block)])
			*to = append(*to, names.Name(block.Value()))
		}
	}
	header := func(cycle uint32) columnar.BlockID { return a.Cycles.Header[cycle] }
	add(&a.Terminators, func(block uint32) columnar.BlockID { return columnar.BlockID(block) },
		func(in *uniformityRecord) *[]string { return &in.DivergentBranches })
	add(&a.DivergentExits, header, func(in *uniformityRecord) *[]string { return &in.DivergentExits })
	add(&a.DivergentEntries, header, func(in *uniformityRecord) *[]string { return &in.DivergentEntries })
	for _, use := range a.TemporalUses {
		block := b.FindBlock(use.User)
		in := &records[b.FindFunc(block)]
		in.Temporal = append(in.Temporal,
			temporalRecord{names.Name(use.Value.Value()), names.Name(header(uint32(use.Cycle)).Value()), names.Name(block.Value())})
	}
	return records
}

// oneLine spells a row without line breaks.
func (r *findings) oneLine(row columnar.Row) string {
	lines := strings.Split(r.Spell().Row(row), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}

// because says why a row is divergent, and names its direct cause.
func (r *findings) because(a *uniformity.Analysis, row columnar.Row) string {
	reason, cause := a.Why(row)
	switch reason {
	case uniformity.Uniform, uniformity.Source:
		return reasons[reason].phrase
	case uniformity.Operand:
		return reasons[reason].phrase + " " + r.Spell().Operand(cause.Value())
	}
	return reasons[reason].phrase + " the branch in " + r.Spell().Operand(r.IR.FindBlock(cause).Value())
}

func (r *findings) listDivergence(a *uniformity.Analysis, f columnar.FuncID, record *uniformityRecord) {
	b := r.IR
	r.heading(f)
	for block, end := b.FuncBlocks(f); block < end; block++ {
		r.printf("%s:\n", r.Spell().Operand(block.Value())[1:])
		for row, end := b.BlockRows(block); row < end; row++ {
			if a.IsDivergent(row.Value()) {
				r.printf("  divergent  %s  ; %s\n", r.oneLine(row), r.because(a, row))
			} else {
				r.printf("             %s\n", r.oneLine(row))
			}
		}
	}
	for _, header := range record.DivergentExits {
		r.printf("; the cycle at %s has a divergent exit\n", local(header))
	}
	for _, header := range record.DivergentEntries {
		r.printf("; the cycle at %s has a divergent entry\n", local(header))
	}
	for _, use := range record.Temporal {
		r.printf("; %s leaves the cycle at %s for a use in %s\n", local(use.Value), local(use.Cycle), local(use.Block))
	}
}

type whyRecord struct {
	subject
	Why []whyStep `json:"why"`
}

type whyStep struct {
	Block       string `json:"block"`
	Instruction string `json:"instruction"`
	Reason      string `json:"reason"`
}

// explainDivergence traces the value, or the block's terminator, that the query names in each function.
func (r *findings) explainDivergence(a *uniformity.Analysis) error {
	for f, about := range r.functions() {
		row := r.findNamed(f, r.Why)
		if row == columnar.None {
			continue
		}
		if !r.JSON {
			r.heading(f)
		}
		record := whyRecord{subject: about}
		for row != columnar.None {
			reason, cause := a.Why(row)
			record.Why = append(record.Why,
				whyStep{r.Spell().Name(r.IR.FindBlock(row).Value()), r.oneLine(row), ReasonWord(reason)})
			if !r.JSON {
				r.printf("  %s\n      %s\n", r.oneLine(row), r.because(a, row))
			}
			row = cause
		}
		if r.JSON {
			if err := r.record(record); err != nil {
				return err
			}
		}
	}
	return nil
}

// findNamed returns the row of this name, or the terminator of the block of this name, or None.
func (r *findings) findNamed(f columnar.FuncID, name string) columnar.Row {
	b := r.IR
	for block, end := b.FuncBlocks(f); block < end; block++ {
		if r.Spell().Name(block.Value()) == name {
			return b.Terminator(block)
		}
		for row, end := b.BlockRows(block); row < end; row++ {
			if r.Spell().Name(row.Value()) == name {
				return row
			}
		}
	}
	return columnar.None
}
