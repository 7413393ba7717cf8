package passes

var scalarRemarks = map[string]string{}
