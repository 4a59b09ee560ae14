package selsched

import "github.com/batchc/batchc/columnar/machine"

// demand is how much later work waits for something.
type demand struct {
	cycles   int32
	isUrgent bool
}

func (d *demand) raise(other demand) {
	d.cycles, d.isUrgent = max(d.cycles, other.cycles), d.isUrgent || other.isUrgent
}

// slotBuckets is how many stack slots priorities tell apart.
const slotBuckets = 64

// prioritizer finds critical paths, going up a block. It ignores the dependences that renaming removes.
type prioritizer struct {
	// readers holds the demand for the value in each place, and writers the demand to overwrite it.
	readers, writers [machine.MaxRegs + slotBuckets]demand
	touched          []place
}

func bucketOf(p place) place {
	if p >= firstSlot {
		return firstSlot + p%slotBuckets
	}
	return p
}

// run reports whether an insn before the first barrier is urgent.
func (z *prioritizer) run(s *stream, b blockID) (isUrgent bool) {
	var loads, stores demand
	head := s.blocks[b].head
	for i := s.insns[head].prev; i != head; i = s.insns[i].prev {
		in := &s.insns[i]
		v := &s.rows[in.vinsn]
		var need demand
		if v.Traits&Barrier == 0 {
			need = z.consume(s, in, v)
		} else {
			z.clear()
			loads, stores, isUrgent = demand{}, demand{}, false
		}
		if v.Access.Areas != 0 {
			need.raise(stores)
			if v.Traits&Stores != 0 {
				need.raise(loads)
				stores = need
			} else {
				loads.raise(need)
			}
		}
		in.priority, in.isUrgent = need.cycles, need.isUrgent
		isUrgent = isUrgent || need.isUrgent
		in.isIssued, in.hasLapped, in.renames, in.refusedAt = false, false, 0, 0
		for _, p := range s.reads(v) {
			z.readers[bucketOf(p)].raise(need)
			z.touched = append(z.touched, bucketOf(p))
		}
		for _, p := range s.writes(v) {
			z.writers[bucketOf(p)] = need
			z.touched = append(z.touched, bucketOf(p))
		}
	}
	z.clear()
	return isUrgent
}

// consume returns the demand for an insn, and ends that for the values which it makes.
func (z *prioritizer) consume(s *stream, in *insn, v *vinsn) (need demand) {
	for k, r := range v.results {
		for j := range machine.Reg(r.width) {
			need.raise(z.readers[in.regs[k]+j])
			z.readers[in.regs[k]+j], z.writers[in.regs[k]+j] = demand{}, demand{}
		}
	}
	for _, p := range s.allWrites(v) {
		need.raise(z.readers[bucketOf(p)])
		z.readers[bucketOf(p)] = demand{}
	}
	switch latency := int32(v.Timing.Latency); {
	case v.isEdge:
	case v.Kind == Copy: // below its readers, which may pass it and leave it dead
		need.cycles = max(need.cycles-1, 1)
	case v.Traits&(Loads|Stores) == Stores:
		need.cycles++
	default:
		need.cycles, need.isUrgent = need.cycles+latency, need.isUrgent || latency >= s.model.Long
	}
	for _, p := range s.reads(v) {
		need.raise(z.writers[bucketOf(p)])
	}
	return need
}

func (z *prioritizer) clear() {
	for _, p := range z.touched {
		z.readers[p], z.writers[p] = demand{}, demand{}
	}
	z.touched = z.touched[:0]
}
