package object

import "io"

// outputBufferSize is small enough to stay in the second-level cache, and large
// enough that system calls cost little.
const outputBufferSize = 256 << 10

// maxNext is the most that next can return.
const maxNext = 2048

// output is a buffered writer whose callers fill the buffer in place.
type output struct {
	to      io.Writer
	buffer  []byte
	flushed uint64
	err     error
}

// newOutput returns an output for about so many bytes.
func newOutput(to io.Writer, size uint64) *output {
	return &output{to: to, buffer: make([]byte, 0, min(max(size, maxNext), outputBufferSize))}
}

func (o *output) flush() {
	if o.err == nil && len(o.buffer) > 0 {
		_, o.err = o.to.Write(o.buffer)
	}
	o.flushed += uint64(len(o.buffer))
	o.buffer = o.buffer[:0]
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
