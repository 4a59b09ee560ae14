package bitcode_test

import "encoding/binary"

// A writer of unabbreviated bitcode, for files that no compiler would write.

type (
	item   interface{ writeTo(w *bitWriter) }
	record []uint64 // the code, then the fields
	// claim is the start of a record that says it has so many fields.
	claim  struct{ code, count uint64 }
	nested struct {
		id    uint64
		items []item
	}
)

type bitWriter struct {
	data []byte
	bits int
}

const idWidth = 2

func (w *bitWriter) fixed(value uint64, width int) {
	for i := range width {
		if w.bits%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.bits/8] |= byte(value>>i&1) << (w.bits % 8)
		w.bits++
	}
}

func (w *bitWriter) vbr(value uint64, width int) {
	more := uint64(1) << (width - 1)
	for ; value >= more; value >>= width - 1 {
		w.fixed(value|more, width)
	}
	w.fixed(value, width)
}

func (c claim) writeTo(w *bitWriter) {
	w.fixed(3, idWidth)
	w.vbr(c.code, 6)
	w.vbr(c.count, 6)
}

func (r record) writeTo(w *bitWriter) {
	claim{r[0], uint64(len(r) - 1)}.writeTo(w)
	for _, field := range r[1:] {
		w.vbr(field, 6)
	}
}

// twoArrays defines an abbreviation that no record can use: a code and two arrays of 32-bit fields.
type twoArrays struct{}

func (twoArrays) writeTo(w *bitWriter) {
	const defineAbbrev, fixed, array = 2, 1, 3
	w.fixed(defineAbbrev, idWidth)
	w.vbr(5, 5)
	w.fixed(1, 1)
	w.vbr(7, 8)
	for range 2 {
		w.fixed(array<<1, 4)
		w.fixed(fixed<<1, 4)
		w.vbr(32, 5)
	}
}

func (n nested) writeTo(w *bitWriter) {
	w.fixed(1, idWidth)
	w.vbr(n.id, 8)
	w.vbr(idWidth, 4)
	w.fixed(0, -w.bits&31+32)
	start := len(w.data)
	for _, inner := range n.items {
		inner.writeTo(w)
	}
	w.fixed(0, idWidth)
	w.fixed(0, -w.bits&31)
	binary.LittleEndian.PutUint32(w.data[start-4:], uint32(len(w.data)-start)/4)
}

// craft returns a file with these items in its module block.
func craft(producer string, module []item) []byte {
	name := record{1}
	for _, char := range producer {
		name = append(name, uint64(char))
	}
	w := &bitWriter{[]byte("BC\xc0\xde"), 32}
	nested{13, []item{name}}.writeTo(w)
	nested{8, module}.writeTo(w)
	return w.data
}
