package bitcode

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/batchc/batchc/kernels"
)

// source is the bytes that cursors read. Positions count bits.
type source struct {
	base  unsafe.Pointer
	limit uint64 // the first position from which eight bytes cannot be loaded
}

func newSource(data []byte) source {
	return source{unsafe.Pointer(unsafe.SliceData(data)), 8 * uint64(max(len(data)-7, 0))}
}

// peek returns at least 57 bits from pos on.
func (s source) peek(pos uint64) uint64 {
	if pos >= s.limit {
		panic(errTruncated)
	}
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(s.base, pos>>3))[:]) >> (pos & 7)
}

// block is the place of a block's content.
type block struct {
	id         uint32
	width      uint32 // of its abbreviation IDs
	start, end uint64
}

// The abbreviation IDs that every block has.
const (
	idEndBlock = iota
	idEnterBlock
	idDefineAbbrev
	idUnabbreviated
	idFirstAbbrev
)

// What cursor.next returns in place of a record's code.
const (
	endOfBlock = 1<<32 + iota
	subBlock
)

// cursor reads the records of one block at a time, and keeps its buffers from block to block.
type cursor struct {
	source
	block
	pos     uint64
	abbrevs []abbrev
	fields  []uint64 // storage for the current record
	blob    []byte   // the bytes that end the current record, if its abbreviation has any
	child   block    // the block that next last stepped over

	inherited int // how many of abbrevs come from the block information
	ops       []abbrevOp
	chars     []byte
}

// open starts on a block, given the abbreviations that all blocks of its kind inherit.
func (c *cursor) open(s source, b block, info *blockInfo) {
	if inherited := info.of(b.id); b.id != c.id || len(inherited) != c.inherited {
		c.abbrevs, c.inherited = append(c.abbrevs[:0], inherited...), len(inherited)
	}
	c.source, c.block, c.pos = s, b, b.start
	c.abbrevs, c.ops = c.abbrevs[:c.inherited], c.ops[:0]
	if c.fields == nil {
		c.fields = make([]uint64, maxAbbrevOps)
	}
}

// next returns the next record, whose fields are valid until the following call.
// It steps over a nested block, and returns subBlock with its place in c.child.
func (c *cursor) next() (code uint64, fields []uint64) {
	for {
		pos := c.pos
		if pos >= c.end {
			panic(errTruncated)
		}
		id := c.peek(pos) & (1<<(c.width&63) - 1)
		pos += uint64(c.width)
		if index := id - idFirstAbbrev; index < uint64(len(c.abbrevs)) {
			return c.abbreviated(&c.abbrevs[index], pos)
		}
		c.pos = pos
		switch id {
		case idUnabbreviated:
			return c.unabbreviated()
		case idEndBlock:
			if alignWord(pos) != c.end {
				panic(damaged("a block ends before its stated length"))
			}
			return endOfBlock, nil
		case idEnterBlock:
			c.stepOverBlock()
			return subBlock, nil
		case idDefineAbbrev:
			c.abbrevs = append(c.abbrevs, c.readAbbrev(c.id))
		default:
			panic(damaged("a record uses an abbreviation that is not defined"))
		}
	}
}

// records yields the records of a block that has no use for nested blocks.
func (c *cursor) records(yield func(code uint64, fields []uint64) bool) {
	for {
		code, fields := c.next()
		if code == endOfBlock || code != subBlock && !yield(code, fields) {
			return
		}
	}
}

func alignWord(pos uint64) uint64 { return (pos + 31) &^ 31 }

func (c *cursor) stepOverBlock() {
	id, width := c.vbr(8), c.vbr(4)
	c.pos = alignWord(c.pos)
	words := c.fixed(32)
	c.child = block{uint32(min(id, 1<<31)), uint32(width), c.pos, c.pos + 32*words}
	if width < 2 || width > 32 || c.child.end > c.end {
		panic(damaged("a block does not fit in the block around it"))
	}
	c.pos = c.child.end
}

