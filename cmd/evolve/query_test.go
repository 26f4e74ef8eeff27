package main

import "testing"

func TestSQLMayBeginWithAComment(t *testing.T) {
	t.Parallel()
	path := releasedDatabase(t)
	for _, args := range [][]string{
		{"-csv", "-- a note\nSELECT 7 AS n"},
		{"--json=no flag\r\nSELECT 7 AS n", "--csv"},
		{"\n  --\nSELECT 7 AS n", "-csv"},
		{"-csv", "--", "-- a note\nSELECT 7 AS n"},
	} {
		if got := mustEvolve(t, "", append([]string{"query", "-db", path}, args...)...); got != "n\n7\n" {
			t.Errorf("%q: got %q", args, got)
		}
	}
}
