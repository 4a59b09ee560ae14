package bitcode

import (
	"bytes"
	"encoding/binary"

	"github.com/batchc/batchc/columnar"
)

const (
	magic        = "BC\xc0\xde"
	wrapperMagic = "\xde\xc0\x17\x0b"
	// A wrapper holds its magic, a version, the stream's offset and size, and a processor type.
	wrapperSize = 20
)

// Is reports whether data starts like bitcode, plain or wrapped.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte(magic)) || bytes.HasPrefix(data, []byte(wrapperMagic))
}

// Split returns the modules of a stream that may hold several, each fit for [Read].
// They may be concatenated with zero padding, as in the .llvmbc section of a linked
// program, or share one string table, as in a split LTO unit; only the latter are
// copied. On an error, the modules before the damage are returned too.
func Split(data []byte) (modules [][]byte, err error) {
	defer columnar.Catch(&err)
	for data = skipPadding(data); len(data) > 0; data = skipPadding(data) {
		var f file
		f, data = scanFile(data)
		if len(f.modules) == 1 {
			modules = append(modules, f.data)
			continue
		}
		if len(f.modules) > 2 && len(f.modules)*len(f.bytesOf(f.modules[0].strings)) > maxExpansion*len(f.data) {
			panic(unsupported("%d modules that share a string table", len(f.modules)))
		}
		for _, m := range f.modules {
			modules = append(modules, bytes.Join([][]byte{
				[]byte(magic), f.bytesOf(m.identification), f.bytesOf(m.module), f.bytesOf(m.strings),
			}, nil))
		}
	}
	return modules, nil
}

// skipPadding passes over what linkers and archivers put after a module.
func skipPadding(data []byte) []byte { return bytes.TrimLeft(data, "\x00\n") }

// file is one magic number and the top-level blocks after it.
type file struct {
	data    []byte
	modules []moduleBlocks
	symbols block
}

// moduleBlocks are the top-level blocks of one module. An absent block is zero.
type moduleBlocks struct{ identification, module, strings block }

// bytesOf returns a top-level block with its header.
func (f *file) bytesOf(b block) []byte {
	if b.end == 0 {
		return nil
	}
	return f.data[b.start/8-8 : b.end/8]
}

// scanFile finds the blocks of the first file in data, and returns what follows it.
func scanFile(data []byte) (f file, rest []byte) {
	if !bytes.HasPrefix(data, []byte(wrapperMagic)) {
		return scanBlocks(data)
	}
	if len(data) < wrapperSize {
		panic(damaged("the wrapper is cut short"))
	}
	offset, size := uint64(binary.LittleEndian.Uint32(data[8:])), uint64(binary.LittleEndian.Uint32(data[12:]))
	if offset+size > uint64(len(data)) {
		panic(damaged("the file is shorter than its wrapper says"))
	}
	f, _ = scanBlocks(data[offset : offset+size])
	return f, data[offset+size:]
}

func scanBlocks(data []byte) (f file, rest []byte) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		panic(&columnar.Error{Cause: "not LLVM bitcode"})
	}
	var identification block
	end, served := uint64(len(magic)), 0
	// A top-level header is two words: the abbreviation ID, block ID and width, then the length.
	for end+8 <= uint64(len(data)) && data[end]&3 == idEnterBlock {
		head, words := binary.LittleEndian.Uint32(data[end:]), binary.LittleEndian.Uint32(data[end+4:])
		b := block{id: head >> 2 & 0xff, width: head >> 10, start: 8 * (end + 8)}
		b.end = b.start + 32*uint64(words)
		if end = b.end / 8; end > uint64(len(data)) {
			panic(damaged("the file is cut short"))
		}
		if b.width < 2 || b.width > 7 {
			panic(damaged("a top-level block has a bad header"))
		}
		switch b.id {
		case blockIdentification:
			identification = b
		case blockModule:
			f.modules = append(f.modules, moduleBlocks{identification: identification, module: b})
			identification = block{}
		case blockSymbolTable:
			f.symbols = b
		case blockStringTable:
			for ; served < len(f.modules); served++ {
				f.modules[served].strings = b
			}
		}
	}
	if len(f.modules) == 0 {
		panic(damaged("the file holds no module"))
	}
	f.data = data[:end]
	return f, data[end:]
}

// sourceFor returns a source that can read a top-level block to its end. Loads
// take eight bytes, so a block at the very end of the file is read from a copy.
func (f *file) sourceFor(b block) source {
	if end := b.end / 8; end+8 > uint64(len(f.data)) {
		return newSource(append(f.data[:end:end], make([]byte, 8)...))
	}
	return newSource(f.data)
}

// stringTable returns the blob in which globals find their names.
func (f *file) stringTable(b block) []byte {
	if b.end == 0 {
		return nil
	}
	// Only the header before the blob is read by loads, so a long table needs no copy.
	const longerThanHeader = 64 * 8
	s := newSource(f.data)
	if b.end-b.start < longerThanHeader {
		copied := append(bytes.Clone(f.data[b.start/8:b.end/8]), make([]byte, 8)...)
		s, b.start, b.end = newSource(copied), 0, b.end-b.start
	}
	var c cursor
	c.open(s, b, nil)
	c.next()
	return c.text(nil)
}
