; llc: -mtriple=spirv64
; CHECK-IN: globals
; CHECK: SpecId 1
; CHECK: SpecId 2
; CHECK:  1.5
; CHECK: OpSpecConstantTrue
; CHECK: OpSpecConstantComposite

; The two floats are equal, but each can be set apart from the other.
define <2 x float> @settings(ptr %out) {
  %a = call float @_Z20__spirv_SpecConstantif(i32 1, float 1.5)
  %b = call float @_Z20__spirv_SpecConstantif(i32 2, float 1.5)
  %on = call i1 @_Z20__spirv_SpecConstantib(i32 3, i1 true)
  %big = call i64 @_Z20__spirv_SpecConstantil(i32 4, i64 -2)
  %both = call <2 x float> @_Z29__spirv_SpecConstantCompositeff(float %a, float %b)
  %chosen = select i1 %on, <2 x float> %both, <2 x float> zeroinitializer
  store i64 %big, ptr %out
  ret <2 x float> %chosen
}

declare float @_Z20__spirv_SpecConstantif(i32, float)
declare i1 @_Z20__spirv_SpecConstantib(i32, i1)
declare i64 @_Z20__spirv_SpecConstantil(i32, i64)
declare <2 x float> @_Z29__spirv_SpecConstantCompositeff(float, float)
