; launch: 4 blocks of 32 threads
; y = a * x + y, for the first n elements.

define ptx_kernel void @kernel(i32 %n, float %a, ptr addrspace(1) %x, ptr %y) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %first = mul i32 %block, %size
  %i = add i32 %first, %thread
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %work, label %done

work:
  %px = getelementptr i32, ptr addrspace(1) %x, i32 %i
  %py = getelementptr i32, ptr %y, i32 %i
  %xi = load i32, ptr addrspace(1) %px
  %yi = load i32, ptr %py
  %xf = sitofp i32 %xi to float
  %yf = sitofp i32 %yi to float
  %third = fdiv float %yf, 3.0
  %product = fmul float %a, %xf
  %sum = fadd float %product, %third
  store float %sum, ptr %py
  br label %done

done:
  ret void
}
