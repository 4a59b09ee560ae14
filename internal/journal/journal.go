// Package journal remembers which outputs a folder's runs have made, so that a
// later run can skip them.
//
// A record is the digest of a fact: this program, with these options, makes this
// output of this input. Facts do not go stale, and a run checks the real input and
// the real output against them. So the journal needs no order and no locks, shards
// may share it, and a record that is lost or torn costs only the work again.
package journal

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// Name is the journal's file in the output folder.
const Name = ".batchc-journal"

const digits = 16

// Journal is the journal of one folder, for one recipe.
type Journal struct {
	file   *os.File
	recipe uint64
	known  func() []uint64 // sorted
}

// Open creates dir if need be and opens its journal. The recipe spells the
// options that outputs depend on. Without keep, earlier records are dropped.
func Open(dir, recipe string, keep bool) (*Journal, error) {
	digest, err := Recipe(recipe)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if !keep {
		flags |= os.O_TRUNC
	}
	file, err := os.OpenFile(filepath.Join(dir, Name), flags, 0o666)
	if err != nil {
		return nil, err
	}
	known := sync.OnceValue(func() []uint64 { return load(file.Name()) })
	return &Journal{file, digest, known}, nil
}

// Recipe returns a digest of this program and of the spelling of its options.
func Recipe(options string) (uint64, error) {
	program, err := programIdentity()
	return xxhash.Sum64(append(program, options...)), err
}

// programIdentity returns the start of the executable, which holds Go's build
// ID, itself a hash of the whole.
func programIdentity() ([]byte, error) {
	const holdsBuildID = 32 << 10
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	start := make([]byte, holdsBuildID)
	_, err = io.ReadFull(file, start)
	return start, err
}

// load returns the records that can be read. A line may start with the stump of a torn record.
func load(path string) (records []uint64) {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		line := bytes.TrimSpace(lines.Bytes())
		if record, err := strconv.ParseUint(string(line[max(len(line)-digits, 0):]), 16, 64); err == nil {
			records = append(records, record)
		}
	}
	slices.Sort(records)
	return records
}

func (j *Journal) fact(input, output uint64) uint64 {
	return xxhash.Sum64(fmt.Appendf(nil, "%x %x %x", j.recipe, input, output))
}

// Record notes that the input with this xxHash gave the output with that one.
func (j *Journal) Record(input, output uint64) error {
	_, err := fmt.Fprintf(j.file, "%0*x\n", digits, j.fact(input, output))
	return err
}

// Made reports whether the file at path is on record as the output of the input
// with this xxHash. Several goroutines may ask at once.
func (j *Journal) Made(input uint64, path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	output := xxhash.New()
	if _, err := io.Copy(output, file); err != nil {
		return false
	}
	_, found := slices.BinarySearch(j.known(), j.fact(input, output.Sum64()))
	return found
}

// Close closes the journal.
func (j *Journal) Close() error { return j.file.Close() }
