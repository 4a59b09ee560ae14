package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// This file runs the tools that make inputs.

// expand splits a command line into words, and then replaces placeholders, given in pairs with their values.
func expand(line string, pairs ...string) []string {
	words, replacer := strings.Fields(line), strings.NewReplacer(pairs...)
	for i, word := range words {
		words[i] = replacer.Replace(word)
	}
	return words
}

// compileSource compiles the text of a file with clang.
func compileSource(scratch, name, text, flags, to string) error {
	if err := os.WriteFile(filepath.Join(scratch, name), []byte(text), 0o666); err != nil {
		return err
	}
	return runAll(scratch, expand("clang-22 -w -c -emit-llvm "+flags+" "+name+" -o TO", "TO", to))
}

// unpack puts the files of a Debian package under scratch, without installing it.
func unpack(name, scratch string) error {
	if _, err := run(scratch, "apt-get", "download", name); err != nil {
		return err
	}
	archives, _ := filepath.Glob(filepath.Join(scratch, name+"_*.deb"))
	_, err := run(scratch, append(append([]string{"dpkg-deb", "--extract"}, archives...), ".")...)
	return err
}

func modulesUnder(folder string) (modules []string, err error) {
	err = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".bc") {
			modules = append(modules, path)
		}
		return err
	})
	return modules, err
}

// link joins the modules under a folder.
func link(folder, output string) error {
	modules, err := modulesUnder(folder)
	if err == nil {
		_, err = run("", append([]string{"llvm-link-22", "-o", output}, modules...)...)
	}
	return err
}

// run runs a command in a folder, and returns its standard output.
func run(folder string, words ...string) ([]byte, error) {
	command := exec.Command(words[0], words[1:]...)
	command.Dir = folder
	var messages bytes.Buffer
	command.Stderr = &messages
	output, err := command.Output()
	return output, describe(words, err, messages.Bytes())
}

// runAll runs commands in a folder until one fails.
func runAll(folder string, commands ...[]string) error {
	for _, words := range commands {
		if _, err := run(folder, words...); err != nil {
			return err
		}
	}
	return nil
}

func describe(words []string, err error, messages []byte) error {
	if err == nil {
		return nil
	}
	first, _, _ := bytes.Cut(messages, []byte("\n"))
	return fmt.Errorf("%s: %w: %s", words[0], err, first)
}
