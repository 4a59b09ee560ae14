package x86

import "bytes"

// nops holds the recommended no-operation of each length.
var nops = [...]string{
	1: "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00", "\x66\x0f\x1f\x44\x00\x00",
	"\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00", "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

func appendNops(out []byte, bytes int) []byte {
	for bytes > 0 {
		length := min(bytes, len(nops)-1)
		out, bytes = append(out, nops[length]...), bytes-length
	}
	return out
}

func (e *emitter) putNops(bytes int) {
	var room [lineBytes]byte
	e.putBytes("nop", appendNops(room[:0], bytes)...)
}

// shortNops returns no-operations of one byte each, so that a patch may start at any.
func shortNops(count uint16) []byte { return bytes.Repeat([]byte(nops[1]), int(count)) }
