package extras

import (
	"github.com/RoaringBitmap/roaring"

	"github.com/batchc/batchc/columnar"
	"github.com/batchc/batchc/columnar/arrowio"
	"github.com/batchc/batchc/columnar/machine"
	"github.com/batchc/batchc/passes/liveness"
	"github.com/batchc/batchc/passes/selsched"
	"github.com/batchc/batchc/targets"
	"github.com/batchc/batchc/targets/object"
)

var machineExtra = &Extra{
	Name: "machine", Summary: "machine instructions, and each function's code size and spills",
	Tables: func() []arrowio.Rows {
		return []arrowio.Rows{arrowio.New[machineFunctionTable](), arrowio.New[machineInstructionTable]()}
	},
	After: "emit", FromCode: (*Batch).addMachineCode,
}

type machineFunctionTable struct {
	arrowio.Table `name:"machine_functions"`
	Function      arrowio.Value `name:"function_id"`
	Bytes         arrowio.Int32 `name:"code_bytes,optional"`
	Spilled       arrowio.Int32 `name:"spilled_values"`
	SpillBytes    arrowio.Int32 `name:"spill_bytes"`
}

type machineInstructionTable struct {
	arrowio.Table `name:"machine_instructions"`
	Function      arrowio.Value `name:"function_id"`
	Offset        arrowio.Int32 `name:"byte_offset"`
	Mnemonic      arrowio.Text  `name:"mnemonic"`
	Bytes         arrowio.Bytes `name:"bytes"`
	MachineBlock  arrowio.Int32 `name:"machine_block,optional"`
	Block         arrowio.Value `name:"block_id,optional"`
	Source        arrowio.Value `name:"instruction_id,optional"`
}

func (r *Batch) addMachineCode() {
	functions, instructions := newRows[machineFunctionTable](r), newRows[machineInstructionTable](r)
	listed := r.Fragment.Listing.Functions
	for f := range columnar.FuncID(r.IR.NumFuncs()) {
		if !r.IR.Module.Globals.IsEmitted(r.IR.Funcs.Global[f]) {
			continue
		}
		size := -1 // as only the assembler knows
		if len(listed) > 0 && listed[0].Func == f {
			r.addInstructions(instructions, &listed[0])
			size, listed = int(listed[0].End-listed[0].Entry), listed[1:]
		}
		functions.Function.Add(r.function(f))
		functions.Bytes.Add(size)
		functions.Spilled.Add(int(r.Allocation.Frames[f].Spilled))
		functions.SpillBytes.Add(int(r.Allocation.Frames[f].SlotBytes))
	}
}

func (r *Batch) addInstructions(t *machineInstructionTable, f *object.ListedFunction) {
	listing := r.Fragment.Listing
	for i := f.First; i < f.Last; i++ {
		in, end := &listing.Instructions[i], f.End
		if i+1 < f.Last {
			end = listing.Instructions[i+1].Offset
		}
		if end == in.Offset {
			continue
		}
		source, block := r.origin(in.Location)
		t.Function.Add(r.function(f.Func))
		t.Offset.Add(int(in.Offset - f.Entry))
		t.Mnemonic.Add(listing.Mnemonics.Get(in.Mnemonic))
		t.Bytes.Add(r.Fragment.Code[in.Offset:end])
		if in.Block == columnar.None {
			t.MachineBlock.Add(-1)
		} else {
			t.MachineBlock.Add(int(in.Block))
		}
		t.Block.Add(block)
		t.Source.Add(source)
	}
}

var livenessExtra = &Extra{
	Name: "liveness", Summary: "the virtual registers that are live out of each machine block, as roaring bitmaps",
	Tables: func() []arrowio.Rows {
		return []arrowio.Rows{arrowio.New[liveSetTable](), arrowio.New[virtualRegisterTable]()}
	},
	After: "liveness", FromCode: (*Batch).addLiveSets,
}

type liveSetTable struct {
	arrowio.Table `name:"live_sets"`
	Function      arrowio.Value `name:"function_id"`
	MachineBlock  arrowio.Int32 `name:"machine_block"`
	Block         arrowio.Value `name:"block_id,optional"`
	Count         arrowio.Int32 `name:"live_count"`
	LiveOut       arrowio.Bytes `name:"live_out"`
}

type virtualRegisterTable struct {
	arrowio.Table `name:"virtual_registers"`
	Function      arrowio.Value `name:"function_id"`
	Register      arrowio.Int32 `name:"register"`
	Class         arrowio.Text  `name:"class"`
	Source        arrowio.Value `name:"instruction_id,optional"`
	InMemory      arrowio.Bool  `name:"is_in_memory"`
}

// originOf is origin for a row of machine code.
func (r *Batch) originOf(row machine.Row) (instruction, block columnar.Value) {
	return r.origin(columnar.Optional(r.IR.Location, r.Code.Source[row]))
}

