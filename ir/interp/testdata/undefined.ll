; A comment gives the ending of its function, and part of the problem on its line.

@fixed = constant i32 1

declare ptr @malloc(i64)
declare ptr @_Znwm(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define void @branch_on_poison() {
  %sum = add nsw i8 127, 1
  %negative = icmp slt i8 %sum, 0
  br i1 %negative, label %done, label %done ; undefined: It comes from line 12, where add overflows
done:
  ret void
}

define void @out_of_bounds() {
  %array = alloca [4 x i32]
  %p = getelementptr inbounds i32, ptr %array, i64 5
  store i32 0, ptr %p ; undefined: out of bounds: a write of 4 bytes goes to offset 20 of %array of @out_of_bounds, which has 16 bytes
  ret void
}

define void @straddles_the_end() {
  %p = call ptr @malloc(i64 6)
  %x = load i64, ptr %p ; undefined: out of bounds: a read of 8 bytes goes to offset 0 of the block allocated on line 27
  ret void
}

define void @use_after_free() {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  %x = load i32, ptr %p ; undefined: use after free
  ret void
}

define void @double_free() {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  call void @free(ptr %p) ; undefined: double free
  ret void
}

define void @free_of_new() {
  %p = call ptr @_Znwm(i64 4)
  call void @free(ptr %p) ; undefined: must go to operator delete
  ret void
}

define ptr @dangling() {
  %local = alloca i32
  ret ptr %local
}

define void @use_after_return() {
  %p = call ptr @dangling()
  store i32 0, ptr %p ; undefined: %local of @dangling outside its lifetime
  ret void
}

define void @variable_after_its_scope() {
  %p = alloca i32
  call void @llvm.lifetime.start.p0(ptr %p)
  store i32 0, ptr %p
  call void @llvm.lifetime.end.p0(ptr %p)
  store i32 0, ptr %p ; undefined: outside its lifetime
  ret void
}

define void @array_before_its_scope() {
  %p = alloca [2 x i32]
  store i32 0, ptr %p ; undefined: outside its lifetime
  call void @llvm.lifetime.start.p0(ptr %p)
  ret void
}

define void @null() {
  store i8 0, ptr null ; undefined: null pointer
  ret void
}

define void @constant() {
  store i32 0, ptr @fixed ; undefined: @fixed, which is constant
  ret void
}

define void @misaligned() {
  %array = alloca [4 x i32]
  %p = getelementptr i8, ptr %array, i64 1
  %x = load i32, ptr %p, align 4 ; undefined: promises alignment 4
  ret void
}

define void @division_by_zero() {
  %x = srem <2 x i8> splat (i8 1), <i8 1, i8 0> ; undefined: division by zero
  ret void
}

define void @division_overflow() {
  %x = sdiv i8 -128, -1 ; undefined: divided by -1
  ret void
}

define void @reaches_unreachable() {
  unreachable ; undefined: unreachable
}

define void @false_assumption() {
  call void @llvm.assume(i1 false) ; undefined: llvm.assume is false
  ret void
}

define void @overlapping_copy() {
  %array = alloca [4 x i8]
  %p = getelementptr i8, ptr %array, i64 1
  call void @llvm.memcpy(ptr %p, ptr %array, i64 2, i1 false) ; undefined: overlap
  ret void
}

define void @calls_data() {
  call void @fixed() ; undefined: no function
  ret void
}

define void @wrong_type() {
  %x = call i8 @dangling() ; undefined: but is called as i8 ()
  ret void
}

define noundef i8 @noundef_result() {
  ret i8 poison ; undefined: the noundef result
}

define void @string_with_no_end() {
  %p = alloca i8
  store i8 65, ptr %p
  call i32 @puts(ptr %p) ; undefined: out of bounds
  ret void
}

@format = constant [3 x i8] c"%d\00"

define void @too_few_arguments() {
  call i32 (ptr, ...) @printf(ptr @format) ; undefined: more arguments than it is given
  ret void
}
