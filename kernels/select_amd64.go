//go:build !purego

package kernels

import "golang.org/x/sys/cpu"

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
