package selsched

import (
	"fmt"
	"strings"
)

// Counter names a figure of [Stats].
type Counter uint8

// The counters. Those of transformations leave out attempts that were undone.
const (
	Functions Counter = iota
	Regions
	Instructions
	Moved
	MovedAcrossBlocks
	Substituted
	Renamed
	RenamingCopies
	DeadCopies
	Unified
	BookkeepingCopies
	ControlSpeculated
	DataSpeculated
	Delayed
	InPlace
	Pipelined
	PipelinedLoops
	PipelinedOuterLoops

	// Each cache has its hits, and then its misses.
	VinsnHits
	VinsnMisses
	DependenceHits
	DependenceMisses
	TransformationHits
	TransformationMisses
	HeadSetHits
	HeadSetMisses
	ReadyTimeHits
	ReadyTimeMisses

	NumCounters
	firstCacheCounter = VinsnHits
)

var counterNames = [NumCounters]string{
	"functions", "regions", "instructions", "moved", "moved_across_blocks", "substituted", "renamed", "renaming_copies",
	"dead_copies", "unified", "bookkeeping_copies", "control_speculated", "data_speculated", "delayed", "in_place",
	"pipelined", "pipelined_loops", "pipelined_outer_loops",
	"vinsn_hits", "vinsn_misses", "dependence_hits", "dependence_misses", "transformation_hits", "transformation_misses",
	"head_set_hits", "head_set_misses", "ready_time_hits", "ready_time_misses",
}

// String returns the counter's name, in snake case.
func (c Counter) String() string { return counterNames[c] }

// Stats counts what the scheduler has done.
type Stats [NumCounters]uint64

// Add adds other counts.
func (s *Stats) Add(other *Stats) {
	for c, n := range other {
		s[c] += n
	}
}

func (s *Stats) countIf(c Counter, happened bool) {
	if happened {
		s[c]++
	}
}

// String returns a line for each transformation, and one with the hit rate of each cache.
func (s *Stats) String() string {
	var text strings.Builder
	for c := range firstCacheCounter {
		fmt.Fprintf(&text, "%12d  %s\n", s[c], strings.ReplaceAll(c.String(), "_", " "))
	}
	for c := firstCacheCounter; c < NumCounters; c += 2 {
		name, lookups := strings.ReplaceAll(c.String(), "_", " "), s[c]+s[c+1]
		fmt.Fprintf(&text, "%11.1f%%  %s, of %d\n", 100*float64(s[c])/float64(max(lookups, 1)), name, lookups)
	}
	return text.String()
}
