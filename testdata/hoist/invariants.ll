declare void @call()

; The product leaves both loops and the row's address leaves one. The division may
; trap, the shift is conditional, and the load may see the store.
define void @nest(ptr %matrix, i64 %n, i64 %m, i1 %c) {
entry:
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %outer.latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner.latch ]
  %first = load i64, ptr %matrix
  %area = mul i64 %n, %m
  %row = getelementptr [100 x i64], ptr %matrix, i64 %i
  %cell = getelementptr i64, ptr %row, i64 %j
  %ratio = udiv i64 %area, %m
  store i64 %ratio, ptr %cell
  br i1 %c, label %sometimes, label %inner.latch
sometimes:
  %twice = shl i64 %n, 1
  store i64 %twice, ptr %cell
  br label %inner.latch
inner.latch:
  %j.next = add i64 %j, %first
  %j.more = icmp ult i64 %j.next, %m
  br i1 %j.more, label %inner, label %outer.latch
outer.latch:
  %i.next = add i64 %i, 1
  %i.more = icmp ult i64 %i.next, %n
  br i1 %i.more, label %outer, label %done
done:
  ret void
}

; The limit is loaded once. The step is not, since the loop may end before it is read.
define i64 @reads(ptr %limit, ptr %step) {
entry:
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %end = load i64, ptr %limit
  %more = icmp ult i64 %i, %end
  br i1 %more, label %body, label %done
body:
  %by = load i64, ptr %step
  %next = add i64 %i, %by
  br label %test
done:
  ret i64 %i
}

define void @calls(ptr %p, i64 %n) {
entry:
  br label %loop
loop:
  %square = mul i64 %n, %n
  store i64 %square, ptr %p
  call void @call()
  br label %loop
}
