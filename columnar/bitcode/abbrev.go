package bitcode

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/batchc/batchc/kernels"
)

const (
	// maxAbbrevOps bounds the fields that a record gets without spending bits on them.
	maxAbbrevOps = 64
	// maxAbbrevs bounds the work of opening a block.
	maxAbbrevs = 256
)

// encoding says how an abbreviation stores a field, numbered as in bitcode.
type encoding uint8

const (
	encLiteral encoding = iota
	encFixed
	encVBR
	encArray
	encChar6
	encBlob
	encText // an array that is decoded to bytes, not to fields
	// encMisplaced is an array or a blob that is not last. Zig defines such an abbreviation, and never uses it.
	encMisplaced
)

// abbrevOp decodes one field. A field of no width is a literal.
type abbrevOp struct {
	// more has the top bits of a number's first chunks, and stop the top bit of a fixed field.
	more, stop uint64
	// payloads[i] is where chunk i lies in the value. The first is all of a fixed field.
	payloads [4]uint64
	literal  uint64
	width    uint8
	kind     encoding
}

// sizedOp returns the op for a field of this encoding and width, from 1 to 32 bits.
func sizedOp(kind encoding, width uint64) abbrevOp {
	op := abbrevOp{kind: kind, width: uint8(width)}
	switch kind {
	case encFixed:
		op.stop, op.payloads[0] = 1<<(width-1), 1<<width-1
	case encChar6:
		op.payloads[0] = 1<<width - 1
	default:
		for i := uint64(0); i < uint64(len(op.payloads)) && (i+1)*width <= peekBits; i++ {
			op.more |= 1 << ((i+1)*width - 1)
			op.payloads[i] = (1<<(width-1) - 1) << (i * (width - 1))
		}
	}
	return op
}

func (op *abbrevOp) isVBR6() bool { return op.kind == encVBR && op.width == 6 }

// abbrev is the plan for decoding an abbreviated record.
type abbrev struct {
	scalars  []abbrevOp // the code comes first, unless it is a literal
	code     uint64
	hasCode  bool
	isUnread bool     // nothing looks at the fields
	tail     encoding // encLiteral for none
	element  abbrevOp
	short    shortPlan
}

// shortPlan decodes the scalars of a record from one load and without a branch.
// It serves the shape that most instructions have: up to three numbers in 6-bit
// chunks, then up to three fixed fields. A number in other chunks counts as fixed
// as long as it needs only one.
type shortPlan struct {
	fixedBits      uint64 // more than a load holds if the record has another shape
	overflow       uint64 // the bits that ask for another chunk
	masks          [3]uint64
	shifts         [3]uint8
	leading, count uint // numbers in 6-bit chunks, and all fields
}

func (plan *abbrev) makeShortPlan() {
	short := shortPlan{count: uint(len(plan.scalars))}
	ops := plan.scalars
	for ; len(ops) > 0 && ops[0].isVBR6() && short.leading < 3; ops = ops[1:] {
		short.leading++
	}
	plan.short.fixedBits = 64
	for i, op := range ops {
		if i == len(short.masks) || op.kind == encChar6 || op.width == 0 {
			return
		}
		short.masks[i], short.shifts[i] = op.payloads[0], uint8(short.fixedBits)
		if short.fixedBits += uint64(op.width); op.kind != encFixed {
			short.overflow |= 1 << (short.fixedBits - 1)
		}
	}
	if plan.hasCode {
		plan.short = short
	}
}

func withAbbrev(abbrevs []abbrev, plan abbrev) []abbrev {
	if len(abbrevs) >= maxAbbrevs {
		panic(unsupported("over %d abbreviations for one block", maxAbbrevs))
	}
	return append(abbrevs, plan)
}

func (c *cursor) readAbbrevOp() abbrevOp {
	if c.fixed(1) == 1 {
		return abbrevOp{literal: c.vbr(8)}
	}
	switch kind := encoding(c.fixed(3)); kind {
	case encArray, encBlob:
		return abbrevOp{kind: kind}
	case encChar6:
		return sizedOp(kind, 6)
	case encFixed, encVBR:
		width := c.vbr(5)
		switch {
		case width > 32 || kind == encVBR && width == 1:
			panic(damaged("an abbreviation has a field of %d bits", width))
		case width == 0:
			return abbrevOp{}
		}
		return sizedOp(kind, width)
	}
	panic(damaged("an abbreviation has an unknown encoding"))
}

// readAbbrev reads the definition of an abbreviation for blocks with this ID.
func (c *cursor) readAbbrev(blockID uint32) abbrev {
	count := c.vbr(5)
	if count > maxAbbrevOps {
		panic(damaged("an abbreviation has over %d fields", maxAbbrevOps))
	}
	if cap(c.ops)-len(c.ops) < int(count) {
		c.ops = make([]abbrevOp, 0, max(int(count), 2*cap(c.ops))) // earlier plans keep the old storage
	}
	var plan abbrev
	first := len(c.ops)
	for ; count > 0; count-- {
		switch op := c.readAbbrevOp(); {
		case plan.tail == encMisplaced:
		case op.kind == encArray && count == 2:
			plan.tail, plan.element = encArray, c.readAbbrevOp()
			if count--; plan.element.width == 0 {
				panic(damaged("an abbreviation has an array of empty elements"))
			}
		case op.kind == encBlob && count == 1:
			plan.tail = encBlob
		case op.kind == encArray || op.kind == encBlob:
			plan.tail = encMisplaced
		default:
			c.ops = append(c.ops, op)
		}
	}
	if plan.scalars = c.ops[first:]; len(plan.scalars) == 0 {
		panic(damaged("an abbreviation has no code"))
	}
	if head := plan.scalars[0]; head.width == 0 {
		plan.code, plan.hasCode, plan.scalars = uint64(uint32(head.literal)), true, plan.scalars[1:]
	}
	isString := blockID == blockConstants && (plan.code == constString || plan.code == constCString)
	if isString && plan.tail == encArray && len(plan.scalars) == 0 && plan.element.width <= 8 &&
		(plan.element.kind == encFixed || plan.element.kind == encChar6) {
		plan.tail = encText
	}
	plan.isUnread = plan.hasCode && plan.tail == encLiteral && isUnread(blockID, plan.code)
	plan.makeShortPlan()
	return plan
}

