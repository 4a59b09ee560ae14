//go:build unix

package arrowio

import (
	"errors"
	"os"
	"syscall"
)

// lock waits until no other process holds the same bytes of a file; a length of 0
// means all. It lasts until the file is closed. A file system without locks does without.
func lock(file *os.File, start, length int64) {
	region := syscall.Flock_t{Type: syscall.F_WRLCK, Start: start, Len: length}
	for errors.Is(syscall.FcntlFlock(file.Fd(), syscall.F_SETLKW, &region), syscall.EINTR) {
	}
}
