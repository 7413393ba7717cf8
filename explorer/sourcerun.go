package explorer

// runSource is Run for what clang printed.
func (e *Engine) runSource(request RunRequest, printed []byte) *Run {
	var code []byte
	if runs := clangRuns(printed); len(runs) > 0 {
		code = runs[0].code
	}
	request.Source = nil
	return e.Run(request, code)
}
