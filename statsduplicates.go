package batchc

import (
	"cmp"
	"maps"
	"slices"
)

// Duplicates describes the functions whose structural hash an earlier one has.
type Duplicates struct {
	Functions    int64 `json:"functions"`
	Instructions int64 `json:"instructions"`
	// Sampling is 1, unless there were too many distinct functions to remember.
	// Then only one hash in so many was followed: the two counts are estimates, and
	// the groups are exact but drawn from that sample.
	Sampling int64 `json:"sampling"`
	// Groups is ordered by the instructions that the copies take.
	Groups []DuplicateGroup `json:"groups"`
}

// DuplicateGroup is the functions of one hash. It names the first to repeat it.
type DuplicateGroup struct {
	FunctionSize
	Copies int64 `json:"copies"` // the first included
	Hash   int64 `json:"structural_hash,string"`
}

func (g *DuplicateGroup) waste() int64 { return (g.Copies - 1) * g.Instructions }

// mostFingerprints bounds the memory of finding duplicates.
const mostFingerprints = 1 << 20

type duplicateFinder struct {
	limit    int
	sampling uint64                     // a power of two that divides every hash that is kept
	seen     map[uint64]*DuplicateGroup // nil for a hash seen once
}

func newDuplicateFinder(limit int) *duplicateFinder {
	return &duplicateFinder{limit, 1, map[uint64]*DuplicateGroup{}}
}

func (d *duplicateFinder) add(hash uint64, describe func() FunctionSize) {
	switch group, found := d.seen[hash]; {
	case hash%d.sampling != 0:
	case group != nil:
		group.Copies++
	case found:
		d.seen[hash] = &DuplicateGroup{describe(), 2, int64(hash)}
	default:
		for d.seen[hash] = nil; len(d.seen) > d.limit; {
			d.sampling *= 2
			maps.DeleteFunc(d.seen, func(hash uint64, _ *DuplicateGroup) bool { return hash%d.sampling != 0 })
		}
	}
}

func (d *duplicateFinder) close(top int) Duplicates {
	found := Duplicates{Sampling: int64(d.sampling), Groups: []DuplicateGroup{}}
	for _, group := range d.seen {
		if group != nil {
			found.Functions += (group.Copies - 1) * found.Sampling
			found.Instructions += group.waste() * found.Sampling
			found.Groups = append(found.Groups, *group)
		}
	}
	slices.SortFunc(found.Groups, func(a, b DuplicateGroup) int {
		return cmp.Or(cmp.Compare(b.waste(), a.waste()), cmp.Compare(a.Hash, b.Hash))
	})
	found.Groups = found.Groups[:min(len(found.Groups), top)]
	return found
}
