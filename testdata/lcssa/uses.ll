; %next leaves two loops, the inner one by two exits that meet before the use.
define i32 @nested(i32 %n) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  %i = phi i32 [ 0, %outer ], [ %next, %rest ]
  %next = add i32 %i, 1
  %early = icmp eq i32 %next, %n
  br i1 %early, label %left, label %rest
rest:
  %more = icmp ult i32 %next, 10
  br i1 %more, label %inner, label %right
left:
  br label %latch
right:
  br label %latch
latch:
  %again = icmp eq i32 %n, 0
  br i1 %again, label %outer, label %done
done:
  ret i32 %next
}
