; Intrinsics that cross lanes, with all lanes on and with some off.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @reads(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [8 x i64], ptr addrspace(1) %data, i32 %id
  %x = load i64, ptr addrspace(1) %cell
  %word = trunc i64 %x to i32
  %first = call i64 @llvm.amdgcn.readfirstlane(i64 %x)
  %chosen = call i32 @llvm.amdgcn.readfirstlane(i32 %word)
  %lane = and i32 %chosen, 31
  %other = call i32 @llvm.amdgcn.readlane(i32 %word, i32 %lane)
  %written = call i32 @llvm.amdgcn.writelane(i32 %other, i32 5, i32 %word)
  %address = mul i32 %id, 28
  %pulled = call i32 @llvm.amdgcn.ds.bpermute(i32 %address, i32 %word)
  %pushed = call i32 @llvm.amdgcn.ds.permute(i32 %address, i32 %word)
  %swizzled = call i32 @llvm.amdgcn.ds.swizzle(i32 %word, i32 1055)
  %row = call i32 @llvm.amdgcn.permlane16(i32 %id, i32 %word, i32 u0x01234567, i32 u0xfedcba98, i1 false, i1 false)
  %across = call i32 @llvm.amdgcn.permlanex16(i32 %id, i32 %word, i32 %chosen, i32 -1, i1 false, i1 false)
  store i64 %first, ptr addrspace(1) %cell
  %a = insertelement <8 x i32> poison, i32 %other, i32 0
  %b = insertelement <8 x i32> %a, i32 %written, i32 1
  %c = insertelement <8 x i32> %b, i32 %pulled, i32 2
  %d = insertelement <8 x i32> %c, i32 %pushed, i32 3
  %e = insertelement <8 x i32> %d, i32 %swizzled, i32 4
  %f = insertelement <8 x i32> %e, i32 %row, i32 5
  %g = insertelement <8 x i32> %f, i32 %across, i32 6
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  %h = insertelement <8 x i32> %g, i32 %size, i32 7
  %rest = getelementptr i64, ptr addrspace(1) %cell, i32 1
  store <8 x i32> %h, ptr addrspace(1) %rest, align 8
  ret void
}

define amdgpu_kernel void @votes(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [4 x i64], ptr addrspace(1) %data, i32 %id
  %x = load i32, ptr addrspace(1) %cell
  %negative = icmp slt i32 %x, 0
  %odd = trunc i32 %x to i1
  br i1 %odd, label %some, label %end
some:
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 %negative)
  %everyone = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %above = call i32 @llvm.amdgcn.icmp.i32.i32(i32 %x, i32 1000, i32 38)
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 %ballot, i32 0)
  %rank = call i32 @llvm.amdgcn.mbcnt.hi(i32 0, i32 %low)
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %id)
  %mine = call i1 @llvm.amdgcn.inverse.ballot.i32(i32 %above)
  %picked = select i1 %mine, i32 %first, i32 %rank
  %a = insertelement <4 x i32> poison, i32 %ballot, i32 0
  %b = insertelement <4 x i32> %a, i32 %above, i32 1
  %c = insertelement <4 x i32> %b, i32 %rank, i32 2
  %d = insertelement <4 x i32> %c, i32 %picked, i32 3
  store <4 x i32> %d, ptr addrspace(1) %cell
  %rest = getelementptr i64, ptr addrspace(1) %cell, i32 2
  store i64 %everyone, ptr addrspace(1) %rest
  br label %end
end:
  ret void
}

; A scalar counter, a scalar address and a scalar condition are each seen by lanes that left in different rounds.
define amdgpu_kernel void @leavesInTurn(ptr addrspace(1) %data) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [2 x i32], ptr addrspace(1) %data, i32 %id
  %limit = urem i32 %id, 7
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %round, 1
  %scaled = shl i32 %round, 4
  %even = icmp eq i32 %round, 2
  %source = getelementptr i32, ptr addrspace(1) %data, i32 %scaled
  %far = getelementptr i8, ptr addrspace(1) %source, i32 2048
  %again = icmp ult i32 %round, %limit
  br i1 %again, label %loop, label %exit
