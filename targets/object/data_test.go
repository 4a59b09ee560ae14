package object_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/targets/object"
	"github.com/batchc/batchc/targets/x86"
)

// writeStubs writes a module in which every function only returns.
func writeStubs(t testing.TB, text []byte, options object.Options) ([]byte, error) {
	t.Helper()
	module, err := llvmtext.Parse("test.ll", text, columnar.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	writer := object.NewWriter(module, &x86.ELF, options, module.Bodies.Batches())
	var batch columnar.Batch
	var fragment object.Fragment
	for i := range module.Bodies.Batches() {
		if err := module.Bodies.Load(i, &batch); err != nil {
			t.Fatal(err)
		}
		fragment.Reset(writer)
		for id := range columnar.FuncID(batch.NumFuncs()) {
			if fragment.BeginFunction(&batch, id, false); fragment.InText() {
				fragment.Code = append(fragment.Code, "\tret\n"...)
			} else {
				fragment.Code = append(fragment.Code, 0xc3)
			}
			fragment.EndFunction()
		}
		if err := writer.Add(i, &fragment); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	err = writer.Write(&out)
	return out.Bytes(), err
}

func mustWriteStubs(t testing.TB, text []byte, options object.Options) []byte {
	t.Helper()
	out, err := writeStubs(t, text, options)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

var assemblers = [][]string{{"as", "--fatal-warnings"}, {"llvm-mc-22", "-filetype=obj", "--fatal-warnings"}}

// runForObject runs a tool that reads standard input and writes the file after -o.
func runForObject(t testing.TB, input []byte, command ...string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.o")
	testkit.Run(t, input, command[0], append(command[1:len(command):len(command)], "-o", path)...)
	return testkit.Read(t, path)
}

func TestDataIsWhatLLCMakes(t *testing.T) {
	variants := map[string]object.Options{
		"-relocation-model=pic":                                   {},
		"-relocation-model=static":                                {Relocation: object.Static},
		"-relocation-model=pic -function-sections -data-sections": {FunctionSections: true, DataSections: true},
	}
	for _, path := range testkit.Glob(t, "object/data/*.ll") {
		for flags, options := range variants {
			t.Run(filepath.Base(path)+flags, func(t *testing.T) {
				text := testkit.Read(t, path)
				want := readObject(t, runForObject(t, text, strings.Fields("llc-22 -filetype=obj "+flags)...)).describe()
				requireSame(t, readObject(t, mustWriteStubs(t, text, options)).describe(), want)
				options.Assembly = true
				for _, assembler := range assemblers {
					t.Run(assembler[0], func(t *testing.T) {
						requireSame(t, readObject(t, runForObject(t, mustWriteStubs(t, text, options), assembler...)).describe(), want)
					})
				}
			})
		}
	}
}

func TestMoreSectionsThanFitInSixteenBits(t *testing.T) {
	const count = 24000 // each has a group, a section and relocations
	var text []byte
	for i := range count {
		text = fmt.Appendf(text, "$v%d = comdat any\n@v%[1]d = linkonce_odr global { ptr, i32 } { ptr @v%d, i32 %[1]d }, comdat\n", i, i+1)
	}
	text = fmt.Appendf(text, "@v%d = global { ptr, i32 } { ptr null, i32 7 }\n", count)
	folder := t.TempDir()
	main := testkit.Write(t, filepath.Join(folder, "main.c"), `
		#include <stdio.h>
		extern struct node { struct node *next; int value; } v0;
		int main(void) { int sum = 0; for (struct node *n = &v0; n; n = n->next) sum += n->value; printf("%d", sum); }`)
	data := testkit.Write(t, filepath.Join(folder, "data.o"), mustWriteStubs(t, text, object.Options{}))
	for _, linker := range linkers {
		program := filepath.Join(folder, linker)
		link(t, linker, program, main, data)
		if got, want := string(testkit.Run(t, nil, program)), fmt.Sprint(count*(count-1)/2+7); got != want {
			t.Errorf("with %s the sum is %s, want %s", linker, got, want)
		}
	}
}

var linkers = []string{"ld.bfd", "ld.lld-22"}

func link(t testing.TB, linker, output string, arguments ...string) {
	t.Helper()
	testkit.Run(t, nil, "clang-22", append([]string{"--ld-path=" + testkit.Tool(t, linker),
		"-Wl,--fatal-warnings,-z,text", "-o", output}, arguments...)...)
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		text, want string
		assembly   bool
	}{
		{text: "$a = comdat largest\n@a = global i32 0, comdat", want: "in @a: unsupported: comdat selection kind largest"},
		{text: "@a = appending global [1 x i8] zeroinitializer", want: "in @a: unsupported: appending linkage"},
		{text: `@a = global i32 1, section ".bss.a"`, want: "in @a: unsupported: initializer that is not zero in section .bss.a"},
		{text: "@a = global { i8, [4294967296 x i8] } { i8 1, [4294967296 x i8] undef }", want: "more than 2 GiB of initialized data"},
		{text: "@a = global i64 xor (i64 ptrtoint (ptr @a to i64), i64 1)", want: "no relocation expresses"},
		{text: "@a = global i64 add (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @a to i64))", want: "sum of two addresses"},
		{text: "@a = global i24 ptrtoint (ptr @a to i24)", want: "address in an initializer of type i24"},
		{text: "@b = external global i8\n@a = global i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @b to i64))",
			want: "in @a: unsupported: difference of addresses in different sections"},
		{text: "@a = global i8 0\n@\"\\01a\" = global i8 1", want: "symbol is defined twice"},
		{text: `@"a\0Ab" = global i8 0`, want: "symbol name that assembly text cannot hold", assembly: true},
		{text: `module asm "frobnicate %eax"`, want: `the assembler rejects "frobnicate %eax": no such instruction`},
	} {
		t.Run(test.want, func(t *testing.T) {
			if strings.Contains(test.text, "module asm") {
				testkit.Tool(t, "as")
			}
			out, err := writeStubs(t, []byte(test.text), object.Options{Assembly: test.assembly})
			if err == nil || !strings.Contains(err.Error(), test.want) || len(out) > 0 {
				t.Errorf("wrote %d bytes with error %v", len(out), err)
			}
		})
	}
}
