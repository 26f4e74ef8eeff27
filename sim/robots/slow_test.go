//go:build slow

package robots

import "testing"

func TestSlowArenaAgreesWithReplay(t *testing.T) {
	t.Parallel()
	checkTwins(t, defaultGame(t), 250)
	checkTwins(t, harshGame(t), 10_000)
}

func TestSlowSimplifyChangesNoResult(t *testing.T) {
	t.Parallel()
	checkSimplify(t, defaultGame(t), 250)
	checkSimplify(t, harshGame(t), 10_000)
}
