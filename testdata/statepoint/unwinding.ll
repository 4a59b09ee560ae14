; A collection runs while an exception unwinds. The landing pad takes a base, a
; derived pointer, a constant and an alloca from the same statepoint as the normal path.
declare ptr addrspace(1) @allocate(i64)
declare void @print(i64)
declare void @collect_and_throw(i64)
declare i32 @__gxx_personality_v0(...)

define i32 @main() gc "statepoint-example" personality ptr @__gxx_personality_v0 {
  %local = alloca ptr addrspace(1), addrspace(1)
  %cell = call ptr addrspace(1) @allocate(i64 41)
  store ptr addrspace(1) null, ptr addrspace(1) %local
  %field = getelementptr i8, ptr addrspace(1) %cell, i64 8
  %token = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 1, i32 0,
      ptr elementtype(void (i64)) @collect_and_throw, i32 1, i32 1, i64 5, i32 0, i32 0)
      [ "gc-transition"(i32 9), "gc-live"(ptr addrspace(1) %cell, ptr addrspace(1) %field, ptr addrspace(1) null, ptr addrspace(1) %local) ]
      to label %normal unwind label %pad
normal:
  %unused = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %token, i32 0, i32 0)
  ret i32 1
pad:
  %caught = landingpad token catch ptr null
  %base = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 0, i32 0)
  %derived = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 0, i32 1)
  %null = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 2, i32 2)
  %same = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 3, i32 3)
  %value = load i64, ptr addrspace(1) %base
  call void @print(i64 %value)
  %back = getelementptr i8, ptr addrspace(1) %derived, i64 -8
  %again = load i64, ptr addrspace(1) %back
  call void @print(i64 %again)
  %zero = ptrtoint ptr addrspace(1) %null to i64
  call void @print(i64 %zero)
  %isSame = icmp eq ptr addrspace(1) %same, %local
  %one = zext i1 %isSame to i64
  call void @print(i64 %one)
  ret i32 0
}
