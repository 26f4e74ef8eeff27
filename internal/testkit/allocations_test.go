package testkit

import "testing"

func TestAllocationsCountsOnlyThoseOfEveryCall(t *testing.T) {
	var kept []byte
	if got := Allocations(func() { kept = make([]byte, 64+len(kept)) }); got != 1 {
		t.Errorf("a call that always allocates: got %d, want 1", got)
	}
	calls := 0
	stray := func() {
		if calls++; calls == 2 { // the first that is counted
			kept = make([]byte, 64)
		}
	}
	if got := Allocations(stray); got != 0 {
		t.Errorf("a stray allocation: got %d, want 0", got)
	}
}
