package main

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/schema"
)

// packing is the recipe that puts the modules of a folder in a container.
func packing(pack func(modules []string, to, scratch string) error) func(*shelf, string, string, string) error {
	return func(_ *shelf, from, to, scratch string) error {
		modules, err := modulesUnder(from)
		if err != nil {
			return err
		}
		return pack(modules, to, scratch)
	}
}

func packList(modules []string, to, _ string) error {
	return os.WriteFile(to, []byte(strings.Join(modules, "\n")), 0o666)
}

func packArchive(modules []string, to, _ string) error {
	return runAll("", append([]string{"llvm-ar-22", "qc", to}, modules...))
}

// packELF joins the modules in one section, as linking the objects of -fembed-bitcode does.
func packELF(modules []string, to, scratch string) error {
	text := ".section .llvmbc\n"
	for _, module := range modules {
		text += ".incbin \"" + module + "\"\n"
	}
	return cmp.Or(os.WriteFile(filepath.Join(scratch, "modules.s"), []byte(text), 0o666),
		runAll(scratch, []string{"clang-22", "-c", "modules.s", "-o", to}))
}

// packDescription writes ml-compiler-opt's description of a corpus, which must lie beside the modules' folder.
func packDescription(modules []string, to, _ string) error {
	var names []string
	for _, module := range modules {
		names = append(names, filepath.Base(filepath.Dir(module))+"/"+strings.TrimSuffix(filepath.Base(module), ".bc"))
	}
	text, err := json.Marshal(map[string]any{"has_thinlto": false, "modules": names})
	return cmp.Or(err, os.WriteFile(to, text, 0o666))
}

// packParquet writes a row for each module, as ComPile does.
func packParquet(modules []string, to, _ string) error {
	var contents []parquet.ByteArray
	for _, module := range modules {
		content, err := os.ReadFile(module)
		if err != nil {
			return err
		}
		contents = append(contents, content)
	}
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	fields := schema.FieldList{schema.NewByteArrayNode("content", parquet.Repetitions.Required, -1)}
	table := file.NewParquetWriter(out, schema.MustGroup(schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1)),
		file.WithWriterProps(parquet.NewWriterProperties(parquet.WithCompression(compress.Codecs.Snappy),
			parquet.WithDictionaryDefault(false), parquet.WithStats(false), parquet.WithBatchSize(1))))
	group := table.AppendRowGroup()
	column, err := group.NextColumn()
	if err == nil {
		_, err = column.(*file.ByteArrayColumnChunkWriter).WriteBatch(contents, nil, nil)
	}
	return cmp.Or(err, group.Close(), table.Close())
}
