package generator

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// TestMain lets this program stand in for a generator, on any system. It proposes its last
// argument, and at the end of its input saves a file of that name.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "generate" {
		os.Exit(m.Run())
	}
	requests := bufio.NewScanner(os.Stdin)
	for requests.Buffer(nil, MaxBytes); requests.Scan(); {
		fmt.Printf("{\"children\":[{\"source\":%q}]}\n", os.Args[2])
	}
	fmt.Println(strings.Repeat("more than a pipe holds\n", 10_000))
	if os.WriteFile(os.Args[2], []byte("saved"), 0o600) != nil {
		os.Exit(1)
	}
}

func TestAGeneratorInQuotesAnswersAndSavesAtTheEndOfItsInput(t *testing.T) {
	t.Parallel()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for _, busy := range []bool{false, true} {
		file := filepath.Join(t.TempDir(), "its state & more")
		p, err := Start(`"`+program+`" generate "`+file+`"`, func(string) {})
		if err != nil {
			t.Fatal(err)
		}
		defer p.Close()
		p.Ask("{}")
		if answer, err := p.Await(t.Context(), 3*time.Minute); err != nil || answer.Children[0].Source != file {
			t.Fatalf("got %+v, %v", answer, err)
		}
		if busy {
			p.Ask(strings.Repeat(" ", 1<<20) + "{}")
		}
		err = p.End(t.Context())
		if saved, _ := os.ReadFile(file); err != nil || string(saved) != "saved" {
			t.Errorf("busy %v: it saved %q: %v", busy, saved, err)
		}
	}
}

func TestAnswersAsLanguagesWriteThem(t *testing.T) {
	t.Parallel()
	const refused = -1
	for line, want := range map[string]int{
		`{"children":null}`: 0, `{"children":[]}`: 0, "\uFEFF" + `{"Children":[{"source":"x","parents":null}],"note":1}`: 1,
		`{"children":[{"source":"x","parents":[17.0,"18"]},null]}`: 2,
		`{}`: refused, `null`: refused, `{"error":"no key"}`: refused, `{"children":"x"}`: refused, `Loading…`: refused,
	} {
		answer, err := parseAnswer(line)
		if (err != nil) != (want == refused) || err == nil && len(answer.Children) != want {
			t.Errorf("%s: got %+v, %v", line, answer, err)
		}
	}
}
