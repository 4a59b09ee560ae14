package main

import (
	"bytes"
	"testing"

	"github.com/batchc/batchc/internal/testkit"
)

func TestTableIsCurrent(t *testing.T) {
	source, err := generate(string(testkit.Read(t, "../instructions.txt")))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(source, testkit.Read(t, "../table.go")) {
		t.Error("table.go is out of date: run go generate in its folder")
	}
}
