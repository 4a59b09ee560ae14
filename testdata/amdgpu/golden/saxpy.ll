; Scalar and vector operands, a divergent if, wide accesses and late waits.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @saxpy(ptr addrspace(1) %y, ptr addrspace(1) %x, float %a, i32 %n) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %inside = icmp ult i32 %id, %n
  br i1 %inside, label %work, label %end
work:
  %xs = getelementptr inbounds <2 x float>, ptr addrspace(1) %x, i32 %id
  %ys = getelementptr inbounds <2 x float>, ptr addrspace(1) %y, i32 %id
  %xv = load <2 x float>, ptr addrspace(1) %xs
  %yv = load <2 x float>, ptr addrspace(1) %ys
  %first = insertelement <2 x float> poison, float %a, i32 0
  %av = shufflevector <2 x float> %first, <2 x float> poison, <2 x i32> zeroinitializer
  %magnitude = call <2 x float> @llvm.fabs(<2 x float> %xv)
  %product = fmul contract <2 x float> %av, %magnitude
  %sum = fsub contract <2 x float> %yv, %product
  store <2 x float> %sum, ptr addrspace(1) %ys
  br label %end
end:
  ret void
}

attributes #0 = { "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-dispatch-id" "amdgpu-no-implicitarg-ptr"
  "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }
