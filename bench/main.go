// Command bench times batchc beside llc-22 and other compilers.
//
//	go run ./bench [flags] [COMPILER...]
//
// It builds batchc from the tree that it is run in, and on first use its corpus
// from Debian packages. Each COMPILER is a command line such as tpde-llc, to which
// "INPUT -o OUTPUT" is added. docs/commands.md describes the output.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

type settings struct {
	level  string
	export string // a format, or empty to compile
	rounds int
	batchc string
	peers  [][]string
	out    string // a scratch folder
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	cache, _ := os.UserCacheDir()
	var s settings
	flag.StringVar(&s.level, "O", "0", "the optimization `level` of batchc and llc")
	flag.StringVar(&s.export, "export", "", "time exporting in this `format`, beside opt-22 merely reading")
	flag.IntVar(&s.rounds, "rounds", 3, "how many `times` to run each compiler")
	flag.StringVar(&s.batchc, "batchc", "", "the `program` to time, in place of a new build")
	corpus := flag.String("corpus", filepath.Join(cache, "batchc-bench"), "the `folder` that keeps the corpus")
	only := flag.String("only", "", "time only these `inputs`, separated by commas: "+strings.Join(inputNames(), ", "))
	report := flag.String("schedule", "", "measure the scheduler instead: a `report` of gpu, atom or cost; the last two take C files")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [flags] [COMPILER...]\n       go run ./bench -schedule REPORT [FILE...]")
		flag.PrintDefaults()
	}
	flag.Parse()

	chosen := inputNames()
	if *only != "" {
		chosen = strings.Split(*only, ",")
	}
	s.peers = [][]string{{"llc-22", "-O" + s.level, "-relocation-model=pic", "-filetype=obj"}}
	if s.export != "" {
		s.peers = [][]string{{"opt-22", "-disable-output"}}
	}
	for _, line := range flag.Args() {
		s.peers = append(s.peers, strings.Fields(line))
	}
	unknown := func(name string) bool { return !slices.Contains(inputNames(), name) }
	if s.rounds < 1 || *report != "" && scheduleReports[*report] == nil || slices.ContainsFunc(chosen, unknown) || slices.ContainsFunc(s.peers, func(words []string) bool { return len(words) == 0 }) {
		flag.Usage()
		os.Exit(2)
	}
	work := func() error { return s.benchmark(*corpus, chosen) }
	if *report != "" {
		work = func() error { return scheduleReports[*report](&s, os.Stdout, flag.Args()) }
	}
	if err := s.with(work); err != nil {
		log.Fatal(err)
	}
}

// with does some work with a scratch folder and a build of batchc.
func (s *settings) with(work func() error) (err error) {
	if s.out, err = os.MkdirTemp("", "batchc-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(s.out)
	if s.batchc == "" {
		s.batchc = filepath.Join(s.out, "batchc")
		if _, err := run("", "go", "build", "-o", s.batchc, "github.com/batchc/batchc/cmd/batchc"); err != nil {
			return err
		}
	}
	return work()
}

func (s *settings) benchmark(corpus string, chosen []string) error {
	fmt.Printf("-O%s, medians of %d rounds, %d cores\n", s.level, s.rounds, runtime.GOMAXPROCS(0))
	for _, in := range inputs {
		if !slices.Contains(chosen, in.name) {
			continue
		}
		path, err := in.prepare(corpus)
		if err == nil {
			err = s.compare(os.Stdout, &in, path)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", in.name, err)
		}
	}
	return nil
}
