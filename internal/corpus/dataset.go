package corpus

import (
	"encoding/binary"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/batchc/batchc/columnar/arrowio"
)

// dataset visits the modules that batchc export left in a folder. Each keeps its
// name, and its path below output. Shards take whole parts.
func (w *walker) dataset(dir, output string) {
	for i, part := range arrowio.Parts(dir) {
		w.found++
		w.count(func() {
			if !w.done() && w.corpus.Shard.owns(output, i) {
				w.part(part, output)
			}
		})
	}
}

func (w *walker) part(part arrowio.Part, output string) {
	defer func() { w.fraction = nil }()
	for stored, err := range part.Modules() {
		if err != nil {
			w.emit(place{name: part.Dir + "(" + part.Name + ")", path: path.Join(output, part.Name)}, &Entry{err: err})
			return
		}
		e := &Entry{Stored: stored, data: binary.LittleEndian.AppendUint64(nil, stored.Digest), loaded: true}
		for _, name := range slices.Sorted(maps.Keys(stored.Properties)) {
			e.Columns = append(e.Columns, Column{name, stored.Properties[name]})
		}
		if stored.Status != "" {
			e.err = errors.New("it failed when it was exported: " + stored.Cause)
		} else if !filepath.IsLocal(filepath.FromSlash(stored.Path)) || path.Clean(stored.Path) == "." {
			e.err = errors.New("its path leads outside the dataset")
		}
		w.fraction = func() float64 { return stored.Share }
		if w.emit(place{name: stored.Name, path: path.Join(output, stored.Path)}, e); w.done() {
			return
		}
	}
}
