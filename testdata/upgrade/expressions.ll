; An expression on an edge that cannot have a block of its own stays a constant.
@weak = extern_weak global i32
@initializer = global i64 mul (i64 ptrtoint (ptr @weak to i64), i64 3)

define i64 @twin_edges(i32 %n) {
entry:
  switch i32 %n, label %join [ i32 1, label %join ]
join:
  %v = phi i64 [ shl (i64 ptrtoint (ptr @weak to i64), i64 1), %entry ], [ shl (i64 ptrtoint (ptr @weak to i64), i64 1), %entry ]
  ret i64 %v
}

define <2 x i64> @lanes() {
  ret <2 x i64> <i64 5, i64 add (i64 lshr (i64 ptrtoint (ptr @weak to i64), i64 4), i64 1)>
}
