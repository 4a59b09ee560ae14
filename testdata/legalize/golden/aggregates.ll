declare { ptr, i64 } @pair()
declare [4 x i64] @four()

; Nothing moves here: the extractions become parts in place.
define i64 @in_place(i64 %x) {
  %p = call { ptr, i64 } @pair()
  %n = extractvalue { ptr, i64 } %p, 1
  %s = call { i64, i1 } @llvm.uadd.with.overflow(i64 %n, i64 %x)
  %r = extractvalue { i64, i1 } %s, 0
  ret i64 %r
}

define i64 @hidden() {
  %v = tail call [4 x i64] @four()
  %r = extractvalue [4 x i64] %v, 2
  ret i64 %r
}

define [4 x i64] @handed_on() {
  %v = musttail call [4 x i64] @four()
  ret [4 x i64] %v
}

define { ptr, i64 } @edge() personality ptr @pair {
entry:
  %p = invoke { ptr, i64 } @pair() to label %join unwind label %pad
join:
  %r = phi { ptr, i64 } [ %p, %entry ]
  ret { ptr, i64 } %r
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown
}
