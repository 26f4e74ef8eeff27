//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestWriteKeepsPermissionsAndLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	err := errors.Join(
		os.Mkdir("dir", 0o777), os.WriteFile("dir/old", nil, 0o600), os.Chmod("dir/old", 0o604),
		os.Symlink("old", "dir/link"), os.Symlink("../later", "dir/dangling"),
	)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		path, lands string
		permissions fs.FileMode
	}{
		{"new", "new", 0o640}, {"dir/old", "dir/old", 0o604}, {"dir/link", "dir/old", 0o604}, {"dir/dangling", "later", 0o640},
	} {
		if err := errors.Join(Check(c.path), Write(c.path, []byte(c.path))); err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(c.lands)
		if info, err := os.Lstat(c.lands); err != nil || string(content) != c.path || info.Mode() != c.permissions {
			t.Errorf("%s: %s holds %q: %v, %v", c.path, c.lands, content, info, err)
		}
	}
	if left, _ := os.ReadDir("dir"); len(left) != 3 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAPipeIsWrittenInPlace(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(syscall.Mkfifo("pipe", 0o666), Check("pipe")); err != nil {
		t.Fatal(err)
	}
	written := make(chan error)
	go func() { written <- Write("pipe", []byte("through")) }()
	content, err := os.ReadFile("pipe")
	if err := errors.Join(err, <-written); err != nil || string(content) != "through" {
		t.Errorf("got %q and %v", content, err)
	}
	if info, err := os.Lstat("pipe"); err != nil || info.Mode().IsRegular() {
		t.Errorf("the pipe was replaced: %v", err)
	}
}
