package arrowio

import (
	"errors"
	"io"
	"math"
	"os"
	"slices"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/panics"
)

// partReader reads some tables of a part, a module at a time.
type partReader struct {
	manifest *manifest
	cursors  []*cursor
	buffers  arena
}

// cursor is a place in a table's file.
type cursor struct {
	file    *os.File
	index   int // in the manifest
	reader  chunkReader
	buffers *arena
	chunk   *Table
	next    int // chunk
	row     int // in the chunk
	left    int // of the rows of the module at hand
}

// openReader opens the part's files of tables like these.
func (p Part) openReader(shapes []*Table) (_ *partReader, err error) {
	r := &partReader{}
	if r.manifest, err = p.readManifest(); err != nil {
		return nil, err
	}
	for _, shape := range shapes {
		if err := r.add(p, shape); err != nil {
			r.close()
			return nil, err
		}
	}
	return r, nil
}

func (r *partReader) add(p Part, shape *Table) error {
	index := slices.IndexFunc(r.manifest.Files, func(f manifestFile) bool { return f.Table == shape.name })
	if index < 0 {
		return damaged("the manifest lacks the table %s", shape.name)
	}
	file, size, err := p.open(r.manifest.Files[index], r.manifest.Format)
	if err != nil {
		return err
	}
	c := &cursor{file: file, index: index, buffers: &r.buffers, chunk: shape.emptyCopy()}
	r.cursors = append(r.cursors, c)
	return c.try(func() (err error) {
		if r.manifest.Files[index].Rows > 0 {
			c.reader, err = r.manifest.Format.newReader(io.NewSectionReader(file, 0, size), c.buffers)
		}
		return err
	})
}

func (c *cursor) try(call func() error) error {
	if err := panics.AsError(call); err != nil {
		return damaged("%s: %v", c.file.Name(), err)
	}
	return nil
}

func (r *partReader) close() {
	for _, c := range r.cursors {
		_ = c.file.Close() // it was only read
	}
}

// allRows is the limit that no table reaches.
func allRows(*Table) int { return math.MaxInt }

// read replaces the rows of each table by those of the part's next module, up to the table's limit.
// The cursors can give the rest until it is called again.
func (r *partReader) read(module *manifestModule, into []*Table, limit func(*Table) int) error {
	for i, c := range r.cursors {
		for c.left > 0 { // what the previous module did not take
			into[i].reset()
			if err := c.appendChunk(into[i]); err != nil {
				return err
			}
		}
		into[i].reset()
		c.left = module.Rows[c.index]
		const trusted = 1 << 22
		wanted := min(c.left, limit(into[i]))
		for _, column := range into[i].columns {
			column.reserve(min(wanted, trusted))
		}
		for into[i].rows() < wanted {
			if err := c.appendChunk(into[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// appendChunk appends as many of the module's rows that are left as one chunk has.
func (c *cursor) appendChunk(into *Table) error {
	if c.row == c.chunk.rows() {
		if err := c.try(c.advance); err != nil {
			return err
		}
	}
	n := min(c.left, c.chunk.rows()-c.row)
	into.appendRows(c.chunk, c.row, c.row+n)
	c.row, c.left = c.row+n, c.left-n
	if slices.ContainsFunc(into.columns, func(c *column) bool { return len(c.data) > math.MaxInt32 }) {
		return &columnar.Error{Cause: "more than 2 GiB of text in one column of a module", Unsupported: true}
	}
	return nil
}

func (c *cursor) advance() error {
	if c.next == c.reader.chunks() {
		return errors.New("it has too few rows")
	}
	c.chunk.reset()
	if err := c.buffers.lend(func() error { return c.reader.read(c.next, c.chunk) }); err != nil {
		return err
	}
	c.row, c.next = 0, c.next+1
	for _, column := range c.chunk.columns {
		if column.rows() != c.chunk.rows() {
			return errors.New("its columns differ in length")
		}
		if !slices.IsSorted(column.ends) || column.ends[0] != 0 || int(column.ends[len(column.ends)-1]) != len(column.data) {
			return errors.New("its strings overlap")
		}
		if column.storage == storesText {
			column.unescapeText()
		}
	}
	return nil
}
