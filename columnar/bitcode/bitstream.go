package bitcode

import (
	"encoding/binary"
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

const peekBits = 57

// peek returns at least peekBits bits from pos on.
func (s source) peek(pos uint64) uint64 {
	if pos >= s.limit {
		panic(errTruncated)
	}
	return s.load(pos)
}

// load is peek for a position that is known to be below the limit.
func (s source) load(pos uint64) uint64 {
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
	stop    uint64 // no record starts from here on
	idMask  uint64
	abbrevs []abbrev
	fields  []uint64 // storage for the current record
	blob    []byte   // the bytes that ended the latest record to have any
	blobEnd uint64   // where that record ended
	child   block    // the block that next last stepped over

	info      *blockInfo
	inherited int // how many of abbrevs come from there
	ops       []abbrevOp
	chars     []byte
}

// open starts on a block, given the abbreviations that all blocks of its kind inherit.
func (c *cursor) open(s source, b block, info *blockInfo) {
	if b.id != c.id || info != c.info {
		c.abbrevs = append(c.abbrevs[:0], info.of(b.id)...)
		c.info, c.inherited = info, len(c.abbrevs)
	}
	c.source, c.block, c.pos, c.blobEnd = s, b, b.start, 0
	c.stop, c.idMask = min(b.end, s.limit), 1<<b.width-1
	c.abbrevs, c.ops = c.abbrevs[:c.inherited], c.ops[:0]
	if c.fields == nil {
		c.fields = make([]uint64, firstField+maxAbbrevOps+windowNumbers)
	}
}

// next returns the next record, whose fields are valid until the following call.
// It steps over a nested block, and returns subBlock with its place in c.child.
func (c *cursor) next() (code uint64, fields []uint64) {
	pos := c.pos
	if pos >= c.stop {
		panic(errTruncated)
	}
	word := c.load(pos)
	index := word&c.idMask - idFirstAbbrev
	pos += uint64(c.width)
	if index >= uint64(len(c.abbrevs)) {
		if index != 1<<64-idFirstAbbrev+idUnabbreviated {
			return c.control(index+idFirstAbbrev, pos)
		}
		end := c.readCounted(pos, 0, 1)
		record := c.fields[:end]
		return uint64(uint32(record[0])), record[firstField:]
	}
	// This is shortPlan at work. It stands here because a call would cost a tenth of the reader's time.
	plan := &c.abbrevs[index]
	short, out := &plan.short, (*[8]uint64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(c.fields)), 8*firstField))
	word >>= c.width & 63
	used, leading := short.fixedBits, short.leading&3
	if leading > 0 {
		w, payloads := &windows[windowKey(word)], pack(word)
		out[0], out[1], out[2] = payloads&w.masks[0], w.number(payloads, 1), w.number(payloads, 2)
		end := uint64(w.ends[leading])
		word, used = word>>(end&63), used+end
	}
	if used+uint64(c.width) > peekBits || word&short.overflow != 0 {
		return c.abbreviated(plan, pos)
	}
	c.pos = pos + used
	out[leading] = word & short.masks[0]
	out[leading+1] = word >> (short.shifts[1] & 63) & short.masks[1]
	out[leading+2] = word >> (short.shifts[2] & 63) & short.masks[2]
	if plan.tail != encLiteral {
		return plan.code, c.readTail(plan)
	}
	return plan.code, out[:short.count&7]
}

// control acts on an abbreviation ID that starts no record.
func (c *cursor) control(id, pos uint64) (code uint64, fields []uint64) {
	switch id {
	case idEndBlock:
		if alignWord(pos) != c.end {
			panic(damaged("a block ends before its stated length"))
		}
		return endOfBlock, nil
	case idEnterBlock:
		c.pos = pos
		c.stepOverBlock()
		return subBlock, nil
	case idDefineAbbrev:
		c.skipDefinitions()
		return c.next()
	}
	panic(damaged("a record uses an abbreviation that is not defined"))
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

// firstField is where a record's fields start in cursor.fields, after room for its code and their count.
const firstField = 2

func (c *cursor) reserveFields(count uint64) {
	if count > uint64(len(c.fields)) {
		c.fields = stretch(c.fields, max(int(count), 2*len(c.fields)))
	}
}

// checkFits refuses a count of items that the rest of the block cannot hold.
func (c *cursor) checkFits(count, width, pos uint64) {
	if pos > c.end || count > c.end || count*width > c.end-pos {
		panic(errTruncated)
	}
}

// text returns the characters that end the current record: its blob, or else
// these fields. They are valid until the next record.
func (c *cursor) text(fields []uint64) []byte {
	if len(fields) == 0 && c.blobEnd == c.pos {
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
	for c.pos < c.end && c.peek(c.pos)&c.idMask == idDefineAbbrev {
		c.pos += uint64(c.width)
		c.abbrevs = withAbbrev(c.abbrevs, c.readAbbrev(c.id))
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
