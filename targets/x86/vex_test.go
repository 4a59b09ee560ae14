package x86

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

// The table does not hold the widths of operands, so this checks that each
// encoding means the instruction that its row names. The programs check the operands.
func TestVEXOpcodesAgreeWithLLVM(t *testing.T) {
	var bytes []byte
	keys := slices.Sorted(maps.Keys(vexForms()))
	for _, key := range keys {
		form := vexForms()[key]
		c := vexCall{vexInstruction: vexInstruction{vexOpcode: form.vexOpcode}}
		kind := vexYMM
		if strings.HasPrefix(key, "bmi.") {
			kind = vex32
		}
		for i, role := range []byte(form.roles) {
			switch role {
			case 'r', 'v', 'm', 'x':
				field, number := c.field(role)
				*field = vexOperand{kind, number}
			case 'p':
				c.rm = vexOperand{vexMemory, rdi}
			case 'k':
				c.isMasked = i > 0
			case 'i':
				c.hasImm, c.imm = true, 200 // beyond the predicates that have names
			}
		}
		for _, b := range c.appendCode(nil) {
			bytes = fmt.Appendf(bytes, "%d ", b)
		}
	}
	listing := string(testkit.Run(t, bytes, "llvm-mc-22", "-triple=x86_64", "--disassemble"))
	lines := strings.Split(strings.TrimSpace(strings.NewReplacer("{vex}", "", "{evex}", "").Replace(listing)), "\n")
	if len(lines) != len(keys) {
		t.Fatalf("%d encodings make %d instructions", len(keys), len(lines))
	}
	for i, key := range keys {
		if got, want := strings.Fields(lines[i])[0], vexForms()[key].name; got != want {
			t.Errorf("the encoding of %s is %s, not %s", key, got, want)
		}
	}
}
