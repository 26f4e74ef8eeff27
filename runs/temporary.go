package runs

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A temporaryCopy is read in place of a database that would have to be changed first.
type temporaryCopy struct {
	mutex    sync.Mutex
	folder   string // which only this user can enter
	path     string
	original fileSet
	// keepUntil holds the copying of a database that keeps changing to a small share of the time.
	keepUntil time.Time
}

func copyAddress(path string) address { return address{path, "mode=ro&immutable=1" + queryOnly} }

// connect calls write to make the copy, unless the last one is still good.
func (c *temporaryCopy) connect(database string, write func(path string) error) (*connection, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.path == "" || c.original.moved("") || isBehind(c.original, c.keepUntil) {
		if err := c.renew(database, write); err != nil {
			return nil, err
		}
	}
	conn, err := copyAddress(c.path).connect()
	if err != nil {
		return nil, err
	}
	original, keepUntil := c.original, c.keepUntil
	conn.outdated = func() bool { return original.moved("") }
	conn.behind = func() bool { return isBehind(original, keepUntil) }
	return conn, nil
}

func isBehind(original fileSet, keepUntil time.Time) bool {
	return time.Now().After(keepUntil) && original.changed()
}

func (c *temporaryCopy) renew(database string, write func(path string) error) (err error) {
	if c.folder == "" {
		if c.folder, err = temporaryFolder(); err != nil {
			return err
		}
	}
	began, original, path := time.Now(), statFiles(database), filepath.Join(c.folder, uniqueWord()+".db")
	if err := write(path); err != nil {
		_ = os.Remove(path)
		return err
	}
	_ = os.Remove(c.path) // on Windows, one that is still open goes with the folder
	c.path, c.original, c.keepUntil = path, original, time.Now().Add(max(10*time.Since(began), time.Second))
	return nil
}

func (c *temporaryCopy) remove() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	_ = os.RemoveAll(c.folder) // which does nothing for ""
	c.folder, c.path = "", ""
}

func temporaryFolder() (string, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(parent, "evolve-")
}

// OpenCopy opens a temporary copy to write, which goes when it is closed.
func (s *Store) OpenCopy(ctx context.Context) (*Store, error) {
	folder, err := temporaryFolder()
	if err != nil {
		return nil, s.explain(err)
	}
	remove, path := func() { _ = os.RemoveAll(folder) }, filepath.Join(folder, filepath.Base(s.absolute))
	var copied *Store
	if err = s.copyTo(ctx, path, nil); err == nil {
		copied, err = s.kind.Open(ctx, path, Write)
	}
	if err != nil {
		remove()
		return nil, s.explain(err)
	}
	copied.onClose = append(copied.onClose, remove)
	return copied, nil
}

// copyBytes copies a database with its journal and log. It is only for a read-only one, where
// this process holds no lock that opening the files would drop.
func copyBytes(database, path string) error {
	before := statFiles(database)
	for _, suffix := range []string{"", journalSuffix, logSuffix} {
		if err := copyFile(database+suffix, path+suffix); err != nil && (suffix == "" || !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
	}
	if before.changed() {
		return errChanged
	}
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return cmp.Or(err, target.Close())
}
