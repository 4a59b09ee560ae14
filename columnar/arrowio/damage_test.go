package arrowio_test

import (
	"flag"
	"testing"

	"github.com/batchc/batchc"
	"github.com/batchc/batchc/columnar/arrowio"
)

var (
	seed    = flag.Uint64("seed", 1, "of the mutants")
	mutants = flag.Int("mutants", 100, "how many to make of each module")
)

func TestWrongRowsNeverPanic(t *testing.T) {
	in := batchc.Paths(arrowio.WriteMutants(t, *seed, *mutants))
	options := batchc.Options{OnResult: func(result batchc.Result) error {
		for _, failure := range []*batchc.Failure{result.Failure, result.Uncompiled} {
			if failure != nil && failure.Kind == batchc.Internal {
				t.Errorf("%v\n%s", failure, failure.Stack)
			}
		}
		return nil
	}}
	printed, _ := batchc.Opt(t.Context(), in, batchc.ToDir(t.TempDir()), nil, options)
	exported, _ := batchc.Export(t.Context(), in, batchc.Dataset{Dir: t.TempDir(), With: []string{"all"}}, options)
	for _, s := range []batchc.Summary{printed, exported} {
		if s.Failed < s.Modules/4 || s.Failed == s.Modules {
			t.Errorf("%d of %d mutants were refused", s.Failed, s.Modules)
		}
	}
}
