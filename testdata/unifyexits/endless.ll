target triple = "amdgcn-amd-amdhsa"

define i32 @beside_a_return(i1 %d) {
entry:
  br i1 %d, label %spin, label %done
spin:
  br label %spin
done:
  ret i32 1
}

define void @with_a_branching_header(i1 %d) {
entry:
  br label %header
header:
  %way = phi i32 [ 0, %entry ], [ 1, %header ], [ 2, %other ]
  br i1 %d, label %header, label %other
other:
  br label %header
}

; The constant branch is an exit edge already.
define void @by_a_constant(i1 %d) {
entry:
  br i1 %d, label %spin, label %done
spin:
  br i1 true, label %spin, label %never
never:
  ret void
done:
  ret void
}
