// Package atomicfile writes files that appear under their names whole or not at all.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cespare/xxhash/v2"
)

// File is an output on its way. Nothing is created before the first write.
//
// It is written under a hidden name beside its own. That name depends only on
// the final one, so writing a file again clears what a killed process left.
// A path that is there already and is not a regular file, such as /dev/null, a
// pipe or a link, is written to directly.
type File struct {
	path, partial string
	makeFolders   bool
	old           fs.FileInfo // of the path, or nil
	file          *os.File
}

// New starts a file. With makeFolders, missing folders above it are created.
func New(path string, makeFolders bool) *File {
	f := &File{path: path, partial: path, makeFolders: makeFolders}
	if f.old, _ = os.Lstat(path); f.old == nil || f.old.Mode().IsRegular() {
		folder, name := filepath.Split(path)
		f.partial = fmt.Sprintf("%s.partial-%016x", folder, xxhash.Sum64String(name))
	}
	return f
}

// Replaces reports whether writing the file would replace the regular file at other.
func (f *File) Replaces(other string) bool {
	if f.old == nil {
		return false
	}
	old := f.old
	if old.Mode()&fs.ModeSymlink != 0 {
		old, _ = os.Stat(f.path)
	}
	info, err := os.Stat(other)
	return err == nil && os.SameFile(old, info)
}

// RemoveOld removes the regular file that this one would replace, if there is one.
func (f *File) RemoveOld() {
	if f.old != nil && f.old.Mode().IsRegular() {
		_ = os.Remove(f.path) // the caller is replacing it, or reporting a failure already
	}
}

func (f *File) open() (err error) {
	if f.file != nil {
		return nil
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if f.partial == f.path {
		flags ^= os.O_EXCL | os.O_TRUNC
	}
	f.file, err = os.OpenFile(f.partial, flags, 0o666)
	switch {
	case errors.Is(err, fs.ErrExist):
		err = os.Remove(f.partial)
	case errors.Is(err, fs.ErrNotExist) && f.makeFolders:
		err = os.MkdirAll(filepath.Dir(f.path), 0o777)
	default:
		return err
	}
	if err == nil {
		f.file, err = os.OpenFile(f.partial, flags, 0o666)
	}
	return err
}

func (f *File) Write(data []byte) (n int, err error) {
	if err = f.open(); err == nil {
		n, err = f.file.Write(data)
	}
	return n, f.named(err)
}

// Publish gives the file its name.
func (f *File) Publish() error {
	if err := f.open(); err != nil {
		return f.named(err)
	}
	err := f.file.Close()
	if err == nil && f.partial != f.path {
		// Renaming over a file makes ext4 write the new one out at once, which is slow.
		f.RemoveOld()
		err = os.Rename(f.partial, f.path)
	}
	if err == nil {
		f.file = nil
	}
	return f.named(err)
}

// Discard removes the file unless it has been published.
func (f *File) Discard() {
	if f.file == nil {
		return
	}
	_ = f.file.Close() // its content is not wanted
	if f.partial != f.path {
		_ = os.Remove(f.partial) // the next attempt clears it otherwise
	}
	f.file = nil
}

// named makes an error speak of the final name.
func (f *File) named(err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: f.path, Err: cmp.Or(errors.Unwrap(err), err)}
}
