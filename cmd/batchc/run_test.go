package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

func TestRunCommand(t *testing.T) {
	folder := t.TempDir()
	path := func(name string) string { return filepath.Join(folder, name) }
	testkit.Run(t, nil, "llc-22", "-mcpu=gfx1100", "-filetype=obj", testkit.Path("amdgpu", "emulator", "scale.ll"), "-o", path("scale.o"))
	testkit.Run(t, nil, "ld.lld-22", "-shared", path("scale.o"), "-o", path("scale.hsaco"))

	for golden, flags := range map[string][]string{"scale.txt": nil, "scale.jsonl": {"--json"}} {
		out, err := os.Create(path(golden))
		if err != nil {
			t.Fatal(err)
		}
		stdout, stderr := os.Stdout, os.Stderr
		os.Stdout, os.Stderr = out, out
		status := execute(t.Context(), append([]string{"run", path("scale.hsaco"), testkit.Path("amdgpu", "emulator", "scale.json")}, flags...))
		os.Stdout, os.Stderr = stdout, stderr
		if err := out.Close(); err != nil || status != exitFailed {
			t.Errorf("status %d, %v; one launch should have failed", status, err)
		}
		testkit.Golden(t, testkit.Path("amdgpu", "emulator", golden), testkit.Read(t, path(golden)))
	}
}
