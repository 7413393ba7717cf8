; Which line makes this kernel need Float64? Its
; buffer holds floats, but the constant 0.1 is a
; double. The fast-math flags become decorations,
; and nsw is dropped: see what the Module tab says.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @scale(
    ptr addrspace(1) %data, i32 %first) {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %item = trunc i64 %id to i32
  %index = add nsw i32 %first, %item
  %at = getelementptr inbounds float,
      ptr addrspace(1) %data, i32 %index
  %x = load float, ptr addrspace(1) %at, align 4
  %wide = fpext float %x to double
  %tenth = fmul fast double %wide, 1.000000e-01
  %y = fptrunc double %tenth to float
  store float %y, ptr addrspace(1) %at, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
