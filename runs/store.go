// Package runs keeps runs in a SQLite file: their rules and opponents, every
// warrior with its parents, and each generation's statistics. docs/database.md
// describes the tables.
//
// One file holds many runs. Each has at most one [Writer], which adds a whole
// generation in a transaction, so a kill loses only the one in progress. The
// file is in WAL mode, where readers and the writer do not wait for each other.
//
// The file may be deleted or replaced while it is open. A store that reads then
// turns to whatever file has the name. One that writes saves what it holds, and
// fails with a [MovedError].
//
// Only a store that writes migrates a file. One that reads an earlier format does so
// through a temporary copy.
//
// A standing hill has a file of another [Kind], which a [HillStore] keeps in the same way.
package runs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"time"

	"github.com/mattn/go-sqlite3"

	"github.com/evolve/evolve/internal/plumbing/atomicfile"
)

// Mode is what a store is opened for.
type Mode int

// The modes.
const (
	Read   Mode = iota // reads a file that exists
	Write              // changes it too; if it is write-protected, changes fail with [ErrReadOnly]
	Create             // and makes it where it is missing or empty
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *sql.DB
	kind *Kind
	// path is the file's name as it was given, for messages.
	path, absolute string

	machine machine

	// Of a store that writes:
	guard     *guard
	protected error // why it cannot
	// onClose gives up what it holds besides the database.
	onClose []func()

	// Of one that reads:
	earlier bool
	// upgraded stands in for a file of an earlier format, and recovered for a read-only one with a journal.
	upgraded, recovered temporaryCopy
}

// Open opens a database. To write, it brings one of an earlier release up to date. A
// file that is another program's or a later release's is refused unchanged.
func Open(ctx context.Context, path string, mode Mode) (*Store, error) {
	return RunsKind.Open(ctx, path, mode)
}

// Open is [Open] for any kind. The store of a hill is good for [Store.Query] and [Store.Backup]: see [OpenHill].
func (k *Kind) Open(ctx context.Context, path string, mode Mode) (*Store, error) {
	return k.openOn(ctx, thisMachine, path, mode)
}

func (k *Kind) openOn(ctx context.Context, machineFor func(database string) machine, path string, mode Mode) (*Store, error) {
	s := &Store{kind: k, path: path}
	var err error
	if s.absolute, err = filepath.Abs(path); err != nil {
		return nil, s.explain(err)
	}
	if err := checkNotCompanion(ctx, s.absolute); err != nil {
		return nil, s.explain(err)
	}
	s.machine = machineFor(s.file())
	if mode != Read {
		s.protected = writeProtection(s.file())
	}
	switch {
	case mode == Create && s.protected != nil:
		err = s.protected
	case mode == Read || s.protected != nil:
		err = s.openToRead(ctx)
	default:
		err = s.openToWrite(ctx, mode)
	}
	if err != nil {
		s.Close()
		return nil, s.explain(err)
	}
	return s, nil
}

// openToRead makes no copy of an earlier format yet, since a backup needs none.
func (s *Store) openToRead(ctx context.Context) error {
	conn, found, err := s.connectOriginal(ctx)
	if err != nil {
		return err
	}
	s.earlier = found.version < s.kind.latestVersion()
	s.db = sql.OpenDB(connector(s.connectReader))
	// An open connection keeps the -wal file from going, and on Windows the database too.
	s.db.SetConnMaxIdleTime(time.Second)
	return conn.Close()
}

// openToWrite keeps one connection for good, since only that can still reach a deleted file.
func (s *Store) openToWrite(ctx context.Context, mode Mode) error {
	release, err := s.machine.claim(ctx, s.file())
	if err != nil {
		return err
	}
	s.onClose = append(s.onClose, sync.OnceFunc(release))
	if err := s.kind.prepare(ctx, s.file(), mode); err != nil {
		return err
	}
	s.db = address{s.file(), "mode=rw&_txlock=immediate&_synchronous=NORMAL"}.open()
	s.db.SetMaxOpenConns(1)
	s.guard, err = startGuard(ctx, s)
	return err
}

// OfEarlierFormat reports that opening the file to write would migrate it.
func (s *Store) OfEarlierFormat() bool { return s.earlier }

// file is the database's path with links followed, which is where SQLite keeps its other files.
func (s *Store) file() string { return atomicfile.FollowLinks(s.absolute) }

// Close closes the database.
func (s *Store) Close() (err error) {
	if s.guard != nil {
		s.guard.stop()
	}
	if s.db != nil {
		err = s.db.Close()
	}
	s.upgraded.remove()
	s.recovered.remove()
	for _, release := range s.onClose {
		release()
	}
	return err
}

// explain puts the file's name on an error, and plain words on SQLite's.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[sqlite3.Error](err); ok {
		switch fault.Code {
		case sqlite3.ErrNotADB:
			return fmt.Errorf("%s: this file is not a database", s.path)
		case sqlite3.ErrFull, sqlite3.ErrIoErr:
			return fmt.Errorf("%s: the disk is full or failing, but what was stored before is safe (%w)", s.path, err)
		}
	}
	return fmt.Errorf("%s: %w", s.path, err)
}
