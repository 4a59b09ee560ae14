package corpus

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar/arrowio"
)

// place is what is known of a file or a member before it is opened.
type place struct {
	name, path string       // as in Entry
	zone       arrowio.Zone // as in Entry, once the walker owns the place
	depth      int          // of containers around it
	// optional marks a member of an archive, which need be neither a module nor a container.
	optional bool
}

// member returns the place of a container's member. Its name comes from the
// input, so one that would lead out of the container is refused.
func (p place) member(name string) (place, error) {
	inner := place{name: p.name + "(" + name + ")", path: p.path, zone: p.zone, depth: p.depth + 1}
	relative := path.Clean(strings.TrimLeft(name, "/"))
	if !filepath.IsLocal(filepath.FromSlash(relative)) || relative == "." {
		return inner, errors.New("a member's name leads outside its container")
	}
	inner.path = path.Join(p.path, stem(relative))
	return inner, nil
}

// The extensions that are looked at in a folder or a tar file, compressed or not.
var (
	moduleExtensions     = []string{".bc", ".ll"}
	containerExtensions  = []string{".o", ".a", ".rlib", ".tar", ".tgz", ".tzst", ".parquet"}
	compressedExtensions = []string{".gz", ".zst"}
)

// cutExtension returns a path without one of these extensions, if a name is left.
func cutExtension(name string, extensions []string) (string, bool) {
	extension := path.Ext(name)
	rest := strings.TrimSuffix(name, extension)
	if !slices.Contains(extensions, extension) || strings.Trim(rest[strings.LastIndexByte(rest, '/')+1:], ".") == "" {
		return name, false
	}
	return rest, true
}

// cutKnown returns a path without its extensions, if they are ones to look at.
func cutKnown(name string) (string, bool) {
	plain, _ := cutExtension(name, compressedExtensions)
	if rest, found := cutExtension(plain, moduleExtensions); found {
		return rest, true
	}
	return cutExtension(plain, containerExtensions)
}

func stem(name string) string {
	rest, _ := cutKnown(name)
	return rest
}

// isCandidate reports whether a file in a folder or a tar file is worth opening.
// A ThinLTO backend leaves empty index files, and macOS's tar adds "._" files.
func isCandidate(name string) bool {
	_, known := cutKnown(name)
	return known && !strings.HasSuffix(name, ".thinlto.bc") && !strings.HasPrefix(path.Base(name), "._") &&
		!arrowio.IsTableFile(path.Base(name))
}
