package amdgpu_test

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/internal/testkit"
	"github.com/batchc/batchc/targets/amdgpu/isa"
)

var corpus = flag.String("corpus", "", "a pattern of further modules for the tests of records and of assembly text")

func openELF(t *testing.T, object []byte) *elf.File {
	file, err := elf.NewFile(bytes.NewReader(object))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func sectionData(t *testing.T, section *elf.Section) []byte {
	data, err := section.Data()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// modules calls test for each of the written modules, and for those of the corpus.
func modules(t *testing.T, test func(t *testing.T, module string)) {
	more, _ := filepath.Glob(*corpus)
	for _, path := range slices.Concat(testkit.Glob(t, "amdgpu/*.ll"), testkit.Glob(t, "amdgpu/run/*.ll"), testkit.Glob(t, "amdgpu/golden/*.ll"), more) {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, string(testkit.Read(t, path))) })
	}
}

// records returns an object's header, its metadata with every key, and its descriptors, less what depends on the code.
func records(t *testing.T, object []byte) map[string]any {
	file := openELF(t, object)
	note := sectionData(t, file.Section(".note"))
	var all map[string]any
	if err := msgpack.Unmarshal(note[20:][:binary.LittleEndian.Uint32(note[4:])], &all); err != nil {
		t.Fatal(err)
	}
	for _, kernel := range all["amdhsa.kernels"].([]any) {
		fields := kernel.(map[string]any)
		for _, key := range []string{"sgpr_count", "vgpr_count", "sgpr_spill_count", "vgpr_spill_count", "private_segment_fixed_size"} {
			if fields["."+key] == nil {
				t.Errorf("%s lacks %s", fields[".name"], key)
			}
			delete(fields, "."+key)
		}
		for key, value := range fields {
			all[fmt.Sprint(fields[".name"], key)] = value
		}
	}
	delete(all, "amdhsa.kernels")
	all["header"] = fmt.Sprint(file.FileHeader, object[48:52])
	symbols, _ := file.Symbols()
	for _, symbol := range symbols {
		if strings.HasSuffix(symbol.Name, ".kd") {
			d := isa.Descriptor(sectionData(t, file.Sections[symbol.Section])[symbol.Value:])
			for _, field := range []isa.DescriptorField{isa.PrivateSegmentSize, isa.EnablePrivateSegment, isa.VGPRBlocks, isa.PrefetchSize} {
				d.Set(field, 0)
			}
			all[symbol.Name] = fmt.Sprintf("%x, info %x, visibility %d, size %d", d, symbol.Info, symbol.Other, symbol.Size)
		}
	}
	return all
}

func TestRecordsAgreeWithLLC(t *testing.T) {
	modules(t, func(t *testing.T, module string) {
		// Unoptimized, llc moves no private array to local memory.
		theirs := testkit.Run(t, []byte(module), "llc-22", "-O0", "-mcpu=gfx1100", "-filetype=obj", "-o", "-")
		got, want := records(t, compile(t, module, batchc.Code{})), records(t, theirs)
		for key := range want {
			if !reflect.DeepEqual(got[key], want[key]) {
				t.Errorf("%s:\n got %v\nwant %v", key, got[key], want[key])
			}
		}
		if len(got) != len(want) {
			t.Errorf("there are %d fields, want %d", len(got), len(want))
		}
	})
}

func TestOccupancyAgreesWithLLC(t *testing.T) {
	text := source(t, "kernels.ll")
	_, kernels, err := tryCompile(t, text, batchc.Code{})
	stated := regexp.MustCompile(`; Occupancy: (\d+)`).FindAllSubmatch(testkit.Run(t, []byte(text), "llc-22", "-mcpu=gfx1100"), -1)
	if err != nil || len(stated) != len(kernels) {
		t.Fatal(err, len(stated), len(kernels))
	}
	for i, k := range kernels {
		if fmt.Sprint(k.Occupancy) != string(stated[i][1]) {
			t.Errorf("%+v: llc says %s waves", k, stated[i][1])
		}
	}
}

// linked returns the sections of an object once it is linked.
func linked(t *testing.T, object []byte) map[string][]byte {
	dir, sections := t.TempDir(), map[string][]byte{}
	testkit.Run(t, nil, "ld.lld-22", "-shared", testkit.Write(t, filepath.Join(dir, "k.o"), object), "-o", filepath.Join(dir, "k"))
	file := openELF(t, testkit.Read(t, filepath.Join(dir, "k")))
	for _, name := range []string{".text", ".rodata", ".note"} {
		if section := file.Section(name); section != nil {
			sections[name] = sectionData(t, section)
		}
	}
	return sections
}

