package cfg_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/passes/cfg"
)

func TestLayout(t *testing.T) {
	path := testkit.Path("cfg", "layout.ll")
	m, err := llvmtext.Parse(path, testkit.Read(t, path), columnar.ReadOptions{Names: true, Attachments: true})
	if err != nil {
		t.Fatal(err)
	}
	var b columnar.Batch
	if err := m.Bodies.Load(0, &b); err != nil {
		t.Fatal(err)
	}
	layout := cfg.Layout{UsesWeights: true}
	layout.Build(&b)
	var got strings.Builder
	for f, global := range b.Funcs.Global {
		fmt.Fprintln(&got, m.GlobalString(global))
		for _, block := range layout.Of(columnar.FuncID(f)) {
			fmt.Fprint(&got, "  ", b.Strings.Get(b.Blocks.Name[block]))
			for loop := layout.Loops.Of[block]; loop != cfg.NoLoop; loop = layout.Loops.Parent[loop] {
				fmt.Fprint(&got, " in ", b.Strings.Get(b.Blocks.Name[layout.Loops.Header[loop]]))
			}
			if layout.Cold[block] {
				fmt.Fprint(&got, " (cold)")
			}
			fmt.Fprintln(&got)
		}
	}
	testkit.Golden(t, testkit.Path("cfg", "layout.golden"), got.String())
}
