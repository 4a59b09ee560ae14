package arrowio

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// earlier is what a resumed writer may keep of the dataset that it found.
type earlier struct {
	parts map[string][]identity // by name: the intact parts of this shard and recipe
	held  map[identity]bool     // their modules; it never changes
	// reached has the digest that this run keeps for each ID that it has come to, or 0 if it keeps none.
	reached map[ID]uint64
}

func (w *Writer) findEarlier() {
	w.earlier = earlier{map[string][]identity{}, map[identity]bool{}, map[ID]uint64{}}
	for _, part := range Parts(w.dir) {
		if !w.options.Resume || shardOf(part.Name) != w.shardSuffix() {
			continue
		}
		m, err := part.readManifest()
		if err != nil || m.Recipe != w.options.Recipe || m.Format != w.options.Format || !part.isIntact(m) {
			continue
		}
		for _, module := range m.Modules {
			w.parts[part.Name], w.held[module.identity] = append(w.parts[part.Name], module.identity), true
		}
	}
}

// shardOf returns the end of a part's name that tells its shard.
func shardOf(name string) string {
	return strings.TrimLeft(strings.TrimPrefix(name, partPrefix), "0123456789")
}

// Holds reports whether the dataset has this module already. Goroutines may ask at any time.
func (w *Writer) Holds(id ID, digest uint64) bool { return w.held[identity{id, digest}] }

// Keep stands for Add, for a module that the dataset holds.
func (w *Writer) Keep(id ID, digest uint64) { w.reached[id] = digest }

func (w *Writer) supersede(id ID) {
	if len(w.held) > 0 {
		w.reached[id] = 0
	}
}

// isLeftover reports whether a part is neither to be kept nor another shard's of this run.
func (w *Writer) isLeftover(name string) bool {
	_, count, _ := strings.Cut(shardOf(name), "-of-")
	_, ownCount, _ := strings.Cut(w.shardSuffix(), "-of-")
	return count != ownCount || shardOf(name) == w.shardSuffix() && w.parts[name] == nil
}

func (w *Writer) removeLeftovers() error { return w.remove(w.isLeftover) }

// remove removes the chosen parts, whole or torn, with the folders that this empties.
func (w *Writer) remove(chosen func(part string) bool) error {
	for _, part := range Parts(w.dir) {
		if chosen(part.Name) {
			if err := removeFile(part.manifestPath()); err != nil {
				return err
			}
		}
	}
	tables, err := os.ReadDir(w.dir)
	for _, table := range tables {
		folder := filepath.Join(w.dir, table.Name())
		files, _ := os.ReadDir(folder) // fails for what is no folder
		for _, file := range files {
			if part, _, _ := strings.Cut(file.Name(), "."); !IsTableFile(file.Name()) || !chosen(part) {
				continue
			}
			if err := removeFile(filepath.Join(folder, file.Name())); err != nil {
				return err
			}
			if w.modules.byName[table.Name()] == nil {
				_ = os.Remove(folder) // fails until it is empty
			}
		}
	}
	return err
}

// removeFile does not mind that another shard came first.
func removeFile(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// prune replaces each earlier part that holds a stale module by a copy of the rest.
func (w *Writer) prune(complete bool) error {
	isStale := func(module identity) bool {
		digest, reached := w.reached[module.ID]
		return reached && digest != module.Digest || !reached && complete
	}
	for _, name := range slices.Sorted(maps.Keys(w.parts)) {
		if !slices.ContainsFunc(w.parts[name], isStale) {
			continue
		}
		if err := w.copyFresh(Part{w.dir, name}, isStale); err != nil {
			return err
		}
		if err := w.remove(func(part string) bool { return part == name }); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) copyFresh(part Part, isStale func(identity) bool) error {
	r, err := part.openReader(w.modules.tables)
	if err != nil {
		return err
	}
	defer r.close()
	// The part ends here, so that no kill leaves a module in two.
	if err := removeFile(part.manifestPath()); err != nil {
		return err
	}
	var rows []*Table
	for _, t := range w.modules.tables {
		rows = append(rows, t.emptyCopy())
	}
	for _, module := range r.manifest.Modules {
		if err := r.read(&module, rows); err != nil {
			return err
		}
		if isStale(module.identity) {
			continue
		}
		err := w.write(w.modules, module.identity, func() {
			for i, t := range w.modules.tables {
				t.appendRows(rows[i], 0, rows[i].rows())
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
