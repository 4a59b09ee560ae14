package x86

import (
	"strings"

	"github.com/batchc/batchc/passes/selsched"
)

// work is a kind of instruction, as far as timing goes.
type work uint8

const (
	workNone work = iota
	workALU
	workMove // a load or a store, if it has an operand in memory
	workAddress
	workShift // and extensions, which take the same unit
	workBranch
	workMultiply
	workMultiply64
	workDoubleShift
	workScan
	workFloatAdd
	workFloatMultiply
	workPackedDouble
	workFloatDivide
	workDoubleDivide
	workFloatCompare
	workConvert
	workFromVector
	workShuffle
	numWorks
)

// workByName gives the work of each instruction whose name starts so. The first match counts, and the rest is workALU.
var workByName = [...]struct {
	work     work
	prefixes string
}{
	{workNone, "undef entry landingpad barrier blockaddress"},
	{workBranch, "branch"},
	{workAddress, "lea"},
	{workDoubleShift, "shld shrd"},
	{workFromVector, "pmovmsk movmsk pextr"},
	{workShift, "shl shr sar rol ror bswap movz movsb movsw movsl"},
	{workMove, "mov"},
	{workScan, "bsf bsr"},
	{workPackedDouble, "addpd subpd mulpd minpd maxpd cmppd"},
	{workFloatAdd, "addss addsd addps subss subsd subps min max cmpss cmpsd cmpps round"},
	{workFloatMultiply, "mulss mulsd mulps pmul pmadd psad rcp rsqrt aes pclmul fma"},
	{workMultiply, "imul mul crc32"},
	{workDoubleDivide, "divsd divpd divps sqrtsd sqrtpd sqrtps"},
	{workFloatDivide, "div idiv sqrt"},
	{workFloatCompare, "ucomi comi"},
	{workConvert, "cvt"},
	{workShuffle, "psll psrl psra punpck pack pshuf shuf pinsr"},
}

func workOf(name string) work {
	for _, row := range workByName {
		for prefix := range strings.FieldsSeq(row.prefixes) {
			if strings.HasPrefix(name, prefix) {
				return row.work
			}
		}
	}
	return workALU
}

// model is a processor as the scheduler sees it.
type model struct {
	selsched.Model
	timings [numWorks]selsched.Timing
	// An operand in memory takes these ports as well, and a load makes the result later.
	memoryPorts selsched.Ports
	loadLatency uint16
	// loadCycles is how long the load takes, for which a register operand is not needed.
	loadCycles uint8
}

// The ports of the Atom's two pipelines.
const (
	atom0 selsched.Ports = 1 << iota
	atom1
	atomBoth = atom0 | atom1
)

// inOrderModel is the first Atom (Bonnell), with the timings that llvm-mca gives it.
var inOrderModel = model{
	Model: selsched.Model{
		Scope: selsched.Loops, Width: 2, ResultsInOrder: true, Rotates: true, Long: 12,
		Jump:   selsched.Timing{Latency: 1, Busy: 1, Any: atom1},
		Window: 16, FarWindow: 32, Effort: 16, Flags: usesFlags,
	},
	timings: [numWorks]selsched.Timing{
		workALU:           {Latency: 1, Busy: 1, Any: atomBoth},
		workMove:          {Latency: 1, Busy: 1, Any: atomBoth},
		workAddress:       {Latency: 1, Busy: 1, Any: atom1},
		workShift:         {Latency: 1, Busy: 1, Any: atom0},
		workBranch:        {Latency: 1, Busy: 1, Any: atom1},
		workMultiply:      {Latency: 5, Busy: 5, Any: atom0},
		workMultiply64:    {Latency: 13, Busy: 13, All: atomBoth},
		workDoubleShift:   {Latency: 9, Busy: 9, Any: atomBoth},
		workScan:          {Latency: 16, Busy: 16, All: atomBoth},
		workFloatAdd:      {Latency: 5, Busy: 1, Any: atom1},
		workFloatMultiply: {Latency: 5, Busy: 2, Any: atom0},
		workPackedDouble:  {Latency: 7, Busy: 7, All: atomBoth},
		workFloatDivide:   {Latency: 34, Busy: 34, All: atomBoth},
		workDoubleDivide:  {Latency: 62, Busy: 62, All: atomBoth},
		workFloatCompare:  {Latency: 9, Busy: 9, All: atomBoth},
		workConvert:       {Latency: 6, Busy: 6, All: atomBoth},
		workFromVector:    {Latency: 3, Busy: 3, Any: atom0},
		workShuffle:       {Latency: 1, Busy: 1, Any: atom0},
	},
	memoryPorts: atom0, loadCycles: 3,
}

// The ports of a core that executes out of order, but for the many that do simple work.
const (
	multiplier selsched.Ports = 1 << iota
	divider
	float0
	float1
	floatBoth = float0 | float1
)

// outOfOrderModel is a recent core of either maker. It finds its own order, so
// all that a schedule can do for it is to start long chains early.
var outOfOrderModel = model{
	Model: selsched.Model{
		Scope: selsched.Off, Width: 4, Rotates: true, Long: 12, TakenBranch: 1,
		Jump:   selsched.Timing{Latency: 1},
		Window: 12, FarWindow: 24, Effort: 8, Flags: usesFlags,
	},
	timings: [numWorks]selsched.Timing{
		workALU:           {Latency: 1},
		workMove:          {Latency: 1},
		workAddress:       {Latency: 1},
		workShift:         {Latency: 1},
		workBranch:        {Latency: 1},
		workMultiply:      {Latency: 3, Busy: 1, Any: multiplier},
		workMultiply64:    {Latency: 3, Busy: 1, Any: multiplier},
		workDoubleShift:   {Latency: 3, Busy: 1, Any: multiplier},
		workScan:          {Latency: 3, Busy: 1, Any: multiplier},
		workFloatAdd:      {Latency: 3, Busy: 1, Any: floatBoth},
		workFloatMultiply: {Latency: 4, Busy: 1, Any: floatBoth},
		workPackedDouble:  {Latency: 4, Busy: 1, Any: floatBoth},
		workFloatDivide:   {Latency: 11, Busy: 3, Any: divider},
		workDoubleDivide:  {Latency: 14, Busy: 5, Any: divider},
		workFloatCompare:  {Latency: 3, Busy: 1, Any: floatBoth},
		workConvert:       {Latency: 5, Busy: 1, Any: floatBoth},
		workFromVector:    {Latency: 3, Busy: 1, Any: float0},
		workShuffle:       {Latency: 1, Busy: 1, Any: floatBoth},
	},
	loadLatency: 4, loadCycles: 4,
}

func modelOf(processor string) *model {
	if processor == "atom" || processor == "bonnell" {
		return &inOrderModel
	}
	return &outOfOrderModel
}

// timingOf returns the timing of some work, with or without an operand in memory.
func (m *model) timingOf(w work, accesses, loads bool) selsched.Timing {
	timing := m.timings[w]
	if accesses && m.memoryPorts != 0 {
		timing.All |= m.memoryPorts
		if timing.Any&m.memoryPorts != 0 {
			timing.Any = 0
		}
	}
	if loads {
		timing.Latency += m.loadLatency
	}
	return timing
}
