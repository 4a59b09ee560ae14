package arrowio

import "github.com/apache/arrow/go/v17/parquet/file"

// arena is an allocator for the libraries, which take fresh buffers for every chunk that they read.
// What they take within one call of lend is used again in the next; other memory is theirs to keep.
type arena struct {
	memory    []byte
	used      int // even past the end of memory
	isLending bool
	// pages allocates here, and serves one Parquet column after another.
	pages file.PageReader
}

func (a *arena) lend(call func() error) error {
	if a.used > len(a.memory) {
		a.memory = make([]byte, a.used+a.used/4)
	}
	a.used, a.isLending = 0, true
	defer func() { a.isLending = false }()
	return call()
}

// Allocate does not clear what it returns.
func (a *arena) Allocate(size int) []byte {
	if start := a.used; a.isLending {
		if a.used += (size + 7) &^ 7; a.used <= len(a.memory) {
			return a.memory[start : start+size : start+size]
		}
	}
	return make([]byte, size)
}

func (a *arena) Reallocate(size int, old []byte) []byte {
	moved := a.Allocate(size)
	copy(moved, old)
	return moved
}

func (*arena) Free([]byte) {}
