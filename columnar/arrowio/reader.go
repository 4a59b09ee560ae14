package arrowio

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"math"
	"os"
	"slices"

	"github.com/batchc/batchc/columnar"
)

// partReader reads some tables of a part, a module at a time.
type partReader struct {
	manifest *manifest
	cursors  []*cursor
}

// cursor is a place in a table's file.
type cursor struct {
	file  *os.File
	index int // in the manifest
	next  chunkReader
	chunk *Table
	row   int // in the chunk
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
	c := &cursor{file: file, index: index, chunk: shape.emptyCopy()}
	r.cursors = append(r.cursors, c)
	return c.try(func() (err error) {
		c.next, err = r.manifest.Format.newReader(io.NewSectionReader(file, 0, size))
		return err
	})
}

func (c *cursor) try(call func() error) error {
	if err := guarded(call); errors.Is(err, io.EOF) {
		return damaged("%s has too few rows", c.file.Name())
	} else if err != nil {
		return damaged("%s: %v", c.file.Name(), err)
	}
	return nil
}

func (r *partReader) close() {
	for _, c := range r.cursors {
		_ = c.file.Close() // it was only read
	}
}

// read replaces the rows of each table by those of the part's next module.
func (r *partReader) read(module *manifestModule, into []*Table) error {
	for i, c := range r.cursors {
		into[i].reset()
		for _, column := range into[i].columns {
			const trusted = 1 << 22
			column.reserve(min(module.Rows[c.index], trusted))
		}
		for left := module.Rows[c.index]; left > 0; {
			if c.row == c.chunk.rows() {
				if err := c.try(c.advance); err != nil {
					return err
				}
			}
			n := min(left, c.chunk.rows()-c.row)
			into[i].appendRows(c.chunk, c.row, c.row+n)
			c.row, left = c.row+n, left-n
			if slices.ContainsFunc(into[i].columns, func(c *column) bool { return len(c.data) > math.MaxInt32 }) {
				return &columnar.Error{Cause: "more than 2 GiB of text in one column of a module", Unsupported: true}
			}
		}
	}
	return nil
}

func (c *cursor) advance() error {
	c.row = 0
	if err := c.next(c.chunk); err != nil {
		return err
	}
	for _, column := range c.chunk.columns {
		if column.rows() != c.chunk.rows() {
			return errors.New("its columns differ in length")
		}
		if column.storage == storesText {
			column.unescapeText()
		}
	}
	return nil
}

// Stored is a module's rows, as read from a dataset.
type Stored struct {
	About
	// Share is how much of the part comes before it.
	Share float64

	tables *irTables
	rows   int // of all tables
}

// Modules yields the part's modules in order. An error ends it.
func (p Part) Modules() iter.Seq2[*Stored, error] {
	return func(yield func(*Stored, error) bool) {
		_, shapes := newIRTables()
		r, err := p.openReader(shapes)
		if err != nil {
			yield(nil, err)
			return
		}
		defer r.close()
		for i := range r.manifest.Modules {
			s, err := r.stored(i)
			if !yield(s, err) || err != nil {
				return
			}
		}
	}
}

func (r *partReader) stored(i int) (*Stored, error) {
	module := &r.manifest.Modules[i]
	ir, tables := newIRTables()
	if err := r.read(module, tables); err != nil {
		return nil, err
	}
	t := &ir.Modules
	if t.rows() != 1 || t.module.wide[0] != module.ID {
		return nil, damaged("the manifest and the table of modules disagree")
	}
	s := &Stored{tables: ir, Share: float64(i) / float64(len(r.manifest.Modules)), About: About{
		Key: module.ID, Digest: module.Digest, Name: t.Name.textAt(0), Path: t.Path.textAt(0),
		Error: t.Error.textAt(0), Cause: t.Cause.textAt(0), CompileError: t.CompileError.textAt(0)}}
	if status := t.Status.textAt(0); status != statusOK {
		s.Status = cmp.Or(status, "error")
	}
	if properties := t.Properties.bytesAt(0); len(properties) > 0 && json.Unmarshal(properties, &s.Properties) != nil {
		return nil, damaged("a module's properties are not a JSON object of strings")
	}
	for _, t := range tables {
		s.rows += t.rows()
	}
	return s, nil
}
