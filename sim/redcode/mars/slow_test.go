//go:build slow

package mars

import "testing"

func TestSlowRandomCommandsAgreeWithPMARS(t *testing.T) { compareRandomCommands(t, 2, 600) }
