package main

import (
	"context"

	"github.com/batchc/batchc"
)

// feature is a row of the survey. In its command lines, IN stands for the input and OUT for a path that is free.
type feature struct {
	name   string
	input  string // a key of recipes
	batchc string // without the program
	call   call   // the same, through the Go API
	// llvm is the counterpart, if there is one. For a container it runs once a module, on files that are unpacked already.
	llvm string
	// goal is the least ratio of LLVM's CPU time to batchc's on the huge input, if that is more than leastRatio.
	goal float64
	kind kind
}

// leastRatio is the goal for every input and every counterpart.
const leastRatio = 2

// kind is a set of what is special about a feature.
type kind uint8

const (
	contested kind = 1 << iota // the compilers on the command line do the same
	container                  // the input holds the modules of the recipe "modules"
	fromArrow                  // the input is first exported in that format
	fromParquet
)

const (
	llc0    = "llc-22 -O0 -relocation-model=pic -filetype=obj IN -o OUT"
	llc2    = "llc-22 -O2 -relocation-model=pic -filetype=obj IN -o OUT"
	gpuLLC0 = "llc-22 -O0 -mcpu=gfx1100 -filetype=obj IN -o OUT"
	gpuLLC2 = "llc-22 -O2 -mcpu=gfx1100 -filetype=obj IN -o OUT"
	reading = "opt-22 -disable-output IN"
)

var (
	x86O0 = batchc.Code{NoOptimize: true}
	gpuO0 = batchc.Code{NoOptimize: true, CPU: "gfx1100"}
	gpuO2 = batchc.Code{CPU: "gfx1100"}
)

var features = []feature{
	{"x86-64 -O0, C", "c.bc", "compile -O0 IN -o OUT", compile(x86O0), llc0, 16, contested},
	{"x86-64 -O0, C++", "cxx.bc", "compile -O0 IN -o OUT", compile(x86O0), llc0, 16, contested},
	{"x86-64 -O2, C", "c.bc", "compile -O2 IN -o OUT", compile(batchc.Code{}), llc2, 20, 0},
	{"x86-64 -O2, C++", "cxx.bc", "compile -O2 IN -o OUT", compile(batchc.Code{}), llc2, 20, 0},
	{"gfx1100 -O0", "gpu.bc", "compile -O0 --mcpu=gfx1100 IN -o OUT", compile(gpuO0), gpuLLC0, 50, 0},
	{"gfx1100 -O2", "gpu.bc", "compile -O2 --mcpu=gfx1100 IN -o OUT", compile(gpuO2), gpuLLC2, 50, 0},
	{"text input", "c.ll", "compile -O0 IN -o OUT", compile(x86O0), llc0, 0, contested},
	{"text input, -g", "c-g.ll", "compile -O0 IN -o OUT", compile(x86O0), llc0, 0, 0},
	{"debug information", "c-g.bc", "compile -O0 IN -o OUT", compile(x86O0), llc0, 0, 0},
	{"inline assembly", "asm.bc", "compile -O0 IN -o OUT", compile(x86O0), llc0, 0, 0},
	{"-S, x86-64", "c.bc", "compile -O0 -S IN -o OUT", compile(batchc.Code{NoOptimize: true, Assembly: true}),
		"llc-22 -O0 -relocation-model=pic -asm-verbose=false IN -o OUT", 0, 0},
	{"-S, gfx1100", "gpu.bc", "compile -O0 -S --mcpu=gfx1100 IN -o OUT", compile(batchc.Code{NoOptimize: true, Assembly: true, CPU: "gfx1100"}),
		"llc-22 -O0 -mcpu=gfx1100 -asm-verbose=false IN -o OUT", 0, 0},

	fromContainer("folder", "modules", "", 0),
	fromContainer("list", "modules.list", "@", 0),
	fromContainer("tar", "modules.tar", "", 0),
	fromContainer("tar.gz", "modules.tar.gz", "", 0),
	fromContainer("tar.zst", "modules.tar.zst", "", 0),
	fromContainer("ar", "modules.a", "", 0),
	fromContainer("ELF", "modules.elf", "", 0),
	fromContainer("ml-compiler-opt", "modules.json", "", 0),
	fromContainer("Parquet corpus", "modules.parquet", "", 0),
	fromContainer("dataset, arrow", "modules", "", fromArrow),
	fromContainer("dataset, parquet", "modules", "", fromParquet),

	{"export, arrow", "c.bc", "export --format arrow IN --out-dir OUT", export("arrow"), reading, 0, 0},
	{"export, parquet", "c.bc", "export --format parquet IN --out-dir OUT", export("parquet"), reading, 0, 0},
	{"stats", "c.bc", "stats -O0 IN", stats, reading + " -passes=instcount", 0, 0},

	{"analyze uniformity", "gpu-named.bc", "analyze uniformity IN", analyze("uniformity", batchc.Code{}), reading + " -passes=print<uniformity>", 0, 0},
	{"analyze loops", "c-named.bc", "analyze loops IN", analyze("loops", batchc.Code{}),
		reading + " -passes=print<scalar-evolution> -scalar-evolution-classify-expressions=false", 0, 0},
	{"analyze cfg", "gpu-named.bc", "analyze cfg IN", analyze("cfg", batchc.Code{}), reading + " -passes=dot-cfg -cfg-dot-filename-prefix=OUT", 0, 0},
	{"analyze liveness", "cxx.bc", "analyze liveness -O0 IN", analyze("liveness", x86O0), llc0, 0, 0},
	{"analyze schedule", "gpu.bc", "analyze schedule --mcpu=gfx1100 IN", analyze("schedule", gpuO2), gpuLLC2, 0, 0},
	{"analyze stackmaps", "statepoints.bc", "analyze stackmaps -O0 IN", analyze("stackmaps", x86O0), llc0, 0, 0},

	{"opt, bitcode to text", "c.bc", "opt IN -o OUT", opt(), "llvm-dis-22 IN -o OUT", 0, 0},
	{"opt, text to text", "c.ll", "opt IN -o OUT", opt(), "opt-22 -S IN -o OUT", 0, 0},
	{"opt, loop passes", "c.bc", "opt --passes=indvars,lsr IN -o OUT", opt("indvars", "lsr"), "opt-22 -S -passes=loop(indvars,loop-reduce) IN -o OUT", 0, 0},

	{"run", "kernels", "run IN/kernels.hsaco IN/launches.json", launch, "", 0, 0},
}

func fromContainer(name, input, prefix string, special kind) feature {
	return feature{"from " + name, input, "compile -O0 " + prefix + "IN --out-dir OUT", func(in, out string) (int64, error) {
		return instructions(batchc.Compile(context.Background(), batchc.Paths(prefix+in), batchc.ToDir(out), oneWorker(x86O0)))
	}, llc0, 0, contested | container | special}
}
