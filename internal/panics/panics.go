// Package panics is for calling libraries that report damaged input or a failed write by panicking.
package panics

import "fmt"

// AsError returns the call's error, or what it panicked with.
func AsError(call func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case error:
			err = cause
		default:
			err = fmt.Errorf("%v", cause)
		}
	}()
	return call()
}
