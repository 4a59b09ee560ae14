package upgrade_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
)

// The text reader upgrades what it reads. The bitcode reader's tests compare with LLVM's own upgrades.
func TestGolden(t *testing.T) {
	for _, path := range testkit.Glob(t, "upgrade/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m, err := llvmtext.Parse(filepath.Base(path), testkit.Read(t, path), columnar.ReadOptions{Names: true})
			if err != nil {
				t.Fatal(err)
			}
			text, err := llvmtext.Format(m, new(columnar.Verifier).Verify)
			if err != nil {
				t.Fatal(err)
			}
			testkit.Golden(t, strings.TrimSuffix(path, ".ll")+".golden", text)
		})
	}
}
