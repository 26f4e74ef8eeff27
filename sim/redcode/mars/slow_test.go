//go:build slow

package mars

import "testing"

func TestSlowRandomCommandsAgreeWithPMARS(t *testing.T) {
	t.Parallel()
	compareRandomCommands(t, 2, 600)
}
