package batchc

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/passes/structhash"
)

// Statistics summarize a corpus. Every list has its largest entry first.
type Statistics struct {
	// Modules counts those that failed too. The other counts leave them out.
	Modules      int   `json:"modules"`
	Failed       int   `json:"failed"`
	Functions    int64 `json:"functions"`
	Blocks       int64 `json:"blocks"`
	Instructions int64 `json:"instructions"`

	// Targets counts modules by triple, and Opcodes instructions by LLVM's name.
	Targets []Count `json:"targets"`
	Opcodes []Count `json:"opcodes"`
	// Intrinsics counts calls. Those that batchc knows go by their names without types.
	Intrinsics []Count        `json:"intrinsics"`
	Largest    []FunctionSize `json:"largest_functions"`
	Duplicates Duplicates     `json:"duplicates"`
	// Refusals covers every module that [Compile] would fail, whether or not it can be read.
	Refusals Refusals `json:"cannot_compile"`
}

// Count is a bar of a histogram.
type Count struct {
	Name  string `json:"name"`
	Count int64  `json:"count"`
}

// FunctionSize names a function and says how large it is.
type FunctionSize struct {
	Module       string `json:"module"`
	Function     string `json:"function"`
	Instructions int64  `json:"instructions"`
}

// Refusals is the part of a corpus that does not compile.
type Refusals struct {
	Modules      int            `json:"modules"`
	Instructions int64          `json:"instructions"`
	Causes       []RefusalCause `json:"causes"`
}

// RefusalCause is the modules that fail alike.
type RefusalCause struct {
	Kind    FailureKind `json:"kind"`
	Cause   string      `json:"cause"`
	Modules int         `json:"modules"`
	First   string      `json:"first_module"`
}

// Stats summarizes the modules, and lists the top largest functions and groups
// of duplicates. It tries to compile each module, and one that cannot be compiled
// does not count as failed. Otherwise the results are as for [Compile].
func Stats(ctx context.Context, in Input, top int, options Options) (Statistics, Summary, error) {
	if top < 0 {
		return Statistics{}, Summary{}, usageError("the length of the lists cannot be negative")
	}
	c := &census{top: top, targets: histogram{}, intrinsics: histogram{}, duplicates: newDuplicateFinder(mostFingerprints),
		refusals: tally{groups: map[[2]string]int{}}}
	j := &job{read: options.needs(), keepsProducts: true, commit: c.add, begin: func(t *task) (product, error) {
		return &moduleCensus{hashes: structhash.NewModule(t.module), trial: newTrial(t), triple: strings.Clone(t.module.Triple),
			functions: make([][]functionCensus, t.module.Bodies.Batches()), calls: map[columnar.GlobalID]int64{}}, nil
	}}
	summary, err := j.run(ctx, in, &options)
	return c.close(&summary), summary, err
}

// histogram counts by name.
type histogram map[string]int64

// mostBars keeps a histogram small when names differ without end.
const mostBars = 1 << 14

func (h histogram) add(name string, count int64) {
	if _, found := h[name]; !found && len(h) >= mostBars {
		name = "(others)"
	}
	h[strings.Clone(name)] += count
}

func (h histogram) sorted() []Count {
	counts := []Count{}
	for _, name := range slices.Sorted(maps.Keys(h)) {
		counts = append(counts, Count{name, h[name]})
	}
	slices.SortStableFunc(counts, func(a, b Count) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}

// moduleCensus is what Stats makes of one module.
type moduleCensus struct {
	hashes     *structhash.Module
	trial      *trial
	uncompiled *Failure
	triple     string
	functions  [][]functionCensus // by batch

	mutex   sync.Mutex
	opcodes [256]int64
	blocks  int64
	calls   map[columnar.GlobalID]int64 // of intrinsics
}

type functionCensus struct {
	global       columnar.GlobalID
	instructions int64
	hash         uint64
}

func (c *moduleCensus) add(w *worker) error {
	b := &w.batch
	for f, hash := range w.hasher.Hash(c.hashes, b) {
		first, end := b.InstructionRows(columnar.FuncID(f))
		c.functions[w.index] = append(c.functions[w.index], functionCensus{b.Funcs.Global[f], int64(end - first), hash})
	}
	c.count(b)
	c.trial.compile(w, func(*pass) {})
	return nil
}

func (c *moduleCensus) count(b *columnar.Batch) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.blocks += int64(b.NumBlocks())
	for r, op := range b.Op {
		if c.opcodes[op]++; b.IntrinsicOf(columnar.Row(r)) != columnar.NotIntrinsic {
			c.calls[b.Operand(columnar.Row(r), 0).Global()]++
		}
	}
}

