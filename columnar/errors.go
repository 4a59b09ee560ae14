package columnar

import (
	"errors"
	"fmt"
)

// Error is a fault in a module, or a construct that batchc does not support.
type Error struct {
	Global      string // the function or variable concerned, with its sigil, or empty
	Place       string // where in that function, or empty
	Cause       string // names the construct; modules that fail alike have equal causes
	Unsupported bool   // the IR is valid
}

func (e *Error) Error() string {
	text := e.Cause
	if e.Unsupported {
		text = "unsupported: " + text
	}
	switch {
	case e.Place != "":
		text = "in " + e.Global + ", " + e.Place + ": " + text
	case e.Global != "":
		text = "in " + e.Global + ": " + text
	}
	return text
}

// Unsupported returns the refusal of a construct in a global, or in the module
// as a whole if id is None.
func (m *Module) Unsupported(id GlobalID, format string, args ...any) *Error {
	err := m.Invalid(id, format, args...)
	err.Unsupported = true
	return err
}

// Invalid returns an error for broken IR in a global, or in the module as a
// whole if id is None.
func (m *Module) Invalid(id GlobalID, format string, args ...any) *Error {
	err := &Error{Cause: fmt.Sprintf(format, args...)}
	if id != None {
		err.Global = m.GlobalString(id)
	}
	return err
}

// Catch, when deferred, turns a panic with an *Error, or with an error that wraps one,
// into the function's result. It lets the inner loops of a reader or a pass refuse
// input without returning an error from every call. Such a panic never leaves its package.
func Catch(result *error) {
	cause := recover()
	if err, ok := cause.(error); ok && errors.As(err, new(*Error)) {
		*result = err
	} else if cause != nil {
		panic(cause)
	}
}
