//go:build !amd64 || purego

package kernels

func maskIn(mask *rowMask, values []uint8, set *ByteSet) { maskInPortable(mask, values, 0, set) }

func maskAtLeast(mask *rowMask, values []uint32, bound uint32) {
	maskAtLeastPortable(mask, values, 0, bound)
}

func appendRows[R ID](dst []R, mask *rowMask, first R) []R {
	return appendRowsPortable(dst, mask, first)
}

func maskOverlapping(mask *rowMask, values []uint32, bits uint32) {
	maskOverlappingPortable(mask, values, 0, bits)
}

func maskMarked(mask *rowMask, values []uint32, marks *Marks) {
	maskMarkedPortable(mask, values, 0, marks)
}
