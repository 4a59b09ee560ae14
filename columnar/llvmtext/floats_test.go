package llvmtext

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/batchc/batchc/columnar"
)

func TestFloatsSurviveTheirDoubleSpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		// Shifting makes many subnormals, and complementing many NaNs.
		encoding := random.Uint32() >> random.IntN(32)
		if random.IntN(2) == 0 {
			encoding = ^encoding
		}
		double := widenFloat(encoding)
		if got, exact := floatFormats[columnar.Float].narrow(double); !exact || got != uint64(encoding) {
			t.Fatalf("%08x came back as %08x, exact %v", encoding, got, exact)
		}
		if _, exact := floatFormats[columnar.Float].narrow(double + 1); exact {
			t.Fatalf("%v is taken for a float", math.Float64frombits(double+1))
		}
	}
}
