package arrowio

import (
	"cmp"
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
	// Key is from [Zone.Key], or is the ID that the module has in another dataset.
	Key ID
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
	placed            placement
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
	w := &Writer{dir: dir, options: options, lock: locked, placed: placement{},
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
func (w *Writer) write(part *partWriter, module manifestModule, fill func()) error {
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
	part, size := w.failures, moduleSize{ids: 1}
	if s != nil {
		part, size = w.modules, s.size()
	}
	w.supersede(about.Key)
	id := w.placed.claim(about.Key, size.ids)
	return w.write(part, manifestModule{ID: id, IDs: size.ids, identity: identity{about.Key, about.Digest}}, func() {
		if s == nil {
			part.ir.Modules.add(about, &columnar.Module{}, id, size)
			return
		}
		part.ir.Modules.add(about, s.module, id, size)
		w.encode(&encoder{part.ir, s, numberModule(id, s.module)})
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