exit:
  %loaded = load i32, ptr addrspace(1) %far
  %sum = add i32 %scaled, %loaded
  %result = select i1 %even, i32 77, i32 %sum
  store i32 %result, ptr addrspace(1) %cell
  ret void
}

define amdgpu_kernel void @bits(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [4 x i32], ptr addrspace(1) %data, i32 %id
  %both = load <2 x i32>, ptr addrspace(1) %cell
  %x = extractelement <2 x i32> %both, i32 0
  %y = extractelement <2 x i32> %both, i32 1
  %a = call i32 @llvm.amdgcn.ubfe(i32 %x, i32 %id, i32 5)
  %b = call i32 @llvm.amdgcn.sbfe(i32 %y, i32 3, i32 9)
  %c = call i32 @llvm.amdgcn.perm(i32 %x, i32 %y, i32 u0x07020500)
  %d = call i32 @llvm.amdgcn.alignbyte(i32 %c, i32 %b, i32 1)
  %e = call i32 @llvm.amdgcn.mul.u24(i32 %d, i32 %a)
  %f = call i32 @llvm.amdgcn.sad.u8(i32 %e, i32 %x, i32 %y)
  %float = sitofp i32 %f to float
  %mantissa = call float @llvm.amdgcn.frexp.mant(float %float)
  %middle = call float @llvm.amdgcn.fmed3(float %mantissa, float -0.75, float 0.625)
  %pair = call <2 x half> @llvm.amdgcn.cvt.pkrtz(float %middle, float %mantissa)
  %split = call { float, i32 } @llvm.frexp(float %float)
  %exponent = extractvalue { float, i32 } %split, 1
  %scaled = call float @llvm.ldexp(float %middle, i32 %exponent)
  store <2 x half> %pair, ptr addrspace(1) %cell
  %rest = getelementptr i32, ptr addrspace(1) %cell, i32 1
  store float %scaled, ptr addrspace(1) %rest
  ret void
}