func TestTextAssemblesToTheSameCode(t *testing.T) {
	test := func(t *testing.T, module string) {
		code := batchc.Code{MaxSGPRs: 24, MaxVGPRs: 24}
		want := linked(t, compile(t, module, code))
		code.Assembly = true
		got := linked(t, testkit.Run(t, compile(t, module, code), "llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-filetype=obj"))
		for name := range want {
			if !bytes.Equal(got[name], want[name]) {
				t.Errorf("%s differs, with %d bytes from text and %d in the object", name, len(got[name]), len(want[name]))
			}
		}
	}
	modules(t, test)
	t.Run("far branches", func(t *testing.T) { test(t, hugeFunction()) })
	t.Run("operations", func(t *testing.T) { test(t, (&generated{seed: *firstSeed}).gpuText(1, 1)) })
}

// Each translation unit that instantiates a kernel template has its own copy.
func TestKernelsInComdatsLinkTwice(t *testing.T) {
	object := compile(t, source(t, "comdats.ll"), batchc.Code{})
	if got := run(t, load(t, object, object), "second", 1, make([]byte, 4)); got[0] != 2 {
		t.Errorf("the kernel stores %x", got)
	}
}

func TestGoldenCode(t *testing.T) {
	for _, path := range testkit.Glob(t, "amdgpu/golden/*.ll") {
		assembly := compile(t, string(testkit.Read(t, path)), batchc.Code{Assembly: true, NoOptimize: true})
		testkit.Golden(t, strings.TrimSuffix(path, ".ll")+".s", regexp.MustCompile(`(?s)begin:\n(.*\n)\S*end:`).FindSubmatch(assembly)[1])
	}
}

func TestRefusals(t *testing.T) {
	body := func(rows string) string {
		return triple + "define amdgpu_kernel void @k(ptr %p, i32 %n) {\n" + rows + "\nret void\n}\n"
	}
	const touch = "\nstore volatile i8 1, ptr addrspace(5) %a"
	for _, test := range [][2]string{
		{"not for HSA", `target triple = "amdgcn-amd-amdpal"`},
		{"data layout", triple + `target datalayout = "e-p:64:64"`},
		{"inline assembly", triple + `module asm "s_nop 0"`},
		{"code object version 4", triple + `!llvm.module.flags = !{!0} !0 = !{i32 1, !"amdhsa_code_object_version", i32 400}`},
		{"the processor gfx90a", triple + `define void @f() "target-cpu"="gfx90a" { ret void }`},
		{"64 lanes", triple + `define void @f() "target-features"="+wavefrontsize64" { ret void }`},
		{"amdgpu_ps", triple + "define amdgpu_ps void @f() { ret void }"},
		{"images", triple + `define amdgpu_kernel void @k(ptr addrspace(4) %i) !kernel_arg_base_type !{!"image2d_t"} { ret void }`},
		{"statepoints", triple + "declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)"},
		{"constructors", body("") + "@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @k, ptr null }]"},
		{"inline assembly", body(`call void asm sideeffect "s_nop 0", ""()`)},
		{"the constraints", body(`%x = call i32 asm "", "=v"()`)},
		{"different sizes", body(`%x = call i64 asm "", "=v,0"(i32 %n)`)},
		{"DPP pattern 0x142", body("%x = call i32 @llvm.amdgcn.mov.dpp(i32 %n, i32 322, i32 15, i32 15, i1 true)")},
		{"s_memtime", body("%x = call i64 @llvm.amdgcn.s.memtime()")},
		{`read_register of "v1"`, body(`%x = call i32 @llvm.read_register.i32(metadata !{!"v1"})`)},
		{"variadic argument of type <2 x i4>", body("call void (...) %p(<2 x i4> zeroinitializer)")},
		{"intrinsic llvm.amdgcn.s.sethalt", body("call void @llvm.amdgcn.s.sethalt(i32 1)")},
		{"intrinsic llvm.amdgcn.rsq.clamp", body("%x = call float @llvm.amdgcn.rsq.clamp(float 2.0)\nstore float %x, ptr %p")},
		{"library function pow", body("%x = call double @llvm.pow(double 2.0, double 3.0)\nstore double %x, ptr %p")},
		{"address space 2", body("store i32 1, ptr addrspace(2) null")},
		{"galaxy", body(`fence syncscope("galaxy") acquire`)},
		{"256 KiB of private memory", body("%a = alloca [300000 x i8], addrspace(5)" + touch)},
		{"differs between lanes", body("%i = call i32 @llvm.amdgcn.workitem.id.x()\n%a = alloca i8, i32 %i, addrspace(5)" + touch)},
		{"64 KiB of local memory", body("store i8 1, ptr addrspace(3) @v") + "@v = addrspace(3) global [70000 x i8] poison"},
		{"initial value in local memory", body("store i8 1, ptr addrspace(3) @v") + "@v = addrspace(3) global i8 5"},
		{"the address of @v", triple + "@v = addrspace(3) global i8 poison\n@p = addrspace(1) global ptr addrspace(3) @v"},
	} {
		want, text := test[0], test[1]
		_, _, err := tryCompile(t, text, batchc.Code{})
		if failure, isFailure := errors.AsType[*batchc.Failure](err); !isFailure || failure.Kind != batchc.Unsupported || !strings.Contains(failure.Cause, want) {
			t.Errorf("%s\ngives %v, want a refusal that says %q", text, err, want)
		}
	}
}
