//go:build !unix

package generator

import "os/exec"

// killTogether has no process groups here. A generator ends when its input does.
func killTogether(*exec.Cmd) {}
