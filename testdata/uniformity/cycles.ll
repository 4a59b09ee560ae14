target triple = "amdgcn-amd-amdhsa"

; The header's exit is uniform and the latch's is divergent, so lanes leave by both.
define i32 @constants_at_an_exit(i32 %d, i32 inreg %n) {
entry:
  br label %header
header:
  %u.i = phi i32 [ 0, %entry ], [ %u.next, %latch ]
  %u.done = icmp eq i32 %u.i, %n
  br i1 %u.done, label %exit, label %latch
latch:
  %u.next = add i32 %u.i, 1
  %d.found = icmp eq i32 %u.next, %d
  br i1 %d.found, label %exit, label %header
exit:
  %join.way = phi i32 [ 0, %header ], [ 1, %latch ]
  %u.same = phi i32 [ 3, %header ], [ 3, %latch ]
  %temporal.count = add i32 %u.i, 1
  %u.first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %u.i)
  ret i32 %join.way
}

; All lanes leave by one edge, though at different times.
define i32 @one_exit(i32 %d, i1 inreg %u) {
entry:
  br i1 %u, label %loop, label %exit
loop:
  %u.i = phi i32 [ 0, %entry ], [ %u.next, %loop ]
  %u.next = add i32 %u.i, 1
  %d.found = icmp eq i32 %u.next, %d
  br i1 %d.found, label %exit, label %loop
exit:
  %u.way = phi i32 [ 0, %entry ], [ 1, %loop ]
  %temporal.count = phi i32 [ 0, %entry ], [ %u.next, %loop ]
  ret i32 %u.way
}

; Only the inner loop is left divergently.
define i32 @inner_exit(i1 %d, i1 inreg %u) {
entry:
  br label %outer
outer:
  %u.i = phi i32 [ 0, %entry ], [ %u.next, %latch ]
  br label %inner
inner:
  %u.j = phi i32 [ 0, %outer ], [ 1, %inner ]
  br i1 %d, label %inner, label %latch
latch:
  %u.next = add i32 %u.i, 1
  br i1 %u, label %outer, label %exit
exit:
  %u.outer = add i32 %u.next, 1
  %temporal.inner = add i32 %u.j, 1
  ret i32 %u.outer
}

; The inner loop's divergent exit makes the uniform one out of both loops divergent.
define i32 @exit_from_both(i1 %d, i1 inreg %u) {
entry:
  br label %outer
outer:
  %u.i = phi i32 [ 0, %entry ], [ 1, %test ]
  br label %inner
inner:
  br i1 %u, label %exit, label %test
test:
  br i1 %d, label %inner, label %outer
exit:
  %temporal.outer = add i32 %u.i, 1
  ret i32 %temporal.outer
}

define void @two_latches(i1 %d) {
entry:
  br label %header
header:
  %join.way = phi i32 [ 0, %entry ], [ 1, %header ], [ 2, %other ]
  br i1 %d, label %header, label %other
other:
  br label %header
}

; Lanes on one latch keep the value that those on the other replace.
define void @kept_or_replaced(i1 %d, i32 inreg %n) {
entry:
  br label %header
header:
  %join.last = phi i32 [ poison, %entry ], [ %join.last, %header ], [ %n, %other ]
  br i1 %d, label %header, label %other
other:
  br label %header
}

define i32 @endless_by_a_constant(i1 %d) {
entry:
  br label %header
header:
  %u.i = phi i32 [ 0, %entry ], [ %u.next, %latch ]
  br i1 %d, label %side, label %latch
side:
  br label %latch
latch:
  %join.way = phi i32 [ 0, %header ], [ 1, %side ]
  %u.next = add i32 %u.i, 1
  br i1 true, label %header, label %exit
exit:
  %u.count = add i32 %u.next, 1
  ret i32 %u.count
}

; Even the uniform branches send lanes from different entries to different exits.
define i32 @divergent_entry(i1 %d, i1 inreg %u, i32 inreg %n) {
entry:
  br i1 %d, label %p, label %q
p:
  %irreducible.p = add i32 %n, 1
  br i1 %u, label %from_p, label %q
q:
  %irreducible.q = add i32 %n, 2
  br i1 %u, label %from_q, label %p
from_p:
  br label %end
from_q:
  br label %end
end:
  %join.way = phi i32 [ 0, %from_p ], [ 1, %from_q ]
  ret i32 %join.way
}

define void @uniform_entry(i1 %d, i1 inreg %u) {
entry:
  br i1 %u, label %p, label %q
p:
  %u.p = phi i32 [ 0, %entry ], [ 1, %q ]
  br i1 %d, label %side, label %merge
side:
  br label %merge
merge:
  %join.way = phi i32 [ 0, %p ], [ 1, %side ]
  br label %q
q:
  %u.q = phi i32 [ 0, %entry ], [ 1, %merge ]
  br i1 %u, label %p, label %end
end:
  ret void
}

; An entry, r, lies on one of the paths from the branch to its join.
define void @diverged_entry_inside(i1 %d, i1 inreg %u, i32 inreg %n) {
entry:
  br i1 %u, label %r, label %p
p:
  %irreducible.p = add i32 %n, 1
  br i1 %d, label %r, label %s
r:
  br label %s
s:
  br i1 %u, label %p, label %end
end:
  ret void
}
