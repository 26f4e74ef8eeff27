// Package atomicfile writes a file whole or not at all, so that a failed write
// leaves the old one as it was.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces a file's content, and keeps its permissions. It writes through
// a link. What cannot be replaced is written in place: a device, a pipe, or a
// file in a write-protected folder.
func Write(path string, content []byte) error {
	target, err := inspect(path)
	switch {
	case err != nil:
	case target.inPlace:
		err = os.WriteFile(path, content, 0o666)
	default:
		err = atomicwriter.WriteFile(target.path, content, target.permissions)
	}
	return explain(path, err)
}

// Check gives the error that [Write] is sure to meet, and changes nothing.
func Check(path string) error {
	_, err := inspect(path)
	return explain(path, err)
}

// CheckFolder is like [Check] for a folder of files, which may still have to be made.
func CheckFolder(path string) error {
	folder := filepath.Clean(path)
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		folder = filepath.Dir(folder)
	}
	_, err := newFilePermissions(folder)
	return explain(path, err)
}

type target struct {
	path        string
	permissions fs.FileMode
	inPlace     bool
}

// openDescriptor matches the names of files that the process was given open.
var openDescriptor = regexp.MustCompile(`^/(dev/(std|fd/)|proc/)`)

func inspect(path string) (target, error) {
	info, err := os.Stat(path)
	exists := err == nil
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return target{}, err
	case exists && info.IsDir():
		return target{}, errors.New("it is a folder")
	case exists && (!info.Mode().IsRegular() || openDescriptor.MatchString(path)):
		return target{inPlace: true}, nil
	}
	t := target{path: followLinks(path)}
	t.permissions, err = newFilePermissions(filepath.Dir(t.path))
	if !exists {
		return t, err
	}
	t.permissions, t.inPlace = info.Mode().Perm(), errors.Is(err, fs.ErrPermission)
	// Renaming over a write-protected file would succeed.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return t, err
	}
	return t, file.Close()
}

// followLinks also follows a link to a file that does not exist yet. The caller
// has ruled out a loop.
func followLinks(path string) string {
	for {
		folder, name := filepath.Split(path)
		if real, err := filepath.EvalSymlinks(folder + "."); err == nil {
			path = filepath.Join(real, name)
		}
		next, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(next) {
			next = filepath.Dir(path) + string(filepath.Separator) + next
		}
		path = next
	}
}

// newFilePermissions makes and removes a file, which shows both that the folder
// takes one and what the umask leaves of its permissions.
func newFilePermissions(folder string) (fs.FileMode, error) {
	probe, err := os.OpenFile(filepath.Join(folder, ".tmp-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, errors.New("its folder does not exist")
	} else if err != nil {
		return 0, err
	}
	defer os.Remove(probe.Name())
	defer probe.Close()
	info, err := probe.Stat()
	if err != nil {
		return 0, err
	}
	return info.Mode().Perm(), nil
}

// explain names the user's file, and not a temporary one.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s cannot be written: %w", path, err)
}
