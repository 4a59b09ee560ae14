package extras

import (
	"cmp"
	"math"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/arrowio"
	"github.com/batchc/batchc/internal/report"
	"github.com/batchc/batchc/passes/cfg"
	"github.com/batchc/batchc/passes/scev"
	"github.com/batchc/batchc/passes/statepoint"
)

var loopsExtra = &Extra{
	Name: "loops", Summary: "the natural loops, with their trip counts and induction variables",
	Tables: func() []arrowio.Rows {
		return []arrowio.Rows{arrowio.New[loopTable](), arrowio.New[loopBlockTable](), arrowio.New[recurrenceTable]()}
	},
	FromIR: (*Batch).addLoops,
}

type loopTable struct {
	arrowio.Table `name:"loops"`
	Header        arrowio.Value `name:"header_block_id"`
	Function      arrowio.Value `name:"function_id"`
	Parent        arrowio.Value `name:"parent_block_id,optional"`
	Depth         arrowio.Int32 `name:"depth"`
	Blocks        arrowio.Int32 `name:"block_count"`
	Count         arrowio.Text  `name:"backedge_taken_count,optional"`
	Bound         arrowio.Text  `name:"backedge_taken_bound,optional"`
	MaxCount      arrowio.Int64 `name:"max_backedge_taken_count,optional"`
}

type loopBlockTable struct {
	arrowio.Table `name:"loop_blocks"`
	Block         arrowio.Value `name:"block_id"`
	Header        arrowio.Value `name:"header_block_id"`
}

type recurrenceTable struct {
	arrowio.Table `name:"recurrences"`
	Phi           arrowio.Value `name:"instruction_id"`
	Header        arrowio.Value `name:"header_block_id"`
	Expression    arrowio.Text  `name:"expression"`
}

func (r *Batch) addLoops() {
	a := r.FindLoops()
	t, blocks, recurrences, n := newRows[loopTable](r), newRows[loopBlockTable](r), newRows[recurrenceTable](r), &a.Nest
	text := func(count scev.Expr) string { return *cmp.Or(r.SpellCount(count), new("")) }
	for loop := range n.OuterFirst() {
		header, parent := n.Header[loop].Value(), columnar.NoValue
		if n.Parent[loop] != cfg.NoLoop {
			parent = n.Header[n.Parent[loop]].Value()
		}
		t.Header.Add(header)
		t.Function.Add(r.function(n.Func[loop]))
		t.Parent.Add(parent)
		t.Depth.Add(int(n.Depth[loop]) + 1)
		t.Blocks.Add(int(n.Size[loop]))
		t.Count.Add(text(a.Count(loop)))
		t.Bound.Add(text(a.Bound(loop)))
		if most, isBounded := a.MaxCount(loop); isBounded && most <= math.MaxInt64 {
			t.MaxCount.Add(int64(most))
		} else {
			t.MaxCount.Add(-1)
		}
		for phi := range a.Variables(loop) {
			recurrences.Phi.Add(phi.Value())
			recurrences.Header.Add(header)
			recurrences.Expression.Add(a.String(a.Of(phi.Value()), r.Spell().Operand))
		}
	}
	for block, loop := range n.Of {
		if loop != cfg.NoLoop {
			blocks.Block.Add(columnar.BlockID(block).Value())
			blocks.Header.Add(n.Header[loop].Value())
		}
	}
}

var divergenceExtra = &Extra{
	Name: "divergence", Summary: "the values and branches that may differ between the lanes of a GPU wave",
	Tables: func() []arrowio.Rows { return []arrowio.Rows{arrowio.New[divergenceTable]()} },
	FromIR: (*Batch).addDivergence,
}

type divergenceTable struct {
	arrowio.Table `name:"divergence"`
	Value         arrowio.Value `name:"value_id"`
	Function      arrowio.Value `name:"function_id"`
	Block         arrowio.Value `name:"block_id"`
	IsTerminator  arrowio.Bool  `name:"is_terminator"`
	Reason        arrowio.Text  `name:"reason"`
	Cause         arrowio.Value `name:"cause_id,optional"`
}

func (r *Batch) addDivergence() {
	if r.Divergence == nil {
		return
	}
	t, a, b := newRows[divergenceTable](r), r.FindUniformity(), r.IR
	for rows := a.Values.Iterator(); rows.HasNext(); {
		row := columnar.Row(rows.Next())
		block, isTerminator := b.FindBlock(row), b.Op[row].Is(columnar.IsTerminator)
		if b.Type[row] == columnar.Void && !isTerminator {
			continue
		}
		reason, cause := a.Why(row)
		t.Value.Add(row.Value())
		t.Function.Add(r.function(b.FindFunc(block)))
		t.Block.Add(block.Value())
		t.IsTerminator.Add(isTerminator)
		t.Reason.Add(report.ReasonWord(reason))
		t.Cause.Add(cause.Value())
	}
}

var statepointsExtra = &Extra{
	Name: "statepoints", Summary: "the stack map records of statepoints, stack maps and patch points",
	Tables: func() []arrowio.Rows {
		return []arrowio.Rows{arrowio.New[statepointTable](), arrowio.New[statepointLocationTable]()}
	},
	After: "emit", FromCode: (*Batch).addStatepoints,
}

type statepointTable struct {
	arrowio.Table `name:"statepoints"`
	Function      arrowio.Value  `name:"function_id"`
	Site          arrowio.Int32  `name:"site"`
	Kind          arrowio.Text   `name:"kind"`
	ID            arrowio.Signed `name:"statepoint_id,optional"`
	Offset        arrowio.Int32  `name:"byte_offset,optional"`
	FrameSize     arrowio.Int64  `name:"frame_size,optional"`
	Pairs         arrowio.Int32  `name:"pair_count"`
}

type statepointLocationTable struct {
	arrowio.Table `name:"statepoint_locations"`
	Function      arrowio.Value  `name:"function_id"`
	Site          arrowio.Int32  `name:"site"`
	Role          arrowio.Text   `name:"role"`
	Position      arrowio.Int32  `name:"position"`
	Kind          arrowio.Text   `name:"kind"`
	Size          arrowio.Int32  `name:"size"`
	Register      arrowio.Int32  `name:"register"`
	Number        arrowio.Signed `name:"number,optional"`
}

func (r *Batch) addStatepoints() {
	maps := r.Fragment.StackMaps()
	if len(maps.Records) == 0 {
		return
	}
	t, locations, site := newRows[statepointTable](r), newRows[statepointLocationTable](r), 0
	for i, record := range maps.Records {
		if site++; i == 0 || record.Function != maps.Records[i-1].Function {
			site = 0
		}
		t.Function.Add(record.Function.Value())
		t.Site.Add(site)
		t.Kind.Add(record.Kind.String())
		t.ID.Add(int64(record.ID), true)
		t.Offset.Add(int(int32(record.Offset))) // None and DynamicFrame become negative
		t.FrameSize.Add(int64(record.FrameSize))
		t.Pairs.Add(int(record.Pairs))
		add := func(section []statepoint.Location, roles ...string) {
			for n, location := range section {
				locations.Function.Add(record.Function.Value())
				locations.Site.Add(site)
				locations.Role.Add(roles[n%len(roles)])
				locations.Position.Add(n / len(roles))
				locations.Kind.Add(location.Kind.String())
				locations.Size.Add(int(location.Size))
				locations.Register.Add(int(location.Register))
				locations.Number.Add(location.Number, true)
			}
		}
		sections := maps.Sections(i)
		add(sections.State, "value")
		add(sections.Pairs, "base", "derived")
		add(sections.Allocas, "alloca")
	}
}
