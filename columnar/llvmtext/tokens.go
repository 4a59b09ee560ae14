package llvmtext

import (
	"math/bits"
	"slices"
	"strconv"

	"github.com/batchc/batchc/columnar"
)

// This file holds the ways to consume a token. Those named accept report whether
// it was there; the rest fail if it was not.

// here returns the offset of the current token. Unlike a read of the field, the
// call is sure to happen before a later call in its statement moves on.
func (l *lexer) here() int { return l.tok.pos }

func (l *lexer) accept(kind tokenKind) bool {
	if l.tok.kind != kind {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(punctuation tokenKind) {
	if l.tok.kind != punctuation {
		l.expected(strconv.Quote(string(rune(punctuation))))
	}
	l.next()
}

func (l *lexer) isWord(word string) bool { return l.tok.kind == tokWord && l.tok.text == word }

func (l *lexer) acceptWord(word string) bool {
	if !l.isWord(word) {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expectWord(word string) {
	if !l.acceptWord(word) {
		l.expected(strconv.Quote(word))
	}
}

// acceptOneOf consumes a word of the list and returns its position, or else returns zero.
func (l *lexer) acceptOneOf(words []string) (int, bool) {
	if l.tok.kind == tokWord {
		if i := slices.Index(words, l.tok.text); i >= 0 {
			l.next()
			return i, true
		}
	}
	return 0, false
}

func (l *lexer) oneOf(words []string, what string) int {
	i, found := l.acceptOneOf(words)
	if !found {
		l.expected(what)
	}
	return i
}

// flagIf returns flag if it could consume the word.
func (l *lexer) flagIf(word string, flag columnar.Flags) columnar.Flags {
	if l.acceptWord(word) {
		return flag
	}
	return 0
}

// moreItems drives a loop over a comma-separated list whose opening bracket has
// been consumed. It consumes the comma before item i, or the closing bracket.
func (l *lexer) moreItems(i int, closing tokenKind) bool {
	if l.accept(closing) {
		return false
	}
	if i > 0 && !l.accept(',') {
		l.expected(`"," or ` + strconv.Quote(string(rune(closing))))
	}
	return true
}

func (l *lexer) takeName(kind tokenKind, what string) name {
	if l.tok.kind != kind {
		l.expected(what)
	}
	taken := l.tok.name()
	l.next()
	return taken
}

func (l *lexer) takeString() string { return l.takeName(tokString, "a string").text }

// takeUint consumes a number of at most so many bits.
func (l *lexer) takeUint(width int) uint64 {
	number, valid := l.tok.number, l.tok.kind == tokSmallInt && int64(l.tok.number) >= 0
	if l.tok.kind == tokNumber {
		parsed, err := strconv.ParseUint(l.tok.text, 10, 64)
		number, valid = parsed, err == nil
	}
	if !valid || bits.Len64(number) > width {
		l.expected("an unsigned " + strconv.Itoa(width) + "-bit number")
	}
	l.next()
	return number
}

// takeUintInParens is takeUint for a number in parentheses.
func (l *lexer) takeUintInParens(width int) uint64 {
	l.expect('(')
	number := l.takeUint(width)
	l.expect(')')
	return number
}

func (l *lexer) takeAlignment() columnar.Align {
	const largest = 1 << 32
	pos, bytes := l.here(), l.takeUint(64)
	if bits.OnesCount64(bytes) != 1 || bytes > largest {
		l.failAt(pos, "an alignment must be a power of two, at most 2^32")
	}
	return columnar.AlignOf(bytes)
}
