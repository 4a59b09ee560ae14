; The addition is delayed past the exit, so the next iteration's loads and product overlap it.
; does: delayed pipelined pipelined_loops bookkeeping_copies renamed
; never: data_speculated
target triple = "x86_64-pc-linux-gnu"

define double @dot(ptr %x, ptr %y, i64 %n) "target-cpu"="atom" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi double [ 0.0, %entry ], [ %more, %loop ]
  %px = getelementptr double, ptr %x, i64 %i
  %py = getelementptr double, ptr %y, i64 %i
  %a = load double, ptr %px
  %b = load double, ptr %py
  %product = fmul double %a, %b
  %more = fadd double %sum, %product
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, %n
  br i1 %done, label %exit, label %loop
exit:
  ret double %more
}
