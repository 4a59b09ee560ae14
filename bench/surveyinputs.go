package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var recipes = map[string]recipe{
	"binutils":       {"", (*shelf).buildBinutils},
	"c-g.bc":         {"binutils", linking("c")},
	"cxx.bc":         {"binutils", linking("cxx")},
	"c.bc":           {"c-g.bc", command("opt-22 -strip-debug FROM -o TO")},
	"c.ll":           {"c.bc", command("llvm-dis-22 FROM -o TO")},
	"c-g.ll":         {"c-g.bc", command("llvm-dis-22 FROM -o TO")},
	"asm.bc":         {"", (*shelf).buildAssembly},
	"gpu.bc":         {"", (*shelf).buildMathLibrary},
	"statepoints.bc": {"", (*shelf).buildStatepoints},
	"kernels":        {"", (*shelf).buildKernels},

	// To print one value that has no name, LLVM numbers the whole module.
	"c-named.bc":   {"c.bc", command("opt-22 -passes=instnamer FROM -o TO")},
	"gpu-named.bc": {"gpu.bc", command("opt-22 -passes=instnamer FROM -o TO")},

	"modules":         {"binutils", (*shelf).stripModules},
	"modules.list":    {"modules", packing(packList)},
	"modules.tar":     {"modules", command("tar -cf TO -C FROM .")},
	"modules.tar.gz":  {"modules", command("tar --gzip -cf TO -C FROM .")},
	"modules.tar.zst": {"modules", command("tar --zstd -cf TO -C FROM .")},
	"modules.a":       {"modules", packing(packArchive)},
	"modules.elf":     {"modules", packing(packELF)},
	"modules.json":    {"modules", packing(packDescription)},
	"modules.parquet": {"modules", packing(packParquet)},
}

// command is the recipe that runs one command line.
func command(line string) func(*shelf, string, string, string) error {
	return func(_ *shelf, from, to, scratch string) error {
		_, err := run(scratch, expand(line, "FROM", from, "TO", to)...)
		return err
	}
}

func linking(subfolder string) func(*shelf, string, string, string) error {
	return func(_ *shelf, from, to, _ string) error { return link(filepath.Join(from, subfolder), to) }
}

const oneFunction = "int sum(int *p, int n) { int s = 0; while (n--) s += s ^ *p++; return s; }\n"

// buildBinutils fills c/ with the libraries of GNU binutils for six processors, at -O2 -g,
// and cxx/ with a part of its linker gold, at -O0.
func (s *shelf) buildBinutils(_, to, scratch string) error {
	c, cxx := filepath.Join(to, "c"), filepath.Join(to, "cxx")
	if err := cmp.Or(os.MkdirAll(c, 0o777), os.Mkdir(cxx, 0o777)); err != nil {
		return err
	}
	if s.size == tiny {
		return cmp.Or(compileSource(scratch, "one.c", oneFunction, "-O2 -g", filepath.Join(c, "one.bc")),
			compileSource(scratch, "one.cc", oneFunction, "-O0", filepath.Join(cxx, "one.bc")))
	}
	if err := unpack("binutils-source", scratch); err != nil {
		return err
	}
	sources, _ := filepath.Glob(filepath.Join(scratch, "usr/src/binutils/binutils-*.tar.xz"))
	const goldFiles = "archive.o dynobj.o ehframe.o icf.o layout.o object.o output.o reloc.o script-sections.o symtab.o x86_64.o"
	makeCommand := fmt.Sprintf("make -j%d MAKEINFO=true ", runtime.GOMAXPROCS(0))
	err := runAll(scratch,
		append(strings.Fields("tar --strip-components=1 -xf"), sources...),
		strings.Fields("./configure CC=clang-22 CXX=clang++-22 --enable-gold --disable-nls --disable-werror --with-system-zlib --without-zstd "+
			"--enable-targets=aarch64-linux,arm-linux-gnueabi,mips64-linux,powerpc64-linux,sparc64-linux"),
		strings.Fields(makeCommand+"configure-bfd configure-opcodes configure-gold configure-libsframe"),
		// Not every compiler takes vectors of pointers, or the relative tables that -flto leaves to the linker.
		append(strings.Fields(makeCommand+"all-bfd all-opcodes"), "CFLAGS=-O2 -g -w -flto -fno-vectorize -fno-slp-vectorize"),
		append(strings.Fields(makeCommand+"-C gold "+goldFiles), "CXXFLAGS=-O0 -w -emit-llvm"))
	if err != nil {
		return err
	}
	for library, folder := range map[string]string{"bfd": c, "opcodes": c, "libiberty": c, "gold": cxx} {
		objects, _ := filepath.Glob(filepath.Join(scratch, library, "*.o"))
		for _, object := range objects {
			module := library + "-" + strings.TrimSuffix(filepath.Base(object), ".o") + ".bc"
			if err := os.Rename(object, filepath.Join(folder, module)); err != nil {
				return err
			}
		}
	}
	return nil
}

