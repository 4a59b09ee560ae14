package arrowio

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/atomicfile"
)

// manifest describes a part. It lies among the modules' files, under a name that
// the readers of both formats pass over.
type manifest struct {
	Version int    `json:"schema_version"`
	Format  Format `json:"format"`
	// Recipe is a digest of the program and the options that made the part. It is
	// empty for a part of failures, which a resumed run tries again.
	Recipe  string           `json:"recipe"`
	Files   []manifestFile   `json:"files"`
	Modules []manifestModule `json:"modules"`
}

type manifestFile struct {
	Table    string `json:"table"`
	Rows     int    `json:"rows"`
	Checksum uint64 `json:"xxh64,string"`
}

type manifestModule struct {
	ID ID `json:"module_id,string"`
	// IDs is how many the module has. Only a resumed run reads it and the identity.
	IDs int64 `json:"ids"`
	identity
	Rows []int `json:"rows"` // beside Files
}

// identity says which module some rows are, and what they were made from.
type identity struct {
	Key    ID     `json:"key,string"`
	Digest uint64 `json:"digest,string"`
}

// ModulesTable is the folder that every dataset has.
const ModulesTable = "modules"

const partPrefix = "batchc-"

// Part names a part of a dataset.
type Part struct{ Dir, Name string }

func (p Part) manifestPath() string { return filepath.Join(p.Dir, ModulesTable, "_"+p.Name+".json") }

func (p Part) tablePath(table string, format Format) string {
	return filepath.Join(p.Dir, table, p.Name+"."+string(format))
}

// Parts returns the parts in a folder, in order, with those that have lost their
// manifest. It has none unless it is a dataset.
func Parts(dir string) (parts []Part) {
	files, _ := os.ReadDir(filepath.Join(dir, ModulesTable))
	for _, file := range files {
		name, extension, _ := strings.Cut(file.Name(), ".")
		if IsTableFile(file.Name()) || extension == "json" && strings.HasPrefix(name, "_"+partPrefix) {
			parts = append(parts, Part{dir, strings.TrimPrefix(name, "_")})
		}
	}
	slices.SortFunc(parts, func(a, b Part) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(parts)
}

// IsTableFile reports whether a file is named as those of a dataset's tables are.
func IsTableFile(name string) bool {
	stem, extension, _ := strings.Cut(name, ".")
	numbers, found := strings.CutPrefix(stem, partPrefix)
	return found && Format(extension).IsKnown() && numbers != "" && strings.Trim(numbers, "0123456789-of") == ""
}

const damagedPrefix = "damaged dataset: "

// damaged returns the error of a dataset that is not as batchc writes one.
func damaged(format string, args ...any) *columnar.Error {
	return &columnar.Error{Cause: damagedPrefix + fmt.Sprintf(format, args...)}
}

func (p Part) readManifest() (*manifest, error) {
	text, err := os.ReadFile(p.manifestPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, damaged("%s is missing; if the export was cut short, finish it with --resume", p.manifestPath())
	} else if err != nil {
		return nil, err
	}
	m := new(manifest)
	err = json.Unmarshal(text, m)
	if m.Version > Version {
		return nil, fmt.Errorf("the dataset has version %d of the schema, and this batchc reads up to %d", m.Version, Version)
	}
	if err != nil || !m.isConsistent() {
		return nil, damaged("the manifest is not valid")
	}
	return m, nil
}

func (m *manifest) isConsistent() bool {
	left := make([]int, len(m.Files))
	for i, file := range m.Files {
		if left[i] = file.Rows; !filepath.IsLocal(file.Table) {
			return false
		}
	}
	for _, module := range m.Modules {
		if len(module.Rows) != len(left) {
			return false
		}
		for i, rows := range module.Rows {
			if rows < 0 || rows > left[i] {
				return false
			}
			left[i] -= rows
		}
	}
	for _, rows := range left {
		if rows != 0 {
			return false
		}
	}
	return m.Version > 0 && m.Format.IsKnown() && len(m.Modules) > 0
}

func (p Part) writeManifest(m *manifest) error {
	file := atomicfile.New(p.manifestPath(), true)
	defer file.Discard()
	if err := json.NewEncoder(file).Encode(m); err != nil {
		return err
	}
	return file.Publish()
}

// open opens one of the part's files, and checks that it is as it was written.
// The libraries trust the lengths in a file, so they are shown no other.
func (p Part) open(about manifestFile, format Format) (*os.File, int64, error) {
	path := p.tablePath(about.Table, format)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, damaged("%s is missing", path)
	} else if err != nil {
		return nil, 0, err
	}
	sum := xxhash.New()
	size, err := io.Copy(sum, file)
	if err != nil || sum.Sum64() != about.Checksum {
		return nil, 0, cmp.Or[error](err, file.Close(), damaged("%s has changed since it was exported", path))
	}
	return file, size, nil
}

// isIntact reports whether every file is as it was written.
func (p Part) isIntact(m *manifest) bool {
	for _, about := range m.Files {
		if file, _, err := p.open(about, m.Format); err != nil || file.Close() != nil {
			return false
		}
	}
	return true
}
