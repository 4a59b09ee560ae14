package x86

import (
	"bytes"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

func TestBareInstructionsAreWhatTheAssemblerMakes(t *testing.T) {
	var text []byte
	for _, instruction := range bareInstructions {
		text = fmt.Appendf(text, " %s ; /* a\ncomment */ # and another; hlt\n", instruction.name)
	}
	got, ok := encodeDirectly(string(text))
	object, code := filepath.Join(t.TempDir(), "bare.o"), filepath.Join(t.TempDir(), "bare")
	testkit.Run(t, text, "as", "-o", object)
	testkit.Run(t, nil, "objcopy", "-O", "binary", "-j", ".text", object, code)
	if want := testkit.Read(t, code); !ok || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v; want %x", got, ok, want)
	}
}
