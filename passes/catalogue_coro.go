package passes

var coroRemarks = map[string]string{}
