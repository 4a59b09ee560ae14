package bitcode

import (
	"errors"
	"fmt"

	"github.com/batchc/batchc/columnar"
)

// ErrIndexOnly is returned for a ThinLTO index file, which is bitcode but holds no code.
var ErrIndexOnly = errors.New("a ThinLTO index holds no code")

// damaged returns the error to panic with when the file breaks the format.
func damaged(format string, args ...any) *columnar.Error {
	return &columnar.Error{Cause: "damaged bitcode: " + fmt.Sprintf(format, args...)}
}

// unsupported returns the error to panic with for a valid construct that the tables cannot hold.
func unsupported(format string, args ...any) *columnar.Error {
	return &columnar.Error{Cause: fmt.Sprintf(format, args...), Unsupported: true}
}

// Inlined checks panic with these, because building an error would stop the inlining.
var (
	errTruncated   = &columnar.Error{Cause: "damaged bitcode: a record runs past the end of its block"}
	errShortRecord = &columnar.Error{Cause: "damaged bitcode: a record has too few fields"}
	errNoSuchType  = &columnar.Error{Cause: "damaged bitcode: a reference to a type that does not exist"}
	errNoSuchValue = &columnar.Error{Cause: "damaged bitcode: a reference to a value that does not exist"}
	errNoSuchBlock = &columnar.Error{Cause: "damaged bitcode: a reference to a basic block that does not exist"}
	errNoSuchAttrs = &columnar.Error{Cause: "damaged bitcode: a reference to an attribute list that does not exist"}
	errAlignment   = &columnar.Error{Cause: "damaged bitcode: an alignment above 2^32"}
)

// need refuses a record with fewer than n fields.
func need(fields []uint64, n int) {
	if len(fields) < n {
		panic(errShortRecord)
	}
}

// optional returns a field that older versions leave out, and that is then zero.
func optional(fields []uint64, i int) uint64 {
	if i < len(fields) {
		return fields[i]
	}
	return 0
}

// pick returns the entry of a table that a field names.
func pick[T any](table []T, index uint64, what string) T {
	if index >= uint64(len(table)) {
		panic(damaged("a reference to %s that does not exist", what))
	}
	return table[index]
}

// unknown refuses a number that LLVM 10 to 22 never write, and names the writer that did.
func (r *reader) unknown(what string, number uint64) *columnar.Error {
	if r.version == 0 || r.version < oldestVersion || r.version > newestVersion {
		return unsupported("%s %d, in bitcode from %q (LLVM %d to %d are supported)",
			what, number, r.producer, oldestVersion, newestVersion)
	}
	return damaged("unknown %s %d", what, number)
}

// spend charges for table entries that a few bits of input can ask for many times over.
func (r *reader) spend(bytes uint64) {
	if bytes > r.budget {
		panic(unsupported("module tables that are over %d times the size of the file", maxExpansion))
	}
	r.budget -= bytes
}
