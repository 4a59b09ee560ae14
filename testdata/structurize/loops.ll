target triple = "amdgcn-amd-amdhsa"

declare void @work(i32)

define i32 @use_after_the_exit(i32 %d) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %found = icmp eq i32 %next, %d
  br i1 %found, label %exit, label %loop
exit:
  %twice = shl i32 %i, 1
  ret i32 %twice
}

define i32 @two_exits(i32 %d, i32 inreg %n) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %done = icmp eq i32 %i, %n
  br i1 %done, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %found = icmp eq i32 %next, %d
  br i1 %found, label %report, label %header
report:
  call void @work(i32 %next)
  br label %exit
exit:
  %way = phi i32 [ 0, %header ], [ 1, %report ]
  ret i32 %way
}

define void @irreducible(i1 %d, i32 %n) {
entry:
  br i1 %d, label %p, label %q
p:
  %i = phi i32 [ 0, %entry ], [ %next, %q ]
  call void @work(i32 %i)
  br label %q
q:
  %j = phi i32 [ 5, %entry ], [ %i, %p ]
  %next = add i32 %j, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %p, label %end
end:
  ret void
}

define void @endless_by_a_constant(i1 %d) {
entry:
  br label %header
header:
  br i1 %d, label %header, label %latch
latch:
  call void @work(i32 1)
  br i1 true, label %header, label %never
never:
  ret void
}
