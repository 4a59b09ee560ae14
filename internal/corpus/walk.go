package corpus

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar/arrowio"
)

// walker is one pass over a corpus. Without yield, it only counts files.
type walker struct {
	ctx     context.Context
	corpus  *Corpus
	yield   func(*Entry) bool
	stopped bool

	excluded fs.FileInfo
	files    int
	found    int            // modules and failures, of any shard
	fraction func() float64 // of the container file at hand, or nil
	sources  []string       // the open files; entries share it, so it is never written in place
}

// reading counts a file among the sources of the entries, until end is called.
func (w *walker) reading(name string) (end func()) {
	outer := w.sources
	w.sources = append(slices.Clip(outer), name)
	return func() { w.sources = outer }
}

func (w *walker) done() bool {
	w.stopped = w.stopped || w.ctx.Err() != nil
	return w.stopped
}

// owns notes a module, gives it its zone, and reports whether it belongs to this shard.
func (w *walker) owns(at *place) bool {
	w.found++
	at.zone = zoneOf(at.path, 0)
	return w.yield != nil && w.corpus.Shard.owns(at.zone)
}

func (w *walker) emit(at place, e *Entry) {
	if w.done() {
		e.Close()
		return
	}
	e.Name, e.Path, e.Zone, e.Position, e.Sources = at.name, at.path, at.zone, float64(w.files), w.sources
	if w.fraction != nil {
		e.Position += w.fraction()
	}
	w.stopped = !w.yield(e)
}

// fail yields a failure that every shard meets, in one of them.
func (w *walker) fail(at place, err error) {
	if w.owns(&at) {
		w.emit(at, &Entry{err: withoutPath(err)})
	}
}

// withoutPath strips what the entry's name says already, so that like failures read alike.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

func (w *walker) walk() {
	if w.corpus.Exclude != "" {
		w.excluded, _ = os.Stat(w.corpus.Exclude)
	}
	for _, input := range w.corpus.Inputs {
		switch list, isList := strings.CutPrefix(input, "@"); {
		case w.done():
			return
		case isList:
			w.expecting(place{name: list}, func(at place) error { return w.list(at.name) })
		case input == "-":
			w.expecting(place{name: "<stdin>", path: "stdin"}, func(at place) error {
				w.count(func() { w.expand(at, &source{Reader: w.corpus.Stdin, size: unknownSize}) })
				return nil
			})
		default:
			w.named(input, filepath.Base(input), false)
		}
	}
}

// expecting visits what the user named, which is a failure unless it holds a module.
func (w *walker) expecting(at place, visit func(place) error) {
	before := w.found
	if err := visit(at); err != nil {
		w.fail(at, err)
	} else if w.found == before {
		w.fail(at, errors.New("it holds no LLVM module"))
	}
}

// count counts a file, after opening it if entries are wanted.
func (w *walker) count(open func()) {
	if w.yield != nil {
		open()
	}
	w.files++
}

// named visits a path from the command line or from a list.
func (w *walker) named(name, output string, listed bool) {
	w.expecting(place{name: name, path: stem(output)}, func(at place) error {
		info, err := os.Stat(name)
		switch {
		case err != nil:
			return err
		case info.IsDir() && listed:
			w.folder(name, output, []fs.FileInfo{info})
		case info.IsDir():
			w.folder(name, "", []fs.FileInfo{info})
		case strings.HasSuffix(name, ".json"):
			return w.description(at)
		default:
			w.file(at, listed)
		}
		return nil
	})
}

// file visits a file. Opening one of many plain modules is left to the worker
// that takes it, so that a slow file system is waited for in parallel.
func (w *walker) file(at place, many bool) {
	w.count(func() {
		if _, plain := cutExtension(at.name, moduleExtensions); !plain || !many {
			w.open(at)
		} else if w.owns(&at) {
			defer w.reading(at.name)()
			w.emit(at, &Entry{File: at.name})
		}
	})
}

// folder visits a tree in sorted order. It follows links, but not round in circles.
func (w *walker) folder(name, output string, ancestors []fs.FileInfo) {
	children, err := os.ReadDir(name)
	if err != nil {
		w.fail(place{name: name, path: output}, err)
	}
	if slices.ContainsFunc(children, func(child fs.DirEntry) bool { return child.Name() == arrowio.ModulesTable }) {
		w.dataset(name, output)
	}
	for _, child := range children {
		if w.done() {
			return
		}
		childName, childOutput := filepath.Join(name, child.Name()), path.Join(output, child.Name())
		if !child.Type().IsRegular() {
			info, err := os.Stat(childName)
			if err == nil && info.IsDir() {
				same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
				if !same(w.excluded) && !slices.ContainsFunc(ancestors, same) {
					w.folder(childName, childOutput, append(ancestors, info))
				}
			}
			if err == nil && !info.Mode().IsRegular() {
				continue
			}
		}
		if isCandidate(child.Name()) {
			w.file(place{name: childName, path: stem(childOutput)}, true)
		}
	}
}

const byteOrderMark = "\ufeff"

// list visits the paths in a file, one a line. Each keeps its folders in the output.
func (w *walker) list(name string) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() && w.yield == nil {
		w.stopped = true
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	defer w.reading(name)()
	lines := bufio.NewScanner(file)
	for !w.done() && lines.Scan() {
		if line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), byteOrderMark)); line != "" {
			// Cleaning a rooted path drops the ".." that it starts with.
			output := path.Clean("/" + filepath.ToSlash(line[len(filepath.VolumeName(line)):]))[1:]
			w.named(line, output, true)
		}
	}
	return lines.Err()
}

// description visits the modules of ml-compiler-opt's corpus_description.json.
func (w *walker) description(at place) error {
	text, err := os.ReadFile(at.name)
	if err != nil {
		return err
	}
	var description struct {
		Modules []string `json:"modules"`
	}
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte(byteOrderMark)), &description); err != nil {
		return fmt.Errorf("not a corpus description: %w", err)
	}
	defer w.reading(at.name)()
	at.path = ""
	for _, module := range description.Modules {
		member, err := at.member(module + ".bc")
		switch {
		case w.done():
			return nil
		case err != nil:
			w.fail(member, err)
		default:
			member.name = filepath.Join(filepath.Dir(at.name), filepath.FromSlash(module)+".bc")
			w.file(member, true)
		}
	}
	return nil
}
