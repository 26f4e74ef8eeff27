package runs

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

func (m machine) open(t *testing.T, kind *Kind, path string, mode Mode) (*Store, error) {
	store, err := kind.openOn(t.Context(), func(string) machine { return m }, path, mode)
	if err == nil {
		t.Cleanup(func() { store.Close() })
	}
	return store, err
}

var node1, node2, fileServer = machine{"node1", true}, machine{"node2", true}, machine{"server", false}

func expectAlone(t *testing.T, path string) {
	t.Helper()
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestOneMachineAtATimeUsesADatabaseOnANetwork(t *testing.T) {
	t.Parallel()
	for _, kind := range []*Kind{RunsKind, HillKind} {
		path := filepath.Join(t.TempDir(), "runs.db")
		first, err := node1.open(t, kind, path, Create)
		must(t, err)
		second, err := node1.open(t, kind, path, Write)
		must(t, err)
		reader, err := node1.open(t, kind, path, Read)
		must(t, err)
		reading, err := reader.db.Conn(t.Context())
		must(t, err)
		for _, leave := range []func() error{first.Close, second.Close, reading.Close} {
			for _, other := range []machine{node2, fileServer} {
				for _, mode := range []Mode{Read, Write, Create} {
					if _, err := other.open(t, kind, path, mode); err == nil || !strings.Contains(err.Error(), "in use on node1") {
						t.Errorf("%s in mode %d: %v", other.name, mode, err)
					}
				}
			}
			must(t, leave())
		}
		reader.Close()
		expectAlone(t, path)
		_, err = node2.open(t, kind, path, Write)
		must(t, err)
	}
}

func TestOfMachinesThatStartTogetherOneGetsTheDatabase(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "runs.db")
	machines := []machine{node1, node2, node1, node2, node1, node2}
	failures := make([]error, len(machines))
	var group sync.WaitGroup
	for i, m := range machines {
		group.Go(func() { _, failures[i] = m.open(t, RunsKind, path, Create) })
	}
	group.Wait()
	claimant, err := readClaim(claimPath(path))
	must(t, err)
	for i, m := range machines {
		if (failures[i] == nil) != (m.name == claimant) {
			t.Errorf("%s has it, and %s got %v", claimant, m.name, failures[i])
		}
	}
}

func TestAReaderOnANetworkKeepsNoMachineOut(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "runs.db")
	openAt(t, path, Create).Close()
	reader, err := node2.open(t, RunsKind, path, Read)
	must(t, err)
	reading, err := reader.db.Conn(t.Context())
	must(t, err)
	expectAlone(t, path)
	writer, err := node1.open(t, RunsKind, path, Write)
	must(t, err)
	startRun(t, writer, "from node1").Close()
	must(t, writer.Close(), reading.Close())
	expect(t, reader, "SELECT label FROM runs", "[[from node1]]")
}

func TestTheClaimOfAKilledProcess(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "runs.db")
		openAt(t, path, Create).Close()
		for _, left := range []string{"", "node1\n"} {
			must(t, os.WriteFile(claimPath(path), []byte(left), 0o666))
			if _, err := node2.open(t, RunsKind, path, Write); err == nil || !strings.HasSuffix(err.Error(), "runs.db-machine.lock") {
				t.Errorf("with %q left: %v", left, err)
			}
		}
		// Its own machine clears it.
		reader, err := node1.open(t, RunsKind, path, Read)
		must(t, err)
		reader.Close()
		expectAlone(t, path)
	})
}
