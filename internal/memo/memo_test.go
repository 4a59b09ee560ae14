package memo

import (
	"strconv"
	"strings"
	"testing"
)

func TestOnlySoMuchIsRemembered(t *testing.T) {
	var table Table[string]
	derived := 0
	get := func(key string) {
		if got := table.Get(key, func() string { derived++; return "of " + key }); got != "of "+key {
			t.Fatalf("got %q for %q", got, key)
		}
	}
	const extra = 5
	for range 2 {
		get(strings.Repeat("k", maxKeyBytes+1))
		for i := range maxEntries + extra {
			get(strconv.Itoa(i))
		}
	}
	if want := maxEntries + 2*(extra+1); derived != want {
		t.Errorf("%d values were derived, want %d", derived, want)
	}
}
