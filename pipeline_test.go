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

func TestFeaturesFollowAFunctionsOwn(t *testing.T) {
	const module = `define noundef i128 @f(ptr nonnull %p) nounwind "target-features"="-cx16" "frame-pointer"="none" {
  %v = load atomic i128, ptr %p seq_cst, align 16
  ret i128 %v
}`
	for features, want := range map[string]string{"": "__atomic_load", "+cx16": "cmpxchg16b", "+cx16,-cx16": "__atomic_load"} {
		var text strings.Builder
		options := batchc.Options{Code: batchc.Code{Assembly: true, Features: features, FramePointer: "all"}}
		_, err := batchc.Compile(t.Context(), batchc.Bytes("m.ll", []byte(module)), batchc.ToWriter(&text), options)
		if err != nil || !strings.Contains(text.String(), want) || strings.Contains(text.String(), "%rsp, %rbp") {
			t.Errorf("%q: %v\n%s", features, err, &text)
		}
	}
}

func TestCPUServesFunctionsThatNameNone(t *testing.T) {
	var fused strings.Builder
	const fma = "define float @f(float %a) {\n  %r = call float @llvm.fma.f32(float %a, float %a, float %a)\n  ret float %r\n}"
	haswell := batchc.Options{Code: batchc.Code{Assembly: true, CPU: "haswell"}}
	if _, err := batchc.Compile(t.Context(), batchc.Bytes("m.ll", []byte(fma)), batchc.ToWriter(&fused), haswell); err != nil || !strings.Contains(fused.String(), "vfmadd") {
		t.Errorf("the processor's features are not used: %v\n%s", err, &fused)
	}
}