func (r *Batch) addLiveSets() {
	sets, registers, code := newRows[liveSetTable](r), newRows[virtualRegisterTable](r), r.Code
	var cursor liveness.Cursor
	var live, crossing roaring.Bitmap
	var members []uint32
	cursor.Start(r.Live)
	for i, f := range code.Funcs {
		function := r.function(columnar.FuncID(i))
		crossing.Clear()
		for block := f.FirstBlock; block < f.EndBlock; block++ {
			members = members[:0]
			for _, v := range cursor.Next() {
				members = append(members, uint32(v))
			}
			live.Clear()
			live.AddMany(members)
			crossing.Or(&live)
			portable, _ := live.ToBytes() // never fails in memory
			source := columnar.NoValue
			if first, end := code.BlockRows(block); first < end {
				_, source = r.originOf(end - 1)
			}
			sets.Function.Add(function)
			sets.MachineBlock.Add(int(block - f.FirstBlock))
			sets.Block.Add(source)
			sets.Count.Add(len(members))
			sets.LiveOut.Add(portable)
		}
		for row := code.FirstRow[f.FirstBlock]; row < code.FirstRow[f.EndBlock]; row++ {
			r.addRegisters(registers, function, row, &crossing)
		}
	}
}

// addRegisters describes the registers that a row defines and that leave their block.
func (r *Batch) addRegisters(t *virtualRegisterTable, function columnar.Value, row machine.Row, crossing *roaring.Bitmap) {
	for _, operand := range r.Code.OperandsOf(row) {
		if !operand.Role.IsDef() {
			continue
		}
		inMemory := r.Live.Flags[operand.VReg]&liveness.InMemory != 0
		if inMemory || crossing.Contains(uint32(operand.VReg)) {
			source, _ := r.originOf(row)
			t.Function.Add(function)
			t.Register.Add(int(operand.VReg))
			t.Class.Add(r.Code.Target.Classes[r.Code.Class[operand.VReg]].Name)
			t.Source.Add(source)
			t.InMemory.Add(inMemory)
		}
	}
}

var kernelsExtra = &Extra{
	Name: "kernels", Summary: "the registers, memory and occupancy of each GPU kernel",
	Tables:      func() []arrowio.Rows { return []arrowio.Rows{arrowio.New[kernelTable]()} },
	FromKernels: kernelRows,
}

type kernelTable struct {
	arrowio.Table `name:"kernels"`
	Function      arrowio.Value `name:"function_id"`
	SGPRs         arrowio.Int32 `name:"sgprs"`
	VGPRs         arrowio.Int32 `name:"vgprs"`
	SGPRSpills    arrowio.Int32 `name:"sgpr_spills"`
	VGPRSpills    arrowio.Int32 `name:"vgpr_spills"`
	CodeBytes     arrowio.Int32 `name:"code_bytes"`
	ScratchBytes  arrowio.Int32 `name:"scratch_bytes"`
	DynamicStack  arrowio.Bool  `name:"has_dynamic_stack"`
	LocalBytes    arrowio.Int32 `name:"local_bytes"`
	Occupancy     arrowio.Int32 `name:"occupancy"`
}

func kernelRows(kernels []targets.Kernel) arrowio.Rows {
	t := arrowio.New[kernelTable]()
	for _, k := range kernels {
		t.Function.Add(k.Global.Value())
		t.SGPRs.Add(int(k.SGPRs))
		t.VGPRs.Add(int(k.VGPRs))
		t.SGPRSpills.Add(int(k.SGPRSpills))
		t.VGPRSpills.Add(int(k.VGPRSpills))
		t.CodeBytes.Add(int(k.CodeBytes))
		t.ScratchBytes.Add(int(k.ScratchBytes))
		t.DynamicStack.Add(k.DynamicStack)
		t.LocalBytes.Add(int(k.LocalBytes))
		t.Occupancy.Add(int(k.Occupancy))
	}
	return t
}

var scheduleExtra = &Extra{
	Name: "schedule", Summary: "the scheduler's counts of transformations and of cache hits, for each function",
	Tables: func() []arrowio.Rows { return []arrowio.Rows{arrowio.New[scheduleTable]()} },
	After:  "schedule", FromCode: (*Batch).addScheduleCounts,
}

// scheduleTable has a row for each counter, so that a new one changes no schema.
type scheduleTable struct {
	arrowio.Table `name:"schedule_counts"`
	Function      arrowio.Value `name:"function_id"`
	Counter       arrowio.Text  `name:"counter"`
	Total         arrowio.Int64 `name:"total"`
}

func (r *Batch) addScheduleCounts() {
	t := newRows[scheduleTable](r)
	for f := range r.Scheduler.PerFunc {
		for counter, total := range r.Scheduler.PerFunc[f] {
			if total > 0 {
				t.Function.Add(r.function(columnar.FuncID(f)))
				t.Counter.Add(selsched.Counter(counter).String())
				t.Total.Add(int64(total))
			}
		}
	}
}
