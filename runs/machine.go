package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"
)

// The processes that use a database in WAL mode share its index in memory, which those of two
// machines cannot: each would write over the other's log. So on a network filesystem a machine
// claims the database, with a lock file that holds its host name. The claim is the making of
// that file, since many such filesystems do not carry locks between machines. The machine's
// own processes each hold a shared lock on it, and the last to leave removes it.

// A machine is this computer, as it stands to one database.
type machine struct {
	name string
	// remote says that it reaches the database over a network.
	remote bool
}

func thisMachine(database string) machine {
	name, _ := os.Hostname()
	return machine{cmp.Or(name, "unnamed"), isOnNetwork(filepath.Dir(database))}
}

func claimPath(database string) string { return lockPath(database, "machine") }

// claim makes or joins this machine's claim, and fails if another has the database.
// Off the network it makes none, but heeds one: this may be the file server.
func (m machine) claim(ctx context.Context, database string) (release func(), err error) {
	const patience = 30 * mostLockFailures // another process may be making or removing it, over a slow network
	path := claimPath(database)
	for failures := 0; ; failures++ {
		if m.remote {
			err := makeLockFile(path, database, m.name+"\n")
			if errors.Is(err, errNoFolder) || err != nil && failures >= mostLockFailures {
				return nil, err
			}
		}
		switch claimant, err := readClaim(path); {
		case errors.Is(err, fs.ErrNotExist) && !m.remote:
			return func() {}, nil
		case claimant == m.name:
			if release, err = m.join(path); err == nil {
				return release, nil
			} else if failures >= patience || errors.Is(err, errors.ErrUnsupported) {
				return nil, unusableLock(path, err)
			}
		case claimant != "" || failures >= patience:
			return nil, claimedElsewhere(path, claimant)
		}
		if err := pause(ctx); err != nil {
			return nil, err
		}
	}
}

func readClaim(path string) (claimant string, err error) {
	content, err := os.ReadFile(path)
	if name, whole := strings.CutSuffix(string(content), "\n"); whole {
		claimant = strings.TrimSpace(name)
	}
	return claimant, err
}

func (m machine) join(path string) (release func(), err error) {
	file := existingLock(path)
	held, err := file.TryRLock()
	// Since it was read, the claim may have been given up, and another made.
	if claimant, _ := readClaim(path); !held || claimant != m.name || !isCurrent(file) {
		_ = file.Unlock()
		return nil, cmp.Or(err, ErrBusy)
	}
	return func() { m.leave(file) }, nil
}

// leave removes the claim if no other process holds it.
func (m machine) leave(file *flock.Flock) {
	if runtime.GOOS == "windows" { // which removes no file that another process has open
		lock{file}.release()
		return
	}
	_ = file.Unlock()
	isLast, _ := file.TryLock()
	if claimant, _ := readClaim(file.Path()); isLast && claimant == m.name {
		lock{file}.release()
	}
	_ = file.Unlock()
}

func claimedElsewhere(path, claimant string) error {
	claimant = cmp.Or(claimant, "another machine")
	return fmt.Errorf("it is in use on %s, and SQLite's log is not safe between machines on a network filesystem. "+
		"Use it there, or give each machine a file of its own. If evolve no longer runs on %[1]s, delete %s",
		claimant, path)
}