func (c *moduleCensus) finish(t *task) (err error) {
	c.uncompiled, err = c.trial.finish(t)
	t.object = nil
	return err
}

// census adds modules up, in the input's order.
type census struct {
	Statistics
	top                 int
	leastLarge          int64 // a function must be larger to enter a full list
	opcodes             [256]int64
	targets, intrinsics histogram
	duplicates          *duplicateFinder
	refusals            tally
}

func (c *census) add(t *task, result *Result) error {
	if result.Failure != nil {
		c.refusals.add(result)
		return nil
	}
	module, m := t.product.(*moduleCensus), t.module
	if result.Uncompiled = module.uncompiled; module.uncompiled != nil {
		c.refusals.add(&Result{Failure: module.uncompiled, Instructions: result.Instructions})
	}
	c.Functions, c.Blocks = c.Functions+result.Functions, c.Blocks+module.blocks
	c.targets.add(module.triple, 1)
	for op, count := range module.opcodes {
		c.opcodes[op] += count
	}
	for _, callee := range slices.Sorted(maps.Keys(module.calls)) {
		name := m.GlobalName(callee)
		if intrinsic := m.Globals.Intrinsic[callee]; intrinsic != columnar.IntrinsicOther {
			name = intrinsic.String()
		}
		c.intrinsics.add(name, module.calls[callee])
	}
	for _, batch := range module.functions {
		for _, f := range batch {
			describe := func() FunctionSize {
				return FunctionSize{result.Module, strings.Clone(m.GlobalName(f.global)), f.instructions}
			}
			c.duplicates.add(f.hash, describe)
			c.rank(f.instructions, describe)
		}
	}
	return nil
}

// rank keeps a function if it may be among the largest. Of equal ones, the earlier wins.
func (c *census) rank(instructions int64, describe func() FunctionSize) {
	if c.top == 0 || len(c.Largest) >= c.top && instructions <= c.leastLarge {
		return
	}
	if c.Largest = append(c.Largest, describe()); len(c.Largest)/2 >= c.top {
		c.trimLargest()
		c.leastLarge = c.Largest[c.top-1].Instructions
	}
}

func (c *census) trimLargest() {
	slices.SortStableFunc(c.Largest, func(a, b FunctionSize) int { return cmp.Compare(b.Instructions, a.Instructions) })
	c.Largest = append([]FunctionSize{}, c.Largest[:min(len(c.Largest), c.top)]...)
}

func (c *census) close(summary *Summary) Statistics {
	c.Modules, c.Failed, c.Instructions = summary.Modules, summary.Failed, summary.Instructions
	opcodes := histogram{}
	for op := range columnar.NumOpcodes {
		if c.opcodes[op] > 0 && !op.Is(columnar.IsInternal) {
			opcodes.add(op.String(), c.opcodes[op])
		}
	}
	c.Targets, c.Opcodes, c.Intrinsics = c.targets.sorted(), opcodes.sorted(), c.intrinsics.sorted()
	c.trimLargest()
	c.Duplicates = c.duplicates.close(c.top)
	refused, _ := c.refusals.close()
	c.Refusals = Refusals{refused.Failed, refused.Instructions, []RefusalCause{}}
	for _, group := range refused.Failures {
		c.Refusals.Causes = append(c.Refusals.Causes, RefusalCause{group.First.Kind, group.First.Cause, group.Count, group.First.Module})
	}
	return c.Statistics
}
