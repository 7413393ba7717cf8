; <script>window.ran = true</script>
source_filename = "<img src=x onerror='window.ran = true'><script>.cpp"

%"<script>type" = type { i64, i8 }

@"<script>global" = constant [34 x i8] c"<script>window.ran = true</script>"

define ptr @"<script>window.ran = true</script>"() presplitcoroutine {
"<script>entry":
  %"<script>field" = alloca %"<script>type"
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @"<img src=x onerror='window.ran = true'>"(ptr %"<script>field")
  %state = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %state, label %leave [ i8 0, label %"<script>resume" i8 1, label %destroy ]

"<script>resume":
  call void @"<img src=x onerror='window.ran = true'>"(ptr %"<script>field"), !note !0
  br label %destroy

destroy:
  %freed = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %freed)
  br label %leave

leave:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

declare void @"<img src=x onerror='window.ran = true'>"(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare ptr @llvm.coro.free(token, ptr)
declare void @llvm.coro.end(ptr, i1, token)

!0 = !{!"<script>window.ran = true</script>"}
