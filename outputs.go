package batchc

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/internal/atomicfile"
	"github.com/batchc/batchc/internal/corpus"
	"github.com/batchc/batchc/internal/journal"
	"github.com/batchc/batchc/internal/pool"
)

// outputs gives each module of a job one file, or the one module a stream.
type outputs struct {
	Output
	extension string
	// recipe is all that the files depend on, besides their inputs and the program.
	recipe any
	// inPlace lets an output replace a file that holds its module alone, and so spares what a failed module would have replaced.
	inPlace bool

	journal *journal.Journal // with an output folder
	resume  bool
}

// written is what a task knows of its output.
type written struct {
	input, content uint64 // hashes, for the journal
	bytes          int64
}

// run does a job whose products call store.
func (o *outputs) run(ctx context.Context, in Input, options *Options, j *job) (_ Summary, err error) {
	switch {
	case o.dir == "" && o.file == "" && o.writer == nil:
		return Summary{}, errNoOutput
	case o.dir == "" && in.module == nil && len(in.corpus.Inputs) == 0:
		return Summary{}, usageError("there is no input")
	case o.dir == "" && (options.Resume || options.Shard.Count > 1):
		return Summary{}, usageError("resuming and sharding need an output folder")
	}
	if j.commit = o.commit; !o.discards {
		j.admit = onlyOne
	}
	if o.dir != "" {
		if err := options.check(); err != nil {
			return Summary{}, err
		}
		keep := options.Resume || options.Shard.Count > 1
		if o.journal, err = journal.Open(o.dir, fmt.Sprintf("%#v", o.recipe), keep); err != nil {
			return Summary{}, err
		}
		defer func() { err = cmp.Or(err, o.journal.Close()) }()
		in.corpus.Exclude, o.resume = o.dir, options.Resume
		j.admit, j.upToDate = o.distinct, o.upToDate
	}
	summary, err := j.run(ctx, in, options)
	if err == nil && o.dir == "" && summary.Modules == 0 {
		err = errors.New("the input is a ThinLTO index, which holds no code")
	}
	return summary, err
}

var (
	errNoOutput   = usageError("there is no output")
	errSeveral    = errors.New("the input holds further modules, and several need an output folder")
	errSameOutput = errors.New("an earlier input has the same output")
	errOwnOutput  = errors.New("the output would overwrite the input")
)

// onlyOne looks ahead, so that nothing is written for an input of several modules.
func onlyOne(entries iter.Seq[*corpus.Entry]) iter.Seq[*corpus.Entry] {
	return func(yield func(*corpus.Entry) bool) {
		var first *corpus.Entry
		for entry := range entries {
			if first != nil {
				entry.Close()
				first.Fail(errSeveral)
				break
			}
			first = entry
		}
		if first != nil {
			yield(first)
		}
	}
}

// distinct fails an entry whose output an earlier one has taken. It keeps a
// digest of each name, which is all that grows with the size of a corpus.
func (o *outputs) distinct(entries iter.Seq[*corpus.Entry]) iter.Seq[*corpus.Entry] {
	return func(yield func(*corpus.Entry) bool) {
		taken := map[[16]byte]struct{}{}
		for entry := range entries {
			if !entry.Failed() {
				digest := sha256.Sum256([]byte(entry.Path))
				if _, clash := taken[[16]byte(digest[:])]; clash {
					entry.Fail(&fs.PathError{Op: "write", Path: o.path(entry), Err: errSameOutput})
				}
				taken[[16]byte(digest[:])] = struct{}{}
			}
			if !yield(entry) {
				return
			}
		}
	}
}

// path returns the file of an entry's output, or "" for a stream.
func (o *outputs) path(entry *corpus.Entry) string {
	if o.dir == "" {
		return o.file
	}
	return filepath.Join(o.dir, filepath.FromSlash(entry.Path)+o.extension)
}

func (o *outputs) upToDate(t *task, input []byte) bool {
	t.written.input = xxhash.Sum64(input)
	return o.resume && o.journal.Made(t.written.input, o.path(t.entry))
}

// store puts what write produces in the task's output.
func (o *outputs) store(t *task, write func(io.Writer) error) error {
	if o.writer != nil {
		if !t.control.Settle() {
			return pool.ErrTimeout
		}
		return write(&meter{to: o.writer, bytes: &t.written.bytes})
	}
	path := o.path(t.entry)
	file := atomicfile.New(path, o.dir != "")
	defer file.Discard()
	if slices.ContainsFunc(t.entry.Sources, file.Replaces) && (!o.inPlace || !file.Replaces(t.entry.File)) {
		return errOwnOutput
	}
	measured := &meter{to: file, bytes: &t.written.bytes}
	if o.journal != nil {
		measured.hash = xxhash.New()
	}
	if err := write(measured); err != nil {
		return err
	}
	if !t.control.Settle() {
		return pool.ErrTimeout
	}
	if o.journal != nil {
		t.written.content = measured.hash.Sum64()
	}
	return file.Publish()
}

func (o *outputs) commit(t *task, result *Result) error {
	path := o.path(t.entry)
	if result.Failure == nil {
		result.Output, result.OutputBytes = path, t.written.bytes
		if o.journal == nil || result.Skipped {
			return nil
		}
		return o.journal.Record(t.written.input, t.written.content)
	}
	// What an earlier run left must not pass for this run's output.
	err := result.Failure.Err
	if path != "" && !o.inPlace && !t.refused {
		if file := atomicfile.New(path, false); !slices.ContainsFunc(t.entry.Sources, file.Replaces) {
			file.RemoveOld()
		}
	}
	if o.dir != "" && (errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)) {
		return errors.New("stopped, because the disk is full")
	}
	return nil
}

// meter counts what passes through it, and hashes it if there is a hash.
type meter struct {
	to    io.Writer
	bytes *int64
	hash  *xxhash.Digest
}

func (m *meter) Write(data []byte) (int, error) {
	*m.bytes += int64(len(data))
	if m.hash != nil {
		_, _ = m.hash.Write(data) // never fails
	}
	return m.to.Write(data)
}
