// Package atomicfile writes a file whole or not at all, so that a failed write
// leaves the old one as it was.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// Write replaces a file's content, and keeps its permissions, owner and group. It writes
// through a link. What cannot be replaced is written in place: a device, a pipe, a file
// in a write-protected folder, or one whose owner or group we could not give to a new one.
func Write(path string, content []byte) error {
	target, err := inspect(path)
	if err == nil && !target.inPlace {
		target.inPlace, err = target.replace(content)
	}
	if err == nil && target.inPlace {
		err = overwrite(path, content)
	}
	return explain(path, err)
}

// replace leaves the old file where it would lose its owner. It has then shown that the content fits on the disk.
func (t target) replace(content []byte) (refused bool, err error) {
	file, err := os.CreateTemp(filepath.Dir(t.path), ".tmp-")
	if err != nil {
		return false, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.Write(content); err != nil {
		return false, err
	}
	if t.old != nil {
		if sameOwner, sameGroup := CopyOwner(file, t.old); !sameOwner || !sameGroup {
			return true, nil
		}
	}
	if err := cmp.Or(file.Chmod(t.permissions), file.Sync(), file.Close()); err != nil {
		return false, err
	}
	return false, os.Rename(file.Name(), t.path)
}

// overwrite does not ask to create the file, which Linux refuses for another user's in a folder such as /tmp.
func overwrite(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_TRUNC, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return cmp.Or(err, file.Close())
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
	old         fs.FileInfo // nil for a new file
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
	t := target{path: FollowLinks(path)}
	t.permissions, err = newFilePermissions(filepath.Dir(t.path))
	if !exists {
		return t, err
	}
	t.old, t.permissions, t.inPlace = info, info.Mode().Perm(), errors.Is(err, fs.ErrPermission)
	// Renaming over a write-protected file would succeed.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return t, err
	}
	return t, file.Close()
}

// FollowLinks gives the file that writing to a path would reach, also where that does not exist yet.
func FollowLinks(path string) string {
	const mostLinks = 255 // more are a loop
	for range mostLinks {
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
	return path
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
