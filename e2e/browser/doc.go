// Package browser tests the built explorer in Chromium, with the mouse and the keys, as a user would.
package browser
