package object

import (
	"slices"
	"sort"
)

// Cut is a range of Code to remove, which holds no label, field or relocation but at its start.
type Cut struct{ Offset, Size uint32 }

// Remove takes ascending, separate ranges out of the current function's machine
// code, and moves all that refers to the code after them. With it a target
// shortens its branches once it knows their distances.
func (f *Fragment) Remove(cuts []Cut) {
	if len(cuts) == 0 {
		return
	}
	// removed[i] counts the bytes of the first i cuts.
	removed := append(slices.Grow(f.removed[:0], len(cuts)+1), 0)
	for i, cut := range cuts {
		end := uint32(len(f.Code))
		if i+1 < len(cuts) {
			end = cuts[i+1].Offset
		}
		copy(f.Code[cut.Offset-removed[i]:], f.Code[cut.Offset+cut.Size:end])
		removed = append(removed, removed[i]+cut.Size)
	}
	f.Code, f.removed = f.Code[:uint32(len(f.Code))-removed[len(cuts)]], removed

	move := func(offset *uint32) {
		if *offset != unbound {
			*offset -= removed[sort.Search(len(cuts), func(i int) bool { return cuts[i].Offset >= *offset })]
		}
	}
	for i := range f.labels {
		move(&f.labels[i])
	}
	for i := range f.references {
		move(&f.references[i].at)
	}
	for i := int(f.current.firstReloc); i < len(f.relocs); i++ {
		move(&f.relocs[i].offset)
	}
	for i := f.firstBlock; i < len(f.blockPlaces); i++ {
		move(&f.blockPlaces[i].offset)
	}
	for i := range f.frameSteps {
		move(&f.frameSteps[i].at)
	}
	for i, listed := 0, f.Listing.current(); i < len(listed); i++ {
		move(&listed[i].Offset)
	}
	for i := range f.lineSteps {
		move(&f.lineSteps[i].at)
	}
	maps := &f.stackMaps
	for i := len(maps.Records) - 1; i >= 0 && maps.Records[i].Function == f.current.global; i-- {
		offset := f.current.entry + maps.Records[i].Offset
		move(&offset)
		maps.Records[i].Offset, maps.positions[i].number = offset-f.current.entry, offset-f.current.entry
	}
}
