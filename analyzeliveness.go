package batchc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

var livenessAnalysis = &analysis{
	name: "liveness", summary: "the virtual registers that are live out of each block of machine code",
	begin:    func(t *task) error { return t.compileThrough("liveness") },
	describe: (*findings).describeLiveness,
}

// compileThrough makes the task run the compiler's passes up to the named one.
func (t *task) compileThrough(last string) error {
	err := t.beginCompiling()
	t.passes = t.passes[:1+slices.IndexFunc(t.passes, func(p *pass) bool { return p.name == last })]
	return err
}

type livenessRecord struct {
	subject
	Blocks []liveBlock `json:"blocks"`
}

type liveBlock struct {
	Block   string   `json:"block"`
	LiveOut []string `json:"live_out"`
}

func (r *findings) describeLiveness() error {
	code := &r.code
	blocks := make([]liveBlock, code.NumBlocks())
	var cursor liveness.Cursor
	cursor.Start(&r.live)
	for i := range blocks {
		blocks[i] = liveBlock{fmt.Sprint("b", i), []string{}}
		for _, v := range cursor.Next() {
			blocks[i].LiveOut = append(blocks[i].LiveOut, string(code.AppendValue(nil, v)))
		}
	}
	for f, about := range r.functions() {
		first, end := code.Funcs[f].FirstBlock, code.Funcs[f].EndBlock
		if r.JSON {
			if err := r.record(livenessRecord{about, blocks[first:end]}); err != nil {
				return err
			}
			continue
		}
		r.heading(f)
		for block := first; block < end; block++ {
			r.describeLiveBlock(block, blocks[block])
		}
	}
	return nil
}

func (r *findings) describeLiveBlock(block machine.BlockID, live liveBlock) {
	r.printf("%s:\n", live.Block)
	for row, end := r.code.BlockRows(block); row < end; row++ {
		r.printf("  %s\n", r.code.AppendRow(nil, row))
	}
	r.printf("  ; %s\n", strings.Join(append([]string{"live out:"}, live.LiveOut...), " "))
}
