package columnar

import "unsafe"

// Strings is a table of byte strings. They need not be UTF-8 or distinct.
type Strings struct {
	First []uint32
	Data  []byte
}

// Reset leaves only the empty string.
func (s *Strings) Reset() { s.First, s.Data = append(s.First[:0], 0, 0), s.Data[:0] }

// Len returns the number of strings.
func (s *Strings) Len() int { return len(s.First) - 1 }

// Add appends a copy of text.
func (s *Strings) Add(text string) StringID {
	if text == "" {
		return 0
	}
	s.Data = append(s.Data, text...)
	s.First = append(s.First, uint32(len(s.Data)))
	return StringID(len(s.First) - 2)
}

// AddBytes appends a copy of text.
func (s *Strings) AddBytes(text []byte) StringID { return s.Add(viewOf(text)) }

// Get returns a string without copying it. It is valid until the next Reset.
func (s *Strings) Get(id StringID) string { return viewOf(s.Data[s.First[id]:s.First[id+1]]) }

func viewOf(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

// bytesOf returns the memory of a column, for hashing.
func bytesOf[T any](column []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(column))), len(column)*int(unsafe.Sizeof(column[0])))
}
