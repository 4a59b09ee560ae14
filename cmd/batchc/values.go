package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/batchc/batchc"
)

// menu is a list of things to choose from, for completion and for the help.
type menu struct {
	names []string
	help  strings.Builder
}

func (m *menu) add(name, summary string) {
	m.names = append(m.names, name)
	fmt.Fprintf(&m.help, "  %-22s %s\n", name, summary)
}

// complete offers words for a flag, or for the last item of its list.
func complete(command *cobra.Command, flag string, words []string) {
	offer := func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		for _, word := range words {
			offers = append(offers, typed[:strings.LastIndexByte(typed, ',')+1]+word)
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	_ = command.RegisterFlagCompletionFunc(flag, offer) // fails only for an unknown flag
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string // the default, until the flag is given
	allowed []string
	set     func(word string) // optional
}

func (c *choice) register(command *cobra.Command, name, shorthand, usage string) {
	command.Flags().VarP(c, name, shorthand, usage)
	complete(command, name, c.allowed)
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return "word" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.allowed, ", "))
	}
	if c.value = word; c.set != nil {
		c.set(word)
	}
	return nil
}

type shardValue batchc.Shard

func (s *shardValue) String() string { return "" }

func (s *shardValue) Type() string { return "shard" }

func (s *shardValue) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	var badIndex, badCount error
	s.Index, badIndex = strconv.Atoi(index)
	s.Count, badCount = strconv.Atoi(count)
	if badIndex != nil || badCount != nil || s.Index < 0 || s.Index >= s.Count {
		return errors.New("it must be I/N, with I from 0 to N-1")
	}
	return nil
}

// timeoutValue is a duration that takes a bare number as seconds.
type timeoutValue time.Duration

func (t *timeoutValue) String() string { return "" }

func (t *timeoutValue) Type() string { return "time" }

func (t *timeoutValue) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("it must be a time such as 30, 500ms or 2m")
	}
	*t = timeoutValue(duration)
	return nil
}
