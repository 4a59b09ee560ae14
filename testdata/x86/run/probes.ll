; A frame larger than the guard page must fault on it and not step over it. The
; thread's stack lies above a guard page, with writable memory below that.
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @mprotect(ptr, i64, i32)
declare i32 @pthread_attr_init(ptr)
declare i32 @pthread_attr_setstack(ptr, ptr, i64)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
declare i32 @fork()
declare i32 @wait(ptr)
declare void @_exit(i32)

define ptr @fixed(ptr) "probe-stack"="inline-asm" {
  %large = alloca [200000 x i8]
  store volatile i8 1, ptr %large
  ret ptr null
}

define ptr @dynamic(ptr %size) "probe-stack"="inline-asm" {
  %bytes = ptrtoint ptr %size to i64
  %large = alloca i8, i64 %bytes
  store volatile i8 1, ptr %large
  ret ptr null
}

define ptr @unprobed(ptr) {
  %large = alloca [200000 x i8]
  store volatile i8 1, ptr %large
  ret ptr null
}

; Runs a function in a child process, on a stack of the given size, and returns the signal that ended it.
define i32 @signalOf(ptr %function, i64 %stackSize) {
  %attributes = alloca [64 x i8], align 8
  %cell = alloca i64
  %child = call i32 @fork()
  %isChild = icmp eq i32 %child, 0
  br i1 %isChild, label %run, label %watch
run:
  %area = call ptr @mmap(ptr null, i64 2097152, i32 3, i32 34, i32 -1, i64 0)
  %guard = getelementptr i8, ptr %area, i64 1044480
  %stack = getelementptr i8, ptr %area, i64 1048576
  call i32 @mprotect(ptr %guard, i64 4096, i32 0)
  call i32 @pthread_attr_init(ptr %attributes)
  call i32 @pthread_attr_setstack(ptr %attributes, ptr %stack, i64 %stackSize)
  call i32 @pthread_create(ptr %cell, ptr %attributes, ptr %function, ptr inttoptr (i64 200000 to ptr))
  %thread = load i64, ptr %cell
  call i32 @pthread_join(i64 %thread, ptr null)
  call void @_exit(i32 0)
  unreachable
watch:
  call i32 @wait(ptr %cell)
  %status = load i32, ptr %cell
  %signal = and i32 %status, 127
  ret i32 %signal
}

define i32 @main() {
  %a = call i32 @signalOf(ptr @fixed, i64 131072)
  %b = call i32 @signalOf(ptr @dynamic, i64 131072)
  %c = call i32 @signalOf(ptr @unprobed, i64 131072)
  %d = call i32 @signalOf(ptr @fixed, i64 1048576)
  %e = call i32 @signalOf(ptr @dynamic, i64 1048576)
  %wrongA = xor i32 %a, 11
  %wrongB = xor i32 %b, 11
  %ab = or i32 %wrongA, %wrongB
  %cd = or i32 %c, %d
  %cde = or i32 %cd, %e
  %wrong = or i32 %ab, %cde
  ret i32 %wrong
}
