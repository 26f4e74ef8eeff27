package collection

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatANameStandsFor(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, content := range map[string]string{
		"my hill é/b.RED": "", "my hill é/a.rc": "", "my hill é/README.md": "", "my hill é/.hidden.red": "", "my hill é/old.red/x.red": "",
		"vm/one.s": "", "vm/one.cor": "", "vm/two.S": "", "notes/a.txt": "", "[odd]/a.red": "",
		"good/playerlist.txt": "\ufeffFirst ../my hill é/b.RED\r\n\r\n  Second\t..\\notes\\a.txt ",
		"gone/PlayerList.TXT": "First ../notes/a.txt\nSecond none.red\n",
		"bare/playerlist.txt": "First\n",
	} {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ pattern, endings, want string }{
		{"my hill é", ".red .rc", "my hill é/a.rc, my hill é/b.RED | my hill é/README.md, my hill é/old.red"},
		{"my hill é/*.rc", ".red .rc", "my hill é/a.rc | "},
		{"vm", ".s .cor", "vm/one.cor, vm/two.S | "},
		{"vm/*.s", ".s .cor", "vm/one.s | "},
		{"notes/a.txt", ".red", "notes/a.txt | "},
		{"notes/*.txt", ".red", "notes/a.txt | "},
		{"[odd]", ".red", "[odd]/a.red | "},
		{"good/playerlist.txt", ".red", "my hill é/b.RED, notes/a.txt | "},
		{"gone/PlayerList.TXT", ".red", "gone/PlayerList.TXT:2:8: there is no file gone/none.red"},
		{"bare/playerlist.txt", ".red", "bare/playerlist.txt:1:1: a line of a roster is a name, then a file"},
		{"vm", ".red", "vm: no warriors here: under these rules their names end in .red"},
		{"nothing*", ".red", "nothing*: no such file or folder"},
	} {
		found, passedOver, err := paths(c.pattern, strings.Fields(c.endings))
		got := strings.Join(found, ", ") + " | " + strings.Join(passedOver, ", ")
		if err != nil {
			got, _, _ = strings.Cut(err.Error(), "\n")
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.pattern, got, c.want)
		}
	}
}

func FuzzRoster(f *testing.F) {
	f.Add("First playerlist.txt\n")
	f.Add("a,b\r\n\tc ")
	path := filepath.Join(f.TempDir(), "playerlist.txt")
	f.Fuzz(func(t *testing.T, roster string) {
		if err := os.WriteFile(path, []byte(roster), 0o666); err != nil {
			t.Fatal(err)
		}
		found, _, err := paths(path, []string{".red"})
		if (err == nil) == (len(found) == 0) {
			t.Errorf("got %q and %v", found, err)
		}
	})
}

func paths(pattern string, endings []string) (found, passedOver []string, err error) {
	listing, err := Find(pattern, endings)
	for _, entry := range listing.Entries {
		if entry.Fault != nil {
			return nil, nil, entry.Fault
		}
		found = append(found, entry.Path)
	}
	return found, listing.PassedOver, err
}
