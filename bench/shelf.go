package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

// size is which of a feature's two inputs is meant.
type size string

const (
	tiny size = "tiny" // one function, which shows start-up
	huge size = "huge"
)

// shelf is the folder that keeps the survey's inputs of one size. None of them is
// among the [inputs] that batchc's speed is tuned on.
type shelf struct {
	folder string
	size   size
}

// recipe builds one file or folder of a shelf.
type recipe struct {
	from string // another input, or empty
	// build makes the file or folder named to. It may use the empty folder scratch as it likes.
	build func(s *shelf, from, to, scratch string) error
}

// get returns the path of an input, which is built on first use.
func (s *shelf) get(name string) (string, error) {
	path, r := filepath.Join(s.folder, name), recipes[name]
	return path, buildOnce(path, func(to, scratch string) (err error) {
		var from string
		if r.from != "" {
			if from, err = s.get(r.from); err != nil {
				return err
			}
		}
		return r.build(s, from, to, scratch)
	})
}

// buildOnce builds a file or a folder that is not there yet. It appears whole or not at all.
func buildOnce(path string, build func(to, scratch string) error) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	log.Printf("building %s", path)
	work := path + ".partial"
	defer os.RemoveAll(work)
	to, scratch := filepath.Join(work, "result"), filepath.Join(work, "scratch")
	if err := cmp.Or(os.RemoveAll(work), os.MkdirAll(scratch, 0o777)); err != nil {
		return err
	}
	if err := build(to, scratch); err != nil {
		return fmt.Errorf("building %s: %w", filepath.Base(path), err)
	}
	return os.Rename(to, path)
}