; Each of the intrinsics that are one instruction, or none.
define amdgpu_kernel void @instructions(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr [32 x i64], ptr addrspace(1) %data, i32 %id
  %i32 = load i32, ptr addrspace(1) %cell
  %short = trunc i32 %i32 to i16
  %whole = sitofp i16 %short to float
  %float = fmul float %whole, 0x3F50000000000000
  %half = fptrunc float %float to half
  %size = call float @llvm.fabs(float %float)
  %double = fpext float %size to double
  %r0 = call i32 @llvm.amdgcn.sffbh(i32 %i32)
  %at0 = getelementptr i64, ptr addrspace(1) %cell, i32 0
  store i32 %r0, ptr addrspace(1) %at0
  %r1 = call i32 @llvm.amdgcn.lerp(i32 %i32, i32 %id, i32 257)
  %at1 = getelementptr i64, ptr addrspace(1) %cell, i32 1
  store i32 %r1, ptr addrspace(1) %at1
  %r2 = call i32 @llvm.amdgcn.sad.u16(i32 %i32, i32 %id, i32 9)
  %at2 = getelementptr i64, ptr addrspace(1) %cell, i32 2
  store i32 %r2, ptr addrspace(1) %at2
  %r3 = call i32 @llvm.amdgcn.mul.i24(i32 %i32, i32 -77)
  %at3 = getelementptr i64, ptr addrspace(1) %cell, i32 3
  store i32 %r3, ptr addrspace(1) %at3
  %r4 = call i32 @llvm.amdgcn.mulhi.u24(i32 %i32, i32 9999999)
  %at4 = getelementptr i64, ptr addrspace(1) %cell, i32 4
  store i32 %r4, ptr addrspace(1) %at4
  %r5 = call i32 @llvm.amdgcn.mulhi.i24(i32 %i32, i32 -999999)
  %at5 = getelementptr i64, ptr addrspace(1) %cell, i32 5
  store i32 %r5, ptr addrspace(1) %at5
  %r6 = call float @llvm.amdgcn.rcp(float %float)
  %at6 = getelementptr i64, ptr addrspace(1) %cell, i32 6
  store float %r6, ptr addrspace(1) %at6
  %r7 = call half @llvm.amdgcn.rcp(half %half)
  %at7 = getelementptr i64, ptr addrspace(1) %cell, i32 7
  store half %r7, ptr addrspace(1) %at7
  %r8 = call double @llvm.amdgcn.rsq(double %double)
  %at8 = getelementptr i64, ptr addrspace(1) %cell, i32 8
  store double %r8, ptr addrspace(1) %at8
  %r9 = call float @llvm.amdgcn.sqrt(float %size)
  %at9 = getelementptr i64, ptr addrspace(1) %cell, i32 9
  store float %r9, ptr addrspace(1) %at9
  %r10 = call half @llvm.amdgcn.exp2(half %half)
  %at10 = getelementptr i64, ptr addrspace(1) %cell, i32 10
  store half %r10, ptr addrspace(1) %at10
  %r11 = call float @llvm.amdgcn.log(float %size)
  %at11 = getelementptr i64, ptr addrspace(1) %cell, i32 11
  store float %r11, ptr addrspace(1) %at11
  %r12 = call float @llvm.amdgcn.sin(float %float)
  %at12 = getelementptr i64, ptr addrspace(1) %cell, i32 12
  store float %r12, ptr addrspace(1) %at12
  %r13 = call half @llvm.amdgcn.cos(half %half)
  %at13 = getelementptr i64, ptr addrspace(1) %cell, i32 13
  store half %r13, ptr addrspace(1) %at13
  %r14 = call double @llvm.amdgcn.fract(double %double)
  %at14 = getelementptr i64, ptr addrspace(1) %cell, i32 14
  store double %r14, ptr addrspace(1) %at14
  %r15 = call i32 @llvm.amdgcn.frexp.exp(double %double)
  %at15 = getelementptr i64, ptr addrspace(1) %cell, i32 15
  store i32 %r15, ptr addrspace(1) %at15
  %r16 = call i16 @llvm.amdgcn.frexp.exp(half %half)
  %at16 = getelementptr i64, ptr addrspace(1) %cell, i32 16
  store i16 %r16, ptr addrspace(1) %at16
  %r17 = call i1 @llvm.amdgcn.class(half %half, i32 %id)
  %at17 = getelementptr i64, ptr addrspace(1) %cell, i32 17
  store i1 %r17, ptr addrspace(1) %at17
  %r18 = call float @llvm.amdgcn.div.fixup(float %whole, float %float, float 2.0)
  %at18 = getelementptr i64, ptr addrspace(1) %cell, i32 18
  store float %r18, ptr addrspace(1) %at18
  %r19 = call double @llvm.amdgcn.trig.preop(double %double, i32 1)
  %at19 = getelementptr i64, ptr addrspace(1) %cell, i32 19
  store double %r19, ptr addrspace(1) %at19
  %r20 = call i32 @llvm.amdgcn.fcmp(float %float, float 1.0, i32 2)
  %at20 = getelementptr i64, ptr addrspace(1) %cell, i32 20
  store i32 %r20, ptr addrspace(1) %at20
  %r21 = call i32 @llvm.amdgcn.groupstaticsize()
  %at21 = getelementptr i64, ptr addrspace(1) %cell, i32 21
  store i32 %r21, ptr addrspace(1) %at21
  %r22 = call i64 @llvm.amdgcn.dispatch.id()
  %at22 = getelementptr i64, ptr addrspace(1) %cell, i32 22
  store i64 %r22, ptr addrspace(1) %at22
  call void @llvm.amdgcn.wave.barrier()
  call void @llvm.amdgcn.sched.barrier(i32 0)
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.amdgcn.s.sleep(i32 1)
  call void @llvm.amdgcn.s.nop(i16 2)
  call void @llvm.amdgcn.s.setprio(i16 1)
  call void @llvm.amdgcn.s.dcache.inv()
  call void @llvm.amdgcn.endpgm()
  unreachable
}
