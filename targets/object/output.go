package object

import (
	"cmp"
	"io"
	"sync"
)

// outputBufferSize is small enough to stay in the second-level cache, and large
// enough that system calls cost little.
const outputBufferSize = 256 << 10

// maxNext is the most that next can return.
const maxNext = 2048

// overlapBuffers is how many buffers circulate when writing overlaps filling. An
// output no larger than all of them is not worth a goroutine.
const overlapBuffers = 4

// output is a buffered writer whose callers fill the buffer in place.
type output struct {
	to      io.Writer
	buffer  []byte
	flushed uint64
	err     error
	// full and empty, if set, carry buffers to and from a goroutine that writes
	// them, and that owns err until it closes empty.
	full, empty chan []byte
}

var spareBuffers = sync.Pool{New: func() any { return new([outputBufferSize]byte) }}

func takeBuffer() []byte { return spareBuffers.Get().(*[outputBufferSize]byte)[:0] }

func giveUpBuffer(buffer []byte) {
	spareBuffers.Put((*[outputBufferSize]byte)(buffer[:outputBufferSize]))
}

// newOutput returns an output for about so many bytes, which the caller must
// close. If mayOverlap is set, it may write on another goroutine.
func newOutput(to io.Writer, size uint64, mayOverlap bool) *output {
	o := &output{to: to, buffer: takeBuffer()}
	if mayOverlap && size > overlapBuffers*outputBufferSize {
		o.full, o.empty = make(chan []byte, overlapBuffers), make(chan []byte, overlapBuffers)
		for range overlapBuffers - 1 {
			o.empty <- takeBuffer()
		}
		go func() {
			defer close(o.empty)
			for buffer := range o.full {
				o.empty <- o.send(buffer)
			}
		}()
	}
	return o
}

// send writes a buffer and returns it empty.
func (o *output) send(buffer []byte) []byte {
	if o.err == nil && len(buffer) > 0 {
		_, o.err = o.to.Write(buffer)
	}
	return buffer[:0]
}

func (o *output) flush() {
	if o.flushed += uint64(len(o.buffer)); o.full == nil {
		o.buffer = o.send(o.buffer)
		return
	}
	o.full <- o.buffer
	o.buffer = <-o.empty
}

// close writes what is left, and sets result to the first error if it has none.
func (o *output) close(result *error) {
	if o.flush(); o.full != nil {
		close(o.full)
		for buffer := range o.empty {
			giveUpBuffer(buffer)
		}
	}
	giveUpBuffer(o.buffer)
	*result = cmp.Or(*result, o.err)
}

func (o *output) position() uint64 { return o.flushed + uint64(len(o.buffer)) }

// next returns the next n bytes, all of which the caller must set.
func (o *output) next(n int) []byte {
	if len(o.buffer)+n > cap(o.buffer) {
		o.flush()
	}
	o.buffer = o.buffer[:len(o.buffer)+n]
	return o.buffer[len(o.buffer)-n:]
}

// giveBack removes the end of what next returned.
func (o *output) giveBack(n int) { o.buffer = o.buffer[:len(o.buffer)-n] }

func write[T string | []byte](o *output, data T) {
	for {
		n := copy(o.buffer[len(o.buffer):cap(o.buffer)], data)
		o.buffer = o.buffer[:len(o.buffer)+n]
		if data = data[n:]; len(data) == 0 {
			return
		}
		o.flush()
	}
}

// padTo repeats a pattern, lowest byte first from any multiple of four, up to a position.
func (o *output) padTo(position uint64, pattern uint32) {
	for at := o.position(); at < position; {
		gap := o.next(int(min(position-at, uint64(cap(o.buffer)))))
		if pattern == 0 {
			clear(gap)
		} else {
			for i := range gap {
				gap[i] = byte(pattern >> ((at + uint64(i)) % 4 * 8))
			}
		}
		at += uint64(len(gap))
	}
}
