; A comment gives the ending of its function, and the result.

@pair = global { i8, ptr } { i8 1, ptr getelementptr (i8, ptr @pair, i64 8) }
@same = alias i8, ptr @pair
@absent = extern_weak global i8

define i1000 @wide() {
  %big = shl i1000 1, 900
  %less = sub i1000 %big, 1
  %r = udiv i1000 %big, %less
  ret i1000 %r ; returned: 1
}

define { i32, i32 } @phis_read_before_they_write() {
entry:
  br label %loop
loop:
  %a = phi i32 [ 1, %entry ], [ %b, %loop ]
  %b = phi i32 [ 2, %entry ], [ %a, %loop ]
  %again = icmp eq i32 %a, 1
  br i1 %again, label %loop, label %done
done:
  %x = insertvalue { i32, i32 } poison, i32 %a, 0
  %y = insertvalue { i32, i32 } %x, i32 %b, 1
  ret { i32, i32 } %y ; returned: {2, 1}
}

define <2 x i8> @poison_is_by_lane() {
  %r = add nuw <2 x i8> <i8 1, i8 255>, splat (i8 1)
  ret <2 x i8> %r ; returned: <2, poison>
}

define i8 @poison_that_is_not_chosen() {
  %bad = shl i8 1, 9
  %frozen = freeze i8 %bad
  %r = select i1 false, i8 %bad, i8 %frozen
  ret i8 %r ; returned: 0
}

define <2 x i16> @poison_goes_through_memory() {
  %p = alloca i32
  store <4 x i8> <i8 1, i8 0, i8 2, i8 poison>, ptr %p
  %r = load <2 x i16>, ptr %p
  ret <2 x i16> %r ; returned: <1, poison>
}

define i8 @bits_of_a_mask() {
  %p = alloca i8
  store <3 x i1> <i1 true, i1 false, i1 true>, ptr %p
  %mask = load <3 x i1>, ptr %p
  %bits = bitcast <3 x i1> %mask to i3
  %r = zext i3 %bits to i8
  ret i8 %r ; returned: 5
}

define ptr @pointer_through_an_integer() {
  %field = getelementptr i8, ptr @same, i64 8
  %number = load i64, ptr %field
  %r = inttoptr i64 %number to ptr
  ret ptr %r ; returned: @pair +8
}

define ptr @weak_is_null() {
  ret ptr @absent ; returned: null
}

define i8 @leaves_its_object_and_comes_back() {
  %far = getelementptr i8, ptr @pair, i64 100000
  %back = getelementptr i8, ptr %far, i64 -100000
  %r = load i8, ptr %back
  ret i8 %r ; returned: 1
}

define { i8, i1 } @atomics() {
  %p = alloca i8
  store i8 5, ptr %p
  %a = atomicrmw max ptr %p, i8 -1 monotonic
  %b = atomicrmw uinc_wrap ptr %p, i8 9 monotonic
  %c = atomicrmw nand ptr %p, i8 3 monotonic
  %r = cmpxchg ptr %p, i8 -3, i8 0 monotonic monotonic
  ret { i8, i1 } %r ; returned: {-3, true}
}

define i32 @second(...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %first = va_arg ptr %list, double
  %r = va_arg ptr %list, i32
  ret i32 %r
}

define i32 @variable_arguments() {
  %r = call i32 (...) @second(double 1.0, i32 2)
  ret i32 %r ; returned: 2
}

define i8 @wide_switch() {
  switch i128 18446744073709551617, label %other [ i128 1, label %other  i128 18446744073709551617, label %found ]
found:
  ret i8 1 ; returned: 1
other:
  ret i8 0
}

define i32 @spin(i32 %n) {
  %room = alloca [64 x i8]
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %go
go:
  %less = sub i32 %n, 1
  %r = musttail call i32 @spin(i32 %less)
  ret i32 %r
stop:
  ret i32 7
}

define i32 @musttail_takes_no_stack() {
  %r = call i32 @spin(i32 100000)
  ret i32 %r ; returned: 7
}

define i32 @depth(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %stop, label %go
go:
  %less = sub i32 %n, 1
  %below = call i32 @depth(i32 %less)
  %r = add i32 %below, 1
  ret i32 %r
stop:
  ret i32 0
}

define i32 @deep_recursion() {
  %r = call i32 @depth(i32 10000)
  ret i32 %r ; returned: 10000
}
