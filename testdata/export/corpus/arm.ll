target triple = "aarch64-unknown-linux-gnu"

define i32 @twice(i32 %x) {
  %doubled = shl nsw i32 %x, 1
  ret i32 %doubled
}
