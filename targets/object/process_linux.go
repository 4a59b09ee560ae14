package object

import "syscall"

// endsWithParent keeps an assembler that never finishes from outliving the compiler.
func endsWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
