package arrowio

import (
	"bytes"
	"unicode/utf8"
)

// LLVM's names are any bytes, and both formats require UTF-8. So a byte that is
// not part of a character is stored as a private-use character, and so is each
// byte of such a character itself. All other text stays as it is.
const (
	firstEscape = 0x10fe00
	// escapeLead starts the encoding of every escape.
	escapeLead = 0xf4
)

func isEscape(r rune) bool { return r>>8 == firstEscape>>8 }

// escapeText makes each row of a text column valid UTF-8.
func (c *column) escapeText() {
	plain := utf8.Valid(c.data) && bytes.IndexByte(c.data, escapeLead) < 0
	for _, start := range c.ends {
		plain = plain && (int(start) == len(c.data) || utf8.RuneStart(c.data[start]))
	}
	if plain {
		return
	}
	c.rewriteText(func(out, encoded []byte, r rune) []byte {
		if !isEscape(r) && (r != utf8.RuneError || len(encoded) > 1) {
			return append(out, encoded...)
		}
		for _, b := range encoded {
			out = utf8.AppendRune(out, firstEscape+rune(b))
		}
		return out
	})
}

// unescapeText undoes escapeText.
func (c *column) unescapeText() {
	if bytes.IndexByte(c.data, escapeLead) < 0 {
		return
	}
	c.rewriteText(func(out, encoded []byte, r rune) []byte {
		if isEscape(r) {
			return append(out, byte(r))
		}
		return append(out, encoded...)
	})
}

// rewriteText replaces each character, or stray byte, by what put appends.
func (c *column) rewriteText(put func(out, encoded []byte, r rune) []byte) {
	out, at := make([]byte, 0, len(c.data)), int32(0)
	for row, end := range c.ends {
		for at < end {
			r, size := utf8.DecodeRune(c.data[at:end])
			out = put(out, c.data[at:][:size], r)
			at += int32(size)
		}
		c.ends[row] = int32(len(out))
	}
	c.data = out
}
