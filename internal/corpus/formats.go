package corpus

import (
	"bytes"
	"debug/elf"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/batchc/batchc/columnar/bitcode"
)

// open visits a file by its content.
func (w *walker) open(at place) {
	s, closer, err := openSource(at.name)
	if err != nil {
		w.fail(at, err)
		return
	}
	defer closer.Close()
	defer w.reading(at.name)()
	if s.size > 0 {
		w.fraction = func() float64 {
			offset, _ := s.file.Seek(0, io.SeekCurrent)
			return float64(offset) / float64(s.size)
		}
	}
	w.expand(at, s)
	w.fraction = nil
}

// expand visits a module, or the modules in a container.
func (w *walker) expand(at place, s *source) {
	head, err := s.head()
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case err != nil:
	case at.depth > MaxDepth:
		err = fmt.Errorf("containers nest deeper than the limit of %d", MaxDepth)
	case isTar(head):
		err = w.tar(at, s)
	case bitcode.Is(head):
		w.module(at, s)
	case starts(elf.ELFMAG):
		w.elf(at, s)
	case starts(arMagic), starts(thinMagic):
		err = w.archive(at, s)
	case starts("PAR1"):
		err = w.parquet(at, s)
	case starts("\x1f\x8b"):
		var plain *gzip.Reader
		if plain, err = gzip.NewReader(s); err == nil {
			w.decompressed(at, plain)
		}
	case new(zstd.Header).Decode(head) == nil:
		var plain *zstd.Decoder
		if plain, err = zstd.NewReader(s, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<31)); err == nil {
			w.decompressed(at, plain)
			plain.Close()
		}
	case !at.optional:
		w.module(at, s)
	}
	if err != nil {
		w.fail(at, err)
	}
}

func (w *walker) decompressed(at place, plain io.Reader) {
	at.depth++
	w.expand(at, &source{Reader: plain, size: unknownSize})
}

// module visits bitcode or text.
func (w *walker) module(at place, s *source) {
	if !w.owns(&at) {
		return
	}
	e := &Entry{}
	if s.file != nil {
		e.File = at.name
	}
	if e.err = e.fill(s); e.err == nil && bitcode.Is(e.data) {
		if modules, err := bitcode.Split(e.data); len(modules) > 1 {
			w.emitAll(at, modules, err)
			e.Close()
			return
		}
	}
	w.emit(at, e)
}

// emitAll yields copies of several modules of one file, and the damage that follows them.
func (w *walker) emitAll(at place, modules [][]byte, damage error) {
	for i, data := range modules {
		member := at
		if len(modules) > 1 {
			member, _ = at.member(strconv.Itoa(i))
		}
		w.emit(member, &Entry{data: bytes.Clone(data), loaded: true})
	}
	if damage != nil {
		w.emit(at, &Entry{err: damage})
	}
}

// elf visits the bitcode that -fembed-bitcode, -ffat-lto-objects or rustc put in
// an object, or that a linker gathered from such objects.
func (w *walker) elf(at place, s *source) {
	if !w.owns(&at) {
		return
	}
	data, err := embeddedBitcode(s)
	if err != nil {
		w.emit(at, &Entry{err: fmt.Errorf("damaged ELF file: %w", err)})
		return
	}
	modules, err := bitcode.Split(data)
	if len(modules) == 0 && err == nil {
		w.found--
	}
	w.emitAll(at, modules, err)
}

func embeddedBitcode(s *source) ([]byte, error) {
	content, err := s.randomAccess()
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(content)
	if err != nil {
		return nil, err
	}
	for _, section := range file.Sections {
		if section.Name == ".llvmbc" || section.Name == ".llvm.lto" {
			if section.Size > MaxModuleSize {
				return nil, errTooLarge
			}
			return section.Data()
		}
	}
	return nil, nil
}
