package report

import "github.com/batchc/batchc/passes/selsched"

func (r *findings) describeSchedule() error {
	for f, about := range r.functions() {
		switch trace := &r.Scheduler.Traces[f]; {
		case r.JSON && trace.Before != nil:
			if err := r.record(struct {
				subject
				*selsched.Trace
			}{about, trace}); err != nil {
				return err
			}
		case r.JSON:
		case trace.Before == nil:
			r.heading(f)
			r.printf("not scheduled\n")
		default:
			r.heading(f)
			r.printf("%s", trace.AppendText(nil))
		}
	}
	return nil
}
