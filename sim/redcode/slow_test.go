//go:build slow

package redcode

import "testing"

func TestSlowEveryWordAgreesWithPMARS(t *testing.T) { comparePMARS(t, 2, wordCount) }
