package arrowio

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/batchc/batchc/columnar"
)

// Options say how a dataset is written.
type Options struct {
	Format Format
	// Extras has an empty table for each that snapshots hold beside the IR.
	Extras []Rows
	// Shard is which of Shards writers this is. They may share a folder.
	Shard, Shards int
	// Resume keeps what a writer with the same Recipe left in the folder.
	Resume bool
	Recipe string
	// Jobs is how many goroutines may encode at once.
	Jobs int
	// PartRows is the number of rows, of all tables, that ends a part. Zero means the default.
	PartRows int
}

// A part is large enough that a corpus has few files, and small enough that a
// killed run loses seconds.
const (
	defaultPartRows = 32 << 20
	mostPartModules = 1 << 13
)

// About is what a dataset says of a module besides its IR.
type About struct {
	ID ID
	// Digest is a hash of all that the module's rows were made from.
	Digest     uint64
	Name, Path string
	// Status is empty, or else the kind of the module's failure.
	Status, Error, Cause string
	// CompileError is why the module has no rows in the tables of machine code.
	CompileError string
	// Properties are the other columns of the Parquet row that the module came from.
	Properties map[string]string
}

const (
	statusOK = "ok"
	lockName = ".batchc-lock"
)

// Writer writes a dataset. Its files depend only on the modules and their order.
// But for Holds, one goroutine may use it at a time.
type Writer struct {
	dir     string
	options Options
	lock    *os.File
	// Failures have parts of their own, so that trying them again disturbs no other.
	modules, failures *partWriter
	nextPart          int
	earlier
	cleared func() error
}

// Create starts a dataset in dir. It replaces the earlier one, if there is one,
// once it has something to say, and waits for any other process that writes the
// same shard there. The error of any method ends the writer's use, but for Close.
func Create(dir string, options Options) (*Writer, error) {
	if err := os.MkdirAll(filepath.Join(dir, ModulesTable), 0o777); err != nil {
		return nil, err
	}
	options.Shards, options.PartRows = max(options.Shards, 1), cmp.Or(options.PartRows, defaultPartRows)
	// A shard that is started again may find its first process still ending.
	locked, err := os.OpenFile(filepath.Join(dir, ModulesTable, lockName), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	lock(locked, int64(options.Shard), int64(min(options.Shards-1, 1)))
	w := &Writer{dir: dir, options: options, lock: locked,
		modules:  newPartWriter(options.Format, options.Recipe, options.Extras),
		failures: newPartWriter(options.Format, "", options.Extras)}
	w.findEarlier()
	w.cleared = sync.OnceValue(w.removeLeftovers)
	return w, nil
}

// shardSuffix ends the names of this writer's parts.
func (w *Writer) shardSuffix() string {
	if w.options.Shards == 1 {
		return ""
	}
	return fmt.Sprintf("-%05d-of-%05d", w.options.Shard, w.options.Shards)
}

// write has fill append a module's rows to a part.
func (w *Writer) write(part *partWriter, module identity, fill func()) error {
	if err := w.cleared(); err != nil {
		return err
	}
	for !part.isOpen() {
		name := fmt.Sprintf("%s%06d%s", partPrefix, w.nextPart, w.shardSuffix())
		if w.nextPart++; w.parts[name] == nil {
			part.open(Part{w.dir, name})
		}
	}
	fill()
	if err := part.endModule(module); err != nil {
		return err
	}
	if part.rows >= w.options.PartRows || len(part.manifest.Modules) >= mostPartModules {
		return part.publish()
	}
	return nil
}

// Add appends a module. The snapshot is nil for one that failed, and is used up otherwise.
func (w *Writer) Add(about *About, s *Snapshot) error {
	part := w.modules
	if s == nil {
		part = w.failures
	}
	w.supersede(about.ID)
	return w.write(part, identity{about.ID, about.Digest}, func() {
		part.ir.Modules.add(about, s)
		if s != nil {
			w.encode(&encoder{part.ir, s, numberModule(about.ID, s.module)})
		}
	})
}

func (w *Writer) encode(start *encoder) {
	extras := func(e *encoder) { e.encodeExtras(w.modules.byName) }
	var group errgroup.Group
	group.SetLimit(max(w.options.Jobs, 1))
	for _, encoding := range append(encodings[:], extras) {
		if e := *start; w.options.Jobs > 1 {
			group.Go(func() error { encoding(&e); return nil })
		} else {
			encoding(&e)
		}
	}
	_ = group.Wait() // each file keeps its own error
}

func (t *moduleTable) add(about *About, s *Snapshot) {
	t.Name.Add(about.Name)
	t.Path.Add(about.Path)
	t.Status.Add(cmp.Or(about.Status, statusOK))
	t.Error.Add(about.Error)
	t.Cause.Add(about.Cause)
	t.CompileError.Add(about.CompileError)
	t.Language.Add(about.Properties["language"])
	t.PackageSource.Add(about.Properties["package_source"])
	t.License.Add(about.Properties["license_expression"])
	var properties []byte
	if len(about.Properties) > 0 {
		properties, _ = json.Marshal(about.Properties) // never fails for strings
	}
	t.Properties.Add(string(properties))

	m, ids, functions, instructions := &columnar.Module{}, numbering{last: about.ID}, 0, 0
	if s != nil {
		m, ids = s.module, numberModule(about.ID, s.module)
		for _, b := range s.batches {
			ids.enter(b.Batch)
			functions, instructions = functions+b.NumFuncs(), instructions+b.NumInstructions()
		}
	}
	t.SourceFile.Add(m.SourceFile)
	t.Triple.Add(m.Triple)
	t.DataLayout.Add(m.DataLayout)
	t.Asm.Add(m.Asm)
	t.Functions.Add(int64(functions))
	t.Instructions.Add(int64(instructions))
	t.LastID.Add(ids.last)
}

// Close publishes what has been added. Of the earlier dataset it keeps the
// modules given to Keep, and unless the run was complete, those not yet reached.
func (w *Writer) Close(complete bool) error {
	var err error
	if complete {
		err = w.cleared()
	}
	if err == nil {
		err = w.prune(complete)
	}
	return cmp.Or(err, w.modules.publish(), w.failures.publish(), w.lock.Close())
}
