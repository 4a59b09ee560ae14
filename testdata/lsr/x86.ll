target triple = "x86_64-pc-linux-gnu"

; No address can scale by 20, so a pointer walks the array and ends the loop.
define void @structs(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %first = getelementptr [5 x i32], ptr %a, i64 %i, i64 1
  %second = getelementptr [5 x i32], ptr %a, i64 %i, i64 3
  %item = load i32, ptr %first
  store i32 %item, ptr %second
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The counter is a good index already, once the offsets have moved into the bases.
define void @offsets(ptr %a, i64 %k, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %above = add i64 %i, %k
  %below = sub i64 %i, %k
  %from = getelementptr double, ptr %a, i64 %above
  %to = getelementptr double, ptr %a, i64 %below
  %item = load double, ptr %from
  store double %item, ptr %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The exit cannot test the pointer: %n may be so large that its last value wraps round to an early one.
define void @search(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %item = getelementptr [24 x i8], ptr %a, i64 %i
  %found = load i1, ptr %item
  br i1 %found, label %done, label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A pointer that is increased in two steps is kept, and the index goes.
define void @chain(ptr %a, ptr %end, i64 %stride) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %a, %entry ], [ %next, %loop ]
  %i = phi i64 [ 0, %entry ], [ %i.next, %loop ]
  %again = getelementptr [6 x i32], ptr %a, i64 %i, i64 1
  store i32 1, ptr %again
  %half = getelementptr i8, ptr %p, i64 12
  store i32 0, ptr %half
  %next = getelementptr i8, ptr %half, i64 12
  %i.next = add i64 %i, 1
  %more = icmp ult ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @nothing_to_gain(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr inbounds i64, ptr %a, i64 %i
  store i64 %i, ptr %to
  %next = add nuw i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @collected(ptr addrspace(1) %a, i64 %n) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %to = getelementptr [5 x i32], ptr addrspace(1) %a, i64 %i
  store i32 0, ptr addrspace(1) %to
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
