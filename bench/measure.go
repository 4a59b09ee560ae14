package main

import (
	"cmp"
	"math"
	"os"
	"os/exec"
	"slices"
	"time"
)

// cost is what one round of one compiler took.
type cost struct {
	cpu, wall time.Duration
	peakKiB   int64
}

func (c cost) peakMB() float64 { return float64(c.peakKiB) * 1024 / 1e6 }

// measure runs commands one after another. What they print goes to the null device.
func measure(commands [][]string) (total cost, err error) {
	for _, words := range commands {
		command, start := exec.Command(words[0], words[1:]...), time.Now()
		if err := command.Run(); err != nil {
			_, explained := run("", words...) // this time with its messages
			return total, cmp.Or(explained, err)
		}
		state := command.ProcessState
		total.wall += time.Since(start)
		total.cpu += state.UserTime() + state.SystemTime()
		total.peakKiB = max(total.peakKiB, peakKiB(state))
	}
	return total, nil
}

// entrant is a row of the table.
type entrant struct {
	name     string
	commands [][]string
	rounds   []cost
	err      error
}

func median[T cmp.Ordered](e *entrant, field func(cost) T) T {
	var values []T
	for _, round := range e.rounds {
		values = append(values, field(round))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (e *entrant) typical() cost {
	return cost{
		median(e, func(c cost) time.Duration { return c.cpu }),
		median(e, func(c cost) time.Duration { return c.wall }),
		median(e, func(c cost) int64 { return c.peakKiB }),
	}
}

func (e *entrant) spent() (total time.Duration) {
	for _, round := range e.rounds {
		total += round.cpu
	}
	return total
}

// endless is patience that never runs out.
const endless = time.Duration(math.MaxInt64)

// takeTurns measures each entrant until it fails, has so many rounds, or has used up the patience.
// They take turns, so that a change in the machine's load falls on all alike. Each finds the folder of results empty.
func takeTurns(entrants []*entrant, rounds int, patience time.Duration, results string) error {
	for range rounds {
		for _, e := range entrants {
			if err := cmp.Or(os.RemoveAll(results), os.Mkdir(results, 0o777)); err != nil {
				return err
			}
			if e.err == nil && len(e.rounds) < rounds && e.spent() < patience {
				var round cost
				round, e.err = measure(e.commands)
				e.rounds = append(e.rounds, round)
			}
		}
	}
	return nil
}
