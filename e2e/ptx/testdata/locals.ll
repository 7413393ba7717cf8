; launch: 2 blocks of 4 threads
; Local memory: slots that are shared, copies that become loops, and an array whose size is known only at run time.

define ptx_kernel void @kernel(ptr %in, ptr %out) {
entry:
  %flag = alloca i8
  %first = alloca [40 x i32], align 16
  %second = alloca [24 x i32]
  %own = alloca i64, addrspace(5)
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %result = getelementptr [4 x [4 x i32]], ptr %out, i32 %block, i32 %thread
  store volatile i8 3, ptr %flag
  store i64 40, ptr addrspace(5) %own
  atomicrmw add ptr addrspace(5) %own, i64 2 seq_cst

  call void @llvm.lifetime.start(ptr %first)
  call void @llvm.memcpy(ptr %first, ptr %in, i32 160, i1 false)
  %shifted = getelementptr i32, ptr %first, i32 %thread
  call void @llvm.memmove(ptr %shifted, ptr %first, i32 140, i1 false)
  %a = call i32 @total(ptr %first, i32 40)
  call void @llvm.lifetime.end(ptr %first)

  call void @llvm.lifetime.start(ptr %second)
  %byte = load volatile i8, ptr %flag
  call void @llvm.memset(ptr %second, i8 %byte, i32 96, i1 false)
  %b = call i32 @total(ptr %second, i32 24)
  call void @llvm.lifetime.end(ptr %second)

  %count = add i32 %thread, 3
  %saved = call ptr @llvm.stacksave()
  %array = alloca i32, i32 %count, align 16
  %bytes = mul i32 %count, 4
  call void @llvm.memcpy(ptr %array, ptr %in, i32 %bytes, i1 false)
  %c = call i32 @total(ptr %array, i32 %count)
  call void @llvm.stackrestore(ptr %saved)

  %d = load i32, ptr addrspace(5) %own
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %d, i32 3
  store <4 x i32> %v3, ptr %result, align 4
  ret void
}

; The two phis swap their values each turn, and %sum is used after the loop.
define i32 @total(ptr %numbers, i32 %count) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %weight = phi i32 [ 3, %entry ], [ %other, %loop ]
  %other = phi i32 [ 5, %entry ], [ %weight, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %place = getelementptr i32, ptr %numbers, i32 %i
  %value = load i32, ptr %place
  %term = mul i32 %value, %weight
  %more = add i32 %sum, %term
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done

done:
  %r = xor i32 %sum, %term
  ret i32 %r
}
