package kernels

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// selectionLengths lie around the edges of a vector, a mask word and a stretch.
var selectionLengths = []int{0, 1, 31, 32, 33, 63, 64, 65, 200, 1023, 1024, 1025, 3000}

func rowsWhere[T any](column []T, keep func(T) bool) (rows []uint32) {
	for row, value := range column {
		if keep(value) {
			rows = append(rows, uint32(row))
		}
	}
	return rows
}

func randomColumn[T uint8 | uint32](random *rand.Rand, n int) []T {
	column := make([]T, n+1)
	for i := range column {
		column[i] = T(random.Uint32())
	}
	return column[1:] // misaligned
}

func TestSelectIn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var got []uint32
	for _, n := range selectionLengths {
		for _, size := range []int{0, 1, 20, 2000} {
			column, members := randomColumn[uint8](random, n), randomColumn[uint8](random, size)
			set := SetOf(members...)
			got = SelectIn(got, column, &set)
			if want := rowsWhere(column, func(b uint8) bool { return slices.Contains(members, b) }); !slices.Equal(got, want) {
				t.Fatalf("%d rows, %d members: got %v, want %v", n, size, got, want)
			}
			var chosen, portable rowMask
			stretch := column[:min(n, stretchRows)]
			maskIn(&chosen, stretch, &set)
			if maskInPortable(&portable, stretch, 0, &set); chosen != portable {
				t.Fatalf("%d rows, %d members: mask %x, portable %x", n, size, chosen, portable)
			}
		}
	}
}

func TestSelectAtLeast(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var got []uint32
	for _, n := range selectionLengths {
		column := randomColumn[uint32](random, n)
		for _, bound := range append([]uint32{0, 1, 1 << 31, None}, column[:min(n, 4)]...) {
			got = SelectAtLeast(got, column, bound)
			if want := rowsWhere(column, func(v uint32) bool { return v >= bound }); !slices.Equal(got, want) {
				t.Fatalf("%d rows from %d: got %v, want %v", n, bound, got, want)
			}
			var chosen, portable rowMask
			stretch := column[:min(n, stretchRows)]
			maskAtLeast(&chosen, stretch, bound)
			if maskAtLeastPortable(&portable, stretch, 0, bound); chosen != portable {
				t.Fatalf("%d rows from %d: mask %x, portable %x", n, bound, chosen, portable)
			}
		}
	}
}

func TestAppendRows(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		var mask rowMask
		for i := range mask {
			mask[i] = []uint64{0, 1<<64 - 1, 1 << random.IntN(64), random.Uint64()}[random.IntN(4)]
		}
		first := random.Uint32() >> 1
		if got, want := appendRows([]uint32{9}, &mask, first), appendRowsPortable([]uint32{9}, &mask, first); !slices.Equal(got, want) {
			t.Fatalf("mask %x: got %v, want %v", mask, got, want)
		}
	}
}

func TestSelectOverlapping(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, n := range selectionLengths {
		column := randomColumn[uint32](random, n)
		for _, bits := range []uint32{0, 1, 3 << 7, 1 << 31} {
			got := SelectOverlapping[uint32](nil, column, bits)
			if want := rowsWhere(column, func(v uint32) bool { return v&bits != 0 }); !slices.Equal(got, want) {
				t.Fatalf("%d rows with %#x: got %v, want %v", n, bits, got, want)
			}
		}
	}
}

func TestSelectMarked(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	marks := Marks{Bytes: make([]uint8, 800+MarksPadding)}
	for i := range marks.Bytes {
		marks.Bytes[i] = uint8(random.IntN(2))
	}
	for tag := range uint32(8) {
		marks.Starts[tag], marks.Lasts[tag] = 100*tag, 14*tag
	}
	for _, n := range selectionLengths {
		column := randomColumn[uint32](random, n)
		for i := range column {
			column[i] &= 7<<29 | 127
		}
		got := SelectMarked[uint32](nil, column, &marks)
		want := rowsWhere(column, func(v uint32) bool { return marks.Bytes[v>>29*100+min(v&127, v>>29*14)] != 0 })
		if !slices.Equal(got, want) {
			t.Fatalf("%d rows: got %v, want %v", n, got, want)
		}
	}
}

func BenchmarkSelect(b *testing.B) {
	const n = 2048
	random := rand.New(rand.NewPCG(3, 3))
	bytes, words, set := randomColumn[uint8](random, n), randomColumn[uint32](random, n), SetOf[uint8](9)
	var rows []uint32
	for name, run := range map[string]func(){
		"In":      func() { rows = SelectIn(rows, bytes, &set) },
		"AtLeast": func() { rows = SelectAtLeast(rows, words, None-None/256) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/n, "ns/row")
		})
	}
}
