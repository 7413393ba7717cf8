target datalayout = "E-p:32:32"

@bytes = constant [4 x i8] c"\01\02\03\04"
@pointer = constant ptr @bytes

define i16 @load() {
  %p = load ptr, ptr @pointer
  %r = load i16, ptr %p, align 1
  ret i16 %r ; returned: 258
}

define <2 x i8> @bitcast() {
  %r = bitcast i16 258 to <2 x i8>
  ret <2 x i8> %r ; returned: <1, 2>
}
