// Package legalize rewrites a batch so that a target's selector sees only the
// types and operations that the target has.
package legalize

import "github.com/batchc/batchc/columnar"

// TypeSet is a set of the named built-in types. Ptr stands for every legal
// pointer type.
type TypeSet uint32

// Types returns the set of these types.
func Types(types ...columnar.TypeID) TypeSet {
	var set TypeSet
	for _, t := range types {
		set |= 1 << t
	}
	return set
}

// Has reports whether t is in the set.
func (s TypeSet) Has(t columnar.TypeID) bool { return s>>t&1 != 0 }

// Rules describe a target to the legalizer.
type Rules struct {
	// Registers holds the legal types: those that one register holds.
	Registers TypeSet
	// PartBits is the width of the widest legal integer, 32 or 64.
	PartBits uint64
	// NarrowPointers makes pointers legal that are narrower than PartBits.
	NarrowPointers bool
}
