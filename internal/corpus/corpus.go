// Package corpus finds the modules in inputs as people keep them: files,
// folders, lists, archives, ELF files, Parquet tables and exported datasets. It
// unpacks nothing to disk, and holds no more of a container than the member at hand.
package corpus

import (
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/arrowio"
)

// Entry is one module, or one failure to get at a module.
type Entry struct {
	// Name says where it came from, such as "dir/a.bc" or "lib.a(a.o)".
	Name string
	// Path names its output. It is relative, stays inside any folder that it is
	// joined to, has slashes and lacks an extension.
	Path string
	// File is the path of the file that holds this module alone, if there is one.
	File string
	// Sources are the files that are read to get at it: lists, containers and File.
	Sources []string
	// Columns are the other values of a Parquet row, without the nulls.
	Columns []Column
	// Position is how many of the files that [Corpus.CountFiles] counts come
	// before the entry. A container in progress counts in part.
	Position float64
	// Stored is set for a module of an exported dataset, whose Bytes only tell it from other modules.
	Stored *arrowio.Stored
	// Zone decides the entry's shard, and where its IDs lie in an export.
	Zone arrowio.Zone
	// Key is for a receiver that exports the entry.
	Key arrowio.ID

	data   []byte
	loaded bool
	mapped bool
	err    error
}

// Column is a named value of a Parquet row.
type Column struct{ Name, Value string }

// InMemory returns the entry of a module that is already at hand.
func InMemory(name string, data []byte) *Entry {
	output := stem(path.Base(filepath.ToSlash(name)))
	return &Entry{Name: name, Path: output, Zone: zoneOf(output, 0), data: data, loaded: true}
}

// Fail makes the entry a failure, unless it is one already.
func (e *Entry) Fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

// Failed reports whether the entry is known to be a failure.
func (e *Entry) Failed() bool { return e.err != nil }

// Bytes returns the module's bitcode or text, which is valid until Close.
func (e *Entry) Bytes() ([]byte, error) {
	if e.err == nil && !e.loaded {
		e.loaded = true
		e.err = e.load()
	}
	return e.data, e.err
}

// Close releases the entry's bytes.
func (e *Entry) Close() {
	if e.mapped {
		unmap(e.data)
	}
	e.data, e.mapped, e.Stored = nil, false, nil
}

// Shard is part Index of Count, from 0. The zero value is the whole.
type Shard struct{ Index, Count int }

func (s Shard) owns(zone arrowio.Zone) bool { return s.Count <= 1 || int(zone)%s.Count == s.Index }

// zoneOf goes by the name of an output alone, so that every process agrees whatever
// else the corpus holds, and two inputs with one output meet in one shard. The
// pieces of one name go round the shards in turn.
func zoneOf(output string, piece int) arrowio.Zone {
	return arrowio.Zone(xxhash.Sum64String(output) + uint64(piece))
}

// Corpus describes a set of modules.
type Corpus struct {
	// Inputs are paths, "@" before the path of a list of paths, or "-" for Stdin.
	Inputs []string
	Stdin  io.Reader
	Shard  Shard
	// Exclude is a folder that is passed over where it lies inside an input folder.
	Exclude string
	// Read says what to keep of the modules of a dataset.
	Read columnar.ReadOptions
	// KeepZones leaves the modules of a dataset in the zones of their IDs. Otherwise
	// those of a part share a zone, so that only one shard reads it.
	KeepZones bool
}

// Entries yields the modules in a fixed order. The receiver must close each.
func (c *Corpus) Entries(ctx context.Context) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		w := &walker{ctx: ctx, corpus: c, yield: yield}
		w.walk()
	}
}

// Missing returns the error of the first input that is not there, or nil.
func (c *Corpus) Missing() error {
	for _, input := range c.Inputs {
		name := strings.TrimPrefix(input, "@")
		if _, err := os.Stat(name); input != "-" && err != nil {
			return fmt.Errorf("%s: %w", name, withoutPath(err))
		}
	}
	return nil
}

// CountFiles returns the number of files that Entries looks at, without opening
// any but lists. It is 0 if a list is a pipe, which can be read only once.
func (c *Corpus) CountFiles(ctx context.Context) int {
	w := &walker{ctx: ctx, corpus: c}
	w.walk()
	if w.stopped {
		return 0
	}
	return w.files
}

// Limits on what a container can make a reader hold.
const (
	// MaxModuleSize bounds a module, and an ELF or Parquet file that must be read from a stream.
	MaxModuleSize = 1<<31 - 1
	// MaxDepth bounds how many containers and compressions may lie inside each other.
	MaxDepth = 8
)

var errTooLarge = fmt.Errorf("larger than the limit of %d bytes", MaxModuleSize)
