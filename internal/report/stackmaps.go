package report

import (
	"fmt"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/statepoint"
)

type stackMapRecord struct {
	subject
	Kind string `json:"kind"`
	ID   uint64 `json:"id"`
	// Offset is null where only the assembler knows it, and FrameSize for a frame of no fixed size.
	Offset    *uint32               `json:"offset"`
	FrameSize *uint64               `json:"frame_size"`
	State     []stackMapLocation    `json:"state"`
	Pairs     [][2]stackMapLocation `json:"pairs"`
	Allocas   []stackMapLocation    `json:"allocas"`
}

type stackMapLocation struct {
	Kind     string `json:"kind"`
	Size     uint16 `json:"size"`
	Register uint16 `json:"register"`
	Number   int64  `json:"number"`
}

func (l stackMapLocation) String() string {
	switch l.Kind {
	case statepoint.Constant.String():
		return fmt.Sprint(l.Number)
	case statepoint.InRegister.String():
		return fmt.Sprintf("r#%d:%d", l.Register, l.Size)
	case statepoint.Direct.String():
		return fmt.Sprintf("r#%d%+d", l.Register, l.Number)
	}
	return fmt.Sprintf("[r#%d%+d]:%d", l.Register, l.Number, l.Size)
}

func describeLocations(locations []statepoint.Location) []stackMapLocation {
	described := make([]stackMapLocation, len(locations))
	for i, l := range locations {
		described[i] = stackMapLocation{l.Kind.String(), l.Size, l.Register, l.Number}
	}
	return described
}

func (r *findings) describeStackMaps() error {
	maps := r.Fragment.StackMaps()
	byFunction := map[columnar.GlobalID][]int{}
	for i, record := range maps.Records {
		byFunction[record.Function] = append(byFunction[record.Function], i)
	}
	for f, about := range r.functions() {
		for n, i := range byFunction[r.IR.Funcs.Global[f]] {
			record := newStackMapRecord(about, maps, i)
			if r.JSON {
				if err := r.record(record); err != nil {
					return err
				}
				continue
			}
			if n == 0 {
				r.heading(f)
			}
			r.printStackMap(&record)
		}
	}
	return nil
}

func newStackMapRecord(about subject, maps *statepoint.Maps, i int) stackMapRecord {
	source, sections := &maps.Records[i], maps.Sections(i)
	record := stackMapRecord{subject: about, Kind: source.Kind.String(), ID: source.ID,
		State: describeLocations(sections.State), Pairs: [][2]stackMapLocation{}, Allocas: describeLocations(sections.Allocas)}
	if source.Offset != columnar.None {
		record.Offset = &source.Offset
	}
	if source.FrameSize != statepoint.DynamicFrame {
		record.FrameSize = &source.FrameSize
	}
	for pairs := describeLocations(sections.Pairs); len(pairs) > 0; pairs = pairs[2:] {
		record.Pairs = append(record.Pairs, [2]stackMapLocation(pairs))
	}
	return record
}

func (r *findings) printStackMap(record *stackMapRecord) {
	r.printf("  %s %d", record.Kind, record.ID)
	if record.Offset != nil {
		r.printf(" at +%#x", *record.Offset)
	}
	if record.FrameSize != nil {
		r.printf(", frame of %d bytes", *record.FrameSize)
	}
	r.printf("\n")
	for _, value := range record.State {
		r.printf("    value %s\n", value)
	}
	for _, pair := range record.Pairs {
		r.printf("    base %s, derived %s\n", pair[0], pair[1])
	}
	for _, alloca := range record.Allocas {
		r.printf("    alloca %s\n", alloca)
	}
}
