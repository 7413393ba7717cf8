; launch: 4 blocks of 64 threads
; Each block adds up its part in shared memory, and then adds that to the total.

@partial = internal addrspace(3) global [64 x i32] undef

define ptx_kernel void @kernel(ptr %in, ptr %total) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %from = getelementptr [64 x i32], ptr %in, i32 %block, i32 %thread
  %mine = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @partial to ptr), i32 %thread
  %value = load i32, ptr %from
  store i32 %value, ptr %mine
  br label %round

round:
  %half = phi i32 [ 32, %entry ], [ %next, %latch ]
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %active = icmp ult i32 %thread, %half
  br i1 %active, label %add, label %latch

add:
  %theirs = getelementptr i32, ptr %mine, i32 %half
  %a = load i32, ptr %mine
  %b = load i32, ptr %theirs
  %sum = add i32 %a, %b
  store i32 %sum, ptr %mine
  br label %latch

latch:
  %next = lshr i32 %half, 1
  %again = icmp ne i32 %next, 0
  br i1 %again, label %round, label %end, !llvm.loop !0

end:
  %leader = icmp eq i32 %thread, 0
  br i1 %leader, label %publish, label %done

publish:
  %all = load i32, ptr addrspace(3) @partial
  fence syncscope("device") release
  atomicrmw add ptr %total, i32 %all syncscope("device") monotonic
  br label %done

done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
