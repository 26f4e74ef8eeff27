package runs

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/atomicfile"
)

// companionName matches the files that are kept beside a database: its log, index, journal and
// locks. It ignores case, as some filesystems do.
var companionName = regexp.MustCompile(
	`(?is)^(.+)(` + logSuffix + `|` + indexSuffix + `|` + journalSuffix + `|-(run\d+|setup|challenge|machine)\.lock)$`)

// CheckNotDatabase refuses a path whose writing would harm a database: any SQLite file, or a
// name that is kept for a file beside one. Planned, unless it is empty, is a database that may
// not exist yet. The error reads on from the path.
func CheckNotDatabase(ctx context.Context, path, planned string) error {
	isDatabase := func(file string) bool {
		if planned != "" && strings.EqualFold(file, resolve(planned)) {
			return true
		}
		_, is := peek(ctx, file)
		return is
	}
	// The folders that would be made on the way count too.
	for ; ; path = filepath.Dir(path) {
		if database := companionOf(path, isDatabase); database != "" {
			return fmt.Errorf("names a file that belongs to the database %s, which that would harm", filepath.Base(database))
		} else if file := resolve(path); isDatabase(file) {
			return fmt.Errorf("names the database %s, which that would destroy", filepath.Base(file))
		}
		if parent := filepath.Dir(path); parent == path || exists(parent) {
			return nil
		}
	}
}

// checkNotCompanion refuses to keep a database under a name that SQLite would empty or delete for another.
func checkNotCompanion(ctx context.Context, path string) error {
	database := companionOf(path, func(file string) bool {
		_, is := peek(ctx, file)
		return is
	})
	if database != "" {
		return fmt.Errorf("this name belongs to a file that is kept beside the database %s", filepath.Base(database))
	}
	return nil
}

// companionOf gives the database that a path belongs to, or "".
func companionOf(path string, isDatabase func(file string) bool) string {
	if match := companionName.FindStringSubmatch(resolve(path)); match != nil && isDatabase(match[1]) {
		return match[1]
	}
	return ""
}

// resolve gives the one absolute name of a file, which need not exist.
func resolve(path string) string {
	absolute, _ := filepath.Abs(atomicfile.FollowLinks(path)) // "" is no database
	return atomicfile.FollowLinks(absolute)                   // the working folder may be a link too
}

// suffixesBeside lists the files whose names are a database's with a suffix that matches.
func suffixesBeside(database string, wanted *regexp.Regexp) (suffixes []string) {
	folder, name := filepath.Split(database)
	entries, _ := os.ReadDir(folder) // opening the database reports a bad folder
	for _, entry := range entries {
		if suffix, ok := strings.CutPrefix(entry.Name(), name); ok && wanted.MatchString(suffix) {
			suffixes = append(suffixes, suffix)
		}
	}
	return suffixes
}
