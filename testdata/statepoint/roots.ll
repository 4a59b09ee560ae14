; Roots of every kind survive collections.
%Large = type { [33 x i64] }
@large = global %Large zeroinitializer
declare ptr addrspace(1) @allocate(i64)
declare void @print(i64)
declare void @collect()
declare void @check_frame_size(ptr byval(%Large), ptr)

define void @printCell(ptr addrspace(1) %cell) {
  %value = load i64, ptr addrspace(1) %cell
  call void @print(i64 %value)
  ret void
}

; %kept is needed only by way of the back edge, and must not share its slot with %fresh.
define void @loop(ptr addrspace(1) %first) gc "statepoint-example" {
entry:
  br label %top
top:
  %kept = phi ptr addrspace(1) [ %first, %entry ], [ %kept.2, %top ]
  %n = phi i64 [ 10, %entry ], [ %next, %top ]
  call void @printCell(ptr addrspace(1) %kept)
  %t1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 1, i32 0,
      ptr elementtype(ptr addrspace(1) (i64)) @allocate, i32 1, i32 0, i64 %n, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %kept) ]
  %fresh = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %t1)
  %kept.1 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t1, i32 0, i32 0)
  %t2 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2, i32 0,
      ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %fresh, ptr addrspace(1) %kept.1, ptr addrspace(1) undef) ]
  %fresh.2 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t2, i32 0, i32 0)
  %kept.2 = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t2, i32 1, i32 1)
  %nothing = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t2, i32 2, i32 2)
  call void @printCell(ptr addrspace(1) %fresh.2)
  %next = add i64 %n, 1
  %more = icmp ult i64 %next, 12
  br i1 %more, label %top, label %done
done:
  ret void
}

; The number made from a pointer does not follow the object. The alloca is reported by its address.
define void @others(ptr addrspace(1) %cell) gc "statepoint-example" {
  %local = alloca ptr addrspace(1)
  store ptr addrspace(1) %cell, ptr %local
  %before = ptrtoint ptr addrspace(1) %cell to i64
  %half = insertelement <2 x ptr addrspace(1)> zeroinitializer, ptr addrspace(1) %cell, i32 1
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 3, i32 0,
      ptr elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(<2 x ptr addrspace(1)> %half, ptr %local) ]
  %both = call <2 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v2p1(token %token, i32 0, i32 0)
  %lane = extractelement <2 x ptr addrspace(1)> %both, i32 1
  call void @printCell(ptr addrspace(1) %lane)
  %stored = load ptr addrspace(1), ptr %local
  call void @printCell(ptr addrspace(1) %stored)
  %after = ptrtoint ptr addrspace(1) %stored to i64
  %hasMoved = icmp ne i64 %before, %after
  %one = zext i1 %hasMoved to i64
  call void @print(i64 %one)
  ret void
}

; Though marked tail, the statepoint stays a call, in a frame that includes its arguments.
define void @largeArgument() gc "statepoint-example" {
  %return = call ptr @llvm.returnaddress(i32 0)
  %token = tail call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 4, i32 0,
      ptr elementtype(void (ptr, ptr)) @check_frame_size, i32 2, i32 0, ptr byval(%Large) @large, ptr %return, i32 0, i32 0)
  ret void
}

define i32 @main() {
  %seven = call ptr addrspace(1) @allocate(i64 7)
  call void @loop(ptr addrspace(1) %seven)
  %eight = call ptr addrspace(1) @allocate(i64 8)
  call void @others(ptr addrspace(1) %eight)
  call void @largeArgument()
  ret i32 0
}
