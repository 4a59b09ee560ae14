package emulator

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

// maxDataSize bounds the bytes of all the arguments of one launch.
const maxDataSize = 1 << 30

var errTooMuchData = fmt.Errorf("the arguments exceed the limit of %d bytes", maxDataSize)

// Data is the bytes of a buffer or a value. A launch file spells it in one of three ways:
//
//	"2a000000"                       hexadecimal bytes
//	{"f32": [1, 2.5], "count": 64}   numbers of one type, repeated to fill the count if there is one
//	[{"u8": 1}, "000000", ...]       parts laid end to end
type Data struct {
	parts []dataPart
}

// A dataPart is a pattern that is repeated to fill a size.
type dataPart struct {
	pattern []byte
	size    uint64
	element isa.Type // None for plain bytes
}

var elementTypes = map[string]isa.Type{
	"i8": isa.I8, "u8": isa.U8, "i16": isa.I16, "u16": isa.U16, "i32": isa.I32, "u32": isa.U32,
	"i64": isa.I64, "u64": isa.U64, "f16": isa.F16, "f32": isa.F32, "f64": isa.F64,
}

// Bytes returns the Data that consists of content.
func Bytes(content []byte) *Data {
	return &Data{[]dataPart{{pattern: content, size: uint64(len(content))}}}
}

func (d *Data) size() (size uint64) {
	for _, part := range d.parts {
		size += part.size
	}
	return size
}

// expand returns a fresh copy of the bytes.
func (d *Data) expand() []byte {
	content := make([]byte, 0, d.size())
	for _, part := range d.parts {
		for left := int(part.size); left > 0; left -= len(part.pattern) {
			content = append(content, part.pattern[:min(left, len(part.pattern))]...)
		}
	}
	return content
}

// Format returns content, which has the size of d, as words of the types in which d was written.
func (d *Data) Format(content []byte) string {
	var words []byte // each with a space after it
	for _, part := range d.parts {
		if part.element == isa.None {
			words = append(hex.AppendEncode(words, content[:part.size]), ' ')
		} else {
			for number := range slices.Chunk(content[:part.size], part.element.Bits()/8) {
				words = append(appendNumber(words, littleEndian(number), part.element), ' ')
			}
		}
		content = content[part.size:]
	}
	return strings.TrimSuffix(string(words), " ")
}

func appendNumber(out []byte, bits uint64, t isa.Type) []byte {
	switch {
	case t.IsFloat():
		return strconv.AppendFloat(out, widenFloat(bits, t), 'g', -1, max(t.Bits(), 32))
	case t.IsSigned():
		return strconv.AppendInt(out, signExtend(int64(bits), t.Bits()), 10)
	}
	return strconv.AppendUint(out, bits, 10)
}

// UnmarshalJSON reads any of the three spellings.
func (d *Data) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return err
	}
	d.parts = nil
	for _, item := range asList(value) {
		part, err := parsePart(item)
		if err != nil {
			return err
		}
		d.parts = append(d.parts, part)
	}
	return nil
}

func asList(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func parsePart(value any) (dataPart, error) {
	switch value := value.(type) {
	case string:
		content, err := hex.DecodeString(value)
		if err != nil {
			return dataPart{}, errors.New("bytes are written as pairs of hexadecimal digits")
		}
		return Bytes(content).parts[0], nil
	case map[string]any:
		return parseNumbers(value)
	}
	return dataPart{}, fmt.Errorf(`%v needs a type, as in {"i32": %[1]v}`, value)
}

func parseNumbers(object map[string]any) (part dataPart, err error) {
	count, hasCount := object["count"]
	delete(object, "count")
	var numbers []any
	for name, value := range object {
		part.element, numbers = elementTypes[name], asList(value)
	}
	if len(object) != 1 || part.element == isa.None {
		return part, errors.New("numbers need exactly one type: i8 to i64, u8 to u64, f16, f32 or f64")
	}
	width := part.element.Bits() / 8
	for _, number := range numbers {
		bits, err := parseNumber(fmt.Sprint(number), part.element)
		if err != nil {
			return part, fmt.Errorf("%v is no number of its type: %w", number, errors.Unwrap(err))
		}
		part.pattern = binary.LittleEndian.AppendUint64(part.pattern, bits)[:len(part.pattern)+width]
	}
	elements := uint64(len(numbers))
	if hasCount {
		elements, err = strconv.ParseUint(fmt.Sprint(count), 10, 64)
		if err != nil || elements < uint64(len(numbers)) || len(numbers) == 0 {
			return part, fmt.Errorf("%d numbers cannot fill a count of %v", len(numbers), count)
		}
	}
	if elements > maxDataSize {
		return part, errTooMuchData
	}
	part.size = elements * uint64(width)
	return part, nil
}

// parseNumber returns a *strconv.NumError if it fails.
func parseNumber(text string, t isa.Type) (uint64, error) {
	switch {
	case t.IsFloat():
		x, err := strconv.ParseFloat(text, max(t.Bits(), 32))
		if t == isa.F16 && err == nil {
			x, err = strconv.ParseFloat(text, 64) // rounding twice could give the wrong half
		}
		if math.IsNaN(x) {
			x = quietNaN()
		}
		bits := narrowFloat(x, t)
		if err == nil && !math.IsInf(x, 0) && math.IsInf(widenFloat(bits, t), 0) {
			err = &strconv.NumError{Err: strconv.ErrRange}
		}
		return bits, err
	case t.IsSigned():
		n, err := strconv.ParseInt(text, 0, t.Bits())
		return uint64(n), err
	}
	return strconv.ParseUint(text, 0, t.Bits())
}

// littleEndian returns the number in up to eight bytes.
func littleEndian(data []byte) uint64 {
	var padded [8]byte
	copy(padded[:], data)
	return binary.LittleEndian.Uint64(padded[:])
}

// putLittleEndian fills up to eight bytes with the low bytes of a number.
func putLittleEndian(data []byte, value uint64) {
	var padded [8]byte
	binary.LittleEndian.PutUint64(padded[:], value)
	copy(data, padded[:])
}
