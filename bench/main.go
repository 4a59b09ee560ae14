// Command bench times batchc beside LLVM's tools and other compilers.
//
//	go run ./bench [flags] [COMPILER...]
//	go run ./bench -survey [flags] [COMPILER...]
//	go run ./bench -schedule REPORT [FILE...]
//
// It builds batchc from the tree that it is run in, and on first use its inputs
// from Debian packages. Each COMPILER is a command line such as tpde-llc, to which
// "INPUT -o OUTPUT" is added. docs/benchmark.md describes the output.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

type settings struct {
	level  string
	rounds int
	// tinyRepeats multiplies the rounds of inputs that take too little time for a few to tell.
	tinyRepeats int
	batchc      string
	self        string     // this program
	peers       [][]string // the compilers on the command line
	corpus      string     // the folder that keeps the inputs
	out         string     // a scratch folder
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	cache, _ := os.UserCacheDir()
	s := settings{tinyRepeats: 9}
	only, sizes := regexp.MustCompile(""), []size{tiny, huge}
	flag.StringVar(&s.level, "O", "0", "the optimization `level` of batchc and llc")
	flag.IntVar(&s.rounds, "rounds", 3, "how many `times` to run each compiler")
	flag.StringVar(&s.batchc, "batchc", "", "the `program` to time, in place of a new build")
	flag.StringVar(&s.corpus, "corpus", filepath.Join(cache, "batchc-bench"), "the `folder` that keeps the inputs")
	flag.TextVar(only, "only", regexp.MustCompile(""), "time only the inputs, or the survey's features, whose names match this `regexp`")
	surveys := flag.Bool("survey", false, "time every feature beside its counterpart")
	flag.Func("size", "survey only the inputs of this `size`: tiny or huge", func(name string) error {
		if sizes = []size{size(name)}; sizes[0] != tiny && sizes[0] != huge {
			return fmt.Errorf("it must be %s or %s", tiny, huge)
		}
		return nil
	})
	chart := flag.String("chart", "", "draw the survey's ratios in this SVG `file`")
	call := flag.String("call", "", "for the survey's own use: time this `feature` through the Go API, given INPUT and OUTPUT")
	report := flag.String("schedule", "", "measure the scheduler instead: a `report` of gpu, atom or cost; the last two take C files")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [-survey] [flags] [COMPILER...]\n       go run ./bench -schedule REPORT [FILE...]")
		flag.PrintDefaults()
	}
	flag.Parse()

	for _, line := range flag.Args() {
		s.peers = append(s.peers, strings.Fields(line))
	}
	if s.rounds < 1 || *report != "" && scheduleReports[*report] == nil || *chart != "" && !*surveys ||
		slices.ContainsFunc(s.peers, func(words []string) bool { return len(words) == 0 }) {
		flag.Usage()
		os.Exit(2)
	}
	var err error
	switch {
	case *call != "":
		err = timeCall(os.Stdout, *call, s.rounds, flag.Arg(0), flag.Arg(1))
	case *report != "":
		err = s.with(func() error { return scheduleReports[*report](&s, os.Stdout, flag.Args()) })
	case *surveys:
		err = s.with(func() error { return s.surveyAndDraw(sizes, only, *chart) })
	default:
		err = s.with(func() error { return s.benchmark(only) })
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (s *settings) roundsFor(size size) int {
	if size == tiny {
		return s.rounds * s.tinyRepeats
	}
	return s.rounds
}

// with does some work with a scratch folder and a build of batchc.
func (s *settings) with(work func() error) (err error) {
	if s.out, err = os.MkdirTemp("", "batchc-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(s.out)
	if s.self, err = os.Executable(); err != nil {
		return err
	}
	if s.corpus, err = filepath.Abs(s.corpus); err != nil {
		return err
	}
	if s.batchc == "" {
		s.batchc = filepath.Join(s.out, "batchc")
		if _, err := run("", "env", "CGO_ENABLED=0", "go", "build", "-o", s.batchc, "github.com/batchc/batchc/cmd/batchc"); err != nil {
			return err
		}
	}
	return work()
}

func (s *settings) benchmark(only *regexp.Regexp) error {
	chosen := slices.DeleteFunc(slices.Clone(inputs), func(in input) bool { return !only.MatchString(in.name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no input's name matches %q", only)
	}
	fmt.Printf("-O%s, medians of %d rounds, %d cores\n", s.level, s.rounds, runtime.GOMAXPROCS(0))
	for _, in := range chosen {
		path, err := in.prepare(s.corpus)
		if err == nil {
			err = s.compare(os.Stdout, &in, path)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", in.name, err)
		}
	}
	return nil
}

func (s *settings) surveyAndDraw(sizes []size, only *regexp.Regexp, chart string) error {
	chosen := slices.DeleteFunc(slices.Clone(features), func(f feature) bool { return !only.MatchString(f.name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no feature's name matches %q", only)
	}
	fmt.Printf("Medians. CPU and API times are with one worker, and wall times with %d.\n", runtime.GOMAXPROCS(0))
	findings, err := s.survey(os.Stdout, chosen, sizes)
	if err != nil || chart == "" {
		return err
	}
	var drawing bytes.Buffer
	if err := drawChart(&drawing, findings); err != nil {
		return err
	}
	return os.WriteFile(chart, drawing.Bytes(), 0o666)
}
