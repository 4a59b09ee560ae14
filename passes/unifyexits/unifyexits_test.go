package unifyexits_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/uniformity"
	"github.com/batchc/batchc/passes/unifyexits"
	"github.com/batchc/batchc/targets/amdgpu"
)

func TestGolden(t *testing.T) {
	for _, path := range testkit.Glob(t, "unifyexits/*.ll") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var u unifyexits.Unifier
			irtest.Golden(t, path, func(b *columnar.Batch) error {
				if strings.HasSuffix(path, "deadends.ll") {
					u.DropDeadEnds(b)
				} else {
					u.Run(b, amdgpu.Divergence{}, new(uniformity.Analysis))
				}
				return nil
			})
		})
	}
}

func TestNothingChangesWithoutDivergence(t *testing.T) {
	b := irtest.Load(t, string(testkit.Read(t, testkit.Path("unifyexits", "endless.ll"))))
	if new(unifyexits.Unifier).Run(b, nil, new(uniformity.Analysis)) {
		t.Errorf("the batch became\n%s", irtest.Print(b))
	}
}
