package batchc_test

import (
	"bytes"
	"context"
	"debug/elf"
	"fmt"
	"log"
	"os"

	"github.com/batchc/batchc"
)

// Compile one module in memory.
func ExampleCompile() {
	const module = `
		define i32 @twice(i32 %x) {
		  %sum = add i32 %x, %x
		  ret i32 %sum
		}`
	var object bytes.Buffer
	_, err := batchc.Compile(context.Background(), batchc.Bytes("twice.ll", []byte(module)), batchc.ToWriter(&object), batchc.Options{})
	if err != nil {
		log.Fatal(err)
	}
	file, err := elf.NewFile(bytes.NewReader(object.Bytes()))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Type, file.Machine)
	// Output: ET_REL EM_X86_64
}

// Compile a folder on every core, and hear of each module in order.
func ExampleCompile_corpus() {
	out, err := os.MkdirTemp("", "objects")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(out)
	summary, err := batchc.Compile(context.Background(),
		batchc.Paths("testdata/examples/hello.ll", "testdata/examples/missing.bc"), batchc.ToDir(out),
		batchc.Options{Code: batchc.Code{NoOptimize: true}, OnResult: func(result batchc.Result) error {
			fmt.Println(result.Module, "has", result.Instructions, "instructions")
			return nil
		}})
	fmt.Println(summary.Failed, "of", summary.Modules, "failed; first:", err)
	// Output:
	// testdata/examples/hello.ll has 2 instructions
	// testdata/examples/missing.bc has 0 instructions
	// 1 of 2 failed; first: testdata/examples/missing.bc: no such file or directory
}
