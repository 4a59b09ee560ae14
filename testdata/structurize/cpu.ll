target triple = "x86_64-unknown-linux-gnu"

declare void @work(i32)
declare i32 @personality(...)

; Without divergence, everything is structured.
define i32 @diamond(i1 %c) {
entry:
  br i1 %c, label %then, label %else
then:
  br label %end
else:
  br label %end
end:
  %result = phi i32 [ 1, %then ], [ 2, %else ]
  ret i32 %result
}

define void @exceptions_stay(i1 %c) personality ptr @personality {
entry:
  br i1 %c, label %call, label %done
call:
  invoke void @work(i32 1) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %done
done:
  ret void
}
