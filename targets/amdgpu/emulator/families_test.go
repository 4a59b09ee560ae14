package emulator

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/batchc/batchc/targets/amdgpu/isa"
)

var (
	comparisonPattern = regexp.MustCompile(`^([sv])_cmp([xk]?)_([a-z]+)_([iuf])(\d+)$`)
	atomicPattern     = regexp.MustCompile(`^(?:ds|\w+_atomic)_([a-z]+)(?:_rtn)?_([biuf])(\d+)$`)
	transferPattern   = regexp.MustCompile(`^(?:ds|flat|global|scratch)_(load|store)_(?:d16_)?(?:hi_)?([biu])(\d+)(?:_d16)?(?:_hi)?$`)
)

// familySnippets returns snippets for the comparisons, atomics, loads and stores. It goes by their
// names alone, so that a wrong type or flag in the instruction table shows.
func familySnippets() (snippets []snippet) {
	for op := range isa.Ops() {
		name := op.String()
		if m := comparisonPattern.FindStringSubmatch(name); m != nil && m[3] != "class" {
			snippets = append(snippets, comparisonSnippets(name, m[1]+m[2], m[3], m[4], m[5])...)
		} else if m := transferPattern.FindStringSubmatch(name); m != nil {
			snippets = append(snippets, transferSnippet(name, m[1], m[2], m[3]))
		} else if m := atomicPattern.FindStringSubmatch(name); m != nil {
			snippets = append(snippets, atomicSnippets(name, m[1], m[2], m[3])...)
		}
	}
	return snippets
}

// tuple spells the registers from the first that hold so many bits.
func tuple(file string, first int, width string) string {
	if count := map[string]int{"64": 2, "96": 3, "128": 4}[width]; count != 0 {
		return fmt.Sprintf("%s[%d:%d]", file, first, first+count-1)
	}
	return fmt.Sprint(file, first)
}

func comparisonSnippets(name, form, predicate, kind, width string) (snippets []snippet) {
	holdsFor := map[string]string{
		"f": "", "lt": "<", "eq": "=", "le": "<=", "gt": ">", "lg": "<>", "ne": "<>", "ge": ">=", "o": "<=>", "u": "?",
		"nge": "<?", "nlg": "=?", "ngt": "<=?", "nle": ">?", "neq": "<>?", "nlt": ">=?", "t": "<=>?",
	}[predicate]
	// Each case is how a compares with b, then a, then b.
	cases := map[string]string{
		"i": "< -1 1, = -2 -2, > 1 -1", "u": "> -1 1, = 7 7, < 1 0x8000",
		"f16": "< 0xbc00 0x3c00, = 0x8000 0, > 0xbc00 0xc000, ? 0x7e00 0", "f32": "< -1.0 1.0, = -0.0 0.0, > -1.0 -2.0, ? 1.0 nan",
	}
	cases["f64"] = cases["f32"]
	pair, half, file := map[string]string{"64": ":"}[width], map[string]string{"16": ".l"}[width], form[:1]
	for each := range strings.SplitSeq(cases[kind]+cases[kind+width], ", ") {
		words := strings.Fields(each)
		a, b, answer := tuple(file, 2, width)+half, tuple(file, 4, width)+half, toInt(strings.Contains(holdsFor, words[0]))
		s := snippet{given: fmt.Sprintf("%[1]s2%[2]s=%[3]s %[1]s4%[2]s=%[4]s", file, pair, words[1], words[2])}
		switch form {
		case "s":
			s.code, s.want = fmt.Sprintf("%s %s, %s", name, a, b), fmt.Sprint("scc=", answer)
		case "sk":
			s.code, s.want = fmt.Sprintf("%s %s, %s", name, a, words[2]), fmt.Sprint("scc=", answer)
		case "v":
			s.code, s.want = fmt.Sprintf("s_mov_b32 exec_lo, 5; %s s0, %s, %s", name, a, b), fmt.Sprint("s0=", 5*answer)
		case "vx":
			s.code, s.want = fmt.Sprintf("s_mov_b32 exec_lo, 5; %s %s, %s", name, a, b), fmt.Sprint("exec_lo=", 5*answer)
		}
		snippets = append(snippets, s)
	}
	return snippets
}

// A memorySpace is how to spell an access to 16 bytes of one kind of memory.
type memorySpace struct{ prefix, address, suffix string }

func spaceOf(name string) memorySpace {
	prefix, _, _ := strings.Cut(name, "_")
	return map[string]memorySpace{
		"ds": {"ds", "v20", " offset:16"}, "flat": {"flat", "v[22:23]", " offset:16"},
		"global": {"global", "v20", ", s[100:101] offset:16"}, "scratch": {"scratch", "v20", ", off offset:16"},
	}[prefix]
}

