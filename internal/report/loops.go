package report

import (
	"math"
	"slices"
	"strconv"

	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/scev"
)

type loopRecord struct {
	subject
	Header      string       `json:"header"`
	Parent      *string      `json:"parent"`
	Depth       uint32       `json:"depth"`
	Blocks      uint32       `json:"blocks"`
	Count       *string      `json:"backedge_taken_count"`
	Bound       *string      `json:"backedge_taken_bound"`
	MaxCount    *uint64      `json:"max_backedge_taken_count"`
	Recurrences []recurrence `json:"recurrences"`
}

type recurrence struct {
	Name       string `json:"name"`
	Expression string `json:"expression"`
}

func (r *findings) describeLoops() error {
	a := r.FindLoops()
	rest := slices.Collect(a.Nest.OuterFirst())
	for f, about := range r.functions() {
		for isFirst := true; len(rest) > 0 && a.Nest.Func[rest[0]] <= f; rest = rest[1:] {
			if a.Nest.Func[rest[0]] < f {
				continue
			}
			record := r.loopRecord(a, rest[0], about)
			if r.JSON {
				if err := r.record(record); err != nil {
					return err
				}
				continue
			}
			if isFirst {
				r.heading(f)
			}
			r.describeLoop(&record)
			isFirst = false
		}
	}
	return nil
}

func (r *findings) loopRecord(a *scev.Analysis, loop cfg.LoopID, about subject) loopRecord {
	n, spell := &a.Nest, r.Spell()
	record := loopRecord{subject: about, Header: spell.Name(n.Header[loop].Value()), Depth: n.Depth[loop] + 1, Blocks: n.Size[loop],
		Count: r.SpellCount(a.Count(loop)), Bound: r.SpellCount(a.Bound(loop)), Recurrences: []recurrence{}}
	if parent := n.Parent[loop]; parent != cfg.NoLoop {
		record.Parent = new(spell.Name(n.Header[parent].Value()))
	}
	if most, isBounded := a.MaxCount(loop); isBounded {
		record.MaxCount = &most
	}
	for phi := range a.Variables(loop) {
		record.Recurrences = append(record.Recurrences, recurrence{spell.Name(phi.Value()), a.String(a.Of(phi.Value()), spell.Operand)})
	}
	return record
}

func (r *findings) describeLoop(l *loopRecord) {
	r.printf("  loop %s: depth %d, blocks %d", local(l.Header), l.Depth, l.Blocks)
	if l.Parent != nil {
		r.printf(", inside %s", local(*l.Parent))
	}
	switch r.printf("\n    back edges taken: "); {
	case l.Count != nil:
		r.printf("%s", *l.Count)
	case l.Bound != nil:
		r.printf("up to %s", *l.Bound)
	default:
		r.printf("unknown")
	}
	if l.MaxCount != nil && *l.MaxCount != math.MaxUint64 && *l.Bound != strconv.FormatUint(*l.MaxCount, 10) {
		r.printf(", at most %d", *l.MaxCount)
	}
	r.printf("\n")
	for _, variable := range l.Recurrences {
		r.printf("    %s = %s\n", local(variable.Name), variable.Expression)
	}
}
