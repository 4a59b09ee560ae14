package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// input is a folder of modules to time.
type input struct {
	name, about string
	// build fills an empty folder. It may use a second one as it likes.
	build func(folder, scratch string) error
	size  size
}

var inputs = []input{
	{"optimized-c", "the PostgreSQL server as one module", buildLinkedServer, huge},
	{"unoptimized-cxx", "GoogleTest and its tests at -O0 as one module", buildGoogleTest, huge},
	{"many-modules", "the PostgreSQL server as it is shipped; other compilers run once a module", buildServer, huge},
	{"gpu-kernels", "some of hashcat's OpenCL kernels, for gfx1100", buildHashcat, huge},
	{"one-function", "start-up", buildOneFunction, tiny},
}

// prepare returns the input's folder, which is built on first use.
func (in *input) prepare(corpus string) (string, error) {
	folder := filepath.Join(corpus, in.name)
	return folder, buildOnce(folder, func(modules, scratch string) error {
		if err := os.Mkdir(modules, 0o777); err != nil {
			return err
		}
		return in.build(modules, scratch)
	})
}

// buildServer takes the bitcode that Debian 12 ships for PostgreSQL's JIT
// compiler. Every compiler must be able to take every module, so those with
// assembly or computed jumps are left out.
func buildServer(folder, scratch string) error {
	if err := unpack("postgresql-15", scratch); err != nil {
		return err
	}
	modules, err := modulesUnder(filepath.Join(scratch, "usr/lib/postgresql/15/lib/bitcode/postgres"))
	if err != nil {
		return err
	}
	for i, module := range modules {
		text, err := run("", "llvm-dis-22", module, "-o", "-")
		if err != nil {
			return err
		}
		if !needsMoreThanIR(text) {
			if err := os.Rename(module, filepath.Join(folder, fmt.Sprintf("%03d-%s", i, filepath.Base(module)))); err != nil {
				return err
			}
		}
	}
	return nil
}

// needsMoreThanIR reports whether LLVM text has a computed jump, or inline assembly that is not empty.
func needsMoreThanIR(text []byte) bool {
	for line := range bytes.Lines(text) {
		before, quoted, _ := bytes.Cut(line, []byte(`"`))
		if bytes.HasPrefix(line, []byte("  indirectbr ")) ||
			bytes.Contains(before, []byte(" asm ")) && !bytes.HasPrefix(quoted, []byte(`"`)) {
			return true
		}
	}
	return false
}

func buildLinkedServer(folder, scratch string) error {
	parts := filepath.Join(scratch, "parts")
	if err := os.Mkdir(parts, 0o777); err != nil {
		return err
	}
	if err := buildServer(parts, scratch); err != nil {
		return err
	}
	if err := link(parts, filepath.Join(scratch, "linked.bc")); err != nil {
		return err
	}
	// Not every compiler folds llvm.objectsize.
	_, err := run(scratch, "opt-22", "-passes=lower-constant-intrinsics", "linked.bc", "-o", filepath.Join(folder, "server.bc"))
	return err
}

func buildGoogleTest(folder, scratch string) error {
	if err := unpack("googletest", scratch); err != nil {
		return err
	}
	root := filepath.Join(scratch, "usr/src/googletest/googletest")
	for _, source := range []string{"src/gtest-all.cc", "test/gtest_unittest.cc", "test/googletest-printers-test.cc"} {
		if _, err := run(root, "clang-22", "-O0", "-w", "-I.", "-Iinclude", "-c", "-emit-llvm", source); err != nil {
			return err
		}
	}
	return link(root, filepath.Join(folder, "googletest.bc"))
}

// buildHashcat takes one file in a hundred, but none that needs the parameters of a hash.
func buildHashcat(folder, scratch string) error {
	for _, name := range []string{"hashcat-data", "libclc-22"} {
		if err := unpack(name, scratch); err != nil {
			return err
		}
	}
	root := filepath.Join(scratch, "usr/share/hashcat/OpenCL")
	clang := []string{"clang-22", "-cl-std=CL1.2", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx1100", "-nogpulib", "-O2", "-w", "-c", "-emit-llvm",
		"-Xclang", "-mlink-builtin-bitcode", "-Xclang", filepath.Join(scratch, "usr/lib/clc/amdgcn-amd-amdhsa.bc"),
		"-DINCLUDE_PATH=" + root, "-DXM2S(x)=#x", "-DM2S(x)=XM2S(x)", "-DKERNEL_STATIC", "-DKERN_TYPE=0", "-DVECT_SIZE=1",
		"-DVENDOR_ID=1", "-DDEVICE_TYPE=4", "-DLOCAL_MEM_TYPE=1", "-DFIXED_LOCAL_SIZE=8", "-Damd_bitalign=__builtin_amdgcn_alignbit",
		"-DDGST_ELEM=4", "-DDGST_R0=0", "-DDGST_R1=3", "-DDGST_R2=2", "-DDGST_R3=1"}
	sources, _ := filepath.Glob(filepath.Join(root, "m[0-9]*.cl"))
	for i := 0; i < len(sources); i += 100 {
		text, err := os.ReadFile(sources[i])
		if err != nil {
			return err
		} else if bytes.Contains(text, []byte("SCRYPT_")) {
			continue
		}
		module := filepath.Join(folder, strings.TrimSuffix(filepath.Base(sources[i]), ".cl")+".bc")
		if _, err := run("", append(clang, sources[i], "-o", module)...); err != nil {
			return err
		}
		// Clang gives each kernel a callable copy, which nothing uses.
		if _, err := run("", "opt-22", "-passes=internalize,globaldce", "-internalize-public-api-list=m[0-9]*,gpu_*", module, "-o", module); err != nil {
			return err
		}
	}
	return nil
}

func buildOneFunction(folder, scratch string) error {
	return compileSource(scratch, "one.c", "int twice(int x) { return 2 * x; }\n", "-O2", filepath.Join(folder, "one.bc"))
}
