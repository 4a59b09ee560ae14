package bitcode

import "math/bits"

// Most numbers are stored in 6-bit chunks, whose top bit is clear in the last. Their
// lengths are too irregular to predict, and each load waits for the length before it.
// So the code here finds lengths by bit tricks, and takes several numbers from one load.

// vbr6More has the top bit of each of the first eight chunks.
const vbr6More = 0x820820820820

// stopsOf marks the top bit of each chunk that ends a number.
func stopsOf(word uint64) uint64 { return ^word & vbr6More }

// endOf returns the bits up to and including the first stop, or 65 if there is none.
func endOf(stops uint64) uint64 { return uint64(bits.TrailingZeros64(stops)) + 1 }

// pack joins the payloads of the first eight chunks.
func pack(chunks uint64) uint64 {
	chunks = chunks&0x01f01f01f01f | chunks>>1&0x3e03e03e03e0
	chunks = chunks&0x0003ff0003ff | chunks>>2&0x0ffc000ffc00
	return chunks&0xfffff | chunks>>24<<20
}

// packedEnd turns a length in whole chunks into the length of their payloads.
func packedEnd(end uint64) uint64 { return end * 214 >> 8 & 63 }

// lowBits returns the lowest n bits of word, for n below 64.
func lowBits(word, n uint64) uint64 { return word & (1<<(n&63) - 1) }

// readVBR6 fills out with numbers, and returns the position after them.
// It may write one number past the end of out, which must have that capacity.
func (s source) readVBR6(out []uint64, pos uint64) uint64 {
	count := len(out)
	if count > longRecord {
		return s.readLongVBR6(out, pos)
	}
	out = out[:count+1]
	for i := 0; i < count; i += 2 {
		word := s.peek(pos)
		first := stopsOf(word)
		second := first & (first - uint64(i+1-count)>>63)
		if second == 0 {
			out[i], pos = s.vbrAt(pos, 6)
			i--
			continue
		}
		payloads, split := pack(word&(second^(second-1))), packedEnd(endOf(first))
		out[i+1], out[i] = payloads>>split, lowBits(payloads, split)
		pos += endOf(second)
	}
	return pos
}

// vbr6At is vbrAt for 6-bit chunks.
func (s source) vbr6At(pos uint64) (value, end uint64) {
	word := s.peek(pos)
	if stops := stopsOf(word); stops != 0 {
		return pack(word & (stops ^ (stops - 1))), pos + endOf(stops)
	}
	return s.vbrAt(pos, 6)
}

const longRecord = 12

// readLongVBR6 is readVBR6 for records such as globals and debug information,
// in which most numbers are one chunk, and the others come in a pattern.
func (s source) readLongVBR6(out []uint64, pos uint64) uint64 {
	for i := 0; i < len(out); {
		word := s.peek(pos)
		if word&0x820820 == 0 && len(out)-i >= 4 {
			four := out[i : i+4]
			four[0], four[1], four[2], four[3] = word&31, word>>6&31, word>>12&31, word>>18&31
			i, pos = i+4, pos+24
			continue
		}
		switch {
		case word&0x20 == 0:
			out[i], pos = word&31, pos+6
		case ^word&0x820820 != 0:
			stops := ^word & 0x820820
			word &= stops ^ (stops - 1)
			out[i], pos = word&31|word>>1&(31<<5)|word>>2&(31<<10)|word>>3&(31<<15), pos+endOf(stops)
		default:
			out[i], pos = s.vbr6At(pos)
		}
		i++
	}
	return pos
}
