package llvmtext

import (
	"math/bits"
	"strconv"
)

// skipItem consumes one token, or everything in a pair of brackets.
func (l *lexer) skipItem() {
	switch l.tok.kind {
	case '(':
		l.skipBrackets('(', ')')
	case '[':
		l.skipBrackets('[', ']')
	case '{':
		l.skipBrackets('{', '}')
	default:
		l.next()
	}
}

// skipBrackets advances past the bracket that closes the current one. Other
// kinds of bracket need not balance, so a slip among them is reported where it stands.
func (l *lexer) skipBrackets(open, closing byte) {
	if l.tok.kind != tokenKind(open) {
		l.expected(strconv.Quote(string(open)))
	}
	text, depth := l.text, 1
	for at := l.end; at < len(text); at++ {
		at = skipPlain(text, at, open, closing)
		switch text[at] {
		case '"':
			at = l.stringEnd(at) - 1
		case ';', '/':
			at = l.commentEnd(at) - 1
		case open:
			depth++
		case closing:
			if depth--; depth == 0 {
				l.seek(at + 1)
				return
			}
		}
	}
	l.fail("this %q is never closed", string(open))
}

// skipPlain passes over bytes that are neither these brackets nor the start of a string
// or a comment, eight at a time. It stops short of the end of the text.
func skipPlain(text string, at int, open, closing byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	opens, closings := ones*uint64(open), ones*uint64(closing)
	for ; at+8 < len(text); at += 8 {
		// Only a byte that the XOR makes zero borrows. What that does to later bytes does not matter.
		w := eightBytes(text[at:])
		borrows := (w ^ opens - ones) | (w ^ closings - ones) | (w ^ ones*'"' - ones) | (w ^ ones*';' - ones) | (w ^ ones*'/' - ones)
		if found := borrows &^ w & highs; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	return at
}

// eightBytes returns the start of a text as a little-endian number.
func eightBytes(text string) uint64 {
	_ = text[7]
	return uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
		uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
}
