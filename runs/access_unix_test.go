//go:build unix

package runs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func access(t *testing.T, path string) string {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	owner := info.Sys().(*syscall.Stat_t)
	return fmt.Sprint(info.Mode(), owner.Uid, owner.Gid)
}

func TestCopiesAreNoMoreOpenThanTheirDatabase(t *testing.T) {
	t.Parallel()
	for kind, permissions := range map[*Kind]fs.FileMode{RunsKind: 0o600, HillKind: 0o660} {
		path := filepath.Join(t.TempDir(), "runs.db")
		store, err := kind.Open(t.Context(), path, Create)
		must(t, err)
		defer store.Close()
		must(t, os.Chmod(path, permissions))
		if os.Geteuid() == 0 {
			must(t, os.Chown(path, 1234, 5678))
		}
		want := access(t, path)
		change := func() error { return store.transact(t.Context(), func(*transaction) {}) }
		must(t, store.Backup(t.Context(), path+".backup"), change(), os.Remove(path))
		moved, ok := errors.AsType[*MovedError](change())
		if !ok {
			t.Fatal("nothing was rescued")
		}
		for _, copied := range []string{path + ".backup", moved.Saved} {
			if got := access(t, copied); got != want {
				t.Errorf("%s is %s, and its original %s", filepath.Base(copied), got, want)
			}
		}
	}
}

func TestACopyInAnotherGroupGivesThatGroupNothing(t *testing.T) {
	t.Parallel()
	for original, want := range map[fs.FileMode]fs.FileMode{0o660: 0o600, 0o664: 0o644, 0o444: 0o644} {
		if got := copyPermissions(original, false); got != want {
			t.Errorf("%v became %v", original, got)
		}
	}
}

func TestWhichFilesystemsAreOnANetwork(t *testing.T) {
	t.Parallel()
	for filesystem, want := range map[string]bool{
		"nfs": true, "nfs4": true, "lustre": true, "gpfs": true, "cifs": true, "smbfs": true, "fuse.sshfs": true,
		"ext4": false, "apfs": false, "tmpfs": false, "overlay": false, "fuseblk": false, "nfsd": false,
	} {
		if isNetworkType(filesystem) != want {
			t.Errorf("%s: want %v", filesystem, want)
		}
	}
}
