// Package ray tests batchc_ray.py.
package ray

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

// sabotage runs batchc, and the first time kills its Ray worker after five modules.
const sabotage = `#!/bin/sh
mkdir sabotaged 2>/dev/null || exec "$BATCHC" "$@"
"$BATCHC" "$@" | { head -n 5; kill -KILL "$PPID"; }
`

func TestShardsSurviveAKilledWorker(t *testing.T) {
	python := os.Getenv("BATCHC_RAY_PYTHON")
	if python == "" {
		t.Skip("set BATCHC_RAY_PYTHON to a Python that has Ray")
	}
	const modules = 60
	batchc := testkit.Batchc(t)
	t.Setenv("BATCHC", batchc)
	t.Chdir(t.TempDir())
	for i := range modules {
		testkit.Write(t, fmt.Sprintf("in/%d.ll", i), fmt.Sprintf("define i32 @f() {\n  ret i32 %d\n}\n", i))
	}
	if err := os.WriteFile("sabotage", []byte(sabotage), 0o777); err != nil {
		t.Fatal(err)
	}
	said, err := exec.CommandContext(t.Context(), python, filepath.Join(testkit.Root(), "cmd/batchc-ray/batchc_ray.py"),
		"--shards", "4", "--", "./sabotage", "compile", "--resume", "--out-dir", "sharded", "in").CombinedOutput()
	if err != nil || !regexp.MustCompile(`all shards: \d+ ok, \d+ skipped\n`).Match(said) {
		t.Fatalf("%v: %s", err, said)
	}
	testkit.Run(t, nil, batchc, "compile", "--out-dir", "whole", "in")
	for i := range modules {
		if name := fmt.Sprintf("/%d.o", i); !bytes.Equal(testkit.Read(t, "sharded"+name), testkit.Read(t, "whole"+name)) {
			t.Errorf("%s differs", name)
		}
	}
}
