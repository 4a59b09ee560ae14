; Builds a list of the numbers 1 to 100 and prints its sum. Pointers in address
; space 1 are managed by collector.c, which moves the list at every allocation.
declare ptr addrspace(1) @allocate(i64)
declare void @print(i64)

define i32 @main() gc "statepoint-example" {
entry:
  br label %build
build:
  %list = phi ptr addrspace(1) [ null, %entry ], [ %cell, %build ]
  %n = phi i64 [ 1, %entry ], [ %next, %build ]
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 1, i32 0,
      ptr elementtype(ptr addrspace(1) (i64)) @allocate, i32 1, i32 0, i64 %n, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %list) ]
  %cell = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %token)
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  %link = getelementptr i8, ptr addrspace(1) %cell, i64 8
  store ptr addrspace(1) %moved, ptr addrspace(1) %link
  %next = add i64 %n, 1
  %more = icmp ule i64 %next, 100
  br i1 %more, label %build, label %sum
sum:
  %at = phi ptr addrspace(1) [ %cell, %build ], [ %rest, %sum ]
  %total = phi i64 [ 0, %build ], [ %added, %sum ]
  %value = load i64, ptr addrspace(1) %at
  %added = add i64 %total, %value
  %field = getelementptr i8, ptr addrspace(1) %at, i64 8
  %rest = load ptr addrspace(1), ptr addrspace(1) %field
  %done = icmp eq ptr addrspace(1) %rest, null
  br i1 %done, label %exit, label %sum
exit:
  call void @print(i64 %added)
  ret i32 0
}
