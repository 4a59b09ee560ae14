//go:build !linux

package object

import "syscall"

func endsWithParent() *syscall.SysProcAttr { return nil }
