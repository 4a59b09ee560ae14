//go:build unix

package corpus

import (
	"os"
	"syscall"
)

// mapFile maps a file for reading, if its file system allows that.
func mapFile(file *os.File, size int) ([]byte, bool) {
	data, err := syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ, syscall.MAP_PRIVATE)
	return data, err == nil
}

func unmap(data []byte) { _ = syscall.Munmap(data) } // fails only for a slice that Mmap did not return
