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
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Cause)
}

// Unwrap returns the cause without its place, so that modules that fail alike can be grouped.
func (e *Error) Unwrap() error { return &columnar.Error{Cause: e.Cause} }

// failAt abandons the parse with an error at a byte offset.
func (l *lexer) failAt(pos int, format string, args ...any) {
	before := l.text[:pos]
	panic(&Error{
		File:   l.file,
		Line:   1 + strings.Count(before, "\n"),
		Column: pos - strings.LastIndexByte(before, '\n'),
		Cause:  fmt.Sprintf(format, args...),
	})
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

// catch, when deferred, turns a failure into the function's result.
func catch(result *error) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		*result = cause
	default:
		panic(cause)
	}
}
