declare void @call()
declare i32 @personality(...)

; The loops come out in one piece, though their exits stand in between.
define void @nested(i1 %c) {
entry:
  br label %outer
exit:
  ret void
outer:
  br i1 %c, label %exit, label %inner
latch:
  br label %outer
inner:
  br i1 %c, label %latch, label %body
body:
  br i1 %c, label %inner, label %early
early:
  ret void
dead:
  br label %inner
}

; Landing pads, what only they reach, and paths to unreachable go last.
define void @cold(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %report, label %try
report:
  br label %abort
abort:
  unreachable
try:
  invoke void @call() to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %recover
recover:
  br label %done
done:
  ret void
}

; A cycle with two entries is no natural loop, and a function that never returns is not cold.
define void @irreducible(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  br i1 %c, label %right, label %stop
right:
  br label %left
stop:
  unreachable
}

; An unlikely branch is cold, but an unlikely exit from a loop is not.
define void @weighted(i1 %c) {
entry:
  br i1 %c, label %rare, label %loop, !prof !0
rare:
  br label %loop
loop:
  br i1 %c, label %exit, label %loop, !prof !0
exit:
  ret void
}

!0 = !{!"branch_weights", !"expected", i32 1, i32 2000}
