; llc: -O2 -stop-after=nvptx-prolog-epilog
target triple = "nvptx64-nvidia-cuda"
declare void @use(ptr)

; CHECK-REMARK: The address of `numbered` escapes: the `ptrtoint` on line 12
; CHECK-REMARK: `counter` has an atomic access on line 13
; CHECK-REMARK: The `select` on line 14 chooses at run time between the address of `maybe` and another.
define i64 @holds(i1 %c, ptr %other) {
  %numbered = alloca i32
  %counter = alloca i32
  %maybe = alloca i32
  %number = ptrtoint ptr %numbered to i64
  %old = atomicrmw add ptr %counter, i32 1 monotonic
  %either = select i1 %c, ptr %maybe, ptr %other
  store i32 %old, ptr %either
  ret i64 %number
}

; CHECK-REMARK: No use needs the address of `late`, but `sroa` has not seen it
; CHECK-REMARK: `idle` needs no memory: it was deleted
define i32 @not_in_entry(i32 %a, i1 %c) {
entry:
  br label %body
body:
  %late = alloca i32
  %idle = alloca i32
  br i1 %c, label %write, label %read
write:
  store i32 %a, ptr %late
  br label %read
read:
  %v = load i32, ptr %late
  ret i32 %v
}

; CHECK-REMARK: Instruction selection made this `temporary` for line 38
define i32 @lane(<32 x i32> %v, i32 %i) {
  %lane = extractelement <32 x i32> %v, i32 %i
  ret i32 %lane
}

; CHECK-REMARK: because its address is taken outside the markers, on line 50
; CHECK-REMARK: `unseen` is not used between its lifetime markers
define void @markers(i1 %c) {
entry:
  %before = alloca [16 x i8]
  %unseen = alloca [16 x i8]
  br label %body
body:
  call void @use(ptr %before)
  call void @llvm.lifetime.start(ptr %before)
  call void @use(ptr %before)
  call void @llvm.lifetime.end(ptr %before)
  call void @llvm.lifetime.end(ptr %unseen)
  call void @use(ptr %unseen)
  ret void
}
