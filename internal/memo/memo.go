// Package memo remembers what the modules of a corpus have in common, so that a
// small module does not pay to work it out again.
package memo

import (
	"strings"
	"sync"
	"sync/atomic"
)

// What a table remembers is bounded, whatever the input.
const (
	maxEntries  = 64
	maxKeyBytes = 2048
)

// Table maps texts to what was derived from them. The zero value is empty, and
// goroutines may share it.
type Table[V any] struct {
	entries sync.Map
	count   atomic.Int32
}

// Get returns the value for a key, which must depend on the key alone and never be changed.
func (t *Table[V]) Get(key string, derive func() V) V {
	if len(key) > maxKeyBytes {
		return derive()
	}
	if known, found := t.entries.Load(key); found {
		return known.(V)
	}
	value := derive()
	if t.count.Load() < maxEntries {
		t.count.Add(1)
		t.entries.Store(strings.Clone(key), value)
	}
	return value
}