// around returns code that runs one lane: it fills the memory from v[8:11], runs the instruction, and
// reads the memory back into v[12:15].
func (m memorySpace) around(instruction string) string {
	return fmt.Sprintf("s_mov_b32 exec_lo, 1; v_mov_b32 v20, 0; v_mov_b32 v22, s100; v_mov_b32 v23, s101; "+
		"%[1]s_store_b128 %[2]s, v[8:11]%[3]s; %[4]s; %[1]s_load_b128 v[12:15], %[2]s%[3]s", m.prefix, m.address, m.suffix, instruction)
}

func transferSnippet(name, direction, kind, width string) snippet {
	m := spaceOf(name)
	s := snippet{given: "v8=0x84838281 v9=2 v10=3 v11=4 v0=0xa4a3a2a1 v1=12 v2=13 v3=14"}
	variant := strings.Replace(kind, "b", "u", 1) + width
	if strings.Contains(name, "_hi") {
		variant += " hi"
	} else if strings.Contains(name, "d16") {
		variant += " lo"
	}
	if direction == "load" {
		s.code = m.around(fmt.Sprintf("%s %s, %s%s", name, tuple("v", 0, width), m.address, m.suffix))
		s.want = map[string]string{
			"u8": "v0=0x81", "i8": "v0=0xffffff81", "u16": "v0=0x8281", "i16": "v0=0xffff8281",
			"u8 lo": "v0=0xa4a30081", "i8 lo": "v0=0xa4a3ff81", "u16 lo": "v0=0xa4a38281",
			"u8 hi": "v0=0x0081a2a1", "i8 hi": "v0=0xff81a2a1", "u16 hi": "v0=0x8281a2a1",
			"u32": "v0=0x84838281 v1=12", "u64": "v1=2 v2=13", "u96": "v2=3 v3=14", "u128": "v0=0x84838281 v3=4",
		}[variant]
		return s
	}
	s.code = m.around(fmt.Sprintf("%s %s, %s%s", name, m.address, tuple("v", 0, width), m.suffix))
	s.want = map[string]string{
		"u8": "v12=0x848382a1", "u16": "v12=0x8483a2a1", "u8 hi": "v12=0x848382a3", "u16 hi": "v12=0x8483a4a3",
		"u32": "v12=0xa4a3a2a1 v13=2", "u64": "v13=12 v14=3", "u96": "v14=13 v15=4", "u128": "v12=0xa4a3a2a1 v15=14",
	}[variant]
	return s
}

// atomicCases gives the old value, the data and the new value. A compare-and-swap expects 9.
var atomicCases = map[string]string{
	"add u": "-5 6 1", "sub u": "3 5 -2", "rsub u": "3 5 2", "and b": "-4 -3 -4, 6 3 2", "or b": "6 -7 -1", "xor b": "6 -1 -7",
	"min i": "-5 3 -5, 5 -3 -3", "min u": "-5 3 3, 3 5 3", "max i": "-5 3 3, 5 -3 5", "max u": "-5 3 -5, 3 5 5",
	"inc u": "2 3 3, 3 3 0, -5 3 0", "dec u": "3 3 2, 0 3 3, -5 3 3", "swap b": "1 -2 -2", "storexchg b": "1 -2 -2",
	"cmpswap b": "9 -2 -2, 8 -2 8", "cmpstore b": "9 -2 -2, 8 -2 8",
	"add f": "1.5 2.25 3.75", "min f": "-1.0 -2.0 -2.0, 1.0 nan 1.0", "max f": "-2.0 -1.0 -1.0, nan 1.0 1.0",
}

func atomicSnippets(name, operation, kind, width string) (snippets []snippet) {
	if operation == "swizzle" || strings.HasSuffix(operation, "permute") {
		return nil
	}
	m, pair := spaceOf(name), map[string]string{"64": ":"}[width]
	data, expected := tuple("v", 2, width), map[string]int{"32": 3, "64": 4}[width]
	switch operation {
	case "cmpswap":
		data = tuple("v", 2, map[string]string{"32": "64", "64": "128"}[width])
	case "cmpstore":
		data += ", " + tuple("v", expected, width)
	}
	for each := range strings.SplitSeq(atomicCases[operation+" "+kind], ", ") {
		words := strings.Fields(each)
		given := fmt.Sprintf("v9=77 v8%[1]s=%[2]s v2%[1]s=%[3]s v%[4]d%[1]s=9 v0=1234", pair, words[0], words[1], expected)
		want, operands := fmt.Sprintf("v12%s=%s", pair, words[2]), fmt.Sprintf("%s, %s%s", m.address, data, m.suffix)
		if width == "32" {
			want += " v13=77"
		}
		if !strings.Contains(name, "rtn") {
			snippets = append(snippets, snippet{given, m.around(name + " " + operands), want + " v0=1234"})
		}
		if m.prefix != "ds" {
			operands += " glc"
		} else if !strings.Contains(name, "rtn") {
			continue
		}
		snippets = append(snippets, snippet{given, m.around(name + " " + tuple("v", 0, width) + ", " + operands), want + " v0" + pair + "=" + words[0]})
	}
	return snippets
}
