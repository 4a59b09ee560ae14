package batchc

import (
	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/arrowio"
	"github.com/batchc/batchc/passes/statepoint"
)

var divergenceExtra = &extra{
	name: "divergence", summary: "the values and branches that may differ between the lanes of a GPU wave",
	tables: func() []arrowio.Rows { return []arrowio.Rows{arrowio.New[divergenceTable]()} },
	fromIR: (*extraRows).addDivergence,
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

func (r *extraRows) addDivergence() {
	if !hasDivergence(r.task) {
		return
	}
	t, a, b := newRows[divergenceTable](r), r.findUniformity(), &r.batch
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
		t.Reason.Add(reasons[reason].word)
		t.Cause.Add(cause.Value())
	}
}

var statepointsExtra = &extra{
	name: "statepoints", summary: "the stack map records of statepoints, stack maps and patch points",
	tables: func() []arrowio.Rows {
		return []arrowio.Rows{arrowio.New[statepointTable](), arrowio.New[statepointLocationTable]()}
	},
	after: "emit", fromCode: (*extraRows).addStatepoints,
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

func (r *extraRows) addStatepoints() {
	maps := r.fragment.StackMaps()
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
