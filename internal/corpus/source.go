package corpus

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
)

const unknownSize = -1

// source is an open file, member or stream, at its start.
type source struct {
	io.Reader
	size int64
	file *os.File // set if it is a whole regular file
}

func openSource(name string) (*source, io.Closer, error) {
	file, err := os.OpenFile(name, os.O_RDONLY, 0)
	if err != nil {
		return nil, nil, err
	}
	s := &source{Reader: file, size: unknownSize}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		s.size, s.file = info.Size(), file
	}
	return s, file, nil
}

// headSize is as much as it takes to tell the formats apart: one tar header.
const headSize = 512

// head returns the first bytes, without consuming them.
func (s *source) head() (head []byte, err error) {
	if s.file != nil {
		head = make([]byte, headSize)
		var n int
		n, err = s.file.ReadAt(head, 0)
		head = head[:n]
	} else {
		buffered := bufio.NewReaderSize(s.Reader, headSize)
		s.Reader = buffered
		head, err = buffered.Peek(headSize)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// readAll returns the content. A member's stated size is not trusted with more
// than a little memory before its bytes have arrived.
func (s *source) readAll() ([]byte, error) {
	const trusted = 16 << 20
	switch {
	case s.size > MaxModuleSize:
		return nil, errTooLarge
	case s.file != nil || s.size != unknownSize && s.size <= trusted:
		data := make([]byte, s.size)
		_, err := io.ReadFull(s, data)
		return data, err
	}
	data, err := io.ReadAll(io.LimitReader(s, MaxModuleSize+1))
	switch {
	case err == nil && int64(len(data)) > MaxModuleSize:
		err = errTooLarge
	case err == nil && int64(len(data)) < s.size:
		err = io.ErrUnexpectedEOF
	}
	return data, err
}

// randomAccess returns the content for a format that is not read front to back.
func (s *source) randomAccess() (*io.SectionReader, error) {
	if s.file != nil {
		return io.NewSectionReader(s.file, 0, s.size), nil
	}
	data, err := s.readAll()
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// mapFrom is the size from which mapping a file is cheaper than copying it.
const mapFrom = 1 << 20

// fill gives an entry the content of a source.
func (e *Entry) fill(s *source) (err error) {
	e.loaded = true
	if s.file != nil && s.size >= mapFrom && s.size <= MaxModuleSize {
		if e.data, e.mapped = mapFile(s.file, int(s.size)); e.mapped {
			return nil
		}
	}
	e.data, err = s.readAll()
	return withoutPath(err)
}

func (e *Entry) load() error {
	s, closer, err := openSource(e.File)
	if err != nil {
		return withoutPath(err)
	}
	defer closer.Close()
	return e.fill(s)
}
