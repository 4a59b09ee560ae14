package kernels

// GroupBy sorts the row numbers of a column of keys below numKeys, stably. The
// rows with key k are rows[first[k]:first[k+1]].
func GroupBy[K, R ID](first []uint32, rows []R, keys []K, numKeys int) ([]uint32, []R) {
	// Counting one slot late lets the fill below leave first at the start offsets.
	first = Zeroed(first, numKeys+2)
	next := first[1:]
	for _, key := range keys {
		next[key]++
	}
	PrefixSum(next)
	rows = Resize(rows, len(keys))
	for row, key := range keys {
		rows[next[key]] = R(row)
		next[key]++
	}
	return first[:numKeys+1], rows
}
