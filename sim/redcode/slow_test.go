//go:build slow

package redcode

import "testing"

func TestSlowEveryWordAgreesWithPMARS(t *testing.T) { comparePMARS(t, 2, wordCount) }

func TestSlowResultsAreThoseOfPMARS(t *testing.T) {
	checkMatches(t, "tiny", readMatches(t, "tiny_all_offsets.tsv"))
	checkMatches(t, "94", readMatches(t, "pspace_fixed_seed.tsv"))
	checkMatches(t, "94", readMatches(t, "wilkies_all_offsets.tsv"))
}
