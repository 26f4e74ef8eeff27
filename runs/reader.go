package runs

import (
	"context"
	"fmt"
	"os"
)

const queryOnly = "&_query_only=true"

// connectReader connects to the file that now has the store's name, or to a copy of it in today's format.
func (s *Store) connectReader(ctx context.Context) (*connection, error) {
	conn, found, err := s.connectOriginal(ctx)
	if err != nil || found.version == s.kind.latestVersion() {
		return conn, err
	}
	conn.Close()
	conn, err = s.upgraded.connect(s.file(), func(path string) error {
		if err := s.copyTo(ctx, path, nil); err != nil {
			return err
		}
		return s.kind.migrate(ctx, address{path, "mode=rw&_synchronous=OFF"})
	})
	if err != nil {
		return nil, fmt.Errorf("it is of an earlier format, and making a copy to read in %s failed: %w", os.TempDir(), err)
	}
	return conn, nil
}

// connectOriginal connects to the file in whatever format it has.
func (s *Store) connectOriginal(ctx context.Context) (conn *connection, found format, err error) {
	file := s.file()
	// Over a network, a reader makes no claim if it can do without: that would keep other machines from writing.
	isIdle := s.machine.remote && !exists(claimPath(file)) && !exists(file+logSuffix) && !hasJournal(file)
	isPassive := isIdle || writeProtection(file) != nil
	claimant, connect := s.machine, s.connectWritable
	if isPassive {
		claimant.remote, connect = false, s.connectProtected
	}
	release, err := claimant.claim(ctx, file)
	if err != nil {
		return nil, found, err
	}
	if conn, found, err = connect(ctx, file); err != nil {
		release()
		return nil, found, err
	}
	conn.onClose = release
	return conn, found, nil
}

// connectWritable lets SQLite clear up after a process that was killed.
func (s *Store) connectWritable(ctx context.Context, file string) (*connection, format, error) {
	found, err := s.kind.readFormat(ctx, inspectionAddress(file))
	if err != nil {
		return nil, found, err
	}
	conn, err := address{file, "mode=rw" + queryOnly}.connect() // mode=ro would leave the log behind
	if err != nil {
		return nil, found, err
	}
	files := statFiles(file)
	files.shareLog()
	conn.outdated = files.anyMoved
	return conn, found, nil
}

// connectProtected reads a database without making any file beside it.
func (s *Store) connectProtected(ctx context.Context, file string) (*connection, format, error) {
	if hasJournal(file) {
		return s.connectRecovered(ctx, file)
	}
	files := statFiles(file)
	at, outdated := address{file, "mode=ro"}, files.anyMoved
	log, index := files.found[logSuffix], files.found[indexSuffix]
	switch {
	case log != nil && index != nil:
		// Another user's run is going on, or was killed. SQLite reads both files as they are.
	case !isEmpty(log):
		// In exclusive mode, SQLite builds the missing index in memory.
		at.options, outdated = "mode=ro&_locking_mode=EXCLUSIVE&vfs="+locklessVFS, files.changed
	default:
		at.options, outdated = "mode=ro&immutable=1", files.changed
	}
	found, err := s.kind.readFormat(ctx, at)
	if err != nil {
		return nil, found, err
	}
	at.options += queryOnly
	conn, err := at.connect()
	if err != nil {
		return nil, found, err
	}
	conn.outdated = outdated
	return conn, found, nil
}

// connectRecovered reads a copy in which SQLite has undone the journal. The file itself may be half changed.
func (s *Store) connectRecovered(ctx context.Context, file string) (*connection, format, error) {
	var found format
	conn, err := s.recovered.connect(file, func(path string) error {
		if err := copyBytes(file, path); err != nil {
			return fmt.Errorf("it is read-only and has a journal, and making a copy to read in %s failed: %w", os.TempDir(), err)
		}
		_, err := s.kind.readFormat(ctx, address{path, "mode=rw"})
		return err
	})
	if err != nil {
		return nil, found, err
	}
	if found, err = s.kind.readFormat(ctx, copyAddress(conn.GetFilename(""))); err != nil {
		conn.Close()
		return nil, found, err
	}
	return conn, found, nil
}
