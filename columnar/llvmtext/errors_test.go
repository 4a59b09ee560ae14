package llvmtext_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
)

func inFunction(lines string) string { return "define void @f(i32 %x, ptr %p) {\n" + lines + "\n}\n" }

func TestErrorsNamePlaceAndCause(t *testing.T) {
	for _, test := range [][2]string{
		{"hello", `1:1: expected a top-level definition, found "hello"`},
		{"\uFEFF@g = global", `1:12: expected a type, found the end of the file`},
		{"\xFF\xFE;\x00", `1:1: unexpected byte 0xFF: outside strings and comments, LLVM text is ASCII`},
		{"// note", `1:1: unexpected character "/"; comments start with ";"`},
		{"\r\n\r\n@g = global [1 x i8] c\"a", `3:23: this string is never closed`},
		{"define void @f() {\n  ret void\n", `1:18: this "{" is never closed`},
		{"define void f() {}\n@g = global i8 0", `1:1: this function has no name that starts with "@"`},
		{"@g = global i8 0\n@g = global i8 0", `2:1: @g is defined twice`},
		{"@g = global i8 0 1", `1:18: expected the end of the definition, found "1"`},
		{"@g = global ptr @h", `1:17: @h is not defined`},
		{"@g = global %t undef", `1:13: %t is not defined`},
		{"@g = global i8 0, comdat", `1:25: comdat $g is not defined`},
		{"$0 = comdat any", `1:1: a comdat cannot be numbered`},
		{"@g = global i8 0, align 3", `1:25: an alignment must be a power of two, at most 2^32`},
		{"@g = global ptr @h\n@h = addrspace(1) global i8 0", `1:17: @h has type ptr addrspace(1) but is used as ptr`},
		{"@g = global i0 0", `1:13: an integer type must have 1 to 8388608 bits`},
		{"@g = global ptr 0", `1:17: expected a value of type ptr, found "0"`},
		{"@g = global i32 null", `1:17: expected a value of type i32, found "null"`},
		{"@g = global i32 1.5", `1:17: expected an integer, found "1.5"`},
		{"@g = global float 1", `1:19: expected a floating-point number such as 1.0, found "1"`},
		{"@g = global float 0.1", `1:19: float cannot hold this number exactly`},
		{"@g = global fp128 1.0", `1:19: expected 0xL and 32 hexadecimal digits, found "1.0"`},
		{`@g = global [2 x i8] c"abc"`, `1:23: 3 elements do not make a [2 x i8]`},
		{"@g = global [2 x i8] [i8 1, i16 2]", `1:29: expected type i8, found i16`},
		{"@g = global {ptr} {ptr null, ptr null}", `1:30: too many elements for a { ptr }`},
		{"@g = global i32 ptrtoint (ptr @g to i64)", `1:17: this expression has type i64 but is used as i32`},
		{"@g = global ptr ptrauth (ptr @g, i32 0)", `1:17: unsupported: ptrauth constant`},
		{"%a = type { %b }\n%b = type [2 x %a]", `1:11: %a contains itself`},
		{"!0 = !{!1}", `1:8: !1 is not defined`},
		{"attributes #0 = { nounwinf }", `1:19: expected an attribute, found "nounwinf"`},
		{"\ntarget datalayout = \"q\"", `2:1: invalid data layout item "q"`},
		{inFunction("  %y = addd i32 %x, 1"), `2:8: expected an instruction, found "addd"`},
		{inFunction("  %y = add i32 %x, 1"), `3:1: expected an instruction, found "}"`},
		{inFunction("  %y = add i32 %x 1"), `2:19: expected ",", found "1"`},
		{inFunction("  %y = add exact i32 %x, 1"), `2:12: add does not take the flag exact`},
		{inFunction("  %y = add i64 %x, 1"), `2:16: %x has type i32 but is used as i64`},
		{inFunction("  %y = add i64 %z, 1\n  %z = add i32 %x, 1"), `2:16: %z has type i32 but is used as i64`},
		{inFunction("  br label %x"), `2:12: %x has type i32 but is used as label`},
		{inFunction("  br label %exit"), `2:12: %exit is not defined`},
		{inFunction("  %x = add i32 1, 1"), `2:3: %x is defined twice`},
		{inFunction("  %0 = add i32 1, 1"), `2:3: %0 is out of order: the next unnamed value is %1`},
		{inFunction("  %y = store i32 1, ptr %p"), `2:3: %y names an instruction that has no result`},
		{inFunction("  %y = extractvalue {i8} undef, 1"), `2:33: { i8 } has no member 1`},
		{inFunction("  call void (i32) @f(ptr %p)"), `2:19: the arguments do not match the signature void (i32)`},
		{inFunction("  call void @f(label %0)"), `2:16: a value cannot have type label`},
		{inFunction("  store ptr blockaddress(@f, %b), ptr %p\n  ret void"), `2:30: @f has no block %b`},
	} {
		_, err := llvmtext.Parse("in.ll", []byte(test[0]), keepAll)
		if want := "in.ll:" + test[1]; err == nil || err.Error() != want {
			t.Errorf("for %q\n got %v\nwant %s", test[0], err, want)
		}
	}
}

