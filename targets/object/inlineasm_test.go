package object_test

import (
	"strings"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
)

func functionWith(instruction string) []byte {
	return []byte(`define void @f(i64 %n, ptr %p) "frame-pointer"="all" {` + "\n" + instruction + "\nret void\n}")
}

func TestInlineAssemblyErrors(t *testing.T) {
	testkit.Tool(t, "as")
	for instruction, want := range map[string]string{
		`call void asm "frob $0", "{di}"(i64 %n)`:                     `in @f: the assembler rejects "frob %rdi"`,
		`call void asm "nop $1", "r"(i64 %n)`:                         `invalid operand "$1"`,
		`call void asm "nop ${0:h}", "{si}"(i64 %n)`:                  `invalid operand "${0:h}"`,
		`call void asm "nop ${", ""()`:                                `invalid operand "${"`,
		`call void asm "", "r,r"(i64 %n)`:                             "do not match its call",
		`call i64 asm "", "r"(i64 %n)`:                                "do not match its call",
		`call void asm "", "*m"(i64 %n)`:                              "do not match its call",
		`call void asm "", "i"(i64 %n)`:                               `do not fit the constraints "i"`,
		`call void asm "", "I"(i64 32)`:                               `do not fit the constraints "I"`,
		`call void asm "", "y"(i64 %n)`:                               `do not fit the constraints "y"`,
		`call void asm "", "0"(i64 %n)`:                               `do not fit the constraints "0"`,
		`call <8 x float> asm "", "=x"()`:                             `do not fit the constraints "=x"`,
		`call void asm "", "{ax},{ax}"(i64 %n, ptr %p)`:               "needs more registers",
		`call void asm "", "Q,Q,Q,Q,Q"(i8 0, i8 1, i8 2, i8 3, i8 4)`: "needs more registers",
		`call void asm "", "{st(1)}"(double 1.0)`:                     "gap in the x87 stack",
		`call void asm sideeffect "", "~{rbp}"()`:                     "takes rbp, which points to the frame",
	} {
		if _, err := compile(functionWith(instruction), batchc.Code{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", instruction, err, want)
		}
	}
}

func TestOnlyRealAssemblyNeedsTheAssembler(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, text := range []string{"", "# $0", "pause", "rep; nop"} {
		if _, err := compile(functionWith(`call void asm sideeffect "`+text+`", "r"(i64 %n)`), batchc.Code{}); err != nil {
			t.Errorf("%q gives %v", text, err)
		}
	}
	for _, module := range [][]byte{functionWith(`call void asm "inc %rax", ""()`), []byte(`module asm "nop"`)} {
		_, err := compile(module, batchc.Code{})
		if err == nil || !strings.Contains(err.Error(), `needs the assembler "as", which is not on PATH`) {
			t.Errorf("%s gives %v", module, err)
		}
	}
}
