package object

import (
	"debug/elf"
	"encoding/binary"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/statepoint"
)

// stackMaps is a batch's records, with the position of each.
type stackMaps struct {
	statepoint.Maps
	positions []FieldValue
}

// StackMap records a site of the current function at a bound label. It fills in
// the record's Function and Offset.
func (f *Fragment) StackMap(at Label, record statepoint.Record, locations []statepoint.Location, liveOuts []statepoint.LiveOut) {
	position := f.Position(at)
	if record.Function, record.Offset = f.current.global, columnar.None; position.form == fieldKnownPosition {
		record.Offset = position.number
	}
	f.stackMaps.Add(record, locations, liveOuts)
	f.stackMaps.positions = append(f.stackMaps.positions, position)
}

// StackMaps returns the records of the functions emitted since Reset.
func (f *Fragment) StackMaps() *statepoint.Maps { return &f.stackMaps.Maps }

const (
	stackMapVersion       = 3
	stackMapConstantIndex = 5 // the kind of a location whose constant is in the pool
)

// stackMapEncoder builds the three parts of the section that follow its header.
type stackMapEncoder struct {
	functions, constants, records []byte
	addresses, offsets            []Field
	pool                          map[int64]int
	count                         int
}

// stackMapRecord returns the .llvm_stackmaps section, or false if there are no
// records. It is writable so that its function addresses need no text relocations.
func stackMapRecord(batches []stackMaps) (Record, bool) {
	e := stackMapEncoder{pool: map[int64]int{}}
	for i := range batches {
		e.addBatch(&batches[i])
	}
	if e.count == 0 {
		return Record{}, false
	}
	data := []byte{stackMapVersion, 0, 0, 0}
	for _, count := range [...]int{len(e.addresses), len(e.pool), e.count} {
		data = binary.LittleEndian.AppendUint32(data, uint32(count))
	}
	place := func(part []byte, fields []Field) {
		for i := range fields {
			fields[i].Offset += len(data)
		}
		data = append(data, part...)
	}
	place(e.functions, e.addresses)
	place(e.constants, nil)
	place(e.records, e.offsets)
	return Record{Section: ".llvm_stackmaps", Type: elf.SHT_PROGBITS, Flags: elf.SHF_ALLOC | elf.SHF_WRITE,
		Align: columnar.AlignOf(8), Data: data, Fields: append(e.addresses, e.offsets...),
		Name: "__LLVM_StackMaps", Like: columnar.None}, true
}

func (e *stackMapEncoder) addBatch(maps *stackMaps) {
	first := 0
	for i, record := range maps.Records {
		e.addRecord(maps, i)
		if i+1 < len(maps.Records) && maps.Records[i+1].Function == record.Function {
			continue
		}
		e.addresses = append(e.addresses, Field{len(e.functions), 8, AddressOf(record.Function)})
		for _, word := range [...]uint64{0, record.FrameSize, uint64(i + 1 - first)} {
			e.functions = binary.LittleEndian.AppendUint64(e.functions, word)
		}
		first = i + 1
	}
}

func (e *stackMapEncoder) addRecord(maps *stackMaps, i int) {
	le := binary.LittleEndian
	locations, liveOuts := maps.Contents(i)
	out := le.AppendUint64(e.records, maps.Records[i].ID)
	e.offsets = append(e.offsets, Field{len(out), 4, maps.positions[i]})
	out = le.AppendUint64(out, uint64(len(locations))<<48)
	for _, l := range locations {
		if l.Number != int64(int32(l.Number)) {
			l.Kind, l.Number = stackMapConstantIndex, e.pooled(l.Number)
		}
		out = le.AppendUint64(out, uint64(l.Kind)|uint64(l.Size)<<16|uint64(l.Register)<<32)
		out = le.AppendUint32(out, uint32(l.Number))
	}
	out = le.AppendUint32(padTo8(out), uint32(len(liveOuts))<<16)
	for _, liveOut := range liveOuts {
		out = le.AppendUint32(out, uint32(liveOut.Register)|uint32(liveOut.Size)<<24)
	}
	e.records = padTo8(out)
	e.count++
}

func padTo8(data []byte) []byte { return append(data, make([]byte, -len(data)&7)...) }

func (e *stackMapEncoder) pooled(n int64) int64 {
	index, found := e.pool[n]
	if !found {
		index = len(e.pool)
		e.pool[n], e.constants = index, binary.LittleEndian.AppendUint64(e.constants, uint64(n))
	}
	return int64(index)
}