func TestErrorHasFields(t *testing.T) {
	_, err := llvmtext.Parse("in.ll", []byte("\n@g = global ptr @h"), keepAll)
	want := llvmtext.Error{File: "in.ll", Line: 2, Column: 17, Cause: "@h is not defined"}
	if got, found := errors.AsType[*llvmtext.Error](err); !found || *got != want {
		t.Errorf("got %#v", err)
	}
	if got, found := errors.AsType[*columnar.Error](err); !found || got.Cause != want.Cause {
		t.Errorf("got the cause %#v", got)
	}
}

// chain repeats a line, in which %[1]d is its number and %[2]d the next.
func chain(line string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, line+"\n", i, i+1)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	const deep = 100_000
	nest := func(open, core, closing string) string {
		return strings.Repeat(open, deep) + core + strings.Repeat(closing, deep)
	}
	for name, test := range map[string][2]string{
		"arrays":          {"@g = external global " + nest("[1 x ", "i8", "]"), "limit of 1024"},
		"structs":         {"@g = external global " + nest("{", "i8", "}"), "limit of 1024"},
		"signatures":      {"@g = external global " + nest("i8 (", "i8", ")*"), "limit of 1024"},
		"expressions":     {"@g = global " + nest("i64 add (i64 1, ", "i64 1", ")"), "limit of 1024"},
		"tuples":          {"!0 = " + nest("!{", "", "}"), "limit of 1024"},
		"forward types":   {chain("%%t%d = type { %%t%d }", deep) + fmt.Sprintf("%%t%d = type i8", deep), "limit of 1024"},
		"backward types":  {"%t0 = type i8\n" + chain("%%t%[2]d = type [1 x %%t%[1]d]", deep), "limit of 1024"},
		"doubling types":  {"%t0 = type i8\n" + chain("%%t%[2]d = type [1 x {%%t%[1]d, %%t%[1]d}]", 100), "the whole text"},
		"scope cycle":     {"!0 = !DILocation(scope: !0)\n" + inFunction("ret void, !dbg !0"), "limit of 1024"},
		"wide integers":   {chain("@g%d = global i8388608 %d", 1000), "limit of 64 MiB"},
		"endless integer": {"@g = global i64 " + strings.Repeat("9", deep), "far too large"},
	} {
		if _, err := llvmtext.Parse("in.ll", []byte(test[0]), keepAll); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%s: got %v, want %q", name, err, test[1])
		}
	}
}

func TestLargeButShallowTextIsRead(t *testing.T) {
	const long = 20_000
	for name, text := range map[string]string{
		"list of tuples":  chain("!%d = !{!%d}", long) + fmt.Sprintf("!%d = !DIExpression()", long),
		"typed pointers":  chain("%%t%d = type { %%t%d* }", long) + fmt.Sprintf("%%t%d = type opaque", long),
		"sparse numbers":  "!4000000000 = !{}\n" + inFunction("%4000000000 = add i32 1, 1\nret void, !a !4000000000"),
		"huge zero array": "@g = global [1000000000000 x i8] zeroinitializer",
	} {
		if _, err := rewrite([]byte(text), keepAll); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
