package x86

import "strings"

// stripComments removes the comments from assembly text and keeps its lines.
func stripComments(text string) string {
	var out strings.Builder
	for text != "" {
		n, keep := 1, true
		switch {
		case text[0] == '#', strings.HasPrefix(text, "//"):
			line, _, _ := strings.Cut(text, "\n")
			n, keep = len(line), false
		case strings.HasPrefix(text, "/*"):
			comment, _, _ := strings.Cut(text[2:], "*/")
			n, keep = len(comment)+4, false
			out.WriteString(" " + strings.Repeat("\n", strings.Count(comment, "\n")))
		case text[0] == '\'':
			n = characterLength(text)
		case text[0] == '"':
			for ; n < len(text) && text[n] != '"' && text[n] != '\n'; n++ {
				if text[n] == '\\' {
					n++
				}
			}
			n++
		}
		if n = min(n, len(text)); keep {
			out.WriteString(text[:n])
		}
		text = text[n:]
	}
	return out.String()
}

// characterLength measures a character constant, whose closing quote is optional.
func characterLength(text string) int {
	n := 2
	if strings.HasPrefix(text, `'\`) {
		n++
	}
	if n < len(text) && text[n] == '\'' {
		n++
	}
	return n
}

// adaptAssembly respells two things that LLVM's assembler takes and GNU's does
// not: comments that start with two slashes, and a bare .intel_syntax, which to
// LLVM means registers without a percent sign.
func adaptAssembly(text string) string {
	const intel = ".intel_syntax"
	if strings.Contains(text, "//") {
		text = stripComments(text)
	}
	if !strings.Contains(text, intel) {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if strings.TrimSpace(line) == intel {
			lines[i] = intel + " noprefix"
		}
	}
	return strings.Join(lines, "\n")
}

// bareInstructions holds the machine code of the common statements that have no
// operands and read alike in both dialects.
var bareInstructions = [...]struct{ name, code string }{
	{"nop", "\x90"}, {"pause", "\xf3\x90"}, {"rep", "\xf3"}, {"int3", "\xcc"}, {"ud2", "\x0f\x0b"}, {"hlt", "\xf4"},
	{"mfence", "\x0f\xae\xf0"}, {"lfence", "\x0f\xae\xe8"}, {"sfence", "\x0f\xae\xf8"},
	{"cpuid", "\x0f\xa2"}, {"rdtsc", "\x0f\x31"}, {"rdtscp", "\x0f\x01\xf9"}, {"rdpmc", "\x0f\x33"}, {"xgetbv", "\x0f\x01\xd0"},
	{"syscall", "\x0f\x05"}, {"ret", "\xc3"}, {"endbr64", "\xf3\x0f\x1e\xfa"}, {"cld", "\xfc"}, {"std", "\xfd"},
	{"cli", "\xfa"}, {"sti", "\xfb"}, {"emms", "\x0f\x77"}, {"vzeroupper", "\xc5\xf8\x77"},
	{"fwait", "\x9b"}, {"fnclex", "\xdb\xe2"}, {"fninit", "\xdb\xe3"}, {"fsqrt", "\xd9\xfa"}, {"fabs", "\xd9\xe1"},
	{"frndint", "\xd9\xfc"}, {"fsin", "\xd9\xfe"}, {"fcos", "\xd9\xff"}, {"fpatan", "\xd9\xf3"},
}

// encodeDirectly returns the machine code of text that holds only comments and bare instructions.
func encodeDirectly(text string) (code []byte, ok bool) {
statements:
	for statement := range strings.FieldsFuncSeq(stripComments(text), func(c rune) bool { return c == '\n' || c == ';' }) {
		if statement = strings.TrimSpace(statement); statement == "" {
			continue
		}
		for _, instruction := range bareInstructions {
			if statement == instruction.name {
				code = append(code, instruction.code...)
				continue statements
			}
		}
		return nil, false
	}
	return code, true
}
