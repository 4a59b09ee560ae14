; @count is strings.ll's @length under other names.
target triple = "x86_64-unknown-linux-gnu"

$count = comdat any

define linkonce_odr i64 @count(ptr %bytes) comdat {
  br label %again
again:
  %n = phi i64 [ 0, %0 ], [ %more, %again ]
  %p = getelementptr inbounds i8, ptr %bytes, i64 %n
  %byte = load i8, ptr %p
  %more = add nuw nsw i64 %n, 1
  %zero = icmp eq i8 %byte, 0
  br i1 %zero, label %out, label %again
out:
  ret i64 %n
}

define double @sum(ptr %values) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi double [ 0.5, %entry ], [ %grown, %loop ]
  %at = getelementptr double, ptr %values, i64 %i
  %value = load double, ptr %at
  %grown = fadd fast double %total, %value
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 300
  br i1 %again, label %loop, label %done
done:
  ret double %grown
}

declare void @allocate()

define ptr addrspace(1) @keep(ptr addrspace(1) %object) gc "statepoint-example" {
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 7, i32 0, ptr elementtype(void ()) @allocate, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object) ]
  %moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  ret ptr addrspace(1) %moved
}
