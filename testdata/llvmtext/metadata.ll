; Tuples, cycles among them, and attachments.
@g = global i32 0, !associated !{ptr @f}

define i32 @f(ptr %p, i1 %c) !prof !7 {
entry:
  br label %loop

loop:
  %n = load i32, ptr %p, align 4, !range !{i32 0, i32 10}, !odd\20kind !4
  %m = extractvalue { i32 } { i32 1 }, 0, !note !4
  br i1 %c, label %loop, label %exit, !llvm.loop !0

exit:
  %r = phi i32 [ %n, %loop ], !note !4
  ret i32 %r
}

!list = !{!2, !3}
!empty = !{}
!list = !{!4}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
!2 = distinct !{null, !3, ptr @g, double 1.5}
!3 = !{!"cycle\00", !2, !{!{}}}
!4 = !{}
!7 = !{!"function_entry_count", i64 3}
