package object

import (
	"encoding/binary"
	"slices"
)

// reloc is a field that depends on the address of a symbol.
type reloc struct {
	offset uint32 // in its stream
	symbol Symbol
	addend int32
	relocForm
}

// relocForm is a struct of its own because Go keeps only structs of up to four fields in registers.
type relocForm struct {
	kind  RelocKind
	flags relocFlags
}

func newReloc(offset int, kind RelocKind, symbol Symbol, addend int32) reloc {
	return reloc{uint32(offset), symbol, addend, relocForm{kind: kind}}
}

// relocFlags record what resolving a relocation decided.
type relocFlags uint8

const (
	relocApplied    relocFlags = 1 << iota // the field holds its value, and the linker need not know
	relocBySection                         // it names the symbol's section, with the symbol's offset added
	relocWideAddend                        // addend indexes layout.addends
)

// stream is bytes with their relocations, on their way to one or more sections.
type stream struct {
	data   []byte
	relocs []reloc
}

// extent is a part of a stream.
type extent struct {
	start, end           uint32
	firstReloc, endReloc uint32
}

func (e extent) size() uint64 { return uint64(e.end - e.start) }

func (s *stream) reset() { s.data, s.relocs = s.data[:0], s.relocs[:0] }

func (s *stream) clone() stream { return stream{slices.Clone(s.data), slices.Clone(s.relocs)} }

// mark returns an empty extent at the end of the stream.
func (s *stream) mark() extent {
	return extent{uint32(len(s.data)), uint32(len(s.data)), uint32(len(s.relocs)), uint32(len(s.relocs))}
}

// since returns what has been appended after a mark.
func (s *stream) since(mark extent) extent {
	return extent{mark.start, uint32(len(s.data)), mark.firstReloc, uint32(len(s.relocs))}
}

func (s *stream) whole() extent { return s.since(extent{}) }

// truncate removes what has been appended after a mark.
func (s *stream) truncate(mark extent) {
	s.data, s.relocs = s.data[:mark.start], s.relocs[:mark.firstReloc]
}

func (s *stream) bytes(data ...byte) { s.data = append(s.data, data...) }
func (s *stream) uint32(n uint32)    { s.data = binary.LittleEndian.AppendUint32(s.data, n) }
func (s *stream) uleb(n uint64)      { s.data = binary.AppendUvarint(s.data, n) }
func (s *stream) sleb(n int64)       { s.data = appendSLEB(s.data, n) }
func (s *stream) cString(text string) {
	s.data = append(append(s.data, text...), 0)
}

// number appends the low size bytes of n.
func (s *stream) number(n uint64, size int) {
	s.data = binary.LittleEndian.AppendUint64(s.data, n)[:len(s.data)+size]
}

// field appends a relocated field of a size class.
func (s *stream) field(kinds *[4]RelocKind, class int, symbol Symbol, addend int32) {
	s.relocs = append(s.relocs, newReloc(len(s.data), kinds[class], symbol, addend))
	s.number(0, 1<<class)
}

// beginLength appends a 32-bit length, which endLength sets to that of what follows it.
func (s *stream) beginLength() (at int) {
	s.uint32(0)
	return len(s.data) - 4
}

func (s *stream) endLength(at int) {
	binary.LittleEndian.PutUint32(s.data[at:], uint32(len(s.data)-at-4))
}

func appendSLEB(out []byte, n int64) []byte {
	for n < -64 || n >= 64 {
		out = append(out, byte(n)|0x80)
		n >>= 7
	}
	return append(out, byte(n)&0x7f)
}