// isUnread reports the commonest records of the debug information that the reader drops.
func isUnread(blockID uint32, code uint64) bool {
	return blockID == blockFunction && code == funcDebugSimpleValue || blockID == blockMetadata && code == metaLocation
}

// endOf returns the bits up to and including the lowest that is set, or 65 if none is.
func endOf(stops uint64) uint64 { return uint64(bits.TrailingZeros64(stops)) + 1 }

const char6 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

// abbreviated decodes the record whose fields start at pos.
func (c *cursor) abbreviated(plan *abbrev, pos uint64) (code uint64, fields []uint64) {
	s, ops := c.source, plan.scalars
	if plan.isUnread {
		c.pos = s.skipFields(ops, pos)
		return plan.code, nil
	}
	fields = c.fields[firstField:][:len(ops)]
	word, loadedEnd := s.peek(pos), pos+peekBits
	for i := range ops {
		op := &ops[i]
		stops := ^word&op.more | op.stop
		width := endOf(stops)
		if pos+width > loadedEnd {
			word, loadedEnd = s.peek(pos), pos+peekBits
			if stops = ^word&op.more | op.stop; stops == 0 {
				fields[i], pos = s.rareField(op, pos)
				loadedEnd = 0
				continue
			}
			width = endOf(stops)
		}
		chunks := word & (stops ^ (stops - 1))
		fields[i] = chunks&op.payloads[0] | chunks>>1&op.payloads[1] | chunks>>2&op.payloads[2] | chunks>>3&op.payloads[3]
		word, pos = word>>(width&63), pos+width
	}
	c.pos = pos
	if plan.tail != encLiteral {
		fields = c.readTail(plan)
	}
	if !plan.hasCode {
		return uint64(uint32(fields[0])), fields[1:]
	}
	return plan.code, fields
}

// skipFields returns the end of the fields that start at pos.
func (s source) skipFields(ops []abbrevOp, pos uint64) (end uint64) {
	for i := range ops {
		if stops := ^s.peek(pos)&ops[i].more | ops[i].stop; stops != 0 {
			pos += endOf(stops)
		} else {
			_, pos = s.rareField(&ops[i], pos)
		}
	}
	return pos
}

func (s source) rareField(op *abbrevOp, pos uint64) (value, end uint64) {
	switch op.kind {
	case encLiteral:
		return op.literal, pos
	case encChar6:
		return uint64(char6[s.peek(pos)&63]), pos + 6
	}
	return s.vbrAt(pos, uint64(op.width))
}

// readTail reads the array or blob that follows the scalars, and returns all the fields.
func (c *cursor) readTail(plan *abbrev) []uint64 {
	next := uint64(firstField + len(plan.scalars))
	if plan.tail == encArray && plan.element.isVBR6() {
		// The count is read over the last scalar, so that the elements follow that.
		last := c.fields[next-1]
		end := c.readCounted(c.pos, next-1, next-1)
		c.fields[next-1] = last
		return c.fields[firstField:end]
	}
	count, pos := c.vbrAt(c.pos, 6)
	element, width := &plan.element, uint64(plan.element.width)
	switch plan.tail {
	case encMisplaced:
		panic(damaged("an abbreviation has fields after its array or blob"))
	case encBlob:
		pos = alignWord(pos)
		c.checkFits(count, 8, pos)
		c.blob, c.pos = unsafe.Slice((*byte)(unsafe.Add(c.base, pos/8)), count), alignWord(pos+8*count)
		c.blobEnd = c.pos
	case encText:
		c.readText(element, count, pos)
	default:
		c.checkFits(count, width, pos)
		c.reserveFields(next + count)
		c.pos = c.readElements(c.fields[next:next+count], element, pos)
		next += count
	}
	return c.fields[firstField:next]
}

func (s source) readElements(out []uint64, element *abbrevOp, pos uint64) (end uint64) {
	for i := range out {
		if element.kind == encFixed {
			out[i], pos = s.peek(pos)&element.payloads[0], pos+uint64(element.width)
		} else {
			out[i], pos = s.rareField(element, pos)
		}
	}
	return pos
}

// readText decodes an array of characters into c.blob.
func (c *cursor) readText(element *abbrevOp, count, pos uint64) {
	s, width := c.source, uint64(element.width)
	fours, twos, ones := uint64(1)<<(4*width)-1, (uint64(1)<<(2*width)-1)*0x100000001, element.payloads[0]*0x1000100010001
	c.checkFits(count, width, pos)
	c.pos, c.blobEnd = pos+count*width, pos+count*width
	// One load yields seven characters.
	chars := kernels.Resize(c.chars, int(count)+7)
	for rest := chars; len(rest) > 7; rest = rest[7:] {
		word := s.peek(pos)
		// Halve the groups three times, moving each upper half to its own bytes.
		word = word&fours | word>>(4*width&63)&fours<<32
		word = word&twos | word>>(2*width&63)&twos<<16
		binary.LittleEndian.PutUint64(rest, word&ones|word>>(width&63)&ones<<8)
		pos += 7 * width
	}
	c.chars, c.blob = chars, chars[:count]
	if element.kind == encChar6 {
		for i, char := range c.blob {
			c.blob[i] = char6[char&63]
		}
	}
}
