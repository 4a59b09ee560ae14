; Every instruction but those of exception handling.
declare i32 @printf(ptr, ...)
declare void @sink(i32)
declare i64 @llvm.read_register.i64(metadata)
declare i1 @llvm.type.test(ptr, metadata)

define i32 @integers(i32 %a, i32 %b) {
  %add = add nuw nsw i32 %a, %b
  %sub = sub nsw i32 %add, 1
  %mul = mul nuw i32 %sub, -3
  %udiv = udiv exact i32 %mul, %b
  %sdiv = sdiv i32 %udiv, %b
  %urem = urem i32 %sdiv, %b
  %srem = srem i32 %urem, %b
  %shl = shl nsw nuw i32 %srem, 2
  %lshr = lshr exact i32 %shl, 1
  %ashr = ashr i32 %lshr, 1
  %and = and i32 %ashr, 255
  %or = or disjoint i32 %and, 256
  %xor = xor i32 %or, poison
  %less = icmp samesign ult i32 %xor, %a
  %chosen = select i1 %less, i32 %a, i32 undef
  %frozen = freeze i32 %chosen
  ret i32 %frozen
}

define <2 x i1> @floats(<2 x float> %a, <2 x float> %b) {
  %1 = fadd fast <2 x float> %a, %b
  %2 = fsub nnan ninf <2 x float> %1, %b
  %3 = fmul contract reassoc <2 x float> %2, splat (float 2.0)
  %4 = fdiv arcp <2 x float> %3, %b
  %5 = frem afn <2 x float> %4, %b
  %6 = fneg nsz <2 x float> %5
  %7 = fcmp nnan une <2 x float> %6, zeroinitializer
  %8 = fcmp true <2 x float> %6, %a
  ret <2 x i1> %7
}

define ptr addrspace(1) @casts(i64 %n) {
  %1 = trunc nuw nsw i64 %n to i8
  %2 = zext nneg i8 %1 to i16
  %3 = sext i16 %2 to i256
  %4 = uitofp nneg i256 %3 to float
  %5 = fpext nnan float %4 to x86_fp80
  %6 = fptrunc x86_fp80 %5 to half
  %7 = fptosi half %6 to i32
  %8 = sitofp i32 %7 to double
  %9 = fptoui double %8 to i64
  %10 = bitcast i64 %9 to <8 x i8>
  %11 = inttoptr i64 %9 to ptr
  %12 = ptrtoint ptr %11 to i32
  %13 = ptrtoaddr ptr %11 to i64
  %14 = addrspacecast ptr %11 to ptr addrspace(1)
  ret ptr addrspace(1) %14
}

define void @memory(ptr %p, i64 %n, <2 x i64> %lanes) {
  %one = alloca i32, align 4
  %many = alloca { i8, double }, i64 %n, align 16, addrspace(5)
  %error = alloca swifterror ptr, align 8
  %field = getelementptr inbounds { i8, [4 x i32] }, ptr %p, i64 0, i32 1, i64 %n
  %same = getelementptr nusw nuw i8, ptr %p
  %spread = getelementptr i32, ptr %p, <2 x i64> %lanes
  %plain = load volatile i32, ptr %field, align 2
  %acquired = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store i32 %plain, ptr %one, align 4
  store atomic i32 %acquired, ptr %p seq_cst, align 4
  fence syncscope("singlethread") release
  fence acq_rel
  %pair = cmpxchg weak volatile ptr %p, i64 0, i64 %n acq_rel monotonic, align 8
  %old = atomicrmw volatile uinc_wrap ptr %p, i64 %n monotonic, align 8
  %sum = atomicrmw fadd ptr %p, float 1.0 syncscope("agent") seq_cst, align 4
  %next = va_arg ptr %p, double
  ret void
}

define <vscale x 2 x i8> @members({ i8, [2 x i64] } %s, <4 x i8> %v, <vscale x 2 x i8> %scalable) {
  %member = extractvalue { i8, [2 x i64] } %s, 1, 1
  %changed = insertvalue { i8, [2 x i64] } %s, i64 %member, 1, 0
  %lane = extractelement <4 x i8> %v, i64 %member
  %filled = insertelement <4 x i8> %v, i8 %lane, i32 0
  %picked = shufflevector <4 x i8> %v, <4 x i8> %filled, <3 x i32> <i32 7, i32 poison, i32 0>
  %first = shufflevector <vscale x 2 x i8> %scalable, <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer
  ret <vscale x 2 x i8> %first
}

define i32 @control(i32 %n, i1 %c) {
entry:
  br label %"loop head"

"loop head":
  %i = phi i32 [ 0, %entry ], [ %next, %0 ], [ %next, %0 ]
  br i1 %c, label %0, label %exit

0:
  %next = add i32 %i, 1
  switch i32 %next, label %exit [
    i32 1, label %"loop head"
    i32 -5, label %"loop head"
  ]

exit:
  callbr void asm sideeffect "", "!i"() to label %done [label %never]

never:
  unreachable

done:
  ret i32 %i
}

define i32 @calls(ptr %f, ptr addrspace(1) %far, target("spirv.Image", i32, 1) %image, ...) {
  %1 = tail call i32 (ptr, ...) @printf(ptr noundef null, i32 signext 1, double 2.0)
  notail call fastcc void %f() cold
  %2 = call nnan noundef addrspace(1) float %far(target("spirv.Image", i32, 1) %image)
  call void @sink(i32 %1) [ "deopt"(i32 1, ptr %f), "empty"() ]
  %3 = call { i32, i32 } asm sideeffect alignstack inteldialect unwind "mov $0, $1\0A", "=r,=r,~{memory}"()
  %4 = call i64 @llvm.read_register.i64(metadata !0)
  %5 = call i1 @llvm.type.test(ptr %f, metadata !"id")
  %6 = musttail call i32 (ptr, ptr addrspace(1), target("spirv.Image", i32, 1), ...) @calls(ptr %f, ptr addrspace(1) %far, target("spirv.Image", i32, 1) %image, ...)
  ret i32 %6
}

!0 = !{!"rsp"}
