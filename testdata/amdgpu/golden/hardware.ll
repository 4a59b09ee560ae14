; What the emulator has no model of: clocks, another hardware register, and messages to the host.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @hardware(ptr addrspace(1) %out, i32 %signal) {
  %now = call i64 @llvm.readcyclecounter()
  %unit = call i32 @llvm.amdgcn.s.getreg(i32 u0xf817)
  store volatile i64 %now, ptr addrspace(1) %out
  store volatile i32 %unit, ptr addrspace(1) %out
  %wall = call i64 @llvm.readsteadycounter()
  %doorbell = call i32 @llvm.amdgcn.s.sendmsg.rtn.i32(i32 128)
  store volatile i64 %wall, ptr addrspace(1) %out
  store volatile i32 %doorbell, ptr addrspace(1) %out
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %signal)
  ret void
}
