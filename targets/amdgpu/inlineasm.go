package amdgpu

import (
	"slices"
	"strconv"
	"strings"

	"github.com/batchc/batchc/columnar"
)

// Device libraries pass values through assembly without instructions, to hide them
// from LLVM's optimizer. That is the only kind of inline assembly that is supported.

// callsFunction reports whether a row is a call, and not of inline assembly.
func callsFunction(b *columnar.Batch, row columnar.Row) bool {
	return b.Op[row] == columnar.OpCall && !b.IsConstKind(b.Operand(row, 0), columnar.ConstAsm)
}

func hasInstructions(assembly string) bool {
	for line := range strings.Lines(assembly) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, ";") && !strings.HasPrefix(line, "//") {
			return true
		}
	}
	return false
}

// selectInlineAsm gives each output the input that is tied to it.
func (s *selector) selectInlineAsm(row columnar.Row) {
	b := s.b
	asm, t, args := b.Const(b.Operand(row, 0)).Asm(), b.Type[row], b.Args(row)
	if hasInstructions(asm.Text) {
		s.refuse("inline assembly with instructions on a GPU")
	}
	s.await(0)
	// An output in memory has an argument, as an input does.
	var outputs, inputs []string
	for constraint := range strings.SplitSeq(asm.Constraints, ",") {
		if code, isOutput := strings.CutPrefix(constraint, "="); isOutput && !strings.Contains(code, "*") {
			outputs = append(outputs, strings.TrimPrefix(code, "&"))
		} else {
			inputs = append(inputs, constraint)
		}
	}
	var words []value
	for i, code := range outputs {
		first, tied := len(words), slices.Index(inputs, strconv.Itoa(i))
		if tied < 0 || tied >= len(args) || code != "v" && code != "s" {
			s.refuse("inline assembly with the constraints %q on a GPU", asm.Constraints)
		}
		for words = s.appendArgument(words, args[tied], false); code == "s" && first < len(words); first++ {
			words[first] = s.toScalar(words[first])
		}
	}
	if len(words) != s.resultWords(t) {
		s.refuse("inline assembly that ties operands of different sizes")
	}
	if t != columnar.Void {
		s.set(row, s.fromWords(t, words))
	}
}
