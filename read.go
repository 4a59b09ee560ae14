package batchc

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/bitcode"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/corpus"
)

// readModule chooses the reader by the content of the input.
func readModule(entry *corpus.Entry, input []byte, options columnar.ReadOptions) (*columnar.Module, error) {
	if entry.Stored != nil {
		return entry.Stored.Decode()
	} else if bitcode.Is(input) {
		return bitcode.Read(entry.Name, input, options)
	}
	const sample = 64
	extension := path.Ext(strings.TrimRight(entry.Name, ")"))
	advice := adviceFor(extension)
	switch {
	case len(input) == 0 && extension != ".ll":
		return nil, &columnar.Error{Cause: "the input is empty"}
	case bytes.IndexByte(input[:min(len(input), sample)], 0) >= 0:
		return nil, &columnar.Error{Cause: cmp.Or(advice, "neither LLVM bitcode nor LLVM text in UTF-8")}
	}
	m, err := llvmtext.Parse(entry.Name, input, options)
	if err != nil && advice != "" {
		return nil, &columnar.Error{Cause: advice}
	}
	return m, err
}

// adviceFor says what to do with a file that did not read as IR, if its extension shows a likely mistake.
func adviceFor(extension string) string {
	switch extension {
	case ".c", ".cc", ".cpp", ".cxx", ".cl", ".hip":
		return "source code, not LLVM IR (clang -c -emit-llvm makes IR of it)"
	case ".rs":
		return "source code, not LLVM IR (rustc --emit=llvm-bc makes IR of it)"
	case ".s", ".S":
		return "assembly text, not LLVM IR"
	case ".xz", ".bz2", ".zip", ".7z":
		return "packed in a format that batchc does not read (it reads tar, gzip and zstd)"
	case ".lst", ".list":
		return "not LLVM IR (@ before its name reads a list of paths)"
	}
	return ""
}
