define i128 @add(i128 %a, i128 %b) {
  %r = add i128 %a, %b
  ret i128 %r
}

; The upper parts are zero, so one product is left.
define i64 @high_product(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %p = mul i128 %x, %y
  %h = lshr i128 %p, 64
  %r = trunc i128 %h to i64
  ret i64 %r
}

define i128 @shift(i128 %a, i128 %n) {
  %r = ashr i128 %a, %n
  ret i128 %r
}

define i100 @divide(i100 %a) {
  %r = udiv i100 %a, 10
  ret i100 %r
}

; Only the division and the result's attribute need the upper bits.
define zeroext i24 @odd(ptr %p, i24 %b) {
  %a = load i24, ptr %p, align 4
  %s = add i24 %a, %b
  %r = sdiv i24 %s, 3
  ret i24 %r
}

define i8 @rmw(ptr %p, i8 %v) {
  %unused = atomicrmw or ptr %p, i8 %v monotonic
  %old = atomicrmw and ptr %p, i8 %v release
  ret i8 %old
}
