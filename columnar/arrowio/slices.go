package arrowio

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/apache/arrow/go/v17/arrow/memory"
)

// extend lengthens a slice by n rows of unspecified content, and returns those.
func extend[T any](slice *[]T, n int) []T {
	start := len(*slice)
	*slice = slices.Grow(*slice, n)[:start+n]
	return (*slice)[start:]
}

// repeat appends n copies of a value.
func repeat[T any](slice *[]T, value T, n int) { fill(extend(slice, n), value) }

func fill[T any](slice []T, value T) {
	for i := range slice {
		slice[i] = value
	}
}

// reinterpret views the memory of a slice as elements that are no larger.
func reinterpret[To, From any](slice []From) []To {
	ratio := int(unsafe.Sizeof(slice[0]) / unsafe.Sizeof(*new(To)))
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(slice))), len(slice)*ratio)
}

func buffer[T any](values []T) *memory.Buffer {
	return memory.NewBufferBytes(reinterpret[byte](values))
}

// packBits replaces a bitmap by flags that are 0 or 1, and counts the ones.
func packBits(bitmap *[]byte, flags []byte) (ones int) {
	const gatherLowBits = 0x0102040810204080
	*bitmap = (*bitmap)[:0]
	packed := extend(bitmap, (len(flags)+7)/8)
	for i := range packed {
		var eight [8]byte
		if len(flags) >= 8 {
			eight, flags = [8]byte(flags), flags[8:]
		} else {
			copy(eight[:], flags)
		}
		packed[i] = byte(binary.LittleEndian.Uint64(eight[:]) * gatherLowBits >> 56)
		ones += bits.OnesCount8(packed[i])
	}
	return ones
}
