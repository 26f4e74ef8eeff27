package collection

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, content := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// found describes a listing as "group:name … | passed over …", with ! for a fault.
func found(pattern string) string {
	listing, err := Find(pattern, []string{".red"})
	if err != nil {
		return err.Error()
	}
	var words []string
	for _, entry := range listing.Entries {
		word := strings.TrimPrefix(entry.Group+":"+entry.Name(), ":")
		if entry.Fault != nil {
			word = "!" + word
		}
		words = append(words, word)
	}
	return filepath.ToSlash(strings.Join(append(append(words, "|"), listing.PassedOver...), " "))
}

func TestFind(t *testing.T) {
	writeFiles(t, map[string]string{
		"t/README": "", "t/a/1.red": "", "t/a/old/2.red": "", "t/b/c/3.RED": "", "t/.git/4.red": "", "two words.red": "",
		"players.txt": "# who\r\n\r\nHan Solo t/a/1.red\r\n#1,\"two words.red\"\r\nOld\u00a0t\\a\\old\\2.red\r\nt/a/1.red\r\nGone gone.red\r\n",
		"imp.txt":     "; t/a/1.red\nmov 0, 1\n",
	})
	for pattern, want := range map[string]string{
		"t":           "a:1.red b/c:3.RED | t/README t/a/old",
		"t/a":         "1.red | t/a/old",
		"t/*":         "a:1.red b/c:3.RED | t/a/old t/README",
		"t/**":        "a:1.red a/old:2.red b/c:3.RED | t/README",
		"t/a/**":      "1.red old:2.red |",
		"t/**/*.red":  "a:1.red a/old:2.red |",
		"**/old":      "t/a/old:2.red |",
		"players.txt": "Han Solo #1 Old 1.red !Gone |",
		"imp.txt":     "imp.txt |",
		"t\bench":     `"t\bench": no such file or folder: in a config, a path with a backslash goes in 'single quotes'`,
	} {
		if got := found(pattern); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

func TestTooManyAreRefusedUnread(t *testing.T) {
	var roster strings.Builder
	for i := range MaxWarriors + 1 {
		fmt.Fprintf(&roster, "w%d a.red\n", i)
	}
	writeFiles(t, map[string]string{"all.txt": roster.String(), "a.red": ""})
	// The loader has no game, so it would panic at the first file.
	if _, _, err := (Loader{Endings: []string{".red"}}).Load([]string{"all.txt"}); err == nil || !strings.Contains(err.Error(), "limit of 10,000") {
		t.Errorf("got %v", err)
	}
}
