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