// stripModules copies the C modules without their debug information.
func (*shelf) stripModules(from, to, _ string) error {
	modules, err := modulesUnder(filepath.Join(from, "c"))
	commands := [][]string{{"mkdir", to}}
	for _, module := range modules {
		commands = append(commands, []string{"opt-22", "-strip-debug", module, "-o", filepath.Join(to, filepath.Base(module))})
	}
	return cmp.Or(err, runAll("", commands...))
}

// buildAssembly compiles every inline function of Concurrency Kit. A quarter of their instructions are inline assembly.
func (s *shelf) buildAssembly(_, to, scratch string) error {
	text := `void count(int *p) { __asm__("lock incl %0" : "+m"(*p)); }` + "\n"
	if s.size == huge {
		if err := unpack("libck-dev", scratch); err != nil {
			return err
		}
		text = "#define inline inline __attribute__((used))\n"
		headers, _ := filepath.Glob(filepath.Join(scratch, "usr/include/ck_*.h"))
		for _, header := range headers {
			text += "#include <" + filepath.Base(header) + ">\n"
		}
	}
	return compileSource(scratch, "asm.c", text, "-O2 -Iusr/include", to)
}

const gpuFlags = "-O2 -target amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib"

const oneKernel = "kernel void twice(global int *p) { p[__builtin_amdgcn_workitem_id_x()] *= 2; }\n"

// buildMathLibrary takes the functions of libclc, OpenCL's library, that work on vectors of four.
func (s *shelf) buildMathLibrary(_, to, scratch string) error {
	if s.size == tiny {
		return compileSource(scratch, "one.cl", oneKernel, gpuFlags, to)
	}
	if err := unpack("libclc-22", scratch); err != nil {
		return err
	}
	return runAll(scratch, expand("llvm-extract-22 --recursive --rfunc=^_Z[0-9]+[a-z0-9_]+Dv4_[fdijlm] usr/lib/clc/amdgcn-amd-amdhsa.bc -o TO", "TO", to))
}

// buildStatepoints generates functions that build trees of objects, since Debian ships no IR for a moving collector.
func (s *shelf) buildStatepoints(_, to, scratch string) error {
	functions, calls := 1, 4
	if s.size == huge {
		functions, calls = 2000, 16
	}
	const object = "ptr addrspace(1)"
	text := fmt.Appendf(nil, "target triple = \"x86_64-pc-linux-gnu\"\ndeclare %[1]s @pair(%[1]s, %[1]s)\n", object)
	for f := range functions {
		text = fmt.Appendf(text, "define %[1]s @f%[2]d(%[1]s %%v0) gc \"statepoint-example\" {\n", object, f)
		for v := range calls {
			text = fmt.Appendf(text, "  %%v%[2]d = call %[1]s @pair(%[1]s %%v%[3]d, %[1]s %%v%[4]d)\n", object, v+1, v, v/(2+f%3))
		}
		text = fmt.Appendf(text, "  ret %s %%v%d\n}\n", object, calls)
	}
	if err := os.WriteFile(filepath.Join(scratch, "trees.ll"), text, 0o666); err != nil {
		return err
	}
	return runAll(scratch, expand("opt-22 -passes=rewrite-statepoints-for-gc trees.ll -o TO", "TO", to))
}

// buildKernels fills a folder with a code object that llc made, and its launches.
func (s *shelf) buildKernels(_, to, scratch string) (err error) {
	source, launches := []byte(oneKernel), []byte(`[{"kernel": "twice", "global": [32], "args": [{"buffer": {"i32": [1], "count": 32}}]}]`)
	if s.size == huge {
		const times = 20
		var once []json.RawMessage
		source, _ = programs.ReadFile("programs/kernels.cl")
		launches, _ = programs.ReadFile("programs/launches.json")
		if err = json.Unmarshal(launches, &once); err == nil {
			launches, err = json.Marshal(slices.Repeat(once, times))
		}
	}
	return cmp.Or(err, os.Mkdir(to, 0o777), os.WriteFile(filepath.Join(to, "launches.json"), launches, 0o666),
		compileSource(scratch, "kernels.cl", string(source), gpuFlags, "kernels.bc"),
		runAll(scratch, strings.Fields("llc-22 -O2 -mcpu=gfx1100 -filetype=obj kernels.bc -o kernels.o"),
			expand("ld.lld-22 -shared kernels.o -o TO/kernels.hsaco", "TO", to)))
}
