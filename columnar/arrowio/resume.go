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
	parts map[string][]manifestModule // by name: the intact parts of this shard and recipe
	held  map[identity]int64          // how many IDs their modules have; it never changes
	// kept has this run's ID for each of those that it keeps.
	kept map[identity]ID
	// superseded has the keys of the modules that this run has added.
	superseded map[ID]bool
}

func (w *Writer) findEarlier() {
	w.earlier = earlier{map[string][]manifestModule{}, map[identity]int64{}, map[identity]ID{}, map[ID]bool{}}
	for _, part := range Parts(w.dir) {
		if !w.options.Resume || shardOf(part.Name) != w.shardSuffix() {
			continue
		}
		m, err := part.readManifest()
		if err != nil || m.Recipe != w.options.Recipe || m.Format != w.options.Format || !part.isIntact(m) {
			continue
		}
		for _, module := range m.Modules {
			module.Rows = nil
			w.parts[part.Name], w.held[module.identity] = append(w.parts[part.Name], module), module.IDs
		}
	}
}

// shardOf returns the end of a part's name that tells its shard.
func shardOf(name string) string {
	return strings.TrimLeft(strings.TrimPrefix(name, partPrefix), "0123456789")
}

// Holds reports whether the dataset has this module already. Goroutines may ask at any time.
func (w *Writer) Holds(key ID, digest uint64) bool { return w.held[identity{key, digest}] > 0 }

// Keep stands for Add, for a module that the dataset holds.
func (w *Writer) Keep(key ID, digest uint64) {
	module := identity{key, digest}
	w.kept[module] = w.placed.claim(key, w.held[module])
}

func (w *Writer) supersede(key ID) {
	if len(w.held) > 0 {
		w.superseded[key] = true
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

// prune replaces each earlier part that holds a module that goes or moves by a copy of what is kept.
func (w *Writer) prune(complete bool) error {
	for _, name := range slices.Sorted(maps.Keys(w.parts)) {
		isUnchanged := true
		for _, module := range w.parts[name] {
			if w.kept[module.identity] == 0 && !complete && !w.superseded[module.Key] {
				w.Keep(module.Key, module.Digest)
			}
			isUnchanged = isUnchanged && w.kept[module.identity] == module.ID
		}
		if isUnchanged {
			for _, module := range w.parts[name] {
				w.settle(module.identity)
			}
			continue
		}
		if err := w.copyKept(Part{w.dir, name}); err != nil {
			return err
		}
		if err := w.remove(func(part string) bool { return part == name }); err != nil {
			return err
		}
	}
	return nil
}

// settle notes that a kept module has its rows, so that a second copy, which a killed run may have left, goes.
func (w *Writer) settle(module identity) { w.kept[module] = noID }

func (w *Writer) copyKept(part Part) error {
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
		if err := r.read(&module, rows, allRows); err != nil {
			return err
		}
		id := w.kept[module.identity]
		if id <= 0 {
			continue
		}
		w.settle(module.identity)
		err := w.write(w.modules, manifestModule{ID: id, IDs: module.IDs, identity: module.identity}, func() {
			for i, t := range w.modules.tables {
				rows[i].shiftIDs(id - module.ID)
				t.appendRows(rows[i], 0, rows[i].rows())
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
