// Package browser tests the built explorer in Chromium, with the mouse and the keys, as a user would.
//
// A test drives a tab. What any test may do with one is in tab_test.go (waiting and looking), keyboard_test.go,
// pointer_test.go and user_test.go (the page's own controls). testdata_test.go makes inputs with LLVM's tools.
package browser
