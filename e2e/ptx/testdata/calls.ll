; launch: 1 blocks of 1 threads
; Every way to pass a value: extended, in an array of bytes, by value, through a pointer and as extra arguments.

%mixed = type { i8, <3 x i16>, [2 x double], i1 }

@table = internal addrspace(1) constant [2 x ptr] [ptr @factorial, ptr @twice]
@other_name = alias i32 (i32), ptr @twice

define ptx_kernel void @kernel(ptr %out, i8 %small, i1 %flag, half %h, i64 %long, ptr byval([20 x i32]) align 4 %read, ptr byval([3 x i32]) align 4 %written) {
  %negative = sub i8 0, %small
  %r0 = call i32 @widen(i8 signext %negative, i16 zeroext -2, i1 %flag, i48 -5)
  call void @put(ptr %out, i32 0, i32 %r0)

  %m0 = insertvalue %mixed { i8 1, <3 x i16> <i16 2, i16 3, i16 4>, [2 x double] [double 5.0, double 6.0], i1 true }, i8 %small, 0
  %m1 = call %mixed @swap(%mixed %m0, half %h)
  %d = extractvalue %mixed %m1, 2, 0
  %v = extractvalue %mixed %m1, 1
  %lane = extractelement <3 x i16> %v, i32 2
  %r1 = fptosi double %d to i32
  %r2 = zext i16 %lane to i32
  call void @put(ptr %out, i32 1, i32 %r1)
  call void @put(ptr %out, i32 2, i32 %r2)

  ; The callee changes its own copy.
  store i32 7, ptr %written
  %r3 = call i32 @spoil(ptr byval([3 x i32]) align 4 %written)
  %r4 = load i32, ptr %written
  call void @put(ptr %out, i32 3, i32 %r3)
  call void @put(ptr %out, i32 4, i32 %r4)

  %index = urem i64 %long, 20
  %element = getelementptr i32, ptr %read, i64 %index
  %r5 = load i32, ptr %element
  call void @put(ptr %out, i32 5, i32 %r5)

  %which = zext i1 %flag to i32
  %entry = getelementptr ptr, ptr addrspace(1) @table, i32 %which
  %callee = load ptr, ptr addrspace(1) %entry
  %r6 = call i32 %callee(i32 6)
  %r7 = call i32 @factorial(i32 10)
  %r8 = call i32 @other_name(i32 %r5)
  call void @put(ptr %out, i32 6, i32 %r6)
  call void @put(ptr %out, i32 7, i32 %r7)
  call void @put(ptr %out, i32 8, i32 %r8)

  %r9 = call i32 (i32, ...) @sum(i32 1, i32 %r5, i32 40, double 2.5e3, i64 %long)
  call void @put(ptr %out, i32 9, i32 %r9)

  %wide = call i128 @square(i64 -3, <4 x i1> <i1 0, i1 1, i1 1, i1 0>)
  %tail = getelementptr i32, ptr %out, i32 12
  store i128 %wide, ptr %tail, align 4
  ret void
}

define internal void @put(ptr %out, i32 %index, i32 %value) {
  %place = getelementptr i32, ptr %out, i32 %index
  store i32 %value, ptr %place
  ret void
}

define i32 @widen(i8 signext %a, i16 zeroext %b, i1 %c, i48 %d) {
  %wa = sext i8 %a to i32
  %wb = zext i16 %b to i32
  %top = lshr i48 %d, 40
  %wd = trunc i48 %top to i32
  %ab = add i32 %wa, %wb
  %abd = add i32 %ab, %wd
  %r = select i1 %c, i32 %abd, i32 %ab
  ret i32 %r
}

define internal %mixed @swap(%mixed %m, half %h) {
  %second = extractvalue %mixed %m, 2, 1
  %more = fpext half %h to double
  %sum = fadd double %second, %more
  %r = insertvalue %mixed %m, double %sum, 2, 0
  ret %mixed %r
}

define i32 @spoil(ptr byval([3 x i32]) align 4 %p) {
  %last = getelementptr i32, ptr %p, i32 2
  %a = load i32, ptr %p
  store i32 -1, ptr %p
  %b = load i32, ptr %last
  %r = mul i32 %a, %b
  ret i32 %r
}

define i32 @twice(i32 %n) {
  %r = shl i32 %n, 1
  ret i32 %r
}

define internal i32 @factorial(i32 %n) {
entry:
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %done, label %recurse

recurse:
  %less = sub i32 %n, 1
  %rest = call i32 @factorial(i32 %less)
  %product = mul i32 %n, %rest
  br label %done

done:
  %r = phi i32 [ 1, %entry ], [ %product, %recurse ]
  ret i32 %r
}

define i32 @sum(i32 %first, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %a = va_arg ptr %list, i32
  ; Clang spells va_arg out, for arguments that are packed.
  %cursor = load ptr, ptr %list
  %second = load i32, ptr %cursor
  %after = getelementptr i8, ptr %cursor, i32 4
  store ptr %after, ptr %list
  %b = va_arg ptr %list, double
  %c = va_arg ptr %list, i64
  call void @llvm.va_end(ptr %list)
  %bi = fptosi double %b to i32
  %ci = trunc i64 %c to i32
  %s1 = add i32 %first, %a
  %s2 = add i32 %s1, %bi
  %s3 = add i32 %s2, %ci
  %s4 = add i32 %s3, %second
  ret i32 %s4
}

define i128 @square(i64 %x, <4 x i1> %bits) {
  %wide = zext i64 %x to i128
  %square = mul i128 %wide, %wide
  %nibble = bitcast <4 x i1> %bits to i4
  %more = zext i4 %nibble to i128
  %r = add i128 %square, %more
  ret i128 %r
}
