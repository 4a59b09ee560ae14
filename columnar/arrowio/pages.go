package arrowio

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
)

// This file encodes and decodes what Parquet's pages hold. The library does the
// rest of the format, but goes through pages a value at a time, which took most of an export.

var errPage = errors.New("a page is not as batchc writes one")

type integer interface{ int16 | int32 | int64 }

// deltaBlock is how many differences share a width.
const deltaBlock = 128

// appendDeltas appends numbers of so many bits as DELTA_BINARY_PACKED. It packs whole
// bytes, and its bias depends on the width alone, so that the compressor finds what repeats.
func appendDeltas[T integer](page []byte, values []T, size int) []byte {
	page = append(binary.AppendUvarint(page, deltaBlock), 1) // one miniblock in each block
	page = binary.AppendUvarint(page, uint64(len(values)))
	if len(values) == 0 {
		return append(page, 0)
	}
	previous := values[0]
	page = binary.AppendVarint(page, int64(previous))
	var deltas [deltaBlock]int64
	for block := range slices.Chunk(values[1:], deltaBlock) {
		first, varies, magnitudes := int64(block[0]-previous), int64(0), int64(0)
		for i, value := range block {
			delta := int64(value - previous)
			deltas[i%deltaBlock], previous = delta, value
			varies, magnitudes = varies|(delta^first), magnitudes|(delta^delta>>63)
		}
		if varies == 0 {
			page = append(binary.AppendVarint(page, first), 0)
			continue
		}
		width := bits.Len64(uint64(magnitudes))/8 + 1
		if width > 4 {
			width = size / 8 // not every reader takes what lies between
		}
		bias := int64(-1) << (8*width - 1)
		page = append(binary.AppendVarint(page, bias), byte(8*width))
		clear(deltas[len(block):])
		packed := extend(&page, deltaBlock*width+8)
		for i, delta := range &deltas {
			binary.LittleEndian.PutUint64(packed[i*width:], uint64(delta-bias))
		}
		page = page[:len(page)-8]
	}
	return page
}

// pageReader consumes the bytes of a page. It panics if they run out.
type pageReader []byte

func (p *pageReader) take(n int) []byte {
	taken := (*p)[:n:len(*p)]
	*p = (*p)[n:]
	return taken
}

func (p *pageReader) unsigned() uint64 {
	value, n := binary.Uvarint(*p)
	if n <= 0 {
		panic(errPage)
	}
	p.take(n)
	return value
}

func (p *pageReader) signed() int64 {
	zigzag := p.unsigned()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// prefixed takes bytes that follow their length.
func (p *pageReader) prefixed() []byte {
	return p.take(int(binary.LittleEndian.Uint32(p.take(4))))
}

func appendPrefixed[T string | []byte](page []byte, value T) []byte {
	return append(binary.LittleEndian.AppendUint32(page, uint32(len(value))), value...)
}

// readDeltas undoes appendDeltas.
func readDeltas[T integer](p *pageReader, values []T) {
	if p.unsigned() != deltaBlock || p.unsigned() != 1 || p.unsigned() != uint64(len(values)) {
		panic(errPage)
	}
	value := T(p.signed())
	if len(values) == 0 {
		return
	}
	values[0] = value
	var packed [8*deltaBlock + 8]byte
	for block := range slices.Chunk(values[1:], deltaBlock) {
		bias, width := T(p.signed()), int(p.take(1)[0])
		if width%8 != 0 || width > 64 {
			panic(errPage)
		}
		copy(packed[:], p.take(deltaBlock*width/8))
		mask := uint64(1)<<width - 1
		for i := range block {
			value += bias + T(binary.LittleEndian.Uint64(packed[uint(i*width)/8%(8*deltaBlock):])&mask)
			block[i] = value
		}
	}
}

// Levels and dictionary indexes are in runs, each of one repeated value or of values that are packed in eights.

func appendRepeatedRun(page []byte, count int, value byte) []byte {
	return append(binary.AppendUvarint(page, uint64(count)<<1), value)
}

// appendPackedRun appends so many values of a width in bits, which are packed already.
func appendPackedRun(page []byte, count, width int, packed []byte) []byte {
	eights := (count + 7) / 8
	page = append(binary.AppendUvarint(page, uint64(eights)<<1|1), packed...)
	return append(page, make([]byte, eights*width-len(packed))...)
}

// readRuns fills values from runs of a width of up to 16 bits.
func readRuns[T byte | uint16](p pageReader, width int, values []T) {
	for len(values) > 0 {
		header := p.unsigned()
		count := int(header >> 1)
		if header&1 == 0 {
			var value [2]byte
			copy(value[:], p.take((width+7)/8))
			count = min(count, len(values))
			fill(values[:count], T(binary.LittleEndian.Uint16(value[:])))
		} else {
			packed := p.take(count * width)
			count = min(8*count, len(values))
			unpack(packed, width, values[:count])
		}
		values = values[count:]
	}
}

func unpack[T byte | uint16](packed []byte, width int, values []T) {
	if width == 8 {
		for i, value := range packed[:len(values)] {
			values[i] = T(value)
		}
		return
	}
	held, have := uint32(0), 0
	for i := range values {
		for ; have < width; have += 8 {
			held, packed = held|uint32(packed[0])<<have, packed[1:]
		}
		values[i], held, have = T(held&(1<<width-1)), held>>width, have-width
	}
}
