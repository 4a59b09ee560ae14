declare void @unknown()

define void @guarded(i32 %n) {
entry:
  %any = icmp sgt i32 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; 3 * 171 is 1 modulo 256.
define void @wraps() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 3
  %more = icmp ne i8 %i, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @pointers(ptr %first, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %first, %entry ], [ %next, %loop ]
  %next = getelementptr inbounds i64, ptr %p, i64 3
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The call may end the program before a step that misses the end does harm.
define void @may_miss(ptr %first, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %first, %entry ], [ %next, %loop ]
  call void @unknown()
  %next = getelementptr inbounds i64, ptr %p, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @two_exits(i64 %n, i64 %m) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %stop = icmp eq i64 %i, %n
  br i1 %stop, label %done, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %i, %m
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @search(ptr %a) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 99, %entry ], [ %next, %latch ]
  %item = getelementptr i8, ptr %a, i32 %i
  %found = load i1, ptr %item
  br i1 %found, label %done, label %latch
latch:
  %next = add i32 %i, -2
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The second loop starts where the first has ended, inside a third.
define void @sequel(i32 %rounds) {
entry:
  br label %outer
outer:
  %round = phi i32 [ %rounds, %entry ], [ %left, %latch ]
  br label %first
first:
  %i = phi i32 [ 0, %outer ], [ %i.next, %first ]
  %i.next = add i32 %i, 4
  %more = icmp ule i32 %i.next, 30
  br i1 %more, label %first, label %second
second:
  %j = phi i32 [ %i.next, %first ], [ %j.next, %second ]
  %j.next = add i32 %j, 1
  switch i32 %j.next, label %second [ i32 40, label %latch ]
latch:
  %left = add i32 %round, -1
  %over = icmp eq i32 %left, 0
  br i1 %over, label %done, label %outer
done:
  ret void
}
