package kernels

import (
	"math/bits"
	"unsafe"
)

//go:generate go run -C avo . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernels

// Byte is the element of a one-byte column, such as an opcode.
type Byte interface{ ~uint8 }

// ByteSet is a set of byte values. The zero value is empty. It is laid out as
// the two 16-byte tables that a vector shuffle looks low nibbles up in.
type ByteSet [32]uint8

// SetOf returns the set of these members.
func SetOf[B Byte](members ...B) (set ByteSet) {
	for _, member := range members {
		set.Add(uint8(member))
	}
	return set
}

// Add puts b in the set.
func (s *ByteSet) Add(b uint8) { s[b>>7<<4|b&15] |= 1 << (b >> 4 & 7) }

// Has reports whether b is in the set.
func (s *ByteSet) Has(b uint8) bool { return s[b>>7<<4|b&15]>>(b>>4&7)&1 != 0 }

// A selection tests a stretch of rows into a mask, a bit a row, and then lists
// the mask's bits.
type rowMask [stretchRows / 64]uint64

const stretchRows = 1024

// SelectIn returns, in ascending order, the rows whose value is in set.
func SelectIn[R ID, B Byte](dst []R, column []B, set *ByteSet) []R {
	dst = dst[:0]
	for first, values := 0, viewAs[uint8](column); first < len(values); first += stretchRows {
		var mask rowMask
		maskIn(&mask, values[first:min(first+stretchRows, len(values))], set)
		dst = appendRows(dst, &mask, R(first))
	}
	return dst
}

// MaskIn returns a bit for each row, set if its value is in set.
func MaskIn[B Byte](dst []uint64, column []B, set *ByteSet) []uint64 {
	dst = dst[:0]
	for first, values := 0, viewAs[uint8](column); first < len(values); first += stretchRows {
		var mask rowMask
		maskIn(&mask, values[first:min(first+stretchRows, len(values))], set)
		dst = append(dst, mask[:]...)
	}
	return dst[:(len(column)+63)/64]
}

// SelectAtLeast returns, in ascending order, the rows whose value is bound or more.
func SelectAtLeast[R, T ID](dst []R, column []T, bound T) []R {
	dst = dst[:0]
	for first, values := 0, viewAs[uint32](column); first < len(values); first += stretchRows {
		var mask rowMask
		maskAtLeast(&mask, values[first:min(first+stretchRows, len(values))], uint32(bound))
		dst = appendRows(dst, &mask, R(first))
	}
	return dst
}

// SelectOverlapping returns, in ascending order, the rows whose value has any of some bits.
func SelectOverlapping[R, T ID](dst []R, column []T, bits T) []R {
	dst = dst[:0]
	for first, values := 0, viewAs[uint32](column); first < len(values); first += stretchRows {
		var mask rowMask
		maskOverlapping(&mask, values[first:min(first+stretchRows, len(values))], uint32(bits))
		dst = appendRows(dst, &mask, R(first))
	}
	return dst
}

// Marks gives a mark, 0 or 1, to values that are a 3-bit tag above a 29-bit
// index. Each tag has a stretch of Bytes, whose last mark also serves higher indexes.
type Marks struct {
	// Bytes must go on for MarksPadding past every stretch.
	Bytes         []uint8
	Starts, Lasts [8]uint32 // the position of index 0, and the last index
}

// MarksPadding is how far the vector kernel reads beyond a mark.
const MarksPadding = 3

// At returns the mark of a value.
func (m *Marks) At(v uint32) *uint8 { return &m.Bytes[m.Starts[v>>29]+min(v<<3>>3, m.Lasts[v>>29])] }

// SelectMarked returns, in ascending order, the rows whose value is marked.
func SelectMarked[R, T ID](dst []R, column []T, marks *Marks) []R {
	for tag, start := range marks.Starts {
		_ = marks.Bytes[int(start)+int(marks.Lasts[tag])+MarksPadding]
	}
	dst = dst[:0]
	for first, values := 0, viewAs[uint32](column); first < len(values); first += stretchRows {
		var mask rowMask
		maskMarked(&mask, values[first:min(first+stretchRows, len(values))], marks)
		dst = appendRows(dst, &mask, R(first))
	}
	return dst
}

func appendRowsPortable[R ID](dst []R, mask *rowMask, first R) []R {
	for _, word := range mask {
		for ; word != 0; word &= word - 1 {
			dst = append(dst, first+R(bits.TrailingZeros64(word)))
		}
		first += 64
	}
	return dst
}

// maskInPortable sets the bits of the matching rows from first on.
func maskInPortable(mask *rowMask, values []uint8, first int, set *ByteSet) {
	for i := uint(first); i < uint(len(values)); i++ {
		if set.Has(values[i]) {
			mask[i/64] |= 1 << (i % 64)
		}
	}
}

// maskAtLeastPortable sets the bits of the matching rows from first on.
func maskAtLeastPortable(mask *rowMask, values []uint32, first int, bound uint32) {
	for i := uint(first); i < uint(len(values)); i++ {
		if values[i] >= bound {
			mask[i/64] |= 1 << (i % 64)
		}
	}
}

func maskOverlappingPortable(mask *rowMask, values []uint32, first int, bits uint32) {
	for i := uint(first); i < uint(len(values)); i++ {
		if values[i]&bits != 0 {
			mask[i/64] |= 1 << (i % 64)
		}
	}
}

func maskMarkedPortable(mask *rowMask, values []uint32, first int, marks *Marks) {
	for i := uint(first); i < uint(len(values)); i++ {
		mask[i/64] |= uint64(*marks.At(values[i])) << (i % 64)
	}
}

// viewAs returns a column as one of its underlying type.
func viewAs[To, From any](column []From) []To {
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(column))), len(column))
}
