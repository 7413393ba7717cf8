; PTX can call malloc, but cannot take its address.
declare ptr @malloc(i64)

define void @f(ptr %p) {
  store ptr @malloc, ptr %p
  ret void
}