func (c *cursor) fixed(width uint64) uint64 {
	value := c.peek(c.pos) & (1<<width - 1)
	c.pos += width
	return value
}

// vbr reads a number in chunks of this width, whose top bits say whether more follow.
func (c *cursor) vbr(width uint64) uint64 {
	var value uint64
	value, c.pos = c.vbrAt(c.pos, width)
	return value
}

func (s source) vbrAt(pos, width uint64) (value, end uint64) {
	more := uint64(1) << ((width - 1) & 63)
	for shift := uint64(0); shift < 64; shift += width - 1 {
		chunk := s.peek(pos)
		value |= chunk & (more - 1) << (shift & 63)
		pos += width
		if chunk&more == 0 {
			return value, pos
		}
	}
	panic(damaged("a number is wider than 64 bits"))
}

// vbr6Stops has the continuation bit of the first eight 6-bit chunks.
const vbr6Stops = 0x820820820820

// packVBR6 joins the payloads of up to eight chunks. It has no branch, because
// the lengths of operands are too irregular to predict.
func packVBR6(chunks uint64) uint64 {
	chunks = chunks&0x01f01f01f01f | chunks&0x7c07c07c07c0>>1
	chunks = chunks&0x0003ff0003ff | chunks&0x3ff0003ff000>>2
	return chunks&0xfffff | chunks>>24<<20
}

// readVBR6 fills out with numbers in 6-bit chunks, and returns the position after them.
func (s source) readVBR6(out []uint64, pos uint64) uint64 {
	for i := range out {
		word := s.peek(pos)
		stops := ^word & vbr6Stops
		if stops == 0 {
			out[i], pos = s.vbrAt(pos, 6)
			continue
		}
		out[i] = packVBR6(word & (stops ^ (stops - 1)))
		pos += uint64(bits.TrailingZeros64(stops)) + 1
	}
	return pos
}

// room returns storage for a record of count more fields after the kept ones,
// having checked that the block can hold them at width bits each.
func (c *cursor) room(kept int, count, width, pos uint64) []uint64 {
	if pos > c.end || count > c.end || count*width > c.end-pos {
		panic(errTruncated)
	}
	total := kept + int(count)
	if total > len(c.fields) {
		old := c.fields[:kept]
		c.fields = kernels.Resize(c.fields, max(total, 2*len(c.fields)))
		copy(c.fields, old)
	}
	return c.fields[:total]
}

func (c *cursor) unabbreviated() (code uint64, fields []uint64) {
	var head [2]uint64
	pos := c.readVBR6(head[:], c.pos)
	fields = c.room(0, head[1], 6, pos)
	c.pos, c.blob = c.readVBR6(fields, pos), nil
	return uint64(uint32(head[0])), fields
}

// text returns the characters that end the current record: its blob, or else
// these fields. They are valid until the next record.
func (c *cursor) text(fields []uint64) []byte {
	if len(fields) == 0 {
		return c.blob
	}
	c.chars = kernels.Resize(c.chars, len(fields))
	for i, char := range fields {
		c.chars[i] = byte(char)
	}
	return c.chars
}

// unrotate decodes a signed number, whose sign is in its lowest bit.
func unrotate(field uint64) int64 {
	if field == 1 {
		return -1 << 63
	}
	sign := -int64(field & 1)
	return (int64(field>>1) ^ sign) - sign
}

// skipDefinitions takes in the abbreviations defined before the next record, so that pos is its start.
func (c *cursor) skipDefinitions() {
	for c.pos < c.end && c.peek(c.pos)&(1<<c.width-1) == idDefineAbbrev {
		c.pos += uint64(c.width)
		c.abbrevs = append(c.abbrevs, c.readAbbrev(c.id))
	}
}

// nextBlock passes over records up to the next nested block.
func (c *cursor) nextBlock() (block, bool) {
	for {
		if code, _ := c.next(); code == subBlock || code == endOfBlock {
			return c.child, code == subBlock
		}
	}
}
