package bitcode

import "unsafe"

// Most numbers are stored in 6-bit chunks, whose top bit is clear in the last. Their
// lengths are too irregular to predict, so the top bits of eight chunks choose a row
// of a table, which says how to take several numbers from one load without a branch.

// window says where the first numbers of eight chunks lie among their joined payloads.
type window struct {
	masks  [windowNumbers]uint64
	shifts [windowNumbers]uint8
	// ends[n] is how many bits n numbers take, or tooFar if the window has fewer.
	ends [8]uint8
	// count is how many numbers it has, and bits is ends[count].
	count, bits uint64
}

const (
	windowNumbers = 4
	windowChunks  = 8
	tooFar        = 255
)

var windows = func() (table [1 << windowChunks]window) {
	for pattern := range uint64(len(table)) {
		w := window{ends: [8]uint8{0, tooFar, tooFar, tooFar, tooFar}}
		var word, first uint64
		for chunk := range uint64(windowChunks) {
			more := pattern >> chunk & 1
			word |= more << (6*chunk + 5)
			if width := 5 * (chunk + 1 - first); more == 0 && w.count < windowNumbers {
				w.masks[w.count], w.shifts[w.count] = 1<<width-1, uint8(5*first)
				w.count++
				w.bits, first = 6*(chunk+1), chunk+1
				w.ends[w.count] = uint8(w.bits)
			}
		}
		table[windowKey(word)] = w
	}
	return table
}()

// windowKey gathers the top bits of eight chunks: first into four pairs, and then by one multiplication.
func windowKey(word uint64) uint8 {
	pairs := uint32(word)&0x820820 | uint32(word>>23)&0x1041040
	return uint8(pairs * (1<<25 | 1<<17 | 1<<9 | 1<<1) >> 24)
}

// pack joins the payloads of eight chunks.
func pack(chunks uint64) uint64 {
	chunks = chunks&0x01f01f01f01f | chunks>>1&0x3e03e03e03e0
	chunks = chunks&0x0003ff0003ff | chunks>>2&0x0ffc000ffc00
	return chunks&0xfffff | chunks>>24<<20
}

// number returns number i of the window.
func (w *window) number(payloads uint64, i int) uint64 {
	return payloads >> (w.shifts[i] & 63) & w.masks[i]
}

// lowBits returns the lowest n bits of word, for n below 64.
func lowBits(word, n uint64) uint64 { return word & (1<<(n&63) - 1) }

// readCounted reads numbers from pos into c.fields[next:]. The one that lands
// at countAt, which is at most next+1, says how many follow it.
// The result is the index after the last.
func (c *cursor) readCounted(pos, next, countAt uint64) (end uint64) {
	s, fields := c.source, unsafe.Pointer(unsafe.SliceData(c.fields))
	for next+windowNumbers <= uint64(len(c.fields)) {
		word := s.peek(pos)
		w, payloads, out := &windows[windowKey(word)], pack(word), (*[windowNumbers]uint64)(unsafe.Add(fields, 8*next))
		out[0] = payloads & w.masks[0]
		out[1] = w.number(payloads, 1)
		out[2] = w.number(payloads, 2)
		out[3] = w.number(payloads, 3)
		// Until the count has been read it is zero, and so the end lies beyond what has.
		end = countAt + 1 + *(*uint64)(unsafe.Add(fields, 8*countAt))
		if left := end - next; left <= w.count {
			c.pos = pos + uint64(w.ends[left&7])
			return end
		}
		if w.count == 0 {
			break
		}
		next, pos = next+w.count, pos+w.bits
	}
	return c.readRest(pos, next, countAt)
}

// readRest finishes readCounted for a record that outgrows the buffer, or has a number of over 40 bits.
func (c *cursor) readRest(pos, next, countAt uint64) (end uint64) {
	for ; next <= countAt; next++ {
		c.fields[next], pos = c.vbrAt(pos, 6)
	}
	c.checkFits(c.fields[countAt]-(next-countAt-1), 6, pos)
	end = countAt + 1 + c.fields[countAt]
	if end+windowNumbers > uint64(len(c.fields)) {
		c.reserveFields(end + windowNumbers)
		return c.readCounted(pos, next, countAt)
	}
	for ; next < end; next++ {
		c.fields[next], pos = c.vbrAt(pos, 6)
	}
	c.pos = pos
	return end
}
