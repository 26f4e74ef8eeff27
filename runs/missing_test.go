package runs

import (
	"strings"
	"testing"
)

func TestAMissingWarriorIsExplained(t *testing.T) {
	t.Parallel()
	store := openNew(t)
	expectReason := func(id int64, want string) {
		t.Helper()
		_, err := store.Warrior(t.Context(), id)
		if err == nil || !strings.Contains(err.Error()+"$", want) {
			t.Errorf("warrior %d: got %v, want %q", id, err, want)
		}
	}
	expectReason(1, "there is no warrior 1: the database holds none")

	// The three runs have the warriors 11 to 14, 21 to 24, and 31 to 34. Only the second drops the extinct.
	for range 3 {
		addFamily(t, store)
	}
	writer, err := store.Claim(t.Context(), 2)
	must(t, err, writer.Resume(t.Context(), "storage.keep_extinct = false"))
	writer.Close()
	expectReason(20, "there is no warrior 20: it was dropped once it and all its descendants had died. storage.keep_extinct")
	expectReason(30, "there is no warrior 30$")
	expectReason(35, "there is no warrior 35: the ids go from 1 to 34")

	must(t, store.Delete(t.Context(), 1))
	expectReason(11, "there is no warrior 11: its run was deleted, or it was dropped")
	must(t, store.Delete(t.Context(), 2))
	expectReason(21, "there is no warrior 21: its run was deleted$")
}
