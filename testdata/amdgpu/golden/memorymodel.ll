; The waits and cache controls of AMDGPUUsage's memory model, which the emulator cannot see.
target triple = "amdgcn-amd-amdhsa"

define i32 @orders(ptr addrspace(1) %global, ptr addrspace(3) %local, ptr %flat, i32 %x) {
  store i32 %x, ptr addrspace(1) %global
  fence syncscope("workgroup") release
  fence syncscope("workgroup") acquire
  fence syncscope("wavefront") seq_cst
  %a = load atomic i32, ptr addrspace(1) %global syncscope("agent") monotonic, align 4
  %b = load atomic i32, ptr %flat acquire, align 4
  store atomic i32 %a, ptr addrspace(1) %global syncscope("agent") release, align 4
  %c = atomicrmw add ptr addrspace(3) %local, i32 %b seq_cst
  %d = atomicrmw or ptr addrspace(1) %global, i32 %c syncscope("agent") acquire
  %e = load volatile i32, ptr addrspace(1) %global
  store volatile i32 %x, ptr addrspace(1) %global
  ret i32 %e
}
