@markup = constant [35 x i8] c"<script>window.ran = true</script>\00"

define i32 @divide(i32 %a, i32 %b) {
  %quotient = sdiv i32 %a, %b
  ret i32 %quotient
}

define void @spin() {
entry:
  br label %again

again:
  br label %again
}

define ptx_kernel void @number(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %id
  store i32 %id, ptr %place
  ret void
}

define void @"<script>function"(ptr %"<script>parameter") {
"<script>entry":
  call i32 @puts(ptr @markup)
  br label %"<script>loop"

"<script>loop":
  %"<script>value" = load i8, ptr %"<script>parameter"
  %isZero = icmp eq i8 %"<script>value", 0
  br i1 %isZero, label %"<script>loop", label %"<img src=x onerror='window.ran = true'>"

"<img src=x onerror='window.ran = true'>":
  ret void
}

declare i32 @puts(ptr)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
