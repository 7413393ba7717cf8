; llc: -O0 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
declare void @use(ptr)

; Objects are not sorted, and one of no size gets a byte.
; CHECK-REMARK: `wide` needs a multiple of 16, so 1 is rounded up to 16, past 15 bytes of padding.
; CHECK-REMARK: `empty` has no size
; CHECK-REMARK: Nothing reads or writes `idle`
; CHECK-REMARK: Declare the most aligned first: `wide` (16)
define void @order() {
  %byte = alloca i8
  %wide = alloca <4 x i32>
  %empty = alloca [0 x i8]
  %idle = alloca i16, i32 3
  call void @use(ptr %byte)
  call void @use(ptr %wide)
  call void @use(ptr %empty)
  ret void
}

; CHECK-REMARK: `%late` moved from `%then` to the end of the entry block
; CHECK-REMARK: `never` takes no memory
define void @blocks(i1 %c) {
entry:
  %early = alloca i8
  call void @use(ptr %early)
  br i1 %c, label %then, label %done
then:
  %late = alloca i32
  call void @use(ptr %late)
  br label %done
orphan:
  %never = alloca i64
  call void @use(ptr %never)
  br label %done
done:
  ret void
}

; The frame is rounded up for what is allocated behind it.
; CHECK-REMARK: The size of `room` is known only at run time
define void @dynamic(i32 %n) {
  %fixed = alloca [3 x i8]
  %room = alloca i8, i32 %n, align 32
  call void @use(ptr %fixed)
  call void @use(ptr %room)
  ret void
}

; CHECK-REMARK: The alignment of `filled` rose from 1 to 4
define void @small_copy() {
  %source = alloca [7 x i8]
  %filled = alloca [7 x i8]
  call void @use(ptr %source)
  call void @llvm.memcpy(ptr %filled, ptr %source, i64 7, i1 false)
  call void @use(ptr %filled)
  ret void
}
