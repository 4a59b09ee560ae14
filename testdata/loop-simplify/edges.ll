declare void @throws()
declare i32 @personality(...)

; Two entries, three back edges of which two are twins, and an exit that the entry shares.
define i32 @tangled(i32 %way) {
entry:
  switch i32 %way, label %loop [ i32 1, label %side  i32 2, label %done ]
side:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ 1, %side ], [ %next, %loop ], [ %next, %loop ], [ 5, %other ]
  %next = add i32 %i, 1
  switch i32 %next, label %other [ i32 3, label %loop  i32 4, label %loop  i32 9, label %done ]
other:
  %stop = icmp eq i32 %next, %way
  br i1 %stop, label %done, label %loop
done:
  %result = phi i32 [ -1, %entry ], [ %i, %loop ], [ %next, %other ]
  ret i32 %result
}

; Neither the edge from the indirectbr nor the one to the pad can be split.
define void @fixed(ptr %target) personality ptr @personality {
entry:
  invoke void @throws() to label %jump unwind label %pad
jump:
  indirectbr ptr %target, [ label %loop, label %done ]
loop:
  invoke void @throws() to label %loop unwind label %pad
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}
