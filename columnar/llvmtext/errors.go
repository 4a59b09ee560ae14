package llvmtext

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// Error is a fault at a place in LLVM text.
type Error struct {
	File         string
	Line, Column int // from 1; columns count bytes
	Cause        string
	Unsupported  bool // the text is valid
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Unwrap())
}

// Unwrap returns the cause without its place, so that modules that fail alike can be grouped.
func (e *Error) Unwrap() error { return &columnar.Error{Cause: e.Cause, Unsupported: e.Unsupported} }

func (l *lexer) errorAt(pos int, cause string) *Error {
	before := l.text[:pos]
	return &Error{
		File:   l.file,
		Line:   1 + strings.Count(before, "\n"),
		Column: pos - strings.LastIndexByte(before, '\n'),
		Cause:  cause,
	}
}

// failAt abandons the parse with an error at a byte offset.
func (l *lexer) failAt(pos int, format string, args ...any) {
	panic(l.errorAt(pos, fmt.Sprintf(format, args...)))
}

// refuse abandons the parse at a valid construct that the tables cannot hold.
func (l *lexer) refuse(construct string) {
	err := l.errorAt(l.tok.pos, construct)
	err.Unsupported = true
	panic(err)
}

// fail abandons the parse with an error at the current token.
func (l *lexer) fail(format string, args ...any) { l.failAt(l.tok.pos, format, args...) }

// expected reports that the current token is not what the grammar calls for.
func (l *lexer) expected(what string) {
	const longest = 40
	if l.tok.kind == tokEnd {
		l.fail("expected %s, found the end of the file", what)
	}
	l.fail("expected %s, found %q", what, l.text[l.tok.pos:min(l.end, l.tok.pos+longest)])
}
