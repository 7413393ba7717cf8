; launch: 1 blocks of 1 threads
; Initial values of every kind, read back.

@chain = addrspace(1) global { i32, ptr } { i32 11, ptr getelementptr (i32, ptr @"late.numbers", i32 2) }
@"late.numbers" = internal global [4 x i32] [i32 1, i32 -2, i32 3, i32 0]
@text = private addrspace(4) constant [8 x i8] c"passlens", align 4
@packed = addrspace(1) global <{ i8, ptr, i16 }> <{ i8 5, ptr addrspacecast (ptr addrspace(4) @text to ptr), i16 -1 }>
@in_own_space = addrspace(1) global ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @text, i32 4)
@numbers = addrspace(1) global { half, bfloat, float, double, i128 } { half 1.5, bfloat -2.0, float 0.25, double 1.0e300, i128 -18446744073709551617 }
@bits = addrspace(1) global <32 x i1> splat (i1 true)
@nibbles = addrspace(1) global <8 x i4> <i4 1, i4 2, i4 3, i4 4, i4 5, i4 6, i4 7, i4 -8>
@flag = addrspace(1) global i1 true
@single = addrspace(1) global float -1.0
@number = addrspace(1) global ptr inttoptr (i32 1234 to ptr)
@0 = private global i32 21
@"1st" = private global i32 22
@late_$_numbers = global i32 23
@zeros = common addrspace(1) global [3 x i32] zeroinitializer

define ptx_kernel void @kernel(ptr %out) {
  %link = load ptr, ptr addrspace(1) getelementptr ({ i32, ptr }, ptr addrspace(1) @chain, i32 0, i32 1)
  call void @copy(ptr %out, i32 0, ptr %link, i32 8)
  %odd = load ptr, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @packed, i32 1), align 1
  call void @copy(ptr %out, i32 2, ptr %odd, i32 8)
  %own = load ptr addrspace(4), ptr addrspace(1) @in_own_space
  %generic = addrspacecast ptr addrspace(4) %own to ptr
  call void @copy(ptr %out, i32 4, ptr %generic, i32 4)
  call void @copy(ptr %out, i32 5, ptr addrspacecast (ptr addrspace(1) @numbers to ptr), i32 32)
  call void @copy(ptr %out, i32 13, ptr addrspacecast (ptr addrspace(1) @bits to ptr), i32 4)
  call void @copy(ptr %out, i32 14, ptr addrspacecast (ptr addrspace(1) @nibbles to ptr), i32 4)
  call void @copy(ptr %out, i32 15, ptr addrspacecast (ptr addrspace(1) @single to ptr), i32 4)
  call void @copy(ptr %out, i32 16, ptr addrspacecast (ptr addrspace(1) @zeros to ptr), i32 12)
  store i32 9, ptr getelementptr (i32, ptr @"late.numbers", i32 3)
  call void @copy(ptr %out, i32 19, ptr @"late.numbers", i32 16)
  call void @copy(ptr %out, i32 24, ptr addrspacecast (ptr addrspace(1) @number to ptr), i32 4)
  call void @copy(ptr %out, i32 25, ptr @0, i32 4)
  call void @copy(ptr %out, i32 26, ptr @"1st", i32 4)
  call void @copy(ptr %out, i32 27, ptr @late_$_numbers, i32 4)
  %distance = getelementptr i32, ptr %out, i32 28
  store i32 sub (i32 ptrtoint (ptr getelementptr (i8, ptr @0, i32 3) to i32), i32 ptrtoint (ptr @0 to i32)), ptr %distance
  %set = load i1, ptr addrspace(1) @flag
  %word = sext i1 %set to i32
  %last = getelementptr i32, ptr %out, i32 23
  store i32 %word, ptr %last
  ret void
}

define void @copy(ptr %out, i32 %index, ptr %from, i32 %bytes) {
  %to = getelementptr i32, ptr %out, i32 %index
  call void @llvm.memcpy(ptr %to, ptr %from, i32 %bytes, i1 false)
  ret void
}
