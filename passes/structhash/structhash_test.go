package structhash

import (
	"fmt"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/bitcode"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

// hashAll calls found for each function, in order.
func hashAll(t *testing.T, read func(string, []byte, columnar.ReadOptions) (*columnar.Module, error), data []byte, found func(string, uint64)) {
	t.Helper()
	m, err := read("m", data, columnar.ReadOptions{Names: true, Attachments: true})
	if err != nil {
		t.Fatal(err)
	}
	var hasher Hasher
	var b columnar.Batch
	shared := NewModule(m)
	for i := range m.Bodies.Batches() {
		if err := m.Bodies.Load(i, &b); err != nil {
			t.Fatal(err)
		}
		for f, hash := range hasher.Hash(shared, &b) {
			found(m.GlobalName(b.Funcs.Global[f]), hash)
		}
	}
}

// The golden file is there because datasets store hashes, and people compare them with later ones.
func TestOnlyDuplicatesHashAlike(t *testing.T) {
	text := testkit.Read(t, testkit.Path("structhash", "groups.ll"))
	hashes, groups := map[string]uint64{}, map[uint64]string{}
	var listing strings.Builder
	note := func(name string, hash uint64) {
		group, _, _ := strings.Cut(name, ".")
		if _, seen := hashes[group]; !seen && groups[hash] == "" {
			hashes[group], groups[hash] = hash, group
			fmt.Fprintf(&listing, "%016x %s\n", hash, group)
		} else if hashes[group] != hash {
			t.Errorf("%s differs from its group, or is like %q", name, groups[hash])
		}
	}
	hashAll(t, llvmtext.Parse, text, note)
	testkit.Golden(t, testkit.Path("structhash", "groups.golden"), listing.String())

	hashAll(t, llvmtext.Parse, append([]byte("@first = global <3 x i7> splat (i7 5)\n"), text...), note)
	hashAll(t, bitcode.Read, testkit.Run(t, text, "llvm-as-22", "-o", "-"), note)
}
