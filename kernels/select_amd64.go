//go:build !purego

package kernels

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// groupRows is how many rows the AVX2 kernels take at a time.
const groupRows = 32

// vectorRows returns how many of n rows the AVX2 kernels can take on this processor.
func vectorRows(n int) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return n &^ (groupRows - 1)
}

func maskIn(mask *rowMask, values []uint8, set *ByteSet) {
	done := vectorRows(len(values))
	if done > 0 {
		maskInAVX2(&mask[0], &values[0], done/groupRows, (*[32]uint8)(set))
	}
	maskInPortable(mask, values, done, set)
}

func maskAtLeast(mask *rowMask, values []uint32, bound uint32) {
	done := vectorRows(len(values))
	if done > 0 {
		maskAtLeastAVX2(&mask[0], &values[0], done/groupRows, bound)
	}
	maskAtLeastPortable(mask, values, done, bound)
}

// bitsOf lists the set bits of each byte.
var bitsOf = func() (table [256][8]uint8) {
	for b := range table {
		listed := table[b][:0]
		for bit := range uint8(8) {
			if b>>bit&1 != 0 {
				listed = append(listed, bit)
			}
		}
	}
	return table
}()

func appendRows[R ID](dst []R, mask *rowMask, first R) []R {
	if !cpu.X86.HasAVX2 {
		return appendRowsPortable(dst, mask, first)
	}
	if *mask == (rowMask{}) {
		return dst
	}
	const room = stretchRows + 8
	dst = slices.Grow(dst, room)
	free := viewAs[uint32](dst[len(dst) : len(dst)+room])
	return dst[:len(dst)+listRowsAVX2(&free[0], &mask[0], len(mask), uint32(first), &bitsOf)]
}

func maskOverlapping(mask *rowMask, values []uint32, bits uint32) {
	done := vectorRows(len(values))
	if done > 0 {
		maskOverlappingAVX2(&mask[0], &values[0], done/groupRows, bits)
	}
	maskOverlappingPortable(mask, values, done, bits)
}

func maskMarked(mask *rowMask, values []uint32, marks *Marks) {
	done := vectorRows(len(values))
	if done > 0 {
		maskMarkedAVX2(&mask[0], &values[0], done/groupRows, &marks.Bytes[0], &marks.Starts, &marks.Lasts)
	}
	maskMarkedPortable(mask, values, done, marks)
}
