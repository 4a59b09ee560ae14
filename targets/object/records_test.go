package object_test

import (
	"bytes"
	"debug/elf"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/llvmtext"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/targets/object"
	"github.com/batchc/batchc/targets/x86"
)

func TestRecordsLocateCode(t *testing.T) {
	testkit.Tool(t, "as")
	const main = `
		#include <stdio.h>
		extern char f[];
		extern struct { int position, distance; char *address; } record;
		int main(void) { printf("%d %d %d", record.position, (char *)&record + record.distance == f, record.address == f); }`
	for _, mode := range []struct{ asText, assembly bool }{{false, false}, {true, false}, {true, true}} {
		t.Run(fmt.Sprintf("%+v", mode), func(t *testing.T) {
			module, err := llvmtext.Parse("test.ll", []byte("define void @f() prefix i32 1 {\nret void\n}"), columnar.ReadOptions{})
			var batch columnar.Batch
			if err != nil || module.Bodies.Load(0, &batch) != nil {
				t.Fatal(err)
			}
			writer := object.NewWriter(module, &x86.ELF, object.Options{Assembly: mode.assembly}, 1)
			var f object.Fragment
			f.Reset(writer)
			f.BeginFunction(&batch, 0, mode.asText)
			f.Code = append(f.Code, map[bool]string{false: "\x90\x90\xc3", true: "nop\nnop\nret\n"}[mode.asText]...)
			end := f.NewLabels(1)
			f.Bind(end)
			writer.AddRecord(object.Record{
				Section: "records", Type: elf.SHT_PROGBITS, Flags: elf.SHF_ALLOC | elf.SHF_WRITE, Align: columnar.AlignOf(8),
				Name: "record", Like: 0, Data: make([]byte, 16),
				Fields: []object.Field{{Offset: 8, Size: 8, Value: object.AddressOf(0)},
					{Offset: 0, Size: 4, Value: f.Position(end)}, {Offset: 4, Size: 4, Value: object.DistanceTo(0)}},
			})
			f.EndFunction()
			var out bytes.Buffer
			if err := writer.Add(0, &f); err != nil {
				t.Fatal(err)
			}
			if err := writer.Write(&out); err != nil {
				t.Fatal(err)
			}
			data, folder := out.Bytes(), t.TempDir()
			if mode.assembly {
				data = runForObject(t, data, assemblers[0]...)
			}
			program := filepath.Join(folder, "program")
			link(t, linkers[0], program, testkit.Write(t, program+".c", main), testkit.Write(t, program+".o", data))
			if got := string(testkit.Run(t, nil, program)); got != "3 1 1" {
				t.Errorf("the program prints %q", got)
			}
		})
	}
}
