// Package kernels holds the loops over plain columns that the tables and the
// passes are built from. It knows nothing about IR.
//
// A kernel that produces a column takes the destination first and returns it,
// like append, so that callers reuse their buffers.
package kernels

// ID is any typed 32-bit row number.
type ID interface{ ~uint32 }

// Resize returns a column of n rows with unspecified contents, reusing the
// storage of column when it is large enough.
func Resize[T any](column []T, n int) []T {
	if n <= cap(column) {
		return column[:n]
	}
	return make([]T, n, n+n/2+8)
}

// Reserve makes room for more rows. Growing a large column by appending leaves
// four times its size behind, and room that is never used costs no page.
func Reserve[T any](column *[]T, more int) {
	if cap(*column)-len(*column) < more {
		// Unlike slices.Grow, make leaves fresh pages untouched.
		*column = append(make([]T, 0, max(len(*column)+more, 2*cap(*column))), *column...)
	}
}

// Zeroed returns a column of n zero rows, reusing the storage of column.
func Zeroed[T any](column []T, n int) []T {
	column = Resize(column, n)
	clear(column)
	return column
}

// Filled returns a column of n copies of value, reusing the storage of column.
func Filled[T any](column []T, n int, value T) []T {
	column = Resize(column, n)
	for i := range column[:min(n, 16)] {
		column[i] = value
	}
	for done := 16; done < n; done *= 2 {
		copy(column[done:], column[:done])
	}
	return column
}

// PrefixSum turns counts into start offsets in place and returns the total.
func PrefixSum[T ID](counts []T) T {
	var total T
	for i, count := range counts {
		counts[i] = total
		total += count
	}
	return total
}

// RunningSum adds to each row all those before it.
func RunningSum[T ID](column []T) {
	var total T
	for i, n := range column {
		total += n
		column[i] = total
	}
}

// Gather returns the rows of source that indexes name, in that order.
func Gather[T any, I ID](dst, source []T, indexes []I) []T {
	dst = Resize(dst, len(indexes))
	for i, index := range indexes {
		dst[i] = source[index]
	}
	return dst
}

// Bit returns 1 for true and 0 for false, without a branch. Loops use it to do
// arithmetic on a condition that no predictor could learn.
func Bit(condition bool) uint32 {
	var bit uint32
	if condition {
		bit = 1
	}
	return bit
}
