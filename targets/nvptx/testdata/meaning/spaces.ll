; llc: -O2 -stop-after=infer-address-spaces
target triple = "nvptx64-nvidia-cuda"
@tile = addrspace(3) global [4 x i32] [i32 1, i32 2, i32 3, i32 4]

define i32 @f(i32 %n) {
; CHECK: %cursor = phi ptr addrspace(3)
; CHECK: load i32, ptr addrspace(3) %cursor
; CHECK: store i32 %v, ptr addrspace(5) %slot
; CHECK: load i32, ptr %either
entry:
  %copy = alloca [4 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %cursor = phi ptr [ addrspacecast (ptr addrspace(3) @tile to ptr), %entry ], [ %cursor.next, %loop ]
  %v = load i32, ptr %cursor
  %slot = getelementptr i32, ptr %copy, i32 %i
  store i32 %v, ptr %slot
  %cursor.next = getelementptr i32, ptr %cursor, i32 1
  %i.next = add i32 %i, 1
  %more = icmp ule i32 %i.next, %n
  br i1 %more, label %loop, label %done
done:
  %odd = trunc i32 %n to i1
  %either = select i1 %odd, ptr %slot, ptr %cursor
  %last = load i32, ptr %either
  ret i32 %last
}
