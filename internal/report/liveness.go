package report

import (
	"fmt"
	"strings"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
)

type livenessRecord struct {
	subject
	Blocks []liveBlock `json:"blocks"`
}

type liveBlock struct {
	Block   string   `json:"block"`
	LiveOut []string `json:"live_out"`
}

func (r *findings) describeLiveness() error {
	code := r.Code
	blocks := make([]liveBlock, code.NumBlocks())
	var cursor liveness.Cursor
	cursor.Start(r.Live)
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
	for row, end := r.Code.BlockRows(block); row < end; row++ {
		r.printf("  %s\n", r.Code.AppendRow(nil, row))
	}
	r.printf("  ; %s\n", strings.Join(append([]string{"live out:"}, live.LiveOut...), " "))
}
