package batchc_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

func TestScalarPassesGiveTheirGoldenOutput(t *testing.T) {
	for _, pass := range []string{"promote", "hoist", "loop-simplify", "lcssa", "indvars", "loop-version", "lsr"} {
		for _, source := range testkit.Glob(t, pass+"/*.ll") {
			var text bytes.Buffer
			in := batchc.Bytes("test.ll", testkit.Read(t, source))
			if _, err := batchc.Opt(t.Context(), in, batchc.ToWriter(&text), []string{pass}, batchc.Options{Verify: true}); err != nil {
				t.Fatal(err)
			}
			testkit.Golden(t, strings.TrimSuffix(source, ".ll")+".golden", text.Bytes())
		}
	}
}
