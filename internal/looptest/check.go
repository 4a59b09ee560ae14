package looptest

import (
	"bytes"
	"flag"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/internal/irtest"
)

var (
	firstSeed = flag.Uint64("loop-seed", 1, "the first seed of the generated loops")
	seeds     = flag.Uint64("loop-seeds", 250, "how many functions of loops to generate")
)

// Seeds yields the seeds that the test's flags ask for.
func Seeds() iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for seed := *firstSeed; seed < *firstSeed+*seeds && yield(seed); seed++ {
		}
	}
}

// Fuel is how many blocks a run of a generated function may take.
const Fuel = 1200

// Returning yields arguments for which a generated function returns, with what it shows.
func Returning(b *columnar.Batch, seed uint64) iter.Seq2[[]Number, []Number] {
	return func(yield func(arguments, shown []Number) bool) {
		const tries = 12
		random, m := rand.New(rand.NewPCG(seed, 1)), Machine{Batch: b}
		for range tries {
			if arguments := Arguments(random); m.Run(arguments, Fuel) == Returned && !yield(arguments, m.Shown) {
				return
			}
		}
	}
}

// CheckRefines fails the test unless after, given these arguments, does what before does.
func CheckRefines(t testing.TB, before, after *columnar.Batch, arguments ...Number) {
	t.Helper()
	want, got := Machine{Batch: before}, Machine{Batch: after}
	if ending := want.Run(arguments, Fuel); ending != Returned {
		t.Fatalf("the original has %s for %v", ending, arguments)
	}
	if ending := got.Run(arguments, 4*Fuel); ending != Returned || !slices.EqualFunc(got.Shown, want.Shown, Number.Refines) {
		const most = 12
		t.Fatalf("for %v: %s with %v, not %v\n%s\nhas become\n%s", arguments, ending,
			got.Shown[:min(len(got.Shown), most)], want.Shown[:min(len(want.Shown), most)], irtest.Print(before), irtest.Print(after))
	}
}

// CheckPass runs a pass on generated functions, and fails the test if it alters what
// one does, or if it changes fewer than one in oneIn of those that can be run.
func CheckPass(t *testing.T, oneIn int, pass func(b *columnar.Batch)) {
	t.Helper()
	ran, changed := 0, 0
	for seed := range Seeds() {
		text := Generate(seed)
		before, after := irtest.Load(t, text), irtest.Load(t, text)
		pass(after)
		irtest.Verify(t, after)
		runs := 0
		for arguments := range Returning(before, seed) {
			CheckRefines(seeded{t, seed}, before, after, arguments...)
			runs++
		}
		if runs > 0 {
			ran++
			if !bytes.Equal(irtest.Print(before), irtest.Print(after)) {
				changed++
			}
		}
	}
	t.Logf("%d of %d functions changed", changed, ran)
	if changed == 0 || changed*oneIn < ran {
		t.Errorf("only %d of %d functions changed", changed, ran)
	}
}

// seeded names the seed in a failure.
type seeded struct {
	*testing.T
	seed uint64
}

func (s seeded) Fatalf(format string, args ...any) {
	s.Helper()
	s.T.Fatalf("seed %d: "+format, append([]any{s.seed}, args...)...)
}
