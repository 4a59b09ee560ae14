target triple = "amdgcn-amd-amdhsa"

declare void @work(i32)

; Only the diamond in the cycle changes.
define void @around_a_divergent_diamond(i1 %d, i32 inreg %n, i1 inreg %u) {
entry:
  switch i32 %n, label %p [ i32 0, label %q
                            i32 1, label %early ]
early:
  ret void
p:
  br i1 %d, label %then, label %else
then:
  call void @work(i32 1)
  br label %merge
else:
  call void @work(i32 2)
  br label %merge
merge:
  br i1 %u, label %q, label %end
q:
  br i1 %u, label %p, label %end
end:
  ret void
}

; The switch and the loop with two exits stay, behind one more block.
define i32 @inside_a_divergent_if(i1 %d, i32 inreg %n, i1 inreg %u) {
entry:
  br i1 %d, label %choose, label %end
choose:
  switch i32 %n, label %header [ i32 0, label %end ]
header:
  br i1 %u, label %latch, label %end
latch:
  br i1 %u, label %header, label %end
end:
  %way = phi i32 [ 0, %entry ], [ 1, %choose ], [ 2, %header ], [ 3, %latch ]
  ret i32 %way
}
