package llvmtext

import (
	"math"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// tokenKind classifies a token. Punctuation is its own byte.
type tokenKind uint8

// The kinds of token. A name has its text, or else its number.
const (
	tokEnd      tokenKind = iota
	tokWord               // text, keyword
	tokIntType            // number: the width
	tokSmallInt           // a decimal of up to 18 digits; number: its two's complement
	tokNumber             // any other integer or floating-point literal; text
	tokString             // text, with escapes decoded
	tokLabel              // name:
	tokLocal              // %name
	tokGlobal             // @name
	tokComdat             // $name
	tokMetadata           // !name
	tokGroup              // #name
	tokSummary            // ^name
	tokEllipsis
)

type token struct {
	kind    tokenKind
	pos     int
	text    string
	number  uint64
	keyword *keyword // never nil
}

// name returns the name in a token that has one.
func (t *token) name() name { return name{t.text, uint32(t.number)} }

// lexer holds the current token of a text. Tokens are views of the text, so
// only a string with escapes allocates.
type lexer struct {
	file     string
	text     string
	tok      token
	end      int // of the current token
	keywords *keywordTable
}

var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = columnar.IsNameByte(byte(c))
	}
	return table
}()

func isDigit(c byte) bool { return c-'0' < 10 }

// seek makes the token at an offset current.
func (l *lexer) seek(pos int) {
	l.end = pos
	l.next()
}

// byteAt returns a byte of the text, or zero past its end.
func (l *lexer) byteAt(pos int) byte {
	if pos < len(l.text) {
		return l.text[pos]
	}
	return 0
}

// next advances by one token.
func (l *lexer) next() {
	text, at, tok := l.text, l.end, &l.tok
	tok.keyword = &notKeyword
	if at < len(text) && text[at] == ' ' { // as between most tokens
		at++
	}
	for ; at < len(text); at++ {
		switch c := text[at]; c {
		case ' ', '\n', '\t', '\r':
			continue
		case ';', '/':
			at = l.commentEnd(at) - 1
			continue
		case '=', ',', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', ':':
			tok.kind, tok.pos, l.end = tokenKind(c), at, at+1
		case '%':
			l.scanName(tokLocal, at)
		case '@':
			l.scanName(tokGlobal, at)
		case '#':
			l.scanName(tokGroup, at)
		case '^':
			l.scanName(tokSummary, at)
		case '!':
			l.scanMetadata(at)
		case '"':
			tok.kind, tok.pos = tokString, at
			if l.scanString(at); l.byteAt(l.end) == ':' && tok.text != "" {
				tok.kind, l.end = tokLabel, l.end+1
			}
		default:
			l.scanWord(at)
		}
		return
	}
	tok.kind, tok.pos, l.end = tokEnd, len(text), len(text)
}

// commentEnd returns the offset after the comment that starts at an offset.
func (l *lexer) commentEnd(at int) int {
	rest := l.text[at:]
	if rest[0] == ';' {
		for at < len(l.text) && l.text[at] != '\n' && l.text[at] != '\r' {
			at++
		}
		return at
	}
	body, isComment := strings.CutPrefix(rest, "/*")
	if !isComment {
		l.failAt(at, `unexpected character "/"; comments start with ";"`)
	}
	length := strings.Index(body, "*/")
	if length < 0 {
		l.failAt(at, "this comment is never closed")
	}
	return at + length + len("/**/")
}

// stringEnd returns the offset after the string that starts at an offset.
func (l *lexer) stringEnd(at int) int {
	length := strings.IndexByte(l.text[at+1:], '"')
	if length < 0 {
		l.failAt(at, "this string is never closed")
	}
	return at + length + len(`""`)
}

func (l *lexer) scanString(at int) {
	l.end = l.stringEnd(at)
	l.tok.text = unescape(l.text[at+1 : l.end-1])
}

