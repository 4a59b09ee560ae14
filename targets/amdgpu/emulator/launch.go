package emulator

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// A Launch says which kernel to run, over which work-items, with which arguments.
type Launch struct {
	Kernel string     `json:"kernel"`
	Global []uint32   `json:"global"` // work-items along each of one to three axes
	Local  []uint32   `json:"local"`  // the size of a work-group; chosen if empty
	Offset []uint64   `json:"offset"` // the first global ID; zero if empty
	Args   []Argument `json:"args"`
	Shared uint32     `json:"shared"` // bytes of local memory after the kernel's own, for an array of no fixed size
	Stack  uint32     `json:"stack"`  // bytes of scratch for each lane of a kernel whose stack has no fixed size
}

// An Argument has one of its fields set, or none if it is a null pointer.
type Argument struct {
	Buffer *Data   `json:"buffer"` // passed as a pointer to global memory
	Value  *Data   `json:"value"`
	Local  *uint32 `json:"local"` // passed as a pointer to so many bytes of local memory
}

// ParseLaunches reads a launch file: a JSON array of launches.
func ParseLaunches(text []byte) ([]Launch, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var items []json.RawMessage
	err := json.Unmarshal(text, &items)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	if err != nil || items == nil {
		return nil, errors.New("a launch file is an array of launches: [{...}, ...]")
	}
	launches := make([]Launch, len(items))
	for i, item := range items {
		if err := decodeStrictly(bytes.NewReader(item), &launches[i]); err != nil {
			return nil, fmt.Errorf("launch %d: %w", i, err)
		}
	}
	return launches, nil
}

func decodeStrictly(text io.Reader, launch *Launch) error {
	decoder := json.NewDecoder(text)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(launch)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("unexpected %s in %q", mismatch.Value, mismatch.Field)
	}
	return err
}
