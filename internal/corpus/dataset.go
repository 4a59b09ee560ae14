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
// name, and its path below output.
func (w *walker) dataset(dir, output string) {
	for i, part := range arrowio.Parts(dir) {
		w.found++
		w.count(func() {
			if zone := zoneOf(output, i); !w.done() && (w.corpus.KeepZones || w.corpus.Shard.owns(zone)) {
				w.part(part, output, zone)
			}
		})
	}
}

func (w *walker) part(part arrowio.Part, output string, zone arrowio.Zone) {
	defer func() { w.fraction = nil }()
	for stored, err := range part.Modules(w.corpus.Read) {
		if err != nil {
			if w.corpus.Shard.owns(zone) {
				w.emit(place{name: part.Dir + "(" + part.Name + ")", path: path.Join(output, part.Name), zone: zone}, &Entry{err: err})
			}
			return
		}
		at := place{name: stored.Name, path: path.Join(output, stored.Path), zone: zone}
		if w.corpus.KeepZones {
			if at.zone = arrowio.ZoneOf(stored.Key); !w.corpus.Shard.owns(at.zone) {
				continue
			}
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
		if w.emit(at, e); w.done() {
			return
		}
	}
}