// unescape decodes \\ and \XX, and reads a line break that was saved as CRLF as LF.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 && strings.IndexByte(text, '\r') < 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i+1:]
		switch {
		case c == '\\' && len(rest) >= 2 && hexValue(rest[0])|hexValue(rest[1]) < 16:
			c, i = hexValue(rest[0])<<4|hexValue(rest[1]), i+2
		case c == '\\' && strings.HasPrefix(rest, `\`), c == '\r' && strings.HasPrefix(rest, "\n"):
			c, i = rest[0], i+1
		}
		out.WriteByte(c)
	}
	return out.String()
}

// hexValue returns the value of a hexadecimal digit, and 16 for any other byte.
func hexValue(c byte) byte {
	switch {
	case isDigit(c):
		return c - '0'
	case c|0x20-'a' < 6:
		return c | 0x20 - 'a' + 10
	}
	return 16
}

// scanDigits returns the end and the value of the decimal digits at an offset.
// The value wraps if there are more than maxSmallDigits.
func (l *lexer) scanDigits(at int) (end int, number uint64) {
	text := l.text
	for ; at < len(text) && isDigit(text[at]); at++ {
		number = number*10 + uint64(text[at]-'0')
	}
	return at, number
}

const maxSmallDigits = 18

func (l *lexer) wordEnd(at int) int {
	text := l.text
	for at < len(text) && nameBytes[text[at]] {
		at++
	}
	return at
}

// scanName scans a sigil and the number, plain name or quoted name after it.
func (l *lexer) scanName(kind tokenKind, at int) {
	tok := &l.tok
	tok.kind, tok.pos = kind, at
	switch c := l.byteAt(at + 1); {
	case isDigit(c):
		l.scanNumberedName(at + 1)
		return
	case c == '"':
		l.scanString(at + 1)
	default:
		l.end = l.wordEnd(at + 1)
		tok.text = l.text[at+1 : l.end]
	}
	if tok.text == "" {
		l.fail("expected a name after %q", l.text[at:at+1])
	}
}

func (l *lexer) scanNumberedName(at int) {
	l.tok.text = ""
	l.end, l.tok.number = l.scanDigits(at)
	if l.end-at > maxSmallDigits || l.tok.number >= math.MaxUint32 {
		l.fail("this number is too large for a name")
	}
}

func (l *lexer) scanMetadata(at int) {
	l.tok.kind, l.tok.pos = tokMetadata, at
	if isDigit(l.byteAt(at + 1)) {
		l.scanNumberedName(at + 1)
		return
	}
	for l.end = l.wordEnd(at + 1); l.byteAt(l.end) == '\\'; {
		l.end = l.wordEnd(l.end + 1)
	}
	if l.tok.text = unescape(l.text[at+1 : l.end]); l.tok.text == "" {
		l.tok.kind = '!'
	}
}

// scanWord scans a token without a sigil: a keyword, a type, a number or a label.
func (l *lexer) scanWord(at int) {
	tok, end := &l.tok, l.wordEnd(at)
	tok.pos, tok.text, l.end = at, l.text[at:end], end
	first := l.text[at]
	switch {
	case l.byteAt(end) == ':':
		if digitsEnd, _ := l.scanDigits(at); digitsEnd == end {
			l.scanNumberedName(at)
		}
		tok.kind, l.end = tokLabel, end+1
	case first|0x20-'a' < 26 || first == '_':
		l.classifyWord()
	case isDigit(first) || first == '-' || first == '+':
		l.scanNumber(at)
	case first == '$':
		l.scanName(tokComdat, at)
	case tok.text == "...":
		tok.kind = tokEllipsis
	case first < ' ' || first > '~':
		l.fail("unexpected byte 0x%02X: outside strings and comments, LLVM text is ASCII", first)
	default:
		l.fail("unexpected character %q", l.text[at:at+1])
	}
}

func (l *lexer) classifyWord() {
	tok := &l.tok
	if tok.text[0] == 'i' && len(tok.text) > 1 && len(tok.text) <= maxSmallDigits {
		if end, width := l.scanDigits(tok.pos + 1); end == l.end {
			tok.kind, tok.number = tokIntType, width
			return
		}
	}
	tok.kind, tok.keyword = tokWord, l.keywords.find(l.text[tok.pos:], len(tok.text))
}

func (l *lexer) scanNumber(at int) {
	tok, start := &l.tok, at
	if !isDigit(l.text[at]) {
		start++
	}
	end, number := l.scanDigits(start)
	if end > start && end-start <= maxSmallDigits && !nameBytes[l.byteAt(end)] {
		if l.text[at] == '-' {
			number = -number
		}
		tok.kind, tok.number, tok.text, l.end = tokSmallInt, number, l.text[at:end], end
		return
	}
	if end = l.wordEnd(end); l.byteAt(end) == '+' { // of an exponent
		end = l.wordEnd(end + 1)
	}
	tok.kind, tok.text, l.end = tokNumber, l.text[at:end], end
}
