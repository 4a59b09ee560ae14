package main

import (
	"runtime"
	"syscall"
)

// useHugePages asks for huge pages behind the next so many bytes of the heap. Go
// has no setting for that, so it marks a block that nothing has touched, and frees it.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
