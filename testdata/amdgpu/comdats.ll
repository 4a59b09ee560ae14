; Kernels in comdats, as HIP's templates are, have sections of their own.
target triple = "amdgcn-amd-amdhsa"

$first = comdat any
$second = comdat any

define weak_odr protected amdgpu_kernel void @first(ptr addrspace(1) %out) comdat {
  store i32 1, ptr addrspace(1) %out
  ret void
}

define weak_odr protected amdgpu_kernel void @second(ptr addrspace(1) %out) comdat {
  store i32 2, ptr addrspace(1) %out
  ret void
}
