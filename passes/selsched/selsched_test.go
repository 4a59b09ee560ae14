package selsched

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/regalloc"
)

var seeds = flag.Uint64("seeds", 300, "how many random functions to schedule")

func toyFor(seed uint64) *toyTarget {
	return &toyTarget{Model{
		Width: 1 + int32(seed%2), ResultsInOrder: seed%5 == 0, Rotates: seed%3 == 0, TakenBranch: int32(seed % 7), Long: 9,
		Jump: Timing{Latency: 1}, Window: 16, FarWindow: 40, Effort: 40, Rechecks: 2, RecheckGain: 4, Flags: flags,
	}}
}

const runsOfEach = 4

// outcomesOf runs each function on a few inputs.
func outcomesOf(code *machine.Code, allocation *regalloc.Allocation, funcs int) (outcomes []*outcome) {
	for i := range funcs * runsOfEach {
		outcomes = append(outcomes, interpret(code, allocation, i/runsOfEach, uint64(i)))
	}
	return outcomes
}

func behaveAlike(scheduled, old []*outcome) bool {
	for i, o := range scheduled {
		if !o.refines(old[i]) {
			return false
		}
	}
	return true
}

func TestRandomFunctions(t *testing.T) {
	var s Scheduler
	var total Stats
	for seed := range *seeds {
		code, allocation, err := generate(seed)
		if err != nil {
			t.Fatal(err)
		}
		old := outcomesOf(code, allocation, len(code.Funcs))
		options := Options{Scope: All - Scope(seed%4/3), Verify: true, WithoutCaches: seed%8 == 1}
		if err := s.Run(code, allocation, toyFor(seed), options); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if !behaveAlike(outcomesOf(code, allocation, len(code.Funcs)), old) {
			t.Fatalf("seed %d: the scheduled code behaves differently", seed)
		}
		for f := range s.PerFunc {
			total.Add(&s.PerFunc[f])
		}
	}
	for counter, count := range total {
		if count == 0 {
			t.Errorf("no function exercises %v", Counter(counter))
		}
	}
}

// faults are ways in which a scheduler could go wrong, at an insn that is no edge.
var faults = map[string]func(s *Scheduler, b blockID, i insnID, random *rand.Rand){
	"an instruction is lost": func(s *Scheduler, b blockID, i insnID, _ *rand.Rand) { s.unlink(b, i) },
	"a dependence is missed": func(s *Scheduler, b blockID, i insnID, _ *rand.Rand) {
		if prev := s.unlink(b, i); prev != s.blocks[b].head {
			s.link(s.insns[prev].prev, i)
		}
	},
	"a result is renamed without its readers": func(s *Scheduler, _ blockID, i insnID, random *rand.Rand) {
		s.insns[i].regs[0] = machine.Reg(random.IntN(toyRegisters - 1))
	},
	"a renamed instruction has other clobbers": func(s *Scheduler, b blockID, i insnID, _ *rand.Rand) {
		if in := s.insns[i]; s.rows[in.vinsn].Op == opQuirk && s.rows[in.vinsn].Kind == Row && !s.liveAfter[i].Has(toyRegisters-1) {
			s.insns[i].regs[0] = toyRegisters - 1
			result := s.operandOf(i, 1)
			result.Reg = in.regs[0]
			s.insertJoint(&web{block: b, stop: noInsn}, joint{in.next, result, true}, toyRegisters-1-in.regs[0])
		}
	},
	"the return value is set away from the end of its block": func(s *Scheduler, b blockID, i insnID, _ *rand.Rand) {
		if s.vinsnOf(s.insns[i].next).Op == opReturn && s.insns[s.blocks[b].head].next != i {
			s.unlink(b, i)
			s.link(s.insns[s.blocks[b].head].next, i)
		}
	},
	"a motion has no bookkeeping or is speculative": func(s *Scheduler, b blockID, i insnID, _ *rand.Rand) {
		if b > 0 && s.insns[i].prev == s.blocks[b].head {
			s.unlink(b, i)
			s.link(s.beforeEdges(s.pred.Of(b)[0]), i)
			s.ahead = append(s.ahead, crossing{b, s.insns[i].statement})
		}
	},
}

// Whenever a fault changes what the code does, the checker must say so.
func TestCheckerRejectsFaults(t *testing.T) {
	for name, spoil := range faults {
		t.Run(name, func(t *testing.T) {
			var s Scheduler
			caught := 0
			for seed := range *seeds / 4 {
				code, allocation, err := generate(seed)
				old, random := outcomesOf(code, allocation, 1), rand.New(rand.NewPCG(seed, 1))
				s.begin(code, allocation, toyFor(seed), Options{Scope: All, Verify: true})
				s.plan(0, &allocation.Frames[0])
				s.writer.begin()
				s.reader.read(&code.Funcs[0], editsOf(code, allocation, &code.Funcs[0]))
				if err := cmp.Or(err, s.scheduleFunc(0, All)); err != nil {
					t.Fatal(err)
				}
				spoilOnce(&s, spoil, random)
				verdict := checkFunc(&s.stream, &s.before, s.delays)
				s.writer.writeFunc(&code.Funcs[0])
				s.writer.finish()
				if behaveAlike(outcomesOf(code, allocation, 1), old) {
					continue
				}
				caught++
				if verdict == nil {
					t.Fatalf("seed %d: the checker accepts code that behaves differently", seed)
				}
			}
			if caught == 0 {
				t.Error("the fault never changed anything")
			}
		})
	}
}

// spoilOnce tries a fault at random insns until the stream has changed.
func spoilOnce(s *Scheduler, spoil func(*Scheduler, blockID, insnID, *rand.Rand), random *rand.Rand) {
	type site struct {
		block blockID
		insn  insnID
	}
	var sites []site
	for b := range blockID(len(s.blocks)) {
		s.refreshFromEnd(b, s.blocks[b].head)
		for i := range s.in(b) {
			if v := s.vinsnOf(i); !v.isEdge && v.Traits&Barrier == 0 {
				sites = append(sites, site{b, i})
			}
		}
	}
	for _, n := range random.Perm(len(sites)) {
		at := sites[n]
		before := s.insns[at.insn]
		spoil(s, at.block, at.insn, random)
		if s.insns[at.insn] != before || s.insns[before.prev].next != at.insn {
			return
		}
	}
}

func TestStatsNameEveryCounter(t *testing.T) {
	var stats Stats
	stats[Renamed], stats[HeadSetHits], stats[HeadSetMisses] = 7, 1, 3
	for _, want := range []string{"  7  renamed\n", " 25.0%  head set hits, of 4\n", "  0.0%  vinsn hits, of 0\n"} {
		if !strings.Contains(stats.String(), want) {
			t.Errorf("no %q in:\n%s", want, &stats)
		}
	}
	for c := range NumCounters {
		if c.String() == "" {
			t.Errorf("counter %d has no name", c)
		}
	}
}
